//! Writing many short answers quickly.

use std::io::{self, Write};
use std::ops::Range;

use super::Error;
use super::vector::BLOCK;

/// What a pipe holds by default.
const CAPACITY: usize = 1 << 16;
/// The answers that fit 24 MiB. An input with more is scanned again for the rest.
const MOST_HELD: usize = 8 * (24 << 20);

type NoYes<'a> = [&'a str; 2];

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
pub(super) struct Verdicts {
    bits: Vec<u64>,
    /// The cases whose answers are held.
    wanted: Range<usize>,
    seen: usize,
}

impl Verdicts {
    /// Writes one of two lines, of at most 8 bytes, for each answer that `scan` pushes.
    pub fn write(
        lines: NoYes,
        sink: &mut dyn Write,
        scan: impl Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        Self::write_in_rounds(MOST_HELD, lines, sink, scan)
    }

    fn write_in_rounds(
        most_held: usize,
        lines: NoYes,
        sink: &mut dyn Write,
        scan: impl Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let lines = lines.map(|line| {
            let mut padded = [0; 8];
            padded[..line.len()].copy_from_slice(line.as_bytes());
            (padded, line.len())
        });
        let mut out = Output::new(sink);
        let mut held = Self {
            bits: Vec::new(),
            wanted: 0..most_held,
            seen: 0,
        };
        loop {
            scan(&mut held)?;
            let Range { start, end } = held.wanted;
            for index in 0..held.seen.min(end) - start {
                let (line, length) = &lines[(held.bits[index / 64] >> (index % 64) & 1) as usize];
                out.put(line, *length)?;
            }
            if held.seen <= end {
                return Ok(out.finish()?);
            }
            held.bits.clear();
            (held.wanted, held.seen) = (end..end + most_held, 0);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, yes: bool) {
        if self.wanted.contains(&self.seen) {
            let index = self.seen - self.wanted.start;
            if index.is_multiple_of(64) {
                self.bits.push(0);
            }
            self.bits[index / 64] |= u64::from(yes) << (index % 64);
        }
        self.seen += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_that_are_too_many_to_hold_come_in_rounds() {
        for count in [0, 1, 99, 100, 101, 200, 1234] {
            let answers = (0..count).map(|case| case % 7 < 3);
            let mut output = Vec::new();
            let written = Verdicts::write_in_rounds(100, ["no ", "y "], &mut output, |held| {
                answers.clone().for_each(|yes| held.push(yes));
                Ok(())
            });
            written.unwrap();
            let expected: String = answers.map(|yes| if yes { "y " } else { "no " }).collect();
            assert_eq!(output, expected.as_bytes());
        }
    }
}
