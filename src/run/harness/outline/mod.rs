//! The functions and classes that a source defines, outside the bodies of functions.

mod curly;
mod javascript;
mod python;
mod rust;

use std::ops::Range;

use super::Dialect;
use super::tokens::Tokens;

pub struct Outline<'a> {
    pub dialect: Dialect,
    pub tokens: Tokens<'a>,
    pub functions: Vec<Function<'a>>,
    pub classes: Vec<&'a str>,
}

#[derive(Debug, Default)]
pub struct Function<'a> {
    pub name: &'a str,
    /// The index of the name among the tokens.
    pub token: usize,
    /// The class whose method it is.
    pub owner: Option<&'a str>,
    /// Without `self`.
    pub parameters: Vec<Parameter>,
    /// Takes any number of arguments, as far as the source shows.
    pub variadic: bool,
    /// Is written with a `self` parameter.
    pub takes_self: bool,
    pub constructor: bool,
    /// Is not for callers outside, by the language's rule or by a leading `_`.
    pub private: bool,
    /// The indices of its body's tokens.
    pub body: Range<usize>,
    /// The result's type, as a signature or its documentation gives it. Left out in C++ and Java,
    /// whose harnesses ask the compiler.
    pub result: Option<String>,
    /// Has no `return` with a value. Known in Python and JavaScript.
    pub returns_no_value: bool,
}

#[derive(Debug)]
pub struct Parameter {
    /// Its tokens up to any default value, a space between each two.
    pub declaration: String,
    pub optional: bool,
}

impl<'a> Outline<'a> {
    pub fn of(dialect: Dialect, source: &'a str) -> Self {
        let mut outline = Self {
            dialect,
            tokens: Tokens::of(dialect, source),
            functions: Vec::new(),
            classes: Vec::new(),
        };
        let everything = 0..outline.tokens.code.len();
        match dialect {
            Dialect::Cpp | Dialect::Java => curly::scan(&mut outline, everything, None),
            Dialect::Python => python::scan(&mut outline),
            Dialect::JavaScript => javascript::scan(&mut outline),
            Dialect::Rust => rust::scan(&mut outline),
        }
        outline
    }

    /// Whether the source uses a class that the judge supplies, and does not define it itself.
    pub fn lacks(&self, class: &str) -> bool {
        self.tokens.has(&[class]) && !self.classes.contains(&class)
    }

    /// The function whose name is token `name` and whose parameters are the tokens in `list`.
    fn function(&self, name: usize, owner: Option<&'a str>, list: Range<usize>) -> Function<'a> {
        let tokens = &self.tokens;
        let mut function = Function {
            name: tokens.at(name),
            token: name,
            owner,
            private: tokens.at(name).starts_with(['_', '#']) || tokens.before(name) == "#",
            ..Function::default()
        };
        let generics = !matches!(self.dialect, Dialect::Python | Dialect::JavaScript);
        let (mut start, mut default, mut angles) = (list.start, None, 0);
        for index in tokens.level(list.clone()).chain([list.end]) {
            if index == list.end || (tokens.at(index) == "," && angles == 0) {
                function.add(
                    tokens.join(start..default.unwrap_or(index)),
                    default.is_some(),
                );
                (start, default) = (index + 1, None);
            }
            match tokens.at(index) {
                "<" if generics && default.is_none() => angles += 1,
                ">" if angles > 0 => angles -= 1,
                "=" => default = default.or(Some(index)),
                _ => {}
            }
        }
        function
    }
}

impl Function<'_> {
    fn add(&mut self, declaration: String, optional: bool) {
        match declaration.as_str() {
            "" | "void" | "/" | "*" => {}
            rest if rest.starts_with('*') || rest.starts_with("...") => self.variadic = true,
            _ => self.parameters.push(Parameter {
                declaration,
                optional,
            }),
        }
    }

    fn drop_self(&mut self) {
        self.takes_self = true;
        self.parameters.drain(..self.parameters.len().min(1));
    }

    pub fn required(&self) -> usize {
        self.parameters
            .iter()
            .filter(|parameter| !parameter.optional)
            .count()
    }
}

impl Parameter {
    /// Which of LeetCode's two classes its type names, if any.
    pub fn node(&self) -> Option<&str> {
        let mut words = self.declaration.split(|c: char| !c.is_alphanumeric());
        words.find(|word| matches!(*word, "ListNode" | "TreeNode"))
    }
}
