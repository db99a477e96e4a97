//! Lowers values by bisection, and learns whether large ones are needed.

use rustc_hash::FxHashMap;

use super::cells::Cell;
use super::shrinker::{Shrinker, Step};
use crate::spec::Input;
use crate::spec::int::Int;

/// A bisection that gains this often has found a threshold, not a few chance failures.
const THRESHOLD_GAINS: usize = 8;
/// A value beyond this is hard to trace by hand.
pub const LARGE: u128 = 1000;
/// Enough for a threshold of 64 bits.
const MOST_BISECTIONS: usize = 72;
/// A value that is still large after it fell this often is scattered among passing ones, and could
/// go on falling by a little for thousands of tests.
const MOST_LOWERINGS: usize = 3;

#[derive(Default)]
pub struct Descent {
    /// A bisection has closed in on a large value, so large values are probably needed as such.
    pub has_threshold: bool,
    /// How often each large value has been lowered on its own.
    lowerings: FxHashMap<Cell, usize>,
}

pub fn sign(value: &Int) -> i64 {
    if value.is_negative() { -1 } else { 1 }
}

fn half(value: &Int) -> Int {
    value.div_floor(&2.into())
}

impl Descent {
    /// Looks for the least level whose draft fails, where that of `top` is the best input.
    ///
    /// A level that cannot fall costs five tests, not a bisection. A wrong guess that failure is
    /// monotone only makes the result less small, and the next round tries again.
    pub fn descend(
        &mut self,
        shrinker: &mut Shrinker,
        mut top: Int,
        draft: impl Fn(&Int) -> Input,
    ) -> Step {
        if top.is_zero() || shrinker.attempt(&draft(&Int::ZERO))? {
            return Ok(());
        }
        // Near a threshold, a level that cannot fall by one or two cannot fall at all.
        if self.is_near_threshold(&top) {
            let mut lower = [&top - 1, &top - 2].into_iter();
            top = loop {
                let Some(level) = lower.next() else {
                    return Ok(());
                };
                if shrinker.attempt(&draft(&level))? {
                    break level;
                }
            };
        }
        if top == Int::ONE || shrinker.attempt(&draft(&Int::ONE))? {
            return Ok(());
        }
        let (mut lo, mut hi) = (Int::ONE, top.clone());
        // One less may have the wrong parity, or be another value's.
        for probe in [half(&top), &top - 1, &top - 2] {
            if probe > Int::ONE && hi == top {
                match shrinker.attempt(&draft(&probe))? {
                    true => hi = probe,
                    false if lo == Int::ONE => lo = probe,
                    false => {}
                }
            }
        }
        let gains = shrinker.gains;
        for _ in 0..MOST_BISECTIONS {
            if hi == top || &lo + 1 >= hi {
                break;
            }
            // The length in bits first, since the answer is most often small.
            let middle = match hi.bits() - lo.bits() {
                0..=2 => half(&(&lo + &hi)),
                gap => Int::from(2).pow((lo.bits() + gap / 2).min(2 * lo.bits() + 1) as u32 - 1),
            };
            match shrinker.attempt(&draft(&middle))? {
                true => hi = middle,
                false => lo = middle,
            }
        }
        self.has_threshold |= shrinker.gains >= gains + THRESHOLD_GAINS;
        Ok(())
    }

    pub fn is_near_threshold(&self, height: &Int) -> bool {
        self.has_threshold && height.magnitude() > LARGE
    }

    /// Moves some cells towards zero and others away from it, all by one amount up to `most`.
    pub fn lower_together(
        &mut self,
        shrinker: &mut Shrinker,
        down: &[Cell],
        up: &[Cell],
        most: Int,
    ) -> Step {
        let base = shrinker.best.clone();
        let ways = (down.iter().map(|&cell| (cell, -1))).chain(up.iter().map(|&cell| (cell, 1)));
        self.descend(shrinker, most.clone(), |level| {
            let amount = &most - level;
            let moved = |cell, way| base.value(cell) + &(&amount * (way * sign(base.value(cell))));
            base.with(ways.clone().map(|(cell, way)| (cell, moved(cell, way))))
        })
    }

    /// Lowers a value, unless it is large and has fallen often already.
    pub fn rationed(
        &mut self,
        shrinker: &mut Shrinker,
        cell: Cell,
        lower: impl FnOnce(&mut Shrinker, &mut Descent) -> Step,
    ) -> Step {
        let is_large = shrinker.best.has(cell) && shrinker.best.height(cell).magnitude() > LARGE;
        let gains = shrinker.gains;
        if !is_large || self.lowerings.get(&cell) < Some(&MOST_LOWERINGS) {
            lower(shrinker, self)?;
        }
        if is_large && shrinker.gains > gains {
            *self.lowerings.entry(cell).or_default() += 1;
        }
        Ok(())
    }
}
