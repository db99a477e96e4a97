//! Telling which files have changed.
//!
//! Files are polled by name. Unlike a subscription to the system's events, that needs no special
//! care for a file that is replaced by renaming, is not there yet, or is on a shared drive.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::Subject;

/// The time of the last write, the length and the inode. A missing file has none.
type Stamp = Option<(SystemTime, u64, u64)>;

pub struct Snapshot {
    files: BTreeMap<PathBuf, Stamp>,
    /// A change to one of these is only a reason to list the files anew.
    folders: BTreeMap<PathBuf, Stamp>,
}

impl Snapshot {
    pub fn take(subject: &Subject) -> Self {
        let stamped = |path: PathBuf| {
            let stamp = stamp(&path);
            (path, stamp)
        };
        let mut listing = subject.list();
        loop {
            let snapshot = Self {
                files: listing.files.iter().cloned().map(stamped).collect(),
                folders: listing.folders.iter().cloned().map(stamped).collect(),
            };
            // A file that came between listing and stamping would never be noticed.
            let again = subject.list();
            if again == listing {
                return snapshot;
            }
            listing = again;
        }
    }

    /// The files that were saved, added or removed since the last look.
    pub fn refresh(&mut self, subject: &Subject) -> Vec<PathBuf> {
        let mut known = self.files.iter().chain(&self.folders);
        if known.all(|(path, before)| stamp(path) == *before) {
            return Vec::new();
        }
        let before = std::mem::replace(self, Self::take(subject)).files;
        let now = |path: &PathBuf| self.files.get(path).copied().unwrap_or_else(|| stamp(path));
        let mut changed: BTreeSet<_> = before
            .keys()
            .filter(|path| now(path) != before[*path])
            .collect();
        // After an edit, files that are new to the list may be old ones that the edit brought in.
        if changed.is_empty() {
            let is_new =
                |path: &&PathBuf| !before.contains_key(*path) && self.files[*path].is_some();
            changed.extend(self.files.keys().filter(is_new));
        }
        changed.into_iter().cloned().collect()
    }
}

fn stamp(path: &Path) -> Stamp {
    let path = if path.as_os_str().is_empty() {
        ".".as_ref()
    } else {
        path
    };
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len(), file.ino()))
}
