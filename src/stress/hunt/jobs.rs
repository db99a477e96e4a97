//! Doing one job: making its inputs, running them, and noting what came of it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Hunt;
use super::inputs::{Candidate, Maker};
use super::plan::{Job, Kind};
use crate::judge::{Case, Error, Problem, Result, Verdict};
use crate::run::RunError;
use crate::stress::examiner::{Examiner, Reference};
use crate::stress::inquiry::Lead;
use crate::stress::tally::ENOUGH;
use crate::stress::{Limit, Origin, extent};

/// Without a spec a failure cannot be shrunk, so a shorter one is looked for at least this long.
const LOOK_FOR_SHORTER: Duration = Duration::from_secs(2);
/// A generator that repeats itself this often in a row has nothing more to give.
const MOST_REPEATS: usize = 1000;

/// An input that is ready to be run.
#[derive(Clone)]
pub struct Task {
    pub candidate: Candidate,
    /// Whether its answer is wanted.
    pub asks: bool,
    case: Option<Case>,
}

impl Task {
    fn new(candidate: Candidate, asks: bool) -> Self {
        Self {
            candidate,
            asks,
            case: None,
        }
    }

    pub fn of_case(case: Case, candidate: Candidate, problem: &Problem) -> Self {
        let asks = case.answer.is_some() || !problem.spares_reference(&case);
        Self {
            candidate,
            asks,
            case: Some(case),
        }
    }
}

impl Hunt<'_> {
    /// Makes the job's inputs and runs them. Returns the time that making them took.
    pub(super) fn do_job(&self, examiner: &mut Examiner, job: &Job) -> Result<Duration> {
        let started = Instant::now();
        if let Some(maker) = self.maker.as_ref().filter(|_| job.draws.len() > 1) {
            let is_wanted = |single: &Candidate| {
                !self.session.knowledge().reach.is_past_limit(single.extent)
                    && self.is_new(single, true)
            };
            let packs = maker.packed(&job.draws, is_wanted);
            let making = started.elapsed();
            for pack in packs {
                if examiner.is_valid(&pack.text)? {
                    self.examine(examiner, Task::new(pack, true))?;
                } else {
                    // One invalid case spoils a whole pack, and to find it would cost a run for each.
                    self.state().plan.stop_packing();
                    self.state().gapless = false;
                    self.release(pack.cases);
                }
            }
            return Ok(making);
        }

        let candidate = match (job.kind, &self.maker) {
            (Kind::Generator, _) => self.generate(examiner, job.number)?,
            (_, maker) => maker.as_ref().and_then(|maker| maker.make(job)),
        };
        let Some(candidate) = candidate else {
            self.note_dry(job);
            return Ok(started.elapsed());
        };
        let (extent, making) = (candidate.extent, started.elapsed());
        let asks = match job.kind {
            Kind::Largest => self.session.knowledge().reach.covers(extent),
            _ => !self.session.knowledge().reach.is_past_limit(extent),
        };
        let is_new = self.is_new(&candidate, asks);
        match job.kind {
            Kind::Generator => self.note_repeat(!is_new),
            Kind::Smallest => self.state().gapless &= asks,
            _ => {}
        }
        let mut answered = asks;
        if is_new && examiner.is_valid(&candidate.text)? {
            answered = self.examine(examiner, Task::new(candidate, asks))?;
        } else if is_new {
            examiner.spent += started.elapsed() - making;
            self.release(usize::from(asks));
        }
        if let Some(probe) = job.probe {
            let reach = &mut self.session.knowledge().reach;
            if answered {
                reach.climb(probe, extent, making + examiner.spent)
            } else {
                reach.stop(probe)
            }
        }
        Ok(making)
    }

    /// Whether an input has not been run in this way, and there is still room for it.
    fn is_new(&self, candidate: &Candidate, asks: bool) -> bool {
        let mut state = self.state();
        let has_room = self
            .session
            .search
            .cases
            .is_none_or(|most| state.claimed < most);
        let is_new = has_room
            && candidate.text.len() < state.shortest
            && self.session.seen.insert(&candidate.text, asks);
        state.claimed += usize::from(is_new && asks);
        state.gapless &= has_room;
        is_new
    }

    /// Gives back the room of inputs that were not judged after all.
    fn release(&self, cases: usize) {
        let mut state = self.state();
        state.claimed = state.claimed.saturating_sub(cases);
    }

    fn generate(&self, examiner: &mut Examiner, number: u64) -> Result<Option<Candidate>> {
        let seed = self.session.seed.wrapping_add(number);
        let Some(text) = examiner.juror.generate(seed)? else {
            return Ok(None);
        };
        self.session.knowledge().tally.generated.add(&text);
        let extent = extent::of_text(self.session.problem.full_spec.as_ref(), &text);
        Ok(Some(Candidate {
            text,
            extent,
            origin: Origin::Generator(seed),
            cases: 1,
        }))
    }

    fn note_repeat(&self, repeated: bool) {
        let never_varied = self
            .session
            .knowledge()
            .tally
            .generated
            .constant(ENOUGH)
            .is_some();
        let mut state = self.state();
        state.repeats = if repeated { state.repeats + 1 } else { 0 };
        if never_varied || state.repeats >= MOST_REPEATS {
            state.plan.close(Kind::Generator);
        }
    }

    /// A job gave no input: a list of inputs has ended, or nothing valid could be drawn.
    fn note_dry(&self, job: &Job) {
        let mut state = self.state();
        if matches!(job.kind, Kind::Smallest | Kind::Tiny) {
            state.plan.close(job.kind);
        }
        state.exhausted |=
            job.kind == Kind::Smallest && self.maker.as_ref().is_some_and(Maker::was_exhaustive);
        if let Some(probe) = job.probe {
            self.session
                .knowledge()
                .reach
                .climb(probe, probe.caps, Duration::ZERO);
        }
    }

    /// Runs an input, and returns whether the reference was asked and coped with it.
    pub(super) fn examine(&self, examiner: &mut Examiner, task: Task) -> Result<bool> {
        let examined = self.attempt(examiner, task.clone());
        if matches!(examined, Err(Error::Run(RunError::Cancelled))) {
            // The lead that cut it short may come to nothing, and the input will not come again.
            self.state().waiting.push(task);
        }
        examined
    }

    fn attempt(
        &self,
        examiner: &mut Examiner,
        Task {
            candidate,
            asks,
            case,
        }: Task,
    ) -> Result<bool> {
        let session = self.session;
        let Candidate {
            text,
            extent,
            origin,
            cases,
        } = candidate;
        let stored_answer = case.as_ref().and_then(|case| case.answer.as_ref());
        let reference = match stored_answer {
            Some(answer) => Reference::Answered(answer.read()?.into_owned(), Duration::ZERO),
            // A saved case was answered once, perhaps on a longer budget.
            None if asks && case.as_ref().is_some_and(Case::is_saved) => {
                examiner.ask(&text, None)?
            }
            None if asks => examiner.ask(&text, session.patience())?,
            None => Reference::Silent,
        };
        let expected = reference.answer();
        let coped = matches!(reference, Reference::Answered(..) | Reference::Silent);
        if !coped {
            self.state().gapless = false;
            self.release(cases);
        }
        match reference {
            // Many cases together may be slow although each is quick.
            Reference::TooSlow if cases == 1 => {
                session.knowledge().reach.add_limit(Limit::too_slow(extent))
            }
            Reference::Failed(outcome) => {
                self.add_lead(Lead::Reference {
                    input: text,
                    outcome,
                });
                return Ok(false);
            }
            _ => {}
        }

        let time = session.suspicious_time(text.len());
        let evidence = examiner.judge(text, expected, case.as_ref(), Some(time))?;
        let mut knowledge = session.knowledge();
        // A failure is counted once it stands.
        if evidence.verdict == Verdict::Ok {
            knowledge.tally.count(
                &evidence,
                session.is_judged(&evidence),
                cases,
                extent,
                &origin,
            );
        }
        if origin == Origin::Smallest {
            knowledge
                .tally
                .note_if_passed(&evidence, session.problem.has_reference());
        }
        drop(knowledge);
        if evidence.verdict != Verdict::Ok {
            self.add_lead(Lead::Solution {
                evidence: Box::new(evidence),
                origin,
                case: case.map(Box::new),
            });
        }
        Ok(coped && asks)
    }

    pub(super) fn add_lead(&self, lead: Lead) {
        let mut state = self.state();
        match &lead {
            Lead::Solution {
                evidence,
                origin: Origin::Generator(_),
                ..
            } if self.maker.is_none() && evidence.verdict != Verdict::TimeLimit => {
                let elapsed = self.session.elapsed();
                state.shortest = state.shortest.min(evidence.input.len());
                state.deadline = state.deadline.min(elapsed + elapsed.max(LOOK_FOR_SHORTER));
            }
            _ => self.session.cancel.store(true, Relaxed),
        }
        state.leads.push(lead);
    }
}
