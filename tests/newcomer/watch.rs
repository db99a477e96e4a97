//! `--watch`

use std::fs;

use crate::common::statements::{ADD, adding};
use crate::common::{Folder, have};
use crate::running::{Running, eventually};

const WAITING: &str = "Waiting for a file";

/// The problem is to print the input, and `solution.py` does.
fn echo_problem() -> Folder {
    let folder = Folder::new();
    folder.write("input.spec", "n: 1..9");
    folder.write("brute.py", "print(input())");
    folder.write("solution.py", "print(input())");
    folder.write("tests/1.in", "1\n");
    folder.write("tests/1.out", "1\n");
    folder
}

/// Saves as many editors do: under another name, which then replaces the file.
fn save(folder: &Folder, name: &str, text: &str) {
    fs::rename(folder.write(".draft", text), folder.path().join(name)).unwrap();
}

/// The next run must be the one for `changed`, and must print `text`.
#[track_caller]
fn reruns(watch: &Running, changed: &str, text: &str) {
    let printed = watch.until(WAITING);
    assert!(
        printed.starts_with(&format!("\n── {changed} changed")),
        "{printed}"
    );
    assert!(printed.contains(text), "{printed}");
}

#[test]
fn every_file_of_the_problem_starts_a_run_and_no_error_ends_the_watch() {
    if !have(&["python3"]) {
        return;
    }
    let folder = echo_problem();
    let mut watch = Running::start(folder.path(), "test --watch solution.py");
    assert!(watch.until(WAITING).contains("Passed 1 case"));
    for (name, text, printed) in [
        ("solution.py", "print(", "(CE)"),
        ("solution.py", "print(1)", "Passed 1 case"),
        ("input.spec", "n: 1..", "error:"),
        ("input.spec", "n: 1..8", "Passed 1 case"),
        ("tests/2.in", "2\n", "Wrong answer on 2"),
        ("brute.py", "print(1)", "Passed 2 cases"),
        ("upsolve.toml", "time = 1", "error:"),
        ("upsolve.toml", "time-limit = 9", "Passed 2 cases"),
        ("tests/1.out", "7\n", "Wrong answer on 1"),
        (
            "checker.py",
            "import sys\nexit(int(open(sys.argv[2]).read()) < 0)",
            "Passed 2 cases",
        ),
        ("solution.py", "import helper", "was not found"),
        ("helper.py", "print(1)", "Passed 2 cases"),
    ] {
        folder.write("notes.txt", text);
        folder.write("another.py", text);
        save(&folder, name, text);
        reruns(&watch, name, printed);
    }
    fs::remove_file(folder.path().join("tests/2.in")).unwrap();
    reruns(&watch, "tests/2.in", "Passed 1 case");
    fs::rename(
        folder.path().join("solution.py"),
        folder.path().join("solution.py~"),
    )
    .unwrap();
    reruns(&watch, "solution.py", "no such file");
    save(&folder, "solution.py", "print(1)");
    reruns(&watch, "solution.py", "Passed 1 case");

    watch.press_ctrl_c();
    assert_eq!(watch.exit_code(), Some(130));
}

#[test]
fn a_header_of_a_header_is_watched_even_while_it_does_not_compile() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = echo_problem();
    folder.write(
        "a.c",
        "#include <stdio.h>\n#include \"lib/outer.h\"\nint main() { puts(ANSWER); }",
    );
    folder.write(
        "lib/outer.h",
        "#pragma once\n#include \"../lib/outer.h\"\n#include \"inner.h\"",
    );
    folder.write("lib/inner.h", "oops");
    let watch = Running::start(folder.path(), "test a.c --watch");
    assert!(watch.until(WAITING).contains("(CE)"));
    save(&folder, "lib/inner.h", "#define ANSWER \"1\"");
    reruns(&watch, "lib/inner.h", "Passed 1 case");
}

#[test]
fn the_case_that_stress_saves_starts_no_run() {
    if !have(&["python3"]) {
        return;
    }
    let folder = echo_problem();
    fs::remove_dir_all(folder.path().join("tests")).unwrap();
    folder.write("solution.py", "print(1)");
    let watch = Running::start(folder.path(), "stress solution.py --watch --cases 9");
    let first = watch.until(WAITING);
    assert!(
        first.contains("Saved as tests/stress-1.in") && !first.contains("changed"),
        "{first}"
    );
    save(&folder, "solution.py", "print(input())");
    reruns(&watch, "solution.py", "No failure found");
    save(&folder, "tests/stress-1.in", "3\n");
    reruns(&watch, "tests/stress-1.in", "No failure found");
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_or_a_signal_ends_the_run_under_way() {
    if !have(&["python3", "sleep"]) {
        return;
    }
    for (index, stop) in [Running::press_ctrl_c, Running::terminate]
        .iter()
        .enumerate()
    {
        // The length of the sleep tells this test's processes from all others.
        let [first, second] = [1, 2].map(|run| format!("900.{}{index}{run}", std::process::id()));
        let sleeper =
            |time: &str| format!("import subprocess\nsubprocess.run(['sleep', '{time}'])");
        let folder = echo_problem();
        folder.write("solution.py", sleeper(&first));
        let mut watch = Running::start(folder.path(), "test solution.py --watch --time-limit 900");
        let sleeps =
            |time: &str, expected| eventually(|| (is_sleeping(time) == expected).then_some(()));

        sleeps(&first, true);
        save(&folder, "solution.py", &sleeper(&second));
        sleeps(&second, true);
        sleeps(&first, false);
        stop(&watch);
        assert_eq!(watch.exit_code(), Some(130));
        sleeps(&second, false);
    }
}

#[cfg(target_os = "linux")]
fn is_sleeping(time: &str) -> bool {
    let wanted = format!("sleep\0{time}\0").into_bytes();
    let mut processes = fs::read_dir("/proc").unwrap().flatten();
    processes.any(|it| fs::read(it.path().join("cmdline")).is_ok_and(|line| line == wanted))
}

#[test]
fn the_statement_is_watched_whether_it_is_named_or_found() {
    if !have(&["python3"]) {
        return;
    }
    for (name, flag) in [("p.md", "--statement p.md"), ("statement.md", "")] {
        let folder = Folder::with(&[("a.py", ADD)]);
        let watch = Running::start(folder.path(), &format!("test --watch a.py {flag}"));
        assert!(watch.until(WAITING).contains("error:"));
        save(&folder, name, &adding(""));
        reruns(&watch, name, "Passed 1 case");
        save(&folder, name, &adding("").replace('8', "9"));
        reruns(&watch, name, "Wrong answer on sample-1");
    }
}
