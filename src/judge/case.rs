//! Test cases, and the folders that hold them.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::files::{entries, file_name, read_file};
use super::{Comparison, Error, Result};

/// Starts the name of each case that a search saved.
pub const SAVED_PREFIX: &str = "stress-";
/// Ends the name of a case that is too large for the brute force.
const LIMITS_ONLY_SUFFIX: &str = ".limits";
/// Symbolic links can make a folder contain itself.
const MAX_DEPTH: usize = 8;

/// An input or an answer.
#[derive(Clone, Debug)]
pub enum Data {
    /// Read when it is needed.
    File(PathBuf),
    /// Made in process.
    Text(String),
}

impl Data {
    /// The bytes, with the byte-order mark and CRLF of a saved file resolved.
    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Self::File(path) => read_file(path)?.into(),
            Self::Text(text) => text.as_bytes().into(),
        })
    }

    pub(crate) fn bytes(&self) -> u64 {
        match self {
            Self::File(path) => fs::metadata(path).map_or(0, |file| file.len()),
            Self::Text(text) => text.len() as u64,
        }
    }
}

/// How one case is run and judged. Only a package varies these from case to case.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// How the output is compared when there is no checker.
    pub comparison: Comparison,
    /// Further arguments for a package's output validator.
    pub checker_arguments: Vec<String>,
    /// The solution's arguments.
    pub arguments: Vec<String>,
    /// Files to place in the solution's working folder.
    pub files: Vec<PathBuf>,
}

/// One test case.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its path below the test folder, without `.in`.
    pub name: String,
    /// The input.
    pub input: Data,
    /// The stored answer. Without one, the reference is asked.
    pub answer: Option<Data>,
    /// Its own rules, where they differ from the problem's.
    pub rules: Option<Rules>,
}

impl Case {
    pub(super) fn made(name: String, input: String, answer: Option<String>) -> Self {
        Self {
            name,
            input: Data::Text(input),
            answer: answer.map(Data::Text),
            rules: None,
        }
    }

    /// The case whose input is this file, with the answer file beside it if there is one.
    pub fn at(input: &Path, name: String) -> Self {
        // Where both exist, `.out` is a package's illustration or the output of a past run.
        let answers = ["ans", "out"].map(|extension| input.with_extension(extension));
        let is_answer =
            |answer: &PathBuf| answer.is_file() && input.extension().is_some_and(|own| own == "in");
        Self {
            name,
            input: Data::File(input.to_owned()),
            answer: answers.into_iter().find(is_answer).map(Data::File),
            rules: None,
        }
    }

    /// Whether a search saved it.
    pub fn is_saved(&self) -> bool {
        self.name.starts_with(SAVED_PREFIX)
    }

    /// Whether it lies beyond the brute force's reach, where an answer may be quiet garbage.
    pub(super) fn is_beyond_reach(&self) -> bool {
        self.name.ends_with(LIMITS_ONLY_SUFFIX)
    }
}

/// The cases in a folder and, if `nested`, in the folders below it. Names start with `prefix`.
pub(super) fn stored_cases(folder: &Path, prefix: &str, nested: bool) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in entries(folder)? {
        let name = format!("{prefix}{}", file_name(&path));
        if let Some(name) = name.strip_suffix(".in") {
            cases.push(Case::at(&path, name.to_owned()));
        } else if nested && !name.ends_with(".files") && name.matches('/').count() < MAX_DEPTH {
            cases.extend(stored_cases(&path, &format!("{name}/"), nested)?);
        }
    }
    Ok(cases)
}

/// Writes `input` as a new case in `folder`, and returns its path.
pub(super) fn save_case(folder: &Path, input: &[u8], beyond_reach: bool) -> Result<PathBuf> {
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    // A leftover `stress-1.out` would become the answer to a new `stress-1.in`.
    let taken: Vec<String> = entries(folder)?
        .iter()
        .map(|path| file_name(path))
        .collect();
    let suffix = if beyond_reach { LIMITS_ONLY_SUFFIX } else { "" };
    let mut number = 0;
    loop {
        number += 1;
        let stem = format!("{SAVED_PREFIX}{number}");
        if taken
            .iter()
            .any(|name| name.split('.').next() == Some(&stem))
        {
            continue;
        }
        let path = folder.join(format!("{stem}{suffix}.in"));
        match File::create_new(&path).and_then(|mut file| file.write_all(input)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            written => return written.map_err(Error::at(&path)).map(|()| path),
        }
    }
}
