//! The reference's answers, kept so that a search after an edit pays only for the solution.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::judge::lock;
use crate::judge::programs::Facts;
use crate::judge::tuning::{CACHE_BYTES, CACHE_ENTRY_BYTES};
use crate::run;

/// A new seed, short enough to retype and for a generator to read as an `int`.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// Identifies an input.
pub fn fingerprint(bytes: &[u8]) -> u128 {
    let hash = blake3::hash(bytes);
    u128::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

#[derive(Clone, Serialize, Deserialize)]
pub enum CachedAnswer {
    Answered(Vec<u8>, Duration),
    /// It had not answered after this long.
    TooSlow(Duration),
}

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    seed: u64,
    /// The solution in which this seed found nothing.
    passed: String,
    bytes: usize,
    answers: HashMap<u128, CachedAnswer>,
}

/// The answers of one build of one reference, under their key in the cache. The default keeps none.
#[derive(Default)]
pub struct AnswerCache(Option<(String, Mutex<Contents>)>);

impl AnswerCache {
    /// Loads the answers of a `reference` whose answers may be kept, and chooses the seed.
    ///
    /// Answers are of use only if the inputs recur, so the last seed is used again. The exception
    /// is a solution that has already passed it: whoever runs that again wants new inputs.
    pub fn open(reference: Option<&Facts>, solution: &Facts, seed: Option<u64>) -> (Self, u64) {
        let Some(reference) = reference else {
            return (Self(None), seed.unwrap_or_else(random_seed));
        };
        let key = format!("answers {}", reference.fingerprint);
        let last = run::kept(&key).and_then(|bytes| postcard::from_bytes::<Contents>(&bytes).ok());
        let contents = last
            .filter(|last| seed.map_or(last.passed != solution.fingerprint, |it| it == last.seed))
            .unwrap_or_else(|| Contents {
                seed: seed.unwrap_or_else(random_seed),
                ..Contents::default()
            });
        let seed = contents.seed;
        (Self(Some((key, Mutex::new(contents)))), seed)
    }

    pub fn get(&self, input: &[u8]) -> Option<CachedAnswer> {
        let ((_, contents), key) = (self.0.as_ref()?, fingerprint(input));
        lock(contents).answers.get(&key).cloned()
    }

    pub fn insert(&self, input: &[u8], answer: CachedAnswer) {
        let Some((_, contents)) = &self.0 else { return };
        let bytes = match &answer {
            CachedAnswer::Answered(answer, _) => CACHE_ENTRY_BYTES + answer.len(),
            CachedAnswer::TooSlow(_) => CACHE_ENTRY_BYTES,
        };
        let (key, mut contents) = (fingerprint(input), lock(contents));
        // One huge answer must not crowd out thousands of small ones.
        let fits =
            contents.bytes + bytes * 16 <= CACHE_BYTES || contents.answers.contains_key(&key);
        if fits && contents.answers.insert(key, answer).is_none() {
            contents.bytes += bytes;
        }
    }

    /// Drops every answer, when one has turned out to differ from a fresh run's.
    pub fn clear(&self) {
        if let Some((_, contents)) = &self.0 {
            let mut contents = lock(contents);
            (contents.answers, contents.bytes) = Default::default();
        }
    }

    /// Writes the answers, and which solution passed. If that fails, the next search is merely slower.
    pub fn close(&self, passed: Option<&Facts>) {
        let Some((key, contents)) = &self.0 else {
            return;
        };
        let mut contents = lock(contents);
        contents.passed = passed.map(|it| it.fingerprint.clone()).unwrap_or_default();
        if let Ok(bytes) = postcard::to_stdvec(&*contents) {
            _ = run::keep(key, &bytes);
        }
    }
}
