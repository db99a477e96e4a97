//! From a layout and the facts to the text of a spec.
//!
//! The layout becomes [slots](slots). Each fact is [resolved](resolve) to slots and
//! [applied](apply) to them. What then fits no slot's [range](ranges) becomes a [condition](conditions).

mod apply;
mod conditions;
mod expand;
mod facts;
mod habits;
mod lengths;
mod ranges;
mod resolve;
mod slots;
mod write;

pub use facts::Fact;
pub use write::quoted;

use super::formula::term::Term;
use super::layout::Node;
use super::layout::names::is_implied;
use conditions::Condition;

/// What stays the same while facts are tried.
pub struct Setting<'a> {
    pub layout: &'a [Node],
    pub is_function: bool,
    /// The letters and words that the statement quotes anywhere.
    pub literals: &'a [&'a str],
}

pub struct Composed {
    pub lines: Vec<String>,
    /// The places of the facts that could not be put into it.
    pub unused: Vec<usize>,
    /// What had to be taken from the samples, in words.
    pub guesses: Vec<String>,
}

/// `None` if the layout cannot be written.
pub fn compose(setting: &Setting, facts: &[&Fact]) -> Option<Composed> {
    let terms: Vec<&Term> = facts.iter().map(|it| &it.term).collect();
    let hidden = lengths::hidden(setting.layout, &terms);
    let (mut slots, items) = slots::build(setting, &hidden.lets, facts);
    // Each with the place of the fact that it comes from.
    let mut waiting: Vec<(Term, Option<usize>)> = Vec::new();
    let (mut unused, mut bounding) = (Vec::new(), None);
    for tie in &hidden.ties {
        waiting.extend(
            apply::term(&mut slots, tie)
                .into_iter()
                .map(|it| (it, None)),
        );
    }
    for (place, fact) in in_order(facts) {
        let applied = apply::fact(
            &mut slots,
            fact,
            bounding.is_some_and(|it| std::ptr::eq(it, fact.sentence)),
        );
        bounding = applied.has_bounded.then_some(fact.sentence);
        waiting.extend(applied.left.into_iter().map(|it| (it, Some(place))));
        unused.extend((!applied.is_used).then_some(place));
    }
    let left: Vec<&Term> = waiting.iter().map(|it| &it.0).collect();
    habits::complete(&mut slots, setting.literals, &left);
    let settled = ranges::settle(&mut slots);
    waiting.extend(
        settled
            .unsaid
            .into_iter()
            .chain(habits::conditions(&slots))
            .map(|it| (it, None)),
    );

    // A story may go on to direct the edges of an undirected graph.
    let [directed, undirected] =
        ["directed", "undirected"].map(|word| terms.iter().any(|it| it.head() == word));
    let is_directed = directed && !undirected;
    let mut all: Vec<Condition> = Vec::new();
    for (fact, place) in waiting {
        match conditions::of(&slots, &fact, is_directed) {
            Some(new) => new.into_iter().for_each(|it| it.add_to(&mut all)),
            None => unused.extend(place),
        }
    }
    let guesses = [
        write::guesses(&slots, &settled.guessed),
        habits::suspicions(&slots, &all),
    ]
    .concat();
    Some(Composed {
        lines: write::lines(&slots, &all, &items)?,
        guesses,
        unused,
    })
}

/// What is said in the story, or of no named value, or of a few values, counts only where the plain
/// bounds leave room for it.
fn in_order<'a>(facts: &[&'a Fact]) -> Vec<(usize, &'a Fact<'a>)> {
    let mut order: Vec<_> = facts.iter().copied().enumerate().collect();
    order.sort_by_key(|(_, fact)| {
        let is_listing = matches!(
            fact.term.head(),
            "among" | "permutation" | "permutes" | "member"
        );
        (
            !fact.sentence.is_about_input(),
            fact.term.names().any(is_implied),
            is_listing,
        )
    });
    order
}
