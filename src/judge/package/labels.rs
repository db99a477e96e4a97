//! What a submission's folder, and `submissions.yaml`, say that its verdicts must be.

use std::collections::BTreeMap;
use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use serde_json::{Map, Value};

use super::metadata::{Words, read_yaml};
use crate::judge::{Error, Result, Verdict};

const ANY: &str = "AC WA TLE RTE";
const FAILURES: &str = "WA TLE RTE";

/// The permitted and the required verdicts of a standard folder.
fn standard(folder: &str, legacy: bool) -> Option<(&'static str, &'static str)> {
    Some(match (folder, legacy) {
        ("accepted", _) => ("AC", ANY),
        ("wrong_answer", _) => ("AC WA", "WA"),
        ("time_limit_exceeded", true) => ("AC WA TLE", "TLE"),
        ("time_limit_exceeded", false) => ("AC TLE", "TLE"),
        ("run_time_error", true) => (ANY, "RTE"),
        ("run_time_error", false) => ("AC RTE", "RTE"),
        ("rejected", _) => (ANY, FAILURES),
        ("brute_force", _) => ("AC TLE RTE", "TLE RTE"),
        // Scores are not computed, so all that can be asked is that some case passes.
        ("partially_accepted", _) => (ANY, "AC"),
        _ => return None,
    })
}

/// The format has four verdicts. Any other overrun is a run-time error.
fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "AC",
        Verdict::WrongAnswer => "WA",
        Verdict::TimeLimit => "TLE",
        _ => "RTE",
    }
}

/// Every case in scope must get a permitted verdict, and one must get a required verdict.
#[derive(Debug)]
struct Requirement {
    scope: Option<GlobMatcher>,
    permitted: Words,
    required: Words,
}

impl Requirement {
    fn new(
        scope: Option<GlobMatcher>,
        keys: &Map<String, Value>,
        (permitted, required): (&str, &str),
    ) -> Self {
        let words =
            |key, default: &str| Words::from(keys.get(key).cloned().unwrap_or(default.into()));
        Self {
            scope,
            permitted: words("permitted", permitted),
            required: words("required", required),
        }
    }

    fn is_met_by(&self, verdicts: &[(&str, Verdict)]) -> bool {
        let in_scope = verdicts
            .iter()
            .filter(|(case, _)| self.scope.as_ref().is_none_or(|glob| matches(glob, case)));
        let mut codes = in_scope.map(|&(_, verdict)| code(verdict));
        codes.clone().all(|code| self.permitted.has(code))
            && codes.any(|code| self.required.has(code))
    }
}

/// A glob matches a path if it matches the path itself or a folder above it.
fn matches(glob: &GlobMatcher, path: &str) -> bool {
    Path::new(path).ancestors().any(|path| glob.is_match(path))
}

/// What one submission's verdicts must be.
#[derive(Debug)]
pub struct Label(Vec<Requirement>);

impl Label {
    /// Whether the verdicts on the named cases are as labelled. `None` if there is no label.
    pub fn is_met_by(&self, verdicts: &[(&str, Verdict)]) -> Option<bool> {
        (!self.0.is_empty()).then(|| {
            self.0
                .iter()
                .all(|requirement| requirement.is_met_by(verdicts))
        })
    }
}

/// The labels of a package's submissions.
pub struct Labels<'a> {
    file: &'a Path,
    globs: BTreeMap<String, Option<Map<String, Value>>>,
    legacy: bool,
}

impl<'a> Labels<'a> {
    pub fn read(file: &'a Path, legacy: bool) -> Result<Self> {
        Ok(Self {
            file,
            globs: read_yaml(file)?,
            legacy,
        })
    }

    /// The label of `folder/name`.
    pub fn of(&self, folder: &str, name: &str) -> Result<Label> {
        let compile = |glob: &str| {
            let glob = GlobBuilder::new(glob).literal_separator(true).build();
            glob.map(|glob| glob.compile_matcher())
                .map_err(|error| Error::within(self.file, error))
        };
        let mut folder_default = standard(folder, self.legacy);
        let mut requirements = Vec::new();
        for (glob, keys) in &self.globs {
            let Some(keys) = keys else { continue };
            if !matches(&compile(glob)?, &format!("{folder}/{name}")) {
                continue;
            }
            if keys.contains_key("permitted") || keys.contains_key("required") {
                // The folder's own name replaces its default; any other glob adds to it.
                let inherited = folder_default
                    .take_if(|_| glob == folder)
                    .unwrap_or((ANY, ANY));
                requirements.push(Requirement::new(None, keys, inherited));
            }
            for (scope, keys) in keys.iter().filter(|(key, _)| *key != "authors") {
                if let Value::Object(keys) = keys {
                    requirements.push(Requirement::new(Some(compile(scope)?), keys, (ANY, ANY)));
                }
            }
        }
        requirements
            .extend(folder_default.map(|default| Requirement::new(None, &Map::new(), default)));
        Ok(Label(requirements))
    }
}
