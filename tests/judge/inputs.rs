//! `gen`, `validate` and `table`.

use crate::common::{Folder, have};

const LIST: (&str, &str) = ("input.spec", "n: 1..1000\na: [0..99; n]\n");

#[test]
fn what_is_generated_validates_and_repeats_with_its_seed() {
    let folder = Folder::new();
    for problem in ["sum-game", "game-of-names", "dice", "foregone"] {
        for flags in ["--seed 1", "--seed 2 --max"] {
            let generate = || folder.upsolve(&format!("gen -p {problem} {flags}")).out;
            folder.write("a.in", generate());
            assert_eq!(folder.read("a.in"), generate());
            folder
                .upsolve(&format!("validate a.in -p {problem}"))
                .expect(0, &["is valid"]);
        }
    }
}

#[test]
fn sizes_follow_the_flags() {
    let folder = Folder::with(&[LIST]);
    assert!(folder.upsolve("gen --max").out.starts_with("1000\n"));
    assert!(folder.upsolve("gen --set n=77").out.starts_with("77\n"));
    folder.upsolve("gen --set m=1..2").expect(2, &["`m`"]);
}

#[test]
fn an_invalid_input_is_placed() {
    let folder = Folder::with(&[
        LIST,
        ("a.in", "2\r\n5 100\r\n"),
        ("tie.in", "[[1,1,1,3,3,3],[2,2,2,2,2,2]]"),
    ]);
    folder
        .upsolve("validate a.in")
        .expect(1, &["line 2, column 3", "a: [0..99; n]"]);
    folder
        .upsolve("validate tie.in -p dice")
        .expect(1, &["invalid"]);
    folder
        .upsolve("validate missing.in")
        .expect(2, &["missing.in"]);
    folder
        .upsolve("validate a.in --spec-text 'n: 1..m'")
        .expect(2, &["--spec-text"]);
}

#[test]
fn a_check_that_takes_too_long_is_no_verdict_on_the_input() {
    let folder = Folder::with(&[
        (
            "input.spec",
            "n: 1..1e5\na: [1..9; n]\nwhere all(count(a > k) >= 0 for k in 1..n)",
        ),
        ("a.in", &format!("100000\n{}", "5 ".repeat(100_000))),
    ]);
    folder.upsolve("validate a.in").expect(2, &["steps"]);
    folder
        .upsolve("gen --max")
        .expect(0, &["(spec line 3) takes too many steps"]);
}

#[test]
fn a_folders_own_generator_and_validator_are_used() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("gen.py", "import sys\nprint(int(sys.argv[1]) % 10)"),
        ("validator.py", "assert int(input()) % 2 == 0, 'odd'"),
        ("a.in", "3"),
    ]);
    assert_eq!(folder.upsolve("gen --seed 4").out, "4\n");
    assert_eq!(folder.upsolve("gen --seed 5").out, "8\n");
    folder.upsolve("validate a.in").expect(1, &["odd"]);
}

#[test]
fn a_table_shows_a_games_pattern() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[(
        "brute.py",
        "print('first' if int(input()) % 3 else 'second')",
    )]);
    let table = folder
        .upsolve("table --spec-text 'n: 1..1e18' --cases 3")
        .out;
    assert_eq!(
        table,
        "input  answer\n1      first\n2      first\n3      second\n"
    );
}
