//! The local files that a source names.
//!
//! They are read from its text, since a compiler lists none while the source has an error.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use encoding_rs::UTF_8;
use regex::Regex;

/// Imports stand at the top, and what follows may be a huge table.
const MOST_BYTES: u64 = 1 << 20;

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?mx)
        ^[\ \t]* \# [\ \t]* include [\ \t]* " (?<header> [^"\n]+ ) "
      | ["'] \./ (?<script> [^"'\n]+ ) ["']
      | ^[\ \t]* (?: import | from | (?:pub\ )? mod ) \  (?<modules> [\w,\ ]+ )"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Where each of them would be. A library's module is among them, as a file that does not exist.
pub fn imported_by(path: &Path) -> Vec<PathBuf> {
    let mut bytes = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    }
    let beside = |name: &str| path.with_file_name(name);
    let sibling = |name: &str| beside(name).with_extension(path.extension().unwrap_or_default());
    let mut paths = Vec::new();
    for import in IMPORT.captures_iter(&UTF_8.decode(&bytes).0) {
        if let Some(header) = import.name("header") {
            paths.push(beside(header.as_str()));
        } else if let Some(script) = import.name("script") {
            paths.extend([beside(script.as_str()), sibling(script.as_str())]);
        } else {
            let modules = import["modules"].split(',');
            paths.extend(
                modules
                    .filter_map(|it| it.split_whitespace().next())
                    .map(sibling),
            );
        }
    }
    paths
}
