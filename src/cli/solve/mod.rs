//! `upsolve solve`, and the arguments that it shares with `explain`.

mod input;

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use upsolve::problems::{self, Builtin};

use super::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve solve dice examples/inputs/dice.txt
  echo '25??' | upsolve solve sum-game")]
pub struct Args {
    #[command(flatten)]
    task: Task,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        // The answers come in large pieces, which `Stdout` would search for line breaks.
        let mut out = File::from(io::stdout().as_fd().try_clone_to_owned()?);
        self.task
            .run(|problem, input| problem.solve(input, &mut out))
    }
}

/// A built-in problem and an input for it.
#[derive(clap::Args)]
pub struct Task {
    /// A built-in problem
    #[arg(value_parser = problem_among(|_| true))]
    problem: &'static dyn Builtin,

    /// The input, in the judge's format [default: standard input]
    file: Option<PathBuf>,
}

impl Task {
    /// Loads the input for `work`, and names it in any error.
    pub fn run(
        self,
        work: impl FnOnce(&dyn Builtin, &[u8]) -> Result<(), problems::Error>,
    ) -> anyhow::Result<Status> {
        let file = self.file.as_deref().filter(|&path| path != Path::new("-"));
        let name = file.map_or("standard input".into(), Path::to_string_lossy);
        if file.is_some_and(|path| !path.exists()) && self.problem.answer(&name).is_ok() {
            anyhow::bail!(
                "there is no file named {name}; if that is the input, pipe it in with echo"
            );
        }
        let input = input::load(file).with_context(|| format!("cannot read {name}"))?;
        match work(self.problem, (*input).as_ref()) {
            Ok(()) => Ok(Status::Success),
            Err(problems::Error::Input(error)) => anyhow::bail!("{name}, {error}"),
            Err(problems::Error::Output(error)) => Err(error).context("cannot write the answers"),
        }
    }
}

/// Reads the name of a problem that passes `filter`, and suggests one for a near miss.
pub fn problem_among(
    filter: fn(&dyn Builtin) -> bool,
) -> impl TypedValueParser<Value = &'static dyn Builtin> {
    let offered = problems::ALL.iter().filter(|&&problem| filter(problem));
    let names = offered.map(|problem| PossibleValue::new(problem.about().name));
    PossibleValuesParser::new(names).map(|name| problems::find(&name).expect("the name is listed"))
}
