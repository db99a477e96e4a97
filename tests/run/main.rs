//! Building and running real programs with real compilers, cold and warm.

#[path = "../common/mod.rs"]
mod common;

mod building;
mod checked;
mod encodings;
mod inputs;
#[cfg(target_os = "linux")]
mod interrupts;
mod lacking;
mod limits;
mod styles;
#[cfg(target_os = "linux")]
mod warm;

use std::path::Path;
use std::time::Duration;

use common::Folder;
use upsolve::run::{
    BuildError, End, Language, Limits, Outcome, Program, Request, Runner, Source, Start, Toolchain,
};

/// Roomy, so that only a test that sets its own limit depends on one.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory_mib: 256,
};

/// With the tables of an `upsolve.toml` in `folder`, less their `languages.` prefix.
fn toolchain(tables: &str, folder: &Path) -> Toolchain {
    let tables: std::collections::BTreeMap<String, Language> = toml::from_str(tables).unwrap();
    let tables = tables
        .into_iter()
        .map(|(name, table)| (name, table.relative_to(folder)));
    Toolchain::new(tables.collect()).unwrap()
}

fn try_build(path: &Path) -> Result<Program, BuildError> {
    Toolchain::new(Vec::new())
        .unwrap()
        .build(&Source::new(path))
}

fn build(path: &Path) -> Program {
    try_build(path).unwrap_or_else(|error| panic!("{error}"))
}

/// `None` if its compiler is missing.
fn program(name: &str, source: impl AsRef<[u8]>) -> Option<Program> {
    common::have_language(name).then(|| build(&Folder::new().write(name, source)))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Runs a program cold and warm, and holds the two to the same result.
struct Both {
    cold: Runner,
    warm: Runner,
}

impl Both {
    fn new(program: &Program) -> Self {
        Self::under(program, LIMITS)
    }

    fn under(program: &Program, limits: Limits) -> Self {
        let [cold, warm] =
            [Start::Cold, Start::Warm].map(|start| Runner::new(program, limits, start));
        Self { cold, warm }
    }

    /// Returns the outcome of the warm runner.
    #[track_caller]
    fn request(&mut self, request: &Request) -> Outcome {
        let [cold, warm] =
            [&mut self.cold, &mut self.warm].map(|runner| runner.run(request).unwrap());
        assert!(!cold.warm);
        assert_eq!(
            cold.end,
            warm.end,
            "cold: {:.2000}\nwarm: {:.2000}",
            text(&cold.stderr),
            text(&warm.stderr)
        );
        if matches!(cold.end, End::Exit(_) | End::Signal(_)) {
            assert_eq!(
                text(&cold.stdout),
                text(&warm.stdout),
                "{:.2000}",
                text(&warm.stderr)
            );
            assert_eq!(cold.collected, warm.collected);
        }
        warm
    }

    #[track_caller]
    fn run(&mut self, input: &str) -> Outcome {
        self.request(&Request::with_input(input.as_bytes()))
    }

    /// The output of a run that must succeed.
    #[track_caller]
    fn output(&mut self, input: &str) -> String {
        let outcome = self.run(input);
        assert_eq!(outcome.end, End::Exit(0), "{}", text(&outcome.stderr));
        text(&outcome.stdout)
    }
}
