//! Text patterns. Counts in braces are parsed here, and the rest by `regex_syntax`.

use super::Parsed;
use super::scanner::Scanner;
use super::syntax::{Range, Regex};
use crate::spec::limits::MAX_NESTING;
use crate::spec::model::Span;

/// The pattern as `regex_syntax` gets it, with the source offset of each byte.
#[derive(Default)]
struct Translation {
    text: String,
    origins: Vec<usize>,
}

impl Translation {
    fn push(&mut self, text: &str, origin: usize) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }
}

impl Scanner<'_> {
    pub(super) fn regex(&mut self) -> Parsed<Regex> {
        let start = self.here();
        if !self.eat("/") {
            return Err(self.expected("a pattern such as `/[a-z]/`"));
        }
        let (mut translation, mut counts) = (Translation::default(), Vec::new());
        // Where the outermost open class starts in the translation, and how many are open.
        let (mut class_start, mut classes) = (0, 0);
        loop {
            let (origin, rest) = (self.offset, &self.source[self.offset..]);
            let Some(c) = rest.chars().next().filter(|&c| c != '\n') else {
                let missing = if classes > 0 { "]" } else { "/" };
                return Err(self
                    .since(start)
                    .error(format!("this pattern lacks its closing `{missing}`")));
            };
            let token = &rest[..if c == '\\' {
                escape_len(rest)
            } else {
                c.len_utf8()
            }];
            self.advance(token.len());
            match token {
                "/" if classes == 0 => break,
                "*" | "+" if classes == 0 => {
                    let least = u8::from(c == '+');
                    return Err(self.since(origin).error(format!("`{c}` needs a bound"))
                        .help(format!("write `{{{least},100}}` with the statement's limit, or `\\{c}` for the sign itself")));
                }
                "{" if classes == 0 => {
                    translation.push(
                        &format!("{{{}}}", Regex::FIRST_COUNT as usize + counts.len()),
                        origin,
                    );
                    counts.push(self.count(origin)?);
                    continue;
                }
                "[" if classes == 0 => (class_start, classes) = (translation.text.len(), 1),
                "[" if rest.starts_with("[:") => classes += 1,
                "[" => {
                    translation.push("\\[", origin);
                    continue;
                }
                "]" if classes > 0 && !matches!(&translation.text[class_start..], "[" | "[^") => {
                    classes -= 1
                }
                _ => {}
            }
            // Statements mean the ASCII classes, not every digit and letter of Unicode.
            let token = match token {
                "\\d" => "[0-9]",
                "\\w" => "[0-9A-Za-z_]",
                "\\s" => "[ ]",
                "–" | "−" if classes > 0 => "-",
                other => other,
            };
            translation.push(token, origin);
        }
        let mut parser = regex_syntax::ParserBuilder::new()
            .nest_limit(MAX_NESTING as u32)
            .build();
        let hir = parser.parse(&translation.text).map_err(|error| {
            let (message, offset) = match &error {
                regex_syntax::Error::Parse(error) => {
                    (error.kind().to_string(), error.span().start.offset)
                }
                regex_syntax::Error::Translate(error) => {
                    (error.kind().to_string(), error.span().start.offset)
                }
                other => (other.to_string(), 0),
            };
            let start = translation.origins.get(offset).copied().unwrap_or(start);
            Span::new(start, self.source.ceil_char_boundary(start + 1))
                .error(format!("in this pattern: {message}"))
        })?;
        Ok(Regex { hir, counts })
    }

    /// `n}`, `1,n}` or `1..n}`.
    fn count(&mut self, brace: usize) -> Parsed<Range> {
        (self.operators, self.in_arguments) = (0, true);
        let mut count = self.inner_range()?;
        if count.hi.is_none() && self.eat(",") {
            if self.eat("}") {
                return Err(self
                    .since(brace)
                    .error("this count needs an upper bound")
                    .help("write it as in `{1,100}`"));
            }
            self.in_arguments = false;
            count.hi = Some(self.number_term()?);
        }
        self.expect("}")?;
        Ok(count)
    }
}

/// The length of the escape at the start of `text`, with the braces of `\p{Hangul}` or `\x{41}`.
fn escape_len(text: &str) -> usize {
    let letter = text[1..].chars().next().filter(|&c| c != '\n');
    let len = 1 + letter.map_or(0, char::len_utf8);
    let takes_braces =
        letter.is_some_and(|letter| "pPxuU".contains(letter)) && text[len..].starts_with('{');
    text.find('}')
        .filter(|_| takes_braces)
        .map_or(len, |close| close + 1)
}
