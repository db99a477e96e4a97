//! The sizes at which the reference has given out, field by field.

use std::sync::Mutex;

use crate::judge::{Verdict, as_text, lock};
use crate::run::Outcome;
use crate::spec::Sizes;

/// Inputs that are this large in every field are past a limit. A field that is no cause has 0.
#[derive(Clone, Debug)]
pub struct Limit {
    pub sizes: Sizes,
    pub verdict: Verdict,
    /// What the reference said as it gave out.
    pub message: String,
}

/// No limit is within another.
#[derive(Default)]
pub struct ReferenceLimits(Mutex<Vec<Limit>>);

impl ReferenceLimits {
    /// Notes a timeout, or else this failure.
    pub fn add(&self, sizes: Sizes, failure: Option<&Outcome>) {
        let mut limits = lock(&self.0);
        if limits.iter().all(|known| !known.sizes.is_within(&sizes)) {
            limits.retain(|known| !sizes.is_within(&known.sizes));
            limits.push(Limit {
                sizes,
                verdict: failure.map_or(Verdict::TimeLimit, |it| Verdict::of_end(&it.end)),
                message: failure.map(error_line).unwrap_or_default(),
            });
        }
    }

    pub fn bars(&self, sizes: &Sizes) -> bool {
        lock(&self.0)
            .iter()
            .any(|limit| limit.sizes.is_within(sizes))
    }

    pub fn all(&self) -> Vec<Limit> {
        lock(&self.0).clone()
    }
}

/// The line of a crash's message that names the error.
pub fn error_line(outcome: &Outcome) -> String {
    let said = as_text(&outcome.stderr);
    let words = ["Error", "error", "ERROR", "Exception", "overflow"];
    // AddressSanitizer starts with addresses, and names the place only in its summary.
    let summary = said
        .lines()
        .find_map(|line| line.strip_prefix("SUMMARY: AddressSanitizer: "));
    let line = summary.or(said
        .lines()
        .find(|line| words.iter().any(|word| line.contains(word))));
    let line = line
        .map(|line| line.trim().to_owned())
        .or(outcome.likely_cause());
    line.unwrap_or_else(|| Verdict::of_end(&outcome.end).words().to_lowercase())
}
