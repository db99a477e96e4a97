//! Chains of comparisons, such as `1 ≤ l ≤ r ≤ n, 1 ≤ x, y ≤ 9`.

use super::lists::{LONGEST, Run};
use super::sequences::{base_of, without_dots};
use super::term::Term::{self, *};
use super::tokens::Token;

pub fn is_relation(token: &Token) -> bool {
    token.is_sign(&["<=", "<", ">=", ">", "==", "!=", "in", "outside"])
}

fn relation(tokens: &[Token]) -> Option<&str> {
    match tokens.first().filter(|it| is_relation(it))? {
        Token::Sign(sign) => Some(sign),
        _ => None,
    }
}

/// Makes a fact of each chain. One that starts with its sign, as `at most 5` does, is about `it`.
pub fn comparisons(tokens: &[Token]) -> Vec<Token> {
    let (mut rest, mut all) = (tokens, Vec::new());
    while !rest.is_empty() {
        let (chain, len) = Chain::at(rest);
        let (own, later) = rest.split_at(len.max(1));
        match chain.signs.is_empty() {
            true => all.extend_from_slice(own),
            false => all.push(Token::Term(chain.fact())),
        }
        rest = later;
    }
    all
}

/// A sign stands between each two sides.
#[derive(Default)]
struct Chain<'a> {
    sides: Vec<Term>,
    signs: Vec<&'a str>,
}

impl<'a> Chain<'a> {
    /// The chain at the start, and how many tokens it takes.
    fn at(tokens: &'a [Token]) -> (Self, usize) {
        let first = Run::at(tokens);
        let mut rest = &tokens[first.tokens.len()..];
        // In "n and m, 1 ≤ n ≤ 9", the chain starts after the names.
        if let [Name(..), .., last] = &first.terms[..]
            && last.constant().is_some()
            && matches!(relation(rest), Some("<=" | "<"))
        {
            return (Chain::default(), first.tokens.len() - 1);
        }
        let start = if first.terms.is_empty() {
            Term::name("it")
        } else {
            Term::one_or("list", without_dots(&first.terms))
        };
        let mut chain = Chain {
            sides: vec![start],
            signs: Vec::new(),
        };
        while let Some(sign) = relation(rest).filter(|_| chain.signs.len() < LONGEST) {
            let side = Run::at(&rest[1..]);
            let after = &rest[1 + side.tokens.len()..];
            match &side.terms[..] {
                [] => break,
                // A sign beside dots is often forgotten.
                [Dots] | [Dots, _] | [_, Dots] => chain.extend(sign, side.terms),
                [own, _, ..] if !chain.takes_all(sign, &side, after) => {
                    chain.extend(sign, [own.clone()]);
                    rest = &rest[2..];
                    break;
                }
                _ => chain.extend(sign, [side.joined()]),
            }
            rest = after;
        }
        (chain, tokens.len() - rest.len())
    }

    fn extend(&mut self, sign: &'a str, sides: impl IntoIterator<Item = Term>) {
        for side in sides {
            self.signs.push(sign);
            self.sides.push(side);
        }
    }

    /// Whether all of a list belongs to the chain, as in `1 ≤ n, m ≤ 9`, and does not end it and
    /// start something else, as in `1 ≤ a ≤ n, 1 ≤ b ≤ m`.
    fn takes_all(&self, sign: &str, list: &Run, after: &[Token]) -> bool {
        let (start, is_first) = (&self.sides[0], self.signs.is_empty());
        let has_no_start = *start == Term::name("it");
        let Some(next) = relation(after) else {
            let is_uniform = list
                .terms
                .iter()
                .all(|it| matches!(it, Name(..)) == matches!(list.terms[0], Name(..)));
            return list.terms.contains(&Dots)
                || is_first && is_uniform && !(list.has_word() && has_no_start);
        };
        let is_rising = [sign, next].iter().all(|it| matches!(*it, "<=" | "<"));
        let has_constant = list.terms.iter().any(|it| it.constant().is_some());
        let starts_with_name = has_no_start || is_first && matches!(start.elements()[0], Name(..));
        let is_last = relation(&after[1 + Run::at(&after[1..]).tokens.len()..]).is_none();
        is_rising && !has_constant && !starts_with_name && !list.has_word() && (is_first || is_last)
    }

    fn fact(mut self) -> Term {
        let mut facts = self.take_order();
        for (place, sign) in self.signs.iter().enumerate() {
            let (left, right) = (self.stand_in(place), self.stand_in(place + 1));
            match *sign {
                "==" => facts.extend(
                    self.sides[place..=place + 1]
                        .iter()
                        .filter(|it| *it != left)
                        .map(|it| equality(left, it)),
                ),
                ">=" => facts.push(Term::call("<=", [right.clone(), left.clone()])),
                ">" => facts.push(Term::call("<", [right.clone(), left.clone()])),
                _ => facts.push(Term::call(sign, [left.clone(), right.clone()])),
            }
        }
        facts.dedup();
        match &facts[..] {
            [only] if only.is_fact() => only.clone(),
            _ => Term::call("and", facts),
        }
    }

    /// The side that stands for all that are equal to this one. Of three or more, that is the plainest.
    fn stand_in(&self, place: usize) -> &Term {
        let start = place
            - self.signs[..place]
                .iter()
                .rev()
                .take_while(|it| **it == "==")
                .count();
        let end = place
            + self.signs[place..]
                .iter()
                .take_while(|it| **it == "==")
                .count();
        let is_plain =
            |it: &&Term| it.constant().is_some() || matches!(it, Name(_, none) if none.is_empty());
        let is_alone = self.signs.len() == 1;
        self.sides[start..=end]
            .iter()
            .find(is_plain)
            .filter(|_| !is_alone)
            .unwrap_or(&self.sides[start])
    }

    /// `a_1 < a_2 < … < a_n` is an order, and one side for the bounds around it.
    fn take_order(&mut self) -> Vec<Term> {
        let Some(dots) = (1..self.signs.len()).find(|&it| self.sides[it] == Dots) else {
            return Vec::new();
        };
        let is_alike = |it: &&Term| base_of(it) == base_of(&self.sides[dots - 1]);
        let from = dots - self.sides[..dots].iter().rev().take_while(is_alike).count();
        let to = dots + self.sides[dots + 1..].iter().take_while(is_alike).count();
        let sequence = without_dots(&self.sides[from..=to]);
        let ([("sequence", [element, ..])], sign) = (
            &sequence.iter().map(Term::parts).collect::<Vec<_>>()[..],
            self.signs[dots],
        ) else {
            return Vec::new();
        };
        let is_falling = sign.starts_with('>');
        let ordered = if is_falling {
            Term::call("neg", [element.clone()])
        } else {
            element.clone()
        };
        let mut facts = vec![Term::call(
            if sign.ends_with('=') {
                "sorted"
            } else {
                "increasing"
            },
            [ordered],
        )];
        // In `0 = a_1 < …`, only the first is 0.
        for (place, end) in [(from.checked_sub(1), from), (Some(to), to)] {
            if let Some(place) = place.filter(|&it| self.signs.get(it) == Some(&"==")) {
                facts.push(Term::call(
                    "==",
                    [end, if place == end { end + 1 } else { place }]
                        .map(|it| self.sides[it].clone()),
                ));
                self.signs[place] = if is_falling { ">=" } else { "<=" };
            }
        }
        self.sides.splice(from..=to, [element.clone()]);
        self.signs.drain(from..to);
        facts
    }
}

fn equality(left: &Term, right: &Term) -> Term {
    match right.parts().0 {
        "list" | "set" | "range" => Term::call("in", [left.clone(), right.clone()]),
        // In `P = (P_1, …, P_N)` the name is what counts.
        "sequence" => Term::call("subject", [right.clone()]),
        _ => Term::call("==", [left.clone(), right.clone()]),
    }
}
