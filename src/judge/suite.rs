//! Judging one solution on a list of cases.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, mpsc};
use std::thread;
use std::time::Duration;

use super::crash::{is_overflow, is_plain_crash};
use super::files::{file_name, read_file};
use super::{
    AuditedRunner, Case, Error, Evidence, Juror, Jury, Reply, Result, Role, Rules, Solution,
    Verdict,
};
use crate::run::{End, Limits, Outcome, Request, Start};

/// Warm workers repay their start only over this many small cases.
const WARM_FROM_CASES: usize = 32;
const SMALL_CASE_BYTES: u64 = 4 << 10;
/// A case this short is not too large for any array of a brute force.
const TINY_CASE_BYTES: usize = 20;

/// What a verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A stored answer, or the reference's.
    Answer,
    /// A checker that had no answer to compare with.
    Checker,
    /// Crashes and limits only: there is no answer and no reference.
    NoAnswer,
    /// Crashes and limits only: the case is too large for the brute force.
    BeyondReach,
}

/// The result of one case.
#[derive(Debug)]
pub struct Trial<'c> {
    /// The case.
    pub case: &'c Case,
    /// What the verdict rests on.
    pub basis: Basis,
    /// The verdict and the run.
    pub evidence: Evidence,
}

/// One solution, to be judged on many cases at once.
pub struct Suite<'a> {
    /// Supplies answers and rulings.
    pub jury: &'a Jury<'a>,
    /// The solution.
    pub solution: &'a Solution,
    /// The limits for each case.
    pub limits: Limits,
    /// How many cases run at a time.
    pub jobs: usize,
    /// Whether many small cases may share a warm worker.
    pub start: Start,
}

/// Lets one run have the machine to itself, since parallel runs distort times.
#[derive(Default)]
struct Floor {
    lock: RwLock<()>,
    /// Set once a timeout is confirmed: more will follow, and each would be run twice.
    always_alone: AtomicBool,
}

impl Suite<'_> {
    /// Judges the cases in parallel, and hands each result to `each` in order until it breaks.
    pub fn run<'c>(
        &self,
        cases: &'c [Case],
        mut each: impl FnMut(Trial<'c>) -> ControlFlow<()>,
    ) -> Result<()> {
        let is_small = |case: &Case| case.input.bytes() <= SMALL_CASE_BYTES;
        let many = cases.len() >= WARM_FROM_CASES
            && cases.iter().filter(|case| is_small(case)).count() >= WARM_FROM_CASES;
        let start = if many { self.start } else { Start::Cold };
        let jobs = self.jobs.clamp(1, cases.len().max(1));
        let (next, stop, floor) = (
            AtomicUsize::new(0),
            AtomicBool::new(false),
            Floor::default(),
        );
        floor.always_alone.store(jobs == 1, Relaxed);

        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(jobs);
            for _ in 0..jobs {
                let (sender, next, stop, floor) = (sender.clone(), &next, &stop, &floor);
                scope.spawn(move || {
                    let mut juror = self.jury.juror(start);
                    juror.cancel = Some(stop);
                    let runner = self
                        .solution
                        .audited
                        .runner(self.solution.limits(self.limits), start);
                    let mut desk = Desk {
                        jury: self.jury,
                        juror,
                        runner,
                        floor,
                    };
                    while !stop.load(Relaxed) {
                        let index = next.fetch_add(1, Relaxed);
                        let Some(case) = cases.get(index) else { break };
                        if sender
                            .send((index, desk.try_case(case, is_small(case))))
                            .is_err()
                        {
                            break;
                        }
                    }
                });
            }
            drop(sender);

            let deliver = || {
                let mut waiting = BTreeMap::new();
                let mut due = 0;
                for (index, result) in results {
                    waiting.insert(index, result);
                    while let Some(result) = waiting.remove(&due) {
                        due += 1;
                        if each(result?).is_break() {
                            return Ok(());
                        }
                    }
                }
                Ok(())
            };
            let delivered = deliver();
            stop.store(true, Relaxed);
            delivered
        })
    }
}

/// What one thread judges with.
struct Desk<'a> {
    jury: &'a Jury<'a>,
    juror: Juror<'a>,
    runner: AuditedRunner<'a>,
    floor: &'a Floor,
}

impl Desk<'_> {
    fn try_case<'c>(&mut self, case: &'c Case, small: bool) -> Result<Trial<'c>> {
        let problem = self.jury.problem;
        let rules = problem.rules_of(Some(case));
        let input = problem.input_of(case)?.into_owned();
        let (expected, reference_time) = self.answer(case, &input)?;

        let outcome = self.run(&input, rules, small)?;
        let mut evidence = self.juror.rule(input, expected, outcome, rules)?;
        if evidence.verdict != Verdict::Ok && evidence.outcome.warm {
            evidence = self.retry(evidence.input, evidence.expected, rules)?;
            if evidence.verdict == Verdict::Ok {
                self.runner.audited.distrust();
            }
        }
        // Blank lines that an editor left at the end crash a loop that reads to the end of the
        // file. Without a spec to say whether they belong, the right answer without them decides.
        let unsure =
            problem.full_spec.is_none() && case.rules.is_none() && evidence.expected.is_some();
        if evidence.verdict == Verdict::RuntimeError && unsure && evidence.input.ends_with(b"\n\n")
        {
            let end = evidence
                .input
                .iter()
                .rposition(|&byte| byte != b'\n')
                .map_or(0, |last| last + 2);
            let trimmed = self.retry(
                evidence.input[..end].to_vec(),
                evidence.expected.clone(),
                rules,
            )?;
            if trimmed.verdict == Verdict::Ok {
                evidence = trimmed;
            }
        }
        if let (Verdict::WrongAnswer, Some(time)) = (evidence.verdict, reference_time)
            && let Some(finding) = self
                .jury
                .sanitizer_finding(&evidence.input, time + Duration::from_secs(1))?
        {
            if evidence.input.len() <= TINY_CASE_BYTES && !is_overflow(&finding) {
                let what = format!("has undefined behaviour on case {}", case.name);
                return Err(self
                    .jury
                    .blame(Role::Reference, &what, &evidence.input, finding));
            }
            evidence = self
                .juror
                .rule(evidence.input, None, evidence.outcome, rules)?;
        }
        self.juror.verify_checker(&evidence, rules)?;

        let basis = match evidence.expected {
            Some(_) => Basis::Answer,
            None if self.juror.has_checker() => Basis::Checker,
            None if problem.has_reference() => Basis::BeyondReach,
            None => Basis::NoAnswer,
        };
        Ok(Trial {
            case,
            basis,
            evidence,
        })
    }

    /// The stored answer, or else the reference's with the time that it took.
    fn answer(&mut self, case: &Case, input: &[u8]) -> Result<(Option<Vec<u8>>, Option<Duration>)> {
        if let Some(answer) = &case.answer {
            return Ok((Some(answer.read()?.into_owned()), None));
        }
        if self.jury.problem.spares_reference(case) {
            return Ok((None, None));
        }
        let _shared = self
            .floor
            .lock
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        match self.juror.consult(input, None) {
            Ok(Reply::Solved(answer)) => Ok((Some(answer), None)),
            Ok(Reply::Answer(outcome)) => Ok((Some(outcome.stdout), Some(outcome.wall))),
            Ok(Reply::Failed(outcome)) if is_plain_crash(&outcome) => Err(self.jury.blame(
                Role::Reference,
                &format!("crashed on case {}", case.name),
                input,
                *outcome,
            )),
            Ok(Reply::Failed(_) | Reply::Absent) => Ok((None, None)),
            Err(Error::Setup(cause)) => Err(super::invalid_case(case, cause)),
            Err(error) => Err(error),
        }
    }

    fn retry(
        &mut self,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        rules: &Rules,
    ) -> Result<Evidence> {
        let outcome = self.run(&input, rules, false)?;
        self.juror.rule(input, expected, outcome, rules)
    }

    /// Runs the solution. A timeout among other runs is tried again alone.
    fn run(&mut self, input: &[u8], rules: &Rules, warm: bool) -> Result<Outcome> {
        let args: Vec<OsString> = rules.arguments.iter().map(OsString::from).collect();
        let files = rules
            .files
            .iter()
            .map(|path| Ok((file_name(path), read_file(path)?)));
        let files: Vec<_> = files.collect::<Result<_>>()?;
        let files: Vec<_> = files
            .iter()
            .map(|(name, data)| (name.as_str(), data.as_slice()))
            .collect();
        let request = Request {
            args: &args,
            files: &files,
            ..self.juror.request(input)
        };
        let mut run = |warm| {
            if warm {
                self.runner.run(&request)
            } else {
                self.runner.run_fresh(&request)
            }
        };

        let crowded = !self.floor.always_alone.load(Relaxed);
        if crowded {
            let _shared = self
                .floor
                .lock
                .read()
                .unwrap_or_else(PoisonError::into_inner);
            let outcome = run(warm)?;
            if outcome.end != End::TimeLimit {
                return Ok(outcome);
            }
        }
        let _alone = self
            .floor
            .lock
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        let outcome = run(warm && !crowded)?;
        self.floor
            .always_alone
            .fetch_or(outcome.end == End::TimeLimit, Relaxed);
        Ok(outcome)
    }
}
