//! The brute force's answers, kept so that a search after an edit pays only for the solution.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Search;
use super::seen::fingerprint;
use crate::judge::{Jury, Role, Solution};
use crate::run;

/// The store's size, counting each entry's overhead. Once it is full, nothing is added.
const MAX_BYTES: usize = 12 << 20;
const ENTRY_OVERHEAD: usize = 80;

/// A new seed, short enough to retype and for a generator to read as an `int`.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// What the reference did with an input.
#[derive(Clone, Serialize, Deserialize)]
pub enum Memory {
    Answered(Vec<u8>, Duration),
    /// It had not answered after this long.
    TooSlow(Duration),
}

#[derive(Default, Serialize, Deserialize)]
struct Store {
    seed: u64,
    /// The solution in which this seed found nothing.
    passed: String,
    bytes: usize,
    memories: HashMap<u128, Memory>,
}

/// The answers of one build of one reference.
pub struct Kept {
    /// `None` if nothing is to be kept.
    key: Option<String>,
    solution: String,
    store: Mutex<Store>,
}

impl Kept {
    /// Loads the store, and chooses the seed.
    ///
    /// Answers are of use only if the inputs recur, so the last seed is used again. The exception
    /// is a solution that has already passed it: whoever runs that again wants new inputs.
    pub fn open(jury: &Jury, solution: &Solution, search: &Search) -> (Self, u64) {
        let reference = jury.member(Role::Reference).filter(|_| search.keep_answers);
        let key = reference.map(|it| {
            format!(
                "answers {} {}",
                env!("CARGO_PKG_VERSION"),
                it.program.fingerprint()
            )
        });
        let solution = solution.audited.program.fingerprint().to_owned();
        let last: Option<Store> = key
            .as_deref()
            .and_then(run::kept)
            .and_then(|bytes| postcard::from_bytes(&bytes).ok());
        let store = last
            .filter(|last| {
                search
                    .seed
                    .map_or(last.passed != solution, |seed| seed == last.seed)
            })
            .unwrap_or_else(|| Store {
                seed: search.seed.unwrap_or_else(random_seed),
                ..Store::default()
            });
        let seed = store.seed;
        (
            Self {
                key,
                solution,
                store: Mutex::new(store),
            },
            seed,
        )
    }

    fn store(&self) -> Option<MutexGuard<'_, Store>> {
        self.key.as_ref().and_then(|_| self.store.lock().ok())
    }

    pub fn recall(&self, input: &[u8]) -> Option<Memory> {
        let key = self.key.as_ref().map(|_| fingerprint(input))?;
        self.store()?.memories.get(&key).cloned()
    }

    pub fn remember(&self, input: &[u8], memory: Memory) {
        let bytes = match &memory {
            Memory::Answered(answer, _) => ENTRY_OVERHEAD + answer.len(),
            Memory::TooSlow(_) => ENTRY_OVERHEAD,
        };
        let Some(key) = self.key.as_ref().map(|_| fingerprint(input)) else {
            return;
        };
        // One huge answer must not crowd out thousands of small ones.
        if let Some(mut store) = self.store()
            && (store.bytes + bytes * 16 <= MAX_BYTES || store.memories.contains_key(&key))
            && store.memories.insert(key, memory).is_none()
        {
            store.bytes += bytes;
        }
    }

    /// Drops every answer, when one has turned out to differ from a fresh run's.
    pub fn forget(&self) {
        if let Some(mut store) = self.store() {
            store.memories.clear();
            store.bytes = 0;
        }
    }

    /// Writes the store. If that fails, the next search is merely slower.
    pub fn close(&self, passed: bool) {
        let (Some(key), Some(mut store)) = (&self.key, self.store()) else {
            return;
        };
        store.passed = if passed {
            self.solution.clone()
        } else {
            String::new()
        };
        if let Ok(bytes) = postcard::to_stdvec(&*store) {
            _ = run::keep(key, &bytes);
        }
    }
}
