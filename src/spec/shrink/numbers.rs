//! The passes that lower one value at a time.

use super::cells::Cell;
use super::removal::Effort;
use super::{Shrinker, Step};
use crate::spec::Input;
use crate::spec::int::Int;
use crate::spec::model::Role;
use crate::spec::size::weight;

/// The slow passes look at no more values than this.
pub(super) const MOST_SEARCHED: usize = 64;
/// How many of the plainest values are tried one by one, shared among the values to be lowered.
const SCANNED: usize = 48;
/// A bisection that gains this often has found a threshold, not a few chance failures.
const THRESHOLD_GAINS: usize = 8;
/// A value beyond this is hard to trace by hand.
pub(super) const LARGE: u128 = 1000;
/// Enough for a threshold of 64 bits.
const MOST_BISECTIONS: usize = 72;
/// A value that is still large after it fell this often is scattered among passing ones, and could
/// go on falling by a little for thousands of tests.
const MOST_LOWERINGS: usize = 3;
/// The steps and divisors that are tried.
const SMALL: std::ops::RangeInclusive<i64> = 3..=10;

fn sign(value: &Int) -> i64 {
    if value.is_negative() { -1 } else { 1 }
}

fn half(value: &Int) -> Int {
    value.div_floor(&2.into())
}

impl Shrinker<'_> {
    /// Looks for the least level whose draft fails, where that of `top` is the best input.
    ///
    /// A level that cannot fall costs five tests, not a bisection. A wrong guess that failure is
    /// monotone only makes the result less small, and the next round tries again.
    pub(super) fn descend(&mut self, mut top: Int, draft: impl Fn(&Int) -> Input) -> Step {
        if top.is_zero() || self.attempt(&draft(&Int::ZERO))? {
            return Ok(());
        }
        // Near a threshold, a level that cannot fall by one or two cannot fall at all.
        if self.is_near_threshold(&top) {
            let mut lower = [&top - 1, &top - 2].into_iter();
            top = loop {
                let Some(level) = lower.next() else {
                    return Ok(());
                };
                if self.attempt(&draft(&level))? {
                    break level;
                }
            };
        }
        if top == Int::ONE || self.attempt(&draft(&Int::ONE))? {
            return Ok(());
        }
        let (mut lo, mut hi) = (Int::ONE, top.clone());
        // One less may have the wrong parity, or be another value's.
        for probe in [half(&top), &top - 1, &top - 2] {
            if probe > Int::ONE && hi == top {
                match self.attempt(&draft(&probe))? {
                    true => hi = probe,
                    false if lo == Int::ONE => lo = probe,
                    false => {}
                }
            }
        }
        let gains = self.gains;
        for _ in 0..MOST_BISECTIONS {
            if hi == top || &lo + 1 >= hi {
                break;
            }
            // The length in bits first, since the answer is most often small.
            let middle = match hi.bits() - lo.bits() {
                0..=2 => half(&(&lo + &hi)),
                gap => Int::from(2).pow((lo.bits() + gap / 2).min(2 * lo.bits() + 1) as u32 - 1),
            };
            match self.attempt(&draft(&middle))? {
                true => hi = middle,
                false => lo = middle,
            }
        }
        self.has_threshold |= self.gains >= gains + THRESHOLD_GAINS;
        Ok(())
    }

    fn is_near_threshold(&self, height: &Int) -> bool {
        self.has_threshold && height.magnitude() > LARGE
    }

    /// Moves some cells towards zero and others away from it, all by one amount up to `most`.
    pub(super) fn lower_together(&mut self, down: &[Cell], up: &[Cell], most: Int) -> Step {
        let (spec, base) = (self.spec, self.best.clone());
        let ways = (down.iter().map(|&cell| (cell, -1))).chain(up.iter().map(|&cell| (cell, 1)));
        self.descend(most.clone(), |level| {
            let amount = &most - level;
            let moved = |cell, way| base.value(cell) + &(&amount * (way * sign(base.value(cell))));
            base.with(
                spec,
                ways.clone().map(|(cell, way)| (cell, moved(cell, way))),
            )
        })
    }

    fn set(&mut self, cell: Cell, value: Int) -> Step<bool> {
        if !self.best.has(cell) || weight(&value) >= weight(self.best.value(cell)) {
            return Ok(false);
        }
        self.attempt(&self.best.with(self.spec, [(cell, value)]))
    }

    /// The cells of these fields that are above their floors.
    fn raised(&self, fields: &[usize]) -> impl Iterator<Item = Cell> {
        let cells = self.best.of(fields).into_iter();
        cells.filter(|&cell| !self.height(cell).is_zero())
    }

    pub(super) fn lower_each(&mut self) -> Step {
        for field in self.fields(|_| true) {
            if self.spec.fields[field].role != Role::Length {
                self.pass(|shrinker| shrinker.flatten(field, Effort::Thorough))?;
            }
            let cells: Vec<Cell> = self.raised(&[field]).collect();
            self.pass(|shrinker| {
                cells
                    .into_iter()
                    .try_for_each(|cell| shrinker.rationed(cell, |shrinker| shrinker.lower(cell)))
            })?;
        }
        Ok(())
    }

    fn rationed(&mut self, cell: Cell, lower: impl FnOnce(&mut Self) -> Step) -> Step {
        let is_large = self.best.has(cell) && self.height(cell).magnitude() > LARGE;
        let gains = self.gains;
        if !is_large || self.lowerings.get(&cell) < Some(&MOST_LOWERINGS) {
            lower(self)?;
        }
        if is_large && self.gains > gains {
            *self.lowerings.entry(cell).or_default() += 1;
        }
        Ok(())
    }

    fn lower(&mut self, cell: Cell) -> Step {
        // Bisecting a hundred digits takes hundreds of tests, and such problems are about digits.
        if self.best.has(cell) && self.range(cell).1.small().is_none() {
            self.simplify_digits(cell)?;
        }
        if self.best.has(cell) {
            self.lower_together(&[cell], &[], self.height(cell).abs())?;
        }
        if self.best.has(cell) && !self.is_letter(cell) {
            let value = self.best.value(cell).clone();
            // The next plainer value has the other sign.
            self.set(cell, -&value + i64::from(!value.is_negative()))?;
        }
        Ok(())
    }

    fn digits(&self, cell: Cell) -> String {
        let value = self.best.has(cell).then(|| self.best.value(cell).abs());
        value.map_or_else(String::new, |value| value.to_string())
    }

    fn set_digits(&mut self, cell: Cell, digits: &str) -> Step<bool> {
        let value = digits.parse::<num_bigint::BigInt>().unwrap_or_default();
        let way = if self.best.has(cell) {
            sign(self.best.value(cell))
        } else {
            1
        };
        self.set(cell, Int::from(value) * way)
    }

    fn simplify_digits(&mut self, cell: Cell) -> Step {
        let len = |shrinker: &Self| shrinker.digits(cell).len();
        // A round number with the least number of digits, if there is one, is found in a few tests.
        let (mut lo, mut hi) = (0, len(self));
        while lo < hi {
            let zeros = (lo + hi) / 2;
            match self.set_digits(cell, &format!("1{}", "0".repeat(zeros)))? {
                true => hi = zeros,
                false => lo = zeros + 1,
            }
        }
        for filler in ["", "1", "0"] {
            self.sweep(Effort::Hasty, len, |shrinker, chunk| {
                let mut digits = shrinker.digits(cell);
                digits.replace_range(chunk.clone(), &filler.repeat(chunk.len()));
                shrinker.set_digits(cell, &digits)
            })?;
        }
        Ok(())
    }

    /// For failures that are not monotone in a value, but hang on its digits, factors or remainders.
    pub(super) fn search_each(&mut self) -> Step {
        let fields = self.fields(|role| role != Role::Length);
        let cells: Vec<Cell> = self.raised(&fields).take(MOST_SEARCHED).collect();
        let gains = self.gains;
        let reach = (SCANNED / cells.len().max(1)).max(6);
        for cell in cells {
            if self.gains == gains {
                self.scan(cell, reach as i64)?;
            }
            if self.gains == gains {
                self.rationed(cell, |shrinker| shrinker.search(cell))?;
            }
        }
        Ok(())
    }

    fn scan(&mut self, cell: Cell, reach: i64) -> Step {
        let (floor, height) = (self.floor(cell), self.height(cell));
        let reach = if self.is_near_threshold(&height) {
            reach / 4
        } else {
            reach
        };
        for small in (1..=reach).map(|small| small * sign(&height)) {
            if self.set(cell, &floor + small)? || self.set(cell, &floor - small)? {
                break;
            }
        }
        Ok(())
    }

    fn search(&mut self, cell: Cell) -> Step {
        let (spec, base, height) = (self.spec, self.best.clone(), self.height(cell));
        let (value, way) = (base.value(cell), sign(&height));
        if self.is_near_threshold(&height) {
            return Ok(());
        }
        for step in SMALL.map(Int::from).filter(|step| *step < height.abs()) {
            let divides = value.mod_floor(&step).is_zero();
            if divides && self.set(cell, value.div_floor(&step))? {
                return Ok(());
            }
            let stride = &step * way;
            if self.set(cell, value - &stride)? {
                let strides = height.abs().div_floor(&step);
                return self.descend(&strides - 1, |left| {
                    base.with(spec, [(cell, value - &((&strides - left) * &stride))])
                });
            }
        }
        match self.is_letter(cell) {
            true => Ok(()),
            false => self.simplify_digits(cell),
        }
    }
}
