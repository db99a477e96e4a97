//! Waiting for a run to end while holding it to its limits.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::streams::Streams;
use super::system;
use crate::run::CancelToken;

/// How often a run is measured. One that ends sooner is never measured, and never kept waiting.
const TICK: Duration = Duration::from_millis(10);

/// A run past its wall time is stopped when it is idle this many ticks in a row.
const IDLE_TICKS: u32 = 5;

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub cpu: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
    /// The processes have served earlier runs, whose CPU time does not count.
    pub reused: bool,
    pub cancel: Option<&'a CancelToken>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    Cpu,
    Idle,
    Memory,
    Output,
    Cancel,
}

#[derive(Clone, Copy, Default)]
pub struct Watched {
    /// Why the caller must now end the run. `None` if it has ended by itself.
    pub stopped: Option<Stopped>,
    pub wall: Duration,
    /// As last measured.
    pub cpu: Duration,
    /// The most that was measured.
    pub data_bytes: u64,
    pub stack_bytes: u64,
}

/// Waits until `done` is readable, or the descendants of `root` exceed the budget.
pub fn watch(
    done: BorrowedFd,
    root: u32,
    streams: &mut Streams,
    budget: Budget,
) -> io::Result<Watched> {
    let started = Instant::now();
    let wall_time = budget
        .cpu
        .saturating_mul(2)
        .saturating_add(Duration::from_secs(1));
    let mut watched = Watched::default();
    let mut earlier_cpu = (!budget.reused).then_some(Duration::ZERO);
    let (mut next_tick, mut idle_ticks) = (TICK, 0);
    while watched.stopped.is_none() {
        let timeout = Timespec::try_from(next_tick.saturating_sub(watched.wall)).ok();
        let mut ready = [
            PollFd::new(&done, PollFlags::IN),
            PollFd::new(streams.error_pipe(), PollFlags::IN),
        ];
        match poll(&mut ready, timeout.as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [is_done, has_errors] = ready.map(|file| !file.revents().is_empty());
        watched.wall = started.elapsed();
        if is_done {
            break;
        }
        if has_errors {
            streams.read_errors();
        }
        if watched.wall < next_tick {
            continue;
        }
        next_tick = watched.wall + TICK;

        let usage = system::usage(root);
        watched.cpu = usage
            .cpu
            .saturating_sub(*earlier_cpu.get_or_insert(usage.cpu));
        watched.data_bytes = watched.data_bytes.max(usage.data_bytes);
        watched.stack_bytes = watched.stack_bytes.max(usage.stack_bytes);
        // A busy machine makes a run late through no fault of its own.
        let is_late = watched.wall > wall_time;
        idle_ticks = if is_late && !system::is_busy(root) {
            idle_ticks + 1
        } else {
            0
        };

        let reasons = [
            (
                budget.cancel.is_some_and(CancelToken::is_cancelled),
                Stopped::Cancel,
            ),
            (watched.data_bytes > budget.memory_bytes, Stopped::Memory),
            (
                streams.output_bytes()? > budget.output_bytes,
                Stopped::Output,
            ),
            (watched.cpu > budget.cpu, Stopped::Cpu),
            (
                idle_ticks >= IDLE_TICKS || watched.wall / 10 > wall_time,
                Stopped::Idle,
            ),
        ];
        watched.stopped = reasons
            .into_iter()
            .find_map(|(holds, reason)| holds.then_some(reason));
    }
    Ok(watched)
}
