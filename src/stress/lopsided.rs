//! Going on with one number held small, where that number alone limits the brute force.
//!
//! Reach is one limit for all values. A brute force that is exponential in `n`, or has a table of
//! size `n`, would so keep every other number small too.

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::examiner::Examiner;
use super::hunt::Hunt;
use super::reach::Reach;
use super::session::{Knowledge, Session};
use super::{Ending, Finding};
use crate::judge::Result;
use crate::spec::{Caps, Spec};

/// Each number that is not the one costs a timeout to rule out.
const MOST_SUSPECTS: usize = 4;
const PROBES: u64 = 6;

impl Session<'_> {
    /// Whether the brute force has a limit on values, and the input has several kinds of them.
    pub(super) fn may_be_lopsided(&self) -> bool {
        self.held.is_none()
            && self.knowledge().reach.value_limit().is_some()
            && self
                .spec()
                .is_some_and(|spec| spec.value_names().nth(1).is_some())
    }

    /// The bound, in words, that lets the other numbers pass the limit, and the spec with it.
    pub(super) fn number_to_hold(
        &self,
        examiner: &mut Examiner,
        deadline: Duration,
    ) -> Result<Option<(String, Spec)>> {
        let (Some(spec), Some((limit, safe))) = (self.spec(), self.knowledge().reach.value_limit())
        else {
            return Ok(None);
        };
        let beyond = Caps {
            value: limit.value.saturating_mul(2),
            ..limit
        };
        'suspects: for name in spec.value_names().take(MOST_SUSPECTS) {
            let Ok(held) = spec.narrow(&format!("{name}=-{safe}..{safe}")) else {
                continue;
            };
            let mut has_passed = false;
            for (input, _) in (0..PROBES).filter_map(|seed| held.largest(seed, beyond).ok()) {
                let text = held.write(&input).into_bytes();
                if held.extent(&input).value > limit.value && examiner.is_valid(&text)? {
                    if self.elapsed() > deadline
                        || examiner.ask(&text, self.patience())?.answer().is_none()
                    {
                        continue 'suspects;
                    }
                    has_passed = true;
                }
            }
            if has_passed {
                return Ok(Some((format!("{name} at most {safe}"), held)));
            }
        }
        Ok(None)
    }

    /// Spends the rest of the time on `held`, whose reach is learnt anew.
    pub(super) fn search_held(
        &self,
        bound: String,
        held: &Spec,
        deadline: Duration,
    ) -> Result<(Ending, Option<Finding>)> {
        let mut tally = mem::take(&mut self.knowledge().tally);
        let compared = tally.coverage.compared.take();
        let knowledge = Mutex::new(Knowledge {
            reach: Reach::new(true),
            tally,
        });
        let side = Session {
            held: Some(held),
            cancel: AtomicBool::new(false),
            knowledge,
            ..*self
        };
        let mut examiners = side.examiners();
        let hunt = Hunt::prepare(&side, deadline, &mut examiners[0]);
        let result = hunt.and_then(|hunt| side.pursue(&hunt, &mut examiners));

        let mut tally = mem::take(&mut side.knowledge().tally);
        let most = mem::replace(&mut tally.coverage.compared, compared);
        tally.coverage.held = most.map(|most| (bound, most));
        self.knowledge().tally = tally;
        // To have tried all of the held inputs is not to have tried all.
        let in_all = |ending| {
            if ending == Ending::Exhausted {
                Ending::Time
            } else {
                ending
            }
        };
        result.map(|(ending, finding)| (in_all(ending), finding))
    }
}
