//! From source text to [`syntax`], by recursive descent.

mod advice;
mod regex;
mod scanner;
mod state;
pub(super) mod syntax;
mod terms;

use scanner::Scanner;
use syntax::{Document, Form, Kind, ListStyle, Name, Part, Range, Statement};

use super::SpecError;
use super::limits::MAX_SPEC_BYTES;
use super::model::Span;

type Parsed<T> = Result<T, SpecError>;

pub(super) fn document(source: &str, knows_state: bool) -> Parsed<Document> {
    if source.len() > MAX_SPEC_BYTES {
        return Err(Span::default().error(format!(
            "a spec may have at most {} KiB",
            MAX_SPEC_BYTES >> 10
        )));
    }
    let mut scanner = Scanner::new(source);
    scanner.knows_state = knows_state;
    scanner.skip_line_ends();
    let function = if scanner.eat_statement_keyword("function") {
        let name = scanner.name().unwrap_or(Name {
            text: String::new(),
            span: Span::default(),
        });
        if !scanner.at_line_end() {
            return Err(scanner
                .expected("the end of the line")
                .help("declare each argument on a line below, as in `k: 1..100`"));
        }
        Some(name)
    } else {
        None
    };
    let body = scanner.statements()?;
    if !scanner.at_end() {
        return Err(scanner.expected("a declaration"));
    }
    if body.is_empty() && function.is_none() {
        return Err(Span::default()
            .error("the spec is empty")
            .help("describe each line of the input, as in `n: 1..100`"));
    }
    Ok(Document { function, body })
}

/// `n=1..8`, or `len(a)=1..8`: the name, whether its length is meant, and the range.
pub(super) fn setting(source: &str) -> Parsed<(Name, bool, Range)> {
    let mut scanner = Scanner::new(source);
    let usage =
        |error: SpecError| error.help("write a name and a range, as in `n=1..8` or `len(a)=5`");
    let length = scanner.eat("len(");
    let name = scanner
        .name()
        .ok_or_else(|| usage(scanner.expected("a name")))?;
    if length && !scanner.eat(")") || !scanner.eat_any(&["=", ":"]) {
        return Err(usage(scanner.expected("`=`")));
    }
    let range = scanner.range()?;
    if !scanner.at_end() {
        return Err(scanner.expected("the end"));
    }
    Ok((name, length, range))
}

impl Scanner<'_> {
    fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            self.skip_line_ends();
            if self.at_line_end() {
                return Ok(statements);
            }
            let start = self.here();
            statements.push(if self.eat_statement_keyword("repeat") {
                self.repeat(start)?
            } else if let Some(keep) = state::keep(self)? {
                keep
            } else if let Some(assumption) = self.assumption()? {
                Statement::Assume(assumption)
            } else if self.eat_one_of() {
                self.one_of(start)?
            } else if self.eat_statement_keyword("function") {
                return Err(self.since(start).error("`function` must be the first line"));
            } else {
                let parts = self.parts(false)?;
                if !self.at_line_end() {
                    return Err(self.expected("`,`, `where` or the end of the line"));
                }
                Statement::Line(parts)
            });
        }
    }

    fn assumption(&mut self) -> Parsed<Option<String>> {
        let quoted = self.attempt(|it| it.eat("assume").then(|| it.quoted().transpose())?);
        if quoted.as_ref().is_some_and(Result::is_ok) && !self.at_line_end() {
            return Err(self.expected("the end of the line"));
        }
        quoted.transpose()
    }

    fn eat_one_of(&mut self) -> bool {
        self.attempt(|scanner| (scanner.eat("one") && scanner.eat("of")).then_some(()))
            .is_some()
    }

    fn block<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.attempt(|scanner| {
            scanner.skip_line_ends();
            scanner.sees("{").then_some(())
        });
        let open = self.here();
        if !self.eat("{") {
            return Err(self.expected("`{`"));
        }
        let result = self.nested(inside)?;
        if self.at_end() {
            return Err(Span::new(open, open + 1).error("this `{` is never closed"));
        }
        self.expect("}")?;
        Ok(result)
    }

    fn repeat(&mut self, start: usize) -> Parsed<Statement> {
        let count = self.range()?;
        let span = self.since(start);
        let body = self.block(Self::statements)?;
        let until = self.attempt(|scanner| {
            scanner.skip_line_ends();
            scanner.eat_statement_keyword("until").then_some(())
        });
        let missing = |scanner: &mut Self| {
            scanner
                .expected("the last line in quotes")
                .help("write it as in `until \"0 0\"`")
        };
        let until = until
            .map(|()| self.quoted()?.ok_or_else(|| missing(self)))
            .transpose()?;
        Ok(Statement::Repeat {
            count,
            body,
            until,
            span,
        })
    }

    fn one_of(&mut self, start: usize) -> Parsed<Statement> {
        let span = self.since(start);
        let outside = std::mem::replace(&mut self.in_alternative, true);
        let arms = self.block(|scanner| {
            scanner.skip_line_ends();
            scanner.eat("|");
            let mut arms = Vec::new();
            while arms.is_empty() || scanner.eat("|") {
                arms.push(scanner.statements()?);
                if arms.last().is_some_and(Vec::is_empty) {
                    return Err(scanner.expected("a line"));
                }
            }
            Ok(arms)
        })?;
        self.in_alternative = outside;
        Ok(Statement::OneOf { arms, span })
    }

    fn parts(&mut self, in_tuple: bool) -> Parsed<Vec<Part>> {
        let mut parts = Vec::new();
        loop {
            let is_tail = self.sees_keyword("where") || parts.is_empty() && state::sees_then(self);
            if !is_tail {
                parts.push(self.part(in_tuple)?);
            }
            parts.extend(self.tail()?);
            let start = self.here();
            if self.eat_join(matches!(parts.last(), Some(Part::Word(..)))) {
                parts.push(Part::Join(self.since(start)));
            } else if !self.eat(",") {
                return Ok(parts);
            }
            self.skip_line_ends();
        }
    }

    /// In `1~100` it is a slip for a range.
    fn eat_join(&mut self, follows_word: bool) -> bool {
        let is_join = |scanner: &mut Self| {
            let mut ahead = scanner.eat("~").then(|| scanner.clone())?;
            while ahead.name().is_some() {}
            let starts_part = ahead
                .rest()
                .starts_with([':', '=', '"', '\'', '“', '‘', '/', '[']);
            (follows_word || starts_part).then_some(())
        };
        self.attempt(is_join).is_some()
    }

    fn eat_or_null(&mut self) -> bool {
        let is_it =
            |it: &mut Self| (!it.has_null_field && it.eat("or") && it.eat("null")).then_some(());
        self.attempt(is_it).is_some()
    }

    /// The conditions and then the actions that follow a value.
    fn tail(&mut self) -> Parsed<Vec<Part>> {
        let mut parts = Vec::new();
        while self.eat("where") {
            parts.push(Part::Where(self.whole_term()?));
        }
        parts.extend(state::actions(self)?.into_iter().map(Part::Then));
        Ok(parts)
    }

    fn part(&mut self, in_tuple: bool) -> Parsed<Part> {
        let start = self.here();
        if let Some(word) = self.quoted()? {
            return Ok(Part::Word(word, self.since(start)));
        }
        let printed = !self.eat_statement_keyword("let");
        let names = self.attempt(|scanner| {
            let names: Vec<Name> = std::iter::from_fn(|| scanner.name()).collect();
            (!names.is_empty() && (scanner.sees(":") || scanner.sees("=") && !scanner.sees("==")))
                .then_some(names)
        });
        match names {
            Some(names) => {
                if !self.eat(":") {
                    self.expect("=")?;
                }
                let kind = self.kind()?;
                self.has_null_field |= names.iter().any(|name| name.text == "null");
                Ok(Part::Fields {
                    names,
                    kind,
                    printed,
                })
            }
            None if in_tuple => Ok(Part::Fields {
                names: Vec::new(),
                kind: self.kind()?,
                printed,
            }),
            None => Err(self.not_a_declaration()),
        }
    }

    fn kind(&mut self) -> Parsed<Kind> {
        let start = self.here();
        let form = if let Some(from) = state::from(self)? {
            from
        } else if self.sees("/") {
            Form::Text(self.regex()?)
        } else if self.eat("bool") {
            Form::Bool
        } else if self.eat("char") {
            Form::Char(self.regex()?)
        } else if self.eat_any(&["linked[", "linked ["]) {
            self.list(ListStyle::Linked)?
        } else if self.eat_any(&["bintree[", "bintree ["]) {
            self.list(ListStyle::BinaryTree)?
        } else if self.eat("[") {
            self.list(ListStyle::Plain)?
        } else if self.sees_tuple() {
            self.expect("(")?;
            Form::Tuple(self.bracketed(")", |scanner| scanner.parts(true))?)
        } else {
            let mut ranges = vec![self.range()?];
            while !self.clone().eat_or_null() && self.eat("or") {
                ranges.push(self.range()?);
            }
            Form::Number(ranges)
        };
        let mut kind = Kind {
            form,
            span: self.since(start),
        };
        if self.eat_or_null() {
            let form = Form::OrNull(Box::new(kind));
            kind = Kind {
                form,
                span: self.since(start),
            };
        }
        Ok(kind)
    }

    /// `(n-1)/2..n` also starts with a bracket, but a whole term can be read from it.
    fn sees_tuple(&mut self) -> bool {
        let mut ahead = self.clone();
        ahead.eat("(") && !(ahead.whole_term().is_ok() && ahead.sees(")"))
    }

    fn list(&mut self, style: ListStyle) -> Parsed<Form> {
        let (element, tail, count) = self.bracketed("]", |scanner| {
            let element = Box::new(scanner.kind()?);
            let tail = scanner.tail()?;
            if !scanner.eat(";") {
                return Err(scanner.missing_semicolon(element.span));
            }
            Ok((element, tail, scanner.range()?))
        })?;
        let missing = |it: &mut Self| {
            it.expected("a separator in quotes")
                .help("write it as in `by \",\"`")
        };
        let separator = self
            .eat("by")
            .then(|| self.quoted()?.ok_or_else(|| missing(self)))
            .transpose()?;
        Ok(Form::List {
            style,
            element,
            tail,
            count,
            separator,
        })
    }
}
