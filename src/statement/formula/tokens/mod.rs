//! Cuts marked text into words, signs and single values.

mod numbers;
mod scanner;
mod signs;
mod words;

pub use words::{is_hangul, stem};

use super::term::Term;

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

pub fn tokens(text: &str, notation: Notation) -> Vec<Spaced> {
    scanner::Scanner::read(text, notation)
}

impl Token {
    pub fn sign(sign: &str) -> Token {
        Token::Sign(sign.to_owned())
    }

    pub fn is_sign(&self, signs: &[&str]) -> bool {
        matches!(self, Token::Sign(sign) if signs.contains(&&**sign))
    }

    pub fn term(&self) -> Option<&Term> {
        match self {
            Token::Term(term) => Some(term),
            _ => None,
        }
    }
}
