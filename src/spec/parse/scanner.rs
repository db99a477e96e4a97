//! Words, numbers and punctuation.

use num_bigint::BigInt;

use super::Parsed;
use super::syntax::{Name, Shape};
use crate::spec::int::Int;
use crate::spec::limits::{MAX_EXPONENT, MAX_NESTING};
use crate::spec::model::Span;

const RESERVED: [&str; 6] = ["where", "and", "or", "not", "in", "for"];

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    pub source: &'a str,
    pub offset: usize,
    /// Where the last token ended.
    pub last_end: usize,
    depth: usize,
    /// Inside brackets a line may be continued.
    pub in_brackets: bool,
    /// In `one of`, a `|` outside brackets ends the alternative.
    pub in_alternative: bool,
    /// Whether a comma may stand between two numbers here, as in `min(1,100)`.
    pub in_arguments: bool,
    /// How many operators the current expression has so far.
    pub operators: usize,
    /// Whether a line that starts with `keep` or `then` may be about state.
    pub knows_state: bool,
    /// Whether a field has been given the name `null`.
    pub has_null_field: bool,
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || c == '_'
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str) -> Scanner<'a> {
        Scanner {
            source,
            offset: 0,
            last_end: 0,
            depth: 0,
            in_brackets: false,
            in_alternative: false,
            in_arguments: false,
            operators: 0,
            knows_state: true,
            has_null_field: false,
        }
    }

    /// What is left, from the next token on.
    pub fn rest(&mut self) -> &'a str {
        loop {
            let blank =
                |c: char| c.is_whitespace() && (c != '\n' || self.in_brackets) || c == '\u{200b}';
            let rest = self.source[self.offset..].trim_start_matches(blank);
            self.offset = self.source.len() - rest.len();
            if !rest.starts_with('#') {
                return rest;
            }
            self.offset += rest.find('\n').unwrap_or(rest.len());
        }
    }

    /// Where the next token starts.
    pub fn here(&mut self) -> usize {
        self.rest();
        self.offset
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.last_end.max(start))
    }

    pub fn advance(&mut self, bytes: usize) {
        self.offset += bytes;
        self.last_end = self.offset;
    }

    pub fn sees(&mut self, token: &str) -> bool {
        self.rest().starts_with(token)
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let seen = if token.ends_with(is_name_char) {
            self.sees_keyword(token)
        } else {
            self.sees(token)
        };
        if seen {
            self.advance(token.len());
        }
        seen
    }

    pub fn eat_any(&mut self, tokens: &[&str]) -> bool {
        tokens.iter().any(|token| self.eat(token))
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{token}`")))
        }
    }

    pub fn sees_keyword(&mut self, word: &str) -> bool {
        self.rest()
            .strip_prefix(word)
            .is_some_and(|after| !after.starts_with(is_name_char))
    }

    /// Words such as `repeat` remain free as the names of fields.
    pub fn eat_statement_keyword(&mut self, word: &str) -> bool {
        self.attempt(|scanner| (scanner.eat(word) && !scanner.sees(":")).then_some(()))
            .is_some()
    }

    /// Goes back to where it was if `parse` finds nothing.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.clone();
        parse(self).or_else(|| {
            *self = before;
            None
        })
    }

    pub fn at_end(&mut self) -> bool {
        self.rest().is_empty()
    }

    pub fn at_line_end(&mut self) -> bool {
        self.at_end() || self.rest().starts_with(['\n', ';', '}', '|'])
    }

    pub fn skip_line_ends(&mut self) {
        while self.rest().starts_with(['\n', ';']) {
            self.offset += 1;
        }
    }

    pub fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(self
                .next_token()
                .error(format!("this is nested more than {MAX_NESTING} deep")));
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    /// Parses what follows an opening bracket, and the closing one.
    pub fn bracketed<T>(
        &mut self,
        close: &str,
        inside: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outside = std::mem::replace(&mut self.in_brackets, true);
        let result = self.nested(inside)?;
        self.expect(close)?;
        self.in_brackets = outside;
        Ok(result)
    }

    pub fn name(&mut self) -> Option<Name> {
        let rest = self.rest();
        let text = &rest[..rest.find(|c| !is_name_char(c)).unwrap_or(rest.len())];
        if !text.starts_with(|c: char| !c.is_ascii_digit()) || RESERVED.contains(&text) {
            return None;
        }
        let start = self.offset;
        self.advance(text.len());
        Some(Name {
            text: text.to_owned(),
            span: self.since(start),
        })
    }

    /// Text in straight or typographic quotes. A backslash keeps the next character.
    pub fn quoted(&mut self) -> Parsed<Option<String>> {
        let mut chars = self.rest().char_indices();
        let close = match chars.next() {
            Some((_, quote @ ('"' | '\''))) => quote,
            Some((_, '“')) => '”',
            Some((_, '‘')) => '’',
            _ => return Ok(None),
        };
        let mut text = String::new();
        while let Some((index, c)) = chars.next().filter(|&(_, c)| c != '\n') {
            if c == close {
                self.advance(index + c.len_utf8());
                return Ok(Some(text));
            }
            text.extend(if c == '\\' {
                chars.next().map(|(_, c)| c).filter(|&c| c != '\n')
            } else {
                Some(c)
            });
        }
        Err(self.next_token().error("this quote is never closed"))
    }

    fn digits(&mut self) -> String {
        let rest = &self.source[self.offset..];
        let run = &rest[..rest
            .find(|c: char| !c.is_ascii_digit() && c != '_')
            .unwrap_or(rest.len())];
        self.advance(run.len());
        run.replace('_', "")
    }

    /// Skips `prefix` if it stands right here, with a digit right after it.
    fn eat_before_digit(&mut self, prefix: &str) -> bool {
        let after = self.source[self.offset..].strip_prefix(prefix);
        let found = after.is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()));
        if found {
            self.advance(prefix.len());
        }
        found
    }

    /// `200_000`, `2.5e5` or `0.01`.
    pub fn number(&mut self) -> Parsed<Option<Shape>> {
        let start = self.here();
        if !self.eat_before_digit("") {
            return Ok(None);
        }
        let whole = self.digits();
        self.refuse_digit_groups(start)?;
        let fraction = if self.eat_before_digit(".") {
            self.digits()
        } else {
            String::new()
        };
        let mark = ["e", "E", "e+", "E+", "e-", "E-"]
            .into_iter()
            .find(|mark| self.eat_before_digit(mark));
        let exponent = mark.map_or(0, |_| self.digits().parse().unwrap_or(usize::MAX));
        if exponent.max(fraction.len()) > MAX_EXPONENT || whole.len() + exponent > MAX_EXPONENT + 1
        {
            return Err(self
                .since(start)
                .error(format!("numbers go up to 10^{MAX_EXPONENT}"))
                .help("describe a longer one as text, as in `/[1-9][0-9]{0,99999}/`"));
        }
        let sign = if mark.is_some_and(|mark| mark.ends_with('-')) {
            -1
        } else {
            1
        };
        let shift = sign * exponent as i64 - fraction.len() as i64;
        let digits: BigInt = (whole + &fraction).parse().expect("only digits");
        let scaled = Int::from(digits) * &Int::power_of_ten(shift.max(0) as u32);
        Ok(Some(Shape::Number {
            scaled,
            places: (-shift).max(0) as u32,
        }))
    }

    /// The exponent in `10⁹`.
    pub fn superscript(&mut self) -> Option<Shape> {
        let digit = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c);
        let mut value = None;
        while let Some(c) = self.source[self.offset..].chars().next()
            && let Some(digit) = digit(c)
        {
            value = Some(value.unwrap_or(Int::ZERO) * 10 + digit as i64);
            self.advance(c.len_utf8());
        }
        value.map(|scaled| Shape::Number { scaled, places: 0 })
    }

    /// The next word or sign; at the end of a line, the place after the last token.
    pub fn next_token(&mut self) -> Span {
        let rest = self.rest();
        let len = match rest.chars().next() {
            None | Some('\n') => {
                return Span::new(self.last_end, self.last_end);
            }
            Some(c) if is_name_char(c) => rest.find(|c| !is_name_char(c)).unwrap_or(rest.len()),
            Some(c) => c.len_utf8(),
        };
        Span::new(self.offset, self.offset + len)
    }
}
