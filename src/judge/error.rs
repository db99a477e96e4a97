//! The ways in which judging itself can fail. None of them is a verdict on the solution.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Evidence, Role};
use crate::run::{BuildError, RunError};

/// One of the problem's own programs misbehaved.
#[derive(Debug, thiserror::Error)]
#[error("the {role} {} {what}", path.display())]
#[non_exhaustive]
pub struct Broken {
    /// Which program.
    pub role: Role,
    /// Its source.
    pub path: PathBuf,
    /// What it did, as the end of a sentence.
    pub what: String,
    /// Its run, and the problem's input that it was working on.
    pub evidence: Evidence,
    /// For a checker, the output that it was judging.
    pub judged: Option<Vec<u8>>,
    /// For a generator, its seed.
    pub seed: Option<u64>,
    /// What follows from it, as a sentence.
    pub advice: &'static str,
}

/// Why no verdict could be given.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The problem's files or flags are incomplete, malformed or at odds with each other.
    #[error("{0}")]
    Setup(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// What was made could not be written out.
    #[error("cannot write the output")]
    Output(#[source] io::Error),
    /// A reference, checker, validator or generator failed.
    #[error(transparent)]
    Broken(#[from] Box<Broken>),
    /// A program could not be built on this machine.
    #[error(transparent)]
    Build(BuildError),
    /// A program could not be run on this machine.
    #[error(transparent)]
    Run(RunError),
    /// The work was cancelled.
    #[error("interrupted")]
    Cancelled,
}

impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Cancelled => Self::Cancelled,
            other => Self::Build(other),
        }
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Cancelled => Self::Cancelled,
            other => Self::Run(other),
        }
    }
}

/// The result of anything that reads a problem or runs its programs.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// For `map_err`: names the file that an operation failed on.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File {
            path: path.to_owned(),
            cause,
        }
    }

    /// Names the file whose contents are at fault.
    pub(crate) fn within(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Setup(format!("{}: {cause}", path.display()))
    }
}
