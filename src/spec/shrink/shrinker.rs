//! Holds the best input so far, and tests the drafts that the passes propose.

use std::cmp::Ordering;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashSet;

use super::axis::Axis;
use super::cells::{self, Cells};
use super::repair;
use super::select::Site;
use crate::spec::int::Int;
use crate::spec::size::weight;
use crate::spec::{Input, Size, Spec};

/// A pass is dropped after this many drafts in a row that led to no test, or on small inputs after
/// [`IDLE_ITEMS`] in such drafts. That keeps the time between two tests linear in the input.
const IDLE_DRAFTS: usize = 12;
const IDLE_ITEMS: usize = 200_000;
/// Nobody traces an input of more items than this by hand, so a pass on one is dropped after
/// [`MOST_MISSES`] tests in a row that pass. Only removal goes on.
const LONG_ITEMS: usize = 200;
const MOST_MISSES: usize = 32;

/// Why a pass ends early.
pub enum Halt {
    /// The test asked to stop.
    Stopped,
    /// The pass has been getting nowhere.
    Idle,
}

pub type Step<T = ()> = Result<T, Halt>;
pub type Test<'a> = &'a mut dyn FnMut(&Input) -> ControlFlow<(), bool>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Leaves a chunk size after a few misses, so that an input that has to stay long soon gets to
    /// the passes that make it plain.
    Hasty,
    Thorough,
}

impl Effort {
    fn most_misses(self) -> usize {
        match self {
            Effort::Hasty => 6,
            Effort::Thorough => usize::MAX,
        }
    }
}

pub struct Shrinker<'a> {
    pub spec: &'a Spec,
    pub axes: &'a [Axis],
    pub best: Cells<'a>,
    pub size: Size,
    /// How often the best input has been replaced.
    pub gains: usize,
    /// The tests in a row that have passed.
    pub misses: usize,
    idle_drafts: usize,
    test: Test<'a>,
    tested: FxHashSet<u64>,
}

impl<'a> Shrinker<'a> {
    pub fn new(spec: &'a Spec, axes: &'a [Axis], input: Input, test: Test<'a>) -> Self {
        Self {
            spec,
            axes,
            size: spec.size(&input),
            best: Cells::new(spec, input),
            gains: 0,
            misses: 0,
            idle_drafts: 0,
            test,
            tested: FxHashSet::default(),
        }
    }

    pub fn pass(&mut self, pass: impl FnOnce(&mut Self) -> Step) -> Step {
        (self.idle_drafts, self.misses) = (0, 0);
        match pass(self) {
            Err(Halt::Stopped) => Err(Halt::Stopped),
            Ok(()) | Err(Halt::Idle) => Ok(()),
        }
    }

    /// Whether the draft has become the best input.
    pub fn attempt(&mut self, draft: &Input) -> Step<bool> {
        // A draft that has lost rows has lost what later rows remove or pick, and those go too.
        let (switch, drops) = (None, draft.ends != self.best.input.ends);
        self.consider(repair::repair(
            self.spec,
            draft,
            repair::Options { switch, drops },
        ))
    }

    pub fn consider(&mut self, valid: Option<Input>) -> Step<bool> {
        let candidate = valid.map(|input| (self.spec.size(&input), input));
        let Some((size, input)) = candidate.filter(|(size, input)| {
            let order = size.cmp(&self.size).then_with(|| self.break_tie(input));
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            order.is_lt() && self.tested.insert(hasher.hash_one(input))
        }) else {
            self.idle_drafts += 1;
            let allowed = IDLE_DRAFTS.max(IDLE_ITEMS / (self.size.items + 16));
            return (self.idle_drafts <= allowed)
                .then_some(false)
                .ok_or(Halt::Idle);
        };
        self.idle_drafts = 0;
        let ControlFlow::Continue(fails) = (self.test)(&input) else {
            return Err(Halt::Stopped);
        };
        if fails {
            (self.size, self.best) = (size, Cells::new(self.spec, input));
            self.gains += 1;
        }
        self.misses = if fails { 0 } else { self.misses + 1 };
        match self.misses > MOST_MISSES && self.size.items > LONG_ITEMS {
            true => Err(Halt::Idle),
            false => Ok(fails),
        }
    }

    /// Among inputs of one size: fewer rows, then shorter numbers, then plainer values early. A strict
    /// order, so that moves which keep the size cannot go round in circles.
    fn break_tie(&self, input: &Input) -> Ordering {
        let by_field = |field| {
            let values = cells::values(self.spec, input, field);
            (values.iter().map(weight)).cmp(self.best.values(field).iter().map(weight))
        };
        // In whole units, so that the order of the terms cannot matter.
        let log = |number: &Int| ((number.magnitude() as f64).ln_1p() * 1e6) as u64;
        let digits = |input: &Input| -> u64 {
            let numbers = (0..self.spec.fields.len()).flat_map(|field| input.numbers(field));
            numbers.map(log).sum()
        };
        let mut fields = (0..self.spec.fields.len()).map(by_field);
        (input.ends.cmp(&self.best.input.ends))
            .then_with(|| digits(input).cmp(&digits(&self.best.input)))
            .then_with(|| {
                fields
                    .find(|order| order.is_ne())
                    .unwrap_or(Ordering::Equal)
            })
    }

    /// Runs a pass on each instance of each axis that has elements, but not far more than are printed.
    pub fn at_sites(&mut self, mut pass: impl FnMut(&mut Self, Site<'a>) -> Step) -> Step {
        for axis in self.axes {
            self.pass(|shrinker| {
                for instance in 0.. {
                    if instance >= shrinker.best.input.row_count(axis.owner) {
                        break;
                    }
                    let spec = shrinker.spec;
                    pass(
                        shrinker,
                        Site {
                            spec,
                            axis,
                            instance,
                        },
                    )?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The site's length now, or 0 if it is gone or consists mostly of elements that nothing mentions.
    pub fn len_at(&self, site: Site) -> usize {
        let exists = site.instance < self.best.input.row_count(site.axis.owner);
        let len = if exists {
            site.len(&self.best.input)
        } else {
            0
        };
        if len > 4 * self.size.items + 64 {
            0
        } else {
            len
        }
    }

    /// Offers chunks of `0..len`, from the whole down to single places and from the end backwards.
    ///
    /// The chunks are of even length until the last, for lengths whose parity is fixed.
    pub fn sweep(
        &mut self,
        effort: Effort,
        len: impl Fn(&Self) -> usize,
        mut offer: impl FnMut(&mut Self, Range<usize>) -> Step<bool>,
    ) -> Step {
        let mut size = len(self).next_power_of_two();
        while size > 0 {
            let (mut end, mut hits, mut misses) = (len(self), 0_u32, 0);
            while end > 0 && misses < effort.most_misses() {
                // After a run of hits there is probably more to come, so the chunks grow.
                let width = size << hits.saturating_sub(1).min(24);
                let start = end.saturating_sub(width);
                let evened = end + usize::from(size > 1 && start == 0) * (end % 2);
                if offer(self, start..evened.min(len(self)))? {
                    (end, hits, misses) = (start.min(len(self)), hits + 1, 0);
                } else if std::mem::take(&mut hits) < 2 {
                    (end, misses) = (start, misses + 1);
                }
            }
            size = (size / 2).min(len(self).next_power_of_two() / 2);
        }
        Ok(())
    }
}
