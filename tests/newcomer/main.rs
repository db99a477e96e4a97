//! What a new user meets: `new`, `listen`, `--watch`, shell set-up, the examples and the tutorial.

#[path = "../common/mod.rs"]
mod common;

mod examples;
mod listen;
mod new;
mod running;
mod shell;
mod tutorial;
mod watch;

use std::fs;
use std::path::Path;

/// The names in a folder, sorted.
fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}
