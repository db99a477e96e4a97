//! Looking for a failure that is smaller than the shrunk one, but unlike it.
//!
//! A shrinker walks downhill from one input and may stop in a hollow. Random inputs with fewer
//! values start from elsewhere.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::shrink::TRACEABLE_ITEMS;
use super::{Inquiry, Trail};
use crate::judge::Result;
use crate::spec::Caps;
use crate::stress::examiner::{Examiner, on_all};
use crate::stress::extent::is_within;

/// The more there is to trace, the more a smaller input is worth.
const TIME_PER_ITEM: Duration = Duration::from_millis(40);
const LONGEST: Duration = Duration::from_millis(900);
/// Most draws are too large or come again, and cost next to nothing.
const MOST_DRAWS: u64 = 3000;
const RUNS_PER_ITEM: usize = 12;
const MOST_RUNS: usize = 600;

impl Inquiry<'_, '_> {
    /// Returns whether it found one, which is then the trail's best.
    pub(super) fn look_below(&mut self, trail: &mut Trail, within: Caps) -> Result<bool> {
        let session = self.session;
        let Some((spec, best)) = session.read(&trail.best().input) else {
            return Ok(false);
        };
        let (items, extent) = (spec.size(&best).items, spec.extent(&best));
        if items > TRACEABLE_ITEMS {
            return Ok(false);
        }
        let (verdict, asks) = (trail.best().verdict, session.needs_answer(trail.best()));
        let values = [
            extent.value.max(3),
            extent.value.saturating_mul(4).max(20),
            u128::MAX,
        ];
        let (started, draws, tried, found) = (
            Instant::now(),
            AtomicU64::new(0),
            Mutex::new(HashSet::<Vec<u8>>::new()),
            OnceLock::new(),
        );

        let budget = (TIME_PER_ITEM * items as u32).min(LONGEST);
        // A slow or busy machine gets longer, so that it finds what a quick one does.
        let has_time = || {
            let is_early = tried
                .lock()
                .is_ok_and(|tried| tried.len() < items * RUNS_PER_ITEM);
            started.elapsed() < if is_early { budget * 3 } else { budget }
        };
        let look = |examiner: &mut Examiner| {
            while found.get().is_none() && has_time() {
                let number = draws.fetch_add(1, Relaxed);
                let length = 1 + (number / 3) as usize % extent.length.max(1);
                let caps = Caps {
                    length,
                    value: values[number as usize % 3],
                };
                let Some(input) = spec
                    .generate(session.seed ^ number << 32, caps)
                    .ok()
                    .filter(|_| number < MOST_DRAWS)
                else {
                    break;
                };
                let own = spec.extent(&input);
                let is_answerable = {
                    let reach = &session.knowledge().reach;
                    !asks
                        || !reach.is_past_limit(own)
                            && (own.value <= values[1] || reach.covers(own))
                };
                if spec.size(&input).items >= items || !is_within(own, within) || !is_answerable {
                    continue;
                }
                let text = spec.write(&input).into_bytes();
                let is_new = tried
                    .lock()
                    .is_ok_and(|mut tried| tried.len() < MOST_RUNS && tried.insert(text.clone()));
                if !is_new || examiner.juror.objection_to_input(&text)?.is_some() {
                    continue;
                }
                let evidence =
                    examiner.retry(text, own, asks, session.patience(), Duration::from_secs(1))?;
                if let Some(evidence) = evidence.filter(|evidence| evidence.verdict == verdict) {
                    _ = found.set(evidence);
                }
            }
            Ok(())
        };
        on_all(self.examiners, look)?;
        Ok(found
            .into_inner()
            .map(|evidence| trail.push(evidence))
            .is_some())
    }
}
