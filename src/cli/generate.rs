//! `upsolve gen`

use std::io;

use anyhow::Result;
use upsolve::judge::{GenerateOptions, generate};

use super::Status;
use super::options::ProblemArgs;
use super::terminal::note;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve gen --seed 7                a small input, the same every time
  upsolve gen --set n=1000            one with a given n
  upsolve gen --max -p dice > big.in  one at the limits")]
pub struct Args {
    /// The same seed gives the same input [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Print a largest input, in a shape that varies with the seed
    #[arg(long)]
    max: bool,

    /// Cap the length of every list and text [default: 10, or none with --max or --set]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,

    /// Cap the magnitude of every other number
    #[arg(long, value_name = "N")]
    max_value: Option<u128>,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let options = GenerateOptions {
            seed: self.seed,
            largest: self.max,
            max_length: self.max_length,
            max_value: self.max_value,
        };
        let problem = self.problem.load()?;
        let notes = generate(&problem, options, io::stdout().lock())?;
        notes.iter().for_each(|text| note(text));
        Ok(Status::Success)
    }
}
