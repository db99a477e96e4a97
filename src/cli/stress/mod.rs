//! `upsolve stress`

mod report;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use upsolve::judge::{Case, Role};
use upsolve::stress::{Ending, Progress, Search};

use super::options::{JudgingArgs, seconds};
use super::progress::Meter;
use super::terminal::{counted, note};
use super::{Status, compile, watch};
use report::Saved;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve stress solution.cpp                  in a folder with input.spec and brute.py
  upsolve stress solution.py -p dice           on a built-in problem
  upsolve stress a.py --brute b.py --spec-text 'n: 1..1e5, a: [-1e9..1e9; n]'
  upsolve stress solution.cpp --from big.in    shrink an input that is known to fail")]
pub struct Args {
    /// A source file or an executable
    solution: PathBuf,

    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,

    /// How long to shrink a failure
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    shrink_time: Duration,

    /// Stop after this many cases, if the time is not up sooner
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,

    /// Draw the inputs from this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Shrink this input instead of searching for one
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Do not add a failing input to the problem's tests
    #[arg(long)]
    no_save: bool,

    /// Do not pack many test cases into one run
    #[arg(long)]
    no_pack: bool,

    /// Do not keep the brute force's answers for the next search, or use kept ones
    #[arg(long)]
    no_keep: bool,

    /// Run again whenever the solution or one of the problem's files is saved
    #[arg(long)]
    watch: bool,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    judging: JudgingArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.watch {
            return watch::repeat(&watch::Subject {
                judging: &self.judging,
                solution: Some(&self.solution),
                input: self.from.as_deref(),
                saves_cases: !self.no_save,
            });
        }
        let problem = self.judging.load(Some(&self.solution))?;
        let search = Search {
            time: self.time,
            shrink_time: self.shrink_time,
            cases: self.cases.map(NonZeroUsize::get),
            seed: self.seed,
            jobs: self.judging.jobs(),
            start: self.judging.start(),
            pack: !self.no_pack,
            keep_answers: !self.no_keep,
            from: self
                .from
                .as_deref()
                .map(|path| Case::at(path, String::new())),
        };

        let (jury, solution) =
            match compile::build_all(&problem, &Role::ALL, &self.solution, self.judging.debug)? {
                Ok(built) => built,
                Err(message) => {
                    let keys = json!({ "cases": 0, "seconds": 0, "seed": self.seed });
                    compile::report_error(&message, self.json.then_some(keys))?;
                    return Ok(Status::Rejected);
                }
            };

        let (meter, started) = (Meter::new("Searching"), Instant::now());
        let report = search.run(&jury, &solution, &|progress| {
            let message = match progress {
                Progress::Searching(cases) => format!("Searching: {}", counted(cases, "case")),
                Progress::Shrinking(verdict, bytes) => {
                    format!("{}. Shrinking: {}", verdict.words(), counted(bytes, "byte"))
                }
                Progress::Confirming(verdict) => format!("{}. Confirming", verdict.words()),
            };
            meter.show(
                started.elapsed().as_millis() as usize,
                self.time.as_millis() as usize,
                message,
            );
        })?;
        drop(meter);

        let mut saved = None;
        if let Some(finding) = report.finding.as_ref().filter(|_| !self.no_save) {
            // The finding matters more than the file.
            match problem.save(
                &finding.evidence.input,
                finding.is_beyond_reach(problem.has_reference()),
            ) {
                Ok((path, is_new)) => {
                    saved = Some(Saved {
                        path,
                        is_new,
                        command: self.command_to_test(),
                    })
                }
                Err(error) => note(&format!("the input was not saved: {error}")),
            }
        }
        let text = match self.json {
            true => report::json(&report, &problem, saved.as_ref()),
            false => report::text(&report, &problem, saved.as_ref()),
        };
        writeln!(anstream::stdout(), "{}", text.trim_end())?;
        report::notes(&report).for_each(|text| note(&text));
        Ok(match (&report.finding, report.ending) {
            (Some(_), _) => Status::Rejected,
            (None, Ending::Interrupted) => Status::Interrupted,
            (None, _) => Status::Success,
        })
    }

    /// The command that judges the saved case, quoted for a shell.
    fn command_to_test(&self) -> String {
        let words = [
            vec![self.solution.display().to_string()],
            self.judging.words(),
        ]
        .concat();
        format!(
            "upsolve test {}",
            shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
        )
    }
}
