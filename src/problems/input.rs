//! Reading the judges' formats: blanks, counts, and errors that say where they are.

use super::wording::counted;

/// The largest input that `solve` and `explain` take: 1 GiB.
pub const MAX_INPUT_BYTES: usize = 1 << 30;

/// A fault in an input, and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct InputError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

/// A place in an input. Lines and columns are counted only once there is an error to report.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// Starts at the first thing that is not blank. `expected` describes the input.
    pub fn at_content(text: &'a [u8], expected: &str) -> Result<Self, InputError> {
        let mut cursor = Self::new(text);
        if !cursor.skip_to_content() {
            return Err(Self::new(text).error(format!("the input is empty; expected {expected}")));
        }
        Ok(cursor)
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    #[inline(always)]
    pub fn take(&mut self, length: usize) -> &'a [u8] {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    #[inline(always)]
    pub fn ahead(mut self, length: usize) -> Self {
        self.at += length;
        self
    }

    #[inline(always)]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Passes `name =`, which is how judges show a function's argument, if it stands here.
    #[inline(always)]
    pub fn skip_label(&mut self, name: &str) {
        if self.rest().starts_with(name.as_bytes()) {
            let mut after = self.ahead(name.len());
            after.skip_blanks();
            if after.eat(b'=') {
                after.skip_to_content();
                *self = after;
            }
        }
    }

    /// Passes blanks within a line, including the invisible ones that web pages leave in a paste.
    #[inline(always)]
    fn skip_blanks(&mut self) {
        loop {
            match self.peek() {
                Some(b' ' | b'\t') => self.at += 1,
                Some(0x80..) => match self.character() {
                    Some(c) if c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}') => {
                        self.at += c.len_utf8();
                    }
                    _ => return,
                },
                _ => return,
            }
        }
    }

    /// Passes blanks and line breaks, and says whether anything is left.
    #[inline(always)]
    pub fn skip_to_content(&mut self) -> bool {
        loop {
            match self.peek() {
                Some(b'!'..=b'~') => return true,
                Some(b'\n' | b'\r') => self.at += 1,
                None => return false,
                Some(_) => {
                    let before = self.at;
                    self.skip_blanks();
                    if self.at == before {
                        return true;
                    }
                }
            }
        }
    }

    /// Passes the end of the line. Anything but blanks before it is an error.
    #[inline(always)]
    pub fn end_line(&mut self, expected: &str) -> Result<(), InputError> {
        if self.peek() == Some(b'\n') {
            self.at += 1;
            return Ok(());
        }
        let before = self.at;
        self.skip_blanks();
        match self.peek() {
            None | Some(b'\n' | b'\r') => Ok(()),
            Some(_) if self.at == before => Err(self.unexpected(expected)),
            Some(_) => Err(self.unexpected("the end of the line")),
        }
    }

    /// Reads a whole number. One too large for `usize` reads as `usize::MAX`.
    #[inline(always)]
    pub fn number(&mut self, expected: &str) -> Result<usize, InputError> {
        let start = self.at;
        let mut value = 0usize;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            value = (value.saturating_mul(10)).saturating_add(usize::from(digit - b'0'));
            self.at += 1;
        }
        if self.at == start {
            return Err(self.unexpected(expected));
        }
        Ok(value)
    }

    /// Reads a count from 1 up, of things that take at least a byte each.
    #[inline(always)]
    pub fn count(&mut self, name: &str) -> Result<usize, InputError> {
        let start = *self;
        match self.number(name)? {
            0 => Err(start.error(format!("{name} must be at least 1"))),
            count @ ..=MAX_INPUT_BYTES => Ok(count),
            _ => Err(start.error(format!("{name} is more than 1 GiB of input can hold"))),
        }
    }

    /// Moves to the next of `promised` cases, of which `done` are read. False after the last.
    #[inline(always)]
    pub fn next_case(&mut self, done: usize, promised: usize) -> Result<bool, InputError> {
        let end_of_last = *self;
        match (self.skip_to_content(), done < promised) {
            (true, true) => Ok(true),
            (false, false) => Ok(false),
            (true, false) => Err(self.miscounted(promised, "more follows")),
            (false, true) => {
                Err(end_of_last.miscounted(promised, &format!("the input ends after {done}")))
            }
        }
    }

    #[cold]
    fn miscounted(self, promised: usize, but: &str) -> InputError {
        let cases = counted(promised, "case");
        self.error(format!("the first line promises {cases}, but {but}"))
    }

    #[cold]
    fn character(self) -> Option<char> {
        let rest = self.rest();
        let first = rest[..rest.len().min(4)].utf8_chunks().next()?;
        first.valid().chars().next()
    }

    /// An error that names what stands here instead of `expected`.
    #[cold]
    pub fn unexpected(self, expected: &str) -> InputError {
        let found = match (self.peek(), self.character()) {
            (None, _) => "the end of the input".to_owned(),
            (Some(byte), None) => format!("the byte 0x{byte:02X}, which is not UTF-8"),
            (_, Some('\n' | '\r')) => "the end of the line".to_owned(),
            (_, Some(c)) if c.is_ascii() => format!("{c:?}"),
            (_, Some(c)) => format!("{c:?} (U+{:04X})", u32::from(c)),
        };
        self.error(format!("expected {expected}, found {found}"))
    }

    #[cold]
    pub fn error(self, cause: impl Into<String>) -> InputError {
        let before = &self.text[..self.at];
        let lone_returns = memchr::memchr_iter(b'\r', before)
            .filter(|&at| self.text.get(at + 1) != Some(&b'\n'))
            .count();
        let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
        let starts_character = |byte: &&u8| !matches!(byte, 0x80..0xC0);
        InputError {
            line: 1 + memchr::memchr_iter(b'\n', before).count() + lone_returns,
            column: 1 + before[line_start..].iter().filter(starts_character).count(),
            cause: cause.into(),
        }
    }
}
