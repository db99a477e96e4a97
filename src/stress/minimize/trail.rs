//! The inputs that a failure passes through while it is shrunk.

use crate::judge::{Attempt, Judgement, Trial, Verdict};

/// An input, and the run that failed on it.
#[derive(Clone)]
pub struct Failure {
    pub trial: Trial,
    pub attempt: Attempt,
}

impl Failure {
    /// With the verdict and the run that confirming has found.
    pub fn as_judged(&self, Judgement { evidence, .. }: &Judgement) -> Self {
        let mut judged = self.clone();
        let attempt = &mut judged.attempt;
        (attempt.verdict, attempt.outcome) = (evidence.verdict, evidence.outcome.clone());
        judged
    }
}

/// A failure as it was found, and ever smaller ones that it was shrunk to.
pub struct Trail(Vec<Failure>);

impl Trail {
    pub fn new(found: Failure) -> Self {
        Self(vec![found])
    }

    pub fn best(&self) -> &Failure {
        self.0.last().expect("a trail is never empty")
    }

    pub fn is_shrunk(&self) -> bool {
        self.0.len() > 1
    }

    /// Keeps the first, the best, and before that the last one that is larger by a fifth.
    pub fn push(&mut self, smaller: Failure) {
        self.0.push(smaller);
        if let [_, middle, previous, best] = &self.0[..] {
            let is_near = |it: &Failure| best.trial.input.len() * 5 > it.trial.input.len() * 4;
            self.0.remove(if is_near(previous) && !is_near(middle) {
                2
            } else {
                1
            });
        }
    }

    /// The best first. Each look at a timeout costs the whole limit, so those have no middle one.
    pub fn fallbacks(&self) -> Vec<Failure> {
        let mut all: Vec<_> = self.0.iter().rev().cloned().collect();
        if all.len() == 3 && self.best().attempt.verdict == Verdict::TimeLimit {
            all.remove(1);
        }
        all
    }
}
