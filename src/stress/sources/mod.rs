//! Where inputs come from. Each source is a small type behind one trait.

mod enumerated;
mod generator;
mod growth;
mod largest;
mod levels;
mod packing;
mod random;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Origin;
use super::context::Context;
use super::tuning::{RANDOM_SHARES, TINY};
use crate::judge::{CaseRunner, Error, Problem, Result, Role, Trial, fingerprint, lock};
use crate::spec::{Caps, Input, Sizes, Spec, Unsatisfiable};
use enumerated::Enumerated;
use levels::Levels;

/// A series of inputs. Several threads may take its turns at once.
pub trait Source: Sync {
    /// Its part of the time, beside the others'.
    fn share(&self) -> f64;

    /// How many of its turns come before all others.
    fn head_start(&self) -> u64 {
        0
    }

    /// False while it waits for another thread or source.
    fn is_ready(&self) -> bool {
        true
    }

    /// Makes the inputs of its turn `number`, and hands them to `sink`.
    fn take_turn(&self, number: u64, sink: &mut dyn Sink) -> Result<Turn>;
}

/// How a turn went.
#[derive(Clone, Copy)]
pub enum Turn {
    /// This part of its cost is to be charged.
    Charged(f64),
    /// The source has nothing more to give.
    Dry,
}

impl Turn {
    pub const WHOLE: Self = Self::Charged(1.0);
}

/// What takes the inputs of one turn.
pub trait Sink {
    /// Whether an input has not been run in this way, and there is still room for it.
    fn claim(&mut self, candidate: &Candidate) -> bool;

    /// Runs what has been claimed, and returns whether it was valid.
    fn run(&mut self, candidate: Candidate) -> Result<bool>;

    /// Runs an input if it can be claimed, and returns whether it could.
    fn offer(&mut self, candidate: Candidate) -> Result<bool> {
        let is_new = self.claim(&candidate);
        if is_new {
            self.run(candidate)?;
        }
        Ok(is_new)
    }

    /// Runs the user's generator.
    fn generate(&mut self, seed: u64) -> Result<Vec<u8>>;

    /// What the turn has cost so far.
    fn cost(&self) -> Duration;

    /// Whether that is about as little as the programs ever take.
    fn is_quick(&self) -> bool;
}

/// An input to be run.
pub struct Candidate {
    pub trial: Trial,
    /// For packed test cases, the greatest among them.
    pub sizes: Sizes,
    pub origin: Origin,
    /// How many inputs were packed into it.
    pub cases: usize,
    /// Whether its answer is wanted.
    pub asks: bool,
}

impl Candidate {
    pub fn of_trial(problem: &Problem, trial: Trial, origin: Origin) -> Self {
        let sizes = problem.measure.of_text(&trial.input);
        Self {
            trial,
            sizes,
            origin,
            cases: 1,
            asks: true,
        }
    }
}

/// Makes inputs from the spec.
#[derive(Clone, Copy)]
struct Maker<'a> {
    context: &'a Context<'a>,
    spec: &'a Spec,
}

impl Maker<'_> {
    fn candidate(self, input: &Input, origin: Origin) -> Candidate {
        let sizes = self.context.problem.measure.of(input);
        Candidate {
            trial: Trial::new(self.spec.write(input).into_bytes()),
            asks: !self.context.judge.reference.limits.bars(&sizes),
            sizes,
            origin,
            cases: 1,
        }
    }

    /// The same caps give the same series of seeds, whatever the timing.
    fn seed(self, caps: &Sizes, number: u64) -> u64 {
        let parts = caps
            .0
            .iter()
            .copied()
            .chain([self.context.seed.into(), number.into()]);
        fingerprint(&parts.flat_map(u128::to_le_bytes).collect::<Vec<_>>()) as u64
    }

    /// Half of a built-in problem's random inputs are changed to have a rare answer.
    fn random(self, caps: &Sizes, number: u64) -> Option<Input> {
        let (problem, seed) = (self.context.problem, self.seed(caps, number));
        let plain = self
            .spec
            .generate_within(seed, &problem.measure.dimensions, caps)
            .ok()?;
        let builtin = problem.builtin.filter(|_| seed.is_multiple_of(2));
        let rare = builtin.and_then(|builtin| builtin.steer(&self.spec.write(&plain), seed));
        Some(
            rare.and_then(|rare| self.spec.read(&rare).ok())
                .unwrap_or(plain),
        )
    }

    /// With what keeps it weak, if anything does.
    fn largest(
        self,
        caps: &Sizes,
        seed: u64,
    ) -> Result<(Candidate, Option<String>), Unsatisfiable> {
        let dimensions = &self.context.problem.measure.dimensions;
        let (input, shape) = self.spec.largest_within(seed, dimensions, caps)?;
        let candidate = self.candidate(&input, Origin::Shaped(shape.to_string()));
        Ok((candidate, self.spec.weakness(shape)))
    }
}

/// The sources that a problem has.
pub struct Sources<'a> {
    pub all: Vec<Box<dyn Source + 'a>>,
    pub levels: Arc<Levels<'a>>,
    /// Set once every valid input has been made.
    exhausted: Arc<AtomicBool>,
}

impl<'a> Sources<'a> {
    pub fn new(context: &'a Context<'a>, runner: &mut CaseRunner) -> Result<Self> {
        let (levels, exhausted) = (Arc::new(Levels::new(context)), Arc::default());
        let mut all: Vec<Box<dyn Source>> = Vec::new();
        if let Some(spec) = &context.problem.spec {
            let attempt = |caps| spec.generate(context.seed, caps);
            attempt(TINY)
                .or_else(|_| attempt(Caps::NONE))
                .map_err(|cause| Error::Setup(cause.to_string()))?;
            let maker = Maker { context, spec };
            let has_test_cases = spec.packs() && packing::has_test_cases(maker, runner)?;
            lock(&context.statistics).answers_by_line = has_test_cases;
            // To compare in any order, each test case may have to be run alone after all.
            let packs = has_test_cases
                && context.options.pack
                && !context.problem.rules.comparison.any_order;

            all.push(Box::new(Enumerated::smallest(
                maker,
                Arc::clone(&exhausted),
            )));
            all.push(Box::new(Enumerated::tiny(maker)));
            all.push(Box::new(growth::Growth::new(maker, Arc::clone(&levels))));
            for band in 0..RANDOM_SHARES.len() {
                all.push(Box::new(random::Random::new(
                    maker,
                    Arc::clone(&levels),
                    band,
                    packs,
                )));
            }
            all.push(Box::new(largest::Largest::new(maker, Arc::clone(&levels))));
        }
        if context.problem.has(Role::Generator) {
            all.push(Box::new(generator::Generator::new(context)));
        }
        Ok(Self {
            all,
            levels,
            exhausted,
        })
    }

    pub fn is_exhausted(&self) -> bool {
        self.exhausted.load(Relaxed)
    }
}

/// The stored cases. One that is not a valid input is an error, unless a search saved it.
pub fn stored_cases(context: &Context, runner: &mut CaseRunner) -> Result<Vec<Candidate>> {
    let (judge, problem) = (context.judge, context.problem);
    let cases = judge.without_stale(&mut runner.runs, problem.first_cases()?)?;
    let load = |case| {
        let trial = Trial::of_case(problem, case)?;
        if !case.is_saved()
            && let Some(cause) = judge.validators.fault_in(&mut runner.runs, &trial.input)?
        {
            return Err(case.invalid(cause));
        }
        Ok(Candidate {
            asks: case.answer.is_some() || !problem.spares_reference(case),
            ..Candidate::of_trial(problem, trial, Origin::Stored(case.name.clone()))
        })
    };
    cases.iter().map(load).collect()
}
