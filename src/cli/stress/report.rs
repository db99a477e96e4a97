//! The report of a search, as text.

use std::time::Duration;

use upsolve::judge::{NamedSizes, Problem, Role, Verdict};
use upsolve::stress::{Coverage, Ending, Finding, Limit, Minimal, Origin, SearchReport};

use crate::cli::evidence::{View, headline};
use crate::cli::excerpt::fragment;
use crate::cli::terminal::{GOOD, NOTE, counted, duration, printable};

/// How many of the reference's limits are listed.
const MOST_LIMITS: usize = 3;

/// `advice` says how to judge a saved input again.
pub fn text(report: &SearchReport, problem: &Problem, advice: &str) -> String {
    let Some(finding) = &report.finding else {
        return no_failure(report, problem);
    };
    let when = match &finding.origin {
        Origin::Given => "on the given input".to_owned(),
        Origin::Stored(name) => format!("on case {}", printable(name)),
        _ => format!("after {}", cases(&report.coverage)),
    };
    let mut text = format!(
        "{} {when} {}. {}:\n\n{}\n",
        headline(&finding.judgement, problem.limits),
        time_and_seed(report),
        introduce(finding),
        View::of_solution(problem.builtin).judged(&finding.judgement),
    );
    if finding.flaky {
        text += &format!(
            "{NOTE}The solution is flaky: some fresh runs on this input pass.{NOTE:#}\n\
             Look for an uninitialised value, an index out of range, randomness or the order of a hash table.\n",
        );
    }
    text += &saved(finding).map_or(String::new(), |it| format!("{it} {}\n", printable(advice)));
    if let Some(timeout) = &report.timeout {
        let input = describe(&timeout.sizes, &timeout.origin);
        text += &format!(
            "\n{NOTE}It also exceeds the time limit{NOTE:#}, at {input}. {}\n",
            saved(timeout).unwrap_or_default()
        );
    }
    text
}

fn saved(finding: &Finding) -> Option<String> {
    let verb = if finding.is_newly_saved {
        "Saved"
    } else {
        "Already saved"
    };
    Some(printable(&format!("{verb} as {}.", finding.saved.as_ref()?.display())).to_string())
}

fn time_and_seed(report: &SearchReport) -> String {
    format!(
        "({}, seed {})",
        duration(Duration::from_secs_f64(report.seconds)),
        report.seed
    )
}

/// The cases whose answers were judged or, if there are none, all of them.
fn cases(
    &Coverage {
        cases, unanswered, ..
    }: &Coverage,
) -> String {
    counted(if cases > 0 { cases } else { unanswered }, "case")
}

/// What kind of input is about to be shown.
fn introduce(finding: &Finding) -> String {
    match (finding.minimal, &finding.origin) {
        (Minimal::Proven, _) => "Proven smallest input".to_owned(),
        (Minimal::Local, _) => "Smallest input found".to_owned(),
        (Minimal::No, _) if finding.shrunk => format!("Shrunk to {}", finding.sizes),
        (Minimal::No, Origin::Stored(_) | Origin::Given) => "The input, not shrunk".to_owned(),
        (Minimal::No, origin) => format!("The input has {}", describe(&finding.sizes, origin)),
    }
}

fn no_failure(report: &SearchReport, problem: &Problem) -> String {
    let coverage = &report.coverage;
    let all = cases(coverage);
    let run = time_and_seed(report);
    let has_checker = problem.has(Role::Checker);
    let among = match report.ending {
        Ending::Exhausted if report.exhaustive => ", among them every valid input",
        Ending::Exhausted => ", among them every input within --set",
        _ => "",
    };
    let mut text = match report.ending {
        Ending::Given => format!("{GOOD}No failure{GOOD:#} on the given input.\n\n"),
        Ending::Cancelled => {
            format!("{NOTE}Interrupted{NOTE:#} after {all}, with no verdict {run}.\n\n")
        }
        _ if problem.has_reference() => {
            format!("{GOOD}No failure found{GOOD:#} in {all}{among} {run}.\n\n")
        }
        _ => {
            let passed = if has_checker {
                "crash or invalid output"
            } else {
                "crash or exceeded limit"
            };
            format!("{NOTE}No answers were checked.{NOTE:#} No {passed} in {all}{among} {run}.\n\n")
        }
    };
    let mut row = |label: &str, line: String| text += &format!("  {label:14}{line}\n");
    let most = &coverage.compared_sizes;
    match (coverage.cases, problem.has_reference()) {
        (0, true) => {}
        (cases, true) => row(
            "compared",
            format!("{}, up to {most}", counted(cases, "answer")),
        ),
        (cases, false) if has_checker => row(
            "checked",
            format!("{} for validity, up to {most}", counted(cases, "output")),
        ),
        (_, false) => row(
            "compared",
            "no answers but the stored ones; add accepted.* or brute.* for more".to_owned(),
        ),
    }
    for limit in coverage.reference_limits.iter().take(MOST_LIMITS) {
        row(
            if problem.has(Role::Brute) {
                "brute force"
            } else {
                "accepted"
            },
            gave_out(limit),
        );
        if !limit.message.is_empty() {
            row("", fragment(limit.message.as_bytes(), 100));
        }
    }
    if coverage.unanswered > 0 {
        let inputs = counted(coverage.unanswered, "input");
        let validity = if has_checker { "validity, " } else { "" };
        row(
            "not compared",
            format!(
                "{inputs} up to {}: {validity}crashes and limits only",
                coverage.tried_sizes
            ),
        );
    }
    for cause in &coverage.weak_largest {
        row("weak", printable(cause));
    }
    if coverage.untried_shapes > 0 && report.ending == Ending::Time {
        let shapes = counted(coverage.untried_shapes, "shape");
        row(
            "not tried",
            format!("{shapes} of the largest input; --max-only gives those all the time"),
        );
    }
    if let Some(slowest) = &coverage.slowest {
        let time = Duration::from_secs_f64(slowest.seconds);
        let limit = problem.limits.time.as_secs_f64();
        let place = (time.as_millis() >= 5)
            .then(|| format!(", at {}", describe(&slowest.sizes, &slowest.origin)));
        row(
            "slowest",
            format!(
                "{} of {limit} s{}",
                duration(time),
                place.unwrap_or_default()
            ),
        );
    }
    text
}

fn gave_out(limit: &Limit) -> String {
    let how = match limit.verdict {
        Verdict::TimeLimit => "too slow",
        Verdict::RuntimeError => "crashes or overflows",
        _ => "out of memory",
    };
    format!("reached its limit at {}: {how}", limit.sizes)
}

/// An input's sizes and shape.
fn describe(sizes: &NamedSizes, origin: &Origin) -> String {
    match origin {
        Origin::Shaped(shape) => format!("{sizes} ({shape})"),
        Origin::Colliding(table) => format!("{sizes} (numbers that collide in a `{table}`)"),
        Origin::Random => format!("{sizes} (random)"),
        Origin::Generator(seed) => format!("{sizes} (the generator's seed {seed})"),
        Origin::Stored(name) => format!("{sizes} ({})", printable(name)),
        _ => sizes.to_string(),
    }
}
