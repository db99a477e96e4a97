//! Remembering which inputs were tried, in a fixed amount of memory.

use std::sync::Mutex;

use crate::judge::{fingerprint, lock};

/// 16 MiB, of which only the pages that are touched count.
const WORDS: usize = 1 << 21;

/// A Bloom filter whose five bits for an input lie in one word.
///
/// It never calls an old input new, so a count of new ones is never too high. It calls a new one
/// old about once in a million at 100,000 inputs, and once in fifty at 30 million.
pub struct Seen(Mutex<Vec<u64>>);

impl Seen {
    pub fn new() -> Self {
        Self(Mutex::new(vec![0; WORDS]))
    }

    /// Notes an input, and returns whether it is new. To run it with an answer is new after
    /// running it without one.
    pub fn insert(&self, input: &[u8], answered: bool) -> bool {
        let hash = fingerprint(input) >> u32::from(answered);
        let bits = (0..5).fold(0, |bits, at| bits | 1 << (hash >> (64 + 6 * at) & 63));
        let mut words = lock(&self.0);
        let word = &mut words[hash as usize % WORDS];
        let is_new = *word & bits != bits;
        *word |= bits;
        is_new
    }
}
