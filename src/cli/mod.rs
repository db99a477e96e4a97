//! Arguments and what is printed, one file for each command.

use std::process::ExitCode;

use clap::Parser;

/// Find the smallest input on which your contest solution is wrong.
#[derive(Parser)]
#[command(version)]
struct Cli {}

pub fn main() -> ExitCode {
    Cli::parse();
    ExitCode::SUCCESS
}
