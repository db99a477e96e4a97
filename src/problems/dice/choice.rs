//! A set of dice as bits.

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
