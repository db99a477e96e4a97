//! Comparing outputs whose parts may come in any order.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

use super::matching::can_pair;
use super::numbers::{FUNCTION_TOLERANCE, number};
use super::tokens::{Token, Tokens};
use super::{Comparison, Difference, Layout};

impl Comparison {
    /// Sorts the parts of both outputs, and compares them pair by pair.
    pub(super) fn unordered_difference(
        &self,
        expected: &[u8],
        actual: &[u8],
    ) -> Option<Difference> {
        let one_line = !expected.trim_ascii_end().contains(&b'\n');
        let [wanted, given] = [expected, actual].map(|text| {
            let parts = self.parts(text, one_line).into_iter();
            let mut parts: Vec<_> = parts
                .map(|part| (self.inwardly_sorted(&text[part.clone()]), part))
                .collect();
            parts.sort_by(|a, b| self.order(&a.0, &b.0));
            parts
        });
        let pairs = wanted.iter().zip(&given);
        let matched = pairs
            .take_while(|(a, b)| self.ordered_difference(&a.0, &b.0).is_none())
            .count();
        let tolerance = self
            .tolerance
            .or((self.layout == Layout::Json).then_some(FUNCTION_TOLERANCE));
        if let Some(tolerance) =
            tolerance.filter(|_| matched < wanted.len() && wanted.len() == given.len())
        {
            let [wanted, given] =
                [&wanted, &given].map(|parts| Vec::from_iter(parts.iter().map(|it| &*it.0)));
            if can_pair(self, tolerance, &wanted, &given) {
                return None;
            }
        }
        let (missing, extra) = match (wanted.get(matched), given.get(matched)) {
            // Of two parts that differ, the lesser is the one that has no partner.
            (Some(a), Some(b)) if self.order(&a.0, &b.0).is_lt() => (Some(a), None),
            (Some(_), Some(b)) => (None, Some(b)),
            ends => ends,
        };
        let [missing, extra] = [missing, extra].map(|part| part.map(|part| part.1.clone()));
        (missing.is_some() || extra.is_some()).then_some(Difference {
            expected: missing,
            actual: extra,
            unordered: true,
        })
    }

    /// A part with its own tokens or elements in order, if their order is to be ignored.
    fn inwardly_sorted<'a>(&self, part: &'a [u8]) -> Cow<'a, [u8]> {
        if !self.any_inner_order {
            return part.into();
        }
        let mut inner: Vec<_> = self
            .parts(part, true)
            .into_iter()
            .map(|range| &part[range])
            .collect();
        inner.sort_by(|a, b| self.order(a, b));
        inner.join(&b" , "[..]).into()
    }

    /// The elements of a list, the tokens of a single line or a free layout, or else the lines.
    fn parts(&self, text: &[u8], one_line: bool) -> Vec<Range<usize>> {
        let tokens = Tokens::new(text, self.layout);
        let span = |token: Token| token.at..token.at + token.text.len();
        if self.layout == Layout::Free || self.layout != Layout::Json && one_line {
            return tokens.map(span).collect();
        }
        let mut parts = Vec::new();
        let (mut start, mut depth) = (0, 0_i64);
        for token in tokens {
            let separates = match (self.layout, token.text) {
                (Layout::Json, b"[" | b"{") => {
                    depth += 1;
                    depth == 1
                }
                (Layout::Json, b"]" | b"}") => {
                    depth -= 1;
                    depth == 0
                }
                (Layout::Json, b",") => depth == 1,
                (_, text) => text == b"\n",
            };
            if separates {
                parts.push(start..token.at);
                start = span(token).end;
            }
        }
        parts.push(start..text.trim_ascii_end().len().max(start));
        parts
    }

    /// An order in which parts that compare as equal are neighbours.
    fn order(&self, a: &[u8], b: &[u8]) -> Ordering {
        let (mut a, mut b) = (Tokens::new(a, self.layout), Tokens::new(b, self.layout));
        loop {
            match (a.next(), b.next()) {
                (Some(a), Some(b)) => match self.token_order(a.text, b.text) {
                    Ordering::Equal => {}
                    order => return order,
                },
                (a, b) => return a.is_some().cmp(&b.is_some()),
            }
        }
    }

    fn token_order(&self, a: &[u8], b: &[u8]) -> Ordering {
        let fold = |byte: &u8| {
            if self.ignore_case {
                byte.to_ascii_lowercase()
            } else {
                *byte
            }
        };
        let by_value = self.tolerance.is_some() || self.layout == Layout::Json;
        match (number(a), number(b)) {
            // Past 2^53, different integers read as the same double.
            (Some(x), Some(y)) if x != y || by_value && x.abs() < 9e15 => {
                (x + 0.0).total_cmp(&(y + 0.0))
            }
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            _ => self
                .unescaped(a)
                .iter()
                .map(fold)
                .cmp(self.unescaped(b).iter().map(fold)),
        }
    }
}
