//! Facts that no range can hold: what they are in the spec's terms, and in which block they stand.

mod columns;
mod graphs;
mod predicates;
mod restate;
mod scope;

pub use restate::restated;

use super::slots::Slots;
use super::write::Writer;
use crate::statement::formula::term::Term;

/// A fact that can be written, and the groups that it stands in.
pub struct Condition {
    pub term: Term,
    pub scope: Vec<usize>,
}

impl Condition {
    /// Unless one there says as much.
    pub fn add_to(self, all: &mut Vec<Condition>) {
        let implies = |a: &Term, b: &Term| {
            a == b
                || matches!((a.head(), b.head()), ("increasing", "sorted" | "distinct"))
                    && a.arguments() == b.arguments()
        };
        if self.term.head() == "and" {
            let scope = self.scope;
            let parts = self.term.elements().iter().cloned();
            return parts.for_each(|term| {
                Condition {
                    term,
                    scope: scope.clone(),
                }
                .add_to(all)
            });
        }
        if !all.iter().any(|it| implies(&it.term, &self.term)) {
            all.retain(|it| !implies(&self.term, &it.term));
            all.push(self);
        }
    }
}

/// `None` if the spec's language cannot say the fact.
pub fn of(slots: &Slots, fact: &Term, is_directed: bool) -> Option<Vec<Condition>> {
    let facts = if graphs::is_property(fact) {
        graphs::facts(slots, fact, is_directed)?
    } else {
        vec![fact.clone()]
    };
    facts.iter().map(|it| condition(slots, it)).collect()
}

fn condition(slots: &Slots, fact: &Term) -> Option<Condition> {
    let fact = predicates::in_spec_words(slots, fact)?;
    let needs = scope::Needs::of(slots, &fact);
    let scope = needs.scope(slots)?;
    let mut term = columns::with_loops(slots, &columns::spelt_out(slots, &fact, &scope), &scope)?;
    // What holds for each row of a list cannot be said of its whole column.
    let is_of_rows =
        needs.has_aggregate || !fact.is_fact() || fact.contains(|it| it.head() == "at");
    if is_of_rows && let Some(levels) = needs.levels_below(&scope) {
        term = columns::for_each_row(slots, &term, &scope).filter(|_| levels == 1)?;
    }
    let has_other_row = term.contains(|it| {
        it.parts().0 == "row" && scope.last().is_none_or(|&group| *it != Term::row(group))
    });
    (!has_other_row
        && Writer {
            slots,
            scope: &scope,
        }
        .write(&term)
        .is_some())
    .then_some(Condition { term, scope })
}
