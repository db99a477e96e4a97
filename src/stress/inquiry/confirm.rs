//! Repeating a failure in fresh processes, with nothing else running.

use std::time::{Duration, Instant};

use super::trail::Trail;
use super::{Inquiry, is_overrun};
use crate::judge::{Evidence, Reply, Result, Role, Verdict};

/// A failure is repeated this often, to notice a flaky solution.
const REPEATS: usize = 3;
/// And this often, before one that has not recurred is given up.
const MOST_REPEATS: usize = 40;
/// Repeating stops early once it has taken this long.
const REPEAT_BUDGET: Duration = Duration::from_millis(500);

/// How a failing input fared in fresh processes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Confirmation {
    pub runs: usize,
    pub failures: usize,
}

impl Inquiry<'_, '_> {
    /// Runs the best input afresh. A failure replaces the evidence that the trail has for it.
    pub(super) fn confirm(&mut self, trail: &mut Trail) -> Result<Confirmation> {
        if trail.best().verdict == Verdict::WrongAnswer
            && trail.best().expected.is_some()
            && !trail.has_stored_answer()
        {
            self.refresh_answer(trail.best_mut())?;
        }
        // Near the edge of a limit a run may go either way, which is not flakiness.
        let Evidence {
            verdict, outcome, ..
        } = trail.best();
        let is_at_edge = is_overrun(*verdict) || outcome.overflowed_stack();
        let mut confirmation = Confirmation::default();
        self.repeat(
            trail,
            &mut confirmation,
            if is_at_edge { 1 } else { REPEATS },
            REPEAT_BUDGET,
        )?;
        Ok(confirmation)
    }

    /// For a failure that did not recur: whether it was real all the same.
    ///
    /// If only a warm run ever failed, the fault may lie with warm runs, and they are given up.
    pub(super) fn is_flaky(
        &mut self,
        trail: &mut Trail,
        confirmation: &mut Confirmation,
    ) -> Result<bool> {
        let Evidence {
            verdict,
            outcome,
            input,
            expected,
            ..
        } = trail.best();
        if is_overrun(*verdict) {
            return Ok(false);
        }
        // The answer may have been refreshed since, so the output is judged again.
        let rules = self.session.problem.rules_of(trail.case());
        let was_warm = outcome.warm;
        if self
            .fresh
            .juror
            .rule(input.clone(), expected.clone(), outcome.clone(), rules)?
            .verdict
            == Verdict::Ok
        {
            return Ok(false);
        }
        self.repeat(trail, confirmation, MOST_REPEATS, REPEAT_BUDGET * 2)?;
        if !was_warm {
            confirmation.runs += 1;
            confirmation.failures += 1;
        } else if confirmation.failures == 0 {
            self.session.solution.audited.distrust();
        }
        Ok(confirmation.failures > 0)
    }

    fn repeat(
        &mut self,
        trail: &mut Trail,
        confirmation: &mut Confirmation,
        times: usize,
        budget: Duration,
    ) -> Result<()> {
        let started = Instant::now();
        for _ in 0..times {
            let Evidence {
                input, expected, ..
            } = trail.best();
            let again = self
                .fresh
                .judge(input.clone(), expected.clone(), trail.case(), None)?;
            confirmation.runs += 1;
            if trail.best().verdict == Verdict::TimeLimit
                && again.verdict == Verdict::Ok
                && !trail.is_shrunk()
            {
                self.session
                    .count(&again, self.extent_of(&again.input), &trail.origin);
                self.session.knowledge().tally.is_solution_slow = true;
            }
            if again.verdict != Verdict::Ok {
                confirmation.failures += 1;
                *trail.best_mut() = again;
            }
            if started.elapsed() > budget {
                break;
            }
        }
        Ok(())
    }

    /// Replaces an answer that was kept, or came from a warm run, by a fresh process's.
    fn refresh_answer(&mut self, evidence: &mut Evidence) -> Result<()> {
        let session = self.session;
        let Some(reference) = session.jury.member(Role::Reference) else {
            return Ok(());
        };
        let Some(fresh) = self.fresh.ask(&evidence.input, None)?.answer() else {
            return Ok(());
        };
        if evidence.expected.replace(fresh.clone()).as_ref() == Some(&fresh)
            || self.fresh.juror.has_checker()
        {
            return Ok(());
        }
        for _ in 0..REPEATS {
            if let Reply::Answer(again) = self.fresh.juror.consult(&evidence.input, None)?
                && session
                    .problem
                    .rules
                    .comparison
                    .difference(&fresh, &again.stdout)
                    .is_some()
            {
                let what = "gives different answers to the same input";
                return Err(session
                    .jury
                    .blame(Role::Reference, what, &evidence.input, *again));
            }
        }
        reference.distrust();
        session.kept.forget();
        Ok(())
    }
}
