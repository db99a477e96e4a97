//! Reporting and saving a failure.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Folder, have};
use crate::summing;
use crate::{LIST, READ};

#[test]
fn a_failure_is_shrunk_saved_once_and_run_first_from_then_on() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(sum(a))", "print(sum(a) + (len(set(a)) > 2))");
    folder.write("tests/stress-1.out", "mine");
    let report = folder
        .upsolve("stress a.py --seed 1 --json")
        .expect(1, &[])
        .json();
    assert_eq!(
        (&report["expected"], &report["actual"], &report["minimal"]),
        (&"3\n".into(), &"4\n".into(), &"local".into())
    );
    assert_eq!(folder.read("tests/stress-2.in"), report["input"]);

    folder.upsolve("stress a.py").expect(
        1,
        &["on case stress-2", "Already saved as tests/stress-2.in"],
    );
    folder
        .upsolve("test a.py")
        .expect(1, &["Wrong answer on stress-2"]);
    std::fs::copy(folder.path().join("a.py"), folder.path().join("brute.py")).unwrap();
    folder.upsolve("test a.py").expect(0, &[]);
    folder.write("input.spec", "n: 1..2\na: [0..9; n]");
    folder.upsolve("stress a.py").expect(
        0,
        &[
            "every valid input",
            "stress-2 is not a valid input any more",
        ],
    );
}

#[test]
fn smallest_is_proven_only_when_all_smaller_inputs_were_tried() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("brute.py", "print(input())"),
        (
            "a.py",
            "n = int(input())\nprint(n + (n in (53, 77) or n > 500))",
        ),
    ]);
    folder
        .upsolve("stress a.py --spec-text 'n: 1..1e9' --no-save")
        .expect(1, &["Proven smallest", "input     53\n"]);
}

#[test]
fn a_crash_is_found_without_a_brute_force() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("", "print(10 // (a.count(a[0]) - 3))");
    std::fs::remove_file(folder.path().join("brute.py")).unwrap();
    folder
        .upsolve("stress a.py --seed 1")
        .expect(1, &["Runtime error", "0 0 0\n", "ZeroDivisionError"]);
}

#[test]
fn a_timeout_is_described_and_its_case_is_not_put_to_the_brute_force() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(
        "print(sum(a) if n < 50 else exit(1))",
        "while n > 150000: pass\nprint(sum(a))",
    );
    let ran = folder.upsolve("stress a.py --seed 1 --time-limit 0.6 --time 60");
    ran.expect(
        1,
        &[
            "Time limit exceeded",
            "The input has n = ",
            "stress-1.limits.in",
        ],
    );
    std::fs::write(folder.path().join("a.py"), "print(0)").unwrap();
    folder
        .upsolve("test a.py")
        .expect(0, &["only crashes and limits were judged"]);
}

#[test]
fn a_hang_on_a_small_input_is_shrunk() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(sum(a))", "while 7 in a: pass\nprint(sum(a))");
    folder.write("big.in", "4\n1 7 3 9\n");
    let report = folder
        .upsolve("stress a.py --from big.in --time-limit 0.3 --json")
        .json();
    assert_eq!(
        (&report["verdict"], &report["input"]),
        (&"TLE".into(), &"1\n7\n".into())
    );
}

#[test]
fn a_flaky_solution_is_called_that() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(
        "print(sum(a))",
        "import os\nprint(sum(a) + (os.urandom(1)[0] < 8))",
    );
    folder
        .upsolve("stress a.py --time 60")
        .expect(1, &["The solution is flaky"]);
}

#[test]
fn a_built_in_problem_explains_the_right_answer() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[(
        "a.py",
        "class Solution:\n    def sumGame(self, num):\n        return True\n",
    )]);
    folder
        .upsolve("stress a.py -p sum-game")
        .expect(1, &["\"00\"", "why ", "tests/sum-game/stress-1.in"]);
}

#[test]
fn ctrl_c_shows_the_best_input_so_far_as_unconfirmed() {
    if !have(&["python3"]) {
        return;
    }
    // Anything smaller than the given input takes long enough to be interrupted.
    let folder = summing(
        "print(sum(a))",
        "import time\ntime.sleep(0 if a == [5, 6, 7] else 99)\nprint(-1)",
    );
    folder.write("big.in", "3\n5 6 7\n");
    let child = folder
        .command("stress a.py --from big.in --shrink-time 60")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    std::thread::sleep(Duration::from_secs(3));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.code() == Some(130)
            && report.contains("Saved as tests/undecided-1.in")
            && report.contains("yours     -1"),
        "{report}"
    );
}

#[test]
fn a_pass_says_what_was_covered_and_what_was_not() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print('NO')", "print('NO')");
    let ran = folder.upsolve("stress a.py --cases 60 --set n=1..9 --time 60");
    ran.expect(
        0,
        &[
            "No failure found in 60 cases",
            "up to n = ",
            "slowest",
            "the same answer every time (`NO`)",
        ],
    );
    assert!(!ran.out.contains("orrect"));
}

#[test]
fn a_slow_run_within_the_limit_is_judged_on_its_answer() {
    if !have(&["python3"]) {
        return;
    }
    let slow = "import time\nn = int(input())\nwhile n == 2 and time.process_time() < 1.2: pass\n";
    let folder = Folder::with(&[
        ("input.spec", "n: 1..3"),
        ("brute.py", "print(input())"),
        ("a.py", &format!("{slow}print(n)")),
    ]);
    folder
        .upsolve("stress a.py --time 60 --time-limit 5")
        .expect(0, &["in 3 cases", "of 5 s, at n = 2"]);
    folder.write("a.py", format!("{slow}print(n | 1)"));
    folder
        .upsolve("stress a.py --time 60 --time-limit 5")
        .expect(1, &["Wrong answer", "input     2"]);
}

#[test]
fn a_hang_that_the_brute_force_answers_is_saved_to_be_compared() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(sum(a))", "while a == [1]: pass\nprint(sum(a))");
    folder
        .upsolve("stress a.py --time-limit 0.3 --time 60")
        .expect(1, &["tests/stress-1.in"]);
    folder.write("a.py", "print(0)");
    folder.upsolve("test a.py").expect(1, &["expected  1"]);
}

#[test]
fn a_stored_failure_outlasts_a_broken_brute_force_and_a_slow_run() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(
        "print(a[1] + a[0])",
        "import time\ntime.sleep((n == 2) * 1.3)\nprint(0)",
    );
    folder.write("given.txt", "2\n1 2");
    folder
        .upsolve("stress a.py --from given.txt --shrink-time 0.1 --no-save")
        .expect(1, &["expected  3"]);
    folder.write("tests/1.in", "2\n1 2");
    folder.write("tests/1.out", "3");
    folder
        .upsolve("stress a.py -j 2 --shrink-time 0.1")
        .expect(1, &["expected  3"]);
}

#[test]
fn a_narrowed_range_holds_for_the_smallest_input_too() {
    if !have(&["python3"]) {
        return;
    }
    summing("print(1)", "print(2)")
        .upsolve("stress a.py --set n=3..5")
        .expect(1, &["input     3\n"]);
}

#[test]
fn a_wrong_answer_behind_a_timeout_is_the_verdict_and_both_are_saved() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(n)", "while n == 2: pass\nprint(min(n, 9))");
    let ran = folder.upsolve("stress a.py --seed 1 --time-limit 0.4 --time 60");
    let parts = [
        "the time limit is exceeded",
        "Wrong answer",
        "It also exceeds the time limit",
        "stress-1.in",
        "stress-2",
    ];
    ran.expect(1, &parts);
}

#[test]
fn numbers_collide_in_the_solutions_own_hash_table() {
    let counting = "#include <cstdio>\n#include <unordered_map>\nint main() { int n; long a; std::unordered_map<long, int> seen;\n\
                    for (scanf(\"%d\", &n); n--; seen[a]++) scanf(\"%ld\", &a); printf(\"%zu\", seen.size()); }";
    for (tool, name, source, table) in [
        ("g++", "a.cpp", counting.to_owned(), "`unordered_map`"),
        (
            "python3",
            "a.py",
            format!("{READ}print(len(dict(zip(a, a))))"),
            "`dict`",
        ),
        (
            "python3",
            "a.py",
            format!("{READ}print(len(set(a)))"),
            "`set`",
        ),
    ] {
        if !have(&[tool]) {
            continue;
        }
        let settings = "[languages.python]\nrun = \"python3 {source}\"";
        let folder = Folder::with(&[
            ("input.spec", LIST),
            ("upsolve.toml", settings),
            (name, &source),
        ]);
        let ran = folder.upsolve(&format!(
            "stress {name} --max-only --seed 1 --time-limit 1 --time 60"
        ));
        ran.expect(1, &["Time limit exceeded", "numbers that collide", table]);
    }
}
