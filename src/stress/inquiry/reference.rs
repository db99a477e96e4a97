//! Deciding whether the reference's answer can be held against the solution.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use super::{Inquiry, Trail};
use crate::judge::{Evidence, Objection, Result, Role, Verdict, as_text};
use crate::spec::{Caps, Input, Spec};
use crate::stress::Limit;
use crate::stress::examiner::Reference;
use crate::stress::extent::is_within;
use crate::stress::kept::Memory;

/// From here on, an input has enough parts for a bit mask over them to overflow.
const MASK_BITS: usize = 31;
/// Of this many random inputs, the largest few that are smaller than a failure are tried.
const NEIGHBOUR_DRAWS: u64 = 240;
const NEIGHBOURS: usize = 40;
/// Far above any mask, an exponential brute force has long since timed out.
const LONGEST_WITH_NEIGHBOURS: usize = 300;
/// Beside a crash, an answer is only for show, and is not worked for beyond this length.
const LONGEST_FOR_SHOW: usize = 16;

impl Inquiry<'_, '_> {
    /// Whether the trail's best input has its verdict from a program, which may be wrong.
    fn rests_on_reference(&self, trail: &Trail) -> bool {
        let best = trail.best();
        self.session.problem.has(Role::Reference)
            && !trail.has_stored_answer()
            && best.verdict == Verdict::WrongAnswer
            && best.expected.is_some()
    }

    /// The usual patience, and what the reference is remembered to have taken over this input.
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
        if self.session.may_overflow_unseen() && is_overflowed_answer(trail.best()) {
            let message = "its answer is the solution's, cut down to a fixed width".to_owned();
            let limit = Limit {
                extent: self.extent_of(input),
                verdict: Verdict::RuntimeError,
                message,
            };
            self.session.knowledge().reach.add_limit(limit);
            return Ok(false);
        }
        match self.session.jury.sanitizer_finding(input, time)? {
            Some(outcome) => self
                .explain_sanitizer_finding(input.clone(), outcome, time)
                .map(|()| false),
            None => self.is_clear_of_sign_bit(input, time),
        }
    }

    /// In C++ `1 << 31` is no error, only negative. It shows by the shift too far just above it.
    fn is_clear_of_sign_bit(&mut self, text: &[u8], time: Duration) -> Result<bool> {
        let (session, extent) = (self.session, self.extent_of(text));
        let is_near = |size: u128| matches!(size, 30..=33 | 62..=65);
        let Some((spec, _)) = session
            .read(text)
            .filter(|_| is_near(extent.length as u128) || is_near(extent.value))
        else {
            return Ok(true);
        };
        let above = Caps {
            length: extent.length + 1,
            value: extent.value.saturating_add(1),
        };
        for (input, _) in (0..4).filter_map(|seed| spec.largest(seed, above).ok()) {
            let finding = session
                .jury
                .sanitizer_finding(spec.write(&input).as_bytes(), time)?;
            if let Some(shift) =
                finding.filter(|finding| as_text(&finding.stderr).contains("shift"))
            {
                session
                    .knowledge()
                    .reach
                    .add_limit(Limit::of_crash(extent, &shift));
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the brute force gets up to the size of the trail's best input without giving out.
    pub(super) fn is_within_reach(&mut self, trail: &Trail) -> Result<bool> {
        // A saved case was climbed to when it was found.
        if !self.rests_on_reference(trail) || trail.case().is_some_and(|case| case.is_saved()) {
            return Ok(true);
        }
        let input = &trail.best().input;
        let patience = self.patience_for(input);
        Ok(self.climb_to(input, patience)? && self.answers_neighbours(input, patience)?)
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
                && self.climb_to(&best.input, session.patience().unwrap_or_default())?
        {
            best.expected = self.examiners[0]
                .ask(&best.input, session.patience())?
                .answer();
        }
        Ok(())
    }

    /// Takes the brute force up to this input's size in small steps. Returns whether it got there.
    fn climb_to(&mut self, text: &[u8], patience: Duration) -> Result<bool> {
        let (session, extent) = (self.session, self.extent_of(text));
        let is_past_limit = || session.knowledge().reach.is_past_limit(extent);
        let steps = session.knowledge().reach.steps_to(extent);
        if let Some((spec, _)) = session.read(text) {
            let inputs = steps
                .into_iter()
                .flat_map(|caps| (0..2).filter_map(move |seed| spec.largest(seed, caps).ok()));
            for (input, _) in inputs.take_while(|_| !is_past_limit()) {
                if is_within(spec.extent(&input), extent) {
                    self.copes_with(spec, &input, patience)?;
                }
            }
        }
        Ok(!is_past_limit())
    }

    /// Whether the brute force answers random inputs with a few parts less than this one.
    ///
    /// A loop over masks that stops at its first hit is quick on most inputs, so it may have
    /// climbed past its size unnoticed. On some of these it runs to the end, and is too slow.
    fn answers_neighbours(&mut self, text: &[u8], patience: Duration) -> Result<bool> {
        let session = self.session;
        let Some((spec, failure)) = session
            .read(text)
            .filter(|_| session.problem.has_brute_force())
        else {
            return Ok(true);
        };
        let (items, extent) = (spec.size(&failure).items, spec.extent(&failure));
        if !(MASK_BITS..=LONGEST_WITH_NEIGHBOURS).contains(&items) {
            return Ok(true);
        }
        let draws = (0..NEIGHBOUR_DRAWS).filter_map(|seed| {
            let caps = Caps {
                length: extent.length.min(MASK_BITS - 1),
                value: [extent.value.max(3), 30, 1000][seed as usize % 3],
            };
            spec.generate(seed, caps).ok()
        });
        let mut neighbours: Vec<_> = draws
            .filter(|input| spec.size(input).items < items)
            .collect();
        neighbours.sort_by_cached_key(|input| Reverse(spec.size(input).items));
        for input in neighbours.iter().take(NEIGHBOURS) {
            // A limit that is already known, on values say, is not news about this failure.
            let is_known = session.knowledge().reach.is_past_limit(spec.extent(input));
            if !is_known && !self.copes_with(spec, input, patience)? {
                let limit = Limit::too_slow(extent);
                session.knowledge().reach.add_limit(limit);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Asks the reference, and notes a limit if it gives out. Returns whether it was in time.
    fn copes_with(&mut self, spec: &Spec, input: &Input, patience: Duration) -> Result<bool> {
        let text = spec.write(input).into_bytes();
        if self.examiners[0].juror.objection_to_input(&text)?.is_some() {
            return Ok(true);
        }
        match self.examiners[0].ask(&text, Some(patience))? {
            Reference::TooSlow => {
                self.session
                    .knowledge()
                    .reach
                    .add_limit(Limit::too_slow(spec.extent(input)));
                return Ok(false);
            }
            Reference::Failed(outcome) => self.explain_crash(text, *outcome)?,
            Reference::Answered(..) | Reference::Silent => {}
        }
        Ok(true)
    }
}

/// Whether the expected number is just what the actual one becomes in 32 bits, 64 bits or a double.
fn is_overflowed_answer(evidence: &Evidence) -> bool {
    let (Some(Objection::Differs(difference, _)), Some(expected)) =
        (&evidence.objection, &evidence.expected)
    else {
        return false;
    };
    let number = |text: &[u8], token: &Option<Range<usize>>| {
        as_text(&text[token.clone()?]).parse::<i128>().ok()
    };
    let numbers = number(expected, &difference.expected)
        .zip(number(&evidence.outcome.stdout, &difference.actual));
    numbers.is_some_and(|(expected, actual)| {
        // JavaScript prints the shortest digits that read back as its double.
        let is_rounded = expected as f64 == actual as f64 && actual as f64 as i128 != actual;
        expected != actual
            && (expected == (actual as i32).into()
                || expected == (actual as i64).into()
                || is_rounded)
    })
}
