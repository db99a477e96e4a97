//! The search for the smallest input on which a solution fails.
//!
//! It alternates two phases. A *hunt* tries inputs on all cores until one looks bad, which is a
//! *lead*. An *inquiry* then shrinks the lead and makes sure that the solution is to blame: that
//! the brute force can be believed at that size, and that a fresh process fails too. If not, the
//! hunt goes on with what the inquiry learnt.

mod examiner;
mod extent;
mod hunt;
mod inquiry;
mod kept;
mod reach;
mod report;
mod seen;
mod session;
mod tally;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use kept::random_seed;
pub use report::{Coverage, Ending, Finding, Limit, Minimal, Note, Origin, Progress, Report};

use crate::judge::{Case, Error, Jury, Result, Role, Solution, Verdict};
use crate::run::Start;
use crate::spec::Caps;
use examiner::Examiner;
use hunt::Hunt;
use inquiry::{Given, Inquiry};
use kept::Kept;
use reach::Reach;
use session::{Knowledge, Session};
use tally::Tally;

/// How to search.
#[derive(Clone, Debug)]
pub struct Search {
    /// How long to look for a failure.
    pub time: Duration,
    /// How long to shrink one.
    pub shrink_time: Duration,
    /// Stop after this many cases.
    pub cases: Option<usize>,
    /// Without one, a search after an edit repeats the last seed, and any other takes a new one.
    pub seed: Option<u64>,
    /// How many cases run at a time.
    pub jobs: usize,
    /// Whether programs are kept warm between cases.
    pub start: Start,
    /// Whether small test cases share a run, where the format allows it.
    pub pack: bool,
    /// Whether the brute force's answers are kept for the next search.
    pub keep_answers: bool,
    /// An input to shrink, in place of a search.
    pub from: Option<Case>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            shrink_time: Duration::from_secs(10),
            cases: None,
            seed: None,
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            start: Start::Warm,
            pack: true,
            keep_answers: true,
            from: None,
        }
    }
}

impl Search {
    /// Looks for an input on which `solution` fails. `progress` is called from any thread.
    ///
    /// A failure of the solution is a [`Report`]. An error means that something else is at fault.
    pub fn run(
        &self,
        jury: &Jury,
        solution: &Solution,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Report> {
        let problem = jury.problem;
        if problem.spec.is_none() && !problem.has(Role::Generator) && self.from.is_none() {
            return Err(Error::Setup(
                "there is nothing to make inputs from: describe them in input.spec, or use --spec, --gen or -p".to_owned(),
            ));
        }
        let started = Instant::now();
        let (kept, seed) = Kept::open(jury, solution, self);
        let knowledge = Knowledge {
            reach: Reach::new(problem.has_brute_force()),
            tally: Tally::default(),
        };
        let session = Session {
            search: self,
            jury,
            problem,
            solution,
            progress,
            started,
            seed,
            kept,
            cancel: AtomicBool::new(false),
            knowledge: Mutex::new(knowledge),
        };
        let report = session.conclude();
        session
            .kept
            .close(report.as_ref().is_ok_and(|report| report.finding.is_none()));
        report
    }
}

impl Session<'_> {
    fn conclude(&self) -> Result<Report> {
        let mut examiners: Vec<_> = (0..self.search.jobs.max(1))
            .map(|_| Examiner::new(self, self.search.start))
            .collect();
        let outcome = match &self.search.from {
            Some(case) => self.start_from(case, &mut examiners),
            None => self.hunt_and_inquire(&mut examiners),
        };
        let (ending, finding) = match outcome {
            Err(error) if error.is_interrupt() => (Ending::Interrupted, None),
            outcome => outcome?,
        };
        let report = self.report(ending, finding);
        if report.finding.is_none() && !matches!(ending, Ending::Given | Ending::Interrupted) {
            self.knowledge().tally.explain_idleness(self.jury)?;
        }
        Ok(report)
    }

    /// Shrinks a given input. If that is too large to judge, looks for a failure that is not.
    fn start_from<'a>(
        &'a self,
        case: &Case,
        examiners: &mut [Examiner<'a>],
    ) -> Result<(Ending, Option<Finding>)> {
        if let Given::Judged(finding) = Inquiry::new(self, examiners).given(case)? {
            return Ok((Ending::Given, finding.map(|finding| *finding)));
        }
        self.knowledge().tally.noted.push(Note::SearchedInstead);
        let can_search = self.spec().is_some() || self.problem.has(Role::Generator);
        match can_search.then(|| self.hunt_and_inquire(examiners)).transpose()? {
            Some(found @ (_, Some(_))) => Ok(found),
            _ => Err(Error::Setup("the brute force cannot answer an input this large, and no smaller one was found to fail".to_owned())),
        }
    }

    fn hunt_and_inquire<'a>(
        &'a self,
        examiners: &mut [Examiner<'a>],
    ) -> Result<(Ending, Option<Finding>)> {
        let hunt = Hunt::prepare(self, &mut examiners[0])?;
        loop {
            let (leads, ending) = hunt.run(examiners)?;
            self.cancel.store(false, Ordering::Relaxed);
            for lead in leads {
                if let Some(finding) = Inquiry::new(self, examiners).follow(lead)? {
                    let is_wrong = finding.evidence.verdict == Verdict::WrongAnswer;
                    self.knowledge().tally.coverage.cases += usize::from(is_wrong);
                    return Ok((Ending::Failure, Some(finding)));
                }
            }
            if let Some(ending) = ending {
                return Ok((ending, None));
            }
        }
    }

    /// Whether a failure is large enough for such an overflow to be its cause.
    fn is_doubtful(&self, finding: &Finding) -> bool {
        let is_large = !extent::is_within(
            finding.extent,
            Caps {
                length: 30,
                value: 30_000,
            },
        );
        self.may_overflow_unseen() && is_large && finding.evidence.verdict == Verdict::WrongAnswer
    }

    fn report(&self, ending: Ending, finding: Option<Finding>) -> Report {
        let knowledge = self.knowledge();
        let mut notes = knowledge.tally.notes(finding.is_some());
        notes.extend(
            self.jury
                .distrusted(self.solution)
                .map(|path| Note::WentCold(path.to_owned())),
        );
        // Sampling takes a moment, which only a search that found nothing can spare.
        let sampled = self
            .spec()
            .filter(|_| matches!(ending, Ending::Time | Ending::Cases));
        let rejections = sampled.and_then(|spec| {
            spec.rejections(Caps {
                length: 20,
                ..Caps::NONE
            })
        });
        notes.extend(rejections.map(|rejections| Note::FewDrawn(rejections.to_string())));
        notes.extend(self.jury.lacks_sanitizers().then_some(Note::NoSanitizers));
        let is_partial = finding.is_none() && knowledge.tally.coverage.unanswered > 0;
        notes.extend(
            (is_partial && self.solution.could_be_sanitized()).then_some(Note::OverflowUnseen),
        );
        let tried = knowledge.tally.coverage.cases + knowledge.tally.coverage.unanswered;
        notes.extend((ending == Ending::Time && tried < tally::ENOUGH).then_some(Note::FewCases));
        notes.extend(
            finding
                .as_ref()
                .filter(|finding| self.is_doubtful(finding))
                .map(|_| Note::DoubtfulSize),
        );
        let coverage = Coverage {
            limits: knowledge.reach.limits().to_vec(),
            ..knowledge.tally.coverage.clone()
        };
        Report {
            seed: self.seed,
            elapsed: self.elapsed(),
            ending,
            coverage,
            finding,
            notes,
        }
    }
}
