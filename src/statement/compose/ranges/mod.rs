//! Turns comparisons into a range for each slot, in terms of what comes before it.

mod state;
mod tightest;

pub use state::state;

use super::slots::{Slot, Slots, Sort};
use super::write::Alphabet;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::Kind;
use tightest::Extremes;

/// Through how many other slots a bound is followed.
const MOST_STEPS: usize = 8;
/// How many bounds one of those may pass on.
const MOST_INHERITED: usize = 8;

/// As a number, it is the place in a pair of bounds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Lower,
    Upper,
}

const SIDES: [Side; 2] = [Side::Lower, Side::Upper];

impl Side {
    fn other(self) -> Side {
        SIDES[1 - self as usize]
    }

    /// The function that gives the tightest of several bounds.
    fn tightest(self) -> &'static str {
        ["max", "min"][self as usize]
    }
}

pub struct Settled {
    /// The slots for which a bound had to be taken from the samples.
    pub guessed: Vec<usize>,
    /// The comparisons that an exact value has left unsaid.
    pub unsaid: Vec<Term>,
}

/// Sets every range.
pub fn settle(slots: &mut Slots) -> Settled {
    let guessed = add_missing_bounds(slots);
    let (mut extremes, mut unsaid) = (Extremes::default(), Vec::new());
    for id in slots.ids() {
        let [lower, upper] =
            SIDES.map(|side| by_their_names(slots, id, candidates(slots, id, side)));
        let exact = lower.iter().find(|it| upper.contains(it)).cloned();
        let [lower, upper] = [(lower, Side::Lower), (upper, Side::Upper)]
            .map(|(bounds, side)| extremes.needed(slots, bounds, side));
        let range = match exact {
            Some(exact) => {
                let below = lower.into_iter().map(|it| [it, exact.clone()]);
                let pairs = below.chain(upper.into_iter().map(|it| [exact.clone(), it]));
                unsaid.extend(pairs.filter(|[a, b]| a != b).map(|it| Term::call("<=", it)));
                [exact.clone(), exact]
            }
            None => [
                Term::one_or(Side::Lower.tightest(), lower),
                Term::one_or(Side::Upper.tightest(), upper),
            ],
        };
        extremes.push(&range);
        slots[id].range = Some(range);
    }
    Settled { guessed, unsaid }
}

/// Returns the slots for which that is a guess.
fn add_missing_bounds(slots: &mut Slots) -> Vec<usize> {
    let mut guessed = Vec::new();
    // The last first, so that the earlier ones can take its bounds over.
    for id in slots.ids().rev() {
        for side in SIDES {
            if candidates(slots, id, side).is_empty() {
                guessed.extend((!needs_no_bound(slots, id, side)).then_some(id));
                let bound = seen_bound(slots, id, side);
                slots[id].stated[side as usize].push(bound);
            }
        }
    }
    guessed.dedup();
    guessed.reverse();
    guessed
}

fn is_length(slots: &Slots, id: usize) -> bool {
    slots[id].is_text() || !slots[id].is_value() || slots.is_count(id)
}

/// Whether it counts a block that is all the rest of the input, and nothing else depends on it.
fn counts_test_cases(slots: &Slots, id: usize) -> bool {
    let is_free = |slot: &Slot| {
        slot.stated
            .iter()
            .flatten()
            .all(|it| it.slots().all(|it| it != id))
    };
    let has_all = |group: usize| {
        slots.all[1..]
            .iter()
            .all(|it| it.path.first() == Some(&group) && is_free(it))
    };
    let counts: Vec<usize> = (0..slots.groups.len())
        .filter(|&it| slots.groups[it].count.slots().any(|it| it == id))
        .collect();
    id == 0 && counts == [0] && slots.groups[0].is_block && has_all(0)
}

/// Whether the range of the samples is right for certain, if perhaps short of the whole.
fn needs_no_bound(slots: &Slots, id: usize, side: Side) -> bool {
    let slot = &slots[id];
    let is_listed = match slot.sort {
        Sort::Value(Kind::Bool) => true,
        Sort::Value(Kind::Text) => match Alphabet::of(slot) {
            Alphabet::Words(_) => true,
            Alphabet::Letters { .. } => slot.sizes().all(|it| it == 1.0),
        },
        _ => slot.among.len() > 1,
    };
    is_listed || counts_test_cases(slots, id) || side == Side::Lower && is_length(slots, id)
}

/// No further than the samples go, but a length starts at 1.
fn seen_bound(slots: &Slots, id: usize, side: Side) -> Term {
    let slot = &slots[id];
    let sizes = slot.sizes().chain(is_length(slots, id).then_some(1.0));
    let end = sizes
        .reduce(if side == Side::Lower {
            f64::min
        } else {
            f64::max
        })
        .unwrap_or(1.0);
    // The digits themselves are exact, however many.
    match slot
        .seen
        .iter()
        .find(|it| !slot.is_text() && it.parse() == Ok(end))
    {
        Some(written) if let Some(digits) = written.strip_prefix('-') => {
            Term::call("neg", [Number(digits.to_owned())])
        }
        Some(written) => Number(written.clone()),
        None => Term::integer(end as i128),
    }
}

fn candidates(slots: &Slots, id: usize, side: Side) -> Vec<Term> {
    let stated = slots[id].stated[side as usize].iter();
    stated
        .flat_map(|it| limits(slots, it, side, &[id]))
        .collect()
}

/// A length that has a name goes by that.
fn by_their_names(slots: &Slots, id: usize, bounds: Vec<Term>) -> Vec<Term> {
    let name = |part: &Term| {
        let length = slots.measured(part).filter(|&it| !slots[it].is_number())?;
        slots[length]
            .exact()
            .filter(|it| slots.is_known_at(it, id))
            .cloned()
    };
    bounds.iter().map(|it| it.replace(&name).plus(0)).collect()
}

/// Bounds on a term that are known at the first slot of the `trail`. A later slot gives way to its own bounds.
fn limits(slots: &Slots, term: &Term, side: Side, trail: &[usize]) -> Vec<Term> {
    if slots.is_known_at(term, trail[0]) {
        return vec![term.clone()];
    }
    let (rest, offset) = term.without_offset();
    match (slots.measured(rest), term.parts()) {
        (Some(id), _) if trail.len() < MOST_STEPS && !trail.contains(&id) => {
            let (stated, trail) = (&slots[id].stated[side as usize], [trail, &[id]].concat());
            let each = stated.iter().flat_map(|it| limits(slots, it, side, &trail));
            each.map(|it| it.plus(offset))
                .take(MOST_INHERITED)
                .collect()
        }
        (None, ("row", _)) if side == Side::Lower => vec![Term::integer(1)],
        (None, ("row", [group])) => group.small().map_or(Vec::new(), |it| {
            limits(slots, &slots.groups[it as usize].count, side, trail)
        }),
        // A sum is no less than a part of it, if none is negative.
        (None, ("sum", [part, _])) if side == Side::Lower => limits(slots, part, side, trail)
            .into_iter()
            .filter(|it| it.constant().is_some_and(|it| it >= 0.0))
            .collect(),
        // It is no more than if each part were the greatest.
        (None, ("sum", [Slot(id, _), levels]))
            if levels.small() == Some(1)
                && let Some(rows) = slots.innermost(*id) =>
        {
            let greatest = slots[*id].stated[side as usize]
                .iter()
                .filter(|it| it.constant().is_some());
            let sums = greatest.map(|it| Term::call("*", [it.clone(), rows.count.clone()]));
            sums.flat_map(|it| limits(slots, &it, side, trail))
                .collect()
        }
        (None, (operator @ ("+" | "*" | "^" | "-" | "/" | "neg" | "min" | "max"), parts)) => {
            let each = parts.iter().enumerate().map(|(place, part)| {
                let turns = operator == "neg" || place == 1 && matches!(operator, "-" | "/");
                let all = limits(slots, part, if turns { side.other() } else { side }, trail);
                all.into_iter().min_by_key(|it| it.constant().is_none())
            });
            Vec::from_iter(
                each.collect::<Option<Vec<_>>>()
                    .map(|it| Term::call(operator, it)),
            )
        }
        _ => Vec::new(),
    }
}
