//! Making a failing input smaller, and proving that it is the smallest.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Inquiry;
use crate::judge::{Broken, Case, Error, Evidence, Result, Role, Verdict};
use crate::run::Start;
use crate::spec::{Caps, Input, Spec};
use crate::stress::examiner::{Examiner, Reference};
use crate::stress::extent::is_within;
use crate::stress::tally::MOST_FOR_PROOF;
use crate::stress::{Limit, Progress, Session};

/// A timeout on an input this short is a hang or exponential time, and worth shrinking.
const HANG_BYTES: usize = 400;
/// A run on such an input that takes this long is taken for the same hang.
const HANG_TIME: Duration = Duration::from_millis(60);
const HANG_BUDGET: Duration = Duration::from_millis(1500);
/// A proof that would take longer is not worth the wait.
const PROOF_BUDGET: Duration = Duration::from_millis(400);

/// A failure as it was found, and ever smaller ones that it was shrunk to.
pub struct Trail {
    steps: Vec<Evidence>,
    /// The stored case that the first step is.
    case: Option<Case>,
}

impl Trail {
    pub fn new(found: Evidence, case: Option<Case>) -> Self {
        Self {
            steps: vec![found],
            case,
        }
    }

    pub fn best(&self) -> &Evidence {
        &self.steps[self.steps.len() - 1]
    }

    pub fn best_mut(&mut self) -> &mut Evidence {
        self.steps.last_mut().expect("a trail is never empty")
    }

    pub fn into_best(mut self) -> Evidence {
        self.steps.swap_remove(self.steps.len() - 1)
    }

    pub fn is_shrunk(&self) -> bool {
        self.steps.len() > 1
    }

    /// The stored case that the best input is, if it has not been shrunk.
    pub fn case(&self) -> Option<&Case> {
        self.case.as_ref().filter(|_| !self.is_shrunk())
    }

    /// Gives up the best input for a larger one, if there is one.
    pub fn step_back(&mut self) -> bool {
        // Each look at a timeout costs the whole limit.
        let keep = if self.best().verdict == Verdict::TimeLimit {
            1
        } else {
            self.steps.len() - 1
        };
        self.is_shrunk() && {
            self.steps.truncate(keep);
            true
        }
    }

    /// Only steps that differ by a fifth are kept, so all of them take a few times the first.
    fn push(&mut self, smaller: Evidence) {
        if let [.., before, last] = &self.steps[..]
            && last.input.len() * 5 > before.input.len() * 4
        {
            self.steps.pop();
        }
        self.steps.push(smaller);
    }
}

impl<'a> Session<'a> {
    /// The narrowest spec that reads `text`, and the value that it reads.
    fn read(&self, text: &[u8]) -> Option<(&'a Spec, Input)> {
        let text = str::from_utf8(text).ok()?;
        let specs = [&self.problem.spec, &self.problem.full_spec];
        specs
            .into_iter()
            .flatten()
            .find_map(|spec| Some((spec, spec.read(text).ok()?)))
    }

    /// Offers `still_fails` ever smaller valid inputs, and returns whether it ran out of them in time.
    pub(super) fn shrink_text(
        &self,
        text: &[u8],
        budget: Duration,
        examiner: &mut Examiner,
        mut still_fails: impl FnMut(&mut Examiner, Vec<u8>, Caps) -> Result<bool>,
    ) -> Result<bool> {
        let Some((spec, input)) = self.read(text) else {
            return Ok(false);
        };
        let started = Instant::now();
        let mut error = None;
        let shrunk = spec.shrink(input, |candidate| {
            if started.elapsed() > budget {
                return ControlFlow::Break(());
            }
            let text = spec.write(candidate).into_bytes();
            let valid = examiner
                .juror
                .objection_to_input(&text)
                .map(|objection| objection.is_none());
            match valid
                .and_then(|valid| Ok(valid && still_fails(examiner, text, spec.extent(candidate))?))
            {
                Ok(fails) => ControlFlow::Continue(fails),
                Err(cause) => {
                    error = Some(cause);
                    ControlFlow::Break(())
                }
            }
        });
        error.map_or(Ok(shrunk.finished), Err)
    }
}

impl Inquiry<'_, '_> {
    /// Shrinks the trail's best input without changing its verdict. Returns whether it finished.
    pub(super) fn shrink(&mut self, trail: &mut Trail, start: Start, within: Caps) -> Result<bool> {
        let session = self.session;
        let Evidence {
            verdict,
            input,
            expected,
            outcome,
            ..
        } = trail.best();
        let (verdict, input) = (*verdict, input.clone());
        let asks = verdict == Verdict::WrongAnswer
            && expected.is_some()
            && session.problem.has_reference();
        let judgeable = verdict != Verdict::WrongAnswer || asks || self.warm.juror.has_checker();
        if !judgeable || verdict == Verdict::TimeLimit && input.len() > HANG_BYTES {
            return Ok(false);
        }
        let (budget, time) = match verdict {
            Verdict::TimeLimit => (HANG_BUDGET.min(session.search.shrink_time), HANG_TIME),
            // A smaller input that hangs instead must not use up the budget.
            _ => (
                session.search.shrink_time,
                outcome.cpu * 3 + Duration::from_secs(1),
            ),
        };
        let time = Some(time.min(session.solution.limits(session.problem.limits).time));
        let patience = session
            .patience()
            .map(|patience| patience + self.time_to_answer(&input));

        let examiner = if matches!(start, Start::Cold) {
            &mut self.fresh
        } else {
            &mut *self.warm
        };
        (session.progress)(Progress::Shrinking(verdict, input.len()));
        session.shrink_text(&input, budget, examiner, |examiner, text, extent| {
            if !is_within(extent, within) || asks && session.knowledge().reach.is_past_limit(extent)
            {
                return Ok(false);
            }
            let reference = if asks {
                examiner.ask(&text, patience)?
            } else {
                Reference::Silent
            };
            if matches!(reference, Reference::TooSlow) {
                session.knowledge().reach.add_limit(Limit {
                    extent,
                    verdict: Verdict::TimeLimit,
                });
            }
            let expected = reference.answer();
            if asks && expected.is_none() {
                return Ok(false);
            }
            let evidence = examiner.judge(text, expected, None, time)?;
            session
                .knowledge()
                .tally
                .note_if_passed(&evidence, session.problem.has_reference());
            let fails = evidence.verdict == verdict;
            if fails {
                (session.progress)(Progress::Shrinking(verdict, evidence.input.len()));
                trail.push(evidence);
            }
            Ok(fails)
        })
    }

    /// Tries the inputs that are smaller than the best. Returns whether all of them pass.
    ///
    /// They come in order, so one that fails in the same way is itself the smallest.
    pub(super) fn prove(&mut self, trail: &mut Trail) -> Result<bool> {
        let session = self.session;
        let (Some(spec), Ok(best)) = (
            &session.problem.full_spec,
            str::from_utf8(&trail.best().input),
        ) else {
            return Ok(false);
        };
        let Ok(size) = spec.read(best).map(|input| spec.size(&input)) else {
            return Ok(false);
        };
        let started = Instant::now();
        let mut enumeration = spec.enumerate(Caps::NONE);
        let (mut untried, mut is_all, mut is_near) = (Vec::new(), true, false);
        for (count, input) in enumeration
            .by_ref()
            .take_while(|input| spec.size(input) < size)
            .enumerate()
        {
            if count == MOST_FOR_PROOF || started.elapsed() > PROOF_BUDGET / 8 {
                is_all = false;
                break;
            }
            is_near = spec.size(&input).items == size.items;
            let text = spec.write(&input).into_bytes();
            untried.extend((!session.knowledge().tally.has_passed(&text)).then_some(text));
        }
        is_all &= !enumeration.gave_up();

        // Even with no proof in sight, a first few are worth trying if they get as long as the
        // best: failures scattered along a range are what a shrinker steps over.
        let least = if is_near {
            PROOF_BUDGET / 2
        } else {
            Duration::ZERO
        };
        let (started, total) = (Instant::now(), untried.len() as u32);
        for (text, done) in untried.into_iter().zip(0..) {
            let spent = started.elapsed();
            let may_finish = is_all
                && (done < 16 || spent / done * total <= PROOF_BUDGET)
                && spent < PROOF_BUDGET * 2;
            if !may_finish && spent >= least {
                return Ok(false);
            }
            if self.warm.juror.objection_to_input(&text)?.is_some() {
                continue;
            }
            let expected = self.warm.ask(&text, session.patience())?.answer();
            let is_complete = expected.is_some() || !session.problem.has_reference();
            let evidence = self.warm.judge(text, expected, None, None)?;
            if evidence.verdict == trail.best().verdict && session.read(&evidence.input).is_some() {
                trail.push(evidence);
                return Ok(true);
            }
            if evidence.verdict != Verdict::Ok || !is_complete {
                return Ok(false);
            }
        }
        Ok(is_all)
    }

    /// Finds a small input on which the checker fails too.
    pub(super) fn shrink_checker_failure(
        &mut self,
        mut broken: Box<Broken>,
    ) -> Result<Box<Broken>> {
        let session = self.session;
        let input = broken.evidence.input.clone();
        session.shrink_text(
            &input,
            session.search.shrink_time,
            self.warm,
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
                        Ok(true)
                    }
                    other => other.map(|()| false),
                }
            },
        )?;
        Ok(broken)
    }
}
