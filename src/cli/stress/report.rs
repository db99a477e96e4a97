//! The report of a search, as text and as JSON.

use std::path::PathBuf;

use serde_json::json;
use upsolve::judge::{Problem, Role, Verdict};
use upsolve::spec::Caps;
use upsolve::stress::{Coverage, Ending, Finding, Limit, Minimal, Note, Origin, Report};

use crate::cli::evidence::{View, limit_note, went_cold};
use crate::cli::excerpt::fragment;
use crate::cli::terminal::{BAD, GOOD, NOTE, counted, duration, grouped, printable};

/// Where a failing input is stored.
pub struct Saved {
    pub path: PathBuf,
    pub is_new: bool,
    /// Judges it again.
    pub command: String,
}

pub fn json(report: &Report, problem: &Problem, saved: Option<&Saved>) -> String {
    let text = String::from_utf8_lossy;
    let mut object = json!({
        "verdict": report.finding.as_ref().map_or(Verdict::Ok, |finding| finding.evidence.verdict),
        "cases": report.coverage.cases,
        "unanswered": report.coverage.unanswered,
        "seconds": report.elapsed.as_secs_f64(),
        "seed": report.seed,
        "exhaustive": report.ending == Ending::Exhausted && !problem.is_narrowed,
        "notes": notes(report).collect::<Vec<_>>(),
    });
    if let Some(finding @ Finding { evidence, .. }) = &report.finding {
        object["input"] = json!(text(&evidence.input));
        object["expected"] = json!(evidence.expected.as_deref().map(text));
        object["actual"] = json!(text(&evidence.outcome.stdout));
        object["stderr"] = json!(text(&evidence.outcome.stderr));
        object["minimal"] = json!(finding.minimal);
        object["flaky"] = json!(finding.fresh_failures < finding.fresh_runs);
        object["saved"] = json!(saved.map(|saved| saved.path.to_string_lossy()));
    }
    object.to_string()
}

pub fn text(report: &Report, problem: &Problem, saved: Option<&Saved>) -> String {
    let Some(finding) = &report.finding else {
        return no_failure(report, problem);
    };
    let verdict = finding.evidence.verdict;
    let when = match &finding.origin {
        Origin::Given => "on the given input".to_owned(),
        Origin::Stored(name) => format!("on case {}", printable(name)),
        _ => format!("after {}", cases(report)),
    };
    let mut text = format!(
        "{BAD}{}{BAD:#}{} {when} ({}, seed {}). {}:\n\n{}\n",
        verdict.words(),
        limit_note(verdict, problem.limits),
        duration(report.elapsed),
        report.seed,
        introduce(finding, problem),
        View::of_solution(problem.builtin).render(&finding.evidence),
    );
    if finding.fresh_runs == 0 {
        text +=
            &format!("{NOTE}Interrupted before this was confirmed in a fresh process.{NOTE:#}\n");
    } else if finding.fresh_failures < finding.fresh_runs {
        text += &format!(
            "{NOTE}The solution is flaky: it failed {} of {} fresh runs on this input.{NOTE:#}\n\
             Look for an uninitialised value, an index out of range, randomness or the order of a hash table.\n",
            finding.fresh_failures, finding.fresh_runs,
        );
    }
    if let Some(Saved {
        path,
        is_new,
        command,
    }) = saved
    {
        let verb = if *is_new { "Saved" } else { "Already saved" };
        text += &printable(&format!(
            "{verb} as {}. Run it again: {command}\n",
            path.display()
        ));
    }
    text
}

/// The cases whose answers were judged or, if there are none, all of them.
fn cases(report: &Report) -> String {
    let Coverage {
        cases, unanswered, ..
    } = report.coverage;
    counted(if cases > 0 { cases } else { unanswered }, "case")
}

/// What kind of input is about to be shown.
fn introduce(finding: &Finding, problem: &Problem) -> String {
    let is_resource = matches!(
        finding.evidence.verdict,
        Verdict::TimeLimit | Verdict::MemoryLimit
    );
    match (finding.minimal, &finding.origin) {
        (Minimal::Proven, _) => "Proven smallest input".to_owned(),
        (Minimal::Local, _) => "Smallest input found".to_owned(),
        (Minimal::No, _) if finding.shrunk => format!("Shrunk to {}", size(finding.extent)),
        (Minimal::No, Origin::Generator(seed)) if problem.spec.is_none() && !is_resource => {
            format!("Shortest input found, from the generator's seed {seed}")
        }
        (Minimal::No, Origin::Stored(_) | Origin::Given) => "The input, not shrunk".to_owned(),
        (Minimal::No, origin) => format!("The input has {}", describe(finding.extent, origin)),
    }
}

fn no_failure(report: &Report, problem: &Problem) -> String {
    let Coverage {
        cases,
        unanswered,
        compared,
        held,
        tried,
        slowest,
        limits,
    } = &report.coverage;
    let (all, run) = (
        self::cases(report),
        format!("({}, seed {})", duration(report.elapsed), report.seed),
    );
    let mut text = match report.ending {
        Ending::Given => format!("{GOOD}No failure{GOOD:#} on the given input.\n\n"),
        Ending::Interrupted => {
            format!("{NOTE}Interrupted{NOTE:#} after {all} with no failure {run}.\n\n")
        }
        Ending::Exhausted if problem.is_narrowed => format!(
            "{GOOD}No failure found{GOOD:#} in {all}, among them every input within --set {run}.\n\n"
        ),
        Ending::Exhausted => format!(
            "{GOOD}No failure found{GOOD:#} in {all}, among them every valid input {run}.\n\n"
        ),
        _ => format!("{GOOD}No failure found{GOOD:#} in {all} {run}.\n\n"),
    };
    let mut row = |label: &str, line: String| text += &format!("  {label:14}{line}\n");
    let validity = if problem.has(Role::Checker) {
        "validity, "
    } else {
        ""
    };
    match compared {
        Some(most) if problem.has_reference() => row(
            "compared",
            format!("{}, up to {}", counted(*cases, "answer"), size(*most)),
        ),
        Some(most) => row(
            "checked",
            format!(
                "{} for validity, up to {}",
                counted(*cases, "output"),
                size(*most)
            ),
        ),
        None if problem.has_reference() || problem.has(Role::Checker) => {}
        None => row(
            "compared",
            "no answers, since there is no brute force".to_owned(),
        ),
    }
    for limit in limits.iter().take(3) {
        row("brute force", gave_out(limit));
        if !limit.message.is_empty() {
            row("", fragment(limit.message.as_bytes(), 84));
        }
    }
    if let Some((bound, most)) = held {
        row(
            "also compared",
            format!("with {}, up to {}", printable(bound), size(*most)),
        );
    }
    if let Some(most) = tried.filter(|_| *unanswered > 0) {
        row(
            "not compared",
            format!(
                "{} up to {}: {validity}crashes and limits only",
                counted(*unanswered, "input"),
                size(most)
            ),
        );
    }
    if let Some((time, extent, origin)) = slowest {
        let limit = problem.limits.time.as_secs_f64();
        let place = if time.as_millis() < 5 {
            String::new()
        } else {
            format!(", at {}", describe(*extent, origin))
        };
        row(
            "slowest",
            format!("{} of {limit} s{place}", duration(*time)),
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
    format!("reached its limit at {}: {how}", size(limit.extent))
}

fn size(Caps { length, value }: Caps) -> String {
    let magnitude = match value {
        u128::MAX => "over 10^38".to_owned(),
        10_000_000.. if value == 10_u128.pow(value.ilog10()) => format!("10^{}", value.ilog10()),
        10_000_000_000.. => format!("about {:.1e}", value as f64)
            .replace("1.0e", "10^")
            .replace('e', "·10^"),
        _ => grouped(value),
    };
    match (length, value) {
        (_, 0) => format!("length {}", grouped(length)),
        (0, _) => format!("value {magnitude}"),
        _ => format!("length {} and value {magnitude}", grouped(length)),
    }
}

/// An input's size and shape.
fn describe(extent: Caps, origin: &Origin) -> String {
    let shape = match origin {
        Origin::Shaped(shape) => format!(" ({shape})"),
        Origin::Random => " (random)".to_owned(),
        Origin::Generator(seed) => format!(" (the generator's seed {seed})"),
        Origin::Stored(name) => format!(" ({})", printable(name)),
        Origin::Given | Origin::Smallest => String::new(),
    };
    size(extent) + &shape
}

pub fn notes(report: &Report) -> impl Iterator<Item = String> {
    report.notes.iter().map(|note| match note {
        Note::OneAnswer(answer) if answer.is_empty() => "the reference printed nothing every time, so little was tested".to_owned(),
        Note::OneAnswer(answer) => format!(
            "the reference gave the same answer every time (`{}`), so little was tested; narrow a range with --set, or write a generator",
            fragment(answer.as_bytes(), 40)
        ),
        Note::GeneratorNeverVaries => {
            "the generator never varies: it printed the same input for every seed; seed it with its first argument".to_owned()
        }
        Note::FewValid(valid, all) => format!(
            "only {} of {} passed the validator; state more of its rule in the spec, or write a generator",
            grouped(*valid),
            counted(*all, "input")
        ),
        Note::FewDrawn(text) => text.clone(),
        Note::StaleCase(name) => format!("{name} is not a valid input any more, and was left out"),
        Note::WentCold(path) => went_cold(path),
        Note::SetAside(extent) => format!("the answers differed at {}, but the brute force cannot be believed there", size(*extent)),
Note::OverflowUnseen => "an overflow on an input that was not compared goes unseen; --debug looks for those".to_owned(),
Note::Slow(role, bytes) => format!("the {role} was too slow for an input of {}, so large inputs went unjudged", counted(*bytes, "byte")),
Note::FewCases => "very few cases fitted into the time; raise --time".to_owned(),
Note::DoubtfulSize => "only long inputs or large numbers fail, so make sure that it is not the brute force that overflows".to_owned(),
Note::SearchedInstead => "the given input is too large for the brute force, so this failure comes from a search".to_owned(),
Note::NoSanitizers => "the brute force could not be built with sanitizers, so it was not checked for undefined behaviour".to_owned(),
    })
}
