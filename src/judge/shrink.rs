//! Shrinking an input within a time, past the problem's validators.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::{CaseRunner, Result};
use crate::spec::Input;

/// Offers `still_fails` ever smaller valid inputs, as values and as text, until the clock shows
/// `deadline`. Returns whether it ran out of them.
pub fn shrink(
    runner: &mut CaseRunner,
    text: &[u8],
    deadline: Duration,
    mut still_fails: impl FnMut(&mut CaseRunner, &Input, Vec<u8>) -> Result<ControlFlow<(), bool>>,
) -> Result<bool> {
    let Some((spec, input)) = runner.judge.problem.read(text) else {
        return Ok(false);
    };
    let mut step = |candidate: &Input| {
        runner.runs.check_cancel()?;
        if runner.judge.clock.now() >= deadline {
            return Ok(Break(()));
        }
        let text = spec.write(candidate).into_bytes();
        match runner.is_valid(&text)? {
            true => still_fails(runner, candidate, text),
            false => Ok(Continue(false)),
        }
    };
    let mut error = None;
    let shrunk = spec.shrink(input, |candidate| {
        step(candidate).unwrap_or_else(|cause| {
            error = Some(cause);
            Break(())
        })
    });
    error.map_or(Ok(shrunk.finished), Err)
}
