//! Stopping work that is under way.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// Stops the builds and runs that it was given to, from any thread. Its clones are the same token.
#[derive(Clone, Debug, Default)]
pub struct CancelToken {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<CancelToken>>,
}

impl CancelToken {
    /// A token that only [`Self::cancel`] cancels.
    pub fn new() -> Self {
        Self::default()
    }

    /// A token that Ctrl-C cancels, so that the caller can still report.
    ///
    /// A second Ctrl-C ends the process. Either way, nothing is left running.
    pub fn on_ctrl_c() -> io::Result<Self> {
        let token = Self::new();
        flag::register_conditional_default(SIGINT, Arc::clone(&token.flag))?;
        flag::register(SIGINT, Arc::clone(&token.flag))?;
        Ok(token)
    }

    /// A token that is cancelled with this one, and can also be cancelled alone.
    pub fn child(&self) -> Self {
        Self {
            flag: Arc::default(),
            parent: Some(Arc::new(self.clone())),
        }
    }

    /// Ends whatever is running within about 10 ms, and lets nothing more start.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.parent.as_deref().is_some_and(Self::is_cancelled)
    }
}
