//! Makes a failing input small.
//!
//! Each pass proposes *drafts*: edited copies of the best input so far. A draft is
//! [repaired](repair) into a valid input, and tested only if that is new and simpler than the best.

mod repair;

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::int::Int;
use super::{Input, Spec};

/// The result of [`Spec::shrink`].
#[derive(Clone, Debug)]
pub struct Shrunk {
    /// The simplest input that failed.
    pub input: Input,
    /// False if the test asked to stop while there was more to try.
    pub finished: bool,
}

impl Spec {
    /// Looks for a simpler input that still fails. `test` says whether one does, or breaks to stop.
    pub fn shrink(
        &self,
        mut input: Input,
        mut test: impl FnMut(&Input) -> ControlFlow<(), bool>,
    ) -> Shrunk {
        let mut seen = FxHashSet::default();
        loop {
            let before = self.size(&input);
            for field in 0..self.fields.len() {
                for row in 0..input.numbers(field).len().min(100) {
                    for shift in (0..64).rev() {
                        let mut draft = input.clone();
                        let Some(value) = draft.numbers_mut(field).get_mut(row) else {
                            break;
                        };
                        *value = &*value - &value.div_floor(&Int::from(1u64 << (63 - shift)));
                        let Some(draft) = repair::repair(self, &draft) else {
                            continue;
                        };
                        let mut hasher = DefaultHasher::new();
                        draft.hash(&mut hasher);
                        if self.size(&draft).cmp(&self.size(&input)) == Ordering::Less
                            && seen.insert(hasher.finish())
                        {
                            match test(&draft) {
                                ControlFlow::Break(()) => {
                                    return Shrunk {
                                        input,
                                        finished: false,
                                    };
                                }
                                ControlFlow::Continue(true) => input = draft,
                                ControlFlow::Continue(false) => {}
                            }
                        }
                    }
                }
            }
            if self.size(&input) == before {
                return Shrunk {
                    input,
                    finished: true,
                };
            }
        }
    }
}
