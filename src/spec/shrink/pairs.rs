//! The pass that changes two values at once.

use super::cells::Cell;
use super::numbers::MOST_SEARCHED;
use super::{Shrinker, Step};
use crate::spec::model::Role;

/// Among this many values any two are changed together; among more, only neighbours.
const FEW: usize = 10;

impl Shrinker<'_> {
    /// Swaps two values, lowers both, or moves an amount from one to the other.
    pub(super) fn change_pairs(&mut self) -> Step {
        let mut cells = self.best.of(&self.fields(|role| role != Role::Length));
        let is_few = cells.len() <= FEW;
        if cells.len() > MOST_SEARCHED {
            cells.retain(|&cell| !self.height(cell).is_zero());
            cells.truncate(MOST_SEARCHED);
        }
        for (place, &first) in cells.iter().enumerate() {
            for (distance, &second) in cells[place + 1..].iter().enumerate() {
                let is_near = is_few || distance == 0 || first.index == second.index;
                if is_near && self.is_letter(first) == self.is_letter(second) {
                    self.change_pair([first, second])?;
                }
            }
        }
        Ok(())
    }

    fn change_pair(&mut self, pair: [Cell; 2]) -> Step {
        let [first, second] = pair;
        let exists = |shrinker: &Self| pair.iter().all(|&cell| shrinker.best.has(cell));
        if exists(self) {
            let [a, b] = pair.map(|cell| self.best.value(cell).clone());
            self.attempt(&self.best.with(self.spec, [(first, b), (second, a)]))?;
        }
        if exists(self) {
            let most = self.height(first).abs().min(self.height(second).abs());
            self.lower_together(&pair, &[], most)?;
        }
        for [from, to] in [pair, [second, first]] {
            if exists(self) && !self.height(to).is_zero() {
                let ((lo, hi), value) = (self.range(to), self.best.value(to));
                let room = if value.is_negative() {
                    value - &lo
                } else {
                    hi - value
                };
                self.lower_together(&[from], &[to], self.height(from).abs().min(room))?;
            }
        }
        Ok(())
    }
}
