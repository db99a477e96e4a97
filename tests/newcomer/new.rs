//! `upsolve new`

use std::os::unix::fs::symlink;

use crate::common::command::{read, upsolve};
use crate::common::{Folder, have, have_language};
use crate::names;

/// Both programs build and run, and the report says that neither is written.
fn starts_unwritten(flags: &str, solution: &str, brute: &str) {
    if !have_language(solution) || !have_language(brute) {
        return;
    }
    let folder = Folder::new();
    let made = upsolve(folder.path(), &format!("new p {flags}"));
    assert!(
        made.out.contains(&format!("upsolve stress {solution}")),
        "{made:?}"
    );
    let home = folder.path().join("p");
    let mut expected = [solution, brute, "input.spec", "tests"];
    expected.sort();
    assert_eq!(names(&home), expected);

    let run = upsolve(&home, &format!("stress {solution} --json --shrink-time 0"));
    let report = run.json();
    assert_eq!((run.code, &report["verdict"]), (1, &"RE".into()), "{run:?}");
    for (key, file) in [("stderr", solution), ("expected", brute)] {
        let text = report[key].as_str().unwrap();
        assert!(
            text.contains(&format!("{file} is not written yet")),
            "{run:?}"
        );
    }
}

#[test]
fn c_and_cpp() {
    starts_unwritten("-l c", "solution.c", "brute.c");
    starts_unwritten("-l c++", "solution.cpp", "brute.cpp");
}

#[test]
fn cpp_functions() {
    starts_unwritten("--function twoSum", "solution.cpp", "brute.cpp");
    starts_unwritten("--function solution", "solution.cpp", "brute.cpp");
}

#[test]
fn java() {
    starts_unwritten("-l java", "Main.java", "Brute.java");
    starts_unwritten("-l java --function solution", "Solution.java", "Brute.java");
}

#[test]
fn rust() {
    starts_unwritten("-l rust", "solution.rs", "brute.rs");
    starts_unwritten("-l rs --function isValidBST", "solution.rs", "brute.rs");
}

#[test]
fn scripts() {
    for style in ["", " --function twoSum", " --function solution"] {
        starts_unwritten(
            &format!("-l py --brute-lang js{style}"),
            "solution.py",
            "brute.js",
        );
        starts_unwritten(
            &format!("-l js --brute-lang py{style}"),
            "solution.js",
            "brute.py",
        );
    }
}

#[test]
fn one_unwritten_program_is_enough_to_fail() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    let home = folder.path();
    upsolve(home, "new . -l python");
    folder.write("mine.py", "print(0)");
    let report = upsolve(home, "stress mine.py --json").json();
    assert_eq!(report["expected"], "brute.py is not written yet\n");

    std::fs::remove_file(home.join("brute.py")).unwrap();
    assert_eq!(upsolve(home, "stress solution.py").code, 1);
}

#[test]
fn the_forms_in_the_comments_are_valid() {
    for (flags, start) in [
        ("", "n h w: 2..5\n"),
        (" --function f", "function f\nnums: [1..9; 3]\n"),
    ] {
        let folder = Folder::new();
        upsolve(folder.path(), &format!("new .{flags}"));
        let template = read(folder.path(), "input.spec");
        let paragraphs = template
            .split("# More forms:\n")
            .nth(1)
            .unwrap()
            .split("\n#\n");
        for (paragraph, start) in paragraphs.zip([start, ""]) {
            let forms = paragraph
                .lines()
                .filter_map(|line| line.strip_prefix("#   "));
            let forms = forms.map(|form| form.trim().split("   ").next().unwrap());
            let forms = forms.collect::<Vec<_>>().join("\n");
            let start = if forms.starts_with("n:") {
                start.replace("n h", "h")
            } else {
                start.into()
            };
            if let Err(error) = upsolve::spec::Spec::parse(&(start + &forms)) {
                panic!("{}", error.render("input.spec"));
            }
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::new();
    let home = folder.path();
    folder.write("solution.cpp", "mine");
    folder.write("brute.py", "mine too");
    symlink("elsewhere", home.join("input.spec")).unwrap();

    let run = upsolve(home, "new .");
    assert_eq!((run.code, run.out.matches("Kept").count()), (0, 3));
    assert_eq!(
        names(home),
        ["brute.py", "input.spec", "solution.cpp", "tests"]
    );
    assert_eq!(read(home, "solution.cpp"), "mine");
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("file", "");
    for (words, cause) in [
        ("new p -l c --function f", "a function in C"),
        ("new p --function f(x)", "name alone"),
        ("new p -l pyton", "python"),
        ("new file", "cannot make the folder file"),
    ] {
        let run = upsolve(folder.path(), words);
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
    assert_eq!(names(folder.path()), ["file"]);
}
