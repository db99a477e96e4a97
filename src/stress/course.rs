//! The course of a search: hunts and inquiries in turn, until one of them ends it.

use std::sync::atomic::Ordering;

use super::examiner::Examiner;
use super::hunt::Hunt;
use super::inquiry::{Given, Inquiry};
use super::{Ending, Finding, Note, Report, Session};
use crate::judge::{Case, Error, Result, Role};

impl Session<'_> {
    pub(super) fn examiners(&self) -> Vec<Examiner<'_>> {
        (0..self.search.jobs.max(1))
            .map(|_| Examiner::new(self, self.search.start))
            .collect()
    }

    pub(super) fn conclude(&self) -> Result<Report> {
        let mut examiners = self.examiners();
        let outcome = match &self.search.from {
            Some(case) => self.start_from(case, &mut examiners),
            None => self.hunt_and_inquire(&mut examiners),
        };
        let (ending, finding) = match outcome {
            Err(error) if error.is_interrupt() => (Ending::Interrupted, None),
            outcome => outcome?,
        };
        let report = self.report(ending, finding);
        if report.finding.is_none() && !matches!(ending, Ending::Given | Ending::Interrupted) {
            self.knowledge().tally.explain_idleness(self.jury)?;
        }
        Ok(report)
    }

    /// Shrinks a given input. If that is too large to judge, looks for a failure that is not.
    fn start_from<'a>(
        &'a self,
        case: &Case,
        examiners: &mut [Examiner<'a>],
    ) -> Result<(Ending, Option<Finding>)> {
        if let Given::Judged(finding) = Inquiry::new(self, examiners).given(case)? {
            return Ok((Ending::Given, finding.map(|finding| *finding)));
        }
        self.knowledge().tally.noted.push(Note::SearchedInstead);
        let can_search = self.spec().is_some() || self.problem.has(Role::Generator);
        match can_search.then(|| self.hunt_and_inquire(examiners)).transpose()? {
            Some(found @ (_, Some(_))) => Ok(found),
            _ => Err(Error::Setup("the brute force cannot answer an input this large, and no smaller one was found to fail".to_owned())),
        }
    }

    fn hunt_and_inquire<'a>(
        &'a self,
        examiners: &mut [Examiner<'a>],
    ) -> Result<(Ending, Option<Finding>)> {
        let deadline = self.elapsed() + self.search.time;
        let hunt = Hunt::prepare(self, deadline, &mut examiners[0])?;
        let outcome = self.pursue(&hunt, examiners)?;
        if !matches!(outcome, (Ending::Time, None)) || !hunt.stop_yielding() {
            return Ok(outcome);
        }
        match self.number_to_hold(&mut examiners[0], deadline)? {
            Some((bound, held)) => self.search_held(bound, &held, deadline),
            None => self.pursue(&hunt, examiners),
        }
    }

    /// Runs a hunt to its end, following each lead.
    pub(super) fn pursue<'a>(
        &'a self,
        hunt: &Hunt<'a>,
        examiners: &mut [Examiner<'a>],
    ) -> Result<(Ending, Option<Finding>)> {
        loop {
            let (leads, ending) = hunt.run(examiners)?;
            self.cancel.store(false, Ordering::Relaxed);
            for lead in leads {
                if let Some(finding) = Inquiry::new(self, examiners).follow(lead)? {
                    self.count(&finding.evidence, finding.extent, &finding.origin);
                    return Ok((Ending::Failure, Some(finding)));
                }
            }
            if let Some(ending) = ending {
                return Ok((ending, None));
            }
        }
    }
}
