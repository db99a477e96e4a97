//! Checkers that are called as testlib's are.

use crate::common::{Folder, have};

/// Accepts any divisor that is as large as the answer.
const CHECKER: &str = "import sys
n, found, best = (int(open(name).read()) for name in sys.argv[1:])
if n % found or found < best:
    sys.exit(f'{found} is no good')
";

fn problem(checker: &str) -> Folder {
    Folder::with(&[
        ("checker.py", checker),
        ("tests/1.in", "12"),
        ("tests/1.out", "4"),
        ("a.py", "print(6)"),
        ("b.py", "print(5)"),
    ])
}

#[test]
fn a_checker_decides_and_its_message_is_shown() {
    if !have(&["python3"]) {
        return;
    }
    let folder = problem(CHECKER);
    folder.upsolve("test a.py").expect(0, &[]);
    folder.upsolve("test b.py").expect(1, &["5 is no good"]);
}

#[test]
fn a_broken_checker_gives_no_verdict() {
    if !have(&["python3"]) {
        return;
    }
    for (checker, message) in [
        ("exit(3)", "checker.py failed"),
        ("1 / 0", "ZeroDivisionError"),
        ("exit(1)", "rejects the expected answer itself"),
        ("def", "does not compile"),
    ] {
        problem(checker).upsolve("test a.py").expect(2, &[message]);
    }
}

#[test]
fn without_an_answer_a_checker_still_judges_validity() {
    if !have(&["python3"]) {
        return;
    }
    let folder = problem(CHECKER);
    std::fs::remove_file(folder.path().join("tests/1.out")).unwrap();
    folder
        .upsolve("test a.py")
        .expect(0, &["only whether the output is valid"]);
    folder.upsolve("test b.py").expect(1, &["5 is no good"]);
}
