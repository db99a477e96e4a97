//! `upsolve list`.

use std::io::Write;

use upsolve::problems;

use super::Status;
use super::terminal::{FAINT, STRONG};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  upsolve list")]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut out = anstream::stdout().lock();
        for (index, problem) in problems::ALL.iter().enumerate() {
            let about = problem.about();
            let gap = if index == 0 { "" } else { "\n" };
            writeln!(
                out,
                "{gap}{STRONG}{}{STRONG:#}: {}",
                about.name, about.title
            )?;
            writeln!(out, "  {}", about.task)?;
            let judged = format!(
                "{} s, {} MiB",
                about.time_limit.as_secs_f64(),
                about.memory_mib
            );
            for (label, text) in [
                ("source", about.source),
                ("limits", about.limits),
                ("a solution gets", &judged),
                ("solve also takes", about.beyond),
            ] {
                writeln!(out, "  {FAINT}{label:<17}{FAINT:#} {text}")?;
            }
        }
        Ok(Status::Success)
    }
}
