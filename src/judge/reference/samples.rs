//! Trying the reference on the small cases that have an answer file.

use super::failures::finding;
use super::overflow::is_overflow;
use crate::judge::tuning::{MOST_SAMPLES, PROBE_TIME, PROBING_TIME, QUICK_ANSWER};
use crate::judge::{Case, CaseRunner, Mode, Reply, Result, Role, Ruling, Trial, Verdict};

/// How the reference did on them.
#[derive(Clone, Default)]
pub struct SampleRecord {
    pub right: usize,
    /// The first that it gets wrong, with no check to show it past a limit.
    pub wrong: Option<String>,
}

/// It is an error if a brute force is wrong on a case of modest size. A larger one may be beyond a
/// bound that it was written with.
pub fn check_samples(runner: &mut CaseRunner) -> Result<SampleRecord> {
    let (judge, mut record) = (runner.judge, SampleRecord::default());
    if let Some(known) = judge.reference.samples.get() {
        return Ok(known.clone());
    }
    if judge.problem.reference().is_none() {
        return Ok(record);
    }
    let cases = judge.problem.first_cases()?;
    let mut samples: Vec<_> = cases
        .iter()
        .filter(|it| it.answer.is_some() && it.is_small())
        .collect();
    samples.sort_by_cached_key(|case| case.input.bytes());
    let deadline = judge.clock.now() + PROBING_TIME;
    for case in samples.into_iter().take(MOST_SAMPLES) {
        match is_right(runner, case)? {
            Some(true) => record.right += 1,
            Some(false) => _ = record.wrong.get_or_insert_with(|| case.name.clone()),
            None => {}
        }
        if judge.clock.now() >= deadline {
            break;
        }
    }
    if let Some(name) = &record.wrong {
        let role = judge.reference.program().1.role;
        judge.note(format!("the {role} differs from the answer to case {name}"));
    }
    Ok(judge.reference.samples.get_or_init(|| record).clone())
}

/// `None` if it has no answer, may have another right one, or is shown to be past a limit.
fn is_right(runner: &mut CaseRunner, case: &Case) -> Result<Option<bool>> {
    let (judge, (id, program)) = (runner.judge, runner.judge.reference.program());
    let trial = Trial::of_case(judge.problem, case)?;
    let stored = case.answer.as_ref().expect("a sample has one").read()?;
    let is_modest = judge.problem.is_modest(&trial.input);
    let time = judge
        .reference
        .beyond_start(match is_modest || program.role == Role::Accepted {
            true => PROBE_TIME,
            false => QUICK_ANSWER,
        });
    let question = (&trial.input[..], runner.rules(&trial));
    let mut run = |mode| {
        let outcome = runner.runs.solve(id, mode, question, Some(time))?;
        runner.rule(id, &trial, Reply::Known(stored.to_vec()), outcome)
    };
    let mut attempt = run(Mode::Quick)?;
    if attempt.verdict == Verdict::WrongAnswer {
        attempt = run(Mode::Fresh)?;
    }
    if attempt.verdict != Verdict::WrongAnswer
        || judge.problem.may_be_right(attempt.objection.as_ref())
    {
        return Ok((attempt.verdict == Verdict::Ok).then_some(true));
    }
    judge
        .checker
        .try_answer(&mut runner.runs, (question.0, question.1, Some(&stored)))?;
    if program.role == Role::Accepted {
        return Ok(Some(false));
    }
    match finding(runner, &trial.input, time)? {
        Some(found) if is_overflow(&found) || !is_modest => Ok(None),
        _ if !is_modest => Ok(Some(false)),
        _ => {
            let evidence = attempt.into_judgement(trial.input, Ruling::Fail).evidence;
            Err(program
                .broken_by(&format!("gets case {} wrong", case.name), evidence)
                .into())
        }
    }
}
