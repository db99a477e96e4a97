//! Writes a term in the spec's language.

use super::slots::{Slots, Sort};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::sentence::kind;

/// Each operator as a spec writes it, and how tightly it binds.
const OPERATORS: [(&str, &str, u8); 14] = [
    ("or", " or ", 1),
    ("and", " and ", 2),
    ("<=", " <= ", 3),
    ("<", " < ", 3),
    ("==", " == ", 3),
    ("!=", " != ", 3),
    ("in", " in ", 3),
    ("outside", " not in ", 3),
    ("+", "+", 4),
    ("-", "-", 4),
    ("*", "*", 5),
    ("/", "/", 5),
    ("%", " % ", 5),
    ("^", "^", 7),
];
const FUNCTIONS: [&str; 19] = [
    "min",
    "max",
    "gcd",
    "abs",
    "len",
    "count",
    "distinct",
    "sorted",
    "increasing",
    "prime",
    "balanced",
    "reversed",
    "sort",
    "flat",
    "inorder",
    "tree",
    "simple",
    "connected",
    "acyclic",
];

pub struct Writer<'a> {
    pub slots: &'a Slots,
    /// The groups that are open. A slot in any other is a column.
    pub scope: &'a [usize],
}

impl Writer<'_> {
    /// `None` if the spec's language cannot say it.
    pub fn write(&self, term: &Term) -> Option<String> {
        self.bound_by(term, 0)
    }

    fn all(&self, terms: &[Term]) -> Option<String> {
        Some(
            (terms.iter().map(|it| self.write(it)))
                .collect::<Option<Vec<_>>>()?
                .join(", "),
        )
    }

    fn bound_by(&self, term: &Term, outer: u8) -> Option<String> {
        let bracketed = |text: String, own: u8| {
            if own < outer {
                format!("({text})")
            } else {
                text
            }
        };
        Some(match (term, term.parts()) {
            _ if let Some(short) = round_number(term) => short,
            (Number(digits), _) => digits.clone(),
            (Text(text), _) => quoted(text),
            (Slot(id, picks), _) => self.slot(*id, picks)?,
            // Only the variable of a `for` is left as a name.
            (Name(name, none), _) if none.is_empty() => name.clone(),
            (_, (relation @ ("<=" | "<"), [low, high])) if low.constant().is_some() => bracketed(
                format!(
                    "{} {} {}",
                    self.bound_by(high, 4)?,
                    relation.replace('<', ">"),
                    self.write(low)?
                ),
                3,
            ),
            (_, ("row", _)) => "i".to_owned(),
            (_, ("neg", [inner])) => bracketed(format!("-{}", self.bound_by(inner, 6)?), 4),
            (_, ("at", [list, place])) => format!("{}[{}]", self.write(list)?, self.write(place)?),
            (_, ("gcd", [list])) if let ("list", each) = list.parts() => {
                format!("gcd({})", self.all(each)?)
            }
            (_, ("not", [inner])) => format!("not ({})", self.write(inner)?),
            (_, ("range", [lo, hi])) => format!("{}..{}", self.write(lo)?, self.write(hi)?),
            (_, ("set" | "list", items)) => format!("[{}]", self.all(items)?),
            (_, ("for", [body, name, range])) => format!(
                "{} for {} in {}",
                self.write(body)?,
                kind(name),
                self.write(range)?
            ),
            (_, (function @ ("all" | "any" | "sum" | "rooted" | "str"), parts)) => {
                format!("{function}({})", self.all(parts)?)
            }
            (_, (operator, [first, rest @ ..]))
                if let Some(&(_, sign, own)) = OPERATORS.iter().find(|it| it.0 == operator) =>
            {
                let rest = rest
                    .iter()
                    .map(|it| Some(format!("{sign}{}", self.bound_by(it, own + 1)?)));
                bracketed(
                    self.bound_by(first, own + u8::from(operator == "^"))?
                        + &rest.collect::<Option<String>>()?,
                    own,
                )
            }
            (_, (function, arguments)) if FUNCTIONS.contains(&function) => {
                format!("{function}({})", self.all(arguments)?)
            }
            _ => return None,
        })
    }

    /// The picks count from 1.
    fn slot(&self, id: usize, picks: &[Term]) -> Option<String> {
        let slot = &self.slots.all[id];
        if let Sort::Rows(group) = slot.sort {
            let inner = self
                .slots
                .all
                .iter()
                .find(|it| it.path.contains(&group) && matches!(it.sort, Sort::Value(_)))?;
            return (slot.path == self.scope[..slot.path.len().min(self.scope.len())]).then(|| {
                format!(
                    "len({})",
                    self.slots.groups[group]
                        .name
                        .as_ref()
                        .unwrap_or(&inner.name)
                )
            });
        }
        let picks = picks
            .iter()
            .map(|it| Some(format!("[{}]", self.write(it)?)));
        Some(slot.name.clone() + &picks.collect::<Option<String>>()?)
    }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// `2e5` for `2 × 10^5` and for `200000`.
fn round_number(term: &Term) -> Option<String> {
    let (digits, zeros) = match (term, term.parts()) {
        (Number(digits), _) if !digits.contains('.') => {
            let head = digits.trim_end_matches('0');
            (
                head.to_owned(),
                Some(digits.len() - head.len()).filter(|&it| it >= 4 && head.len() <= 2)? as i128,
            )
        }
        (_, ("^", [Number(ten), zeros])) if ten == "10" => ("1".to_owned(), zeros.small()?),
        (_, ("*", [Number(digits), power]))
            if let ("^", [Number(ten), zeros]) = power.parts()
                && ten == "10" =>
        {
            (digits.clone(), zeros.small()?)
        }
        _ => return None,
    };
    (zeros >= 0 && !digits.is_empty()).then(|| format!("{digits}e{zeros}"))
}
