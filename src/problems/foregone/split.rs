//! Writes A and B straight from the digits of N.

use std::fmt;
use std::io::{self, Write};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::scan::{Number, Numbers};
use crate::problems::Error;
use crate::problems::output::Output;
use crate::problems::vector::{BLOCK, block_at, prefetch};

/// The numbers whose places are kept from the check, so that a few long ones are not scanned again.
const MOST_KEPT: usize = 1 << 12;

/// A or B, told by how its digits follow from those of N.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// Digits of N, as in [`Number::text`]. The first `length` become this part's first.
    text: &'a [u8],
    length: usize,
    /// Whether those digits give 1 for a 4 and else 0, instead of 3 for a 4 and else themselves.
    marks_fours: bool,
    /// The digit that follows them, and how many zeros follow that.
    ending: Option<(u8, usize)>,
}

/// A and B. The module above says why they are right.
#[inline(always)]
pub fn parts(number: Number<'_>) -> [Part<'_>; 2] {
    let Number { text, length, .. } = number;
    let a = Part {
        text,
        length,
        marks_fours: false,
        ending: None,
    };
    if let Some(four) = number.first_four {
        return [
            a,
            Part {
                text: &text[four..],
                length: length - four,
                marks_fours: true,
                ..a
            },
        ];
    }
    let last = number
        .digits()
        .iter()
        .rposition(|&digit| digit != b'0')
        .unwrap_or(0);
    let zeros = length - last - 1;
    let ending = |length, digit, zeros| Part {
        length,
        ending: Some((digit, zeros)),
        ..a
    };
    match text[last] {
        b'1' if last == 0 => [ending(0, b'5', zeros - 1); 2],
        b'5' => [ending(last, b'3', zeros), ending(0, b'2', zeros)],
        digit => [ending(last, digit - 1, zeros), ending(0, b'1', zeros)],
    }
}

impl Part<'_> {
    pub fn digit_count(self) -> usize {
        self.length + self.ending.map_or(0, |(_, zeros)| 1 + zeros)
    }

    /// The digit at `index`, from the left.
    pub fn digit(self, index: usize) -> u8 {
        match self.ending {
            Some((digit, _)) if index == self.length => digit,
            _ if index >= self.length => b'0',
            _ if self.marks_fours => b'0' + u8::from(self.text[index] == b'4'),
            _ => self.text[index] - u8::from(self.text[index] == b'4'),
        }
    }

    /// This part's digits for a block of N's.
    #[inline(always)]
    fn block<S: Simd>(self, of_n: u8x64<S>) -> u8x64<S> {
        let simd = of_n.simd;
        let is_four = of_n.simd_eq(b'4');
        match self.marks_fours {
            true => is_four.select(u8x64::splat(simd, b'1'), u8x64::splat(simd, b'0')),
            false => is_four.select(u8x64::splat(simd, b'3'), of_n),
        }
    }

    #[inline(always)]
    fn put<S: Simd>(self, simd: S, out: &mut Output) -> io::Result<()> {
        let mut at = 0;
        while self.length - at > BLOCK {
            let blocks = out.put_blocks((self.length - at) / BLOCK)?;
            for (block, of_n) in blocks
                .iter_mut()
                .zip(self.text[at..].as_chunks::<BLOCK>().0)
            {
                prefetch(of_n.as_ptr());
                self.block(u8x64::from_slice(simd, of_n)).store_slice(block);
            }
            at += blocks.len() * BLOCK;
        }
        out.put(
            self.block(block_at(simd, self.text, at)).as_array(),
            self.length - at,
        )?;
        if let Some((digit, mut zeros)) = self.ending {
            out.put(&[digit], 1)?;
            while zeros > 0 {
                out.put(&[b'0'; BLOCK], BLOCK.min(zeros))?;
                zeros = zeros.saturating_sub(BLOCK);
            }
        }
        Ok(())
    }
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut piece = [0; 256];
        for start in (0..self.digit_count()).step_by(piece.len()) {
            let piece = &mut piece[..256.min(self.digit_count() - start)];
            piece
                .iter_mut()
                .zip(start..)
                .for_each(|(digit, at)| *digit = self.digit(at));
            f.write_str(str::from_utf8(piece).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

/// Checks an input, and then writes a line for each of its numbers.
pub fn write_cases(level: Level, input: &[u8], sink: &mut dyn Write) -> Result<(), Error> {
    dispatch!(level, simd => check_and_write(simd, input, sink))
}

#[inline(always)]
fn check_and_write<S: Simd>(simd: S, input: &[u8], sink: &mut dyn Write) -> Result<(), Error> {
    let mut numbers = Numbers::new(simd, input)?;
    let mut kept = Vec::new();
    while kept.len() < MOST_KEPT
        && let Some(number) = numbers.next(simd)?
    {
        kept.push(number);
    }
    let mut unchecked = numbers.clone();
    while unchecked.next(simd)?.is_some() {}

    let mut out = Output::new(sink);
    let mut label = Label::new(0);
    let mut case = 0;
    while let Some(number) = match kept.get(case) {
        Some(&number) => Some(number),
        None => numbers.next(simd)?,
    } {
        case += 1;
        if case % 10 == 0 {
            label = Label::new(case / 10);
        }
        out.put(&label.text, label.length)?;
        out.put(&[b'0' + (case % 10) as u8, b':', b' ', 0], 3)?;
        let [a, b] = parts(number);
        a.put(simd, &mut out)?;
        out.put(b" ", 1)?;
        b.put(simd, &mut out)?;
        out.put(b"\n", 1)?;
    }
    Ok(out.finish()?)
}

/// `Case #` and a case's number without its last digit, which ten cases share.
struct Label {
    text: [u8; 32],
    length: usize,
}

impl Label {
    fn new(tens: usize) -> Self {
        const START: &[u8] = b"Case #";
        let mut buffer = itoa::Buffer::new();
        let tens = if tens == 0 { "" } else { buffer.format(tens) };
        let (mut text, length) = ([0; 32], START.len() + tens.len());
        text[..START.len()].copy_from_slice(START);
        text[START.len()..length].copy_from_slice(tens.as_bytes());
        Self { text, length }
    }
}
