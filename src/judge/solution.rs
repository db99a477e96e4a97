//! Building a solution, or any other of a problem's programs.

use std::path::Path;

use super::Problem;
use super::audit::Audited;
use crate::run::{BuildError, Limits, Source};
use crate::spec::Spec;

/// How many times slower a sanitized build is allowed to be.
const SANITIZER_SLOWDOWN: u32 = 8;

/// A solution that has compiled.
pub struct Solution {
    pub(crate) audited: Audited,
    debug: bool,
}

impl Solution {
    /// Builds a solution. With `debug`, C and C++ get sanitizers and checked containers.
    pub fn build(problem: &Problem, path: &Path, debug: bool) -> Result<Self, BuildError> {
        let audited = build(problem, path, true, debug)?;
        Ok(Self { audited, debug })
    }

    /// Whether a debug build would notice an overflow that this build does not.
    pub(crate) fn could_be_sanitized(&self) -> bool {
        !self.debug && self.audited.has_checked_build()
    }

    /// The limits that it runs under: the problem's, with room for any sanitizers.
    pub fn limits(&self, problem: Limits) -> Limits {
        if self.debug && self.audited.program.can_sanitize() {
            with_sanitizers(problem)
        } else {
            problem
        }
    }
}

pub(super) fn with_sanitizers(limits: Limits) -> Limits {
    Limits {
        time: limits.time * SANITIZER_SLOWDOWN,
        ..limits
    }
}

/// `solves` says whether it answers the problem, and so may be a mere function.
pub(super) fn build(
    problem: &Problem,
    path: &Path,
    solves: bool,
    debug: bool,
) -> Result<Audited, BuildError> {
    let function = problem
        .spec
        .as_ref()
        .and_then(Spec::signature)
        .filter(|_| solves)
        .cloned();
    let program = problem.toolchain.build(&Source {
        path: path.to_owned(),
        function,
        debug,
    })?;
    Ok(Audited::new(path.to_owned(), program))
}
