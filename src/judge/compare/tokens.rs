//! Cutting an output into the pieces that are compared, without copying it.

use super::Layout;

/// A piece of an output, and the offset at which it starts.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub at: usize,
    pub text: &'a [u8],
}

/// The tokens of an output. Where the layout counts, line breaks or blanks are tokens too.
pub struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    layout: Layout,
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b'[' | b']' | b'{' | b'}' | b',' | b':')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8], layout: Layout) -> Self {
        let text = match layout {
            Layout::Exact => text,
            _ => text.trim_ascii_end(),
        };
        Self {
            text,
            at: 0,
            layout,
        }
    }

    /// Where the run of bytes that satisfy `belongs`, starting here, ends.
    fn end_of_run(&self, belongs: impl Fn(u8) -> bool) -> usize {
        let rest = &self.text[self.at..];
        self.at
            + rest
                .iter()
                .position(|&byte| !belongs(byte))
                .unwrap_or(rest.len())
    }

    fn end_of_string(&self) -> usize {
        let mut at = self.at + 1;
        while let Some(&byte) = self.text.get(at) {
            match byte {
                b'"' => return at + 1,
                b'\\' => at += 2,
                _ => at += 1,
            }
        }
        self.text.len()
    }

    fn skip_ignored(&mut self) {
        self.at = match self.layout {
            Layout::Exact => self.at,
            Layout::Free | Layout::Json => self.end_of_run(is_space),
            Layout::Lines => self.end_of_run(is_blank),
            Layout::Spacing => match self.end_of_run(is_blank) {
                end if self.text.get(end) == Some(&b'\n') => end,
                _ => self.at,
            },
        };
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_ignored();
        let json = self.layout == Layout::Json;
        let end = match *self.text.get(self.at)? {
            b'\n' => self.at + 1,
            first if is_blank(first) => self.end_of_run(is_blank),
            b'"' if json => self.end_of_string(),
            first if json && is_punctuation(first) => self.at + 1,
            _ => self.end_of_run(|byte| !(is_space(byte) || json && is_punctuation(byte))),
        };
        let at = std::mem::replace(&mut self.at, end);
        Some(Token {
            at,
            text: &self.text[at..end],
        })
    }
}
