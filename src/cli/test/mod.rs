//! `upsolve test`

mod package;
mod report;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;
use unicode_width::UnicodeWidthStr;
use upsolve::judge::{Case, Jury, Problem, Role, Solution, Suite};
use upsolve::run::Limits;

use super::evidence::went_cold;
use super::options::JudgingArgs;
use super::progress::Meter;
use super::terminal::{counted, duration, note, printable};
use super::{Status, compile, watch};
use report::{Tally, line};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve test solution.cpp               on the cases in tests/
  upsolve test solution.py -p dice        on a built-in problem
  upsolve test solution.cpp --case 2      on tests/2.in, with its debug output
  upsolve test -p PACKAGE                 every submission of an ICPC package")]
pub struct Args {
    /// A source file or an executable
    solution: Option<PathBuf>,

    /// Run only this case, and show everything that the solution prints
    #[arg(long, value_name = "NAME")]
    case: Option<String>,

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
                solution: self.solution.as_deref(),
                input: None,
                saves_cases: false,
            });
        }
        let problem = self.judging.load(self.solution.as_deref())?;
        match (&self.solution, &problem.package) {
            (Some(solution), _) => self.judge(&problem, solution),
            (None, Some(package)) => {
                {
                    // The labels speak of the package's own data, not of cases saved since.
                    let mut cases = self.cases(&problem)?;
                    cases.retain(|case| case.rules.is_some());
                    package::review(&problem, package, &cases, &self)
                }
            }
            (None, None) => bail!("name a solution, as in `upsolve test solution.cpp`"),
        }
    }

    fn cases(&self, problem: &Problem) -> Result<Vec<Case>> {
        let mut cases = problem.cases()?;
        if cases.is_empty() {
            let folder = problem.test_folders()[0].display();
            bail!(
                "there are no cases: put NAME.in and NAME.out in {folder}/, or name a problem with -p"
            );
        }
        if let Some(wanted) = &self.case {
            // The shell completes a path, so one is taken too.
            let name = wanted.strip_suffix(".in").unwrap_or(wanted);
            let is_named = |case: &Case| {
                Path::new(name).ends_with(&case.name) || Path::new(&case.name).ends_with(name)
            };
            let Some(index) = cases
                .iter()
                .position(|case| case.name == name)
                .or(cases.iter().position(is_named))
            else {
                let names: Vec<_> = cases
                    .iter()
                    .take(12)
                    .map(|case| case.name.as_str())
                    .collect();
                let more = if cases.len() > names.len() {
                    ", …"
                } else {
                    ""
                };
                bail!(
                    "there is no case `{wanted}`; the cases are {}{more}",
                    names.join(", ")
                );
            };
            cases = vec![cases.swap_remove(index)];
        }
        Ok(cases)
    }

    fn judge(&self, problem: &Problem, path: &Path) -> Result<Status> {
        if !path.exists() {
            bail!("{}: no such file", path.display());
        }
        let mut cases = self.cases(problem)?;
        let mut roles = vec![Role::Checker];
        roles.extend(
            cases
                .iter()
                .any(|case| case.answer.is_none())
                .then_some(Role::Reference),
        );
        roles.extend(cases.iter().any(Case::is_saved).then_some(Role::Validator));
        let (jury, solution) = match compile::build_all(problem, &roles, path, self.judging.debug)?
        {
            Ok(built) => built,
            Err(message) => {
                compile::report_error(&message, self.json.then(|| json!({ "cases": [] })))?;
                return Ok(Status::Rejected);
            }
        };
        for stale in jury.remove_stale(&mut cases)? {
            note(&format!(
                "{} is not a valid input any more, and is left out",
                stale.name
            ));
        }
        if cases.is_empty() {
            bail!("there are no valid cases");
        }

        let mut tally = self.run_cases(&jury, &solution, &cases, problem.limits)?;
        if let Some(package) = problem
            .package
            .as_ref()
            .filter(|_| problem.time_is_default && tally.has_timeout)
        {
            let meter = Meter::new("Timing the accepted submissions");
            let (inferred, _) =
                package.infer_time_limit(&jury, &problem.cases()?, self.judging.jobs())?;
            drop(meter);
            if let Some(time) = inferred.filter(|&time| time > problem.limits.time) {
                note(&format!(
                    "the accepted submissions put the time limit at {}; judging again",
                    duration(time)
                ));
                tally = self.run_cases(
                    &jury,
                    &solution,
                    &cases,
                    Limits {
                        time,
                        ..problem.limits
                    },
                )?;
            }
        }
        for path in jury.distrusted(&solution) {
            note(&went_cold(path));
        }
        if let (Some(spec), Some(input)) = (&problem.full_spec, tally.failing_input())
            && let Err(invalid) = spec.read(&String::from_utf8_lossy(input))
        {
            note(&format!(
                "the input that fails does not keep to the spec: {invalid}"
            ));
        }
        tally.print(problem, self.json, self.case.is_some())?;
        Ok(if tally.failures == 0 {
            Status::Success
        } else {
            Status::Rejected
        })
    }

    /// Judges the cases, printing a line for each.
    fn run_cases<'c>(
        &self,
        jury: &Jury,
        solution: &Solution,
        cases: &'c [Case],
        limits: Limits,
    ) -> Result<Tally<'c>> {
        let suite = Suite {
            jury,
            solution,
            limits,
            jobs: self.judging.jobs(),
            start: self.judging.start(),
        };
        let columns = cases
            .iter()
            .map(|case| printable(&case.name).width())
            .max()
            .unwrap_or(0);
        let meter = Meter::new("Judging");
        let mut tally = Tally::new(limits);
        let mut written = Ok(());
        suite.run(cases, |trial| {
            if !self.json {
                written =
                    meter.suspend(|| writeln!(anstream::stdout(), "{}", line(&trial, columns)));
            }
            tally.add(trial);
            meter.show(
                tally.judged(),
                cases.len(),
                format!("{} of {}", tally.judged(), counted(cases.len(), "case")),
            );
            if written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        written?;
        Ok(tally)
    }
}
