//! Turns a LeetCode or Programmers solution into a whole program.
//!
//! The program reads one JSON value for each argument from standard input, calls the function, and
//! prints the result as one line of JSON. Whatever the solution prints goes to standard error.
//! Since the result is an ordinary program, it is built, limited and restarted like any other.
//!
//! A source is cut into tokens, the tokens give an outline of its functions, and one of those
//! becomes the target. Each language's folder holds its harness and the code that joins it to a
//! target. The user's code always keeps its line numbers.

mod cpp;
mod entry;
mod java;
mod javascript;
mod outline;
mod python;
mod rust;
mod shape;
mod target;
mod template;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;
use std::path::Path;

use crate::spec::Signature;
use outline::Outline;
use target::Target;
use tokens::Tokens;

pub use template::fill_template;

/// A language that has a harness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// C++17 or later.
    Cpp,
    /// CPython or PyPy, 3.9 or later.
    Python,
    /// Java 11 or later.
    Java,
    /// JavaScript under Node.
    JavaScript,
    /// Rust 1.82 or later.
    Rust,
}

/// The sources of a whole program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wrapped {
    /// Names and contents, for one folder. The first file is the entry.
    pub files: Vec<(String, Vec<u8>)>,
    /// The file for which messages should show the user's path, where the language has no way to
    /// say so itself.
    pub user_file: Option<String>,
}

impl Wrapped {
    fn new(files: Vec<(&str, String)>, user_file: Option<&str>) -> Self {
        let owned = |(name, text): (&str, String)| (name.to_owned(), text.into_bytes());
        Self {
            files: files.into_iter().map(owned).collect(),
            user_file: user_file.map(str::to_owned),
        }
    }
}

/// Why a source is neither the function asked for nor a whole program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HarnessError {
    /// It defines only other functions.
    #[error(
        "expected a function `{expected}`, or a program that reads standard input, but found only `{}`",
        found.join("`, `")
    )]
    NoSuchFunction {
        /// The call that the problem makes, such as `sumGame(num)`.
        expected: String,
        /// The names of the functions that it has.
        found: Vec<String>,
    },
    /// The spec names no function, and more than one could be meant.
    #[error(
        "the spec names no function, and it could be any of `{}`; remove the others or make them private, \
         or name it in the spec's first line, as in `function {}` (`upsolve draft` prints a spec to edit)",
        candidates.join("`, `"), candidates[0]
    )]
    Ambiguous {
        /// Their names.
        candidates: Vec<String>,
    },
    /// The function takes another number of arguments.
    #[error("expected a function `{expected}`, but the one on line {line} takes {takes} argument{}",
        if *takes == 1 { "" } else { "s" })]
    WrongArguments {
        /// The call that the problem makes.
        expected: String,
        /// Where the function is.
        line: usize,
        /// How many parameters it has.
        takes: usize,
    },
    /// LeetCode would look up a node by the number given for it.
    #[error(
        "`{argument}` is a number, but the function takes a node; finding a node by its value is not supported yet"
    )]
    NodeByValue {
        /// The argument's name in the spec.
        argument: String,
    },
    /// It is a function in C, whose arrays do not carry their lengths.
    #[error(
        "there is no `main`, and C has no harness for functions: read the arguments from standard input, one JSON value a line, and print the result as JSON"
    )]
    FunctionInC,
    /// It is an object that LeetCode would drive with a list of method calls.
    #[error(
        "`{class}` is a design class, driven by a list of method calls, and those are not supported yet; \
         write a function or a whole program that makes the calls"
    )]
    DesignClass {
        /// Its name.
        class: String,
    },
}

/// Makes a whole program of `source`, which was read from `path`.
///
/// Returns `None` if it lacks the function and is a whole program already.
pub fn wrap(
    dialect: Dialect,
    path: &Path,
    source: &[u8],
    function: &Signature,
) -> Result<Option<Wrapped>, HarnessError> {
    let text = decode(source);
    let outline = Outline::of(dialect, &text);
    let Some(target) = Target::find(&outline, function)? else {
        return Ok(None);
    };
    Ok(Some(match dialect {
        Dialect::Cpp => cpp::wrap(&target, path),
        Dialect::Python => python::wrap(&target, path, source),
        Dialect::Java => java::wrap(&target),
        Dialect::JavaScript => javascript::wrap(&target),
        Dialect::Rust => rust::wrap(&target),
    }))
}

/// Explains why a C source that has only the function cannot run, which the linker would not.
pub fn require_main(source: &[u8], function: &Signature) -> Result<(), HarnessError> {
    let text = decode(source);
    let tokens = Tokens::of(Dialect::Cpp, &text);
    let has_function = function.name.is_empty() || tokens.has(&[&function.name, "("]);
    if has_function && !tokens.has(&["main"]) {
        return Err(HarnessError::FunctionInC);
    }
    Ok(())
}

/// Where the comments of a source are.
pub fn comments(dialect: Dialect, source: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for aside in Tokens::of(dialect, source).asides {
        match aside.text.strip_prefix('#') {
            Some(directive) if dialect == Dialect::Cpp && !directive.starts_with("pragma") => {
                // Any other `#` in a directive is an operator.
                let inner = comments(dialect, &aside.text.replace('#', " "));
                let start = aside.start;
                spans.extend(inner.iter().map(|it| start + it.start..start + it.end));
            }
            _ => spans.push(aside.span()),
        }
    }
    spans
}

/// Turns the no-break spaces that come with a copy from a web page into plain ones, where they
/// indent a line. A source is UTF-8 by now, unless it is Python with a coding line, whose harness
/// gets the bytes themselves.
fn decode(source: &[u8]) -> String {
    let text = String::from_utf8_lossy(source);
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let code = line.trim_start_matches([' ', '\u{a0}']);
        plain.extend(line[..line.len() - code.len()].chars().map(|_| ' '));
        plain.push_str(code);
    }
    plain
}
