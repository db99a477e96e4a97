//! Warm runs, checked against fresh ones.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::run::{End, Limits, Outcome, Program, Request, RunError, Runner, Start, Stdin};

/// The first run to be checked. A failure is often found sooner, and is confirmed anyway.
const FIRST_AUDIT: u64 = 8;
/// After that, checks take one part in this many of the time.
const AUDIT_SHARE: u32 = 40;
/// On more input than this, starting costs little, and a warm runtime would flatter the timing.
const WARM_INPUT_BYTES: usize = 64 << 10;

/// A built program, and whether its warm runs can still be trusted.
pub struct Audited {
    pub path: PathBuf,
    pub program: Program,
    distrusted: AtomicBool,
}

impl Audited {
    pub fn new(path: PathBuf, program: Program) -> Self {
        Self {
            path,
            program,
            distrusted: AtomicBool::new(false),
        }
    }

    /// Whether its debug build stops at an overflow.
    pub fn has_checked_build(&self) -> bool {
        self.program.can_sanitize() || self.program.language_name() == "rust"
    }

    /// Makes every later run, on any thread, a fresh one.
    pub fn distrust(&self) {
        self.distrusted.store(true, Ordering::Relaxed);
    }

    pub fn is_distrusted(&self) -> bool {
        self.distrusted.load(Ordering::Relaxed)
    }

    pub fn runner(&self, limits: Limits, start: Start) -> AuditedRunner<'_> {
        let runner = |start| Runner::new(&self.program, limits, start);
        AuditedRunner {
            audited: self,
            warm: matches!(start, Start::Warm).then(|| runner(Start::Warm)),
            cold: runner(Start::Cold),
            time_limit: limits.time,
            runs: 0,
            warm_time: Duration::ZERO,
            audit_time: Duration::ZERO,
        }
    }
}

/// Runs one program on one thread, warm for as long as a sample of its runs agree with fresh ones.
pub struct AuditedRunner<'a> {
    pub(super) audited: &'a Audited,
    warm: Option<Runner>,
    cold: Runner,
    time_limit: Duration,
    runs: u64,
    warm_time: Duration,
    audit_time: Duration,
}

impl AuditedRunner<'_> {
    /// Runs in a fresh process.
    pub fn run_fresh(&mut self, request: &Request) -> Result<Outcome, RunError> {
        self.cold.run(request)
    }

    pub fn run(&mut self, request: &Request) -> Result<Outcome, RunError> {
        if self.audited.is_distrusted() {
            self.warm = None;
        }
        let small = matches!(request.input, Stdin::Bytes(bytes) if bytes.len() <= WARM_INPUT_BYTES);
        let Some(warm) = self.warm.as_mut().filter(|_| small) else {
            return self.cold.run(request);
        };
        let outcome = warm.run(request)?;
        if !outcome.warm || !matches!(outcome.end, End::Exit(_)) {
            return Ok(outcome);
        }
        self.runs += 1;
        self.warm_time += outcome.wall;
        let due = self.runs >= FIRST_AUDIT && self.audit_time * AUDIT_SHARE <= self.warm_time;
        let near_limit = outcome.cpu * 2 > self.time_limit;
        if !due && !near_limit {
            return Ok(outcome);
        }
        let started = Instant::now();
        let fresh = self.cold.run(request)?;
        self.audit_time += started.elapsed();
        // A limit shortened for one run may leave no time to start, which is no disagreement.
        if fresh.end == End::TimeLimit && request.time.is_some() {
            return Ok(outcome);
        }
        if fresh.end != outcome.end || fresh.stdout != outcome.stdout {
            self.audited.distrust();
        } else if !near_limit {
            return Ok(outcome);
        }
        Ok(fresh)
    }
}
