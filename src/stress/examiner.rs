//! Putting one input to the reference and to the solution.

use std::ffi::OsString;
use std::thread;
use std::time::{Duration, Instant};

use super::kept::Memory;
use super::{Limit, Note, Session};
use crate::judge::{AuditedRunner, Case, Error, Evidence, Juror, Reply, Result, Role, Verdict};
use crate::run::{End, Outcome, Request, Start};
use crate::spec::Caps;

/// A checker or validator gets a fifth of the search's time for one input, and at least this.
const LEAST_ASSISTANT_TIME: Duration = Duration::from_secs(2);
/// One that runs out of time on a longer input than this is slow. On a shorter one it is broken.
const LONG_INPUT_BYTES: usize = 1000;

/// What the reference did with an input.
pub enum Reference {
    /// It was not asked, or there is none.
    Silent,
    Answered(Vec<u8>, Duration),
    TooSlow,
    /// It crashed, or ran out of memory.
    Failed(Box<Outcome>),
}

impl Reference {
    pub fn answer(&self) -> Option<Vec<u8>> {
        match self {
            Self::Answered(answer, _) => Some(answer.clone()),
            _ => None,
        }
    }
}

/// One thread's runners.
pub struct Examiner<'a> {
    session: &'a Session<'a>,
    pub juror: Juror<'a>,
    solution: AuditedRunner<'a>,
    /// Whether kept answers are believed. A confirmation believes nothing.
    pub recalls: bool,
    /// The time that runs have taken since this was last reset, without starting workers.
    pub spent: Duration,
}

impl<'a> Examiner<'a> {
    pub fn new(session: &'a Session<'a>, start: Start) -> Self {
        let mut juror = session.jury.juror(start);
        juror.cancel = Some(&session.cancel);
        juror.patience = Some((session.search.time / 5).max(LEAST_ASSISTANT_TIME));
        let solution = session
            .solution
            .audited
            .runner(session.solution.limits(session.problem.limits), start);
        Self {
            session,
            juror,
            solution,
            recalls: true,
            spent: Duration::ZERO,
        }
    }

    /// Whether an input keeps the guarantees that the spec cannot state.
    pub fn is_valid(&mut self, input: &[u8]) -> Result<bool> {
        if self.session.problem.builtin.is_none() && !self.session.problem.has(Role::Validator) {
            return Ok(true);
        }
        let Some(objection) = self.unless_slow(Role::Validator, input.len(), |juror| {
            juror.objection_to_input(input)
        })?
        else {
            return Ok(false);
        };
        let tally = &mut self.session.knowledge().tally;
        tally.validated += 1;
        tally.rejected += usize::from(objection.is_some());
        Ok(objection
            .map(|reason| tally.last_rejection = reason)
            .is_none())
    }

    /// Asks the reference, unless its answer was kept.
    pub fn ask(&mut self, input: &[u8], patience: Option<Duration>) -> Result<Reference> {
        let session = self.session;
        let reference = match session.kept.recall(input).filter(|_| self.recalls) {
            Some(Memory::Answered(answer, time)) => Reference::Answered(answer, time),
            // Patience varies a little from search to search, and a little more would not help.
            Some(Memory::TooSlow(waited))
                if patience.is_some_and(|it| it < waited * 3 / 2) && self.has_answered() =>
            {
                Reference::TooSlow
            }
            _ => self.consult(input, patience)?,
        };
        if let Reference::Answered(_, time) = reference {
            let quickest = &mut session.knowledge().tally.quickest_answer;
            *quickest = Some(quickest.map_or(time, |quickest| quickest.min(time)));
        }
        Ok(reference)
    }

    fn has_answered(&self) -> bool {
        self.session.knowledge().tally.quickest_answer.is_some()
    }

    fn consult(&mut self, input: &[u8], patience: Option<Duration>) -> Result<Reference> {
        let kept = &self.session.kept;
        Ok(match self.juror.consult(input, patience)? {
            Reply::Absent => Reference::Silent,
            Reply::Solved(answer) => Reference::Answered(answer, Duration::ZERO),
            Reply::Answer(outcome) => {
                let (answer, time) = (outcome.stdout, outcome.wall);
                self.spent += time;
                kept.remember(input, Memory::Answered(answer.clone(), time));
                Reference::Answered(answer, time)
            }
            Reply::Failed(outcome) => {
                self.spent += outcome.wall;
                let least = &mut self.session.knowledge().tally.least_unanswered;
                if least
                    .as_ref()
                    .is_none_or(|(shortest, _)| input.len() < shortest.len())
                {
                    *least = Some((input.to_vec(), (*outcome).clone()));
                }
                if outcome.end != End::TimeLimit {
                    return Ok(Reference::Failed(outcome));
                }
                kept.remember(input, Memory::TooSlow(patience.unwrap_or_default()));
                Reference::TooSlow
            }
        })
    }

    /// Judges a variant of a failing input, against the reference if `asks`. `None` if that has no
    /// answer. The solution gets at most `time`.
    pub fn retry(
        &mut self,
        input: Vec<u8>,
        extent: Caps,
        asks: bool,
        patience: Option<Duration>,
        time: Duration,
    ) -> Result<Option<Evidence>> {
        let session = self.session;
        let expected = match asks {
            false => None,
            true if session.knowledge().reach.is_past_limit(extent) => return Ok(None),
            true => match self.ask(&input, patience)? {
                Reference::Answered(answer, _) => Some(answer),
                Reference::TooSlow => {
                    session.knowledge().reach.add_limit(Limit::too_slow(extent));
                    return Ok(None);
                }
                Reference::Failed(_) | Reference::Silent => return Ok(None),
            },
        };
        let evidence = self.judge(input, expected, None, Some(time))?;
        session
            .knowledge()
            .tally
            .note_if_passed(&evidence, session.problem.has_reference());
        Ok(Some(evidence))
    }

    /// Runs the solution and rules on it. `case` is the stored case that the input comes from, and
    /// `time` shortens the time limit.
    pub fn judge(
        &mut self,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        case: Option<&Case>,
        time: Option<Duration>,
    ) -> Result<Evidence> {
        let Session {
            problem, solution, ..
        } = self.session;
        let time = time.filter(|&time| time < solution.limits(problem.limits).time);
        let rules = problem.rules_of(case);
        let args: Vec<OsString> = rules.arguments.iter().map(OsString::from).collect();
        let outcome = self.solution.run(&Request {
            args: &args,
            time,
            ..self.juror.request(&input)
        })?;
        self.spent += outcome.wall;
        if input.len() <= LONG_INPUT_BYTES || !self.juror.has_checker() {
            return self.juror.rule(input, expected, outcome, rules);
        }
        let rule = |juror: &mut Juror| juror.rule(input.clone(), expected, outcome.clone(), rules);
        let ruled = self.unless_slow(Role::Checker, input.len(), rule)?;
        Ok(ruled.unwrap_or_else(|| Evidence::of_run(input, outcome)))
    }

    /// Does `work`, unless the program in `role` turns out, or is known, to be too slow for it.
    fn unless_slow<T>(
        &mut self,
        role: Role,
        bytes: usize,
        work: impl FnOnce(&mut Juror) -> Result<T>,
    ) -> Result<Option<T>> {
        let is_too_long = |note: &Note| matches!(*note, Note::Slow(slow, from) if slow == role && bytes * 2 >= from);
        if bytes > LONG_INPUT_BYTES && self.session.knowledge().tally.noted.iter().any(is_too_long)
        {
            return Ok(None);
        }
        let started = Instant::now();
        let done = work(&mut self.juror);
        if bytes > LONG_INPUT_BYTES {
            self.spent += started.elapsed();
        }
        match done {
            Err(Error::Broken(broken))
                if bytes > LONG_INPUT_BYTES && broken.evidence.verdict == Verdict::TimeLimit =>
            {
                let noted = &mut self.session.knowledge().tally.noted;
                noted.retain(|note| !matches!(*note, Note::Slow(slow, _) if slow == role));
                noted.push(Note::Slow(role, bytes));
                Ok(None)
            }
            done => done.map(Some),
        }
    }
}

/// Does `work` on a thread for each examiner, and returns the first error.
pub fn on_all<'a>(
    examiners: &mut [Examiner<'a>],
    work: impl Fn(&mut Examiner<'a>) -> Result<()> + Sync,
) -> Result<()> {
    let (own, others) = examiners
        .split_first_mut()
        .expect("there is at least one examiner");
    thread::scope(|scope| {
        let others: Vec<_> = others
            .iter_mut()
            .map(|examiner| scope.spawn(|| work(examiner)))
            .collect();
        let own = work(own);
        others
            .into_iter()
            .map(|thread| thread.join().expect("a search does not panic"))
            .fold(own, Result::and)
    })
}
