//! `upsolve validate`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use upsolve::judge::{self, Contents, Jury, Problem, Role};
use upsolve::run::Start;

use super::Status;
use super::options::ProblemArgs;
use super::terminal::{BAD, GOOD, printable};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve validate tests/*.in                   against input.spec and validator.*
  echo '\"25?\"' | upsolve validate -p sum-game")]
pub struct Args {
    /// The inputs [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    pub fn run(mut self) -> Result<Status> {
        let mut problem = Problem::load(self.problem.options())?;
        if problem.spec.is_none() && !problem.has(Role::Validator) {
            bail!(
                "there is nothing to validate against: write input.spec, or use --spec, --validator or -p"
            );
        }
        // Here a narrowed range is the question, not a way to draw inputs.
        problem.full_spec = problem.spec.take();
        let jury = Jury::assemble(&problem, &[Role::Validator])?;
        let mut juror = jury.juror(Start::Cold);
        if self.files.is_empty() {
            self.files.push("-".into());
        }

        let mut status = Status::Success;
        for file in &self.files {
            let name = if file == "-" {
                Path::new("standard input")
            } else {
                file
            };
            let input: Contents = match file == "-" {
                true => Box::new(judge::read_data(io::stdin(), name, 0)?),
                false => judge::view_file(file)?,
            };
            let name = printable(&name.to_string_lossy());
            match juror.fault_in_input(&input)? {
                None => writeln!(anstream::stdout(), "{name} is {GOOD}valid{GOOD:#}")?,
                Some(fault) => {
                    status = Status::Rejected;
                    writeln!(
                        anstream::stdout(),
                        "{name} is {BAD}invalid{BAD:#}: {}",
                        printable(&fault)
                    )?;
                }
            }
        }
        Ok(status)
    }
}
