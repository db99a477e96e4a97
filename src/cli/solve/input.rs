//! Gets up to 1 GiB of text into memory with as little copying as its source allows.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use memmap2::{Mmap, MmapMut, MmapOptions};
use upsolve::problems::MAX_INPUT_BYTES;

use crate::cli::terminal::FAINT;

/// Up to this size an ordinary buffer is quickest.
const SMALL: usize = 1 << 20;

pub type Text = Box<dyn AsRef<[u8]>>;

/// A file, or standard input, as UTF-8 that is yet to be checked.
pub fn load(path: Option<&Path>) -> io::Result<Text> {
    let mut file = match path {
        Some(path) => File::open(path)?,
        None => io::stdin().as_fd().try_clone_to_owned()?.into(),
    };
    if file.is_terminal() {
        anstream::eprintln!("{FAINT}Type the input, then press Ctrl-D.{FAINT:#}");
    }
    let size = file.metadata()?.len();
    if size > MAX_INPUT_BYTES as u64 {
        return Err(too_large());
    }
    if size > SMALL as u64 && file.stream_position().is_ok_and(|at| at == 0) {
        // SAFETY: the map is only read, by code that checks every index. As with any tool that maps
        // its input, a file that is cut short meanwhile ends the process with a signal.
        let map = unsafe { Mmap::map(&file) };
        if let Some(map) = map.ok().filter(|map| Encoding::for_bom(map).is_none()) {
            return Ok(Box::new(Mapped::new(map)));
        }
    }
    // A wider pipe needs fewer switches between its writer and us. Anything else refuses harmlessly.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&file, SMALL);
    let mut decoder = DecodeReaderBytesBuilder::new();
    read_stream(decoder.utf8_passthru(true).strip_bom(true).build(file))
}

struct Mapped(Arc<Mmap>);

impl Mapped {
    /// Where the system caches a file in small pages, mapping them takes longer than solving. So
    /// another thread maps them from the end, out of the way of the solver, which works without it too.
    fn new(map: Mmap) -> Self {
        let map = Arc::new(map);
        #[cfg(target_os = "linux")]
        {
            let ahead = Arc::clone(&map);
            let _ = std::thread::Builder::new().spawn(move || {
                (ahead.len() / 4..ahead.len())
                    .step_by(SMALL)
                    .rev()
                    .try_for_each(|start| {
                        let length = SMALL.min(ahead.len() - start);
                        ahead.advise_range(memmap2::Advice::PopulateRead, start, length)
                    })
            });
        }
        Self(map)
    }
}

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

fn read_stream(mut stream: impl Read) -> io::Result<Text> {
    let mut start = Vec::new();
    if stream.by_ref().take(SMALL as u64).read_to_end(&mut start)? < SMALL {
        return Ok(Box::new(start));
    }
    // Only the pages that are written count as memory, and huge ones are far cheaper to get.
    let mut map = MmapOptions::new()
        .len(MAX_INPUT_BYTES + SMALL)
        .no_reserve_swap()
        .map_anon()?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    map[..SMALL].copy_from_slice(&start);
    let mut length = SMALL;
    while length <= MAX_INPUT_BYTES {
        match stream.read(&mut map[length..])? {
            0 => return Ok(Box::new(Filled { map, length })),
            count => length += count,
        }
    }
    Err(too_large())
}

struct Filled {
    map: MmapMut,
    length: usize,
}

impl AsRef<[u8]> for Filled {
    fn as_ref(&self) -> &[u8] {
        &self.map[..self.length]
    }
}

fn too_large() -> io::Error {
    io::Error::other("it is larger than the limit of 1 GiB")
}
