//! What `test` prints for one solution.

use std::io::{self, Write};
use std::time::Duration;

use upsolve::judge::{Basis, CaseResult, Problem, TestReport, Verdict};

use crate::cli::evidence::{View, headline, style_of};
use crate::cli::terminal::{BAD, GOOD, NOTE, counted, duration, pad, printable};

/// A case's line, with its name padded to `columns`.
pub fn line(case: &CaseResult, columns: usize) -> String {
    let (style, name) = (style_of(case.verdict), pad(&printable(&case.name), columns));
    let verdict = if case.verdict == Verdict::Undecided {
        "?"
    } else {
        case.verdict.into()
    };
    let time = duration(Duration::from_secs_f64(case.seconds));
    let basis = if case.compared { "" } else { "  no answer" };
    format!(
        "{style}{verdict:3}{style:#}  {name}  {time:>7}  {:6.1} MiB{basis}",
        case.memory_mib
    )
}

/// Prints the case that decides the verdict, and the totals. `in_full` shows it even if it passed.
pub fn print(report: &TestReport, problem: &Problem, in_full: bool) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    let Some((index, judgement)) = &report.decisive else {
        return Ok(());
    };
    if report.verdict != Verdict::Ok {
        let name = printable(&report.cases[*index].name);
        writeln!(out, "\n{} on {name}:", headline(judgement, report.limits))?;
    }
    if report.verdict != Verdict::Ok || in_full {
        let view = View {
            in_full,
            ..View::of_solution(problem.builtin)
        };
        write!(out, "\n{}", view.judged(judgement))?;
    }

    let count =
        |test: &dyn Fn(&CaseResult) -> bool| report.cases.iter().filter(|case| test(case)).count();
    let total = report.cases.len();
    let undecided = count(&|case| case.verdict == Verdict::Undecided);
    let failed = count(&|case| case.verdict != Verdict::Ok) - undecided;
    let all = counted(total, "case");
    match report.verdict {
        Verdict::Ok if count(&|case| case.compared) == 0 => writeln!(
            out,
            "\n{NOTE}No answers were checked.{NOTE:#} Nothing failed in {all}."
        )?,
        Verdict::Ok => writeln!(out, "\n{GOOD}Passed{GOOD:#} {all}.")?,
        _ if total == 1 || failed + undecided == 0 => {}
        Verdict::Undecided => writeln!(out, "\n{NOTE}Undecided{NOTE:#} on {undecided} of {all}.")?,
        _ => writeln!(out, "\n{BAD}Failed{BAD:#} {failed} of {all}.")?,
    }
    let lacking = match problem.has_reference() {
        true => "the reference has no answer",
        false => "there is no answer and no brute force",
    };
    for (basis, consequence) in [
        (Basis::NoAnswer, "only crashes and limits were judged"),
        (
            Basis::Checker,
            "the checker could judge only whether the output is valid",
        ),
    ] {
        if let cases @ 1.. = count(&|case| case.basis == Some(basis)) {
            writeln!(
                out,
                "{NOTE}For {} {lacking}, so {consequence}.{NOTE:#}",
                counted(cases, "case")
            )?;
        }
    }
    Ok(())
}
