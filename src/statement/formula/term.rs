//! Expressions and facts, as one kind of tree.

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// Digits, perhaps with a point.
    Number(String),
    /// A name and its subscripts.
    Name(String, Vec<Term>),
    Text(String),
    Dots,
    /// An operator, a function or a fact, such as `+`, `len` or `distinct`.
    Call(String, Vec<Term>),
    /// A name once it is known which value of the input it means, with the subscripts that vary.
    Slot(usize, Vec<Term>),
}

use Term::*;

/// The operators that make a fact of two values. `>` and `>=` are written the other way round.
const RELATIONS: [&str; 8] = ["<=", "<", "==", "!=", "in", "outside", "or", "implies"];

impl Term {
    pub fn call(operator: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        Call(operator.to_owned(), arguments.into_iter().collect())
    }

    pub fn name(name: &str) -> Term {
        Name(name.to_owned(), Vec::new())
    }

    pub fn slot(id: usize) -> Term {
        Slot(id, Vec::new())
    }

    /// The number of the row at hand in a group, from 1.
    pub fn row(group: usize) -> Term {
        Term::call("row", [Term::integer(group as i128)])
    }

    /// The only term, or else a call with all of them.
    pub fn one_or(operator: &str, terms: Vec<Term>) -> Term {
        <[Term; 1]>::try_from(terms)
            .map_or_else(|several| Term::call(operator, several), |[only]| only)
    }

    pub fn integer(value: i128) -> Term {
        match Number(value.unsigned_abs().to_string()) {
            size if value < 0 => Term::call("neg", [size]),
            size => size,
        }
    }

    /// The operator and the arguments, to match on. Only a call has any.
    pub fn parts(&self) -> (&str, &[Term]) {
        match self {
            Call(operator, arguments) => (operator, arguments),
            _ => ("", &[]),
        }
    }

    /// The operator of a call, or a name without its subscripts.
    pub fn head(&self) -> &str {
        match self {
            Name(head, _) | Call(head, _) => head,
            _ => "",
        }
    }

    pub fn arguments(&self) -> &[Term] {
        self.parts().1
    }

    pub fn subscripts(&self) -> &[Term] {
        match self {
            Name(_, subscripts) | Slot(_, subscripts) => subscripts,
            _ => &[],
        }
    }

    /// Whether it is a letter that stands for any row.
    pub fn is_index(&self) -> bool {
        matches!(self, Name(name, none) if none.is_empty() && super::sequences::INDICES.contains(&&**name))
    }

    pub fn is_literal(&self) -> bool {
        matches!(self, Text(_)) || self.constant().is_some()
    }

    /// Whether the term, or one in it other than a subscript, is wanted.
    pub fn contains(&self, is_wanted: impl Fn(&Term) -> bool) -> bool {
        self.all().into_iter().any(is_wanted)
    }

    pub fn is_fact(&self) -> bool {
        RELATIONS.contains(&self.parts().0) || self.parts().0 == "and"
    }

    /// The lesser and the greater side of `<=` or `<`.
    pub fn order(&self) -> Option<[&Term; 2]> {
        match self.parts() {
            ("<=" | "<", [low, high]) => Some([low, high]),
            _ => None,
        }
    }

    /// Whether it makes one number of many rows.
    pub fn is_aggregate(&self) -> bool {
        matches!(
            self.parts().0,
            "sum" | "total" | "count" | "least" | "greatest" | "occurs"
        )
    }

    /// The elements of a list, or else the term alone.
    pub fn elements(&self) -> &[Term] {
        match self.parts() {
            ("list" | "set" | "and", elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    /// The term and all in it, except subscripts.
    pub fn all(&self) -> Vec<&Term> {
        let inner = self.parts().1.iter().flat_map(Term::all);
        std::iter::once(self).chain(inner).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &Term> {
        self.all().into_iter().filter(|it| matches!(it, Name(..)))
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.picks().map(|it| it.0)
    }

    /// Each slot with its subscripts.
    pub fn picks(&self) -> impl Iterator<Item = (usize, &[Term])> {
        self.all().into_iter().filter_map(|it| match it {
            Slot(id, picks) => Some((*id, &picks[..])),
            _ => None,
        })
    }

    pub fn with_picks(&self, change: impl Fn(usize, &[Term]) -> Vec<Term>) -> Term {
        self.replace(&|part| match part {
            Slot(id, picks) => Some(Slot(*id, change(*id, picks))),
            _ => None,
        })
    }

    pub fn without_picks(&self) -> Term {
        self.with_picks(|_, _| Vec::new())
    }

    /// A copy in which the outermost parts for which `change` has a replacement are replaced.
    pub fn replace(&self, change: &impl Fn(&Term) -> Option<Term>) -> Term {
        let all = |parts: &[Term]| parts.iter().map(|it| it.replace(change)).collect();
        change(self).unwrap_or_else(|| match self {
            Call(operator, arguments) => Call(operator.clone(), all(arguments)),
            Name(name, subscripts) => Name(name.clone(), all(subscripts)),
            other => other.clone(),
        })
    }

    pub fn substitute(&self, old: &Term, new: &Term) -> Term {
        self.replace(&|part| (part == old).then(|| new.clone()))
    }

    /// Its value, given those of its names. That is exact for any count, and near enough to order bounds.
    pub fn evaluate(&self, of_name: &impl Fn(&Term) -> Option<f64>) -> Option<f64> {
        let (operator, arguments) = match self {
            Number(digits) => return digits.parse().ok(),
            _ if let Some(value) = of_name(self) => return Some(value),
            _ => self.parts(),
        };
        let values: Vec<f64> =
            (arguments.iter().map(|it| it.evaluate(of_name))).collect::<Option<_>>()?;
        Some(match (operator, &values[..]) {
            ("+", [a, b]) => a + b,
            ("-", [a, b]) => a - b,
            ("*", [a, b]) => a * b,
            ("/", [a, b]) => (a / b).floor(),
            ("^", [a, b]) => a.powf(*b),
            ("neg", [a]) => -a,
            ("min", _) => values.into_iter().reduce(f64::min)?,
            ("max", _) => values.into_iter().reduce(f64::max)?,
            _ => return None,
        })
    }

    pub fn constant(&self) -> Option<f64> {
        self.evaluate(&|_| None)
    }

    pub fn small(&self) -> Option<i128> {
        let value = self
            .constant()
            .filter(|it| it.fract() == 0.0 && it.abs() < 1e15)?;
        Some(value as i128)
    }

    /// The term without a whole number that is added at its end, and that number.
    pub fn without_offset(&self) -> (&Term, i128) {
        match self.parts() {
            (sign @ ("+" | "-"), [rest, offset @ Number(_)])
                if let Some(offset) = offset.small() =>
            {
                let (rest, more) = rest.without_offset();
                (rest, more + if sign == "+" { offset } else { -offset })
            }
            _ => (self, 0),
        }
    }

    /// Adds a number in the way that a person would: `n-1` plus 1 is `n`, but `10^9` less 1 stays so.
    pub fn plus(&self, amount: i128) -> Term {
        let (rest, offset) = self.without_offset();
        match (
            offset + amount,
            rest.small().filter(|it| it.abs() < 100_000),
        ) {
            (offset, Some(value)) => Term::integer(value + offset),
            (0, _) => rest.clone(),
            (offset, _) => Term::call(
                if offset > 0 { "+" } else { "-" },
                [rest.clone(), Term::integer(offset.abs())],
            ),
        }
    }
}
