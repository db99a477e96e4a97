//! Deciding whether the brute force can be believed, and what its failures mean.

use std::ops::ControlFlow::Continue;
use std::time::Duration;

use super::Inquiry;
use super::trail::Trail;
use crate::judge::{Result, Role, Verdict, is_plain_crash};
use crate::run::Outcome;
use crate::spec::Caps;
use crate::stress::Limit;
use crate::stress::examiner::Reference;
use crate::stress::extent::{NOTHING, is_within, join};
use crate::stress::kept::Memory;

/// A brute force that fails within these caps fails on the smallest inputs.
const SMALLEST: Caps = Caps {
    length: 3,
    value: 3,
};
/// Learning where a brute force gives out is worth this much shrinking.
const SHRINK_BUDGET: Duration = Duration::from_millis(1000);
/// Beside a crash, an answer is only for show, and is not worked for beyond this length.
const LONGEST_FOR_SHOW: usize = 16;

impl Inquiry<'_, '_> {
    /// Whether the trail's best input has its verdict from a program, which may be wrong.
    fn rests_on_reference(&self, trail: &Trail) -> bool {
        let (best, is_stored) = (
            trail.best(),
            trail.case().is_some_and(|case| case.answer.is_some()),
        );
        self.session.problem.has(Role::Reference)
            && !is_stored
            && best.verdict == Verdict::WrongAnswer
            && best.expected.is_some()
    }

    /// The usual patience, or the time limit for a trusted reference, and what the reference is remembered to have taken over this input.
    pub(super) fn patience_for(&self, input: &[u8]) -> Duration {
        let taken = match self.session.kept.recall(input) {
            Some(Memory::Answered(_, time)) => time,
            _ => Duration::ZERO,
        };
        self.session
            .patience()
            .unwrap_or(self.session.problem.limits.time)
            + taken
    }

    /// Whether the answer to the trail's best input came without undefined behaviour.
    pub(super) fn is_reference_clean(&mut self, trail: &Trail) -> Result<bool> {
        if !self.rests_on_reference(trail) {
            return Ok(true);
        }
        let (input, time) = (&trail.best().input, self.patience_for(&trail.best().input));
        match self.session.jury.sanitizer_finding(input, time)? {
            Some(outcome) => self
                .explain_sanitizer_finding(input.clone(), outcome, time)
                .map(|()| false),
            None => Ok(true),
        }
    }

    /// Whether the brute force gets up to the size of the trail's best input without giving out.
    pub(super) fn is_within_reach(&mut self, trail: &Trail) -> Result<bool> {
        // A saved case was climbed to when it was found.
        if !self.rests_on_reference(trail) || trail.case().is_some_and(|case| case.is_saved()) {
            return Ok(true);
        }
        let input = &trail.best().input;
        self.climb_to(self.extent_of(input), self.patience_for(input))
    }

    /// Adds the right answer to a failure that was found without one, if that is safe.
    pub(super) fn add_answer(&mut self, trail: &mut Trail) -> Result<()> {
        let session = self.session;
        let best = trail.best_mut();
        if best.expected.is_some() || !session.problem.has_reference() {
            return Ok(());
        }
        let extent = self.extent_of(&best.input);
        let is_covered = session.knowledge().reach.covers(extent);
        if is_covered
            || extent.length <= LONGEST_FOR_SHOW
                && self.climb_to(extent, session.patience().unwrap_or_default())?
        {
            best.expected = self.examiners[0]
                .ask(&best.input, session.patience())?
                .answer();
        }
        Ok(())
    }

    /// Takes the brute force up to `extent` in small steps. Returns whether it got there.
    fn climb_to(&mut self, extent: Caps, patience: Duration) -> Result<bool> {
        let session = self.session;
        let steps = session.knowledge().reach.steps_to(extent);
        let Some(spec) = &session.problem.full_spec else {
            return Ok(!session.knowledge().reach.is_past_limit(extent));
        };
        for (caps, seed) in steps.into_iter().flat_map(|caps| [(caps, 0), (caps, 1)]) {
            let Ok((input, _)) = spec.largest(seed, caps) else {
                continue;
            };
            let text = spec.write(&input).into_bytes();
            if session.knowledge().reach.is_past_limit(extent) {
                break;
            }
            if !is_within(spec.extent(&input), extent)
                || self.examiners[0].juror.objection_to_input(&text)?.is_some()
            {
                continue;
            }
            match self.examiners[0].ask(&text, Some(patience))? {
                Reference::Failed(outcome) => self.explain_crash(text, *outcome)?,
                Reference::TooSlow => self.add_limit(&text, Verdict::TimeLimit),
                Reference::Answered(..) | Reference::Silent => {}
            }
        }
        Ok(!session.knowledge().reach.is_past_limit(extent))
    }

    fn add_limit(&self, input: &[u8], verdict: Verdict) {
        let extent = self.extent_of(input);
        self.session
            .knowledge()
            .reach
            .add_limit(Limit { extent, verdict });
    }

    /// The reference has crashed. That is an error if it is at fault, and else a new limit.
    pub(super) fn explain_crash(&mut self, mut input: Vec<u8>, mut outcome: Outcome) -> Result<()> {
        let session = self.session;
        let (verdict, found) = (Verdict::of_end(&outcome.end), input.clone());
        if verdict == Verdict::RuntimeError {
            session.shrink_text(
                &input.clone(),
                SHRINK_BUDGET,
                &mut self.examiners[0],
                |examiner, text, _| {
                    let Reference::Failed(again) = examiner.ask(&text, session.patience())? else {
                        return Ok(Continue(false));
                    };
                    (input, outcome) = (text, *again);
                    Ok(Continue(true))
                },
            )?;
        }
        let is_at_fault = verdict == Verdict::RuntimeError && !session.problem.has_brute_force()
            || self.is_among_smallest(&input)
            || is_plain_crash(&outcome) && self.has_answered_larger(&input)?;
        if !is_at_fault {
            self.add_limit(&found, verdict);
            self.add_limit(&input, verdict);
            return Ok(());
        }
        match self.fresh.ask(&input, None)? {
            Reference::Failed(fresh) => {
                Err(session
                    .jury
                    .blame(Role::Reference, "crashes", &input, *fresh))
            }
            _ if outcome.warm => {
                session
                    .jury
                    .member(Role::Reference)
                    .inspect(|reference| reference.distrust());
                Ok(())
            }
            _ => Err(session
                .jury
                .blame(Role::Reference, "crashes now and then", &input, outcome)),
        }
    }

    /// The brute force has undefined behaviour: a fault on the smallest inputs, and else a limit.
    fn explain_sanitizer_finding(
        &mut self,
        mut input: Vec<u8>,
        mut outcome: Outcome,
        time: Duration,
    ) -> Result<()> {
        let session = self.session;
        let (overflows, found) = (is_overflow(&outcome), input.clone());
        if !overflows {
            session.shrink_text(
                &input.clone(),
                SHRINK_BUDGET,
                &mut self.examiners[0],
                |_, text, _| {
                    let finding = session.jury.sanitizer_finding(&text, time)?;
                    let Some(again) = finding.filter(|again| !is_overflow(again)) else {
                        return Ok(Continue(false));
                    };
                    (input, outcome) = (text, again);
                    Ok(Continue(true))
                },
            )?;
        }
        if self.is_among_smallest(&input) || !overflows && self.has_answered_larger(&input)? {
            return Err(session.jury.blame(
                Role::Reference,
                "has undefined behaviour",
                &input,
                outcome,
            ));
        }
        self.add_limit(&found, Verdict::RuntimeError);
        self.add_limit(&input, Verdict::RuntimeError);
        Ok(())
    }

    fn is_among_smallest(&self, input: &[u8]) -> bool {
        self.session.problem.full_spec.as_ref().is_some_and(|spec| {
            let inputs = (0..4).filter_map(|seed| spec.largest(seed, SMALLEST).ok());
            is_within(
                self.extent_of(input),
                inputs
                    .map(|(input, _)| spec.extent(&input))
                    .fold(NOTHING, join),
            )
        })
    }

    /// Whether the brute force has soundly answered an input that is larger in every way.
    fn has_answered_larger(&self, input: &[u8]) -> Result<bool> {
        let session = self.session;
        let bulk = |text: &[u8]| {
            let spec = session.problem.full_spec.as_ref()?;
            let size = spec.size(&spec.read(str::from_utf8(text).ok()?).ok()?);
            Some(Caps {
                length: size.items,
                value: size.magnitude(),
            })
        };
        let witnesses = session
            .knowledge()
            .tally
            .answered_above(self.extent_of(input));
        for witness in witnesses {
            // Writing past a small array may go unnoticed for a few sizes.
            if bulk(input)
                .zip(bulk(&witness))
                .is_none_or(|(own, other)| is_within(own, other))
                && session
                    .jury
                    .sanitizer_finding(&witness, session.patience().unwrap_or_default())?
                    .is_none()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether a sanitizer saw a number or the stack grow too large, which is no mistake in a brute force.
fn is_overflow(finding: &Outcome) -> bool {
    let report = String::from_utf8_lossy(&finding.stderr);
    finding.overflowed_stack()
        || ["integer overflow", "shift", "outside the range"]
            .iter()
            .any(|sign| report.contains(sign))
}
