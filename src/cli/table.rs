//! `upsolve table`

use std::io::Write;

use anyhow::Result;
use serde_json::json;
use unicode_width::UnicodeWidthStr;
use upsolve::judge::table;
use upsolve::run::CancelToken;
use upsolve::spec::Caps;

use super::Status;
use super::excerpt::fragment;
use super::options::ProblemArgs;
use super::progress::Meter;
use super::terminal::{STRONG, counted, note, pad};

const COLUMNS: usize = 60;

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
    pub json: bool,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let problem = self.problem.load()?;
        let (meter, wanted) = (Meter::new("Compiling"), self.cases as usize);
        let caps = Caps {
            value: self.max_value.unwrap_or(u128::MAX),
            ..Caps::NONE
        };
        let table = table(&problem, wanted, caps, &CancelToken::new(), |rows| {
            meter.show(rows, wanted, counted(rows, "answer"))
        })?;
        drop(meter);
        anstream::stdout().write_all(self.render(&table.rows).as_bytes())?;
        table.note.iter().for_each(|text| note(text));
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
