//! A line on standard error that shows long work going on.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::terminal::clip;

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(250);
const MESSAGE_COLUMNS: usize = 48;
const TICK: Duration = Duration::from_millis(100);

/// Shown on a terminal only, and cleared when dropped.
pub struct Meter {
    bar: ProgressBar,
    ticker: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Meter {
    pub fn new(message: &str) -> Self {
        let bar = ProgressBar::hidden().with_message(message.to_owned());
        let ticker = io::stderr().is_terminal().then(|| {
            let (sender, dropped) = mpsc::channel();
            let bar = bar.clone();
            let tick = move || {
                if dropped.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while dropped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                        bar.tick();
                    }
                }
            };
            (sender, thread::spawn(tick))
        });
        let meter = Self { bar, ticker };
        meter.set_template("{spinner} {msg}");
        meter
    }

    fn set_template(&self, template: &str) {
        self.bar
            .set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    }

    /// Shows a bar that is `done` parts of `total` full.
    pub fn show(&self, done: usize, total: usize, message: String) {
        if self.bar.length().is_none() {
            self.set_template("{spinner} {bar:24} {msg}");
        }
        self.bar.update(|state| {
            state.set_len(total as u64);
            state.set_pos(done as u64);
        });
        // A line that fills the terminal would wrap, and stay, when Ctrl-C is echoed after it.
        self.bar.set_message(clip(&message, MESSAGE_COLUMNS));
    }

    /// Takes the line away while `print` writes.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.ticker.take() {
            drop(sender);
            _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
