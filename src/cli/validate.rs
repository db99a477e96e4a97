//! `upsolve validate`

use std::fs::File;
use std::io::{self, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use memmap2::Mmap;
use upsolve::judge::{self, Jury, Problem, Role};
use upsolve::run::Start;
use upsolve::spec::MAX_INPUT_BYTES;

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
            let input: Box<dyn Deref<Target = [u8]>> = if file == "-" {
                Box::new(judge::read_data(io::stdin(), name, 0)?)
            } else if let Some(map) = map_if_clean(file) {
                Box::new(map)
            } else {
                Box::new(judge::read_file(file)?)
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

/// Spares the copy of a large file that [`judge::read_file`] would leave as it is.
fn map_if_clean(path: &Path) -> Option<Mmap> {
    let worth_mapping = 64 << 10..=MAX_INPUT_BYTES as u64;
    // Looking before opening leaves a named pipe for the reader.
    path.metadata()
        .ok()
        .filter(|about| worth_mapping.contains(&about.len()))?;
    // SAFETY: the map is only read. As with any tool that maps its input, the file must not be
    // changed meanwhile.
    let map = unsafe { Mmap::map(&File::open(path).ok()?) }.ok()?;
    let is_clean = matches!(*map, [first, .., b'\n'] if first.is_ascii())
        && memchr::memchr(b'\r', &map).is_none();
    is_clean.then_some(map)
}
