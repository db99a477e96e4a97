//! Writing many short answers quickly.

use std::io::{self, Write};

use super::vector::BLOCK;

/// What a pipe holds by default.
const CAPACITY: usize = 1 << 16;

/// A buffer that is filled by copies of a fixed size, which need no loop and no call.
pub(super) struct Output<'a> {
    buffer: Box<[u8; CAPACITY + BLOCK]>,
    filled: usize,
    sink: &'a mut dyn Write,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        let buffer = vec![0; CAPACITY + BLOCK].try_into();
        Self {
            buffer: buffer.expect("the lengths agree"),
            filled: 0,
            sink,
        }
    }

    /// Appends the first `length` of `bytes`.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, bytes: &[u8; N], length: usize) -> io::Result<()> {
        const { assert!(N <= BLOCK) };
        self.make_room()?;
        self.buffer[self.filled..][..N].copy_from_slice(bytes);
        self.filled += length;
        Ok(())
    }

    /// Appends from one to `most` whole blocks, which the caller must fill.
    #[inline(always)]
    pub fn put_blocks(&mut self, most: usize) -> io::Result<&mut [[u8; BLOCK]]> {
        self.make_room()?;
        let room = self.buffer[self.filled..].as_chunks_mut().0;
        let count = most.min(room.len());
        self.filled += count * BLOCK;
        Ok(&mut room[..count])
    }

    /// Leaves room for at least a block.
    #[inline(always)]
    fn make_room(&mut self) -> io::Result<()> {
        if self.filled > CAPACITY {
            self.sink.write_all(&self.buffer[..CAPACITY])?;
            self.buffer.copy_within(CAPACITY.., 0);
            self.filled -= CAPACITY;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.sink.write_all(&self.buffer[..self.filled])
    }
}

/// Yes-or-no answers, held at a bit each until the whole input has proved valid.
#[derive(Default)]
pub(super) struct Verdicts {
    full_words: Vec<u64>,
    last_word: u64,
    count: usize,
}

impl Verdicts {
    #[inline(always)]
    pub fn push(&mut self, yes: bool) {
        self.last_word |= u64::from(yes) << (self.count % 64);
        self.count += 1;
        if self.count.is_multiple_of(64) {
            self.full_words.push(std::mem::take(&mut self.last_word));
        }
    }

    /// Writes one of two lines, of at most 8 bytes, for each answer.
    pub fn write(mut self, no: &str, yes: &str, sink: &mut dyn Write) -> io::Result<()> {
        let lines = [no, yes].map(|line| {
            let mut padded = [0; 8];
            padded[..line.len()].copy_from_slice(line.as_bytes());
            (padded, line.len())
        });
        self.full_words.push(self.last_word);
        let mut out = Output::new(sink);
        for index in 0..self.count {
            let bit = self.full_words[index / 64] >> (index % 64) & 1;
            let (line, length) = &lines[bit as usize];
            out.put(line, *length)?;
        }
        out.finish()
    }
}
