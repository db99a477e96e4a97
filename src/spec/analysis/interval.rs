//! Interval arithmetic. Every result holds all the values that the exact operation could give.

use crate::spec::int::Int;
use crate::spec::model::Operator::{self, *};

/// An end at this distance from zero is no end.
const FAR: i128 = 1 << 124;

/// Both ends are included. Truth values are 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Interval {
    pub const ANY: Interval = Interval { lo: -FAR, hi: FAR };
    pub const NATURAL: Interval = Interval { lo: 0, hi: FAR };
    pub const MAYBE: Interval = Interval { lo: 0, hi: 1 };
    pub const ZERO: Interval = Interval { lo: 0, hi: 0 };
    pub const ONE: Interval = Interval { lo: 1, hi: 1 };

    #[inline]
    pub fn new(lo: i128, hi: i128) -> Interval {
        Interval {
            lo: lo.clamp(-FAR, FAR - 1),
            hi: hi.clamp(1 - FAR, FAR),
        }
    }

    pub fn point(value: i128) -> Interval {
        Interval::new(value, value)
    }

    #[inline]
    pub fn of(value: &Int) -> Interval {
        Interval::between(value, value)
    }

    #[inline]
    pub fn between(lo: &Int, hi: &Int) -> Interval {
        let end = |value: &Int| match value {
            Int::Small(small) => i128::from(*small),
            _ if value.is_negative() => -(value.magnitude().min(FAR as u128) as i128),
            _ => value.magnitude().min(FAR as u128) as i128,
        };
        Interval::new(end(lo), end(hi))
    }

    /// From lengths, of which `usize::MAX` is no end.
    pub fn of_lengths((lo, hi): (usize, usize)) -> Interval {
        Interval::new(lo as i128, if hi == usize::MAX { FAR } else { hi as i128 })
    }

    /// The reverse of [`Interval::of_lengths`], unless no length lies in it.
    pub fn lengths(self) -> Option<(usize, usize)> {
        let end = |end: i128| end.clamp(0, usize::MAX as i128) as usize;
        (self.hi >= self.lo.max(0)).then(|| (end(self.lo), end(self.hi)))
    }

    /// The values `x` for which `x operator limit` may hold.
    pub fn satisfying(operator: Operator, limit: Interval) -> Interval {
        let (below, above) = (Interval::NATURAL.negated(), Interval::NATURAL);
        match operator {
            Less => limit.plus(below).minus(Interval::ONE),
            LessOrEqual => limit.plus(below),
            Greater => limit.plus(above).plus(Interval::ONE),
            GreaterOrEqual => limit.plus(above),
            Equal => limit,
            _ => Interval::ANY,
        }
    }

    pub fn is_bounded(self) -> bool {
        -FAR < self.lo && self.hi < FAR
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub fn meet(self, other: Interval) -> Interval {
        let (lo, hi) = (self.lo.max(other.lo), self.hi.min(other.hi));
        Interval { lo, hi }
    }

    pub fn meets(self, other: Interval) -> bool {
        !self.meet(other).is_empty()
    }

    pub fn join(self, other: Interval) -> Interval {
        let (lo, hi) = (self.lo.min(other.lo), self.hi.max(other.hi));
        Interval { lo, hi }
    }

    pub fn min(self, other: Interval) -> Interval {
        self.corners(other, i128::min)
    }

    pub fn max(self, other: Interval) -> Interval {
        self.corners(other, i128::max)
    }

    pub fn negated(self) -> Interval {
        let (lo, hi) = (-self.hi, -self.lo);
        Interval { lo, hi }
    }

    pub fn abs(self) -> Interval {
        self.max(self.negated()).meet(Interval::NATURAL)
    }

    #[inline]
    pub fn plus(self, other: Interval) -> Interval {
        let end = |a, b, open| if a == open || b == open { open } else { a + b };
        Interval::new(end(self.lo, other.lo, -FAR), end(self.hi, other.hi, FAR))
    }

    pub fn minus(self, other: Interval) -> Interval {
        self.plus(other.negated())
    }

    pub fn times(self, other: Interval) -> Interval {
        self.corners(other, |a, b| match (i64::try_from(a), i64::try_from(b)) {
            (Ok(a), Ok(b)) => i128::from(a) * i128::from(b),
            _ => a.saturating_mul(b),
        })
    }

    /// For an operation that is monotone in each argument.
    fn corners(self, other: Interval, operation: impl Fn(i128, i128) -> i128) -> Interval {
        let [a, b] = [self.lo, self.hi].map(|end| operation(end, other.lo));
        let [c, d] = [self.lo, self.hi].map(|end| operation(end, other.hi));
        Interval::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn apply(self, operator: Operator, other: Interval) -> Interval {
        let (a, b) = (self, other);
        let truth = |surely: bool, maybe: bool| Interval {
            lo: surely.into(),
            hi: maybe.into(),
        };
        let are_points = a.lo == a.hi && b.lo == b.hi;
        let is_one_period = || a.is_bounded() && a.lo.div_euclid(b.lo) == a.hi.div_euclid(b.lo);
        match operator {
            Add => a.plus(b),
            Subtract => a.minus(b),
            Multiply => a.times(b),
            Divide if b.lo > 0 => {
                a.corners(b, |x, y| if x.abs() == FAR { x } else { x.div_euclid(y) })
            }
            Remainder if b.lo > 0 && b.lo == b.hi && is_one_period() => {
                a.corners(b, i128::rem_euclid)
            }
            Remainder if b.lo > 0 => Interval::new(0, b.minus(Interval::ONE).hi),
            Power if a.lo >= 0 && b.lo >= 0 => {
                a.corners(b, |base, power| base.saturating_pow(power.min(128) as u32))
            }
            Power if b == Interval::point(2) => a.abs().times(a.abs()),
            BitAnd if are_points => Interval::point(a.lo & b.lo),
            BitOr if are_points => Interval::point(a.lo | b.lo),
            BitXor if are_points => Interval::point(a.lo ^ b.lo),
            BitAnd if a.lo >= 0 && b.lo >= 0 => Interval::new(0, a.hi.min(b.hi)),
            BitOr if a.lo >= 0 && b.lo >= 0 => Interval::new(a.lo.max(b.lo), a.plus(b).hi),
            BitXor if a.lo >= 0 && b.lo >= 0 => Interval::new(0, a.plus(b).hi),
            Divide | Remainder | Power | BitAnd | BitOr | BitXor => Interval::ANY,
            Equal => truth(a == b && a.lo == a.hi, a.meets(b)),
            NotEqual => truth(!a.meets(b), a != b || a.lo != a.hi),
            Less => truth(a.hi < b.lo, a.lo < b.hi),
            LessOrEqual => truth(a.hi <= b.lo, a.lo <= b.hi),
            Greater => b.apply(Less, a),
            GreaterOrEqual => b.apply(LessOrEqual, a),
            And => truth(a.lo > 0 && b.lo > 0, a.hi > 0 && b.hi > 0),
            Or => truth(a.lo > 0 || b.lo > 0, a.hi > 0 || b.hi > 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_holds_the_exact_one() {
        let huge = Int::Small(2).pow(130);
        let mut values = [-3, -1, 0, 1, 2, 5, i64::MAX].map(Int::from).to_vec();
        values.splice(0..0, [-&huge]);
        values.push(huge);
        let ranges = || (0..values.len()).flat_map(|lo| (lo..values.len()).map(move |hi| (lo, hi)));
        let arithmetic = [
            Add, Subtract, Multiply, Divide, Remainder, Power, BitAnd, BitOr, BitXor,
        ];
        let tests = [Equal, NotEqual, Less, LessOrEqual, Greater, And, Or];
        for operator in arithmetic.into_iter().chain(tests) {
            for ((a, b), (c, d)) in ranges().flat_map(|x| ranges().map(move |y| (x, y))) {
                let left = Interval::between(&values[a], &values[b]);
                let result = left.apply(operator, Interval::between(&values[c], &values[d]));
                for (x, y) in (a..=b).flat_map(|x| (c..=d).map(move |y| (x, y))) {
                    let (x, y) = (&values[x], &values[y]);
                    let is_truth = !x.is_negative() && !y.is_negative();
                    if let Ok(exact) = operator.apply(x, y)
                        && (is_truth || !matches!(operator, And | Or))
                    {
                        assert!(result.meets(Interval::of(&exact)), "{x} {operator:?} {y}");
                    }
                }
            }
        }
    }
}
