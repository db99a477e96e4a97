//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C end every build and run with an error, so that the caller can still report.
///
/// A second Ctrl-C ends the process. Either way, nothing is left running.
pub fn catch_interrupts() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        flag::register_conditional_default(SIGINT, Arc::clone(&INTERRUPTED))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&INTERRUPTED)))
            .expect("SIGINT can be caught");
    });
}

/// Whether Ctrl-C was pressed since [`catch_interrupts`].
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
