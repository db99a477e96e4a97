//! Whether a program's failure is a matter of size.

use super::Verdict;
use crate::run::Outcome;

/// Whether a program crashed for another reason than running out of something.
pub fn is_plain_crash(outcome: &Outcome) -> bool {
    Verdict::of_end(&outcome.end) == Verdict::RuntimeError && !outcome.overflowed_stack()
}

/// Whether a number or the stack grew too large, which is no mistake in a brute force.
pub fn is_overflow(finding: &Outcome) -> bool {
    let report = String::from_utf8_lossy(&finding.stderr);
    finding.overflowed_stack()
        || [
            "integer overflow",
            "with overflow",
            "shift",
            "outside the range",
        ]
        .iter()
        .any(|sign| report.contains(sign))
}
