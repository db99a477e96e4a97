//! What `test` prints for one solution.

use std::io::{self, Write};

use serde_json::{Value, json};
use upsolve::judge::{Basis, Problem, Trial, Verdict};
use upsolve::run::Limits;

use crate::cli::evidence::{View, limit_note};
use crate::cli::terminal::{BAD, GOOD, NOTE, counted, duration, pad, printable};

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
pub struct Tally<'c> {
    limits: Limits,
    /// One JSON object for each case.
    cases: Vec<Value>,
    bases: Vec<Basis>,
    pub failures: usize,
    pub has_timeout: bool,
    /// The first failure, or else the first case.
    shown: Option<Trial<'c>>,
}

impl<'c> Tally<'c> {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }

    pub fn failing_input(&self) -> Option<&[u8]> {
        self.shown
            .as_ref()
            .filter(|_| self.failures > 0)
            .map(|trial| &trial.evidence.input[..])
    }

    pub fn judged(&self) -> usize {
        self.cases.len()
    }

    /// Prints the first failure and the totals. `in_full` shows a run even if it passed.
    pub fn print(&self, problem: &Problem, json: bool, in_full: bool) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        let total = self.cases.len();
        let Some(Trial { case, evidence, .. }) = &self.shown else {
            return Ok(());
        };
        let verdict = evidence.verdict;
        if json {
            return writeln!(
                out,
                "{}",
                json!({ "verdict": verdict, "cases": self.cases })
            );
        }

        let view = View {
            in_full,
            ..View::of_solution(problem.builtin)
        };
        if verdict != Verdict::Ok {
            let limit = limit_note(verdict, self.limits);
            writeln!(
                out,
                "\n{BAD}{}{BAD:#} on {}{limit}:",
                verdict.words(),
                printable(&case.name)
            )?;
        }
        if verdict != Verdict::Ok || in_full {
            write!(out, "\n{}", view.render(evidence))?;
        }
        match (self.failures, total) {
            (0, _) => writeln!(out, "\n{GOOD}Passed{GOOD:#} {}.", counted(total, "case"))?,
            (_, 1) => {}
            (failures, _) => writeln!(out, "\n{BAD}Failed{BAD:#} {failures} of {total} cases.")?,
        }
        for (basis, caveat) in CAVEATS {
            let count = self.bases.iter().filter(|&&own| own == basis).count();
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

    pub fn add(&mut self, trial: Trial<'c>) {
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

/// A case's line, with its name padded to `columns`.
pub fn line(trial: &Trial, columns: usize) -> String {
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
