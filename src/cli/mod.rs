//! Arguments and what is printed, one file for each command.

#![allow(dead_code)]

mod explain;
mod list;
mod play;
mod solve;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use terminal::{BAD, printable};

/// Find the smallest input on which your contest solution is wrong.
#[derive(Parser)]
#[command(name = "upsolve", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in problems, with their sources and limits
    List(list::Args),
    /// Answer an input of a built-in problem, in the judge's format
    Solve(solve::Args),
    /// Show why each answer is what it is
    Explain(explain::Args),
    /// Play either side of a game against perfect play
    Play(play::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::List(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Play(args) => args.run(),
        }
    }
}

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// The solution or input that was examined is at fault.
    Rejected = 1,
    /// upsolve could not do its job.
    Trouble = 2,
}

pub fn main() -> ExitCode {
    let status = match Cli::try_parse().map(|cli| cli.command.run()) {
        Err(usage) => usage.exit(),
        Ok(Ok(status)) => status,
        Ok(Err(error)) if is_closed_pipe(&error) => Status::Success,
        Ok(Err(error)) => {
            anstream::eprintln!("{BAD}error:{BAD:#} {}", printable(&format!("{error:#}")));
            Status::Trouble
        }
    };
    ExitCode::from(status as u8)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
