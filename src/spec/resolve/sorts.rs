//! The types of expressions.

use crate::spec::SpecError;
use crate::spec::int::Int;
use crate::spec::model::{Expr, Operator, Span};

/// The type of an expression: a base inside `depth` lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sort {
    pub base: Base,
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    /// With this many decimal places.
    Number(u32),
    Truth,
    Text,
}

pub(super) type Typed = (Expr, Sort);

impl Sort {
    pub const INTEGER: Sort = Base::Number(0).at(0);
    pub const TRUTH: Sort = Base::Truth.at(0);

    pub fn describe(self) -> &'static str {
        match (self.base, self.depth) {
            (Base::Number(0), 0) => "a whole number",
            (Base::Number(_), 0) => "a decimal",
            (Base::Truth, 0) => "a condition",
            (Base::Text, 0) => "text",
            (Base::Text, 1) => "a list of texts",
            (_, 1) => "a list",
            _ => "a list of lists",
        }
    }

    /// `None` for text. A truth value counts as 0 or 1.
    pub fn places(self) -> Option<u32> {
        match self.base {
            Base::Number(places) => Some(places),
            Base::Truth => Some(0),
            Base::Text => None,
        }
    }
}

impl Base {
    pub const fn at(self, depth: usize) -> Sort {
        Sort { base: self, depth }
    }
}

pub(super) fn mismatch(span: Span, expected: &str, found: Sort) -> SpecError {
    span.error(format!(
        "expected {expected}, but this is {}",
        found.describe()
    ))
}

/// The same number with more decimal places.
pub(super) fn rescale((expr, sort): Typed, places: u32) -> Expr {
    match places - sort.places().unwrap_or(places) {
        0 => expr,
        more => Expr::binary(
            Operator::Multiply,
            expr,
            Expr::Number(Int::power_of_ten(more)),
        ),
    }
}
