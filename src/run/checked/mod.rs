//! Checked builds: programs that stop at the first arithmetic that silently loses a value.
//!
//! C, C++ and Rust have their debug build for that. Java, JavaScript and Python are rewritten,
//! starting from the plain build, whose file names and renames they keep.

mod checks;
mod java;
mod javascript;
mod python;
pub(super) mod unwatched;

use std::fs;
use std::io;
use std::path::Path;
use std::sync::Arc;

pub use checks::Checks;

use super::build::{BuildError, Source};
use super::cache::Key;
use super::language::Family;
use super::program::{Built, Program};
use super::toolchain::Toolchain;

/// Names and contents of files of our own.
type Files = [(&'static str, &'static str)];

pub(super) fn build(toolchain: &Toolchain, source: &Source) -> Result<Option<Program>, BuildError> {
    match try_build(toolchain, source) {
        Err(BuildError::Compile { .. }) => Ok(None),
        other => other,
    }
}

fn try_build(toolchain: &Toolchain, source: &Source) -> Result<Option<Program>, BuildError> {
    let plain = toolchain.build(source)?;
    let rewrite = match (plain.checks(), plain.0.family) {
        (Checks::None, _) => return Ok(None),
        (_, Family::Java) => java::rewrite,
        (_, Family::JavaScript) => javascript::rewrite,
        (_, Family::Python) => python::rewrite,
        _ => {
            let debug = Source {
                debug: true,
                ..source.clone()
            };
            return toolchain.build(&debug).map(Some);
        }
    };
    let mut built: Built = Arc::into_inner(plain.0).expect("a new program is not shared");
    let entry = rewrite(&mut built)?;
    let key = Key::new("checked").and(&built.fingerprint);
    built.fingerprint = key.and(entry.path.as_os_str().as_encoded_bytes()).name();
    built.entries.push(entry);
    Ok(Some(Program(Arc::new(built))))
}

fn key_of(files: &Files) -> Key {
    Key::new("checker").and_all(files.iter().flat_map(|&(name, text)| [name, text]))
}

fn write(files: &Files, folder: &Path) -> io::Result<()> {
    files
        .iter()
        .try_for_each(|(name, text)| fs::write(folder.join(name), text))
}
