//! Notes the bounds that a comparison gives its slots.

use super::Side;
use crate::statement::compose::slots::Slots;
use crate::statement::formula::term::Term::{self, *};

/// Returns whether the range of the fact's last slot says all of it.
pub fn state(slots: &mut Slots, fact: &Term) -> bool {
    let pairs = match fact.parts() {
        _ if fact.contains(|it| matches!(it, Text(_))) => return false,
        ("<=" | "<", [left, right]) => vec![[left, right]],
        ("==", [left, right]) => vec![[left, right], [right, left]],
        _ => return false,
    };
    let is_decimal = fact
        .slots()
        .any(|id| !slots[id].is_text() && slots[id].seen.iter().any(|it| it.contains('.')));
    let is_strict = fact.head() == "<";
    let (gap, last) = (i128::from(is_strict && !is_decimal), fact.slots().max());
    let mut said = 0;
    for &[small, large] in &pairs {
        for (own, bound, side) in [
            (small, large.plus(-gap), Side::Upper),
            (large, small.plus(gap), Side::Lower),
        ] {
            let (own, offset) = own.without_offset();
            let bound = bound.plus(-offset);
            // One row of a list takes no bounds, but passes those of the list on.
            let (is_plain, bound) = (*fact == fact.without_picks(), bound.without_picks());
            let is_whole = own
                .picks()
                .all(|(id, picks)| picks.iter().all(Term::is_index) && !slots.is_letter(id, picks));
            match slots
                .measured(&own.without_picks())
                .filter(|&id| is_whole && bound.slots().all(|it| it != id))
            {
                Some(id) => {
                    let is_known = slots.is_known_at(&bound, id);
                    said += usize::from(Some(id) == last && is_plain && is_known);
                    slots[id].stated[side as usize]
                        .extend((is_plain || !is_known).then_some(bound));
                }
                None if side == Side::Upper && is_plain => bound_parts(slots, own, &bound),
                None => {}
            }
        }
    }
    said == pairs.len() && !(is_strict && is_decimal)
}

/// A bound on a sum or a product bounds each part of it that is never negative.
fn bound_parts(slots: &mut Slots, whole: &Term, bound: &Term) {
    if let Some(id) = slots.measured(whole) {
        let is_natural = slots[id].sizes().all(|it| it >= 0.0) && bound.slots().all(|it| it < id);
        slots[id].stated[Side::Upper as usize].extend(is_natural.then(|| bound.clone()));
    } else if matches!(
        whole.head(),
        "+" | "*" | "sum" | "total" | "max" | "greatest"
    ) {
        whole
            .arguments()
            .iter()
            .for_each(|it| bound_parts(slots, it, bound));
    }
}
