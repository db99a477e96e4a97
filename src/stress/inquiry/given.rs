//! Examining an input that the user already has.

use super::{Inquiry, Lead};
use crate::judge::{Case, Error, Result, Verdict, invalid_case};
use crate::stress::{Finding, Origin};

/// What came of a given input.
pub enum Given {
    /// It was judged, and this is its failure, shrunk.
    Judged(Option<Box<Finding>>),
    /// The brute force has no answer to it that can be believed.
    BeyondReach,
}

impl Inquiry<'_, '_> {
    /// It is an error if the problem has no means to tell whether the case fails.
    pub fn given(&mut self, case: &Case) -> Result<Given> {
        let (session, problem) = (self.session, self.session.problem);
        let input = problem.input_of(case)?.into_owned();
        if let Some(cause) = self.fresh.juror.fault_in_input(&input)? {
            return Err(invalid_case(case, cause));
        }
        let stored = case
            .answer
            .as_ref()
            .map(|answer| answer.read())
            .transpose()?;
        // A crash needs no answer, and the brute force may take long to give up.
        let mut evidence = self
            .fresh
            .judge(input, stored.map(Into::into), None, None)?;
        if evidence.verdict == Verdict::Ok && evidence.expected.is_none() && problem.has_reference()
        {
            let answer = self.examiners[0]
                .ask(&evidence.input, Some(session.search.time))?
                .answer();
            let Some(answer) = answer else {
                return Ok(Given::BeyondReach);
            };
            evidence = self.fresh.juror.rule(
                evidence.input,
                Some(answer),
                evidence.outcome,
                &problem.rules,
            )?;
        }

        let judged = evidence.expected.is_some() || self.fresh.juror.has_checker();
        let extent = self.extent_of(&evidence.input);
        session.count(&evidence, extent, &Origin::Given);
        match (evidence.verdict, judged) {
            (Verdict::Ok, true) => return Ok(Given::Judged(None)),
            (Verdict::Ok, false) => {
                let message = "the solution runs to its end on this input, and there is no brute force to tell whether its answer is wrong";
                return Err(Error::Setup(message.to_owned()));
            }
            _ => {}
        }
        // Only a case with an answer file is taken on trust, whatever its name.
        let case = case.answer.is_some().then(|| Box::new(case.clone()));
        let finding = self.follow(Lead::Solution {
            evidence: Box::new(evidence),
            origin: Origin::Given,
            case,
        })?;
        let is_set_aside = session.knowledge().tally.has_set_aside();
        Ok(if is_set_aside {
            Given::BeyondReach
        } else {
            Given::Judged(finding.map(Box::new))
        })
    }
}
