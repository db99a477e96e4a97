//! Trying inputs on all threads until one looks bad.

mod inputs;
mod jobs;
mod packing;
mod plan;
mod stored;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::examiner::{Examiner, on_all};
use super::inquiry::Lead;
use super::{Coverage, Ending, Progress, Session};
use crate::judge::{Error, Result, Role};
use crate::run::{self, RunError};
use crate::spec::Spec;
use inputs::Maker;
use jobs::Task;
use plan::Plan;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// A search's supply of inputs, which outlasts the inquiries that interrupt it.
pub struct Hunt<'a> {
    session: &'a Session<'a>,
    maker: Option<Maker<'a>>,
    /// When its time is up, on the search's clock.
    deadline: Duration,
    state: Mutex<State>,
}

struct State {
    /// The stored cases, and runs that a lead cut short, last first.
    waiting: Vec<Task>,
    plan: Plan,
    leads: Vec<Lead>,
    /// The hunt's own, or sooner while a shorter failure is looked for.
    deadline: Duration,
    /// Whether the last of the time may go to a hunt with one number held small.
    may_yield: bool,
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
    pub fn prepare(
        session: &'a Session<'a>,
        deadline: Duration,
        examiner: &mut Examiner,
    ) -> Result<Self> {
        let Session {
            search, problem, ..
        } = session;
        let is_first = session.held.is_none();
        let mut stored = if is_first {
            stored::load(session, examiner)?
        } else {
            Vec::new()
        };
        stored.reverse();
        let waiting = stored
            .into_iter()
            .map(|(case, candidate)| Task::of_case(case, candidate, problem));
        let maker = session.spec().map(|spec| Maker::new(session, spec));
        let mut plan = Plan::new(
            session.spec().map(Spec::shape_count),
            is_first && problem.has(Role::Generator),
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
            waiting: waiting.collect(),
            plan,
            leads: Vec::new(),
            deadline,
            may_yield: search.cases.is_none(),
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
            deadline,
            state: Mutex::new(state),
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hunts until there are leads, which it returns best first, or until the search must end.
    pub fn run(&self, examiners: &mut [Examiner<'a>]) -> Result<(Vec<Lead>, Option<Ending>)> {
        self.recount();
        let results = on_all(examiners, |examiner| self.work(examiner));
        self.recount();
        let mut state = self.state();
        let mut leads = std::mem::take(&mut state.leads);
        leads.sort_by_key(Lead::rank);
        match results {
            Err(error) if leads.is_empty() || !error.is_interrupt() => return Err(error),
            _ => {}
        }
        state.gapless &= leads.is_empty();
        (state.shortest, state.deadline) = (usize::MAX, self.deadline);
        Ok((leads, self.ending(&state)))
    }

    /// Between runs, the inputs that count against `--cases` are just those that were judged.
    fn recount(&self) {
        let Coverage {
            cases, unanswered, ..
        } = self.session.knowledge().tally.coverage;
        self.state().claimed = if self.session.problem.has_reference() {
            cases
        } else {
            cases + unanswered
        };
    }

    /// Makes the hunt use all of its time from now on. Returns whether it had left any.
    pub fn stop_yielding(&self) -> bool {
        std::mem::take(&mut self.state().may_yield) && self.session.elapsed() < self.deadline
    }

    fn ending(&self, state: &State) -> Option<Ending> {
        let left = state.deadline.saturating_sub(self.session.elapsed());
        let yields = state.may_yield
            && left < self.session.search.time * 2 / 5
            && self.session.may_be_lopsided();
        let enough = self
            .session
            .search
            .cases
            .is_some_and(|most| state.claimed >= most);
        let endings = [
            (run::interrupted(), Ending::Interrupted),
            (state.exhausted && state.gapless, Ending::Exhausted),
            (enough, Ending::Cases),
            (state.exhausted || state.plan.is_empty(), Ending::Stalled),
            (left.is_zero() || yields, Ending::Time),
        ];
        let ending = endings
            .into_iter()
            .find(|(applies, _)| *applies)
            .map(|(_, ending)| ending);
        // What is waiting is run whatever the budget.
        ending.filter(|&ending| state.waiting.is_empty() || ending == Ending::Interrupted)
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
        if let Some(task) = state.waiting.pop() {
            state.claimed += if task.asks { task.candidate.cases } else { 0 };
            drop(state);
            self.session.seen.insert(&task.candidate.text, task.asks);
            return self.examine(examiner, task).map(|_| true);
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
}
