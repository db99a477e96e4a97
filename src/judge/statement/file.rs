//! Reading a statement's file, and refusing what is no text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::judge::files::{as_text, read_data};
use crate::judge::{Error, Result};
use crate::statement::MAX_STATEMENT_BYTES;

const SAVE_THE_PAGE: &str = "save the problem's page as HTML, or copy its text into a file";

/// Whether a statement of this path is standard input.
pub fn is_piped(path: &Path) -> bool {
    path == "-"
}

/// What messages call it.
pub fn name_of(path: &Path) -> String {
    match is_piped(path) {
        true => "standard input".to_owned(),
        false => path.display().to_string(),
    }
}

pub fn read(path: &Path) -> Result<String> {
    let refuse = |what: &str| Error::Setup(format!("{} {what}; {SAVE_THE_PAGE}", name_of(path)));
    if path.starts_with("http:") || path.starts_with("https:") {
        return Err(refuse("is an address, and upsolve fetches nothing"));
    }
    let source: Box<dyn Read> = match is_piped(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(Error::at(path))?),
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_STATEMENT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::at(path))?;
    if bytes.starts_with(b"%PDF-") {
        return Err(refuse("is a PDF, which upsolve does not read"));
    }
    if bytes.len() > MAX_STATEMENT_BYTES {
        let limit = MAX_STATEMENT_BYTES >> 20;
        return Err(refuse(&format!(
            "is larger than the {limit} MiB that a statement may have"
        )));
    }
    let text = read_data(&bytes[..], path, bytes.len() as u64)?;
    if text.contains(&0) {
        return Err(refuse("is an image or another file that is not text"));
    }
    Ok(as_text(&text).into_owned())
}
