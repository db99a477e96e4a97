//! The names that slots have in a spec.

use super::{Slot, Slots, Sort};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::names::is_implied;

/// Words that a spec cannot have as names.
const RESERVED: [&str; 14] = [
    "where", "and", "or", "not", "in", "for", "then", "let", "repeat", "function", "bool", "char",
    "keep", "null",
];
const FOR_COUNTS: &[&str] = &["n", "m", "k", "q", "t"];
const FOR_TEXTS: &[&str] = &["s", "t", "w"];
const FOR_PARTS: &[&str] = &["x", "y", "z", "u", "v", "w", "p", "r"];
const FOR_OTHERS: &[&str] = &["a", "b", "c", "d", "x", "y", "z", "u", "v", "w", "p", "r"];

/// The statement's own names come first, so that no spare one takes them.
pub fn give_names(slots: &mut Slots) {
    for has_own in [true, false] {
        for id in slots.ids() {
            let own = own_name(&slots[id], slots.is_function);
            if own.is_some() == has_own && !matches!(slots[id].sort, Sort::Rows(_)) {
                let (first, stem) = match &own {
                    Some(own) => (vec![&**own], &**own),
                    None => (spare_names(slots, id).to_vec(), "x"),
                };
                let numbered = (2..).map(|it| format!("{stem}{it}"));
                let name = first
                    .into_iter()
                    .map(str::to_owned)
                    .chain(numbered)
                    .find(|it| !is_taken(slots, it));
                slots[id].name = name.unwrap_or_default();
            }
        }
    }
}

/// Alternatives could share a name, but then no condition could mention it.
fn is_taken(slots: &Slots, name: &str) -> bool {
    let groups = slots.groups.iter().filter_map(|it| it.name.as_deref());
    slots
        .all
        .iter()
        .map(|it| &*it.name)
        .chain(groups)
        .chain(RESERVED)
        .any(|it| it == name)
}

fn spare_names(slots: &Slots, id: usize) -> &'static [&'static str] {
    match &slots[id] {
        _ if slots.is_count(id) => FOR_COUNTS,
        _ if slots.is_function => FOR_PARTS,
        slot if slot.is_text() => FOR_TEXTS,
        _ => FOR_OTHERS,
    }
}

/// The last of its names, with the subscripts that do not run: `x1` for `x_{1,i}`.
fn own_name(slot: &Slot, is_function: bool) -> Option<String> {
    // `edges[i][0]` is no name for the part of a tuple.
    let is_part = is_function && slot.pattern().iter().any(|it| it.small().is_some());
    let mut names = slot.names.iter().skip(usize::from(is_part));
    let name = names.rfind(|it| it.head() != "node" && !is_implied(it))?;
    let fixed = name.subscripts().iter().flat_map(Term::all).map(|it| {
        if let Number(digits) = it {
            digits
        } else {
            it.head()
        }
    });
    let spelt: String = std::iter::once(name.head()).chain(fixed).collect();
    Some(spelt.replace(|c: char| !c.is_alphanumeric() && c != '_', ""))
}
