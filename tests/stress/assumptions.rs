//! A failure on an input that may break an `assume` is left to the user.

use crate::common::{Folder, have};
use crate::{LIST, summing};

const ASSUMED: &str = "Some element is even.";
const FIRST_EVEN: &str = "print(next((x for x in a if x % 2 == 0), -1))";
const SEARCH: &str = "stress a.py --cases 200 --time 60 --seed 1";

fn assuming(brute: &str, solution: &str) -> Folder {
    let folder = summing(brute, solution);
    folder.write("input.spec", format!("{LIST}assume \"{ASSUMED}\"\n"));
    folder
}

#[test]
fn a_failure_is_undecided_and_the_guarantee_is_quoted() {
    if !have(&["python3"]) {
        return;
    }
    for solution in [
        FIRST_EVEN.replace("-1", "0"),
        FIRST_EVEN.replace(", -1", ""),
    ] {
        let folder = assuming(FIRST_EVEN, &solution);
        folder
            .upsolve(SEARCH)
            .expect(3, &[ASSUMED, "undecided-1.in"]);
        assert_eq!(folder.read("tests/undecided-1.in"), "1\n1\n");
        folder.upsolve("test a.py").expect(3, &[ASSUMED]);
    }
}

#[test]
fn a_case_with_an_answer_file_keeps_the_guarantee() {
    if !have(&["python3"]) {
        return;
    }
    let folder = assuming(FIRST_EVEN, "print(a[0])");
    folder.write("tests/sample.in", "3\n1 3 4\n");
    folder.write("tests/sample.ans", "4\n");
    folder.upsolve("test a.py").expect(1, &[]);
    folder.upsolve(SEARCH).expect(1, &["1 3 4"]);
}

#[test]
fn a_brute_force_that_asserts_the_guarantee_is_not_broken() {
    if !have(&["python3"]) {
        return;
    }
    let brute = format!("assert any(x % 2 == 0 for x in a)\n{FIRST_EVEN}");
    let folder = assuming(&brute, &FIRST_EVEN.replace("-1", "0"));
    folder.upsolve(SEARCH).expect(0, &["compared"]);
}

#[test]
fn a_failure_with_an_answer_is_preferred_to_a_crash_without_one() {
    if !have(&["python3"]) {
        return;
    }
    let guard = "assert n < 5\n";
    let folder = assuming(
        &format!("{guard}print(sum(a))"),
        &format!("{guard}print(sum(a) + (a == [3, 2]))"),
    );
    let search = "stress a.py --cases 2000 --time 60 --seed 1 --json";
    assert_eq!(folder.upsolve(search).json()["input"], "2\n3 2\n");
}
