//! Telling a brute force's limit from its bug.

use std::ops::ControlFlow::Continue;
use std::time::Duration;

use super::Inquiry;
use crate::judge::{Result, Role, Verdict, is_overflow, is_plain_crash};
use crate::run::Outcome;
use crate::spec::Caps;
use crate::stress::Limit;
use crate::stress::examiner::Reference;
use crate::stress::extent::{NOTHING, is_within, join};

/// A brute force that fails within these caps fails on the smallest inputs.
const SMALLEST: Caps = Caps {
    length: 3,
    value: 3,
};
/// Learning where a brute force gives out is worth this much shrinking.
const SHRINK_BUDGET: Duration = Duration::from_millis(1000);
/// How many inputs just above a crash are tried, to see whether size is its cause.
const LARGER_TRIES: u64 = 16;

impl Inquiry<'_, '_> {
    /// Notes a limit at the input on which it showed, and at the one that this was shrunk to.
    fn add_limits(&self, inputs: [&[u8]; 2], outcome: &Outcome) {
        for input in inputs {
            let limit = Limit::of_crash(self.extent_of(input), outcome);
            self.session.knowledge().reach.add_limit(limit);
        }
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
            || is_plain_crash(&outcome) && self.answers_larger(&input)?;
        if !is_at_fault {
            self.add_limits([&found, &input], &outcome);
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
    pub(super) fn explain_sanitizer_finding(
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
        if self.is_among_smallest(&input) || !overflows && self.answers_larger(&input)? {
            return Err(session.jury.blame(
                Role::Reference,
                "has undefined behaviour",
                &input,
                outcome,
            ));
        }
        self.add_limits([&found, &input], &outcome);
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

    /// Whether the brute force soundly answers an input that is as large in every field.
    fn answers_larger(&mut self, input: &[u8]) -> Result<bool> {
        let (session, extent) = (self.session, self.extent_of(input));
        let patience = session.patience().unwrap_or_default();
        let mut witnesses = session.knowledge().tally.answered_above(extent);
        if let Some((spec, crash)) = session.read(input) {
            // Inputs come smallest first, so a bug may well show before any larger one is tried.
            let larger = (0..LARGER_TRIES).filter_map(|seed| {
                let value = extent.value.saturating_mul(2).saturating_add(3);
                spec.largest(
                    seed / 2,
                    Caps {
                        length: extent.length + seed as usize % 2,
                        value,
                    },
                )
                .ok()
            });
            witnesses.extend(larger.map(|(input, _)| spec.write(&input).into_bytes()));
            let read = |text: &[u8]| spec.read(str::from_utf8(text).ok()?).ok();

            witnesses
                .retain(|text| read(text).is_some_and(|other| spec.is_no_larger(&crash, &other)));
        }
        for witness in witnesses {
            if self.examiners[0]
                .juror
                .objection_to_input(&witness)?
                .is_some()
            {
                continue;
            }
            match self.examiners[0].ask(&witness, Some(patience))? {
                // Writing past a small array may go unnoticed for a few sizes.
                Reference::Answered(..)
                    if session
                        .jury
                        .sanitizer_finding(&witness, patience)?
                        .is_none() =>
                {
                    return Ok(true);
                }
                Reference::TooSlow => break,
                _ => {}
            }
        }
        Ok(false)
    }
}
