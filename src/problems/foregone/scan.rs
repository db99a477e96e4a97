//! Checks the input and finds its numbers.

use std::io;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::problems::builtin::in_memory;
use crate::problems::input::Cursor;
use crate::problems::vector::{BLOCK, block_at, places_of};
use crate::problems::{Error, InputError};

/// A number from 2 up, without leading zeros.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    /// Its digits and the rest of the input, so that whole blocks can be loaded from any of them.
    pub text: &'a [u8],
    pub length: usize,
    pub first_four: Option<usize>,
}

impl<'a> Number<'a> {
    #[inline(always)]
    pub fn digits(self) -> &'a [u8] {
        &self.text[..self.length]
    }
}

/// The numbers of an input in the judge's format, or its lone number.
#[derive(Clone)]
pub struct Numbers<'a> {
    cursor: Cursor<'a>,
    done: usize,
    promised: usize,
}

impl<'a> Numbers<'a> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, input: &'a [u8]) -> Result<Self, InputError> {
        let mut cursor = Cursor::at_content(input, "the number of cases, or a lone N")?;
        // A first line with nothing after it is N, not T.
        let mut after = cursor.ahead(digits(simd, cursor.rest()).0);
        after.end_line("a digit")?;
        let promised = match after.skip_to_content() {
            true => cursor.count("the number of cases")?,
            false => 1,
        };
        Ok(Self {
            cursor,
            done: 0,
            promised,
        })
    }

    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S) -> Result<Option<Number<'a>>, InputError> {
        if !self.cursor.next_case(self.done, self.promised)? {
            return Ok(None);
        }
        self.done += 1;
        number(simd, &mut self.cursor).map(Some)
    }
}

pub fn each_number<'a>(
    level: Level,
    input: &'a [u8],
    mut each: impl FnMut(Number<'a>) -> io::Result<()>,
) -> Result<(), Error> {
    dispatch!(level, simd => {
        let mut numbers = Numbers::new(simd, input)?;
        while let Some(number) = numbers.next(simd)? {
            each(number)?;
        }
        Ok(())
    })
}

pub fn check(level: Level, input: &[u8]) -> Result<(), Error> {
    each_number(level, input, |_| Ok(()))
}

/// The digits of every number.
pub fn numbers(input: &str) -> Result<Vec<&[u8]>, InputError> {
    let mut numbers = Vec::new();
    in_memory(each_number(Level::new(), input.as_bytes(), |number| {
        numbers.push(number.digits());
        Ok(())
    }))?;
    Ok(numbers)
}

/// The number of an input that holds nothing else.
pub fn only_number(input: &[u8]) -> Result<Number<'_>, InputError> {
    let mut cursor = Cursor::at_content(input, "a number")?;
    let number = dispatch!(Level::new(), simd => number(simd, &mut cursor))?;
    if cursor.skip_to_content() {
        return Err(cursor.unexpected("only one number"));
    }
    Ok(number)
}

#[inline(always)]
fn number<'a, S: Simd>(simd: S, cursor: &mut Cursor<'a>) -> Result<Number<'a>, InputError> {
    let start = *cursor;
    while cursor.peek() == Some(b'0') {
        cursor.take(1);
    }
    let text = cursor.rest();
    let (length, first_four) = digits(simd, text);
    let digits = cursor.take(length);
    cursor.end_line("a digit")?;
    if matches!(digits, b"" | b"1") {
        return Err(start.error("N must be at least 2 to be a sum of two positive numbers"));
    }
    Ok(Number {
        text,
        length,
        first_four,
    })
}

/// How many digits `text` starts with, and where the first 4 among them is.
#[inline(always)]
fn digits<S: Simd>(simd: S, text: &[u8]) -> (usize, Option<usize>) {
    let (mut at, mut first_four) = (0, usize::MAX);
    loop {
        let block = block_at(simd, text, at);
        let fours = places_of(block, b'4');
        if first_four == usize::MAX && fours != 0 {
            first_four = at + fours.trailing_zeros() as usize;
        }
        let stops = (block - b'0').simd_gt(9).to_bitmask();
        if stops != 0 {
            let length = at + stops.trailing_zeros() as usize;
            return (length, (first_four < length).then_some(first_four));
        }
        at += BLOCK;
    }
}
