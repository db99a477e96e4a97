//! The search on plain functions: seeded, on one thread, and with no real time passing.

mod agreement;
mod hidden;
mod limits;

use std::sync::mpsc;
use std::time::Duration;

use tempfile::TempDir;

use super::{SearchOptions, SearchReport, course};
use crate::judge::fake::{Fake, Function};
use crate::judge::{Options, Problem, Result, RunOptions};
use crate::run::{CancelToken, Checks};

/// A problem folder with a spec, further files, and a reference under the name `role`.
struct Setting {
    problem: Problem,
    checks: Checks,
    /// What the solution's text is taken to be.
    source: &'static str,
    _folder: TempDir,
}

impl Setting {
    fn new(spec: &str, role: &str, checks: Checks, files: &[(&str, String)]) -> Self {
        let folder = TempDir::new().unwrap();
        let write =
            |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        std::fs::create_dir(folder.path().join("tests")).unwrap();
        write("input.spec", spec);
        write(&format!("{role}.py"), "");
        files.iter().for_each(|(name, text)| write(name, text));
        let problem = Problem::load(Options::of_problem(folder.path())).unwrap();
        Self {
            problem,
            checks,
            source: "",
            _folder: folder,
        }
    }

    fn search(
        &self,
        solution: Function,
        reference: Function,
        options: SearchOptions,
    ) -> Result<SearchReport> {
        let fake =
            Fake::new(&self.problem, solution, reference, self.checks).with_source(self.source);
        course::run(
            &self.problem,
            &fake,
            &options,
            &CancelToken::new(),
            mpsc::channel().0,
        )
    }
}

fn for_seconds(seconds: u64) -> SearchOptions {
    SearchOptions {
        time: Duration::from_secs(seconds),
        seed: Some(1),
        run: RunOptions {
            jobs: 1,
            ..RunOptions::default()
        },
        ..SearchOptions::default()
    }
}
