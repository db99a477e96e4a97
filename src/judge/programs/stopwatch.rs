//! A clock that can be paused by several threads at once.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::judge::lock;

/// The time counted so far, since when it has been running, and how many are keeping it paused.
pub struct Stopwatch(Mutex<(Duration, Instant, usize)>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Mutex::new((Duration::ZERO, Instant::now(), 0)))
    }

    pub fn read(&self) -> Duration {
        match *lock(&self.0) {
            (counted, since, 0) => counted + since.elapsed(),
            (counted, ..) => counted,
        }
    }

    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        let change = |pauses: isize| {
            let counted = self.read();
            let mut state = lock(&self.0);
            *state = (
                counted,
                Instant::now(),
                state.2.saturating_add_signed(pauses),
            );
        };
        change(1);
        let result = work();
        change(-1);
        result
    }
}
