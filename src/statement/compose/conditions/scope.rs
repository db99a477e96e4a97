//! In which block a condition stands.

use crate::statement::compose::slots::Slots;
use crate::statement::formula::term::Term::{self, *};

/// Functions and predicates of a whole list.
const OF_LISTS: [&str; 15] = [
    "distinct",
    "sorted",
    "increasing",
    "tree",
    "simple",
    "connected",
    "acyclic",
    "rooted",
    "reachable",
    "sort",
    "count",
    "least",
    "greatest",
    "occurs",
    "column",
];

/// For each slot or list in a fact, the groups that must be open where it stands.
pub struct Needs {
    paths: Vec<Vec<usize>>,
    pub has_aggregate: bool,
}

impl Needs {
    pub fn of(slots: &Slots, fact: &Term) -> Needs {
        Needs {
            paths: paths(slots, fact),
            has_aggregate: fact.contains(Term::is_aggregate),
        }
    }

    /// The deepest block in which each can be named. A sum cannot stand inside what it runs over.
    pub fn scope(&self, slots: &Slots) -> Option<Vec<usize>> {
        let longest = self.longest()?;
        let shared = self.paths.iter().map(|other| {
            match longest.starts_with(other) && !self.has_aggregate {
                true => longest.len(),
                false => longest
                    .iter()
                    .zip(other)
                    .take_while(|it| it.0 == it.1)
                    .count(),
            }
        });
        Some(
            longest[..shared.min()?]
                .iter()
                .copied()
                .take_while(|&it| slots.groups[it].is_block)
                .collect(),
        )
    }

    /// How many lists lie between the scope and the fact, if all that is below the scope lies together.
    pub fn levels_below(&self, scope: &[usize]) -> Option<usize> {
        let longest = self.longest()?;
        let is_together = self
            .paths
            .iter()
            .all(|it| it == longest || it.len() <= scope.len());
        Some(longest.len() - scope.len()).filter(|&it| it > 0 && is_together)
    }

    fn longest(&self) -> Option<&Vec<usize>> {
        self.paths.iter().max_by_key(|it| it.len())
    }
}

fn paths(slots: &Slots, term: &Term) -> Vec<Vec<usize>> {
    let Some((id, picks)) = term.picks().max_by_key(|it| slots[it.0].path.len()) else {
        return Vec::new();
    };
    let has = |head: &str| term.contains(|it| it.head() == head);
    let is_of_values = matches!(term.arguments(), [list] if list.head() == "list");
    let levels = match term.parts() {
        ("total", _) => return vec![Vec::new()],
        ("sum", [_, levels]) => levels.small().unwrap_or(1) as usize,
        (head, _) if OF_LISTS.contains(&head) && !is_of_values => {
            let is_of_letters = slots[id].is_text() && slots.running(id) == 0 && !has("len");
            let is_flat = matches!(head, "count" | "column") || has("flat");
            match (is_of_letters, is_flat) {
                (true, _) => 0,
                (false, true) => slots.running(id).max(1),
                (false, false) => 1,
            }
        }
        _ if matches!(term, Slot(..)) => picks.len().min(slots.running(id)),
        (_, inner) => return inner.iter().flat_map(|it| paths(slots, it)).collect(),
    };
    vec![outside(slots, id, levels)]
}

/// The groups around a slot, less the innermost `levels` and the alternatives among them.
pub fn outside(slots: &Slots, id: usize, mut levels: usize) -> Vec<usize> {
    let mut path = slots[id].path.clone();
    while levels > 0
        && let Some(group) = path.pop()
    {
        levels -= usize::from(slots.groups[group].word.is_none());
    }
    path
}
