//! Goes through prose, formulas and code.

use super::{Notation, Spaced, Token, numbers, signs, words};
use crate::statement::formula::grammar::FUNCTIONS;
use crate::statement::formula::term::Term;
use crate::statement::markup::{CELL, CODE, MATH, unmarked};

/// TeX commands that only style or space what follows.
const STYLES: [&str; 19] = [
    "left",
    "right",
    "displaystyle",
    "limits",
    "quad",
    "qquad",
    "big",
    "Big",
    "bigl",
    "bigr",
    "rm",
    "it",
    "bf",
    "space",
    "textstyle",
    "enspace",
    "hat",
    "bar",
    "tilde",
];
/// Those that style their argument.
const WRAPPERS: [&str; 11] = [
    "mathbb",
    "boldsymbol",
    "mathrm",
    "text",
    "textrm",
    "mathit",
    "textit",
    "operatorname",
    "mathbf",
    "textbf",
    "mathsf",
];
/// Those that are letters. Any other is a sign that no row knows.
const NAMES: [&str; 14] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "mu", "pi", "rho", "sigma",
    "tau", "omega", "ell",
];
const QUOTES: [[char; 2]; 7] = [
    ['"', '"'],
    ['\'', '\''],
    ['“', '”'],
    ['‘', '’'],
    ['«', '»'],
    ['`', '`'],
    ['‘', '\''],
];
/// In bytes. Two apostrophes that are further apart are no quotation.
const LONGEST_QUOTATION: usize = 60;
/// Markup can nest without end, and no sentence does.
const DEEPEST: usize = 8;

/// Each method that reads returns what follows.
pub struct Scanner {
    notation: Notation,
    is_korean: bool,
    is_tight: bool,
    depth: usize,
    tokens: Vec<Spaced>,
}

impl Scanner {
    pub fn read(text: &str, notation: Notation) -> Vec<Spaced> {
        let is_korean = text.contains(words::is_hangul);
        let mut scanner = Scanner {
            notation,
            is_korean,
            is_tight: false,
            depth: 0,
            tokens: Vec::new(),
        };
        scanner.scan(text, false);
        scanner.tokens
    }

    fn push(&mut self, token: Token) {
        self.tokens
            .push((token, std::mem::replace(&mut self.is_tight, true)));
    }

    fn push_text(&mut self, text: &str) {
        self.push(Token::Term(Term::Text(unmarked(text).replace("\\#", "#"))));
    }

    fn last(&self) -> Option<&Token> {
        self.tokens.last().map(|it| &it.0)
    }

    fn scan(&mut self, mut text: &str, is_math: bool) {
        self.depth += 1;
        while let Some(first) = text.chars().next().filter(|_| self.depth < DEEPEST) {
            text = self.next(first, text, is_math);
        }
        self.depth -= 1;
    }

    fn next<'t>(&mut self, first: char, text: &'t str, is_math: bool) -> &'t str {
        let mut rest = &text[first.len_utf8()..];
        let inside;
        match first {
            _ if first.is_whitespace() || first == CELL || first == '~' && is_math => {
                self.is_tight = false
            }
            _ if first == MATH[0] || first == '{' && rest.starts_with("\\rm") => {
                (inside, rest) = enclosed(rest, if first == '{' { ['{', '}'] } else { MATH });
                self.scan(inside, true);
            }
            _ if first == CODE[0] => {
                (inside, rest) = enclosed(rest, CODE);
                self.code(inside);
            }
            '{' if let Some(after) = rest.strip_prefix('}') => rest = after,
            _ if first == MATH[1] || first == CODE[1] => {}
            _ if let Some(after) = self.plural(text).or_else(|| self.quoted(text)) => rest = after,
            _ if let Some((sign, after)) = signs::sign(text) => {
                self.sign(sign, after, is_math);
                rest = after;
            }
            '\\' => rest = self.command(rest),
            '0'..='9' => {
                let (digits, after) = numbers::number(text, self.last());
                self.push(Token::Term(Term::Number(digits)));
                rest = after;
            }
            _ if words::is_hangul(first) => self.push(Token::Word(first.to_string())),
            _ if first.is_alphabetic() => rest = self.word(text, is_math),
            _ => self.push(Token::Sign(first.to_string())),
        }
        rest
    }

    /// Skips the ending of `0's` and of `"a"s`, which stands outside the markup.
    fn plural<'t>(&self, text: &'t str) -> Option<&'t str> {
        let is_value = self.is_tight
            && matches!(
                self.last(),
                Some(Token::Term(Term::Number(_) | Term::Text(_)))
            );
        let rest = text
            .strip_prefix(['\'', '’'])
            .unwrap_or(text)
            .strip_prefix('s')
            .filter(|_| is_value)?;
        rest.starts_with([' ', ',', '.']).then_some(rest)
    }

    fn code(&mut self, code: &str) {
        let has_value = code.contains(|c: char| c.is_alphanumeric() || "\"'".contains(c))
            && !["\"", "'"].contains(&code);
        // A query's form, such as `1 x y`, has names in it.
        let has_names = code.contains(MATH[0])
            || code.trim().contains(' ') && code.split(' ').skip(1).all(|it| it.len() <= 3);
        if self.notation == Notation::Programming && has_value {
            self.scan(code, true);
        } else if has_names && code.trim().len() > 2 {
            self.form(code);
        } else {
            let bare = QUOTES
                .iter()
                .find_map(|[open, close]| code.strip_prefix(*open)?.strip_suffix(*close));
            self.push_text(bare.filter(|it| !it.is_empty()).unwrap_or(code));
        }
    }

    /// The first word of a query's form is literal.
    fn form(&mut self, code: &str) {
        match code.trim().split_once(' ') {
            Some((word, rest))
                if !word.starts_with(MATH[0]) || !word.contains(char::is_alphabetic) =>
            {
                self.push_text(word);
                self.is_tight = false;
                self.scan(rest, true);
            }
            _ => self.scan(code, true),
        }
    }

    fn quoted<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        // "A comma (,)"
        if let [b'(', sign, b')', ..] = text.as_bytes()
            && sign.is_ascii_punctuation()
        {
            self.push_text(&text[1..2]);
            return Some(&text[3..]);
        }
        // An apostrophe follows a word or a name.
        (!self.is_tight || matches!(self.last(), Some(Token::Sign(_))) || self.is_korean)
            .then_some(())?;
        let quotations = QUOTES.iter().filter_map(|[open, close]| {
            let after = text.strip_prefix(*open)?;
            let (end, _) = after
                .char_indices()
                .skip(1)
                .take_while(|it| it.0 < LONGEST_QUOTATION)
                .find(|it| it.1 == *close)?;
            Some((&after[..end], &after[end + close.len_utf8()..]))
        });
        let (inside, rest) = quotations.min_by_key(|it| it.0.len())?;
        let bare = unmarked(inside);
        let parts: Vec<&str> = bare.split_whitespace().collect();
        if inside.contains([MATH[0], CODE[0]])
            && (2..8).contains(&parts.len())
            && parts[1..].iter().all(|it| it.len() < 8)
        {
            self.form(&inside.replace(CODE, ""));
        } else {
            self.push_text(inside);
        }
        Some(rest)
    }

    fn sign(&mut self, sign: &str, rest: &str, is_math: bool) {
        let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let follows_word = matches!(self.last(), Some(Token::Word(_)))
            && rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == MATH[0]);
        match sign {
            // A hyphen, as in `non-empty` and `i-th`
            "-" if !is_math
                && self.is_tight
                && (follows_word || letters >= 2)
                && !self.is_korean => {}
            "..." => self.push(Token::Term(Term::Dots)),
            "—" if is_math => self.push(Token::sign("-")),
            _ => self.push(Token::sign(sign)),
        }
    }

    /// After a backslash.
    fn command<'t>(&mut self, text: &'t str) -> &'t str {
        let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let argument = rest
            .trim_start()
            .strip_prefix('{')
            .map(|it| enclosed(it, ['{', '}']));
        match (name, argument) {
            ("", _) => {
                self.is_tight = false;
                text.strip_prefix([',', ';', ':', '!', ' ', '\\'])
                    .unwrap_or(text)
            }
            ("hspace" | "phantom" | "color" | "textcolor", Some((_, rest))) => rest,
            ("texttt" | "mathtt" | "tt", Some((inside, rest))) => {
                self.code(&inside.replace('\\', ""));
                rest
            }
            (_, Some((inside, rest))) if WRAPPERS.contains(&name) => {
                let is_prose = name.starts_with("text")
                    && (inside.contains(' ') || ["and", "or", "if"].contains(&inside));
                self.scan(inside, !is_prose);
                rest
            }
            _ if STYLES.contains(&name) || WRAPPERS.contains(&name) => {
                self.is_tight &= !name.ends_with("quad");
                rest
            }
            _ => {
                let is_name = NAMES.contains(&&*name.to_lowercase()) || FUNCTIONS.contains(&name);
                self.push(if is_name {
                    Token::Term(Term::name(name))
                } else {
                    Token::Sign(format!("\\{name}"))
                });
                rest
            }
        }
    }

    fn word<'t>(&mut self, text: &'t str, is_math: bool) -> &'t str {
        let (word, rest) = words::split(text, self.notation, is_math);
        if is_math || self.is_korean && word != "return" || words::is_name(word, self.last(), rest)
        {
            self.push(Token::Term(Term::name(word)));
        } else if !["a", "an", "the"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(word))
        {
            self.push(Token::Word(words::stem(word)));
        }
        rest
    }
}

/// What stands before the mark that closes one just opened, and what follows it.
fn enclosed(text: &str, [open, close]: [char; 2]) -> (&str, &str) {
    let mut depth = 1;
    for (at, letter) in text.char_indices() {
        depth += i32::from(letter == open) - i32::from(letter == close);
        if depth == 0 {
            return (&text[..at], &text[at + letter.len_utf8()..]);
        }
    }
    (text, "")
}
