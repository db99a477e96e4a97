//! What a search tells its caller.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::extent::{ANY_BRUTE_FORCE, is_within};
use crate::judge::{Evidence, Role, Verdict};
use crate::run::Outcome;
use crate::spec::Caps;

/// The result of a search.
#[derive(Debug)]
pub struct Report {
    /// The seed that its inputs came from.
    pub seed: u64,
    /// Its duration, without compiling.
    pub elapsed: Duration,
    /// Why it ended.
    pub ending: Ending,
    /// What it tried.
    pub coverage: Coverage,
    /// The failure, if it found one.
    pub finding: Option<Finding>,
    /// What else the user should know.
    pub notes: Vec<Note>,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It found a failure.
    Failure,
    /// Its time was up.
    Time,
    /// It had tried as many cases as were asked for.
    Cases,
    /// It had tried every valid input.
    Exhausted,
    /// No new input was left, though not every one could be judged in full.
    Stalled,
    /// It was only to look at one given input.
    Given,
    /// The user pressed Ctrl-C.
    Interrupted,
}

/// An input on which the solution fails.
#[derive(Debug)]
pub struct Finding {
    /// The input, the run and the verdict.
    pub evidence: Evidence,
    /// Where the input that it was shrunk from came from.
    pub origin: Origin,
    /// Whether it is smaller than that input.
    pub shrunk: bool,
    /// Its longest list and largest value.
    pub extent: Caps,
    /// How small it is known to be.
    pub minimal: Minimal,
    /// How many fresh processes it was given to. None, if Ctrl-C came first.
    pub fresh_runs: usize,
    /// How many of those failed. If not all, the solution is flaky.
    pub fresh_failures: usize,
}

impl Finding {
    /// Whether a brute force, now or once there is one, should not be asked about the input.
    pub fn is_beyond_reach(&self, has_reference: bool) -> bool {
        self.evidence.expected.is_none()
            && (has_reference || !is_within(self.extent, ANY_BRUTE_FORCE))
    }
}

/// How small a failing input is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Minimal {
    /// Every smaller valid input was tried, and passed.
    Proven,
    /// No step of the shrinker makes it smaller.
    Local,
    /// It was not shrunk, or not to the end.
    No,
}

/// Where an input came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The stored case of this name.
    Stored(String),
    /// The user gave it.
    Given,
    /// The smallest inputs, in order.
    Smallest,
    /// A random draw.
    Random,
    /// An input as large as some caps allow, in this shape.
    Shaped(String),
    /// The user's generator, with this seed.
    Generator(u64),
}

/// What a search tried.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The distinct inputs whose answers were judged. Each test case packed into a run is one.
    pub cases: usize,
    /// The distinct inputs that were judged for crashes and limits only.
    pub unanswered: usize,
    /// The greatest length and the greatest value among `cases`.
    pub compared: Option<Caps>,
    /// The same while one number was held small, with its bound in words.
    pub held: Option<(String, Caps)>,
    /// The same among all inputs.
    pub tried: Option<Caps>,
    /// The solution's greatest CPU time, and the extent and origin of that input.
    pub slowest: Option<(Duration, Caps, Origin)>,
    /// Where the brute force gave out.
    pub limits: Vec<Limit>,
}

/// An extent at which the brute force gave out. It is not asked again at or above it.
#[derive(Clone, Debug)]
pub struct Limit {
    /// The longest list and largest value of that input.
    pub extent: Caps,
    /// How it gave out.
    pub verdict: Verdict,
    /// The line of a crash's message that names the error.
    pub message: String,
}

impl Limit {
    pub(super) fn too_slow(extent: Caps) -> Self {
        Self {
            extent,
            verdict: Verdict::TimeLimit,
            message: String::new(),
        }
    }

    pub(super) fn of_crash(extent: Caps, outcome: &Outcome) -> Self {
        let said = String::from_utf8_lossy(&outcome.stderr);
        let names_error = |line: &&str| {
            ["Error", "error", "ERROR", "Exception"]
                .iter()
                .any(|word| line.contains(word))
        };
        let message = said
            .lines()
            .find(names_error)
            .map(|line| line.trim().to_owned());
        Self {
            extent,
            verdict: Verdict::of_end(&outcome.end),
            message: message.or(outcome.likely_cause()).unwrap_or_default(),
        }
    }
}

/// Something that makes a search worth less than it seems.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// The reference gave this answer every time.
    OneAnswer(String),
    /// The generator printed the same input for every seed.
    GeneratorNeverVaries,
    /// Only this many of that many inputs passed the validator.
    FewValid(usize, usize),
    /// Few draws passed a condition of the spec, as this says.
    FewDrawn(String),
    /// This saved case is not a valid input any more, and was left out.
    StaleCase(String),
    /// Warm and fresh runs of this program disagreed, so only fresh ones were used from then on.
    WentCold(PathBuf),
    /// The solution differed from the brute force at this extent, which is beyond its reach.
    SetAside(Caps),
    /// Some inputs had no answer, and sanitizers could still find an overflow in them.
    OverflowUnseen,
    /// This program was too slow for an input of this many bytes, and got none over half as long.
    Slow(Role, usize),
    /// The time was up after very few cases.
    FewCases,
    /// The failure needs a size at which brute forces go wrong, and this one cannot be checked.
    DoubtfulSize,
    /// The given input was too large for the brute force, so a search took its place.
    SearchedInstead,
    /// The brute force could not be built with sanitizers.
    NoSanitizers,
}

/// What a search is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// Looking for a failure, having run this many inputs.
    Searching(usize),
    /// Shrinking a failure that now has this many bytes.
    Shrinking(Verdict, usize),
    /// Making sure of a failure.
    Confirming(Verdict),
}
