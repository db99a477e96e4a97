//! Packing, kept answers and warm runs change no verdict.

use crate::common::{Folder, have};
use crate::summing;

const CASES: &str = "t: 1..1e4\nrepeat t { x: 0..1e9 }\n";

#[test]
fn packed_cases_are_counted_one_by_one_and_split_on_a_failure() {
    if !have(&["python3"]) {
        return;
    }
    let echo = "for _ in range(int(input())):\n    x = int(input())\n    print(x)\n";
    let stale = "last = -1\nfor _ in range(int(input())):\n    x = int(input())\n    print(x + (x == last > 6))\n    last = x\n";
    let folder = Folder::with(&[("input.spec", CASES), ("brute.py", echo), ("a.py", stale)]);
    assert_eq!(
        folder.upsolve("stress a.py --json --no-save").json()["input"],
        "2\n7\n7\n"
    );
    assert_eq!(
        folder
            .upsolve("stress brute.py --brute brute.py --json --cases 3000 --time 60")
            .json()["cases"],
        3000
    );
}

#[test]
fn rows_of_one_case_are_not_packed_past_the_brute_force() {
    if !have(&["python3"]) {
        return;
    }
    let sum = "n = int(input())\nprint(sum(int(input()) for _ in range(n)))";
    let brute = sum
        .replace(
            "\nprint",
            "\nassert n < 9\nif n > 20: exit(print(0))\nprint",
        )
        .replace("n < 9", "not 9 <= n <= 20");
    let folder = Folder::with(&[("input.spec", CASES), ("brute.py", &brute), ("a.py", sum)]);
    folder
        .upsolve("stress a.py --cases 500 --time 60")
        .expect(0, &["reached its limit at t = 9"]);
}

#[test]
fn a_search_after_an_edit_repeats_the_seed_and_one_without_does_not() {
    if !have(&["python3"]) {
        return;
    }
    let unique = format!("print(sum(a))  # {}", std::process::id());
    let folder = summing(&unique, "print(sum(a))");
    let seed = || {
        folder
            .upsolve("stress a.py --cases 20 --json --time 60")
            .json()["seed"]
            .clone()
    };
    let first = seed();
    folder.write("a.py", format!("{}print(0 + sum(a))", crate::READ));
    assert_eq!(seed(), first);
    assert_ne!([seed(), seed()], [first.clone(), first]);
}

#[test]
fn a_brute_force_that_answers_at_random_is_broken() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("import os\nprint(os.urandom(8).hex())", "print(0)");
    folder
        .upsolve("stress a.py")
        .expect(2, &["gives different answers to the same input"]);
}

#[test]
fn a_program_that_acts_differently_when_warm_goes_cold() {
    if !have(&["python3"]) {
        return;
    }
    // Only a fresh interpreter has nothing below the program's own frame.
    let tell = "import sys\nis_warm = sys._getframe().f_back is not None\n";
    let folder = summing("print(sum(a))", &format!("{tell}print(sum(a) + is_warm)"));
    folder
        .upsolve("stress a.py --cases 30 --time 60")
        .expect(0, &["warm and fresh runs of a.py disagreed"]);
    let folder = summing(
        "print(sum(a))",
        &format!("{tell}print(sum(a) + (not is_warm))"),
    );
    folder
        .upsolve("stress a.py --time 60")
        .expect(1, &["1\n            0\n", "disagreed"]);
}
