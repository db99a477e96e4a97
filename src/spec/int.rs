//! Integers of any size that cost no allocation while they fit 64 bits.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::digits;

/// `Big` never holds a value that fits `Small`, so equal values have equal forms.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Int {
    Small(i64),
    Big(Box<BigInt>),
}

use Int::{Big, Small};

impl Int {
    pub const ZERO: Int = Small(0);
    pub const ONE: Int = Small(1);

    pub fn power_of_ten(exponent: u32) -> Int {
        Small(10).pow(exponent)
    }

    #[inline]
    pub fn small(&self) -> Option<i64> {
        match self {
            Small(value) => Some(*value),
            Big(_) => None,
        }
    }

    pub fn big(&self) -> Cow<'_, BigInt> {
        match self {
            Small(value) => Cow::Owned(BigInt::from(*value)),
            Big(value) => Cow::Borrowed(value),
        }
    }

    /// The nearest `usize`.
    #[inline]
    pub fn clamped(&self) -> usize {
        match self {
            _ if self.is_negative() => 0,
            Small(value) => usize::try_from(*value).unwrap_or(usize::MAX),
            Big(_) => usize::MAX,
        }
    }

    /// How far above `least` it is, as the nearest `usize`.
    #[inline]
    pub fn above(&self, least: &Int) -> usize {
        match (self, least) {
            (Small(a), Small(b)) if a >= b => usize::try_from(a.abs_diff(*b)).unwrap_or(usize::MAX),
            _ => (self - least).clamped(),
        }
    }

    /// The reverse of [`Int::above`].
    #[inline]
    pub fn plus(&self, offset: usize) -> Int {
        match self
            .small()
            .and_then(|value| value.checked_add_unsigned(offset as u64))
        {
            Some(sum) => Small(sum),
            None => self + &offset.into(),
        }
    }

    /// Whether all the values lie in `lo..=hi`.
    pub fn all_within(values: &[Int], lo: &Int, hi: &Int) -> bool {
        match (lo, hi) {
            (&Small(lo), &Small(hi)) if lo <= hi => values.iter().all(
                |value| matches!(value, Small(value) if value.wrapping_sub(lo) as u64 <= hi.abs_diff(lo)),
            ),
            _ => values.iter().all(|value| lo <= value && value <= hi),
        }
    }

    /// The absolute value, saturating.
    pub fn magnitude(&self) -> u128 {
        match self {
            Small(value) => value.unsigned_abs().into(),
            Big(value) => value.magnitude().to_u128().unwrap_or(u128::MAX),
        }
    }

    /// The length of the absolute value in binary.
    pub fn bits(&self) -> u64 {
        match self {
            Small(value) => (64 - value.unsigned_abs().leading_zeros()).into(),
            Big(value) => value.bits(),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match self {
            Small(value) => *value < 0,
            Big(value) => value.is_negative(),
        }
    }

    pub fn abs(&self) -> Int {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    pub fn pow(&self, exponent: u32) -> Int {
        match self.small().and_then(|base| base.checked_pow(exponent)) {
            Some(value) => Small(value),
            None => self.big().pow(exponent).into(),
        }
    }

    /// The quotient, rounded down. Panics on a zero divisor.
    pub fn div_floor(&self, divisor: &Int) -> Int {
        match (self, divisor) {
            (Small(a), Small(b)) if *a != i64::MIN => Small(Integer::div_floor(a, b)),
            _ => self.big().div_floor(&divisor.big()).into(),
        }
    }

    /// The remainder of [`Int::div_floor`], which has the divisor's sign.
    pub fn mod_floor(&self, divisor: &Int) -> Int {
        match (self, divisor) {
            (Small(a), Small(b)) if *a != i64::MIN => Small(a.mod_floor(b)),
            _ => self.big().mod_floor(&divisor.big()).into(),
        }
    }

    pub fn gcd(&self, other: &Int) -> Int {
        match (self, other) {
            (Small(a), Small(b)) => Integer::gcd(&a.unsigned_abs(), &b.unsigned_abs()).into(),
            _ => self.big().gcd(&other.big()).into(),
        }
    }

    /// A bitwise operation, on two's complement of any width.
    pub fn bitwise(
        &self,
        other: &Int,
        small: fn(i64, i64) -> i64,
        big: fn(&BigInt, &BigInt) -> BigInt,
    ) -> Int {
        match (self, other) {
            (Small(a), Small(b)) => Small(small(*a, *b)),
            _ => big(&self.big(), &other.big()).into(),
        }
    }

    pub fn xor(&self, other: &Int) -> Int {
        self.bitwise(other, |a, b| a ^ b, |a, b| a ^ b)
    }

    /// How many bits of the absolute value are set.
    pub fn count_ones(&self) -> u64 {
        match self {
            Small(value) => value.unsigned_abs().count_ones().into(),
            Big(value) => value.magnitude().count_ones(),
        }
    }

    /// Appends the value divided by 10^`places`, with exactly that many places.
    #[inline(always)]
    pub fn write(&self, places: u32, out: &mut Vec<u8>) {
        match self {
            Small(value) if places == 0 => digits::write(*value, out),
            _ => self.write_any(places as usize, out),
        }
    }

    #[inline(never)]
    fn write_any(&self, places: usize, out: &mut Vec<u8>) {
        match self {
            Small(value) => write_decimal(itoa::Buffer::new().format(*value), places, out),
            Big(value) => write_decimal(&value.to_string(), places, out),
        }
    }

    /// What [`Int::write`] appends.
    pub fn decimal(&self, places: u32) -> String {
        let mut text = Vec::new();
        self.write(places, &mut text);
        text.into_iter().map(char::from).collect()
    }
}

fn write_decimal(scaled: &str, places: usize, out: &mut Vec<u8>) {
    let (sign, digits) = scaled
        .as_bytes()
        .split_at(usize::from(scaled.starts_with('-')));
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    out.extend(sign);
    out.extend(if whole.is_empty() { b"0" } else { whole });
    if places > 0 {
        out.push(b'.');
        out.extend(std::iter::repeat_n(b'0', places - fraction.len()));
        out.extend(fraction);
    }
}

impl Default for Int {
    fn default() -> Int {
        Int::ZERO
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Int {
        value.to_i64().map_or_else(|| Big(Box::new(value)), Small)
    }
}

macro_rules! from_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Int {
            #[inline]
            fn from(value: $primitive) -> Int {
                value.to_i64().map_or_else(|| Big(Box::new(value.into())), Small)
            }
        }
    )*};
}
from_primitives!(i32, i64, i128, u64, u128, usize);

impl From<bool> for Int {
    fn from(value: bool) -> Int {
        Small(value.into())
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $checked:ident) => {
        impl $name<&Int> for &Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: &Int) -> Int {
                #[cold]
                fn wide(a: &Int, b: &Int) -> Int {
                    a.big().as_ref().$method(b.big().as_ref()).into()
                }
                match (self, other) {
                    (Small(a), Small(b)) => a.$checked(*b).map_or_else(|| wide(self, other), Small),
                    _ => wide(self, other),
                }
            }
        }
        impl $name<&Int> for Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: &Int) -> Int {
                (&self).$method(other)
            }
        }
        impl $name<i64> for &Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: i64) -> Int {
                self.$method(&Small(other))
            }
        }
        impl $name<i64> for Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: i64) -> Int {
                (&self).$method(&Small(other))
            }
        }
    };
}
operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);

impl Neg for &Int {
    type Output = Int;
    fn neg(self) -> Int {
        Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        #[cold]
        fn wide(a: &Int, b: &Int) -> Ordering {
            a.big().cmp(&b.big())
        }
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => wide(self, other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Small(value) => value.fmt(f),
            Big(value) => value.fmt(f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
