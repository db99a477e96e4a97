//! When two numbers count as equal.

/// The error allowed in a number. Being within either bound is enough.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    /// The greatest difference.
    pub absolute: f64,
    /// The greatest difference, as a share of the expected number.
    pub relative: f64,
}

impl Tolerance {
    /// Allows an absolute or a relative error of `error`.
    pub const fn either(error: f64) -> Self {
        Self {
            absolute: error,
            relative: error,
        }
    }

    pub(super) fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        let (Some(expected), Some(actual)) = (number(expected), number(actual)) else {
            return false;
        };
        // Reading rounds both, which must not push an error of exactly the bound past it.
        let rounding = expected.abs() * f64::EPSILON;
        let bound = self.absolute.max(self.relative * expected.abs());
        (expected - actual).abs() <= bound + rounding.min(bound)
    }
}

/// LeetCode shows a floating-point result to five places, and judges it to as many.
pub(super) const FUNCTION_TOLERANCE: Tolerance = Tolerance::either(1e-5);

/// Whether two JSON numbers are the same result of a function.
///
/// An integer is exact at any size: it equals `5.0`, but not the double that is nearest to it.
pub(super) fn same_result(expected: &[u8], actual: &[u8]) -> bool {
    let (integer, other) = match (is_integer(expected), is_integer(actual)) {
        (true, true) => return number(expected) == Some(0.0) && number(actual) == Some(0.0),
        (true, false) => (expected, actual),
        (false, true) => (actual, expected),
        (false, false) => return FUNCTION_TOLERANCE.accepts(expected, actual),
    };
    match number(other) {
        Some(0.0) => number(integer) == Some(0.0),
        Some(other) if other.fract() == 0.0 => format!("{other:.0}").as_bytes() == integer,
        // Only an expected fraction shows that the function's results are inexact.
        _ if is_integer(expected) => Tolerance {
            relative: 0.0,
            ..FUNCTION_TOLERANCE
        }
        .accepts(expected, actual),
        _ => FUNCTION_TOLERANCE.accepts(expected, actual),
    }
}

pub(super) fn is_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// Reads a finite decimal number; `nan` and `inf` are words.
pub(super) fn number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}
