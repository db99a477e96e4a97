//! Writes a term in the spec's language.

use crate::statement::compose::slots::{Slots, Sort};
use crate::statement::formula::term::Term::{self, *};

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
    Atom,
}

/// Each operator as a spec writes it, with how tightly it binds and how tightly its right side must.
const OPERATORS: [(&str, &str, Binding, Binding); 14] = [
    ("or", " or ", Binding::Or, Binding::And),
    ("and", " and ", Binding::And, Binding::Comparison),
    ("<=", " <= ", Binding::Comparison, Binding::Sum),
    ("<", " < ", Binding::Comparison, Binding::Sum),
    ("==", " == ", Binding::Comparison, Binding::Sum),
    ("!=", " != ", Binding::Comparison, Binding::Sum),
    ("in", " in ", Binding::Comparison, Binding::Sum),
    ("outside", " not in ", Binding::Comparison, Binding::Sum),
    ("+", "+", Binding::Sum, Binding::Product),
    ("-", "-", Binding::Sum, Binding::Product),
    ("*", "*", Binding::Product, Binding::Power),
    ("/", "/", Binding::Product, Binding::Power),
    ("%", " % ", Binding::Product, Binding::Power),
    ("^", "^", Binding::Power, Binding::Atom),
];
const FUNCTIONS: [&str; 26] = [
    "min",
    "max",
    "gcd",
    "popcount",
    "abs",
    "len",
    "count",
    "sum",
    "str",
    "all",
    "any",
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
    "rooted",
    "reachable",
];

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub slots: &'a Slots,
    /// The groups that are open. A slot in any other is a column.
    pub scope: &'a [usize],
}

impl Writer<'_> {
    /// `None` if the spec's language cannot say it.
    pub fn write(&self, term: &Term) -> Option<String> {
        self.operand(term, Binding::Or)
    }

    fn all(&self, terms: &[Term]) -> Option<String> {
        Some(
            terms
                .iter()
                .map(|it| self.write(it))
                .collect::<Option<Vec<_>>>()?
                .join(", "),
        )
    }

    fn operand(&self, term: &Term, least: Binding) -> Option<String> {
        let (text, own) = match term.parts() {
            _ if let Some(short) = round_number(term) => (short, Binding::Atom),
            // `n >= 2`, and not `2 <= n`
            (relation @ ("<=" | "<"), [low, high]) if low.constant().is_some() => {
                let text = format!(
                    "{} {} {}",
                    self.write(high)?,
                    relation.replace('<', ">"),
                    self.write(low)?
                );
                (text, Binding::Comparison)
            }
            ("neg", [inner]) => (
                format!("-{}", self.operand(inner, Binding::Power)?),
                Binding::Sum,
            ),
            (operator, [first, rest @ ..])
                if let Some(&(_, sign, own, right)) =
                    OPERATORS.iter().find(|it| it.0 == operator) =>
            {
                let first = self.operand(first, if own == Binding::Power { right } else { own })?;
                let rest = rest
                    .iter()
                    .map(|it| Some(format!("{sign}{}", self.operand(it, right)?)));
                (first + &rest.collect::<Option<String>>()?, own)
            }
            _ => (self.atom(term)?, Binding::Atom),
        };
        Some(if own < least {
            format!("({text})")
        } else {
            text
        })
    }

    fn atom(&self, term: &Term) -> Option<String> {
        Some(match (term, term.parts()) {
            (Number(digits), _) => digits.clone(),
            (Text(text), _) => quoted(text),
            (Slot(id, picks), _) => self.slot(*id, picks)?,
            // Only the variable of a `for` is left as a name.
            (Name(name, none), _) if none.is_empty() => name.clone(),
            (_, ("row", _)) => "i".to_owned(),
            (_, ("at", [list, place])) => format!("{}[{}]", self.write(list)?, self.write(place)?),
            (_, ("gcd", [list])) if let ("list", each) = list.parts() => {
                format!("gcd({})", self.all(each)?)
            }
            (_, ("not", [inner])) => format!("not ({})", self.write(inner)?),
            (_, ("range", [lo, hi])) => format!("{}..{}", self.write(lo)?, self.write(hi)?),
            (_, ("set" | "list", items)) => format!("[{}]", self.all(items)?),
            (_, ("for", [body, name, values])) => format!(
                "{} for {} in {}",
                self.write(body)?,
                name.head(),
                self.write(values)?
            ),
            (_, (function, arguments)) if FUNCTIONS.contains(&function) => {
                format!("{function}({})", self.all(arguments)?)
            }
            _ => return None,
        })
    }

    /// The picks count from 1.
    fn slot(&self, id: usize, picks: &[Term]) -> Option<String> {
        let slot = &self.slots[id];
        if let Sort::Rows(group) = slot.sort {
            let inner = self
                .slots
                .all
                .iter()
                .find(|it| it.path.contains(&group) && it.is_value())?;
            let name = self.slots.groups[group]
                .name
                .as_ref()
                .unwrap_or(&inner.name);
            return self
                .scope
                .starts_with(&slot.path)
                .then(|| format!("len({name})"));
        }
        let picks = picks
            .iter()
            .map(|it| Some(format!("[{}]", self.write(it)?)));
        Some(slot.name.clone() + &picks.collect::<Option<String>>()?)
    }
}

pub fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace(char::is_control, " ")
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
    )
}

/// `2e5` for `2 × 10^5` and for `200000`.
fn round_number(term: &Term) -> Option<String> {
    let zeros = |power: &Term| match power.parts() {
        ("^", [ten, zeros]) if ten.small() == Some(10) => zeros.small().filter(|&it| it >= 0),
        _ => None,
    };
    match (term, term.parts()) {
        (Number(digits), _) if !digits.contains('.') => {
            let head = digits.trim_end_matches('0');
            let zeros = digits.len() - head.len();
            (zeros >= 4 && head.len() == 1).then(|| format!("{head}e{zeros}"))
        }
        (_, ("*", [Number(digits), power])) => Some(format!("{digits}e{}", zeros(power)?)),
        (_, ("*", [factor, power])) if let ("neg", [Number(digits)]) = factor.parts() => {
            Some(format!("-{digits}e{}", zeros(power)?))
        }
        _ => Some(format!("1e{}", zeros(term)?)),
    }
}
