//! Turns comparisons into a range for each slot, in terms of what comes before it.

use super::slots::{SIDES, Side, Slots, Sort};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::Kind;

/// Through how many other slots a bound is followed.
const MOST_STEPS: usize = 5;

/// Notes the bounds in a comparison. Returns whether its last slot's range says all of it.
pub fn state(slots: &mut Slots, fact: &Term) -> bool {
    let (relation, [left, right]) = fact.parts() else {
        return false;
    };
    let is_plain = fact
        .all()
        .iter()
        .all(|it| !matches!(it, Slot(_, picks) if !picks.is_empty()) && !matches!(it, Text(_)));
    let is_decimal = fact
        .slots()
        .any(|id| slots.all[id].seen.iter().any(|it| it.contains('.')) && !slots.all[id].is_text());
    let gap = i128::from(relation == "<" && !is_decimal);
    let pairs = match relation {
        _ if !is_plain => return false,
        "<=" | "<" => vec![(left, right)],
        "==" => vec![(left, right), (right, left)],
        _ => return false,
    };
    let (last, mut is_said) = (fact.slots().max(), 0);
    for &(small, large) in &pairs {
        for (own, other, side) in [
            (small, large.plus(-gap), Side::Upper),
            (large, small.plus(gap), Side::Lower),
        ] {
            let (own, offset) = own.without_offset();
            match own
                .slots()
                .next()
                .filter(|&id| slots.quantity(id) == *own && other.slots().all(|it| it != id))
            {
                Some(id) => {
                    let bound = other.plus(-offset);
                    is_said += usize::from(Some(id) == last && slots.is_known_at(&bound, id));
                    slots.all[id].stated[side as usize].push(bound);
                }
                None if side == Side::Upper => bound_parts(slots, own, &other.plus(-offset)),
                None => {}
            }
        }
    }
    is_said == pairs.len() && (relation != "<" || !is_decimal)
}

/// A bound on a sum or a product bounds each part of it that is never negative.
fn bound_parts(slots: &mut Slots, whole: &Term, bound: &Term) {
    match whole.parts() {
        _ if let Some(id) = whole
            .slots()
            .next()
            .filter(|&id| slots.quantity(id) == *whole) =>
        {
            let is_natural =
                slots.all[id].sizes().all(|it| it >= 0.0) && bound.slots().all(|it| it < id);
            slots.all[id].stated[1].extend(is_natural.then(|| bound.clone()));
        }
        ("+" | "*" | "sum" | "total" | "max" | "greatest", parts) => {
            parts.iter().for_each(|it| bound_parts(slots, it, bound))
        }
        _ => {}
    }
}

/// Sets every range. Returns the slots for which a bound had to be taken from the samples, and the
/// comparisons that an exact value has left unsaid.
pub fn settle(slots: &mut Slots) -> (Vec<usize>, Vec<Term>) {
    let mut guessed = Vec::new();
    // Without bounds, the numbers that a description explains are all that there are.
    for slot in slots
        .all
        .iter_mut()
        .filter(|it| it.stated[1].is_empty() && it.among.is_empty() && !it.is_text())
    {
        if slot.sizes().all(|it| slot.examples.contains(&(it as i128)))
            && slot.examples.iter().any(|it| *it != slot.examples[0])
        {
            slot.among = slot.examples.iter().copied().map(Term::integer).collect();
        }
    }
    // The last first, so that the earlier ones can take its bounds over.
    for id in (0..slots.all.len()).rev() {
        for side in SIDES {
            if candidates(slots, id, side).is_empty() {
                let (bound, is_safe) = cautious(slots, id, side);
                slots.all[id].stated[side as usize].push(bound);
                guessed.extend((!is_safe && guessed.last() != Some(&id)).then_some(id));
            }
        }
    }
    let (mut extremes, mut unsaid) = (Vec::new(), Vec::new());
    for id in 0..slots.all.len() {
        // A length that has a name goes by that.
        let named = |part: &Term| {
            let [lo, hi] = &slots.all[part.slots().next().filter(|&it| {
                slots.quantity(it) == *part
                    && !matches!(slots.all[it].sort, Sort::Value(Kind::Number))
            })?]
            .range;
            lo.clone()
                .filter(|it| lo == hi && slots.is_known_at(it, id))
        };
        let [lower, upper] = SIDES.map(|side| {
            Vec::from_iter(
                candidates(slots, id, side)
                    .iter()
                    .map(|it| it.replace(&named).plus(0)),
            )
        });
        let exact = lower.iter().find(|it| upper.contains(it)).cloned();
        let range = [(lower, Side::Lower), (upper, Side::Upper)].map(|(bounds, side)| {
            let mut needed = tightest(slots, &extremes, bounds, side);
            if let Some(exact) = &exact {
                needed.retain(|it| it != exact);
                let pairs = needed.into_iter().map(|it| {
                    if side == Side::Upper {
                        [exact.clone(), it]
                    } else {
                        [it, exact.clone()]
                    }
                });
                unsaid.extend(pairs.map(|it| Term::call("<=", it)));
                return exact.clone();
            }
            match <[Term; 1]>::try_from(needed) {
                Ok([only]) => only,
                Err(several) => {
                    Term::call(if side == Side::Upper { "min" } else { "max" }, several)
                }
            }
        });
        extremes.push(SIDES.map(|side| extreme(&extremes, &range[side as usize], side)));
        slots.all[id].range = range.map(Some);
    }
    guessed.reverse();
    (guessed, unsaid)
}

/// No further than the samples go. It is safe to take a length from 1, and a truth value has no bounds.
fn cautious(slots: &Slots, id: usize, side: Side) -> (Term, bool) {
    let slot = &slots.all[id];
    let is_length = slot.is_text() || !matches!(slot.sort, Sort::Value(_));
    let sizes = slot
        .sizes()
        .chain((is_length && side == Side::Lower).then_some(1.0));
    let end = sizes
        .reduce(if side == Side::Lower {
            f64::min
        } else {
            f64::max
        })
        .unwrap_or(1.0);
    let written = slot
        .seen
        .iter()
        .find(|it| !slot.is_text() && it.parse() == Ok(end))
        .map(|it| match it.strip_prefix('-') {
            Some(digits) => Term::call("neg", [Number(digits.to_owned())]),
            None => Number(it.clone()),
        });
    let is_listed = slot.among.len() > usize::from(!slot.is_text())
        && (!slot.is_text()
            || slot.sizes().all(|it| it == 1.0)
            || slot
                .among
                .iter()
                .any(|it| matches!(it, Text(word) if slot.seen.contains(word))));
    let is_safe =
        is_length && side == Side::Lower || is_listed || slot.sort == Sort::Value(Kind::Bool);
    (written.unwrap_or(Term::integer(end as i128)), is_safe)
}

fn candidates(slots: &Slots, id: usize, side: Side) -> Vec<Term> {
    let stated = slots.all[id].stated[side as usize].iter();
    stated
        .flat_map(|it| limits(slots, it, side, &[id]))
        .collect()
}

/// Bounds on a term that are known at the first slot of the `trail`. A later slot gives way to its own bounds.
fn limits(slots: &Slots, term: &Term, side: Side, trail: &[usize]) -> Vec<Term> {
    let one = |term: &Term, side| {
        let all = limits(slots, term, side, trail);
        all.iter()
            .find(|it| it.constant().is_some())
            .or(all.first())
            .cloned()
    };
    let (rest, offset) = term.without_offset();
    let own = rest
        .slots()
        .next()
        .filter(|&id| slots.quantity(id) == *rest);
    match (own, term.parts()) {
        _ if slots.is_known_at(term, trail[0]) => vec![term.clone()],
        (Some(id), _) if trail.len() < MOST_STEPS && !trail.contains(&id) => {
            let (stated, trail) = (
                &slots.all[id].stated[side as usize],
                [trail, &[id]].concat(),
            );
            stated
                .iter()
                .flat_map(|it| limits(slots, it, side, &trail))
                .map(|it| it.plus(offset))
                .take(8)
                .collect()
        }
        (None, (operator @ ("+" | "*" | "^" | "-" | "/" | "neg" | "min" | "max"), parts)) => {
            let turns =
                |place: usize| operator == "neg" || place == 1 && matches!(operator, "-" | "/");
            let each = parts
                .iter()
                .enumerate()
                .map(|(place, it)| one(it, if turns(place) { side.other() } else { side }));
            Vec::from_iter(
                each.collect::<Option<Vec<_>>>()
                    .map(|it| Term::call(operator, it)),
            )
        }
        _ => Vec::new(),
    }
}

/// The least or the greatest value of a term, given those of the slots so far.
fn extreme(extremes: &[[f64; 2]], term: &Term, side: Side) -> f64 {
    let of = |term: &Term, side| extreme(extremes, term, side);
    let far = [f64::NEG_INFINITY, f64::INFINITY][side as usize];
    match (term, term.parts()) {
        _ if let Some(value) = term.constant() => value,
        (Slot(id, _), _) | (_, ("len", [Slot(id, _)])) => {
            extremes.get(*id).map_or(far, |it| it[side as usize])
        }
        (_, ("row", _)) if side == Side::Lower => 1.0,
        (_, ("neg", [a])) => -of(a, side.other()),
        (_, ("+", [a, b])) => of(a, side) + of(b, side),
        (_, ("-", [a, b])) => of(a, side) - of(b, side.other()),
        (_, ("*", [a, b])) if of(a, Side::Lower) >= 0.0 && of(b, Side::Lower) >= 0.0 => {
            of(a, side) * of(b, side)
        }
        (_, ("/", [a, b])) if of(a, Side::Lower) >= 0.0 && of(b, Side::Lower) > 0.0 => {
            (of(a, side) / of(b, side.other())).floor()
        }
        (_, ("min", parts)) => parts
            .iter()
            .map(|it| of(it, side))
            .fold(f64::INFINITY, f64::min),
        (_, ("max", parts)) => parts
            .iter()
            .map(|it| of(it, side))
            .fold(f64::NEG_INFINITY, f64::max),
        _ => far,
    }
}

/// Leaves out each bound that another implies.
fn tightest(slots: &Slots, extremes: &[[f64; 2]], mut bounds: Vec<Term>, side: Side) -> Vec<Term> {
    let sign = if side == Side::Upper { 1.0 } else { -1.0 };
    let implies = |tight: &Term, loose: &Term| {
        let ((own, a), (other, b)) = (tight.without_offset(), loose.without_offset());
        let inherited = own
            .slots()
            .next()
            .filter(|&id| slots.quantity(id) == *own)
            .and_then(|id| slots.all[id].range[side as usize].as_ref());
        let is_inherited = inherited.is_some_and(|it| {
            let parts = if it.parts().0 == ["max", "min"][side as usize] {
                it.parts().1
            } else {
                std::slice::from_ref(it)
            };
            parts
                .iter()
                .map(Term::without_offset)
                .any(|(base, c)| base == other && sign * (a + c - b) as f64 <= 0.0)
        });
        match own == other {
            true => sign * (a - b) as f64 <= 0.0,
            false => {
                is_inherited
                    || sign * extreme(extremes, tight, side)
                        <= sign * extreme(extremes, loose, side.other())
            }
        }
    };
    for place in (0..bounds.len()).rev() {
        if (0..bounds.len()).any(|other| other != place && implies(&bounds[other], &bounds[place]))
        {
            bounds.remove(place);
        }
    }
    bounds
}
