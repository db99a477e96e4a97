//! A quick, seeded part of the gallery of wrong solutions. `cargo bench --bench gallery` runs it all.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "only the benchmark reads times")]
mod manifest;

use common::Folder;
use common::command::Ran;
use manifest::{Fault, faults};

const SEED: u64 = 2;
/// Far more than any search here needs, so that a busy machine changes nothing.
const PATIENT: [&str; 2] = ["--time", "60"];

fn quick_faults() -> impl Iterator<Item = Fault> {
    let brute_forces = common::have(&["python3", "gcc", "g++"]);
    faults()
        .into_iter()
        .filter(move |fault| fault.quick && brute_forces && common::have_language(fault.wrong()))
}

#[test]
fn every_fault_has_a_twin_and_a_valid_minimum() {
    for fault in faults() {
        let [wrong, twin] = [fault.wrong(), fault.twin()].map(|path| std::fs::read(path).unwrap());
        assert_ne!(wrong, twin, "{}", fault.solution);
        assert_eq!(
            fault.goal().is_none(),
            fault.verdict == "TLE",
            "{}",
            fault.solution
        );
    }
}

#[test]
fn faults_are_found_and_shrunk_to_their_minimum() {
    for fault in quick_faults() {
        let report = fault.stress(&fault.wrong(), SEED, &PATIENT).unwrap();
        let about = format!(
            "{} ({}): {} {report:?}",
            fault.solution, fault.kind, fault.mistake
        );
        assert_eq!(report.verdict, fault.verdict, "{about}");
        assert_eq!(
            report.input.map(|input| fault.items(&input)),
            fault.goal(),
            "{about}"
        );
    }
}

#[test]
fn twins_are_left_alone() {
    for fault in quick_faults() {
        let report = fault.stress(&fault.twin(), SEED, &["--time", "1"]).unwrap();
        assert_eq!(report.verdict, "OK", "{} {report:?}", fault.solution);
    }
}
