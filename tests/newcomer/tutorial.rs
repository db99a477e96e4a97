//! Follows `docs/tutorial.md`.
//!
//! A `console` block holds commands and what they print, up to an optional `...`. Any other block is
//! the file that the text before it names last.

use std::fs;
use std::path::PathBuf;

use regex::Regex;

use crate::common::command::{Ran, command, read};
use crate::common::{Folder, have};

#[test]
fn every_step_goes_as_shown() {
    if !have(&["python3", "g++"]) {
        return;
    }
    let folder = Folder::new();
    for name in ["problem.html", "mine.py", "theirs.cpp"] {
        let path = format!("examples/orchard/{name}");
        folder.write(&path, read(env!("CARGO_MANIFEST_DIR").as_ref(), &path));
    }
    let mut here = folder.path().to_owned();
    let pieces: Vec<_> = include_str!("../../docs/tutorial.md")
        .split("```")
        .collect();
    let mut codes = Vec::new();
    for [text, block] in pieces.as_chunks().0 {
        match block.split_once('\n').unwrap() {
            ("console", session) => {
                for step in format!("\n{session}").split("\n$ ").skip(1) {
                    codes.extend(follow(step, &mut here));
                }
            }
            (_, contents) => {
                fs::write(here.join(text.rsplit('`').nth(1).unwrap()), contents).unwrap()
            }
        }
    }
    // Only the first search finds a fault.
    assert_eq!(codes, [0, 1, 0, 0, 0, 0, 0]);
}

/// Runs one command and compares its output. Returns its exit code, unless it is `cd`.
fn follow(step: &str, here: &mut PathBuf) -> Option<i32> {
    let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
    if let Some(folder) = line.strip_prefix("cd ") {
        here.push(folder);
        return None;
    }
    let run = Ran::of(command("sh", here).args(["-c", line]));
    let printed = steady(&run.out);
    match shown.trim_end().strip_suffix("...") {
        Some(start) => assert!(printed.starts_with(&steady(start)), "{line}: {run:?}"),
        None => assert_eq!(printed, steady(shown), "{line}: {run:?}"),
    }
    Some(run.code)
}

/// Leaves out what varies with the seed and the machine's speed.
fn steady(text: &str) -> String {
    let varying = r" +[\d.]+ (m?s|MiB)\b|(after|in) [\d,]+ cases? \(.*?\)|Proven smallest input|Smallest input found";
    Regex::new(varying)
        .unwrap()
        .replace_all(text.trim_end(), "#")
        .into_owned()
}
