//! Runs `upsolve stress` with its defaults on the wrong solutions in tests/gallery and on their
//! corrected twins. `GALLERY=TEXT` keeps only those whose path contains the text.

mod common;
#[allow(dead_code, reason = "the tests read the rest")]
#[path = "../tests/gallery/manifest.rs"]
mod manifest;
#[path = "../tests/common/mod.rs"]
mod testing;

use std::time::Duration;

use common::{row, section, shown};
use manifest::{Fault, Report};
use testing::Folder;
use testing::command::Ran;

const SEEDS: [u64; 3] = [1, 2, 3];

fn main() {
    let wanted = std::env::var("GALLERY").unwrap_or_default();
    let mut faults = manifest::faults();
    faults.retain(|fault| fault.solution.contains(&wanted));
    if section(
        "Gallery: faults",
        &["Solution", "Kind", "Found", "Items", "Goal", "Median time"],
    ) {
        search_for(&faults);
    }
    if section("Gallery: twins", &["Twin of", "Verdict"]) {
        leave_alone(&faults);
    }
}

fn search_for(faults: &[Fault]) {
    let (mut found, mut shrunk, mut shrinkable) = (0, 0, 0);
    let mut medians = Vec::new();
    for fault in faults {
        let reports = SEEDS.map(|seed| fault.stress(&fault.wrong(), seed, &[]));
        let items = reports.each_ref().map(|report| match report {
            Ok(Report {
                verdict,
                input: Some(input),
                ..
            }) if *verdict == fault.verdict => Ok(fault.items(input)),
            other => Err(outcome(other)),
        });
        let sizes = || items.iter().flatten();
        found += sizes().count();
        let goal = fault.goal();
        if let Some(goal) = goal {
            let beaten = fault.minimum.is_some() && sizes().any(|&size| size < goal);
            assert!(
                !beaten,
                "{} has a smaller minimum: {reports:?}",
                fault.solution
            );
            shrinkable += SEEDS.len();
            shrunk += sizes().filter(|&&size| size <= goal).count();
        }
        let mut times = reports.map(|report| report.map_or(f64::INFINITY, |report| report.seconds));
        let time = median(&mut times);
        medians.push(time);
        row(&[
            &fault.solution,
            &fault.kind,
            &share(sizes().count(), SEEDS.len()),
            &items
                .map(|size| size.map_or_else(|other| other, |size| size.to_string()))
                .join(", "),
            &goal.map(|goal| goal.to_string()).unwrap_or_default(),
            &seconds(time),
        ]);
    }
    row(&[
        &"All",
        &"",
        &share(found, faults.len() * SEEDS.len()),
        &format!("{} at the goal", share(shrunk, shrinkable)),
        &"",
        &seconds(median(&mut medians)),
    ]);
}

fn leave_alone(faults: &[Fault]) {
    let mut passed = 0;
    for fault in faults {
        let outcome = outcome(&fault.stress(&fault.twin(), SEEDS[0], &[]));
        passed += usize::from(outcome == "OK");
        row(&[&fault.solution, &outcome]);
    }
    row(&[
        &"All",
        &format!("{} left alone", share(passed, faults.len())),
    ]);
}

fn outcome(report: &Result<Report, String>) -> String {
    match report {
        Ok(report) => report.verdict.clone(),
        Err(message) => message.lines().next().unwrap_or("failed").to_owned(),
    }
}

fn share(part: usize, whole: usize) -> String {
    format!("{part} of {whole}")
}

fn median(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times.get(times.len() / 2).copied().unwrap_or(f64::NAN)
}

fn seconds(time: f64) -> String {
    Duration::try_from_secs_f64(time)
        .map(shown)
        .unwrap_or_default()
}
