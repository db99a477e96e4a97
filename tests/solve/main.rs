//! The built-in problems: their answers, their explanations, and the commands that show them.

#[path = "../common/mod.rs"]
mod common;

mod answers;
mod commands;
mod explanations;
mod games;
mod inputs;

use serde_json::Value;
use upsolve::problems::{self, Builtin};

fn problem(name: &str) -> &'static dyn Builtin {
    problems::find(name).unwrap()
}

/// Every string of this length over the alphabet.
fn strings(alphabet: &str, length: usize) -> Vec<String> {
    (0..length).fold(vec![String::new()], |shorter, _| {
        let longer = shorter
            .iter()
            .flat_map(|start| alphabet.chars().map(move |c| format!("{start}{c}")));
        longer.collect()
    })
}

/// Every legal row of Game of Names of up to this length.
fn rows(longest: usize) -> impl Iterator<Item = String> {
    let rows = (1..=longest).flat_map(|length| strings("ab.", length));
    rows.filter(|row| !row.contains("aa") && !row.contains("bb"))
}

/// What `explain --json` prints for each case.
fn facts(name: &str, input: &str) -> Vec<Value> {
    let mut facts = Vec::new();
    let read = problem(name).explain(input.as_bytes(), &mut |case| {
        let mut line = Vec::new();
        case.write_json(&mut line)?;
        facts.push(serde_json::from_slice(&line)?);
        Ok(())
    });
    read.unwrap();
    facts
}
