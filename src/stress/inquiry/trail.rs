//! The inputs that a failure passes through while it is shrunk.

use crate::judge::{Case, Evidence, Verdict};
use crate::stress::Origin;

/// A failure as it was found, and ever smaller ones that it was shrunk to.
pub struct Trail {
    steps: Vec<Evidence>,
    pub origin: Origin,
    /// The stored case that the first step is.
    case: Option<Case>,
}

impl Trail {
    pub fn new(found: Evidence, origin: Origin, case: Option<Case>) -> Self {
        Self {
            steps: vec![found],
            origin,
            case,
        }
    }

    pub fn best(&self) -> &Evidence {
        &self.steps[self.steps.len() - 1]
    }

    pub fn best_mut(&mut self) -> &mut Evidence {
        self.steps.last_mut().expect("a trail is never empty")
    }

    pub fn into_best(mut self) -> Evidence {
        self.steps.swap_remove(self.steps.len() - 1)
    }

    pub fn is_shrunk(&self) -> bool {
        self.steps.len() > 1
    }

    /// The stored case that the best input is, if it has not been shrunk.
    pub fn case(&self) -> Option<&Case> {
        self.case.as_ref().filter(|_| !self.is_shrunk())
    }

    /// Whether the best input is a stored case with an answer file, and so needs no reference.
    pub fn has_stored_answer(&self) -> bool {
        self.case().is_some_and(|case| case.answer.is_some())
    }

    /// Gives up the best input for a larger one, if there is one.
    pub fn step_back(&mut self) -> bool {
        // Each look at a timeout costs the whole limit.
        let keep = if self.best().verdict == Verdict::TimeLimit {
            1
        } else {
            self.steps.len() - 1
        };
        self.is_shrunk() && {
            self.steps.truncate(keep);
            true
        }
    }

    /// Only steps that differ by a fifth are kept, so all of them take a few times the first.
    pub fn push(&mut self, smaller: Evidence) {
        if let [.., before, last] = &self.steps[..]
            && last.input.len() * 5 > before.input.len() * 4
        {
            self.steps.pop();
        }
        self.steps.push(smaller);
    }
}
