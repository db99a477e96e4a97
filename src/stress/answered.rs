//! Small inputs that have passed, kept by the kind of their answer.
//!
//! Random inputs mostly get one answer, such as "No". Each kind is picked equally often, so the
//! sources that start from these spend their time near the rare ones.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::tuning::{KEPT_INPUTS, LONGEST_KEPT_BYTES, MOST_ANSWER_KINDS, MOST_TELLING_WORDS};
use crate::judge::{as_text, fingerprint, lock};
use crate::spec::Random;

#[derive(Clone)]
pub struct Example {
    pub input: Vec<u8>,
    /// The fingerprint of its answer.
    pub answer: u128,
}

/// By the number of binary digits in their lengths, the latest of each.
type BySize = BTreeMap<u32, Vec<Example>>;

/// The kind that stored cases have, whatever their answers: a person has chosen them.
const STORED: u64 = 0;

pub struct Answered<'a> {
    /// The source of the program that gives the answers.
    source: &'a str,
    kinds: Mutex<BTreeMap<u64, BySize>>,
}

impl<'a> Answered<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            source,
            kinds: Mutex::default(),
        }
    }

    pub fn add(&self, input: &[u8], answer: &[u8], is_stored: bool) {
        if input.len() > LONGEST_KEPT_BYTES {
            return;
        }
        let kind = if is_stored {
            STORED
        } else {
            self.kind_of(answer)
        };
        let mut kinds = lock(&self.kinds);
        if kinds.len() < MOST_ANSWER_KINDS || kinds.contains_key(&kind) {
            let size = input.len().max(1).ilog2();
            let examples = kinds.entry(kind).or_default().entry(size).or_default();
            examples.truncate(KEPT_INPUTS - 1);
            examples.insert(
                0,
                Example {
                    input: input.to_vec(),
                    answer: fingerprint(answer),
                },
            );
        }
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.kinds).is_empty()
    }

    pub fn pick(&self, random: &mut Random) -> Option<Example> {
        let kinds = lock(&self.kinds);
        let sizes = kinds.values().nth(random.below(kinds.len().max(1)))?;
        let examples = sizes.values().nth(random.below(sizes.len()))?;
        Some(random.pick(examples))
    }

    /// A bit for each kind of word in it. A word that the source spells out is a kind of its own.
    fn kind_of(&self, answer: &[u8]) -> u64 {
        let words = answer.split(|it| it.is_ascii_whitespace() || b",[]\"".contains(it));
        let words = words.filter(|it| !it.is_empty()).take(MOST_TELLING_WORDS);
        let bit = |word: &[u8]| match as_text(word).parse::<f64>() {
            Ok(-1.0) => 1,
            Ok(..0.0) => 2,
            Ok(small @ ..5.0) => 3 + small as u32,
            Ok(number) => 8 + (number.log2() as u32 / 6).min(11),
            Err(_) if (2..32).contains(&word.len()) && self.is_spelt(&as_text(word)) => {
                21 + fingerprint(word) as u32 % 43
            }
            Err(_) => 20,
        };
        words.fold(1, |bits, word| bits | 1 << bit(word))
    }

    fn is_spelt(&self, word: &str) -> bool {
        let mut quoted = self.source.match_indices(word);
        matches!(word, "true" | "false")
            || quoted.any(|(at, _)| self.source[..at].ends_with(['"', '\'']))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_answer_is_picked_as_often_as_a_common_one() {
        let answered = Answered::new("print('Yes' if good else 'No')");
        answered.add(b"7", b"Yes\n", false);
        (0..999).for_each(|_| answered.add(b"1", b"No\n", false));
        let mut random = Random::new(1);
        let picks = (0..200).filter_map(|_| answered.pick(&mut random));
        assert!((70..130).contains(&picks.filter(|it| it.input == b"7").count()));
    }
}
