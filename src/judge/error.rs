//! The ways in which judging itself can fail. None of them is a verdict on the solution.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Evidence, Role};
use crate::run::{BuildError, RunError};

/// One of the problem's own programs misbehaved.
#[derive(Debug, thiserror::Error)]
#[error("the {role} {} {what}", path.display())]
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
}

impl Broken {
    pub(super) fn new(role: Role, path: PathBuf, what: &str, evidence: Evidence) -> Box<Self> {
        Box::new(Self {
            role,
            path,
            what: what.to_owned(),
            evidence,
            judged: None,
        })
    }
}

/// Why no verdict could be given.
#[derive(Debug, thiserror::Error)]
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
    /// A brute force, checker, validator or generator failed.
    #[error(transparent)]
    Broken(#[from] Box<Broken>),
    /// A program could not be built. For the solution, [`BuildError::Compile`] is its verdict.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A program could not be run, or its run was cut short.
    #[error(transparent)]
    Run(#[from] RunError),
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

    /// Whether the user pressed Ctrl-C.
    pub fn is_interrupt(&self) -> bool {
        matches!(
            self,
            Self::Run(RunError::Interrupted) | Self::Build(BuildError::Interrupted)
        )
    }
}
