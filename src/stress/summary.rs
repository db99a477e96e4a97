//! Drawing up the report, with its caveats.

use super::{Coverage, Ending, Finding, Note, Report, Session, extent, tally};
use crate::judge::Verdict;
use crate::spec::Caps;

/// Up to here a 32-bit mask or a product of two values does not overflow.
const SAFE_FROM_OVERFLOW: Caps = Caps {
    length: 30,
    value: 30_000,
};

impl Session<'_> {
    /// Whether a wrong answer may come from an overflow in the brute force.
    fn is_doubtful(&self, finding: &Finding) -> bool {
        let is_large = !extent::is_within(finding.extent, SAFE_FROM_OVERFLOW);
        self.may_overflow_unseen() && is_large && finding.evidence.verdict == Verdict::WrongAnswer
    }

    pub(super) fn report(&self, ending: Ending, finding: Option<Finding>) -> Report {
        let knowledge = self.knowledge();
        let mut notes = knowledge.tally.notes(finding.is_some());
        notes.extend(
            self.jury
                .distrusted(self.solution)
                .map(|path| Note::WentCold(path.to_owned())),
        );
        // Sampling takes a moment, which only a search that found nothing can spare.
        let sampled = self
            .spec()
            .filter(|_| matches!(ending, Ending::Time | Ending::Cases));
        let rejections = sampled.and_then(|spec| {
            spec.rejections(Caps {
                length: 20,
                ..Caps::NONE
            })
        });
        notes.extend(rejections.map(|rejections| Note::FewDrawn(rejections.to_string())));
        notes.extend(self.jury.lacks_sanitizers().then_some(Note::NoSanitizers));
        let is_partial = finding.is_none() && knowledge.tally.coverage.unanswered > 0;
        notes.extend(
            (is_partial && self.solution.could_be_sanitized()).then_some(Note::OverflowUnseen),
        );
        let tried = knowledge.tally.coverage.cases + knowledge.tally.coverage.unanswered;
        notes.extend((ending == Ending::Time && tried < tally::ENOUGH).then_some(Note::FewCases));
        notes.extend(
            finding
                .as_ref()
                .filter(|finding| self.is_doubtful(finding))
                .map(|_| Note::DoubtfulSize),
        );
        let coverage = Coverage {
            limits: knowledge.reach.limits().to_vec(),
            ..knowledge.tally.coverage.clone()
        };
        Report {
            seed: self.seed,
            elapsed: self.elapsed(),
            ending,
            coverage,
            finding,
            notes,
        }
    }
}
