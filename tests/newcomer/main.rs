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
use std::process::{Command, Stdio};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_upsolve");

/// `program` in `folder`, with upsolve on its path and none of the user's settings.
fn command(program: &str, folder: &Path) -> Command {
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .env(
            "PATH",
            format!("{binaries}:{}", std::env::var("PATH").unwrap()),
        )
        .env("XDG_CONFIG_HOME", folder.join(".config"))
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null());
    command
}

#[derive(Debug)]
struct Output {
    code: i32,
    out: String,
    err: String,
}

impl Output {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

/// Runs upsolve with the blank-separated `words`.
fn upsolve(folder: &Path, words: &str) -> Output {
    Output::of(command(BINARY, folder).args(words.split(' ')))
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

/// The names in a folder, sorted.
fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}
