//! The gallery's list of faults, and running `upsolve stress` on them.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use upsolve::problems;
use upsolve::spec::Spec;

use super::{Folder, Ran};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gallery");

/// One `[[fault]]` of `gallery.toml`, which explains the keys.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub solution: String,
    pub kind: String,
    pub mistake: String,
    pub verdict: String,
    pub minimum: Option<String>,
    pub at_most: Option<usize>,
    #[serde(default)]
    pub quick: bool,
}

/// What `stress --json` prints.
#[derive(Debug, Deserialize)]
pub struct Report {
    pub verdict: String,
    pub seconds: f64,
    pub input: Option<String>,
}

pub fn faults() -> Vec<Fault> {
    #[derive(Deserialize)]
    struct Manifest {
        fault: Vec<Fault>,
    }
    toml::from_str::<Manifest>(include_str!("gallery.toml"))
        .unwrap()
        .fault
}

impl Fault {
    pub fn wrong(&self) -> PathBuf {
        Path::new(FOLDER).join(&self.solution)
    }

    pub fn twin(&self) -> PathBuf {
        Path::new(FOLDER).join(self.solution.replace('.', ".fixed."))
    }

    /// The name of a built-in problem, or else the path of the folder.
    pub fn problem(&self) -> String {
        let (name, _) = self.solution.split_once('/').unwrap();
        match problems::find(name) {
            Some(_) => name.to_owned(),
            None => format!("{FOLDER}/{name}"),
        }
    }

    /// How many values and characters a valid input has.
    pub fn items(&self, input: &str) -> usize {
        let problem = self.problem();
        let source = match problems::find(&problem) {
            Some(built_in) => built_in.about().spec.to_owned(),
            None => std::fs::read_to_string(format!("{problem}/input.spec")).unwrap(),
        };
        let spec = Spec::parse(&source).unwrap();
        let input = spec
            .read(input)
            .unwrap_or_else(|error| panic!("{}: {error}", self.solution));
        spec.size(&input).items
    }

    /// The most items that a fully shrunk input has. A timeout is not shrunk.
    pub fn goal(&self) -> Option<usize> {
        self.minimum
            .as_ref()
            .map(|minimum| self.items(minimum))
            .or(self.at_most)
    }

    /// Searches in an empty folder, where no saved case can help. An error is upsolve's message.
    pub fn stress(&self, solution: &Path, seed: u64, options: &[&str]) -> Result<Report, String> {
        let empty = Folder::new();
        let mut command = empty.command(&format!("stress --json --no-save --seed {seed}"));
        command.arg(solution).args(["-p", &self.problem()]);
        let ran = Ran::of(command.args(options));
        match ran.code {
            0 | 1 | 3 => Ok(serde_json::from_str(&ran.out).unwrap()),
            _ => Err(ran.err),
        }
    }
}
