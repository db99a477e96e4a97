//! Numbers as an input writes them.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};

use super::{Read, Reader};
use crate::spec::int::Int;
use crate::spec::limits::MAX_EXPONENT;
use crate::spec::model::{FieldId, Format};

impl Reader<'_> {
    /// Stores the number or boolean that `token`, at the current offset, stands for.
    #[inline]
    pub(super) fn store_number(&mut self, id: FieldId, format: Format, token: &str) -> Read {
        let value = match (format, token) {
            (Format::Bool, "true" | "false") => Ok(Int::from(token == "true")),
            (Format::Bool, _) => Err("`true` or `false`".into()),
            (Format::Places(places), _) => parse_number(token, places),
        };
        let value = value.map_err(|kind| {
            self.expected(&format!("{kind} for `{}`", self.spec.fields[id].name))
        })?;
        self.input.numbers_mut(id).push(value);
        self.offset += token.len();
        Ok(())
    }
}

/// The number times 10^`places`, or else what was expected.
pub(in crate::spec) fn parse_number(token: &str, places: u32) -> Result<Int, Cow<'static, str>> {
    let places = places as usize;
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    let (whole, fraction) = unsigned
        .split_once('.')
        .map_or((unsigned, None), |(whole, fraction)| {
            (whole, Some(fraction))
        });
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(whole)
        || fraction.is_some_and(|fraction| !is_digits(fraction) || fraction.len() > places)
    {
        return Err(if places == 0 {
            "an integer".into()
        } else {
            format!("a number with at most {places} decimal places").into()
        });
    }
    if whole.len() > 1 && whole.starts_with('0') {
        return Err("a number without leading zeros".into());
    }
    if whole.len() > 2 * MAX_EXPONENT {
        return Err(format!("a number up to 10^{MAX_EXPONENT}").into());
    }
    let fraction = fraction
        .unwrap_or("")
        .bytes()
        .chain(std::iter::repeat(b'0'));
    let digits = whole
        .bytes()
        .chain(fraction.take(places))
        .map(|digit| digit - b'0');
    let value: Int = if whole.len() + places <= 38 {
        digits
            .fold(0, |value: u128, digit| value * 10 + u128::from(digit))
            .into()
    } else {
        BigInt::from_radix_be(Sign::Plus, &digits.collect::<Vec<_>>(), 10)
            .expect("only digits")
            .into()
    };
    match unsigned.len() < token.len() {
        true if value.is_zero() => Err("zero without a sign".into()),
        true => Ok(-&value),
        false => Ok(value),
    }
}
