//! Following a lead to a small input and a culprit.

mod below;
mod confirm;
mod faults;
mod given;
mod proof;
mod reference;
mod shrink;
mod trail;

use std::time::Duration;

use super::examiner::Examiner;
use super::{Finding, Minimal, Note, Origin, Progress, Session, extent};
use crate::judge::{Broken, Case, Error, Evidence, Result, Role, Verdict};
use crate::run::{Outcome, Start};
use crate::spec::Caps;
use confirm::Confirmation;
pub use given::Given;
use trail::Trail;

/// Something that went wrong during a hunt.
pub enum Lead {
    Solution {
        evidence: Box<Evidence>,
        origin: Origin,
        case: Option<Box<Case>>,
    },
    /// The reference crashed, which may be a fault or just its limit.
    Reference {
        input: Vec<u8>,
        outcome: Box<Outcome>,
    },
    Checker(Box<Broken>),
}

impl Lead {
    /// Broken assistants come first, since they void the rest. A timeout is the least informative.
    pub fn rank(&self) -> (u8, usize) {
        match self {
            Self::Checker(_) => (0, 0),
            Self::Reference { input, .. } => (1, input.len()),
            Self::Solution { evidence, .. } => (
                2 + u8::from(evidence.verdict == Verdict::TimeLimit),
                evidence.input.len(),
            ),
        }
    }
}

/// Works on one lead, alone on the machine.
pub struct Inquiry<'i, 'a> {
    session: &'a Session<'a>,
    /// The hunt's own, which are warm. Most work needs only the first.
    examiners: &'i mut [Examiner<'a>],
    fresh: Examiner<'a>,
    /// When it began, on the search's clock, which stands still while compiling.
    started: Duration,
}

impl<'i, 'a> Inquiry<'i, 'a> {
    pub fn new(session: &'a Session<'a>, examiners: &'i mut [Examiner<'a>]) -> Self {
        let mut fresh = Examiner::new(session, Start::Cold);
        fresh.recalls = false;
        Self {
            session,
            examiners,
            fresh,
            started: session.elapsed(),
        }
    }

    /// The finding, if the solution is to blame; an error, if another program is; or else nothing.
    pub fn follow(&mut self, lead: Lead) -> Result<Option<Finding>> {
        match lead {
            Lead::Checker(broken) => Err(Error::Broken(self.shrink_checker_failure(broken)?)),
            Lead::Reference { input, outcome } => {
                self.explain_crash(input, *outcome).map(|()| None)
            }
            Lead::Solution {
                evidence,
                origin,
                case,
            } => {
                let mut trail = Trail::new(*evidence, origin.clone(), case.map(|case| *case));
                let verdict = match self.prosecute(&mut trail) {
                    Err(error) if error.is_interrupt() => {
                        Some((Minimal::No, Confirmation::default()))
                    }
                    Err(Error::Broken(broken)) if broken.role == Role::Checker => {
                        return self.follow(Lead::Checker(broken));
                    }
                    verdict => verdict?,
                };
                Ok(verdict.map(|(minimal, confirmation)| {
                    let (shrunk, evidence) = (trail.is_shrunk(), trail.into_best());
                    Finding {
                        extent: self.extent_of(&evidence.input),
                        evidence,
                        origin,
                        shrunk,
                        minimal,
                        fresh_runs: confirmation.runs,
                        fresh_failures: confirmation.failures,
                    }
                }))
            }
        }
    }

    /// Shrinks a failure and makes sure of it. `None` if it does not stand.
    fn prosecute(&mut self, trail: &mut Trail) -> Result<Option<(Minimal, Confirmation)>> {
        let session = self.session;
        let found = self.extent_of(&trail.best().input);
        let was_timeout = trail.best().verdict == Verdict::TimeLimit;
        let is_clean = self.is_reference_clean(trail)?;
        // Fewer values may be larger ones, and so take a true failure out of the brute force's
        // reach. Then it is shrunk again without growing in any way.
        for within in [Caps::NONE, found].into_iter().filter(|_| is_clean) {
            let Some(result) = self.shrink_and_confirm(trail, within)? else {
                return Ok(None);
            };
            if was_timeout && trail.best().verdict != Verdict::TimeLimit {
                // Given its whole time, it failed in another way.
                return self.prosecute(trail);
            }
            if trail.best().verdict != Verdict::WrongAnswer {
                self.add_answer(trail)?;
            }
            if (!trail.is_shrunk() || self.is_reference_clean(trail)?)
                && self.is_within_reach(trail)?
            {
                self.fresh
                    .juror
                    .verify_checker(trail.best(), session.problem.rules_of(trail.case()))?;
                return Ok(Some(result));
            }
            while trail.step_back() {}
            if session.knowledge().reach.is_past_limit(found) {
                break;
            }
        }
        // An answer file needs no brute force to vouch for it.
        if trail.has_stored_answer() {
            let confirmation = self.confirm(trail)?;
            return Ok((confirmation.failures > 0).then_some((Minimal::No, confirmation)));
        }
        let tally = &mut session.knowledge().tally;
        if !tally.has_set_aside() {
            tally.noted.push(Note::SetAside(found));
        }
        Ok(None)
    }

    fn extent_of(&self, input: &[u8]) -> Caps {
        extent::of_text(self.session.problem.full_spec.as_ref(), input)
    }

    fn shrink_and_confirm(
        &mut self,
        trail: &mut Trail,
        within: Caps,
    ) -> Result<Option<(Minimal, Confirmation)>> {
        let mut minimal = Minimal::No;
        while minimal == Minimal::No && self.shrink(trail, Start::Warm, within)? {
            if self.prove(trail)? {
                minimal = Minimal::Proven;
            } else if !self.look_below(trail, within)? {
                minimal = Minimal::Local;
            }
        }

        (self.session.progress)(Progress::Confirming(trail.best().verdict));
        let mut confirmation = self.confirm(trail)?;
        if confirmation.failures == 0 && trail.is_shrunk() {
            // The shrunk input sits at an edge, of the stack or of a limit, that a fresh process
            // does not have in quite the same place.
            while confirmation.failures == 0 && trail.step_back() {
                confirmation = self.confirm(trail)?;
            }
            // Each step of this is a fresh run, so it needs no further confirmation.
            let finished = confirmation.failures > 0
                && !is_overrun(trail.best().verdict)
                && self.shrink(trail, Start::Cold, within)?;
            minimal = if finished {
                Minimal::Local
            } else {
                Minimal::No
            };
        }
        if confirmation.failures == 0 && !self.is_flaky(trail, &mut confirmation)? {
            return Ok(None);
        }
        if confirmation.failures < confirmation.runs {
            minimal = Minimal::No;
        }
        Ok(Some((minimal, confirmation)))
    }
}

/// Whether a verdict is for passing a limit, near whose edge a run may go either way.
fn is_overrun(verdict: Verdict) -> bool {
    matches!(
        verdict,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
    )
}
