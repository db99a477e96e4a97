//! What a judge says about one run.

use std::fmt;

use serde::Serialize;

use crate::run::{End, Outcome};

/// The verdict on a run, or on a solution as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "&str")]
pub enum Verdict {
    /// `OK`: nothing was found wrong.
    Ok,
    /// `WA`: the output was rejected.
    WrongAnswer,
    /// `TLE`: out of CPU time, or waiting for too long.
    TimeLimit,
    /// `MLE`: out of memory.
    MemoryLimit,
    /// `OLE`: too much output.
    OutputLimit,
    /// `RE`: a signal, or an exit code other than 0.
    RuntimeError,
    /// `CE`: the source did not compile.
    CompileError,
    /// `UNDECIDED`: something failed or differed, and the solution may not be to blame.
    Undecided,
}

impl Verdict {
    /// The verdict that follows from how a program ended, before its output is read.
    pub(crate) fn of_end(end: &End) -> Self {
        match end {
            End::Exit(0) => Self::Ok,
            End::Exit(_) | End::Signal(_) => Self::RuntimeError,
            End::TimeLimit => Self::TimeLimit,
            End::MemoryLimit => Self::MemoryLimit,
            End::OutputLimit => Self::OutputLimit,
        }
    }

    /// Whether it is for passing a limit, near whose edge a run may go either way.
    pub(crate) fn is_overrun(self) -> bool {
        matches!(
            self,
            Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit
        )
    }

    /// The verdict in words, such as "Wrong answer".
    pub fn words(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Ok => ("OK", "Passed"),
            Self::WrongAnswer => ("WA", "Wrong answer"),
            Self::TimeLimit => ("TLE", "Time limit exceeded"),
            Self::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Self::OutputLimit => ("OLE", "Output limit exceeded"),
            Self::RuntimeError => ("RE", "Runtime error"),
            Self::CompileError => ("CE", "Compile error"),
            Self::Undecided => ("UNDECIDED", "Undecided"),
        }
    }
}

/// Whether a run met a limit, the stack's too.
pub fn ran_out(outcome: &Outcome) -> bool {
    Verdict::of_end(&outcome.end).is_overrun() || outcome.overflowed_stack()
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        verdict.names().0
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.names().0)
    }
}
