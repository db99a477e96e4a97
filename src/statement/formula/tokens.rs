//! Cuts marked text into words, signs and single values.

use super::term::Term;
use crate::statement::markup::{CELL, CODE, MATH, unmarked};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// An English word in small letters and without a final `s`, or one syllable of Korean.
    Word(String),
    Sign(String),
    Term(Term),
}

/// A token, and whether it stands right against the one before.
pub type Spaced = (Token, bool);

/// How a text writes its formulas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// Code is literal text, and `a_i` has a subscript.
    Mathematics,
    /// Code is a formula, and `num_list` is one name.
    Programming,
}

/// Each sign with its spellings, the longer ones first. A TeX command is matched whole.
const SIGNS: &[(&str, &[&str])] = &[
    (
        "implies",
        &[
            "=>",
            "⇒",
            "⟹",
            "\\implies",
            "\\Rightarrow",
            "\\Longrightarrow",
        ],
    ),
    (
        "<=",
        &["<=", "≤", "≦", "⩽", "\\le", "\\leq", "\\leqq", "\\leqslant"],
    ),
    (
        ">=",
        &[">=", "≥", "≧", "⩾", "\\ge", "\\geq", "\\geqq", "\\geqslant"],
    ),
    ("!=", &["!=", "≠", "\\not=", "\\not =", "\\ne", "\\neq"]),
    ("==", &["==", "=", "＝"]),
    ("<<", &["<<"]),
    ("<", &["<", "＜", "\\lt"]),
    (">", &[">", "＞", "\\gt"]),
    ("in", &["∈", "\\in"]),
    (
        "...",
        &[
            ". . .",
            "....",
            "...",
            "..",
            "…",
            "⋯",
            "⋮",
            "︙",
            "・・・",
            "···",
            "\\dots",
            "\\ldots",
            "\\cdots",
            "\\vdots",
            "\\ddots",
            "\\dotsc",
            "\\dotsb",
        ],
    ),
    (
        "*",
        &["*", "×", "·", "⋅", "∙", "∗", "\\times", "\\cdot", "\\ast"],
    ),
    ("-", &["-", "−"]),
    ("—", &["—", "–", "―"]),
    ("%", &["%", "％", "\\%", "\\bmod", "\\mod"]),
    (
        "|",
        &["|", "∣", "\\|", "\\lvert", "\\rvert", "\\vert", "\\mid"],
    ),
    ("set{", &["\\{", "\\lbrace"]),
    ("}", &["\\}", "\\rbrace"]),
    ("sum", &["∑", "Σ", "\\sum", "\\Sigma"]),
    ("frac", &["\\frac", "\\dfrac", "\\tfrac"]),
    ("ceil", &["⌈", "\\lceil"]),
    ("}", &["⌉", "\\rceil"]),
    ("{", &["⌊", "\\lfloor"]),
    ("}", &["⌋", "\\rfloor"]),
    (",", &["，", "、"]),
    ("(", &["（"]),
    (")", &["）"]),
    ("~", &["∼", "～", "\\sim"]),
];
/// TeX commands that only style or space what follows.
const STYLES: [&str; 16] = [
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
];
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
const QUOTES: [[char; 2]; 7] = [
    ['"', '"'],
    ['\'', '\''],
    ['“', '”'],
    ['‘', '’'],
    ['«', '»'],
    ['`', '`'],
    ['‘', '\''],
];
const FUNCTIONS: [&str; 6] = ["min", "max", "gcd", "sum", "abs", "floor"];
/// Markup can nest without end, and no sentence does.
const DEEPEST: usize = 8;

pub fn tokens(text: &str, notation: Notation) -> Vec<Spaced> {
    let mut scanner = Scanner {
        notation,
        is_korean: text.contains(is_hangul),
        is_tight: false,
        depth: 0,
        tokens: Vec::new(),
    };
    scanner.scan(text, false);
    scanner.tokens
}

pub fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

/// `lines` and `line` are one word, and so are `contains` and `contain`.
pub fn stem(word: &str) -> String {
    let word = word.to_lowercase();
    let stem = word
        .strip_suffix('s')
        .filter(|it| it.len() > 2 && !it.ends_with('s'));
    stem.unwrap_or(&word).to_owned()
}

struct Scanner {
    notation: Notation,
    is_korean: bool,
    is_tight: bool,
    depth: usize,
    tokens: Vec<Spaced>,
}

impl Scanner {
    fn push(&mut self, token: Token) {
        self.tokens
            .push((token, std::mem::replace(&mut self.is_tight, true)));
    }

    fn scan(&mut self, mut text: &str, is_math: bool) {
        self.depth += 1;
        while let Some(first) = text.chars().next().filter(|_| self.depth < DEEPEST) {
            let after = &text[first.len_utf8()..];
            text = match first {
                _ if first.is_whitespace() || first == CELL || first == '~' && is_math => {
                    self.is_tight = false;
                    after
                }
                _ if first == MATH[0] || first == CODE[0] => {
                    let marks = if first == MATH[0] { MATH } else { CODE };
                    let (inside, rest) = enclosed(after, marks);
                    if marks == CODE {
                        self.code(inside)
                    } else {
                        self.scan(inside, true)
                    }
                    rest
                }
                _ if (MATH[0]..CELL).contains(&first) => after,
                _ if let Some(rest) = self.quoted(text) => rest,
                _ if let Some(rest) = self.sign(text, is_math) => rest,
                '\\' => self.command(after),
                '0'..='9' => self.number(text),
                _ if is_hangul(first) => {
                    self.push(Token::Word(first.to_string()));
                    after
                }
                _ if first.is_alphabetic() => self.word(text, is_math),
                _ => {
                    self.push(Token::Sign(first.to_string()));
                    after
                }
            };
        }
        self.depth -= 1;
    }

    fn code(&mut self, code: &str) {
        let is_formula = self.notation == Notation::Programming
            && code.contains(|c: char| c.is_alphanumeric() || "\"'".contains(c))
            && code.chars().count() > usize::from(code.starts_with(['"', '\'']));
        // A query's form, such as `1 x y`, has names in it.
        let is_form = code.contains(MATH[0])
            || code.trim().contains(' ') && code.split(' ').skip(1).all(|it| it.len() <= 3);
        if is_formula || is_form && code.trim().len() > 2 {
            self.form(code, !is_formula);
        } else {
            let bare = QUOTES
                .iter()
                .find_map(|[open, close]| code.strip_prefix(*open)?.strip_suffix(*close));
            self.push(Token::Term(Term::Text(unmarked(
                bare.filter(|it| !it.is_empty()).unwrap_or(code),
            ))));
        }
    }

    /// Scans code in which the first word is literal, if `has_word`.
    fn form(&mut self, code: &str, has_word: bool) {
        match code.trim().split_once(' ').filter(|_| has_word) {
            Some((word, rest))
                if !word.starts_with(MATH[0]) || !word.contains(char::is_alphabetic) =>
            {
                self.push(Token::Term(Term::Text(unmarked(word))));
                self.is_tight = false;
                self.scan(rest, true);
            }
            _ => self.scan(code, true),
        }
    }

    fn quoted<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        // An apostrophe follows a word or a name.
        let may_open = !self.is_tight
            || matches!(self.tokens.last(), Some((Token::Sign(_), _)))
            || self.is_korean;
        let (inside, rest) = QUOTES
            .iter()
            .filter(|_| may_open)
            .find_map(|[open, close]| {
                let after = text.strip_prefix(*open)?;
                let first = after.chars().next()?.len_utf8();
                let end = first + after[first..].find(*close).filter(|&it| it < 60)?;
                Some((&after[..end], &after[end + close.len_utf8()..]))
            })?;
        match unmarked(inside) {
            bare if bare.trim().contains(' ')
                && inside.contains([MATH[0], CODE[0]])
                && bare.split(' ').skip(1).all(|it| it.len() < 8)
                && bare.split(' ').count() < 8 =>
            {
                self.form(&inside.replace(CODE, ""), true)
            }
            bare => self.push(Token::Term(Term::Text(bare.replace("\\#", "#")))),
        }
        Some(rest)
    }

    fn sign<'t>(&mut self, text: &'t str, is_math: bool) -> Option<&'t str> {
        let (sign, rest) = SIGNS.iter().find_map(|(sign, spellings)| {
            let rest = spellings.iter().find_map(|it| {
                let is_cut = |rest: &&str| {
                    it.ends_with(char::is_alphabetic)
                        && it.starts_with('\\')
                        && rest.starts_with(|c: char| c.is_ascii_alphabetic())
                };
                text.strip_prefix(it).filter(|rest| !is_cut(rest))
            })?;
            Some((*sign, rest))
        })?;
        let joins_words = sign == "-"
            && !is_math
            && self.is_tight
            && rest.starts_with(|c: char| c.is_ascii_alphanumeric())
            && (matches!(self.tokens.last(), Some((Token::Word(_), _)))
                || rest
                    .chars()
                    .take(2)
                    .filter(char::is_ascii_alphabetic)
                    .count()
                    == 2
                    && !self.is_korean);
        match sign {
            _ if joins_words => {}
            "..." => self.push(Token::Term(Term::Dots)),
            "—" if is_math => self.push(Token::Sign("-".to_owned())),
            _ => self.push(Token::Sign(sign.to_owned())),
        }
        Some(rest)
    }

    /// After a backslash.
    fn command<'t>(&mut self, text: &'t str) -> &'t str {
        let len = text
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(text.len());
        let (name, rest) = text.split_at(len);
        let argument = rest
            .trim_start()
            .strip_prefix('{')
            .map(|it| enclosed(it, ['{', '}']));
        match (name, argument) {
            ("", _) => {
                self.is_tight = false;
                return text
                    .strip_prefix([',', ';', ':', '!', ' ', '\\'])
                    .unwrap_or(text);
            }
            ("hspace" | "phantom" | "color" | "textcolor", Some((_, rest))) => return rest,
            ("texttt" | "mathtt" | "tt", Some((inside, rest))) => {
                self.code(&inside.replace('\\', ""));
                return rest;
            }
            (_, Some((inside, rest))) if WRAPPERS.contains(&name) => {
                let is_prose = name.starts_with("text")
                    && (inside.contains(' ') || ["and", "or", "if"].contains(&inside));
                self.scan(inside, !is_prose);
                return rest;
            }
            _ if STYLES.contains(&name) || WRAPPERS.contains(&name) => {
                self.is_tight &= !name.ends_with("quad")
            }
            _ => self.push(Token::Term(Term::name(name))),
        }
        rest
    }

    /// Takes `100,000` and `100\,000` as one number, but not the two in `[1,100]`.
    fn number<'t>(&mut self, text: &'t str) -> &'t str {
        let run = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let (mut digits, mut rest) = (text[..run(text)].to_owned(), &text[run(text)..]);
        let is_listed = matches!(self.tokens.last(), Some((Token::Sign(sign), _)) if ["[", "{", "set{"].contains(&&**sign));
        let (is_short, is_blank) = (digits.len() <= 3 && digits != "0", |c: char| {
            c.is_whitespace() || "\\,;!{}~".contains(c)
        });
        while let group = rest.trim_start_matches(is_blank)
            && let gap = &rest[..rest.len() - group.len()]
            && is_short
            && run(group) == 3
            && !gap.starts_with('}')
            && (group.starts_with('0')
                || matches!(gap, "," | "\\," | "\\, " | "{,}" | "\u{2009}") && !is_listed
                || digits.len() > 3)
        {
            digits += &group[..3];
            rest = &group[3..];
        }
        if let Some(places) = rest.strip_prefix('.').filter(|it| run(it) > 0) {
            digits += &rest[..=run(places)];
            rest = &places[run(places)..];
        }
        self.push(Token::Term(Term::Number(digits)));
        rest
    }

    fn word<'t>(&mut self, text: &'t str, is_math: bool) -> &'t str {
        let in_code = self.notation == Notation::Programming;
        let goes_on = |&(at, c): &(usize, char)| {
            let next = text[at + c.len_utf8()..].starts_with(|c: char| c.is_ascii_alphanumeric());
            c.is_alphabetic() && !is_hangul(c)
                || c.is_ascii_digit()
                || c == '_' && in_code && next
                || "'’".contains(c) && next && !is_math && at > 1
        };
        let len = text
            .char_indices()
            .find(|it| !goes_on(it))
            .map_or(text.len(), |it| it.0);
        let (word, rest) = text.split_at(len);
        let next = rest.trim_start();
        let is_article = ["a", "A", "I"].contains(&word)
            && (next.starts_with([MATH[0], CODE[0], '"', '\''])
                || next.starts_with(|c: char| c.is_alphanumeric()))
            && !["and ", "or ", "is ", "are ", "to ", "lines", "integers"]
                .iter()
                .any(|it| next.starts_with(it))
            || word == "i" && rest.starts_with(".e");
        let is_operand = rest.starts_with(['_', '[', '^'])
            || rest.starts_with(".length")
            || rest.starts_with(".val")
            || next.starts_with(['≤', '≦', '<', '≠', '≥'])
                && word.len() <= 3
                && !["and", "or", "is", "are", "if", "all", "for"].contains(&word)
            || matches!(self.tokens.last(), Some((Token::Sign(sign), _)) if ["<=", "<", "_", "!="].contains(&&**sign))
                && word != "the"
            || FUNCTIONS.contains(&word) && rest.starts_with('(')
            || word.contains(|c: char| c.is_ascii_digit()) && word.len() <= 3;
        let is_name = is_math
            || self.is_korean && word != "return"
            || is_operand
            || word.chars().count() == 1 && !is_article && !(self.is_tight && word == "s");
        match is_name {
            true => self.push(Token::Term(Term::name(word))),
            false if ["a", "an", "the"].contains(&&*word.to_lowercase()) => {}
            false => self.push(Token::Word(stem(&word.replace('’', "'")))),
        }
        rest
    }
}

/// What stands before the mark that closes one just opened, and what follows it.
fn enclosed(text: &str, [open, close]: [char; 2]) -> (&str, &str) {
    let mut depth = 1;
    for (at, c) in text.char_indices() {
        depth += i32::from(c == open) - i32::from(c == close);
        if depth == 0 {
            return (&text[..at], &text[at + c.len_utf8()..]);
        }
    }
    (text, "")
}
