//! Counting what was tried, and noticing what makes it worth less.

use std::collections::HashSet;
use std::time::Duration;

use super::extent::{is_within, join};
use super::seen::fingerprint;
use super::{Coverage, Note, Origin};
use crate::judge::{Error, Evidence, Jury, Result, Role, Verdict};
use crate::run::Outcome;
use crate::spec::Caps;

/// Fewer cases than this prove nothing about variety.
pub const ENOUGH: usize = 20;
/// The most inputs that are remembered exactly, for a proof that nothing smaller fails.
pub const MOST_FOR_PROOF: usize = 4000;
const LONGEST_WITNESS_BYTES: usize = 64 << 10;

/// Whether a series of values ever changed.
#[derive(Default)]
pub struct Variety {
    first: Option<Vec<u8>>,
    count: usize,
    varied: bool,
}

impl Variety {
    pub fn add(&mut self, value: &[u8]) {
        self.count += 1;
        self.varied = self.varied || self.first.get_or_insert_with(|| value.to_vec()) != value;
    }

    /// The one value, if there were `enough` and all were the same.
    pub fn constant(&self, enough: usize) -> Option<&[u8]> {
        self.first
            .as_deref()
            .filter(|_| !self.varied && self.count >= enough)
    }
}

#[derive(Default)]
pub struct Tally {
    pub coverage: Coverage,
    pub quickest_answer: Option<Duration>,
    /// Whether each line of an answer belongs to a test case of its own.
    pub answers_by_line: bool,
    /// Whether the solution has passed an input on which a hunt gave up waiting.
    pub is_solution_slow: bool,
    pub generated: Variety,
    /// How many inputs a validator was asked about, and how many it rejected.
    pub validated: usize,
    pub rejected: usize,
    pub last_rejection: String,
    pub noted: Vec<Note>,
    /// The shortest input that the brute force failed on, with its run.
    pub least_unanswered: Option<(Vec<u8>, Outcome)>,
    answers: Variety,
    /// Inputs that the brute force answered, none of them within another's extent.
    witnesses: Vec<(Caps, Vec<u8>)>,
    passed: HashSet<u128>,
}

impl Tally {
    /// Counts a run that stands for `cases` inputs. `judged` says whether its output was.
    pub fn count(
        &mut self,
        evidence: &Evidence,
        judged: bool,
        cases: usize,
        extent: Caps,
        origin: &Origin,
    ) {
        let raise =
            |most: &mut Option<Caps>| *most = Some(most.map_or(extent, |most| join(most, extent)));
        let coverage = &mut self.coverage;
        raise(&mut coverage.tried);
        if judged {
            coverage.cases += cases;
            raise(&mut coverage.compared);
        } else {
            coverage.unanswered += cases;
        }
        if coverage
            .slowest
            .as_ref()
            .is_none_or(|slowest| evidence.outcome.cpu > slowest.0)
        {
            coverage.slowest = Some((evidence.outcome.cpu, extent, origin.clone()));
        }

        let Some(answer) = evidence
            .expected
            .as_deref()
            .filter(|_| !matches!(origin, Origin::Stored(_)))
        else {
            return;
        };
        if !self.answers.varied {
            let by_line = self.answers_by_line;
            for part in answer
                .trim_ascii_end()
                .split(|&byte| by_line && byte == b'\n')
            {
                // `Case #7: NO` is the same answer as `Case #8: NO`.
                let unlabelled = part
                    .rsplit(|&byte| by_line && byte == b':')
                    .next()
                    .unwrap_or(part);
                self.answers.add(unlabelled.trim_ascii());
            }
        }
        let is_known = self
            .witnesses
            .iter()
            .any(|witness| is_within(extent, witness.0));
        if !is_known && evidence.input.len() <= LONGEST_WITNESS_BYTES {
            self.witnesses
                .retain(|witness| !is_within(witness.0, extent));
            self.witnesses.push((extent, evidence.input.clone()));
        }
    }

    /// Inputs at least as large as `extent` that the brute force has answered.
    pub fn answered_above(&self, extent: Caps) -> Vec<Vec<u8>> {
        let above = self
            .witnesses
            .iter()
            .filter(|witness| is_within(extent, witness.0));
        above.map(|witness| witness.1.clone()).collect()
    }

    /// Remembers a run that need not be repeated for a proof.
    pub fn note_if_passed(&mut self, evidence: &Evidence, has_reference: bool) {
        let complete = evidence.expected.is_some() || !has_reference;
        if evidence.verdict == Verdict::Ok && complete && self.passed.len() < MOST_FOR_PROOF * 4 {
            self.passed.insert(fingerprint(&evidence.input));
        }
    }

    /// Whether a wrong answer was dropped because the brute force cannot be believed at its size.
    pub fn has_set_aside(&self) -> bool {
        self.noted
            .iter()
            .any(|note| matches!(note, Note::SetAside(_)))
    }

    pub fn has_passed(&self, input: &[u8]) -> bool {
        self.passed.contains(&fingerprint(input))
    }

    pub fn notes(&self, failed: bool) -> Vec<Note> {
        let mut notes = self.noted.clone();
        notes.extend(
            self.generated
                .constant(3)
                .map(|_| Note::GeneratorNeverVaries),
        );
        if !failed {
            let answer = self.answers.constant(ENOUGH.min(self.answers.count.max(2)));
            notes.extend(
                answer.map(|answer| Note::OneAnswer(String::from_utf8_lossy(answer).into_owned())),
            );
            let valid = self.validated - self.rejected;
            notes.extend(
                (valid * 10 < self.validated).then_some(Note::FewValid(valid, self.validated)),
            );
        }
        notes
    }

    /// For a search that judged no new answer: the error that says why, unless none was expected.
    pub fn explain_idleness(&mut self, jury: &Jury) -> Result<()> {
        if self.answers.count > 0 {
            return Ok(());
        }
        if let Some((input, outcome)) = self.least_unanswered.take() {
            return Err(jury.blame(
                Role::Reference,
                "answered no input, so nothing could be compared",
                &input,
                outcome,
            ));
        }
        if self.rejected > 0 && self.rejected == self.validated {
            return Err(Error::Setup(format!(
                "no input was valid. Of the last one: {}",
                self.last_rejection
            )));
        }
        if self.coverage.cases == 0
            && (jury.problem.has_reference() || self.coverage.unanswered == 0)
        {
            return Err(Error::Setup(
                "no answer was compared in the time given; raise --time".to_owned(),
            ));
        }
        Ok(())
    }
}
