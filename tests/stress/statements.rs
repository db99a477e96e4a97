//! A search with nothing but a statement and somebody's accepted code.

use std::fs::File;

use crate::common::command::Ran;
use crate::common::statements::{ADD, ADD_UNLESS_EQUAL, TWO_NUMBERS, adding, function, statement};
use crate::common::{Folder, have};

const STRESS: &str = "stress a.py --statement p.md --accepted b.py";

fn problem(statement: &str, solution: &str, accepted: &str) -> Folder {
    Folder::with(&[("p.md", statement), ("a.py", solution), ("b.py", accepted)])
}

#[test]
fn a_failure_is_saved_and_run_again_as_the_report_says() {
    if !have(&["python3"]) {
        return;
    }
    let folder = problem(&adding(""), ADD_UNLESS_EQUAL, ADD);
    let again = "test a.py --statement p.md --accepted b.py";
    let origin = "The spec was drafted from the statement. See it: upsolve draft p.md\n";
    let run = folder.upsolve(STRESS);
    run.expect(1, &[&format!("Run it again: upsolve {again}\n"), origin]);
    assert_eq!(folder.read("tests/stress-1.in"), "1 1\n");
    folder
        .upsolve(again)
        .expect(1, &["Wrong answer on stress-1"]);

    let file = File::open(folder.path().join("p.md")).unwrap();
    let run = Ran::of(folder.command(&STRESS.replace("p.md", "-")).stdin(file));
    run.expect(
        1,
        &["on case stress-1", "with the statement on standard input"],
    );
}

#[test]
fn under_unread_sentences_only_a_sample_is_certain() {
    if !have(&["python3"]) {
        return;
    }
    let long = format!(
        "It is guaranteed that the pair is {}lucky.",
        "very, ".repeat(50)
    );
    let sentences = [&*long, "It is guaranteed that nobody has seen it before."];
    let input = format!("{TWO_NUMBERS} {}", sentences.join(" "));
    let text = statement("", &input, "Print their sum.", ["3 5", "8"]);
    let folder = problem(&text, ADD_UNLESS_EQUAL, ADD);
    let run = folder.upsolve(STRESS);
    run.expect(3, &sentences).expect(3, &["with 2 assumptions"]);
    folder.write("a.py", "print(0)");
    let run = folder.upsolve(STRESS);
    run.expect(1, &["Wrong answer on case sample-1"]);
}

#[test]
fn among_many_answers_the_search_goes_on_to_a_crash() {
    if !have(&["python3"]) {
        return;
    }
    let output = "Print a number from $a$ to $b$. If there are several answers, print any.";
    let text = statement("", TWO_NUMBERS, output, ["3 5", "4"]);
    let read = "a, b = map(int, input().split())\n";
    let folder = problem(
        &text,
        &format!("{read}print(a)"),
        &format!("{read}print(b)"),
    );
    // A brute force is not broken for differing from the sample.
    for reference in ["--accepted", "--brute"] {
        let command = STRESS.replace("--accepted", reference);
        let run = folder.upsolve(&format!("{command} --cases 50 --no-save"));
        run.expect(3, &["many right answers", "input     1 2\n"]);
    }
    folder.write("a.py", format!("{read}assert b < 100\nprint(a)"));
    let run = folder.upsolve(&format!("{STRESS} --time 100"));
    run.expect(1, &["Runtime error", "input     1 100\n"]);
}

#[test]
fn each_program_has_its_own_name_for_the_function() {
    if !have(&["python3", "node"]) {
        return;
    }
    let constraints = ["1 <= nums.length <= 100", "-9 <= nums[i] <= 9"];
    let task = "Given an integer array <code>nums</code>, return its greatest element.";
    let solution = "class Solution:\n  def scan(self, nums): return max(nums + [0])\n  \
                    def greatest(self, nums): return self.scan(nums)\n";
    let folder = Folder::with(&[
        (
            "statement.html",
            &function(task, "nums = [1,3]", "3", &constraints),
        ),
        ("a.py", solution),
        ("accepted.js", "var top = nums => Math.max(...nums);"),
    ]);
    folder
        .upsolve("stress a.py")
        .expect(1, &["input     [-1]\n"]);
}

#[test]
fn a_sample_that_the_accepted_function_cannot_take_blames_nobody() {
    if !have(&["python3"]) {
        return;
    }
    let text = function("Ask the oracle.", "n = 2", "2", &["1 <= n <= 9"]);
    let source = "def ask(oracle): return oracle.value()";
    let folder = problem(&text, source, source);
    for command in [STRESS.replace("stress", "test"), STRESS.to_owned()] {
        folder
            .upsolve(&command)
            .expect(3, &["the accepted solution gets RE"]);
    }
    folder.write("b.py", "def ask(n): return n");
    folder.upsolve(STRESS).expect(1, &["Runtime error"]);
}
