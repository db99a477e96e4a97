//! Reading the files and folders of a problem.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use memmap2::Mmap;

use super::{Error, Result};
use crate::spec::MAX_INPUT_BYTES;

/// The most that an input or an answer may hold.
const MAX_BYTES: u64 = MAX_INPUT_BYTES as u64;

/// Reads data as a judge would have stored it: UTF-8, with each line ended by a line feed.
pub fn read_data(reader: impl Read, name: &Path, expected_bytes: u64) -> Result<Vec<u8>> {
    let too_large = || {
        Error::within(
            name,
            format!("larger than the limit of {} MiB", MAX_BYTES >> 20),
        )
    };
    if expected_bytes > MAX_BYTES {
        return Err(too_large());
    }
    let mut data = Vec::with_capacity(expected_bytes as usize + 1);
    DecodeReaderBytes::new(reader)
        .take(MAX_BYTES + 1)
        .read_to_end(&mut data)
        .map_err(Error::at(name))?;
    if data.len() as u64 > MAX_BYTES {
        return Err(too_large());
    }
    if memchr::memchr(b'\r', &data).is_some() {
        // A line ends in LF, in CR, or in any number of CRs and an LF.
        let runs = data.chunk_by(|&a, &b| a == b'\r' && matches!(b, b'\r' | b'\n'));
        let ended = |run: &[u8]| match run {
            [.., b'\r'] => (b'\n', run.len()),
            _ => (run[run.len() - 1], 1),
        };
        data = runs
            .map(ended)
            .flat_map(|(byte, count)| std::iter::repeat_n(byte, count))
            .collect();
    }
    if data.last().is_some_and(|&byte| byte != b'\n') {
        data.push(b'\n');
    }
    Ok(data)
}

/// [`read_data`] for a file.
pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(Error::at(path))?;
    let length = file.metadata().map_err(Error::at(path))?.len();
    read_data(file, path, length)
}

/// The bytes of a file, wherever they are held.
pub type Contents = Box<dyn Deref<Target = [u8]>>;

/// [`read_data`] for a file, without copying a large file that needs no change.
pub fn view_file(path: &Path) -> Result<Contents> {
    Ok(match map_if_clean(path) {
        Some(map) => Box::new(map),
        None => Box::new(read_file(path)?),
    })
}

fn map_if_clean(path: &Path) -> Option<Mmap> {
    let worth_mapping = 64 << 10..=MAX_BYTES;
    // Looking before opening leaves a named pipe for the reader.
    path.metadata()
        .ok()
        .filter(|about| worth_mapping.contains(&about.len()))?;
    // SAFETY: the map is only read. As with any tool that maps its input, the file must not be
    // changed meanwhile.
    let map = unsafe { Mmap::map(&File::open(path).ok()?) }.ok()?;
    let is_clean = matches!(*map, [first, .., b'\n'] if first.is_ascii())
        && memchr::memchr(b'\r', &map).is_none();
    is_clean.then_some(map)
}

/// Bytes as text, without a copy where they are UTF-8.
pub(crate) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}

pub(super) fn read_text(path: &Path) -> Result<String> {
    Ok(as_text(&read_file(path)?).into_owned())
}

/// The text of a file that may not exist.
pub(super) fn optional_text(path: &Path) -> Result<Option<String>> {
    path.is_file().then(|| read_text(path)).transpose()
}

/// What a folder holds apart from hidden files, with `2` before `10`. A missing folder is empty.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = match fs::read_dir(folder.join(".")) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            return Ok(Vec::new());
        }
        listing => listing.map_err(Error::at(folder))?,
    };
    let mut names = Vec::new();
    for entry in listing {
        names.push(entry.map_err(Error::at(folder))?.file_name());
    }
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_by_cached_key(|name| natural_key(name.as_encoded_bytes()));
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// Runs of digits sort by their length first, which orders them as numbers.
fn natural_key(name: &[u8]) -> Vec<(usize, Vec<u8>)> {
    name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(|run| {
            (
                if run[0].is_ascii_digit() {
                    run.len()
                } else {
                    usize::MAX
                },
                run.to_vec(),
            )
        })
        .collect()
}

/// The last part of a path, as text.
pub(super) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_reads_the_same_however_it_was_saved() {
        let utf16: Vec<u8> = "\u{feff}1 é\r\n2"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for saved in [
            "1 é\n2\n".as_bytes(),
            "\u{feff}1 é\r\n2\r\n".as_bytes(),
            "1 é\r2\r".as_bytes(),
            "1 é\r\r\n2\r\r\n".as_bytes(),
            &utf16,
        ] {
            assert_eq!(
                read_data(saved, Path::new("a"), 0).unwrap(),
                "1 é\n2\n".as_bytes()
            );
        }
        assert_eq!(
            read_data(&b"\xb0\xa1\n"[..], Path::new("a"), 0).unwrap(),
            b"\xb0\xa1\n"
        );
    }
}
