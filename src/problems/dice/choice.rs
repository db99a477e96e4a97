//! A set of dice as bits, and all the ways to deal each half of the list.

use std::fmt;

/// The dice that A takes. The first die is the highest bit, so of two choices of one size the
/// greater is the lexicographically first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice(u32);

impl Choice {
    /// This choice and the die at `index`, from 0.
    pub fn with(self, index: usize) -> Self {
        Self(self.0 | 1 << (31 - index))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, index: usize) -> bool {
        self.with(index) == self
    }

    /// The index of the first die that only one of the two has, or 32.
    pub fn first_difference(self, other: Self) -> usize {
        (self.0 ^ other.0).leading_zeros() as usize
    }

    /// Its dice in ascending order, from 1.
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        let end = 32 - self.0.trailing_zeros() as usize;
        (1..=end).filter(move |number| self.has(number - 1))
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[")?;
        for (place, number) in self.numbers().enumerate() {
            write!(f, "{}{number}", if place == 0 { "" } else { "," })?;
        }
        f.write_str("]")
    }
}

/// Deals of the front and of the back, any two of which make a choice. Each list is ascending.
#[derive(Clone, Default)]
pub struct Deals {
    pub front: Vec<Choice>,
    pub back: Vec<Choice>,
}

impl Deals {
    /// Every choice of `half` dice out of twice as many, grouped by how many are from the front.
    pub fn all(half: usize) -> Vec<Self> {
        let mut all = vec![Self::default(); half + 1];
        for bits in 0..1u32 << half {
            let taken = bits.count_ones() as usize;
            all[taken].front.push(Choice(bits << (32 - half)));
            all[half - taken].back.push(Choice(bits << (32 - 2 * half)));
        }
        all
    }

    pub fn choices(&self) -> usize {
        self.front.len() * self.back.len()
    }
}
