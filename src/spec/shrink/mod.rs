//! Makes a failing input small.
//!
//! Each pass proposes *drafts*: edited copies of the best input so far. A draft is
//! [repaired](repair) into a valid input, and tested only if that is new and simpler than the best.
//! So a pass is free to guess, and needs to know only what might keep a failure alive.

mod axis;
mod bintree;
mod cells;
mod columns;
mod dissolve;
mod heirs;
mod mend;
mod numbers;
mod pairs;
mod relabel;
mod removal;
mod repair;
mod reshape;
mod select;
mod texts;

use std::cmp::Ordering;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::eval::Memo;
use super::int::Int;
use super::size::weight;
use super::{Input, Size, Spec};
use axis::Axis;
use cells::{Cell, Cells};

/// A pass is dropped after this many drafts in a row that led to no test, or on small inputs after
/// [`IDLE_ITEMS`] in such drafts. That keeps the time between two tests linear in the input.
const IDLE_DRAFTS: usize = 12;
const IDLE_ITEMS: usize = 200_000;
/// Nobody traces an input of more items than this by hand, so a pass on one is dropped after
/// [`MOST_MISSES`] tests in a row that pass. Only removal goes on.
const LONG_ITEMS: usize = 200;
const MOST_MISSES: usize = 32;
/// Every so many rounds the slower passes run even though the quick ones gain: those can crawl.
const CRAWL_ROUNDS: usize = 3;

/// The result of [`Spec::shrink`].
#[derive(Clone, Debug)]
pub struct Shrunk {
    /// The simplest input that failed.
    pub input: Input,
    /// False if the test asked to stop while there was more to try.
    pub finished: bool,
}

/// Why a pass ends early.
enum Halt {
    /// The test asked to stop.
    Stopped,
    /// The pass has been getting nowhere.
    Idle,
}

type Step<T = ()> = Result<T, Halt>;

struct Shrinker<'a> {
    spec: &'a Spec,
    axes: &'a [Axis],
    test: &'a mut dyn FnMut(&Input) -> ControlFlow<(), bool>,
    best: Cells,
    size: Size,
    /// For expressions on `best`.
    memo: Memo,
    tested: FxHashSet<u64>,
    gains: usize,
    idle_drafts: usize,
    misses: usize,
    /// How often each large value has been lowered on its own.
    lowerings: FxHashMap<Cell, usize>,
    /// A bisection has closed in on a large value, so large values are probably needed as such.
    has_threshold: bool,
}

impl Spec {
    /// Looks for the simplest input that still fails, starting from a valid one that does.
    ///
    /// `test` says whether an input fails, or breaks to stop the search. It gets only valid inputs
    /// that are no larger than the best so far, and none twice.
    pub fn shrink(
        &self,
        input: Input,
        mut test: impl FnMut(&Input) -> ControlFlow<(), bool>,
    ) -> Shrunk {
        let mut shrinker = Shrinker {
            spec: self,
            axes: &Axis::all(self),
            test: &mut test,
            size: self.size(&input),
            best: Cells::new(self, input),
            memo: Memo::default(),
            tested: FxHashSet::default(),
            gains: 0,
            idle_drafts: 0,
            misses: 0,
            lowerings: FxHashMap::default(),
            has_threshold: false,
        };
        let finished = shrinker.run().is_ok();
        Shrunk {
            input: Input::clone(&shrinker.best.input),
            finished,
        }
    }
}

impl Shrinker<'_> {
    /// The passes that gain most for each test come first.
    fn run(&mut self) -> Step {
        for round in 1.. {
            let gains = self.gains;
            self.remove_chunks(removal::Effort::Hasty)?;
            self.at_sites(Self::relabel)?;
            self.pass(Self::cut_texts_together)?;
            self.simplify_columns()?;
            self.remove_chunks(removal::Effort::Thorough)?;
            self.pass(Self::remove_few)?;
            // Each large value costs a bisection, so it pays to have few of them first.
            if self.size.magnitude() > numbers::LARGE && !self.has_threshold {
                self.at_sites(Self::dissolve)?;
            }
            self.pass(Self::lower_classes)?;
            self.pass(Self::lower_each)?;
            if self.gains == gains || round % CRAWL_ROUNDS == 0 {
                self.reshape()?;
                self.pass(Self::change_pairs)?;
            }
            if self.gains == gains {
                self.pass(Self::search_each)?;
            }
            if self.gains == gains {
                break;
            }
        }
        Ok(())
    }

    fn pass(&mut self, pass: impl FnOnce(&mut Self) -> Step) -> Step {
        (self.idle_drafts, self.misses) = (0, 0);
        match pass(self) {
            Err(Halt::Stopped) => Err(Halt::Stopped),
            Ok(()) | Err(Halt::Idle) => Ok(()),
        }
    }

    /// Whether the draft has become the best input.
    fn attempt(&mut self, draft: &Input) -> Step<bool> {
        self.consider(repair::repair(self.spec, draft, None))
    }

    fn consider(&mut self, valid: Option<Input>) -> Step<bool> {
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
            self.memo.clear();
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
}
