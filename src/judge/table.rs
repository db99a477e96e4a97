//! The smallest inputs beside the reference's answers.

use super::reference::doubt_about;
use super::{CaseRunner, Error, Judge, Mode, Problem, ProblemPrograms, Result, Role};
use crate::run::CancelToken;
use crate::spec::Caps;

/// After this many rejected inputs in a row, no valid one is expected any more.
const MOST_REJECTED: usize = 20_000;

/// The result of [`table`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Table {
    /// Each input with its answer, the smallest first.
    pub rows: Vec<(Vec<u8>, Vec<u8>)>,
    /// Why there are fewer than were wanted, if the reference is the reason.
    pub note: Option<String>,
}

/// Answers the `wanted` smallest inputs within `caps`. `on_row` hears how many there are so far.
pub fn table(
    problem: &Problem,
    wanted: usize,
    caps: Caps,
    cancel: &CancelToken,
    mut on_row: impl FnMut(usize),
) -> Result<Table> {
    let refusal = |message: &str| Error::Setup(message.to_owned());
    let spec = problem.spec.as_ref();
    let spec = spec.ok_or_else(|| {
        problem.lacks_spec("there is no spec to list inputs from: write input.spec, or use --statement, --spec or -p")
    })?;
    if !problem.has_reference() {
        return Err(refusal(
            "there is no reference to give the answers: write brute.py, or use --brute, --accepted or -p",
        ));
    }
    let programs = ProblemPrograms::of_helpers(
        problem,
        |it| it.is_reference() || it == Role::Validator,
        cancel,
    )?;
    let judge = Judge::new(problem, &programs);
    let mut runner = CaseRunner::new(&judge, cancel);

    let (mut table, mut rejected, time) = (Table::default(), 0, problem.limits.time);
    let mut inputs = spec
        .enumerate(caps)
        .map(|input| spec.write(&input).into_bytes());
    while table.rows.len() < wanted
        && rejected < MOST_REJECTED
        && let Some(input) = inputs.next()
    {
        if !runner.is_valid(&input)? {
            rejected += 1;
            continue;
        }
        rejected = 0;
        let reply = runner.ask(&input, Mode::Quick, time)?;
        runner.learn_from(&input, &reply)?;
        let Some(answer) = reply.into_answer() else {
            table.note = Some("the reference has no answer to the next input".to_owned());
            break;
        };
        table.rows.push((input, answer));
        on_row(table.rows.len());
    }
    judge.reference.check_answered(true)?;
    if table.rows.is_empty() {
        return Err(refusal("no valid input was found"));
    }

    // Inputs only grow, so the rows in which a brute force overflows come last.
    let (mut clean, mut end) = (0, table.rows.len());
    let mut row = end - 1;
    while clean < end {
        match doubt_about(&mut runner, &table.rows[row].0, time)? {
            Some(finding) => {
                (end, table.note) = (
                    row,
                    Some(format!(
                        "from row {} on, the brute force cannot be believed: {finding}",
                        row + 1
                    )),
                )
            }
            None => clean = row + 1,
        }
        row = clean.midpoint(end);
    }
    // A fault that is there from the start is no limit, and may be harmless.
    if end > 0 {
        table.rows.truncate(end);
    }
    Ok(table)
}
