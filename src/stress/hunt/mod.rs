//! Trying inputs on all threads until one looks bad.

mod inputs;
mod packing;
mod plan;
mod stored;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::examiner::{Examiner, Reference, on_all};
use super::inquiry::Lead;
use super::seen::Seen;
use super::{Ending, Limit, Origin, Progress, Session, extent};
use crate::judge::{Case, Error, Result, Role, Verdict};
use crate::run::{self, RunError};
use crate::spec::Spec;
use inputs::{Candidate, Maker};
use plan::{Job, Kind, Plan};

/// Without a spec a failure cannot be shrunk, so a shorter one is looked for at least this long.
const LOOK_FOR_SHORTER: Duration = Duration::from_secs(2);
/// A generator that repeats itself this often in a row has nothing more to give.
const MOST_REPEATS: usize = 1000;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// A search's supply of inputs, which outlasts the inquiries that interrupt it.
pub struct Hunt<'a> {
    session: &'a Session<'a>,
    maker: Option<Maker<'a>>,
    seen: Seen,
    state: Mutex<State>,
}

struct State {
    /// The stored cases not yet run, last first.
    stored: Vec<(Case, Candidate)>,
    plan: Plan,
    leads: Vec<Lead>,
    deadline: Duration,
    /// The inputs that count against `--cases`, with those under way.
    claimed: usize,
    /// The length of the shortest failing input of the generator.
    shortest: usize,
    repeats: usize,
    /// Whether every input that was begun was also judged in full.
    gapless: bool,
    exhausted: bool,
    next_progress: Duration,
}

impl<'a> Hunt<'a> {
    /// Checks the spec and the brute force against the stored cases.
    pub fn prepare(session: &'a Session<'a>, examiner: &mut Examiner) -> Result<Self> {
        let Session {
            search, problem, ..
        } = session;
        let mut stored = stored::load(session, examiner)?;
        stored.reverse();
        let maker = session.spec().map(|spec| Maker::new(session, spec));
        let mut plan = Plan::new(
            session.spec().map(Spec::shape_count),
            problem.has(Role::Generator),
            search.cases,
            search.jobs,
        );
        if let Some(maker) = &maker {
            maker.check_satisfiable()?;
            let has_test_cases =
                maker.spec.packs() && maker.has_test_cases(examiner, session.patience())?;
            session.knowledge().tally.answers_by_line = has_test_cases;
            plan.packs = has_test_cases && search.pack;
        }
        let state = State {
            stored,
            plan,
            leads: Vec::new(),
            deadline: search.time,
            claimed: 0,
            shortest: usize::MAX,
            repeats: 0,
            gapless: true,
            exhausted: false,
            next_progress: Duration::ZERO,
        };
        Ok(Self {
            session,
            maker,
            seen: Seen::new(),
            state: Mutex::new(state),
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hunts until there are leads, which it returns best first, or until the search must end.
    pub fn run(&self, examiners: &mut [Examiner<'a>]) -> Result<(Vec<Lead>, Option<Ending>)> {
        let results = on_all(examiners, |examiner| self.work(examiner));
        let mut state = self.state();
        let mut leads = std::mem::take(&mut state.leads);
        leads.sort_by_key(Lead::rank);
        match results {
            Err(error) if leads.is_empty() || !error.is_interrupt() => return Err(error),
            _ => {}
        }
        state.gapless &= leads.is_empty();
        (state.shortest, state.deadline) = (usize::MAX, self.session.search.time);
        Ok((leads, self.ending(&state)))
    }

    fn ending(&self, state: &State) -> Option<Ending> {
        let enough = self
            .session
            .search
            .cases
            .is_some_and(|most| state.claimed >= most);
        let endings = [
            (run::interrupted(), Ending::Interrupted),
            (state.exhausted && state.gapless, Ending::Exhausted),
            (enough, Ending::Cases),
            (state.plan.is_empty(), Ending::Stalled),
            (self.session.elapsed() >= state.deadline, Ending::Time),
        ];
        let ending = endings
            .into_iter()
            .find(|(applies, _)| *applies)
            .map(|(_, ending)| ending);
        // The stored cases are run whatever the budget.
        ending.filter(|&ending| state.stored.is_empty() || ending == Ending::Interrupted)
    }

    /// One thread's loop. Whatever ends it early ends the others too.
    fn work(&self, examiner: &mut Examiner) -> Result<()> {
        while !self.session.cancel.load(Relaxed) {
            match self.step(examiner) {
                Ok(true) => {}
                Ok(false) | Err(Error::Run(RunError::Cancelled)) => break,
                Err(Error::Broken(broken)) if broken.role == Role::Checker => {
                    self.add_lead(Lead::Checker(broken))
                }
                Err(error) => {
                    self.session.cancel.store(true, Relaxed);
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    /// Does one job, and returns whether to go on.
    fn step(&self, examiner: &mut Examiner) -> Result<bool> {
        let mut state = self.state();
        if self.ending(&state).is_some() {
            return Ok(false);
        }
        if self.session.elapsed() >= state.next_progress {
            state.next_progress = self.session.elapsed() + PROGRESS_INTERVAL;
            let coverage = &self.session.knowledge().tally.coverage;
            (self.session.progress)(Progress::Searching(coverage.cases + coverage.unanswered));
        }
        if let Some((case, candidate)) = state.stored.pop() {
            drop(state);
            return self.try_stored(examiner, case, candidate).map(|()| true);
        }
        let job = state.plan.next(&mut self.session.knowledge().reach);
        drop(state);
        let Some(job) = job else {
            thread::sleep(Duration::from_millis(1));
            return Ok(true);
        };

        examiner.spent = Duration::ZERO;
        let started = Instant::now();
        let done = self.do_job(examiner, &job);
        // Starting a warm worker is no cost of the job that happened to come first.
        let cost = done
            .as_ref()
            .map_or(started.elapsed(), |making| *making + examiner.spent);
        self.state()
            .plan
            .charge(&job, cost, !examiner.spent.is_zero());
        if let (Err(_), Some(probe)) = (&done, job.probe) {
            self.session.knowledge().reach.abandon(probe);
        }
        done.map(|_| true)
    }

    /// Makes the job's inputs and runs them. Returns the time that making them took.
    fn do_job(&self, examiner: &mut Examiner, job: &Job) -> Result<Duration> {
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
                    self.examine(examiner, pack, true, None)?;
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
        if job.kind == Kind::Generator {
            self.note_repeat(!is_new);
        }
        let mut answered = asks;
        if is_new && examiner.is_valid(&candidate.text)? {
            answered = self.examine(examiner, candidate, asks, None)?;
        } else if is_new {
            examiner.spent += started.elapsed() - making;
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
        let counts = asks || !self.session.problem.has_reference();
        let has_room = self
            .session
            .search
            .cases
            .is_none_or(|most| state.claimed < most);
        let is_new = has_room
            && candidate.text.len() < state.shortest
            && self.seen.insert(&candidate.text, asks);
        state.claimed += usize::from(is_new && counts);
        state.gapless &= has_room && asks;
        is_new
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
            .constant(super::tally::ENOUGH)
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

    fn try_stored(&self, examiner: &mut Examiner, case: Case, candidate: Candidate) -> Result<()> {
        let asks = !(case.is_beyond_reach() && self.session.problem.has_brute_force());
        self.is_new(&candidate, asks || case.answer.is_some());
        self.examine(examiner, candidate, asks, Some(case))
            .map(drop)
    }

    /// Runs an input, and returns whether the reference, if `asks`, coped with it.
    fn examine(
        &self,
        examiner: &mut Examiner,
        candidate: Candidate,
        asks: bool,
        case: Option<Case>,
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
            let mut state = self.state();
            state.gapless = false;
            state.claimed = state.claimed.saturating_sub(cases);
        }
        match reference {
            // Many cases together may be slow although each is quick.
            Reference::TooSlow if cases == 1 => session.knowledge().reach.add_limit(Limit {
                extent,
                verdict: Verdict::TimeLimit,
            }),
            Reference::Failed(outcome) => {
                self.add_lead(Lead::Reference {
                    input: text,
                    outcome,
                });
                return Ok(false);
            }
            _ => {}
        }

        let judged = expected.is_some() || examiner.juror.has_checker();
        let evidence = examiner.judge(text, expected, case.as_ref(), None)?;
        let mut knowledge = session.knowledge();
        knowledge
            .tally
            .count(&evidence, judged, cases, extent, &origin);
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

    fn add_lead(&self, lead: Lead) {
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
