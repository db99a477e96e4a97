//! A scratch folder with the benchmark's programs, for upsolve and for the other tools.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{UPSOLVE, run};

pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Copies a program in, with the lines that are commented out by `mark` switched on.
    pub fn add(&self, name: &str, mark: &str) -> String {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches/stress/programs")
            .join(name);
        let source = fs::read_to_string(path)
            .unwrap()
            .replace(&format!("// {mark} "), "")
            .replace(&format!("# {mark} "), "");
        self.write(name, &source);
        source
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path());
        command
    }

    /// An executable for a program that is here, as directly as its language allows.
    pub fn executable(&self, name: &str) -> String {
        let (stem, extension) = name.split_once('.').unwrap();
        let script = match extension {
            "cpp" => {
                run(&mut self.command("g++", &format!("-O2 -o {stem}-cpp {name}")));
                return format!("./{stem}-cpp");
            }
            "java" => {
                run(&mut self.command("javac", name));
                format!("#!/bin/sh\nexec java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 {stem}\n")
            }
            _ => {
                // The interpreter itself, since a version manager's shim costs more than a run.
                let mut ask = match extension {
                    "py" => self.command("python3", "-c 'import sys; print(sys.executable)'"),
                    _ => self.command("node", "-p process.execPath"),
                };
                let interpreter = String::from_utf8(ask.output().unwrap().stdout).unwrap();
                format!(
                    "#!{interpreter}{}",
                    fs::read_to_string(self.0.path().join(name)).unwrap()
                )
            }
        };
        let path = self.write(&format!("{stem}-{extension}"), script);
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        format!("./{stem}-{extension}")
    }

    /// The JSON report of `upsolve stress ARGUMENTS`, which must have this verdict.
    pub fn stress(&self, arguments: &str, verdict: &str) -> Value {
        let output = self
            .command(UPSOLVE, &format!("stress --json --no-save {arguments}"))
            .output()
            .unwrap();
        let report: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        assert_eq!(report["verdict"], verdict, "{report}");
        report
    }
}
