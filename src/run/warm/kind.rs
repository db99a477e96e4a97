//! The kinds of worker, and how each is started.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::time::Duration;

use crate::run::build::BuildError;
use crate::run::cache::{Entry, Key};
use crate::run::language::Family;
use crate::run::process::{Launch, system};
use crate::run::program::Built;
use crate::run::runner::RunError;
use crate::run::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// These two make each run in the memory of the last, put back as it was, unless they fork.
    Native {
        forks: bool,
    },
    Python {
        forks: bool,
    },
    Java,
    JavaScript,
}

impl Kind {
    /// A worker stands in for the program in the run command, so that must have a usual form.
    pub fn of(program: &Built) -> Option<Self> {
        let words = program.run.template.words();
        let ends_with = |word| words.last().is_some_and(|last| last == word);
        let is_interpreted = program.compiler.is_none() && ends_with("{source}");
        let kind = match program.family {
            Family::C | Family::Cpp | Family::Rust if words == ["{binary}"] => Self::Native {
                forks: program.sanitizes(),
            },
            Family::Python if is_interpreted => Self::Python { forks: false },
            Family::Java if ends_with("{main}") => Self::Java,
            Family::JavaScript if is_interpreted && program.run.is("node") => Self::JavaScript,
            _ => return None,
        };
        system::IS_LINUX.then_some(kind)
    }

    /// Whether each run has memory of its own.
    pub fn forks(self) -> bool {
        matches!(
            self,
            Self::Native { forks: true } | Self::Python { forks: true }
        )
    }

    /// The same with a fork for each run, if it can have that.
    pub fn forking(self) -> Self {
        match self {
            Self::Native { .. } => Self::Native { forks: true },
            Self::Python { .. } => Self::Python { forks: true },
            other => other,
        }
    }

    /// Whether it has compiled its own library during earlier runs, and so is faster than a fresh one.
    pub fn gains_speed(self) -> bool {
        matches!(self, Self::Java | Self::JavaScript)
    }

    /// How much of a time limit a warm run may use and still be believed.
    pub fn share_of(self, time: Duration) -> Duration {
        if self.gains_speed() { time / 4 } else { time }
    }

    /// How much a run's peak may miss of the worker's memory: a fork counts only what it touches.
    pub fn uncounted(self, worker_bytes: u64) -> u64 {
        if self.forks() { worker_bytes } else { 0 }
    }

    /// Also returns the folder that holds the worker. `None` if that cannot be built.
    pub fn launch(
        self,
        workspace: &Workspace,
        arguments: usize,
    ) -> Result<Option<(Launch, Option<Entry>)>, RunError> {
        let program = &workspace.program.0;
        let values = program.values.clone();
        let (values, files) = match self {
            Self::Native { forks } => {
                let mut launch = workspace.launch(values, &vec![OsString::new(); arguments], None);
                let names = ["UPSOLVE_WORKER"]
                    .into_iter()
                    .chain((!forks).then_some("UPSOLVE_AGAIN"));
                launch
                    .environment
                    .extend(names.map(|it| (it.to_owned(), "1".into())));
                return Ok(Some((launch, None)));
            }
            Self::Python { .. } | Self::JavaScript => {
                let (name, source, manner) = match self {
                    Self::Python { forks } => (
                        "worker.py",
                        include_str!("worker.py"),
                        Some(if forks { "fork" } else { "again" }),
                    ),
                    _ => ("worker.cjs", include_str!("worker.js"), None),
                };
                let write = |draft: &std::path::Path| fs::write(draft.join(name), source);
                let files = Key::new("worker")
                    .and(source)
                    .find_or_make::<io::Error>(write)?;
                let mut words = vec![files.path.join(name).into()];
                words.extend(manner.map(OsString::from));
                words.extend_from_slice(values.get("source"));
                (values.with_all("source", words), files)
            }
            Self::Java => {
                let source = ("UpsolveWorker.java", include_str!("UpsolveWorker.java"));
                let built = program
                    .compiler
                    .as_ref()
                    .map(|javac| javac.support(source, &[], "UpsolveWorker.class"));
                let files = match built {
                    Some(Ok(Some(files))) => files,
                    Some(Err(BuildError::Cancelled)) => return Err(RunError::Cancelled),
                    _ => return Ok(None),
                };
                let words = [
                    &["UpsolveWorker".into()],
                    values.get("folder"),
                    values.get("main"),
                ]
                .concat();
                (
                    values.with("folder", &files.path).with_all("main", words),
                    files,
                )
            }
        };
        Ok(Some((workspace.launch(values, &[], None), Some(files))))
    }
}
