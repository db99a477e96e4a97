//! Random choices. Only the generator's raw bits are used, so a seed means the same everywhere.

use std::hint::select_unpredictable;

use num_bigint::{BigInt, Sign};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::spec::int::Int;

pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Pcg64Mcg::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// In `0..bound`, or 0 if that is empty.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// In `lo..=hi`.
    #[inline]
    pub fn within(&mut self, lo: usize, hi: usize) -> usize {
        lo + self.below((hi - lo).saturating_add(1))
    }

    /// In `lo..=hi`, with each order of magnitude above `lo` about as likely.
    pub fn logarithmic(&mut self, lo: usize, hi: usize) -> usize {
        let bits = self.within(0, (hi - lo).max(1).ilog2() as usize);
        self.within(
            lo,
            hi.min(lo.saturating_add(usize::MAX >> (usize::BITS as usize - 1 - bits))),
        )
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Sets each place to one of the items. The digits of one random word serve several places.
    pub fn fill<T: Copy>(&mut self, places: &mut [T], items: &[T]) {
        for chunk in places.chunks_mut(48 / (items.len().ilog2() as usize + 1)) {
            let mut fraction = self.bits();
            // The same digits, without waiting for a multiplication each.
            if let [first, second] = *items {
                let bits = (fraction >> 32) as u32;
                for (index, place) in chunk.iter_mut().enumerate() {
                    *place = select_unpredictable(bits << index >> 31 == 0, first, second);
                }
                continue;
            }
            for place in chunk {
                let scaled = u128::from(fraction) * items.len() as u128;
                (*place, fraction) = (items[(scaled >> 64) as usize], scaled as u64);
            }
        }
    }

    pub fn weighted<T: Copy>(&mut self, items: &[(usize, T)]) -> T {
        let mut left = self.below(items.iter().map(|(weight, _)| weight).sum());
        let reached = |&&(weight, _): &&(usize, T)| {
            left.checked_sub(weight).map(|rest| left = rest).is_none()
        };
        items.iter().find(reached).expect("the weights add up").1
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.within(0, last));
        }
    }

    /// `0..len` in random order.
    pub fn order(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        self.shuffle(&mut order);
        order
    }

    /// In `lo..=hi`, which must not be empty.
    #[inline]
    pub(super) fn between(&mut self, lo: &Int, hi: &Int) -> Int {
        let (Int::Small(lo), Int::Small(hi)) = (lo, hi) else {
            return self.between_large(lo, hi);
        };
        let count = u128::from(hi.abs_diff(*lo)) + 1;
        Int::Small(lo.wrapping_add(((u128::from(self.bits()) * count) >> 64) as i64))
    }

    /// 64 spare bits make the bias of the remainder negligible.
    fn between_large(&mut self, lo: &Int, hi: &Int) -> Int {
        let count = hi - lo + 1;
        let digits = (0..count.bits() / 32 + 3)
            .map(|_| self.bits() as u32)
            .collect();
        Int::from(BigInt::new(Sign::Plus, digits)).mod_floor(&count) + lo
    }
}
