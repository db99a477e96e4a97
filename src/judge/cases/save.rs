//! Adding an input that a search found to the cases.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::judge::files::{entries, file_name};
use crate::judge::{Error, Result};

const FAILURE_PREFIX: &str = "stress-";
const UNDECIDED_PREFIX: &str = "undecided-";
const LIMITS_ONLY_SUFFIX: &str = ".limits";

/// What a saved case's name says about it.
#[derive(Clone, Copy, Debug)]
pub struct SavedAs {
    pub is_confirmed: bool,
    /// It is too large for the brute force, whose answer might be quiet garbage.
    pub limits_only: bool,
}

impl SavedAs {
    pub fn is_limits_only(name: &str) -> bool {
        name.ends_with(LIMITS_ONLY_SUFFIX)
    }
}

/// Whether a case or file of this name is one that a search saves.
pub fn is_saved_by_search(name: &str) -> bool {
    name.starts_with(FAILURE_PREFIX) || name.starts_with(UNDECIDED_PREFIX)
}

/// Writes `input` as a new case in `folder`, and returns its path.
pub fn save_case(folder: &Path, input: &[u8], kind: SavedAs) -> Result<PathBuf> {
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    // A leftover `stress-1.out` would become the answer to a new `stress-1.in`.
    let taken: Vec<_> = entries(folder)?
        .iter()
        .map(|path| file_name(path).to_lowercase())
        .collect();
    let prefix = if kind.is_confirmed {
        FAILURE_PREFIX
    } else {
        UNDECIDED_PREFIX
    };
    let suffix = if kind.limits_only {
        LIMITS_ONLY_SUFFIX
    } else {
        ""
    };
    let mut number = 0;
    loop {
        number += 1;
        let stem = format!("{prefix}{number}");
        if taken
            .iter()
            .any(|name| name.split('.').next() == Some(&stem))
        {
            continue;
        }
        let path = folder.join(format!("{stem}{suffix}.in"));
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            file => file.map_err(Error::at(&path))?,
        };
        // Half of an input, left by a full disk, would be run as a case.
        let written = file
            .write_all(input)
            .inspect_err(|_| _ = fs::remove_file(&path));
        return written.map_err(Error::at(&path)).map(|()| path);
    }
}
