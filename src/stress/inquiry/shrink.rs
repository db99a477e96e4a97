//! Making a failing input smaller.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use super::{Inquiry, Trail, is_overrun};
use crate::judge::{Broken, Error, Evidence, Result, Role, Verdict};
use crate::run::Start;
use crate::spec::Caps;
use crate::stress::examiner::Examiner;
use crate::stress::extent::is_within;
use crate::stress::{Progress, Session};

/// A timeout on an input this short is a hang or exponential time, and worth shrinking.
const HANG_BYTES: usize = 20_000;
/// A run on such an input that takes this long is taken for the same hang.
const HANG_TIME: Duration = Duration::from_millis(200);
const HANG_BUDGET: Duration = Duration::from_secs(2);
/// Values up to this are no cause of time or memory by their size alone.
const MODEST_VALUE: u128 = 1000;
/// Each run that overruns a limit is slow, so shrinking one gets only this long.
const OVERRUN_BUDGET: Duration = Duration::from_secs(4);
/// An input with more values and characters than this is not going to be traced by hand.
pub const TRACEABLE_ITEMS: usize = 200;
/// Shrinking such an input stops when it has not lost a twentieth in such a time and so many runs.
const STALLS: [(Duration, usize); 2] = [
    (Duration::from_millis(1200), 150),
    (Duration::from_secs(3), 25),
];

/// How large a candidate is.
pub struct Measure {
    extent: Caps,
    items: usize,
}

impl Session<'_> {
    /// Whether the reference is needed to tell if another input fails in the same way.
    pub(super) fn needs_answer(&self, failure: &Evidence) -> bool {
        failure.verdict == Verdict::WrongAnswer
            && failure.expected.is_some()
            && self.problem.has_reference()
    }
    /// Offers `still_fails` ever smaller valid inputs, and returns whether it ran out of them in time.
    pub(super) fn shrink_text(
        &self,
        text: &[u8],
        budget: Duration,
        examiner: &mut Examiner,
        mut still_fails: impl FnMut(&mut Examiner, Vec<u8>, &Measure) -> Result<ControlFlow<(), bool>>,
    ) -> Result<bool> {
        let Some((spec, input)) = self.read(text) else {
            return Ok(false);
        };
        let started = Instant::now();
        let mut error = None;
        let shrunk = spec.shrink(input, |candidate| {
            if started.elapsed() > budget {
                return Break(());
            }
            let text = spec.write(candidate).into_bytes();
            let valid = examiner
                .juror
                .objection_to_input(&text)
                .map(|objection| objection.is_none());
            let measure = Measure {
                extent: spec.extent(candidate),
                items: spec.size(candidate).items,
            };
            let flow = valid.and_then(|valid| {
                if valid {
                    still_fails(examiner, text, &measure)
                } else {
                    Ok(Continue(false))
                }
            });
            flow.unwrap_or_else(|cause| {
                error = Some(cause);
                Break(())
            })
        });
        error.map_or(Ok(shrunk.finished), Err)
    }
}

impl Inquiry<'_, '_> {
    /// Shrinks the trail's best input without changing its verdict, and without leaving `within`.
    /// Returns whether it came to a local minimum.
    pub(super) fn shrink(&mut self, trail: &mut Trail, start: Start, within: Caps) -> Result<bool> {
        let session = self.session;
        let found = trail.best();
        let (verdict, input, asks) = (
            found.verdict,
            found.input.clone(),
            session.needs_answer(found),
        );
        let is_judgeable =
            verdict != Verdict::WrongAnswer || asks || self.fresh.juror.has_checker();
        if !is_judgeable || verdict == Verdict::TimeLimit && input.len() > HANG_BYTES {
            return Ok(false);
        }
        let budget = session
            .search
            .shrink_time
            .saturating_sub(session.elapsed().saturating_sub(self.started));
        let budget = match verdict {
            Verdict::TimeLimit => budget.min(HANG_BUDGET),
            Verdict::MemoryLimit | Verdict::OutputLimit => budget.min(OVERRUN_BUDGET),
            _ => budget,
        };
        // A smaller input that hangs instead must not use up the budget.
        let time = if verdict == Verdict::TimeLimit {
            HANG_TIME
        } else {
            found.outcome.cpu * 3 + Duration::from_secs(1)
        };
        let patience = session.patience().map(|_| self.patience_for(&input));

        // Lowering the large values of an overrun would only find the edge of the limit.
        let keeps_values = is_overrun(verdict) && self.extent_of(&input).value > MODEST_VALUE;
        // A warm run that overruns is made again in a fresh process anyway.
        let examiner = if matches!(start, Start::Cold) || is_overrun(verdict) {
            &mut self.fresh
        } else {
            &mut self.examiners[0]
        };
        let mut items = session
            .read(&input)
            .map_or(0, |(spec, input)| spec.size(&input).items);
        let mut unanswered = false;
        let (mut milestone, mut since, mut runs) = (items, Instant::now(), 0);
        (session.progress)(Progress::Shrinking(verdict, input.len()));
        let finished =
            session.shrink_text(&input, budget, examiner, |examiner, text, candidate| {
                if items > TRACEABLE_ITEMS
                    && STALLS
                        .iter()
                        .any(|stall| since.elapsed() > stall.0 && runs > stall.1)
                {
                    return Ok(Break(()));
                }
                let is_idle = keeps_values && candidate.items >= items;
                if is_idle || !is_within(candidate.extent, within) {
                    return Ok(Continue(false));
                }
                runs += 1;
                let evidence = examiner.retry(text, candidate.extent, asks, patience, time)?;
                unanswered |= evidence.is_none();
                let Some(evidence) = evidence.filter(|evidence| evidence.verdict == verdict) else {
                    return Ok(Continue(false));
                };
                (session.progress)(Progress::Shrinking(verdict, evidence.input.len()));
                trail.push(evidence);
                items = candidate.items;
                if items * 20 <= milestone * 19 {
                    (milestone, since, runs) = (items, Instant::now(), 0);
                }
                Ok(Continue(true))
            })?;
        // An input that only stayed because its neighbours have no answer is no minimum.
        Ok(finished && !is_overrun(verdict) && (trail.is_shrunk() || !unanswered))
    }

    /// Finds a small input on which the checker fails too.
    pub(super) fn shrink_checker_failure(
        &mut self,
        mut broken: Box<Broken>,
    ) -> Result<Box<Broken>> {
        let session = self.session;
        if broken.evidence.verdict == Verdict::TimeLimit {
            return Ok(broken);
        }
        let input = broken.evidence.input.clone();
        session.shrink_text(
            &input,
            session.search.shrink_time,
            &mut self.examiners[0],
            |examiner, text, _| {
                let expected = examiner.ask(&text, session.patience())?.answer();
                let judged = examiner.judge(text, expected, None, None);
                match judged.and_then(|evidence| {
                    examiner
                        .juror
                        .verify_checker(&evidence, &session.problem.rules)
                }) {
                    Err(Error::Broken(smaller)) if smaller.role == Role::Checker => {
                        broken = smaller;
                        Ok(Continue(true))
                    }
                    other => other.map(|()| Continue(false)),
                }
            },
        )?;
        Ok(broken)
    }
}
