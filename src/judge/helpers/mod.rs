//! Asking a problem's checkers, validators and generator.

mod checker;
mod junk;
mod validators;

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

pub use checker::{Checked, Checker};
pub use validators::Validators;

use super::tuning::LONG_INPUT_BYTES;
use super::{Mode, Problem, ProgramId, Result, Role, Runs};
use crate::problems::wording::counted;
use crate::run::{End, Outcome, Request};

/// The time that a checker or validator gets in a search, and the inputs that it is spared.
pub struct Allowance {
    role: Role,
    time: Option<Duration>,
    /// The shortest input on which it ran out of time.
    too_slow_at: AtomicUsize,
}

impl Allowance {
    fn new(role: Role, time: Option<Duration>) -> Self {
        Self {
            role,
            time,
            too_slow_at: AtomicUsize::new(usize::MAX),
        }
    }

    /// Runs the helper, unless it turns out or is known to be too slow for an input of `bytes`.
    fn run(
        &self,
        runs: &mut Runs,
        helper: ProgramId,
        request: Request,
        bytes: usize,
    ) -> Result<Option<Outcome>> {
        let may_be_spared = self.time.is_some() && bytes > LONG_INPUT_BYTES;
        if may_be_spared && bytes * 2 >= self.too_slow_at.load(Relaxed) {
            return Ok(None);
        }
        let time = self.time;
        let outcome = runs.run(helper, Mode::Quick, Request { time, ..request })?;
        if may_be_spared && outcome.end == End::TimeLimit {
            self.too_slow_at.fetch_min(bytes, Relaxed);
            return Ok(None);
        }
        Ok(Some(outcome))
    }

    pub fn note(&self) -> Option<String> {
        let bytes = Some(self.too_slow_at.load(Relaxed)).filter(|&bytes| bytes < usize::MAX)?;
        let (role, bytes) = (self.role, counted(bytes, "byte"));
        Some(format!(
            "the {role} was too slow for an input of {bytes}, so large inputs went unjudged"
        ))
    }
}

/// Runs the generator with `seed` as its argument.
pub fn run_generator(problem: &Problem, runs: &mut Runs, seed: u64) -> Result<Vec<u8>> {
    let (id, generator) = problem
        .helper(Role::Generator)
        .expect("the caller has looked for one");
    let args = &[OsString::from(seed.to_string())];
    let outcome = runs.run(
        id,
        Mode::Quick,
        Request {
            args,
            ..Request::default()
        },
    )?;
    let what = match outcome.end {
        End::Exit(0) if outcome.stdout.is_empty() => format!("printed nothing for seed {seed}"),
        End::Exit(0) => match problem.canonical(&outcome.stdout) {
            Ok(input) => return Ok(input),
            Err(invalid) => {
                format!("printed an input that the spec rejects, for seed {seed}:\n{invalid}")
            }
        },
        _ => format!("failed for seed {seed}"),
    };
    let mut broken = generator.broken(&what, b"", outcome);
    broken.seed = Some(seed);
    Err(broken.into())
}
