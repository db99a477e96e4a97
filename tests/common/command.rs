//! Running the binary in a test's folder.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::Folder;

pub const BINARY: &str = env!("CARGO_BIN_EXE_upsolve");

/// `program` in `folder`, with upsolve on its path and none of the user's settings.
pub fn command(program: &str, folder: &Path) -> Command {
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .env("PATH", path)
        .env("XDG_CONFIG_HOME", folder.join("config"))
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null());
    command
}

/// The command `upsolve ARGUMENTS` in `folder`.
pub fn upsolve_command(folder: &Path, arguments: &str) -> Command {
    let mut command = command(BINARY, folder);
    command.args(shlex::split(arguments).unwrap());
    command
}

pub fn upsolve(folder: &Path, arguments: &str) -> Ran {
    Ran::of(&mut upsolve_command(folder, arguments))
}

pub fn read(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// What one command did.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Asserts the exit code, and that each of `parts` was printed.
    #[track_caller]
    pub fn expect(&self, code: i32, parts: &[&str]) -> &Self {
        let said = format!("{}{}", self.out, self.err);
        assert_eq!(self.code, code, "{said}");
        for part in parts {
            assert!(said.contains(part), "no {part:?} in:\n{said}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

impl Folder {
    /// A folder with these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for (name, contents) in files {
            folder.write(name, contents);
        }
        folder
    }

    pub fn command(&self, arguments: &str) -> Command {
        upsolve_command(self.path(), arguments)
    }

    pub fn upsolve(&self, arguments: &str) -> Ran {
        upsolve(self.path(), arguments)
    }

    pub fn read(&self, name: &str) -> String {
        read(self.path(), name)
    }
}
