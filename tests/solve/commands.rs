//! `list`, `solve`, `explain` and `play` as a user runs them.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::process::{Command, Output, Stdio};
use std::thread;

use tempfile::NamedTempFile;
use upsolve::problems;

use crate::common::command::{BINARY, command};

fn upsolve(args: &[&str]) -> Command {
    let mut command = command(BINARY, env!("CARGO_MANIFEST_DIR").as_ref());
    command
        .args(args)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn piped(args: &[&str], input: &[u8]) -> Output {
    let mut child = upsolve(args).stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // A command that refuses its arguments does not read its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    })
}

fn stored(input: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(input).unwrap();
    file
}

fn success(output: Output) -> String {
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

fn refusal(output: Output) -> String {
    assert!(
        output.status.code() == Some(2) && output.stdout.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn each_listed_problem_has_an_example_that_is_solved_and_explained() {
    let list = success(piped(&["list"], b""));
    for problem in problems::ALL {
        let about = problem.about();
        assert!(
            [about.name, about.source, about.limits]
                .iter()
                .all(|fact| list.contains(fact))
        );
        let path = format!(
            "{}/examples/inputs/{}.txt",
            env!("CARGO_MANIFEST_DIR"),
            about.name
        );
        let answer = problem.answer(&fs::read_to_string(&path).unwrap()).unwrap();
        assert_eq!(success(piped(&["solve", about.name, &path], b"")), answer);
        let json = success(piped(&["explain", about.name, &path, "--json"], b""));
        let objects = json
            .lines()
            .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        assert_eq!(objects.count(), answer.lines().count());
    }
    assert!(success(piped(&["explain", "sum-game", "-"], b"25??")).starts_with("25??: Alice wins"));
}

#[test]
fn encodings_change_nothing_in_a_file_or_a_pipe_of_any_size() {
    for cases in [1, 200_000] {
        let text = "25??\r\n5023\r\n".repeat(cases);
        let marked = format!("\u{feff}{text}");
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let expected = "true\nfalse\n".repeat(cases);
        for input in [
            text.as_bytes(),
            marked.as_bytes(),
            &utf16(u16::to_le_bytes),
            &utf16(u16::to_be_bytes),
        ] {
            assert!(success(piped(&["solve", "sum-game"], input)) == expected);
            let file = stored(input);
            let output = upsolve(&["solve", "sum-game"]).arg(file.path()).output();
            assert!(success(output.unwrap()) == expected);
        }
    }
}

#[test]
fn standard_input_is_read_from_where_it_stands() {
    let file = stored(format!("heading\n{}", "5023\n".repeat(300_000)).as_bytes());
    let mut rest = File::open(file.path()).unwrap();
    rest.seek(SeekFrom::Start(8)).unwrap();
    let output = upsolve(&["solve", "sum-game"]).stdin(rest).output();
    assert_eq!(success(output.unwrap()).lines().count(), 300_000);
}

#[test]
fn trouble_is_exit_code_2_and_one_message() {
    assert_eq!(
        refusal(piped(&["solve", "sum-game"], b"25??\n2\xFF")),
        "error: standard input, line 2, column 2: \
         expected a digit or '?', found the byte 0xFF, which is not UTF-8\n"
    );
    assert!(
        refusal(piped(&["explain", "dice", "absent.txt"], b"")).contains("cannot read absent.txt")
    );
    assert!(
        refusal(piped(&["solve", "sumgame"], b"")).contains("a similar value exists: 'sum-game'")
    );
    assert!(refusal(piped(&["play", "dice"], b"")).contains("sum-game, game-of-names"));
    assert!(refusal(piped(&["play", "game-of-names", "aa"], b"")).contains("both hold 'a'"));

    assert!(refusal(piped(&["explain", "sum-game", "25??"], b"")).contains("pipe it in"));

    let sparse = stored(b"");
    sparse.as_file().set_len((1 << 30) + 1).unwrap();
    let output = upsolve(&["solve", "foregone"]).arg(sparse.path()).output();
    assert!(refusal(output.unwrap()).contains("1 GiB"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let file = stored("25??\n".repeat(100_000).as_bytes());
    for args in [
        &["solve", "sum-game"][..],
        &["explain", "sum-game"],
        &["explain", "sum-game", "--json"],
    ] {
        let mut child = upsolve(args).arg(file.path()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        success(child.wait_with_output().unwrap());
    }
}

#[test]
fn play_punishes_a_slip_and_names_it() {
    let text = success(piped(&["play", "sum-game", "25??"], b"1 1\nhint\n3 0\n"));
    for line in [
        "That is no move: cell 1 is already filled.",
        "A winning move: 3 9",
        "That throws the win away. Writing 9 in cell 3 kept it.",
        "Bob writes 7 in cell 4.",
        "The halves sum to 7 and 7. Bob wins.",
        "You had a win until you wrote 0 in cell 3.",
    ] {
        assert!(text.contains(line), "{line}\n{text}");
    }
}

#[test]
fn play_takes_either_side_and_can_be_left() {
    let text = success(piped(
        &["play", "game-of-names", "..", "--as", "bob"],
        b"2\n",
    ));
    assert!(
        text.contains("Alice writes a in cell 1.")
            && text.ends_with("Alice has no move. You win.\n")
    );
    for typed in [&b"quit\n"[..], b""] {
        assert!(success(piped(&["play", "sum-game"], typed)).ends_with("left unfinished.\n"));
    }
}
