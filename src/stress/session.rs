//! What the threads of one search share.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::kept::Kept;
use super::reach::Reach;
use super::seen::Seen;
use super::tally::Tally;
use super::{Origin, Progress, Search};
use crate::judge::{Evidence, Jury, Problem, Role, Solution};
use crate::spec::{Caps, Input, Spec};

/// One search under way.
pub struct Session<'a> {
    pub search: &'a Search,
    pub jury: &'a Jury<'a>,
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub started: Instant,
    pub seed: u64,
    pub kept: &'a Kept,
    pub seen: &'a Seen,
    /// Stands in for the problem's spec while one number is held small.
    pub held: Option<&'a Spec>,
    /// Set when a lead is found, to end the runs under way on other threads.
    pub cancel: AtomicBool,
    pub knowledge: Mutex<Knowledge>,
}

/// What has been learnt so far.
pub struct Knowledge {
    pub reach: Reach,
    pub tally: Tally,
}

impl<'a> Session<'a> {
    pub fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.knowledge
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    pub fn spec(&self) -> Option<&'a Spec> {
        self.held.or(self.problem.spec.as_ref())
    }

    /// The narrowest spec that reads `text`, and the value that it reads.
    pub fn read(&self, text: &[u8]) -> Option<(&'a Spec, Input)> {
        let text = str::from_utf8(text).ok()?;
        let specs = [self.spec(), self.problem.full_spec.as_ref()];
        specs
            .into_iter()
            .flatten()
            .find_map(|spec| Some((spec, spec.read(text).ok()?)))
    }

    /// The time spent so far, apart from compiling.
    pub fn elapsed(&self) -> Duration {
        self.started
            .elapsed()
            .saturating_sub(self.jury.late_build_time())
    }

    /// Whether a run's output was judged as fully as the problem allows.
    pub fn is_judged(&self, evidence: &Evidence) -> bool {
        evidence.expected.is_some()
            || self.problem.has(Role::Checker) && !self.problem.has_reference()
    }

    /// Counts the run of one input.
    pub fn count(&self, evidence: &Evidence, extent: Caps, origin: &Origin) {
        self.knowledge()
            .tally
            .count(evidence, self.is_judged(evidence), 1, extent, origin);
    }

    /// How long the reference may take. A brute force that needs longer has reached its limit.
    pub fn patience(&self) -> Option<Duration> {
        let share =
            (self.search.time / 12).clamp(Duration::from_millis(900), Duration::from_secs(10));
        // Until it has answered once, its time may all be set-up, such as a sieve.
        let set_up = self
            .knowledge()
            .tally
            .quickest_answer
            .map_or(Duration::from_secs(4), |time| time * 2);
        // A generator is written for its brute force, whose usual inputs may be slow.
        let allowance = if self.spec().is_some() {
            Duration::ZERO
        } else {
            self.problem.limits.time
        };
        self.problem
            .has_brute_force()
            .then_some(share + set_up + allowance)
    }

    /// How long the solution may run during a hunt. A timeout must be confirmed alone in any case,
    /// so there is no need to wait out the whole limit first, unless it has proved merely slow.
    pub fn suspicious_time(&self, input_bytes: usize) -> Duration {
        match (self.knowledge().tally.is_solution_slow, input_bytes) {
            (true, _) => Duration::MAX,
            (false, ..50_000) => Duration::from_secs(1),
            (false, _) => Duration::from_millis(2500),
        }
    }

    /// Whether the brute force has numbers of a fixed width, and no build that checks them.
    pub fn may_overflow_unseen(&self) -> bool {
        let brute = self
            .jury
            .member(Role::Reference)
            .filter(|_| self.problem.has_brute_force());
        brute.is_some_and(|it| !it.has_checked_build() && it.program.language_name() != "python")
    }
}
