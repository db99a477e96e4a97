//! Looking for a failure that is smaller than the shrunk one, but unlike it.
//!
//! A shrinker takes small steps from one input, and may stop at a local minimum. Random inputs with
//! fewer values start from elsewhere.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::Reach;
use super::shrink::Variants;
use super::trail::Failure;
use crate::judge::{CaseRunner, Result, Trial, lock};
use crate::spec::Caps;
use crate::stress::context::on_all;
use crate::stress::tuning::{
    MOST_RESTART_DRAWS, MOST_RESTART_RUNS, MOST_RESTART_TIME, RESTART_RUNS_PER_ITEM,
    RESTART_TIME_PER_ITEM, TRACEABLE_ITEMS,
};

pub fn find_smaller(
    variants: &Variants,
    runners: &mut [CaseRunner],
    best: &[u8],
    reach: Reach,
) -> Result<Option<Failure>> {
    let context = variants.context;
    let Some((spec, best)) = context
        .problem
        .read(best)
        .filter(|(spec, it)| spec.size(it).items <= TRACEABLE_ITEMS)
    else {
        return Ok(None);
    };
    let (items, extent) = (spec.size(&best).items, spec.extent(&best));
    let values = [
        extent.value.max(3),
        extent.value.saturating_mul(4).max(20),
        u128::MAX,
    ];
    let draws = AtomicU64::new(0);
    let tried = Mutex::new(HashSet::new());
    let found = OnceLock::new();

    let started = context.now();
    let time = (RESTART_TIME_PER_ITEM * items as u32).min(MOST_RESTART_TIME);
    let has_time = || {
        let runs = lock(&tried).len();
        let deadline = started
            + if runs < items * RESTART_RUNS_PER_ITEM {
                time * 3
            } else {
                time
            };
        runs < MOST_RESTART_RUNS && context.now() < deadline.min(variants.deadline)
    };
    on_all(runners, |runner| {
        while found.get().is_none() && has_time() {
            let number = draws.fetch_add(1, Relaxed);
            let caps = Caps {
                length: 1 + (number / 3) as usize % extent.length.max(1),
                value: values[number as usize % 3],
            };
            let Some(input) = spec
                .generate(context.seed ^ number << 32, caps)
                .ok()
                .filter(|_| number < MOST_RESTART_DRAWS)
            else {
                break;
            };
            let is_in_reach = || {
                variants.pace.reference_time.is_none()
                    || spec.extent(&input).value <= values[1]
                    || reach(&context.problem.measure.of(&input))
            };
            if spec.size(&input).items >= items || !is_in_reach() {
                continue;
            }
            let trial = Trial::new(spec.write(&input).into_bytes());
            if !lock(&tried).insert(trial.input.clone()) || !runner.is_valid(&trial.input)? {
                continue;
            }
            if let Some(attempt) = variants
                .screen(runner, &input, &trial)?
                .filter(|it| it.verdict == variants.verdict)
            {
                _ = found.set(Failure { trial, attempt });
            }
        }
        Ok(())
    })?;
    Ok(found.into_inner())
}
