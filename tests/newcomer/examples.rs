//! The problem folders in `examples/`.

use std::path::Path;

use crate::common::command::{read, upsolve};
use crate::common::{have, have_language};
use crate::names;

/// The solution passes the samples, and the command in the README finds that it is wrong.
fn is_caught(example: &str, most_numbers: usize) {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("examples")
        .join(example);
    let readme = read(&home, "README.md");
    let solution = readme
        .lines()
        .find_map(|line| line.strip_prefix("upsolve stress "))
        .unwrap();
    if !have(&["python3"]) || !have_language(solution) {
        return;
    }
    let before = names(&home.join("tests"));
    // Someone who tried the example has a saved case here, so the samples are named.
    for sample in ["1", "2"] {
        let run = upsolve(&home, &format!("test {solution} --case {sample}"));
        assert_eq!(run.code, 0, "{run:?}");
    }
    let run = upsolve(
        &home,
        &format!("stress {solution} --no-save --seed 1 --time 100 --json"),
    );
    let report = run.json();
    assert_eq!((run.code, &report["verdict"]), (1, &"WA".into()), "{run:?}");
    let numbers = report["input"].as_str().unwrap().split([' ', '\n', ',']);
    assert!(
        numbers.filter(|word| !word.is_empty()).count() <= most_numbers,
        "{run:?}"
    );
    assert_eq!(names(&home.join("tests")), before);
}

#[test]
fn the_command_that_opens_the_readme() {
    if !have(&["python3", "g++"]) {
        return;
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let readme = read(root, "README.md");
    let after = |start| readme.lines().find_map(|line| line.strip_prefix(start));
    let (folder, command) = (after("cd ").unwrap(), after("upsolve ").unwrap());
    let run = upsolve(
        &root.join(folder),
        &format!("{command} --no-save --time 100"),
    );
    let shown = ["  input ", "  expected ", "  yours ", "The spec "]
        .map(|it| format!("{it}{}", after(it).unwrap()));
    run.expect(1, &shown.each_ref().map(String::as_str));
}

#[test]
fn a_list() {
    is_caught("best-stretch", 2);
}

#[test]
fn a_tree() {
    is_caught("farthest-town", 7);
}

#[test]
fn a_checker() {
    is_caught("two-tickets", 4);
}

#[test]
fn a_function() {
    is_caught("workshops", 6);
}
