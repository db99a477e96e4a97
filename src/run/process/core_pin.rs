//! Keeping a warm run on one core.
//!
//! A run is a chain of hand-overs: runner, worker, child, worker, runner. Left alone, the scheduler
//! sends each to another core, and waking that core and filling its caches takes as long as a small
//! run does. A worker's child lifts the restriction at once, so a program never sees it.

use std::sync::atomic::{AtomicBool, Ordering};

use super::system::Cores;

static TAKEN: [AtomicBool; Cores::MOST] = [const { AtomicBool::new(false) }; Cores::MOST];

/// Holds the calling thread to a core that no other thread holds, until dropped.
pub struct CorePin {
    core: usize,
    allowed: Cores,
}

impl CorePin {
    /// `None` if there are more threads than cores, or the system cannot do it.
    pub fn take() -> Option<Self> {
        let (allowed, current) = Cores::of_this_thread()?;
        let mut candidates = [current].into_iter().chain(0..Cores::MOST);
        let core = candidates
            .find(|&core| allowed.contains(core) && !TAKEN[core].swap(true, Ordering::Relaxed))?;
        Cores::only(core).restrict(0);
        Some(Self { core, allowed })
    }

    pub fn core(&self) -> usize {
        self.core
    }
}

impl Drop for CorePin {
    fn drop(&mut self) {
        self.allowed.restrict(0);
        TAKEN[self.core].store(false, Ordering::Relaxed);
    }
}
