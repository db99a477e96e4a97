//! Small inputs for what is no suspect: a checker's failure, and a doubt about a pass.

use std::ops::ControlFlow::Continue;

use crate::judge::{
    self, Broken, CaseRunner, Error, Judgement, Result, Role, Trial, Verdict, lock,
};
use crate::stress::context::Context;
use crate::stress::tuning::SLOW_SHRINK_TIME;
use crate::stress::{Finding, Minimal};

/// Finds a small input on which the checker fails too.
pub fn minimize_checker_failure(
    context: &Context,
    runner: &mut CaseRunner,
    mut broken: Box<Broken>,
) -> Error {
    if broken.evidence.verdict != Verdict::TimeLimit {
        let (input, deadline) = (broken.evidence.input.clone(), context.shrink_deadline());
        // Whatever else goes wrong meanwhile, the checker is broken.
        _ = judge::shrink(runner, &input, deadline, |runner, _, input| {
            match rule_on(context, runner, input) {
                Err(Error::Broken(smaller)) if smaller.role == Role::Checker => {
                    broken = smaller;
                    Ok(Continue(true))
                }
                other => other.map(|_| Continue(false)),
            }
        });
    }
    broken.into()
}

/// Confirms the passes that are likeliest to rest on an overflow in both programs.
pub fn review_pass(context: &Context, runner: &mut CaseRunner) -> Result<Option<Finding>> {
    let passes = lock(&context.statistics).widest_passes.clone();
    for (_, input, origin) in passes.into_iter().flatten() {
        let mut judgement = rule_on(context, runner, input.clone())?;
        if judgement.verdict() == Verdict::Ok {
            continue;
        }
        let deadline = context
            .shrink_deadline()
            .min(context.now() + SLOW_SHRINK_TIME);
        let is_finished = judge::shrink(runner, &input, deadline, |runner, _, input| {
            let smaller = Some(rule_on(context, runner, input)?);
            let smaller = smaller.filter(|it| it.verdict() == judgement.verdict());
            Ok(Continue(smaller.map(|it| judgement = it).is_some()))
        })?;
        let (shrunk, minimal) = (
            judgement.evidence.input != input,
            Minimal::local_if(is_finished),
        );
        return Ok(Some(Finding::new(
            context.problem,
            judgement,
            origin,
            shrunk,
            minimal,
        )));
    }
    Ok(None)
}

fn rule_on(context: &Context, runner: &mut CaseRunner, input: Vec<u8>) -> Result<Judgement> {
    let trial = Trial::new(input);
    let attempt = runner.screen(&trial, context.pace(&trial, true))?;
    runner.confirm(trial, attempt)
}
