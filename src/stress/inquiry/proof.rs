//! Proving that no smaller input fails.

use std::time::{Duration, Instant};

use super::{Inquiry, Trail};
use crate::judge::{Result, Verdict};
use crate::spec::Caps;
use crate::stress::tally::MOST_FOR_PROOF;

/// A proof that would take longer is not worth the wait.
const PROOF_BUDGET: Duration = Duration::from_millis(400);

impl Inquiry<'_, '_> {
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
            if self.examiners[0].juror.objection_to_input(&text)?.is_some() {
                continue;
            }
            let expected = self.examiners[0].ask(&text, session.patience())?.answer();
            let is_complete = expected.is_some() || !session.problem.has_reference();
            let evidence = self.examiners[0].judge(text, expected, None, None)?;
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
}
