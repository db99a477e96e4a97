//! Error messages that show what to write instead.

use super::Parsed;
use super::scanner::{Scanner, is_name_char};
use super::syntax::{Shape, Term};
use super::terms::COMPARISONS;
use crate::spec::SpecError;
use crate::spec::error::excerpt;
use crate::spec::model::{Operator, Span};

impl<'a> Scanner<'a> {
    fn text(&self, span: Span) -> &'a str {
        &self.source[span.start..span.end]
    }

    pub(super) fn expected(&mut self, what: &str) -> SpecError {
        let span = self.next_token();
        let token = self.text(span);
        let found = if token.is_empty() {
            "the end of the line".to_owned()
        } else {
            format!("`{}`", excerpt(token))
        };
        let error = span.error(format!("expected {what}, found {found}"));
        let before = &self.source[..self.last_end];
        let after_digit = before.ends_with(|c: char| c.is_ascii_digit());
        let declares = self.clone().name().is_some()
            && self
                .rest()
                .split(['\n', ','])
                .next()
                .is_some_and(|part| part.contains(':'));
        let help = match token {
            "=" => Some("compare with `==`"),
            "$" => Some("leave out the `$` signs"),
            "|" if what.starts_with("a number") => {
                Some("write `len(s)` for a length, and `abs(x)` for an absolute value")
            }
            "~" | "～" | "to" => Some("write a range as `1..100`"),
            "x" | "X" if after_digit => Some("multiply with `*`"),
            "mod" => Some("write `%` for a remainder"),
            "if" if what == "`]`" || what == "`)`" => {
                Some("`for` has no filter; write `all(not c or d for …)` or `sum(x * c for …)`")
            }
            "if" | "with" | "when" | "Where" => Some("a condition starts with `where`"),
            "." if self.rest().starts_with(".length") => Some("write `len(a)` for a length"),
            "times" => Some("write `repeat n { … }`"),
            ":" if what == "`{`" => Some("a block stands in braces: `repeat n { … }`"),
            ":" if what == "`]`" && before.rfind('[') > before.rfind(';') => {
                Some("a slice is `a[l..r]`, with both ends")
            }
            ";" if what == "`]`" => Some("a list of equal values is `[0 for k in 1..n]`"),
            "{" | "]" if what.starts_with("a number") && before.contains('=') => {
                Some("state is declared as in `keep bag = []`, and a list serves as a set")
            }
            ":" if what == "`]`" || what == "`)`" => {
                Some("is a closing bracket missing before this?")
            }
            _ if after_digit
                && span.start == self.last_end
                && token.starts_with(|c: char| is_name_char(c) || c == '(') =>
            {
                Some("multiply with `*`, as in `2*n`")
            }
            _ if declares && what.starts_with("`,`") => {
                Some("separate the fields of one line with `,`")
            }
            _ if what.starts_with("`,`") && self.clone().sign(COMPARISONS).is_some() => {
                Some("write a range as `1..100`, and any other condition after `where`")
            }
            _ => None,
        };
        help.into_iter().fold(error, SpecError::help)
    }

    /// `100,000` and `100 000`, right after the first group of digits.
    pub(super) fn refuse_digit_groups(&mut self, start: usize) -> Parsed<()> {
        let mut end = self.offset;
        while let Some(after) = ["{,}", "\\,", ",", " ", "\u{a0}", "\u{2009}", "\u{202f}"]
            .iter()
            .find_map(|gap| self.source[end..].strip_prefix(gap))
            && after.bytes().take_while(u8::is_ascii_digit).count() == 3
            && (!self.in_arguments || after.starts_with('0'))
        {
            end = self.source.len() - after.len() + 3;
        }
        if end == self.offset {
            return Ok(());
        }
        let span = Span { start, end };
        let digits: String = self
            .text(span)
            .chars()
            .filter(char::is_ascii_digit)
            .collect();
        Err(span
            .error("a number is written without commas or spaces")
            .help(format!("write `{digits}`")))
    }

    /// `a <= b <= c`, right after `b`.
    pub(super) fn refuse_chain(
        &mut self,
        start: usize,
        first_sign: usize,
        middle: Span,
    ) -> Parsed<()> {
        let mut ahead = self.clone();
        if ahead.sign(COMPARISONS).is_none() {
            return Ok(());
        }
        ahead.number_term()?;
        let (left, right) = (
            &self.source[start..middle.end],
            &self.source[middle.start..ahead.last_end],
        );
        Err(ahead
            .since(first_sign)
            .error("comparisons cannot be chained")
            .help(format!("write `{left} and {right}`")))
    }

    pub(super) fn missing_semicolon(&mut self, element: Span) -> SpecError {
        if self.text(element) == "one" {
            let error = element.error("`one of` chooses between whole lines");
            return error.help("in a list, write `1..9 or 20..29` or `/push|pop/`");
        }
        let mut ahead = self.clone();
        ahead.eat_any(&[",", ":"]);
        let count = ahead.range().map_or("n", |count| self.text(count.span()));
        self.expected("`;` and the list's length")
            .help(format!("write `[{}; {count}]`", self.text(element)))
    }

    /// A line that starts with neither a keyword nor `name:`.
    pub(super) fn not_a_declaration(&mut self) -> SpecError {
        let start = self.here();
        let mut ahead = self.clone();
        if let Some(declaration) = ahead.pasted_constraint() {
            return ahead
                .since(start)
                .error("a range is not written with comparisons")
                .help(format!("write `{declaration}`"));
        }
        let mut ahead = self.clone();
        let mut names = Vec::new();
        while let Some(name) = ahead.name() {
            names.push(name.text);
            ahead.eat(",");
        }
        let Some(first) = names.first() else {
            return self
                .expected("a name")
                .help("declare a value as in `n: 1..100`, and put fixed text in quotes");
        };
        if ahead.sees(":") {
            return ahead
                .since(start)
                .error("names that share a range have no commas between them")
                .help(format!("write `{}:`", names.join(" ")));
        }
        let mut condition = self.clone();
        if condition
            .whole_term()
            .is_ok_and(|term| !matches!(*term.shape, Shape::Name(_) | Shape::Index(..)))
            && condition.at_line_end()
        {
            let span = condition.since(start);
            if matches!(first.as_str(), "add" | "remove" | "pop_first" | "pop_last") {
                let error = span.error("an action follows `then`");
                return error.help("several are separated by commas: `then add(a, x), add(b, y)`");
            }
            return span
                .error("a condition starts with `where`")
                .help(format!("write `where {}`", self.text(span)));
        }
        let word = self.next_token();
        let error = if names.len() > 1 && first.len() > 3 {
            word.error(format!(
                "expected a declaration or a keyword, found `{first}`"
            ))
        } else {
            ahead.expected("`:`")
        };
        match first.as_str() {
            "for" | "loop" | "while" | "times" => error.help("write `repeat n { … }`"),
            "assume" => error.help("put the guarantee in quotes: `assume \"An answer exists.\"`"),
            "keep" => error.help("write `keep bag = []` or `keep depth = 0`"),
            _ if let [_, from, list] = &names[..]
                && from == "from" =>
            {
                error.help(format!("write `{first}: from {list}`"))
            }
            "oneof" | "one_of" | "either" => error.help("write `one of { … | … }`"),
            _ if ahead.sees("[") => error.help(format!("write a list as `{first}: [1..100; n]`")),
            _ if first.len() > 3 => error
                .help(format!("write `{first}: 1..100`"))
                .suggest(first, ["repeat", "where", "function", "until"].into_iter()),
            _ => error.help(format!("write `{first}: 1..100`")),
        }
    }

    /// Turns `1 ≤ n, m < 100,000` into `n m: 1..100000-1`.
    fn pasted_constraint(&mut self) -> Option<String> {
        let line = self.rest().lines().next()?.split('#').next()?.trim_end();
        let cleaned = without_digit_commas(&line.replace(['$', '`'], ""));
        let mut scanner = Scanner::new(cleaned.trim_start_matches(['(', '•']));
        let strictness = |scanner: &mut Scanner| match scanner.sign(COMPARISONS)? {
            Operator::Less => Some(true),
            Operator::LessOrEqual => Some(false),
            _ => None,
        };
        let lo = scanner.number_term().ok()?;
        let above = if strictness(&mut scanner)? { "+1" } else { "" };
        let (sign, _) = scanner
            .rest()
            .match_indices(['<', '≤', '≦', '⩽', '\\'])
            .next()?;
        let names = scanner.rest()[..sign].trim();
        scanner.advance(sign);
        let below = if strictness(&mut scanner)? { "-1" } else { "" };
        let hi = scanner.number_term().ok()?;
        self.advance(line.len());
        let text = |term: &Term| scanner.text(term.span);
        let range = format!("{}{above}..{}{below}", text(&lo), text(&hi));
        Some(
            if let Some(list) = names.strip_suffix(".length").or(names
                .strip_prefix('|')
                .and_then(|name| name.strip_suffix('|')))
            {
                format!(
                    "{list}: [1..100; {range}]` for a list, or `{list}: /[a-z]{{{}}}/",
                    range.replace("..", ",")
                )
            } else if let Some((list, _)) = names
                .split_once('[')
                .or(names.split_once("_i"))
                .or(names.split_once("_{"))
            {
                format!("{list}: [{range}; n]")
            } else {
                format!(
                    "{}: {range}",
                    names
                        .split([',', ' '])
                        .filter(|name| !name.is_empty())
                        .collect::<Vec<_>>()
                        .join(" ")
                )
            },
        )
    }
}

fn without_digit_commas(text: &str) -> String {
    let text = text.replace("{,}", ",").replace("\\,", ",");
    let joins_digits = |index: usize| {
        text[..index].ends_with(|c: char| c.is_ascii_digit())
            && text[index..]
                .chars()
                .skip(1)
                .take_while(char::is_ascii_digit)
                .count()
                == 3
    };
    text.char_indices()
        .filter(|&(index, c)| !((c == ',' || c.is_whitespace()) && joins_digits(index)))
        .map(|(_, c)| c)
        .collect()
}
