//! Checks and weighs strings in one pass.

use std::io;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use crate::problems::input::Cursor;
use crate::problems::vector::{BLOCK, block_at, low_bits};
use crate::problems::{Error, InputError};

const STRING: &str = "a string of digits and '?'";
const CELL: &str = "a digit or '?'";

/// A string's middle is not known until its end is. So the running worth is noted after every
/// stretch of this length, and only the stretch that holds the middle is read twice.
const STRETCH: usize = 1 << 13;

/// Calls `each` with the cells and the doubled balance of every line.
pub fn each_string<'a>(
    level: Level,
    input: &'a [u8],
    each: impl FnMut(&'a [u8], i64) -> io::Result<()>,
) -> Result<(), Error> {
    dispatch!(level, simd => lines(simd, input, each))
}

/// The cells and the doubled balance of an input of one string.
pub fn only_string(input: &[u8]) -> Result<(&[u8], i64), InputError> {
    let mut cursor = Cursor::at_content(input, STRING)?;
    let string = dispatch!(Level::new(), simd => line(simd, &mut cursor, &mut Vec::new()))?;
    if cursor.skip_to_content() {
        return Err(cursor.unexpected("only one string"));
    }
    Ok(string)
}

#[inline(always)]
fn lines<'a, S: Simd>(
    simd: S,
    input: &'a [u8],
    mut each: impl FnMut(&'a [u8], i64) -> io::Result<()>,
) -> Result<(), Error> {
    let mut cursor = Cursor::at_content(input, STRING)?;
    let mut notes = Vec::new();
    while cursor.skip_to_content() {
        let (cells, balance) = line(simd, &mut cursor, &mut notes)?;
        each(cells, balance)?;
    }
    Ok(())
}

#[inline(always)]
fn line<'a, S: Simd>(
    simd: S,
    cursor: &mut Cursor<'a>,
    notes: &mut Vec<i64>,
) -> Result<(&'a [u8], i64), InputError> {
    cursor.skip_label("num");
    let quote = cursor.peek().filter(|byte| matches!(byte, b'"' | b'\''));
    cursor.take(usize::from(quote.is_some()));

    let start = *cursor;
    let (length, balance) = balance(simd, cursor.rest(), notes);
    if length == 0 {
        return Err(cursor.unexpected(CELL));
    }
    let cells = cursor.take(length);
    match quote {
        Some(quote) if cursor.eat(quote) => cursor.end_line("the end of the line")?,
        Some(_) => return Err(cursor.unexpected("a digit, '?' or the closing quote")),
        None => cursor.end_line(CELL)?,
    }
    if length % 2 == 1 {
        return Err(start.error(format!("the string's length is {length}, and must be even")));
    }
    Ok((cells, balance))
}

/// The length and the doubled balance of the cells that `text` starts with.
#[inline(always)]
fn balance<S: Simd>(simd: S, text: &[u8], notes: &mut Vec<i64>) -> (usize, i64) {
    notes.clear();
    let (mut length, mut total) = (0, 0);
    loop {
        let (cells, worth) = weigh(simd, &text[length..], STRETCH);
        length += cells;
        total += worth;
        if cells < STRETCH {
            break;
        }
        notes.push(total);
    }
    let (stretches, remainder) = (length / 2 / STRETCH, length / 2 % STRETCH);
    let noted = stretches.checked_sub(1).map_or(0, |last| notes[last]);
    let left = noted + weigh(simd, &text[stretches * STRETCH..], remainder).1;
    (length, left - (total - left))
}

/// The number and the doubled worth of the cells that `text` starts with, up to `limit` of them.
#[inline(always)]
fn weigh<S: Simd>(simd: S, text: &[u8], limit: usize) -> (usize, i64) {
    let zero = u8x64::splat(simd, 0);
    let (mut at, mut total) = (0, 0);
    loop {
        // A cell is worth at most 18, so a byte holds the sum of 14.
        let mut sums = zero;
        for _ in 0..14 {
            let block = block_at(simd, text, at);
            let digits = block - b'0';
            let is_digit = digits.simd_lt(10);
            let worths = is_digit.select(digits + digits, u8x64::splat(simd, 9));
            let is_cell = (is_digit | block.simd_eq(b'?')).to_bitmask();
            if is_cell != u64::MAX || limit - at < BLOCK {
                let cells = (is_cell.trailing_ones() as usize).min(limit - at);
                sums += mask8x64::from_bitmask(simd, low_bits(cells)).select(worths, zero);
                return (at + cells, total + sum(sums));
            }
            sums += worths;
            at += BLOCK;
        }
        total += sum(sums);
    }
}

#[inline(always)]
fn sum<S: Simd>(bytes: u8x64<S>) -> i64 {
    i64::from(bytes.simd.pairwise_widening_add_u8x64(bytes).reduce_sum())
}
