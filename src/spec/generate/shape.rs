//! The shapes of the largest inputs.

use std::fmt;

use super::Plan;

/// What a largest input looks like, such as "sorted" or "a path, one large case".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub(super) look: Look,
    /// `None` if no lengths compete for a limit.
    pub(super) balance: Option<Balance>,
    has_cases: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Look {
    Random,
    /// Every value at the top of its range, and every `l..r` as wide as can be.
    Greatest,
    Least,
    NearGreatest,
    Sorted,
    Reversed,
    FewValues,
    Alternating,
    Path,
    Star,
    BinaryTree,
    Caterpillar,
    Dense,
}

/// Who gets a limit that several lengths share, as in `sum(n) <= 2e5` or `n*m <= 1e6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Balance {
    Later,
    Earlier,
    Even,
}

pub(super) const BALANCES: [Balance; 3] = [Balance::Later, Balance::Earlier, Balance::Even];

/// The looks that make a difference to this spec, those that expose most first.
fn looks(plan: &Plan) -> Vec<Look> {
    use Look::*;
    if !plan.has_sequences {
        return vec![Greatest, NearGreatest, Random];
    }
    let all = [
        Random,
        Path,
        Greatest,
        Star,
        Sorted,
        Reversed,
        FewValues,
        Dense,
        BinaryTree,
        Alternating,
        Caterpillar,
        Least,
        NearGreatest,
    ];
    let suits = |look: &Look| match look {
        Path | Star | BinaryTree | Caterpillar => plan.has_trees,
        Dense => plan.has_cycles,
        _ => true,
    };
    all.into_iter().filter(suits).collect()
}

impl Shape {
    pub(super) fn count(plan: &Plan) -> usize {
        looks(plan).len() * if plan.has_rivals { BALANCES.len() } else { 1 }
    }

    /// What is left of a shape in which no valid input was found.
    pub(super) fn at_random(self) -> Shape {
        Shape {
            look: Look::Random,
            ..self
        }
    }

    /// Both parts change from one seed to the next, and every pair comes up.
    pub(super) fn nth(plan: &Plan, seed: u64) -> Shape {
        let looks = looks(plan);
        let (round, place) = (
            seed / looks.len() as u64,
            (seed % looks.len() as u64) as usize,
        );
        let balance = BALANCES[((round % 3) as usize + place) % 3];
        Shape {
            look: looks[place],
            balance: plan.has_rivals.then_some(balance),
            has_cases: plan.has_cases,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.look {
            Look::Random => "random",
            Look::Greatest => "greatest values",
            Look::Least => "least values",
            Look::NearGreatest => "values near the greatest",
            Look::Sorted => "sorted",
            Look::Reversed => "sorted in reverse",
            Look::FewValues => "few different values",
            Look::Alternating => "alternating extremes",
            Look::Path => "a path",
            Look::Star => "a star",
            Look::BinaryTree => "a binary tree",
            Look::Caterpillar => "a path with leaves",
            Look::Dense => "a dense core",
        })?;
        f.write_str(match (self.balance, self.has_cases) {
            (None, _) => "",
            (Some(Balance::Later), true) => ", few large cases",
            (Some(Balance::Earlier), true) => ", many small cases",
            (Some(Balance::Even), true) => ", cases of middling size",
            (Some(Balance::Later), false) => ", wide",
            (Some(Balance::Earlier), false) => ", tall",
            (Some(Balance::Even), false) => ", square",
        })
    }
}
