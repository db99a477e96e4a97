//! The stored cases, which check the spec and the brute force before they check the solution.

use std::time::Duration;

use super::inputs::Candidate;
use crate::judge::{Case, Reply, Result, Role, invalid_case, is_overflow};
use crate::run::Start;
use crate::spec::Caps;

use crate::stress::examiner::Examiner;
use crate::stress::extent::{self, ANY_BRUTE_FORCE, is_within};
use crate::stress::{Note, Origin, Session};

/// Checking the brute force on more samples than this would only delay the search.
const MOST_CHECKED: usize = 8;
const SAMPLE_PATIENCE: Duration = Duration::from_secs(1);

/// Loads the stored cases. One that is not a valid input is an error, unless a search saved it.
pub fn load(session: &Session, examiner: &mut Examiner) -> Result<Vec<(Case, Candidate)>> {
    let problem = session.problem;
    let mut stored = Vec::new();
    let mut checked = 0;
    let mut cases = problem.first_cases()?;
    let stale = session.jury.remove_stale(&mut cases)?;
    session
        .knowledge()
        .tally
        .noted
        .extend(stale.into_iter().map(|case| Note::StaleCase(case.name)));
    for case in cases {
        let text = problem.input_of(&case)?.into_owned();
        if !case.is_saved()
            && let Some(cause) = examiner.juror.fault_in_input(&text)?
        {
            return Err(invalid_case(&case, cause));
        }
        let extent = extent::of_text(problem.full_spec.as_ref(), &text);
        // Larger values are fair too, where an overflow would not pass for a wrong answer.
        let value = if session.may_overflow_unseen() {
            ANY_BRUTE_FORCE.value
        } else {
            10_000
        };
        if problem.has_brute_force()
            && is_within(
                extent,
                Caps {
                    value,
                    ..ANY_BRUTE_FORCE
                },
            )
            && checked < MOST_CHECKED
        {
            checked += usize::from(check_brute_force(session, examiner, &case, &text)?);
        }
        let origin = Origin::Stored(case.name.clone());
        stored.push((
            case,
            Candidate {
                text,
                extent,
                origin,
                cases: 1,
            },
        ));
    }
    Ok(stored)
}

/// Compares the brute force with a case's stored answer, and returns whether there was one.
fn check_brute_force(
    session: &Session,
    examiner: &mut Examiner,
    case: &Case,
    input: &[u8],
) -> Result<bool> {
    let Some(stored) = &case.answer else {
        return Ok(false);
    };
    let (stored, rules) = (stored.read()?, session.problem.rules_of(Some(case)));
    let patience = session
        .patience()
        .map(|patience| patience.min(SAMPLE_PATIENCE));
    let Some(answer) = examiner.ask(input, patience)?.answer() else {
        return Ok(true);
    };
    if examiner
        .juror
        .objection(input, Some(&stored), &answer, rules)?
        .is_none()
    {
        return Ok(true);
    }
    let finding = session.jury.sanitizer_finding(input, SAMPLE_PATIENCE)?;
    if finding.as_ref().is_some_and(is_overflow) {
        return Ok(true);
    }
    let mut fresh = session.jury.juror(Start::Cold);
    if let Reply::Answer(outcome) = fresh.consult(input, None)? {
        let evidence = fresh.rule(input.to_vec(), Some(stored.into_owned()), *outcome, rules)?;
        fresh.verify_checker(&evidence, rules)?;
        if evidence.objection.is_some() {
            return Err(session.jury.blame_for(
                Role::Reference,
                &format!("gets case {} wrong", case.name),
                evidence,
            ));
        }
    }
    Ok(true)
}
