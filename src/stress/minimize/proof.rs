//! Proving that no smaller input fails.

use std::time::Duration;

use super::shrink::Variants;
use super::trail::Failure;
use crate::judge::{CaseRunner, Result, Trial, Verdict, as_text};
use crate::spec::{Caps, Spec};
use crate::stress::tuning::{MOST_PROOF_INPUTS, PROOF_TIME};

pub enum Proof {
    NothingSmaller,
    /// They come in order, so one that fails in the same way is itself the smallest.
    Smallest(Box<Failure>),
    Open,
}

/// Tries the inputs that are smaller than `best`.
pub fn prove(variants: &Variants, runner: &mut CaseRunner, best: &[u8]) -> Result<Proof> {
    let context = variants.context;
    let spec = context.problem.full_spec.as_ref();
    let Some((spec, size)) =
        spec.and_then(|spec| Some((spec, spec.size(&spec.read(&as_text(best)).ok()?))))
    else {
        return Ok(Proof::Open);
    };
    let deadline = context.now() + PROOF_TIME / 8;
    let mut enumeration = spec.enumerate(Caps::NONE);
    let (mut untried, mut is_all, mut is_near) = (Vec::new(), true, false);
    for (count, input) in enumeration
        .by_ref()
        .take_while(|input| spec.size(input) < size)
        .enumerate()
    {
        if count == MOST_PROOF_INPUTS || context.now() > deadline {
            is_all = false;
            break;
        }
        is_near = spec.size(&input).items == size.items;
        let text = spec.write(&input).into_bytes();
        untried.extend((!context.has_passed(&text)).then_some(Trial::new(text)));
    }
    is_all &= !enumeration.gave_up();

    // Even with no proof in sight, a first few are worth trying if they get as long as the best:
    // failures scattered along a range are what a shrinker steps over.
    let least = if is_near {
        PROOF_TIME / 2
    } else {
        Duration::ZERO
    };
    let (started, total) = (context.now(), untried.len() as u32);
    for (trial, done) in untried.into_iter().zip(0..) {
        let spent = context.now() - started;
        let may_finish =
            is_all && (done < 16 || spent / done * total <= PROOF_TIME) && spent < PROOF_TIME * 2;
        if !may_finish && spent >= least || started + spent >= variants.deadline {
            return Ok(Proof::Open);
        }
        if !runner.is_valid(&trial.input)? {
            continue;
        }
        let attempt = runner.screen(&trial, context.pace(&trial, true))?;
        // `--set` may be there to steer away from this very failure.
        let is_wanted = |spec: &Spec| spec.read(&as_text(&trial.input)).is_ok();
        if attempt.verdict == variants.verdict
            && context.problem.spec.as_ref().is_some_and(is_wanted)
        {
            return Ok(Proof::Smallest(Box::new(Failure { trial, attempt })));
        }
        if attempt.verdict != Verdict::Ok
            || attempt.reply.answer().is_none() && context.problem.has_reference()
        {
            return Ok(Proof::Open);
        }
    }
    Ok(if is_all {
        Proof::NothingSmaller
    } else {
        Proof::Open
    })
}
