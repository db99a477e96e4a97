//! `upsolve test -p PACKAGE`: every submission against its label.

use std::io::Write;

use anyhow::{Result, bail};
use serde_json::json;
use unicode_width::UnicodeWidthStr;
use upsolve::judge::package::{Package, Review};
use upsolve::judge::{Case, Jury, Problem, Role, Verdict};

use super::Args;
use crate::cli::Status;
use crate::cli::excerpt::fragment;
use crate::cli::progress::Meter;
use crate::cli::terminal::{BAD, FAINT, GOOD, counted, duration, pad, printable};

pub fn review(problem: &Problem, package: &Package, cases: &[Case], args: &Args) -> Result<Status> {
    if cases.is_empty() {
        bail!("the package has no cases in data/");
    }
    let submissions = package.submissions()?;
    let meter = Meter::new("Timing the accepted submissions");
    let jury = Jury::assemble(problem, &[Role::Checker])?;
    let (mut limits, mut timed) = (problem.limits, Vec::new());
    if problem.time_is_default {
        let (inferred, reviews) = package.infer_time_limit(&jury, cases, args.judging.jobs())?;
        (limits.time, timed) = (inferred.unwrap_or(limits.time), reviews);
    }

    let columns = submissions
        .iter()
        .map(|it| printable(&it.name).width())
        .max()
        .unwrap_or(0);
    let mut timed = timed.into_iter();
    let (mut judged, mut labelled, mut agreeing) = (0, 0, 0);
    for (done, submission) in submissions.iter().enumerate() {
        meter.show(done, submissions.len(), printable(&submission.name));
        let review = timed.next().map_or_else(
            || submission.review(&jury, cases, limits, args.judging.jobs()),
            Ok,
        )?;
        if let Review::Judged { agrees, .. } = review {
            judged += 1;
            labelled += usize::from(agrees.is_some());
            agreeing += usize::from(agrees == Some(true));
        }
        let line = match args.json {
            true => object(&submission.name, &review),
            false => line(&pad(&printable(&submission.name), columns), &review),
        };
        meter.suspend(|| writeln!(anstream::stdout(), "{line}"))?;
    }
    drop(meter);

    if judged == 0 {
        bail!("the package has no submission that can be built here");
    }
    if !args.json {
        let style = if agreeing == labelled { GOOD } else { BAD };
        writeln!(
            anstream::stdout(),
            "\n{style}{agreeing} of {}{style:#} as labelled, on {} with a limit of {} s.",
            counted(labelled, "submission"),
            counted(cases.len(), "case"),
            limits.time.as_secs_f64(),
        )?;
    }
    Ok(if agreeing == labelled {
        Status::Success
    } else {
        Status::Rejected
    })
}

fn object(name: &str, review: &Review) -> String {
    let object = match review {
        Review::Skipped(reason) => json!({ "submission": name, "skipped": reason }),
        Review::Judged {
            verdict,
            detail,
            slowest,
            agrees,
        } => json!({
            "submission": name,
            "verdict": verdict,
            "detail": detail,
            "seconds": slowest.as_secs_f64(),
            "as_labelled": agrees,
        }),
    };
    object.to_string()
}

fn line(name: &str, review: &Review) -> String {
    match review {
        Review::Skipped(reason) => {
            let cause = reason
                .rsplit_once(name.trim_end())
                .map_or(reason.as_str(), |(_, cause)| cause.trim_start_matches(": "));
            format!(
                "{FAINT}-    {name}  skipped: {}{FAINT:#}",
                fragment(cause.as_bytes(), 70)
            )
        }
        Review::Judged {
            verdict,
            detail,
            slowest,
            agrees,
        } => {
            let (style, label) = match agrees {
                Some(true) => (GOOD, "as labelled"),
                Some(false) => (BAD, "NOT as labelled"),
                None => (FAINT, "no standard label"),
            };
            let detail = fragment(
                detail
                    .lines()
                    .find(|line| line.contains("rror"))
                    .unwrap_or(detail)
                    .as_bytes(),
                100,
            );
            let place = if *verdict == Verdict::Ok {
                String::new()
            } else {
                format!(": {detail}")
            };
            format!(
                "{style}{verdict:3}{style:#}  {name}  {:>7}  {label}{place}",
                duration(*slowest)
            )
        }
    }
}
