//! Values with commas, "and" or "or" between them. A `list` stands for each of its elements, and a `set` for any.

use super::sequences::without_dots;
use super::term::Term::{self, *};
use super::tokens::Token;

/// No sentence has more. It bounds the work.
pub const LONGEST: usize = 60;

/// The values at the start of some tokens.
pub struct Run<'a> {
    pub terms: Vec<Term>,
    pub tokens: &'a [Token],
}

fn is_or(token: &Token) -> bool {
    matches!(token, Token::Word(word) if word == "or") || token.is_sign(&["∨"])
}

impl<'a> Run<'a> {
    pub fn at(tokens: &'a [Token]) -> Self {
        Run::of_most(tokens, LONGEST)
    }

    pub fn of_most(tokens: &'a [Token], most: usize) -> Self {
        let (mut terms, mut len) = (Vec::<Term>::new(), 0);
        while terms.len() < most {
            let separators = tokens[len..]
                .iter()
                .take(if terms.is_empty() { 0 } else { 2 });
            let at = len
                + separators
                    .take_while(|it| is_or(it) || it.is_sign(&[",", "&"]))
                    .count();
            // The commas beside dots are often left out.
            let goes_on = |next: &Term| {
                at > len || terms.last().is_none_or(|last| *last == Dots) || *next == Dots
            };
            let Some(next) = tokens
                .get(at)
                .and_then(Token::term)
                .filter(|it| !it.is_fact() && goes_on(it))
            else {
                break;
            };
            terms.push(next.clone());
            len = at + 1;
        }
        Run {
            terms,
            tokens: &tokens[..len],
        }
    }

    pub fn is_choice(&self) -> bool {
        self.tokens.iter().any(is_or)
    }

    /// Whether a word stands between two values.
    pub fn has_word(&self) -> bool {
        self.is_choice() || self.tokens.iter().any(|it| it.is_sign(&["&"]))
    }

    pub fn joined(&self) -> Term {
        Term::one_or(
            if self.is_choice() { "set" } else { "list" },
            without_dots(&self.terms),
        )
    }
}

/// Makes one term of each list that is not part of a comparison.
pub fn joined(tokens: &[Token]) -> Vec<Token> {
    let (mut rest, mut all) = (tokens, Vec::new());
    while !rest.is_empty() {
        let mut run = Run::at(rest);
        let is_compared = all
            .last()
            .into_iter()
            .chain(rest.get(run.tokens.len()))
            .any(super::chains::is_relation);
        // In `n, m, 3 integers` the number starts something else.
        let number = run
            .terms
            .windows(2)
            .position(|it| matches!(it, [Name(..), Number(_)]));
        if let Some(place) =
            number.filter(|_| !run.terms.contains(&Dots) && !run.is_choice() && !is_compared)
        {
            run = Run::of_most(rest, place + 1);
        }
        let (own, later) = rest.split_at(run.tokens.len().max(1));
        match run.terms.len() > 1 && !is_compared {
            true => all.push(Token::Term(run.joined())),
            false => all.extend_from_slice(own),
        }
        rest = later;
    }
    all
}
