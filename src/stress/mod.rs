//! The search for the smallest input on which a solution fails.
//!
//! It alternates two phases. A *hunt* tries inputs on all cores until one looks bad, which is a
//! *lead*. An *inquiry* then shrinks the lead and makes sure that the solution is to blame: that
//! the brute force can be believed at that size, and that a fresh process fails too. If not, the
//! hunt goes on with what the inquiry learnt.

mod course;
mod examiner;
mod extent;
mod hunt;
mod inquiry;
mod kept;
mod lopsided;
mod reach;
mod report;
mod seen;
mod session;
mod summary;
mod tally;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use kept::random_seed;
pub use report::{Coverage, Ending, Finding, Limit, Minimal, Note, Origin, Progress, Report};

use crate::judge::{Case, Error, Jury, Result, Role, Solution};
use crate::run::Start;
use kept::Kept;
use reach::Reach;
use seen::Seen;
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
            kept: &kept,
            seen: &Seen::new(),
            held: None,
            cancel: AtomicBool::new(false),
            knowledge: Mutex::new(knowledge),
        };
        let report = session.conclude();
        kept.close(report.as_ref().is_ok_and(|report| report.finding.is_none()));
        report
    }
}
