//! What statements leave to their readers, and the samples show.
//!
//! Each of these makes the spec narrower than its facts alone would, or takes its values from both
//! the samples and the statement, or adds an assumption. So none lets in an input that the facts keep out.

use super::conditions::Condition;
use super::slots::{Slot, Slots, Sort};
use super::write::Alphabet;
use crate::statement::formula::term::Term::{self, *};

/// A text with more different letters than this is no picture and no code.
const MOST_QUOTED_LETTERS: usize = 8;
/// In a grid as small as this, any letter may stand once by chance.
const SMALLEST_GRID: usize = 6;
/// A shorter list is often one by chance.
const SHORTEST_PERMUTATION: usize = 5;

/// Adds bounds and values to the slots that the facts have left without. `left` are the facts
/// that wait to be conditions.
pub fn complete(slots: &mut Slots, literals: &[&str], left: &[&Term]) {
    let simple =
        ["simple", "single", "unrepeated"].map(|it| Term::call("graph", [Text(it.into())]));
    let has_simple_graph = left.iter().any(|it| simple.contains(it));
    for id in slots.ids() {
        if slots[id].is_text() {
            tie_length(&mut slots[id]);
            // A letter that is given its own place may be allowed nowhere else.
            if slots[id].among.is_empty()
                || left.iter().all(|it| {
                    it.picks()
                        .all(|(other, picks)| other != id || picks.is_empty())
                })
            {
                take_quoted(&mut slots[id], literals);
            }
        } else if slots[id].sort == Sort::Let {
            measure(slots, id);
        } else if !slots[id].has_upper_bound() && slots[id].among.is_empty() {
            take_examples(&mut slots[id]);
            take_numbering(slots, id);
            if has_simple_graph {
                bound_edges(slots, id);
            }
        }
    }
}

/// "The first line has n, and the second a string."
fn tie_length(slot: &mut Slot) {
    if slot.stated_values().next().is_none()
        && let Some(length) = &slot.seen_length
    {
        slot.stated
            .iter_mut()
            .for_each(|it| it.push(length.clone()));
    }
}

/// "`.` is empty and `#` is a wall", wherever that stands.
fn take_quoted(slot: &mut Slot, literals: &[&str]) {
    if Alphabet::of(slot).is_stated() {
        return;
    }
    let mut letters: Vec<String> = slot
        .seen
        .iter()
        .flat_map(|it| it.chars())
        .map(String::from)
        .collect();
    letters.sort_unstable();
    letters.dedup();
    let are_quoted = |all: &[String]| all.iter().all(|it| literals.contains(&&**it));
    if slot.seen.iter().all(|it| it.contains(char::is_alphabetic))
        && are_quoted(&slot.seen)
        && !slot.has_upper_bound()
    {
        slot.among.extend(slot.seen.iter().cloned().map(Text));
    } else if letters.len() <= MOST_QUOTED_LETTERS && are_quoted(&letters) {
        slot.among.extend(letters.into_iter().map(Text));
    }
}

/// A `let` has no values in the samples but the lengths that it stands for.
fn measure(slots: &mut Slots, id: usize) {
    let lengths = slots[id]
        .stated_values()
        .map(Term::without_offset)
        .filter_map(|(length, offset)| {
            Some(
                slots[length.slots().next()?]
                    .sizes()
                    .map(move |it| (it + offset as f64).to_string()),
            )
        });
    slots[id].seen = lengths.flatten().collect();
}

/// Without bounds, the numbers that a description explains are all that there are.
fn take_examples(slot: &mut Slot) {
    let are_several = slot.examples.iter().any(|it| *it != slot.examples[0]);
    if are_several && slot.sizes().all(|it| slot.examples.contains(&(it as i128))) {
        slot.among = slot.examples.iter().copied().map(Term::integer).collect();
    }
}

/// "The cities are numbered from 1 to n" bounds the columns that have no bound and keep to it.
fn take_numbering(slots: &mut Slots, id: usize) {
    let greatest = |id: usize| slots[id].sizes().fold(0.0, f64::max);
    let fits = |[lo, hi]: &&[Term; 2]| {
        let is_within = lo
            .constant()
            .is_some_and(|lo| slots[id].sizes().all(|it| it >= lo))
            && hi.slots().any(|it| greatest(id) <= greatest(it));
        is_within && slots.is_known_at(hi, id)
    };
    let is_column = slots[id].is_number() && slots.running(id) > 0 && slots[id].among.is_empty();
    if let Some(ends) = slots
        .numberings
        .iter()
        .find(fits)
        .filter(|_| is_column)
        .cloned()
    {
        slots[id]
            .stated
            .iter_mut()
            .zip(ends)
            .for_each(|(stated, end)| stated.push(end));
    }
}

/// A graph without repeated edges has at most one for each pair of vertices.
fn bound_edges(slots: &mut Slots, id: usize) {
    let is_counted = |it: &usize| {
        slots
            .innermost(*it)
            .is_some_and(|group| group.count == Term::slot(id))
    };
    let vertices = slots.ids().find(is_counted).and_then(|end| {
        slots[end].stated[1]
            .iter()
            .find(|it| it.slots().any(|it| it < id))
    });
    if let Some(n) = vertices.map(|it| it.without_offset().0.clone()) {
        let pairs = Term::call(
            "/",
            [Term::call("*", [n.clone(), n.plus(-1)]), Term::integer(2)],
        );
        slots[id].stated[1].push(pairs);
    }
}

/// The conditions that all samples keep, and that a statement may take for granted.
pub fn conditions(slots: &Slots) -> Vec<Term> {
    let mut all = Vec::new();
    for id in slots.ids().filter(|&id| slots[id].is_text()) {
        let Alphabet::Letters { letters, .. } = Alphabet::of(&slots[id]) else {
            continue;
        };
        let once = letters
            .iter()
            .filter(|&&it| is_once_in_each_grid(slots, id, it));
        all.extend(once.map(|letter| {
            let count = Term::call("count", [Term::slot(id), Text(letter.to_string())]);
            Term::call("==", [count, Term::integer(1)])
        }));
        // A blank at the end of a line cannot be seen in a statement.
        if letters.contains(&' ') && !slots.is_function {
            all.extend(
                super::expand::expand(slots, &Term::call("trimmed", [Term::slot(id)]))
                    .into_iter()
                    .flatten(),
            );
        }
    }
    all
}

/// A sentence for each list that is a permutation in all samples, which no fact has said that it is.
pub fn suspicions(slots: &Slots, conditions: &[Condition]) -> Vec<String> {
    let is_free = |&id: &usize| {
        conditions
            .iter()
            .all(|it| it.term.slots().all(|it| it != id))
    };
    let suspects = slots
        .ids()
        .filter(|&id| is_shuffled(slots, id))
        .filter(is_free);
    suspects
        .map(|id| {
            format!(
                "{} need not be a permutation, although it is one in every sample.",
                slots[id].name
            )
        })
        .collect()
}

fn is_shuffled(slots: &Slots, id: usize) -> bool {
    let (slot, values) = (&slots[id], slots[id].sizes().collect::<Vec<_>>());
    let Some(list) = slots.innermost(id).filter(|it| {
        slot.is_number() && slot.range.as_ref().is_some_and(|[_, hi]| *hi == it.count)
    }) else {
        return false;
    };
    let mut values = &values[..];
    let lists: Vec<&[f64]> = list
        .seen
        .iter()
        .filter_map(|&len| values.split_off(..len))
        .collect();
    let is_permutation = |list: &&[f64]| (1..=list.len()).all(|it| list.contains(&(it as f64)));
    lists.iter().all(is_permutation)
        && lists
            .iter()
            .any(|it| it.len() >= SHORTEST_PERMUTATION && !it.is_sorted())
}

/// As a maze's start is.
fn is_once_in_each_grid(slots: &Slots, id: usize, letter: char) -> bool {
    let Some(grid) = slots
        .innermost(id)
        .filter(|it| it.is_block && it.word.is_none())
    else {
        return false;
    };
    let mut rows = &slots[id].seen[..];
    let has_one = |&count: &usize| {
        rows.split_off(..count)
            .is_some_and(|it| it.concat().matches(letter).count() == 1)
    };
    let has_signs = slots[id].seen.iter().any(|it| it.contains(['.', '#']));
    let is_grid = has_signs
        && slots[id].exact().is_some()
        && slots[id].sizes().sum::<f64>() as usize >= SMALLEST_GRID;
    is_grid && !".#".contains(letter) && grid.seen.iter().all(has_one)
}
