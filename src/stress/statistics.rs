//! Counting what was tried, and noticing what makes it worth less.

use std::collections::BTreeSet;
use std::time::Duration;

use super::sources::Candidate;
use super::tuning::{ENOUGH_CASES, MOST_REVIEWED_TIME};
use super::{Coverage, Finding, Limit, Minimal, Origin, Slowest};
use crate::judge::{
    Attempt, Basis, Doubt, Error, Judge, Problem, Reply, Result, Role, Ruling, STATE_ITS_RULE,
    Verdict, as_text,
};
use crate::problems::wording::{counted, grouped};
use crate::spec::Sizes;

#[derive(Default)]
pub struct Statistics {
    /// The inputs whose outputs were judged as fully as the problem allows, and the others.
    pub cases: usize,
    pub unanswered: usize,
    /// The inputs that count against `--cases`: the undecided too, and with no reference, all.
    pub counted: usize,
    /// How many runs they took.
    pub runs: usize,
    /// Whether each line of an answer belongs to a test case of its own.
    pub answers_by_line: bool,
    /// Of the passes on a brute force's answer, those with the longest input and the longest answer.
    pub widest_passes: [Option<(usize, Vec<u8>, Origin)>; 2],
    pub largest: LargestInputs,
    /// The least CPU time in which the solution has passed.
    pub quickest: Option<Duration>,
    compared: Sizes,
    tried: Sizes,
    slowest: Option<(Duration, Sizes, Origin)>,
    answers: Variety,
    has_output: bool,
    first_without_output: Option<Finding>,
    /// How many inputs a validator was asked about, and how many it rejected.
    validated: usize,
    rejected: usize,
    last_rejection: String,
}

/// How the largest inputs have turned out.
#[derive(Default)]
pub struct LargestInputs {
    pub count: usize,
    /// How many of the shapes are still to have their first turn.
    pub untried: usize,
    /// What kept each weak one so.
    weaknesses: Vec<String>,
    rejected: usize,
    valid_shapes: BTreeSet<String>,
}

impl LargestInputs {
    /// `made` is its shape and whether the validator accepted it.
    pub fn add(&mut self, weakness: Option<String>, made: Option<(Origin, bool)>) {
        self.count += 1;
        self.weaknesses.extend(weakness);
        match made {
            Some((Origin::Shaped(shape), true)) => self.valid_shapes.extend([shape]),
            made => self.rejected += usize::from(made.is_some()),
        }
    }

    /// One weak shape among many does little harm.
    fn causes(&self) -> impl Iterator<Item = String> {
        let is_common = |count: usize| 2 * count > self.count;
        let weakness = self
            .weaknesses
            .first()
            .filter(|_| is_common(self.weaknesses.len()));
        let rejected = is_common(self.rejected).then(|| {
            let (rejected, all) = (grouped(self.rejected), counted(self.count, "largest input"));
            let shapes =
                Vec::from_iter(self.valid_shapes.iter().map(|it| format!("\"{it}\""))).join(", ");
            let left = if shapes.is_empty() {
                shapes
            } else {
                format!(", and left only {shapes}")
            };
            format!("the validator rejected {rejected} of {all}{left}; {STATE_ITS_RULE}")
        });
        weakness.cloned().into_iter().chain(rejected)
    }
}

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

impl Statistics {
    /// Counts the run of a candidate, and returns whether it counts as cases.
    pub fn count(&mut self, problem: &Problem, candidate: &Candidate, attempt: &Attempt) -> bool {
        let Candidate {
            sizes,
            origin,
            cases,
            ..
        } = candidate;
        let is_judged = match attempt.basis {
            Basis::Answer | Basis::EmptyAnswer => true,
            Basis::Checker => !problem.has_reference(),
            Basis::NoAnswer => false,
        };
        self.runs += 1;
        if attempt.verdict == Verdict::Ok {
            self.quickest = Some(
                attempt
                    .outcome
                    .cpu
                    .min(self.quickest.unwrap_or(Duration::MAX)),
            );
        }
        self.tried.raise(sizes);
        if is_judged {
            self.cases += cases;
            self.compared.raise(sizes);
        } else {
            self.unanswered += cases;
        }
        if self
            .slowest
            .as_ref()
            .is_none_or(|it| attempt.outcome.cpu > it.0)
        {
            self.slowest = Some((attempt.outcome.cpu, sizes.clone(), origin.clone()));
        }
        if let (Reply::Answer(answer, taken), Verdict::Ok) = (&attempt.reply, attempt.verdict)
            && problem.has(Role::Brute)
            && *taken < MOST_REVIEWED_TIME
        {
            let input = &candidate.trial.input;
            for (widest, width) in self
                .widest_passes
                .iter_mut()
                .zip([input.len(), answer.len()])
            {
                if widest.as_ref().is_none_or(|it| it.0 < width / cases) {
                    *widest = Some((width / cases, input.clone(), origin.clone()));
                }
            }
        }
        self.has_output |= attempt.basis == Basis::Answer;
        if attempt.basis == Basis::EmptyAnswer
            && attempt.verdict == Verdict::Ok
            && self.first_without_output.is_none()
        {
            let judgement = attempt.clone().into_judgement(
                candidate.trial.input.clone(),
                Ruling::Undecided(Doubt::NoOutput),
            );
            self.first_without_output = Some(Finding::new(
                problem,
                judgement,
                origin.clone(),
                false,
                Minimal::No,
            ));
        }
        if let Some(answer) = attempt
            .reply
            .answer()
            .filter(|_| !self.answers.varied && candidate.trial.case.is_none())
        {
            let by_line = self.answers_by_line;
            for part in answer
                .trim_ascii_end()
                .split(|&byte| by_line && byte == b'\n')
            {
                // `Case #7: NO` is the same answer as `Case #8: NO`.
                let unlabelled = part.rsplit(|&byte| by_line && byte == b':').next();
                self.answers.add(unlabelled.unwrap_or(part).trim_ascii());
            }
        }
        let counts = is_judged || !problem.has_reference();
        self.counted += if counts { *cases } else { 0 };
        counts
    }

    pub fn count_validation(&mut self, objection: Option<String>) {
        self.validated += 1;
        if let Some(reason) = objection {
            (self.rejected, self.last_rejection) = (self.rejected + 1, reason);
        }
    }

    /// What keeps a search that found nothing from being a pass: it judged nothing, or no output.
    pub fn objection_to_pass(&mut self, must_compare: bool) -> Result<Option<Finding>> {
        if self.rejected > 0 && self.rejected == self.validated {
            return Err(Error::Setup(format!(
                "no input was valid. Of the last one: {}",
                self.last_rejection
            )));
        }
        if self.cases == 0 && (must_compare || self.unanswered == 0) {
            return Err(Error::Setup(
                "no answer was compared in the time given; raise --time".to_owned(),
            ));
        }
        Ok(self
            .first_without_output
            .take()
            .filter(|_| !self.has_output))
    }

    pub fn coverage(&self, judge: &Judge) -> Coverage {
        let named = |sizes: &Sizes| judge.problem.measure.named(sizes);
        let limits = judge.reference.limits.all().into_iter();
        Coverage {
            cases: self.cases,
            unanswered: self.unanswered,
            compared_sizes: named(&self.compared),
            tried_sizes: named(&self.tried),
            reference_limits: limits
                .map(|it| Limit {
                    sizes: named(&it.sizes),
                    verdict: it.verdict,
                    message: it.message,
                })
                .collect(),
            weak_largest: self.largest.causes().collect(),
            untried_shapes: self.largest.untried,
            slowest: self.slowest.as_ref().map(|(time, sizes, origin)| Slowest {
                seconds: time.as_secs_f64(),
                sizes: named(sizes),
                origin: origin.clone(),
            }),
        }
    }

    /// What makes a pass worth less than it seems.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(answer) = self.answers.constant(2) {
            let answer: String = as_text(answer)
                .replace('\n', " ")
                .chars()
                .take(40)
                .collect();
            notes.push(format!(
                "the reference gave the same answer every time (`{answer}`), so little was tested; narrow a range with --set, or write a generator"
            ));
        }
        let valid = self.validated - self.rejected;
        if valid * 10 < self.validated && self.validated >= ENOUGH_CASES {
            let (valid, all) = (grouped(valid), counted(self.validated, "input"));
            notes.push(format!(
                "only {valid} of {all} passed the validator; {STATE_ITS_RULE}"
            ));
        }
        notes
    }
}
