//! Searching against somebody's accepted solution.

use crate::common::{Folder, have};
use crate::{LIST, READ};

fn against(accepted: &str, solution: &str) -> Folder {
    Folder::with(&[
        ("input.spec", LIST),
        ("accepted.py", &format!("{READ}{accepted}")),
        ("a.py", &format!("{READ}{solution}")),
    ])
}

#[test]
fn it_is_compared_at_full_size_and_comes_before_a_brute_force() {
    if !have(&["python3"]) {
        return;
    }
    let folder = against("print(n)", "print(n % 200000)");
    folder.write("brute.py", "print(0)");
    let report = folder
        .upsolve("stress a.py --json --time 60 --shrink-time 0.1")
        .json();
    assert_eq!(
        (&report["verdict"], &report["sizes"]["n"]),
        (&"WA".into(), &200_000.into())
    );
}

#[test]
fn a_flag_comes_before_the_settings_and_those_before_the_folder() {
    if !have(&["python3"]) {
        return;
    }
    let folder = against("print('folder')", "print('own')");
    folder.write("b.py", "print('settings')");
    folder.write("c.py", "print('flag')");
    folder
        .upsolve("stress a.py --no-save")
        .expect(1, &["expected  folder"]);
    folder.write("upsolve.toml", "accepted = 'b.py'");
    folder
        .upsolve("stress a.py --no-save")
        .expect(1, &["expected  settings"]);
    for flag in ["--accepted", "--brute"] {
        folder
            .upsolve(&format!("stress a.py {flag} c.py --no-save"))
            .expect(1, &["expected  flag"]);
    }
}

#[test]
fn it_is_not_its_own_reference() {
    if !have(&["python3"]) {
        return;
    }
    let folder = against("print(1)", "");
    folder
        .upsolve("stress accepted.py --cases 5")
        .expect(0, &["No answers were checked"]);
    folder.write("brute.py", "print(2)");
    folder.write("upsolve.toml", "accepted = 'accepted.py'");
    folder
        .upsolve("stress ./accepted.py")
        .expect(1, &["expected  2"]);
    folder.write("upsolve.toml", "accepted = ''");
    folder
        .upsolve("stress a.py")
        .expect(2, &["`accepted` must name a file"]);
}

#[test]
fn its_crash_is_told_and_the_search_goes_on() {
    if !have(&["python3"]) {
        return;
    }
    against("print(a[1])", "print(a[1 % n])")
        .upsolve("stress a.py --cases 60 --time 60 --set n=1..9")
        .expect(0, &["accepted.py crashed on", "IndexError"]);
    against("print(a[1])", "print(a[-1])")
        .upsolve("stress a.py --time 60")
        .expect(1, &["input     3\n"]);
}

#[test]
fn its_hang_on_a_small_input_is_no_limit() {
    if !have(&["python3"]) {
        return;
    }
    against("while a == [2]: pass\nprint(a[0])", "print(a[0] % 1000)")
        .upsolve("stress a.py --time 60 --time-limit 0.3 --set n=1..1 --shrink-time 0.1")
        .expect(1, &["Wrong answer"]);
}

#[test]
fn a_crash_that_it_shares_is_undecided() {
    if !have(&["python3"]) {
        return;
    }
    against("print(a[1])", "print(a[1])")
        .upsolve("stress a.py --cases 60 --time 60 --set n=1..9")
        .expect(3, &["gets RE on this input too", "correct the spec"]);
}

#[test]
fn an_answer_that_differs_from_a_sample_calls_for_a_checker() {
    if !have(&["python3"]) {
        return;
    }
    let folder = against("print(a[0])", "print(a[-1])");
    folder.write("tests/1.in", "2\n1 2\n");
    folder.write("tests/1.out", "2\n");
    folder
        .upsolve("stress a.py --cases 60 --time 60 --set n=1..9")
        .expect(3, &["many answers may be right", "add a checker"]);
}
