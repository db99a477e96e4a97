//! Notices when a largest input is less than it should be.

use super::Failure;
use super::shape::Preset;
use crate::spec::check::Rule;
use crate::spec::model::{Item, Role};
use crate::spec::{Input, Spec};

/// Among fewer rows than this, sameness may be chance.
const MANY_ROWS: usize = 1000;
/// An input of this many values is not small, whatever its ranges allow.
const MANY_VALUES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weakness {
    /// Larger inputs kept failing in this way.
    Small(Failure),
    /// This rule allows only a small part of the range of a length.
    Limited(Rule),
    /// A column that this rule is about has only one value.
    Alike(Rule),
    /// An alternative with this rule never occurs.
    Unused(Rule),
}

impl Weakness {
    /// Sameness in an input that was drawn to vary.
    pub fn of_sameness(spec: &Spec, input: &Input, preset: Preset) -> Option<Weakness> {
        let unused = spec.groups.iter().enumerate().find_map(|(id, arm)| {
            let is_unused = spec.is_arm(id)
                && input.row_count(id) == 0
                && input.row_count(arm.parent) >= MANY_ROWS;
            let mut rules = arm.body.iter().filter_map(|item| match item {
                Item::Where(condition) => Some(Rule::Condition(*condition)),
                Item::Field(field) => spec.fields[*field]
                    .range()
                    .filter(|it| it.contains(|end| end.constant().is_none()))
                    .map(|_| Rule::Field(*field)),
                _ => None,
            });
            is_unused.then(|| rules.next())?.map(Weakness::Unused)
        });
        let alike = || {
            spec.fields.iter().enumerate().find_map(|(id, field)| {
                let (values, range) = (input.numbers(id), field.range()?);
                let may_vary =
                    field.role == Role::Value && range.lo.constant()? < range.hi.constant()?;
                let is_alike = may_vary
                    && values.len() >= MANY_ROWS
                    && values.iter().all(|it| *it == values[0]);
                let mut conditions = spec.conditions.iter();
                is_alike.then(|| conditions.position(|it| it.test.fields().contains(&id)))?
            })
        };
        unused.filter(|_| preset != Preset::Growing).or_else(|| {
            preset
                .varies()
                .then(alike)?
                .map(|it| Weakness::Alike(Rule::Condition(it)))
        })
    }

    pub fn describe(self, spec: &Spec) -> String {
        let (span, effect) = match self {
            Weakness::Small(failure @ Failure::TooSlow(_)) => (
                failure.span(spec),
                "takes too many steps to check, which keeps the largest inputs small",
            ),
            Weakness::Small(Failure::Misread(span)) => (
                span,
                "can be read in several ways, which keeps the largest inputs small",
            ),
            Weakness::Small(failure) => (
                failure.span(spec),
                "is hard to meet, which keeps the largest inputs small",
            ),
            Weakness::Limited(rule) => (
                spec.span_of(rule),
                "keeps the largest inputs far smaller than their ranges allow",
            ),
            Weakness::Alike(rule) => (
                spec.span_of(rule),
                "makes the values in the largest inputs all alike",
            ),
            Weakness::Unused(rule) => (
                spec.span_of(rule),
                "keeps its alternative out of the largest inputs",
            ),
        };
        format!(
            "`{}` (spec line {}) {effect}",
            spec.source_of(span),
            spec.line_of(span).0
        )
    }
}

/// How far the lengths of an input fall short of what they could be, and why.
#[derive(Clone, Copy, Default)]
pub struct Shortfall {
    aimed: usize,
    reached: usize,
    /// The failure that last made something be drawn again.
    pub failure: Option<Failure>,
    /// The first length that a condition has ruled out as too long, and that condition.
    pub ruled_out: Option<(usize, Rule)>,
}

impl Shortfall {
    pub fn add_length(&mut self, aimed: usize, reached: usize) {
        self.aimed = self.aimed.saturating_add(aimed);
        self.reached += reached;
    }

    /// Forgets the lengths since `start`, which have led to this failure.
    pub fn go_back(&mut self, start: Shortfall, failure: Failure) {
        *self = Shortfall {
            failure: Some(failure),
            ..start
        };
    }

    pub fn cause(self, input: &Input) -> Option<Weakness> {
        let is_short = self.reached < self.aimed - self.aimed / 3;
        // After a check that took too long, the values are smaller too.
        let failure = (self.failure).filter(|it| is_short || matches!(it, Failure::TooSlow(_)));
        // Lengths that share a limit rule each other out too, but then the input is large.
        let limit = (self.ruled_out).filter(|it| input.volume() < MANY_VALUES.min(it.0 / 10));
        (failure.map(Weakness::Small)).or(limit.map(|it| Weakness::Limited(it.1)))
    }
}
