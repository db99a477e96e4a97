//! Arguments and what is printed, one file for each command.

#![allow(dead_code)]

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
enum Command {}

impl Command {
    fn run(self) -> anyhow::Result<Status> {
        match self {}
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
