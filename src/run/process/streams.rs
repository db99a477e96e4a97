//! The standard streams of a child, made once and used for run after run.
//!
//! Input and output are regular files, as on a judge: a program may ask for the size of its input,
//! and nobody has to be woken when it reads or writes. Standard error is a pipe, since a file
//! would count against the output limit.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;

use rustix::fs::{OFlags, fcntl_setfl};

use super::system;

/// How much is kept from the start of standard error, and how much from its end.
const ERRORS_KEPT: usize = 256 << 10;

pub struct Streams {
    input: File,
    output: File,
    error_reader: PipeReader,
    error_writer: PipeWriter,
    errors: Excerpt,
    buffer: Vec<u8>,
}

impl Streams {
    pub fn new() -> io::Result<Self> {
        let (error_reader, error_writer) = io::pipe()?;
        fcntl_setfl(&error_reader, OFlags::NONBLOCK)?;
        let output = system::anonymous_file()?;
        // So that writes through this descriptor never overwrite those through `/dev/stdout`.
        fcntl_setfl(&output, OFlags::APPEND)?;
        Ok(Self {
            input: system::anonymous_file()?,
            output,
            error_reader,
            error_writer,
            errors: Excerpt::default(),
            buffer: vec![0; 64 << 10],
        })
    }

    /// The file that [`Self::set_input`] fills.
    pub fn input(&self) -> &File {
        &self.input
    }

    /// The child's standard output and standard error.
    pub fn outputs(&self) -> [BorrowedFd<'_>; 2] {
        [self.output.as_fd(), self.error_writer.as_fd()]
    }

    pub fn set_input(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.write_all_at(bytes, 0)?;
        self.input.set_len(bytes.len() as u64)?;
        self.input.rewind()
    }

    pub fn output_bytes(&self) -> io::Result<u64> {
        Ok(self.output.metadata()?.len())
    }

    /// Takes what was written to standard output and standard error, and leaves both empty.
    pub fn take_outputs(&mut self) -> io::Result<(Vec<u8>, Vec<u8>)> {
        let mut output = vec![0; self.output_bytes()? as usize];
        self.output.read_exact_at(&mut output, 0)?;
        self.output.set_len(0)?;
        self.output.rewind()?;
        while self.read_errors() {}
        Ok((output, std::mem::take(&mut self.errors).into_bytes()))
    }

    /// Node turns that off, and one that is killed leaves it off for the next run.
    pub(super) fn make_errors_block(&self) -> io::Result<()> {
        Ok(fcntl_setfl(&self.error_writer, OFlags::empty())?)
    }

    pub(super) fn error_pipe(&self) -> &PipeReader {
        &self.error_reader
    }

    /// Returns whether there was anything to read.
    pub(super) fn read_errors(&mut self) -> bool {
        let count = self.error_reader.read(&mut self.buffer).unwrap_or(0);
        self.errors.push(&self.buffer[..count]);
        count > 0
    }
}

/// The start and the end of a stream. A traceback comes last, after any flood of debug output.
#[derive(Default)]
struct Excerpt {
    start: Vec<u8>,
    skipped: usize,
    end: VecDeque<u8>,
}

impl Excerpt {
    fn push(&mut self, bytes: &[u8]) {
        let (start, end) = bytes.split_at(bytes.len().min(ERRORS_KEPT - self.start.len()));
        self.start.extend_from_slice(start);
        self.end.extend(end);
        let excess = self.end.len().saturating_sub(ERRORS_KEPT);
        self.end.drain(..excess);
        self.skipped += excess;
    }

    fn into_bytes(mut self) -> Vec<u8> {
        if self.skipped > 0 {
            self.start
                .extend(format!("\n[{} bytes left out]\n", self.skipped).bytes());
        }
        self.start.extend(self.end);
        self.start
    }
}
