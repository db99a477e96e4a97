//! From a suspect to a small input and a ruling on it.

mod others;
mod proof;
mod restart;
mod shrink;
mod trail;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::context::Context;
use super::explorer::Suspect;
use super::tuning::{FRESH_RUNS, FRESH_RUNS_TIME};
use super::{Finding, Minimal, Origin, SearchEvent};
use crate::judge::{
    CaseRunner, Doubt, Error, Judgement, Mode, Problem, Reply, Result, Ruling, Trial, Verdict,
    lock, ran_out,
};
use crate::spec::Sizes;
pub use others::{minimize_checker_failure, review_pass};
use proof::Proof;
use shrink::Variants;
use trail::{Failure, Trail};

/// Whether the reference has been led up to some sizes.
type Reach<'r> = &'r (dyn Fn(&Sizes) -> bool + Sync);

impl Minimal {
    fn local_if(is_finished: bool) -> Self {
        if is_finished { Self::Local } else { Self::No }
    }
}

impl Finding {
    pub(super) fn new(
        problem: &Problem,
        judgement: Judgement,
        origin: Origin,
        shrunk: bool,
        minimal: Minimal,
    ) -> Self {
        let sizes = problem
            .measure
            .named(&problem.measure.of_text(&judgement.evidence.input));
        Self {
            judgement,
            origin,
            shrunk,
            sizes,
            minimal,
            flaky: false,
            saved: None,
            is_newly_saved: false,
        }
    }
}

/// Shrinks a suspect and rules on it, with all the runners and the machine to itself.
///
/// The ruling may be a pass. After a cancel it is the best that has been confirmed, if any has.
pub fn minimize<'a>(
    context: &'a Context<'a>,
    runners: &mut [CaseRunner<'a>],
    suspect: Suspect,
    reach: Reach,
) -> Result<Finding> {
    let Suspect { candidate, attempt } = suspect;
    let mut counted = attempt.clone();
    let first = Failure {
        trial: candidate.trial.clone(),
        attempt,
    };
    let mut minimizer = Minimizer {
        context,
        runners,
        reach,
        deadline: context.shrink_deadline(),
        trail: Trail::new(first.clone()),
        best: None,
        minimal: Minimal::No,
    };
    // A sample keeps to what the spec assumes, and a smaller input may not.
    let assumed = |case| context.problem.assumed_of(case).is_some();
    let outcome = match assumed(None) && !assumed(first.trial.case.as_ref()) {
        true => (minimizer.confirm(first.clone())).map(|it| minimizer.best = Some(it)),
        false => minimizer.run(),
    };
    match outcome {
        Ok(()) | Err(Error::Cancelled) => {}
        // An answer file needs no reference to vouch for it.
        Err(Error::Broken(broken))
            if broken.role.is_reference() && matches!(first.attempt.reply, Reply::Known(_)) =>
        {
            context
                .judge
                .note(format!("{broken}, so the input was not shrunk"));
            (minimizer.best, minimizer.minimal) = (Some(minimizer.confirm(first)?), Minimal::No);
        }
        Err(Error::Broken(broken)) if !broken.role.is_reference() && minimizer.has_failure() => {
            context.judge.note(format!("{broken} on a smaller input"));
        }
        Err(error) => return Err(error),
    }
    let judgement = minimizer.best.take().unwrap_or_else(|| {
        let Failure { trial, attempt } = minimizer.trail.best().clone();
        attempt.into_judgement(trial.input, Ruling::Undecided(Doubt::Unconfirmed))
    });
    if let Ruling::Pass(basis) = judgement.ruling {
        context
            .is_solution_slow
            .fetch_or(counted.verdict == Verdict::TimeLimit, Relaxed);
        (counted.verdict, counted.basis, counted.outcome) =
            (Verdict::Ok, basis, judgement.evidence.outcome.clone());
    }
    lock(&context.statistics).count(context.problem, &candidate, &counted);

    let shrunk = judgement.evidence.input != candidate.trial.input;
    let trial = if shrunk {
        Trial::new(judgement.evidence.input.clone())
    } else {
        candidate.trial
    };
    let flaky = match minimizer.is_flaky(&trial, &judgement) {
        Err(Error::Cancelled) => false,
        flaky => flaky?,
    };
    let minimal = if flaky {
        Minimal::No
    } else {
        minimizer.minimal
    };
    Ok(Finding {
        flaky,
        ..Finding::new(
            context.problem,
            judgement,
            candidate.origin,
            shrunk,
            minimal,
        )
    })
}

struct Minimizer<'m, 'a> {
    context: &'a Context<'a>,
    runners: &'m mut [CaseRunner<'a>],
    reach: Reach<'m>,
    deadline: Duration,
    trail: Trail,
    /// The ruling so far, and how small its input is known to be.
    best: Option<Judgement>,
    minimal: Minimal,
}

impl Minimizer<'_, '_> {
    fn run(&mut self) -> Result<()> {
        let mut is_finished = self.shrink_and_confirm()?;
        // A smaller failure that is unlike this one is worth looking for only once it stands.
        while is_finished && self.has_failure() {
            let variants = Variants::of(self.context, self.trail.best(), self.deadline);
            let smaller = match proof::prove(
                &variants,
                &mut self.runners[0],
                &self.trail.best().trial.input,
            )? {
                Proof::NothingSmaller => {
                    self.minimal = Minimal::Proven;
                    return Ok(());
                }
                Proof::Smallest(failure) => {
                    self.keep_if_confirmed(*failure, Minimal::Proven)?;
                    return Ok(());
                }
                Proof::Open => restart::find_smaller(
                    &variants,
                    self.runners,
                    &self.trail.best().trial.input,
                    self.reach,
                )?,
            };
            let Some(smaller) = smaller else { break };
            self.trail = Trail::new(smaller);
            is_finished = self.shrink(false)?;
            let minimal = Minimal::local_if(is_finished);
            is_finished &= self.keep_if_confirmed(self.trail.best().clone(), minimal)?;
        }
        Ok(())
    }

    fn has_failure(&self) -> bool {
        self.best
            .as_ref()
            .is_some_and(|it| it.ruling == Ruling::Fail)
    }

    /// Returns whether the best ruling is on a local minimum of quick runs.
    fn shrink_and_confirm(&mut self) -> Result<bool> {
        let suspected = self.trail.best().attempt.verdict;
        let is_finished = suspected != Verdict::Ok && self.shrink(false)?;
        // Shrinking may have ended where a fresh process passes, as at the edge of the stack, or
        // where the reference is in doubt. Then a larger input may still be a certain failure.
        for (steps_back, failure) in self.trail.fallbacks().into_iter().enumerate() {
            let judgement = self.confirm(failure.clone())?;
            let (ruling, verdict) = (judgement.ruling.clone(), judgement.evidence.verdict);
            if ruling == Ruling::Fail
                || self.best.as_ref().is_none_or(|best| best.doubt().is_none())
            {
                self.minimal = Minimal::local_if(is_finished && steps_back == 0);
                self.best = Some(judgement);
            }
            if ruling != Ruling::Fail {
                continue;
            }
            if verdict == suspected && steps_back == 0 {
                return Ok(is_finished);
            }
            // Given its whole time, a timeout may have failed in another way.
            self.trail =
                Trail::new(failure.as_judged(self.best.as_ref().expect("it was just set")));
            let is_finished = (verdict != suspected || !verdict.is_overrun())
                && self.shrink(verdict == suspected)?;
            if self.trail.is_shrunk() {
                self.keep_if_confirmed(self.trail.best().clone(), Minimal::local_if(is_finished))?;
            }
            break;
        }
        Ok(false)
    }

    fn shrink(&mut self, confirms_each: bool) -> Result<bool> {
        let variants = Variants::of(self.context, self.trail.best(), self.deadline);
        variants.shrink(&mut self.runners[0], &mut self.trail, confirms_each)
    }

    fn keep_if_confirmed(&mut self, failure: Failure, minimal: Minimal) -> Result<bool> {
        let judgement = self.confirm(failure)?;
        let stands = judgement.ruling == Ruling::Fail;
        if stands {
            (self.best, self.minimal) = (Some(judgement), minimal);
        }
        Ok(stands)
    }

    fn confirm(&mut self, Failure { trial, mut attempt }: Failure) -> Result<Judgement> {
        let (context, runner) = (self.context, &mut self.runners[0]);
        context.tell(SearchEvent::Confirming {
            verdict: attempt.verdict,
        });
        // A crash or a hang needs no answer. But it reads better with one, a brute force may crash
        // too, and the saved case is to have its answer compared once the solution gives one.
        let measure = &context.problem.measure;
        if matches!(attempt.reply, Reply::None) && trial.case.is_none() {
            let sizes = measure.of_text(&trial.input);
            if (self.reach)(&sizes)
                || measure.is_modest(&sizes) && !context.judge.reference.limits.bars(&sizes)
            {
                attempt.reply = runner.ask(&trial.input, Mode::Quick, context.reference_time())?;
            }
        }
        runner.confirm(trial, attempt)
    }

    /// Whether further fresh processes pass. Near the edge of a limit that would mean nothing.
    fn is_flaky(
        &mut self,
        trial: &Trial,
        Judgement { ruling, evidence }: &Judgement,
    ) -> Result<bool> {
        if *ruling != Ruling::Fail || ran_out(&evidence.outcome) {
            return Ok(false);
        }
        let deadline = self.context.now() + FRESH_RUNS_TIME.saturating_sub(evidence.outcome.wall);
        for _ in (1..FRESH_RUNS).take_while(|_| self.context.now() < deadline) {
            let reply = evidence.expected.clone().map_or(Reply::None, Reply::Known);
            if self.runners[0].attempt_fairly(trial, reply)?.verdict == Verdict::Ok {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
