//! Checks rows and counts their names in one pass.

use std::io;

use fearless_simd::{Level, dispatch, prelude::*};

use super::score::Row;
use crate::problems::input::Cursor;
use crate::problems::vector::{BLOCK, block_at, low_bits, places_of};
use crate::problems::wording::{counted, grouped};
use crate::problems::{Error, InputError};

const CELL: &str = "'a', 'b' or '.'";

/// Calls `each` with every row of an input in the judge's format, or with its lone row.
pub fn each_row<'a>(
    level: Level,
    input: &'a [u8],
    mut each: impl FnMut(Row<'a>) -> io::Result<()>,
) -> Result<(), Error> {
    let cursor = Cursor::at_content(input, "the number of cases, or a lone row")?;
    match cursor.peek() {
        Some(b'0'..=b'9') => dispatch!(level, simd => cases(simd, cursor, each)),
        Some(b'a' | b'b' | b'.') => Ok(each(lone_row(level, cursor)?)?),
        _ => Err(cursor
            .unexpected("the number of cases, or a row of 'a', 'b' and '.'")
            .into()),
    }
}

/// The row of an input that holds nothing else.
pub fn only_row(input: &[u8]) -> Result<Row<'_>, InputError> {
    lone_row(Level::new(), Cursor::at_content(input, "a row")?)
}

fn lone_row(level: Level, mut cursor: Cursor) -> Result<Row, InputError> {
    let row = dispatch!(level, simd => row(simd, &mut cursor))?;
    if cursor.skip_to_content() {
        return Err(cursor.error("several rows need their number first, and a length before each"));
    }
    Ok(row)
}

#[inline(always)]
fn cases<'a, S: Simd>(
    simd: S,
    mut cursor: Cursor<'a>,
    mut each: impl FnMut(Row<'a>) -> io::Result<()>,
) -> Result<(), Error> {
    let promised = cursor.count("the number of cases")?;
    let mut done = 0;
    while cursor.next_case(done, promised)? {
        let length = cursor.count("the row's length")?;
        cursor.skip_to_content();
        let start = cursor;
        let row = row(simd, &mut cursor)?;
        if row.cells.len() != length {
            return Err(wrong_length(start, length, row.cells.len()).into());
        }
        each(row)?;
        done += 1;
    }
    Ok(())
}

#[cold]
fn wrong_length(start: Cursor, promised: usize, found: usize) -> InputError {
    let (length, cells) = (grouped(promised), counted(found, "cell"));
    let place = start.ahead(promised.min(found));
    place.error(format!(
        "the row's length is given as {length}, but it has {cells}"
    ))
}

#[inline(always)]
fn row<'a, S: Simd>(simd: S, cursor: &mut Cursor<'a>) -> Result<Row<'a>, InputError> {
    let (length, surplus) = count_names(simd, cursor.rest());
    if length == 0 {
        return Err(cursor.unexpected(CELL));
    }
    let cells = cursor.take(length);
    if let Some(name @ (b'a' | b'b')) = cursor.peek() {
        let name = char::from(name);
        return Err(cursor.error(format!("two neighbouring cells both hold '{name}'")));
    }
    cursor.end_line(CELL)?;
    Ok(Row { cells, surplus })
}

/// The length of the longest legal row that `text` starts with, and its `b`s minus its `a`s.
#[inline(always)]
fn count_names<S: Simd>(simd: S, text: &[u8]) -> (usize, i64) {
    let difference = |b: u64, a: u64| i64::from(b.count_ones()) - i64::from(a.count_ones());
    let (mut at, mut surplus) = (0, 0);
    let (mut last_a, mut last_b) = (0, 0);
    loop {
        let block = block_at(simd, text, at);
        let (a, b) = (places_of(block, b'a'), places_of(block, b'b'));
        let repeated = a & (a << 1 | last_a) | b & (b << 1 | last_b);
        let stops = repeated | !(a | b | places_of(block, b'.'));
        if stops != 0 {
            let cells = stops.trailing_zeros() as usize;
            let kept = low_bits(cells);
            return (at + cells, surplus + difference(b & kept, a & kept));
        }
        surplus += difference(b, a);
        (last_a, last_b) = (a >> 63, b >> 63);
        at += BLOCK;
    }
}
