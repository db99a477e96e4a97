//! `upsolve validate`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use upsolve::judge::InputValidator;

use super::Status;
use super::options::ProblemArgs;
use super::terminal::{BAD, GOOD, note, printable};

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
        if self.files.is_empty() {
            self.files.push("-".into());
        }
        if self.problem.is_statement_piped() && self.files.iter().any(|file| file == "-") {
            bail!("standard input cannot be both the statement and the input; put one in a file");
        }
        let problem = self.problem.load()?;
        let validator = InputValidator::new(&problem)?;

        let mut status = Status::Success;
        for file in &self.files {
            let (name, fault) = match file == "-" {
                true => (
                    "standard input".to_owned(),
                    validator.fault_in_stream(io::stdin(), "standard input")?,
                ),
                false => (
                    printable(&file.to_string_lossy()),
                    validator.fault_in_file(file)?,
                ),
            };
            match fault {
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
        if status == Status::Rejected {
            self.problem.origin_of_spec(&problem).inspect(|it| note(it));
        }
        Ok(status)
    }
}
