//! `upsolve table`

use std::io::Write;

use anyhow::{Context, Result, bail};
use serde_json::json;
use unicode_width::UnicodeWidthStr;
use upsolve::judge::{Jury, Problem, Reply, Role, is_plain_crash};
use upsolve::run::Start;
use upsolve::spec::Caps;

use super::Status;
use super::excerpt::fragment;
use super::options::ProblemArgs;
use super::progress::Meter;
use super::terminal::{STRONG, counted, note, pad};

const COLUMNS: usize = 60;
/// After this many rejected inputs in a row, no valid one is expected any more.
const MOST_REJECTED: usize = 20_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve table -p game-of-names --cases 30
  upsolve table --brute nim.py --spec-text 'n: 1..1e9'")]
pub struct Args {
    /// How many inputs to show
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    cases: u32,

    /// Keep numbers within this magnitude, to get to longer inputs sooner
    #[arg(long, value_name = "N")]
    max_value: Option<u128>,

    /// Print a JSON object for each row
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let problem = Problem::load(self.problem.options())?;
        let spec = problem.spec.as_ref().context(
            "there is no spec to list inputs from: write input.spec, or use --spec or -p",
        )?;
        if !problem.has_reference() {
            bail!(
                "there is no reference to give the answers: write brute.py, or use --brute or -p"
            );
        }
        let (meter, wanted) = (Meter::new("Compiling"), self.cases as usize);
        let jury = Jury::assemble(&problem, &[Role::Reference, Role::Validator])?;
        let mut juror = jury.juror(Start::Warm);

        let mut rows = Vec::new();
        let (mut rejected, mut gave_out) = (0, false);
        for input in spec.enumerate(Caps {
            value: self.max_value.unwrap_or(u128::MAX),
            ..Caps::NONE
        }) {
            let input = spec.write(&input).into_bytes();
            if juror.objection_to_input(&input)?.is_some() {
                rejected += 1;
            } else {
                rejected = 0;
                match juror.consult(&input, Some(problem.limits.time))? {
                    Reply::Solved(answer) => rows.push((input, answer)),
                    Reply::Answer(outcome) => rows.push((input, outcome.stdout)),
                    Reply::Failed(outcome) if rows.is_empty() || is_plain_crash(&outcome) => {
                        Err(jury.blame(Role::Reference, "gives no answer", &input, *outcome))?;
                    }
                    Reply::Failed(_) | Reply::Absent => gave_out = true,
                }
            }
            meter.show(rows.len(), wanted, counted(rows.len(), "answer"));
            if rows.len() == wanted || gave_out || rejected == MOST_REJECTED {
                break;
            }
        }
        drop(meter);

        if rows.is_empty() {
            bail!("no valid input was found");
        }
        anstream::stdout().write_all(self.render(&rows).as_bytes())?;
        if gave_out {
            note("the next input is past the brute force's limit");
        }
        Ok(Status::Success)
    }

    fn render(&self, rows: &[(Vec<u8>, Vec<u8>)]) -> String {
        let text = String::from_utf8_lossy;
        if self.json {
            return rows
                .iter()
                .map(|(input, answer)| {
                    format!(
                        "{}\n",
                        json!({ "input": text(input), "answer": text(answer) })
                    )
                })
                .collect();
        }
        let cell = |data: &[u8]| {
            fragment(
                text(data.trim_ascii_end()).replace('\n', " / ").as_bytes(),
                COLUMNS,
            )
        };
        let rows: Vec<_> = rows
            .iter()
            .map(|(input, answer)| (cell(input), cell(answer)))
            .collect();
        let columns = rows
            .iter()
            .map(|(input, _)| input.width())
            .fold("input".len(), usize::max);
        let head = format!("{STRONG}{}  answer{STRONG:#}\n", pad("input", columns));
        rows.iter().fold(head, |table, (input, answer)| {
            table + &format!("{}  {answer}\n", pad(input, columns))
        })
    }
}
