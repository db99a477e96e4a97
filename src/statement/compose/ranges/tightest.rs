//! Leaves out each bound that another implies, as a person would.

use super::{SIDES, Side};
use crate::statement::compose::slots::Slots;
use crate::statement::formula::term::Term::{self, *};

/// The least and the greatest value of each slot so far.
#[derive(Default)]
pub struct Extremes(Vec<[f64; 2]>);

impl Extremes {
    /// Adds the next slot.
    pub fn push(&mut self, range: &[Term; 2]) {
        self.0
            .push(SIDES.map(|side| self.of(&range[side as usize], side)));
    }

    pub fn needed(&self, slots: &Slots, mut bounds: Vec<Term>, side: Side) -> Vec<Term> {
        for place in (0..bounds.len()).rev() {
            if (0..bounds.len()).any(|other| {
                other != place && self.implies(slots, [&bounds[other], &bounds[place]], side)
            }) {
                bounds.remove(place);
            }
        }
        bounds
    }

    fn implies(&self, slots: &Slots, [tight, loose]: [&Term; 2], side: Side) -> bool {
        let is_within = |a: f64, b: f64| if side == Side::Upper { a <= b } else { a >= b };
        let ((own, offset), (other, loose_offset)) =
            (tight.without_offset(), loose.without_offset());
        let is_offset = |base: &Term, more: i128| {
            base == other && is_within((offset + more) as f64, loose_offset as f64)
        };
        if own == other {
            return is_offset(own, 0);
        }
        let inherited = slots
            .measured(own)
            .and_then(|id| slots[id].range.as_ref())
            .map(|it| &it[side as usize]);
        let inherited = inherited.map_or(&[][..], |it| {
            if it.head() == side.tightest() {
                it.arguments()
            } else {
                std::slice::from_ref(it)
            }
        });
        inherited
            .iter()
            .map(Term::without_offset)
            .any(|(base, more)| is_offset(base, more))
            || is_within(self.of(tight, side), self.of(loose, side.other()))
    }

    /// The least or the greatest value of a term.
    fn of(&self, term: &Term, side: Side) -> f64 {
        let far = [f64::NEG_INFINITY, f64::INFINITY][side as usize];
        let least = |term: &Term| self.of(term, Side::Lower);
        match (term, term.parts()) {
            _ if let Some(value) = term.constant() => value,
            (Slot(id, _), _) | (_, ("len", [Slot(id, _)])) => {
                self.0.get(*id).map_or(far, |it| it[side as usize])
            }
            (_, ("row", _)) if side == Side::Lower => 1.0,
            (_, ("neg", [a])) => -self.of(a, side.other()),
            (_, ("+", [a, b])) => self.of(a, side) + self.of(b, side),
            (_, ("-", [a, b])) => self.of(a, side) - self.of(b, side.other()),
            (_, ("*", [a, b])) if least(a) >= 0.0 && least(b) >= 0.0 => {
                self.of(a, side) * self.of(b, side)
            }
            (_, ("/", [a, b])) if least(a) >= 0.0 && least(b) > 0.0 => {
                (self.of(a, side) / self.of(b, side.other())).floor()
            }
            (_, ("min", parts)) => parts
                .iter()
                .map(|it| self.of(it, side))
                .fold(f64::INFINITY, f64::min),
            (_, ("max", parts)) => parts
                .iter()
                .map(|it| self.of(it, side))
                .fold(f64::NEG_INFINITY, f64::max),
            _ => far,
        }
    }
}
