//! Random and largest inputs.
//!
//! An input is drawn from front to back ([`draw`]), and each guarantee is met in one of four ways:
//!
//! 1. **Looking ahead** ([`choose`]). A number or length is kept only if interval arithmetic says
//!    that the rest can still be drawn. That covers `n*m <= 1e6`, parity, and sums of lengths.
//! 2. **Building** ([`values`]) distinct columns, trees and graphs whole.
//! 3. **Mending** ([`mend`]) what was drawn: sorting, moving a sum or count, planting or removing
//!    a substring, stepping to a prime.
//! 4. **Drawing again**: the value, then its row, then the rows around it, and shorter each time.
//!
//! Which applies where is worked out once for each spec, in [`plan`].

mod accounts;
mod choose;
mod draw;
mod mend;
mod plan;
mod random;
mod shape;
mod values;

use std::fmt;

use draw::{Draw, Failure, PATIENCE};
pub(super) use plan::Plan;
pub use shape::Shape;

use super::dimension::FieldCaps;
use super::limits::MAX_STEPS;
use super::{Caps, Input, Spec};

/// No input was found that the spec allows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (spec line {spec_line}: {spec_text})")]
pub struct Unsatisfiable {
    /// What fails.
    pub message: String,
    /// The line of the spec on which it stands, from 1.
    pub spec_line: usize,
    /// That line, without indentation.
    pub spec_text: String,
}

/// A condition that the generator only filters by, and that few draws pass. Inputs are then slow to
/// come, and shorter than the caps allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejections {
    /// The condition as it is written.
    pub condition: String,
    /// Its line in the spec, from 1.
    pub spec_line: usize,
    /// How many draws passed it.
    pub passed: usize,
    /// How many were tested.
    pub tested: usize,
}

impl fmt::Display for Rejections {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rejections {
            condition,
            spec_line,
            passed,
            tested,
        } = self;
        write!(
            f,
            "only {passed} of {tested} random draws pass `{condition}` (spec line {spec_line}), so inputs will be fewer and shorter"
        )
    }
}

/// The effort that may be spent in vain before a spec is given up.
const EFFORT: usize = 6_000_000;
/// How many whole inputs are tried before the caps are widened.
const ATTEMPTS_WITHIN_CAPS: usize = 400;

impl Spec {
    /// A random valid input, the same for the same seed and caps.
    ///
    /// Lengths vary up to the caps and are often near them. Caps are passed only where no input
    /// is found within them, as with ten distinct values under a cap of 3.
    pub fn generate(&self, seed: u64, caps: Caps) -> Result<Input, Unsatisfiable> {
        self.generate_under(seed, FieldCaps::uniform(caps))
    }

    pub(super) fn generate_under(
        &self,
        seed: u64,
        caps: FieldCaps,
    ) -> Result<Input, Unsatisfiable> {
        Draw::new(self, seed, caps, None).persist()
    }

    /// A valid input as large as the caps and the spec allow. Consecutive seeds go through the
    /// shapes that suit the spec.
    pub fn largest(&self, seed: u64, caps: Caps) -> Result<(Input, Shape), Unsatisfiable> {
        self.largest_under(seed, FieldCaps::uniform(caps))
    }

    pub(super) fn largest_under(
        &self,
        seed: u64,
        caps: FieldCaps,
    ) -> Result<(Input, Shape), Unsatisfiable> {
        let shape = Shape::nth(self.plan(), seed);
        let mut draw = Draw::new(self, seed, caps, Some(shape));
        Ok((draw.persist()?, draw.shape.unwrap_or(shape.at_random())))
    }

    /// How many seeds it takes [`Spec::largest`] to go through its shapes.
    pub fn shape_count(&self) -> usize {
        Shape::count(self.plan())
    }

    /// Draws a sample within the caps, and names a condition that under a tenth of it passes.
    pub fn rejections(&self, caps: Caps) -> Option<Rejections> {
        if self.conditions.is_empty() {
            return None;
        }
        let mut draw = Draw::new(self, 0, FieldCaps::uniform(caps), None);
        let mut effort = 0;
        for attempt in 0..200 {
            let all_is_well = draw
                .trials
                .iter()
                .all(|trials| 2 * trials.passed >= trials.tested);
            if effort > PATIENCE || attempt >= 5 && all_is_well {
                break;
            }
            drop(draw.attempt());
            effort += draw.effort();
        }
        let rare = draw
            .trials
            .iter()
            .enumerate()
            .filter(|(_, trials)| trials.tested >= 20 && trials.passed * 10 < trials.tested);
        let (id, trials) = rare.max_by_key(|(_, trials)| trials.tested - trials.passed)?;
        let span = self.conditions[id].span;
        let (condition, spec_line) = (self.source_of(span).to_owned(), self.line_of(span).0);
        Some(Rejections {
            condition,
            spec_line,
            passed: trials.passed,
            tested: trials.tested,
        })
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| Plan::new(self).into())
    }
}

impl Draw<'_> {
    fn persist(&mut self) -> Result<Input, Unsatisfiable> {
        let given = self.caps.all;
        let mut failures: Vec<(Failure, usize)> = Vec::new();
        let (mut effort, mut widenings, mut attempts_left) = (0, 0, ATTEMPTS_WITHIN_CAPS);
        for attempt in 0.. {
            let failure = match self.attempt() {
                Ok(input) => return Ok(input),
                Err(failure) => failure,
            };
            match failures.iter_mut().find(|(known, _)| *known == failure) {
                Some((_, times)) => *times += 1,
                None => failures.push((failure, 1)),
            }
            // A long attempt counts for less, since those after it are made shorter.
            effort += self.effort().min(2 * PATIENCE) + 20;
            // With nothing drawn yet, the look ahead has proved that the caps allow no input.
            let hopeless = self.work == 0;
            if effort > EFFORT
                || self.memo.is_hurried && self.work > MAX_STEPS
                || hopeless && self.caps.all == Caps::NONE && self.caps.each.is_empty()
            {
                break;
            }
            attempts_left -= 1;
            if hopeless || attempts_left == 0 || widenings == 0 && effort > EFFORT / 2 {
                widenings += 1;
                attempts_left = ATTEMPTS_WITHIN_CAPS / 20;
                self.caps = FieldCaps::uniform(widened(given, widenings));
                if hopeless {
                    failures.clear();
                    continue;
                }
            }
            self.back_off(attempt, effort);
        }
        let commonest = failures.into_iter().max_by_key(|&(_, times)| times);
        Err(commonest.expect("an attempt failed").0.explain(self.spec))
    }
}

/// Doubles the cap on values, then that on lengths, then both; and so on, ever faster.
fn widened(caps: Caps, steps: usize) -> Caps {
    let round = steps.div_ceil(3).min(99) as u32;
    let factor = 1u128
        .checked_shl(round.max(round * round / 4))
        .unwrap_or(u128::MAX);
    let widen = |cap: u128| cap.max(1).saturating_mul(factor);
    Caps {
        value: if steps % 3 == 2 {
            caps.value
        } else {
            widen(caps.value)
        },
        length: if steps % 3 == 1 {
            caps.length
        } else {
            usize::try_from(widen(caps.length as u128)).unwrap_or(usize::MAX)
        },
    }
}

impl Failure {
    fn explain(self, spec: &Spec) -> Unsatisfiable {
        use super::check::Rule;
        let (span, message) = match self {
            Failure::TooLarge(span) => (
                span,
                "every input would be too large to generate".to_owned(),
            ),
            Failure::Broken(rule) => {
                let span = spec.span_of(rule);
                let text = spec.source_of(span);
                let message = match rule {
                    Rule::Condition(_) => format!("found no input for which `{text}` holds"),
                    Rule::Field(_) => format!("found no input in which `{text}` has a value"),
                    Rule::Count(_) => format!("found no input in which `{text}` has a length"),
                };
                (span, message)
            }
        };
        let (spec_line, spec_text) = spec.line_of(span);
        Unsatisfiable {
            message,
            spec_line,
            spec_text,
        }
    }
}
