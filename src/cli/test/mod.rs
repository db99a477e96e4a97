//! `upsolve test`

mod package;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use upsolve::judge::{Basis, Case, Jury, Problem, Role, Solution, Suite, Trial, Verdict};
use upsolve::run::Limits;

use super::evidence::{View, limit_note, went_cold};
use super::options::JudgingArgs;
use super::progress::Meter;
use super::terminal::{BAD, GOOD, NOTE, counted, duration, note, pad, printable};
use super::{Status, compile, watch};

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
                package::review(&problem, package, &self.cases(&problem)?, &self)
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
        self.conclude(problem, &tally)?;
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
        let mut tally = Tally {
            limits,
            ..Tally::default()
        };
        let mut written = Ok(());
        suite.run(cases, |trial| {
            if !self.json {
                written =
                    meter.suspend(|| writeln!(anstream::stdout(), "{}", line(&trial, columns)));
            }
            tally.add(trial);
            meter.show(
                tally.cases.len(),
                cases.len(),
                format!("{} of {}", tally.cases.len(), counted(cases.len(), "case")),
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

    fn conclude(&self, problem: &Problem, tally: &Tally) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        let total = tally.cases.len();
        let Some(Trial { case, evidence, .. }) = &tally.shown else {
            return Ok(());
        };
        let verdict = evidence.verdict;
        if self.json {
            return writeln!(
                out,
                "{}",
                json!({ "verdict": verdict, "cases": tally.cases })
            );
        }

        let view = View {
            in_full: self.case.is_some(),
            ..View::of_solution(problem.builtin)
        };
        if verdict != Verdict::Ok {
            let limit = limit_note(verdict, tally.limits);
            writeln!(
                out,
                "\n{BAD}{}{BAD:#} on {}{limit}:",
                verdict.words(),
                printable(&case.name)
            )?;
        }
        if verdict != Verdict::Ok || view.in_full {
            write!(out, "\n{}", view.render(evidence))?;
        }
        match (tally.failures, total) {
            (0, _) => writeln!(out, "\n{GOOD}Passed{GOOD:#} {}.", counted(total, "case"))?,
            (_, 1) => {}
            (failures, _) => writeln!(out, "\n{BAD}Failed{BAD:#} {failures} of {total} cases.")?,
        }
        for (basis, caveat) in CAVEATS {
            let count = tally.bases.iter().filter(|&&own| own == basis).count();
            if count > 0 {
                writeln!(
                    out,
                    "{NOTE}For {} {caveat}.{NOTE:#}",
                    counted(count, "case")
                )?;
            }
        }
        Ok(())
    }
}

const CAVEATS: [(Basis, &str); 3] = [
    (
        Basis::NoAnswer,
        "there is no answer and no brute force, so only crashes and limits were judged",
    ),
    (
        Basis::BeyondReach,
        "the brute force has no answer, so only crashes and limits were judged",
    ),
    (
        Basis::Checker,
        "there is no answer, so the checker could judge only whether the output is valid",
    ),
];

#[derive(Default)]
struct Tally<'c> {
    limits: Limits,
    /// One JSON object for each case.
    cases: Vec<Value>,
    bases: Vec<Basis>,
    failures: usize,
    has_timeout: bool,
    /// The first failure, or else the first case.
    shown: Option<Trial<'c>>,
}

impl<'c> Tally<'c> {
    fn add(&mut self, trial: Trial<'c>) {
        let (verdict, outcome) = (trial.evidence.verdict, &trial.evidence.outcome);
        self.cases.push(json!({
            "name": trial.case.name,
            "verdict": verdict,
            "seconds": outcome.cpu.as_secs_f64(),
            "memory_mib": mebibytes(outcome.memory_bytes),
            "compared": trial.basis == Basis::Answer,
        }));
        self.bases.push(trial.basis);
        self.has_timeout |= verdict == Verdict::TimeLimit;
        self.failures += usize::from(verdict != Verdict::Ok);
        if self.shown.is_none() || self.failures == 1 && verdict != Verdict::Ok {
            self.shown = Some(trial);
        }
    }
}

fn mebibytes(bytes: u64) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 10.0).round() / 10.0
}

fn line(trial: &Trial, columns: usize) -> String {
    let (verdict, outcome) = (trial.evidence.verdict, &trial.evidence.outcome);
    let style = if verdict == Verdict::Ok { GOOD } else { BAD };
    let (time, memory) = (duration(outcome.cpu), mebibytes(outcome.memory_bytes));
    let basis = if trial.basis == Basis::Answer {
        ""
    } else {
        "  no answer"
    };
    format!(
        "{style}{verdict:3}{style:#}  {}  {time:>7}  {memory:6.1} MiB{basis}",
        pad(&printable(&trial.case.name), columns)
    )
}
