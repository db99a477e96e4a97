//! Putting the user's own file names back into what compilers and programs say.

use std::cmp::Reverse;

use memchr::memmem;

/// Pairs of a text and its replacement.
#[derive(Debug, Default)]
pub struct Renames(Vec<(String, String)>);

impl Renames {
    pub fn add(&mut self, from: String, to: String) {
        self.0.push((from, to));
    }

    /// The earliest match wins, and then the longest. A replacement is never searched again.
    pub fn apply(&self, text: Vec<u8>) -> Vec<u8> {
        if text.is_empty() {
            return text;
        }
        let mut matches = Vec::new();
        for (from, to) in &self.0 {
            matches.extend(memmem::find_iter(&text, from).map(|at| (at, Reverse(from.len()), to)));
        }
        matches.sort_unstable();
        let (mut renamed, mut done) = (Vec::with_capacity(text.len()), 0);
        for (at, Reverse(length), to) in matches {
            if at >= done {
                renamed.extend_from_slice(&text[done..at]);
                renamed.extend_from_slice(to.as_bytes());
                done = at + length;
            }
        }
        renamed.extend_from_slice(&text[done..]);
        renamed
    }
}
