//! `upsolve explain`.

use std::io::{self, BufWriter, Write};

use super::Status;
use super::solve::Task;
use super::terminal::STRONG;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve explain dice examples/inputs/dice.txt
  echo '.b..b.a' | upsolve explain game-of-names --json")]
pub struct Args {
    #[command(flatten)]
    task: Task,

    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let has_colour =
            anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let style = if has_colour {
            STRONG
        } else {
            anstyle::Style::new()
        };
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let mut gap = "";
        self.task.run(|problem, input| {
            problem.explain(input, &mut |case| {
                if self.json {
                    case.write_json(&mut out)?;
                    return writeln!(out);
                }
                let text = case.to_string();
                let (verdict, reason) = text.split_once('\n').unwrap_or((&text, ""));
                let gap = std::mem::replace(&mut gap, "\n\n");
                write!(out, "{gap}{style}{verdict}{style:#}\n{reason}")
            })?;
            Ok(out.flush()?)
        })
    }
}
