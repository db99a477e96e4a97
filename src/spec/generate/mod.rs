//! Random and largest inputs.
//!
//! The [`generator`] draws an input from front to back, and meets each condition in one of four ways:
//!
//! 1. **Looking ahead** ([`lookahead`]). A number or length is kept only if the bounds say that the
//!    rest can still be drawn. That covers `n*m <= 1e6`, parity, and sums of lengths.
//! 2. **Building** ([`prefill`]) distinct columns, trees and graphs whole.
//! 3. **Repairing** what was drawn, as the condition's guarantee knows how to.
//! 4. **Drawing again**: the value, then its row, then the rows around it, and in later
//!    [`attempts`] a shorter input.

mod attempts;
mod demands;
mod generator;
mod lookahead;
mod plan;
mod prefill;
mod quotas;
mod shape;
mod values;
mod weakness;

use std::fmt;

pub(super) use plan::Plan;
pub use shape::Shape;

use super::check::Rule;
use super::dimension::FieldCaps;
use super::eval::Cursor;
use super::model::Span;
use super::{Caps, Input, Spec};
use attempts::Attempts;
use weakness::Weakness;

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

/// Why a row could not be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Failure {
    Broken(Rule),
    /// Checking this rule took the last of the steps.
    TooSlow(Rule),
    TooLarge(Span),
    /// The text would be read as other values, which break a rule.
    Misread(Span),
}

/// The cap on lengths where no largest input was found.
const LAST_RESORT_LENGTH: usize = 20;

type Drawn<T = ()> = Result<T, Failure>;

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
        (Attempts::new(self, seed, caps, None).persist()).map_err(|failure| failure.explain(self))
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
        let mut attempts = Attempts::new(self, seed, caps, Some(shape));
        let (input, small) = match attempts.persist() {
            Ok(input) => {
                let small = attempts.shortfall.cause(&input);
                (input, small)
            }
            // Long attempts may have used up the effort before any short one was made.
            Err(failure) => {
                let caps = Caps {
                    length: caps.all.length.min(LAST_RESORT_LENGTH),
                    ..caps.all
                };
                (self.generate(seed, caps)?, Some(Weakness::Small(failure)))
            }
        };
        let mut shape = attempts.settings.shape.unwrap_or(shape.at_random());
        shape.weakness = small.or_else(|| Weakness::of_sameness(self, &input, shape.preset));
        Ok((input, shape))
    }

    /// Names the condition that kept a largest input small or all alike, if one did.
    pub fn weakness(&self, shape: Shape) -> Option<String> {
        shape.weakness.map(|weakness| weakness.describe(self))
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
        let trials = Attempts::new(self, 0, FieldCaps::uniform(caps), None).sample();
        let rare = (trials.iter().enumerate())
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

impl Failure {
    /// A rule that seems broken at a cursor whose steps are spent could not be checked.
    fn at(self, cursor: &Cursor) -> Failure {
        match self {
            Failure::Broken(rule) if cursor.steps.is_spent() => Failure::TooSlow(rule),
            other => other,
        }
    }

    fn span(self, spec: &Spec) -> Span {
        match self {
            Failure::Broken(rule) | Failure::TooSlow(rule) => spec.span_of(rule),
            Failure::TooLarge(span) | Failure::Misread(span) => span,
        }
    }

    fn explain(self, spec: &Spec) -> Unsatisfiable {
        let text = spec.source_of(self.span(spec));
        let message = match self {
            Failure::TooLarge(_) => "every input would be too large to generate".to_owned(),
            Failure::Misread(_) => {
                "found no input whose text shows which values are meant".to_owned()
            }
            Failure::TooSlow(_) => format!("`{text}` takes more steps than the limit allows"),
            Failure::Broken(Rule::Field(_)) => {
                format!("found no input in which `{text}` has a value")
            }
            Failure::Broken(Rule::Count(_)) => {
                format!("found no input in which `{text}` has a length")
            }
            Failure::Broken(Rule::Action(_, fault)) => {
                format!("found no input in which `{text}` can be done: {fault}")
            }
            Failure::Broken(Rule::Condition(id))
                if let Some(complaint) = &spec.conditions[id].complaint =>
            {
                format!("found no input in which `{text}` can be done: {complaint}")
            }
            Failure::Broken(_) => format!("found no input for which `{text}` holds"),
        };
        let (spec_line, spec_text) = spec.line_of(self.span(spec));
        Unsatisfiable {
            message,
            spec_line,
            spec_text,
        }
    }
}
