//! `upsolve draft`

use std::fs::File;

use serde_json::json;
use upsolve::statement::MAX_STATEMENT_BYTES;

use crate::common::Folder;
use crate::common::command::Ran;
use crate::common::statements::{TWO_NUMBERS, adding, statement, undraftable};

const SPEC: &str = "a: 1..100, b: a..100\n";
const LIMITS: &str = "Time limit: 1.5 seconds\n\nMemory limit: 64 MB";

#[test]
fn the_spec_alone_is_on_standard_output() {
    let folder = Folder::with(&[("p.md", &adding(LIMITS))]);
    let run = folder.upsolve("draft p.md");
    assert_eq!((run.code, &*run.out), (0, SPEC));
    assert_eq!(run.err, "Found 1 sample, 1.5 s, 64 MiB.\n");
    assert_eq!(
        folder.upsolve("draft p.md --json").json(),
        json!({
            "spec": SPEC,
            "unread": [],
            "samples": [{ "input": "3 5\n", "output": "8\n" }],
            "settings": { "time-limit": 1.5, "memory-limit": 64 },
        })
    );
}

#[test]
fn the_statement_is_piped_or_found_or_set() {
    let folder = Folder::with(&[("p.md", &adding(""))]);
    folder.upsolve("draft").expect(2, &["no statement.*"]);
    let file = File::open(folder.path().join("p.md")).unwrap();
    assert_eq!(Ran::of(folder.command("draft -").stdin(file)).out, SPEC);

    folder.write("statement.pdf", "%PDF-1.7");
    folder.write("statement.md", adding("").replace("100", "7"));
    assert_eq!(folder.upsolve("draft").out, "a: 1..7, b: a..7\n");
    folder.write("upsolve.toml", "statement = 'p.md'");
    assert_eq!(folder.upsolve("draft").out, SPEC);
    folder.write("upsolve.toml", "statement = '-'");
    folder.upsolve("draft").expect(2, &["must name a file"]);
}

#[test]
fn it_is_read_however_it_was_saved() {
    let text = format!("\u{feff}{}", adding("").replace('\n', "\r\n"));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new();
    for saved in [text.as_bytes(), &utf16] {
        folder.write("p.md", saved);
        assert_eq!(folder.upsolve("draft p.md").out, SPEC);
    }
}

#[test]
fn what_is_no_text_is_refused_with_advice() {
    let folder = Folder::new();
    folder.write("p.pdf", b"%PDF-1.7\n\xe2\xe3");
    folder.write("p.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    let large = File::create(folder.path().join("p.html")).unwrap();
    large.set_len(MAX_STATEMENT_BYTES as u64 + 1).unwrap();
    for (name, cause) in [
        ("p.pdf", "p.pdf is a PDF"),
        ("p.png", "p.png is an image"),
        ("p.html", "larger than the 32 MiB"),
        ("https://judge.example/1", "is an address"),
    ] {
        for command in ["draft", "gen --statement", "new p --statement"] {
            let run = folder.upsolve(&format!("{command} {name}"));
            run.expect(2, &[cause, "save the problem's page"]);
        }
    }
    assert!(!folder.path().join("p").exists());
}

#[test]
fn an_obstacle_comes_with_what_was_read() {
    let folder = Folder::with(&[("p.md", &undraftable(LIMITS))]);
    let run = folder.upsolve("draft p.md");
    run.expect(2, &["no spec can be drafted from p.md", "Write input.spec"]);
    run.expect(2, &["  read        The only line", "  stopped at  "]);
    assert_eq!(run.out, "");

    let report = folder.upsolve("draft p.md --json").expect(2, &[]).json();
    assert_eq!(report["verdict"], "ERROR");
    assert!(report["spec"].is_null() && report["sentence"].is_string());
    assert_eq!(report["samples"][0]["output"], "8\n");
    assert_eq!(report["settings"]["memory-limit"], 64);
}

#[test]
fn an_unread_sentence_stays_text() {
    let input =
        format!("{TWO_NUMBERS} It is guaranteed that \x1b[2J \"the\" pair is &#x202e;lucky.");
    let folder = Folder::with(&[("p.md", &statement("", &input, "", ["3 5", "8"]))]);
    let run = Ran::of(folder.command("draft p.md").env("CLICOLOR_FORCE", "1"));
    run.expect(0, &["assume \"It is guaranteed", "unread:"]);
    for printed in [&run.out, &run.err] {
        assert!(!printed.contains("\x1b[2J") && !printed.contains('\u{202e}'));
    }
    folder.write("input.spec", run.out);
    folder.upsolve("gen").expect(0, &[]);
}

#[test]
fn the_cases_of_a_package_stand_in_for_examples() {
    let latex = format!(
        "\\problemname{{Pair}}\n\\section*{{Input}}\n{TWO_NUMBERS}\n\\section*{{Output}}\nTheir sum."
    );
    let folder = Folder::with(&[("pair/problem_statement/problem.en.tex", &latex)]);
    let command = "draft pair/problem_statement/problem.en.tex";
    folder.upsolve(command).expect(2, &["Put a sample in"]);
    folder.write("pair/data/sample/1.in", "3 5\n");
    folder.write("pair/data/sample/1.ans", "8\n");
    assert_eq!(folder.upsolve(command).out, SPEC);
}
