//! The limit on the work for one input. A step is about one turn of `for`. Counting steps, and not
//! time, keeps a result the same on every machine.

use std::cell::Cell;

use super::Fault;
use crate::spec::Input;
use crate::spec::limits::{MAX_STEPS, STEPS_PER_VALUE};

/// A pass over a column does about this many rows, or characters of a text, in a step.
pub(super) const ROWS_PER_STEP: usize = 4;
pub(super) const BYTES_PER_STEP: usize = 32;
/// What each text of a column costs apart from its characters.
pub(super) const STEPS_PER_TEXT: usize = 2;

#[derive(Default)]
pub(in crate::spec) struct Steps {
    taken: Cell<usize>,
    /// What the input's size adds to [`MAX_STEPS`], as last worked out.
    extra: Cell<usize>,
    is_spent: Cell<bool>,
}

impl Steps {
    pub fn taken(&self) -> usize {
        self.taken.get()
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent.get()
    }

    #[inline]
    pub(super) fn take(&self, count: usize, input: &Input) -> Result<(), Fault> {
        self.taken.update(|taken| taken.saturating_add(count));
        if self.taken() > MAX_STEPS + self.extra.get() {
            self.extend(input)?;
        }
        Ok(())
    }

    /// The input may have grown. The margin keeps it from being measured again at every step.
    #[cold]
    fn extend(&self, input: &Input) -> Result<(), Fault> {
        if !self.is_spent() {
            let extra = STEPS_PER_VALUE * input.volume();
            match self.taken() <= MAX_STEPS + extra - extra / 8 {
                true => self.extra.set(extra),
                false => self.is_spent.set(true),
            }
        }
        (!self.is_spent()).then_some(()).ok_or(Fault::TooSlow)
    }
}
