//! Finding a problem's files, however they were saved.

use crate::common::{Folder, have};
use crate::{ADD, SUBTRACT};

#[test]
fn cases_are_found_in_both_layouts_and_run_in_natural_order() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("a.py", ADD),
        ("tests/10.in", "1 2"),
        ("tests/10.ans", "3"),
        ("tests/2.in", "2 2\n"),
        ("tests/2.out", "4\n"),
        ("test/sample-1.in", "5 5\n"),
        ("test/sample-1.out", "11\n"),
    ]);
    let report = folder.upsolve("test a.py --json").expect(1, &[]).json();
    let cases = report["cases"].as_array().unwrap().iter();
    let verdicts: Vec<_> = cases
        .map(|case| format!("{} {}", case["name"], case["verdict"]).replace('"', ""))
        .collect();
    assert_eq!(verdicts, ["2 OK", "10 OK", "sample-1 WA"]);
    assert_eq!(report["verdict"], "WA");
    assert!(report["cases"][0]["memory_mib"].as_f64().unwrap() > 1.0);
}

#[test]
fn no_cases_is_never_a_pass() {
    Folder::with(&[("a.py", ADD)])
        .upsolve("test a.py")
        .expect(2, &["there are no cases"]);
}

#[test]
fn a_solution_finds_its_own_files_first() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("a.py", ADD),
        ("a.brute.py", ADD),
        ("tests/a/1.in", "1 2\n"),
        ("b.py", SUBTRACT),
        ("brute.py", SUBTRACT),
        ("tests/1.in", "7 2\n"),
    ]);
    folder
        .upsolve("test a.py --case 1")
        .expect(0, &["expected  3"]);
    folder
        .upsolve("test b.py --case tests/1.in")
        .expect(0, &["expected  5"]);
    folder
        .upsolve("test b.py --case 9")
        .expect(2, &["the cases are 1"]);
}

#[test]
fn two_brute_forces_are_ambiguous_but_leftovers_are_not() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("a.py", ADD),
        ("brute.py", ADD),
        ("brute.o", ""),
        ("brute.py~", ""),
        ("tests/1.in", "1 2\n"),
    ]);
    folder.upsolve("test a.py").expect(0, &["Passed 1 case"]);
    folder.write("brute.js", "");
    folder
        .upsolve("test a.py")
        .expect(2, &["choose one with --brute"]);
}

#[test]
fn files_from_windows_editors_give_the_clean_result() {
    if !have(&["python3"]) {
        return;
    }
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let folder = Folder::with(&[(
        "a.py",
        "import sys\nfor line in sys.stdin.buffer:\n    print(line[:-1].decode()[-1], 'X')\n",
    )]);
    folder.write("upsolve.toml", utf16("ignore-case = true\r\n"));
    folder.write("tests/1.in", utf16("ab\r\ncd\r\n\r\n"));
    folder.write("tests/1.out", "\u{feff}b x \r\nd\tx\r\n\r\n");
    folder.write("tests/2.in", "\u{feff}ab\r\ncd");
    folder.write("tests/2.out", utf16("b x\r\nd x"));
    folder.upsolve("test a.py").expect(0, &["Passed 2 cases"]);
}

#[test]
fn flags_beat_the_folder_which_beats_the_user() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("a.py", "print(1.001)"),
        ("tests/1.in", ""),
        ("tests/1.out", "1"),
    ]);
    folder.write("config/upsolve/upsolve.toml", "tolerance = 0.01");
    folder.upsolve("test a.py").expect(0, &[]);
    folder.write("upsolve.toml", "tolerance = 1e-6");
    folder.upsolve("test a.py").expect(1, &[]);
    folder.upsolve("test a.py --tolerance 0.1").expect(0, &[]);
    folder.write("upsolve.toml", "tolerence = 1");
    folder
        .upsolve("test a.py")
        .expect(2, &["upsolve.toml", "unknown field `tolerence`"]);
    folder
        .upsolve("test a.py --time-limit nan")
        .expect(2, &["the time limit must be"]);
}

#[test]
fn a_mistyped_problem_gets_a_suggestion() {
    Folder::new()
        .upsolve("gen -p sumgame")
        .expect(2, &["did you mean `sum-game`?"]);
}

#[test]
fn built_in_problems_bring_cases_and_a_checker() {
    if !have(&["python3"]) {
        return;
    }
    let split = "for t in range(int(input())):\n    n = input()\n    a = int(n.replace('4', '2'))\n    print(f'case #{t + 1}:', a, int(n) - a)\n";
    let folder = Folder::with(&[
        ("split.py", split),
        (
            "halve.py",
            &split.replace("int(n.replace('4', '2'))", "int(n) // 2"),
        ),
    ]);
    folder
        .upsolve("test split.py -p foregone")
        .expect(0, &["sample-1", "smallest-1", "random-1", "largest-1"]);
    folder
        .upsolve("test halve.py -p foregone")
        .expect(1, &["checker"]);
}

#[test]
fn a_function_takes_its_arguments_as_leetcode_shows_them() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("input.spec", "function repeat\ns: /[a-z]{1,9}/\nk: 1..9\n"),
        (
            "a.py",
            "class Solution:\n    def repeat(self, s: str, k: int) -> List[str]:\n        print('hi')\n        return [s] * k\n",
        ),
        ("tests/1.in", "s = \"ab\", k = 2"),
        ("tests/1.out", "[\"ab\", \"ab\"]"),
    ]);
    folder
        .upsolve("test a.py --case 1")
        .expect(0, &["stderr    hi"]);
}

#[test]
fn a_solution_elsewhere_brings_its_own_folder() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("tests/notes.md", ""),
        ("b/a.py", ADD),
        ("b/tests/1.in", "1 2"),
        ("b/tests/1.out", "3"),
    ]);
    folder.upsolve("test b/a.py").expect(0, &["Passed 1 case"]);
}
