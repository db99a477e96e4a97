//! Interval arithmetic. Every result holds all the values that the exact operation could give.

use num_traits::ToPrimitive;

use crate::spec::int::Int;
use crate::spec::model::Operator;

/// An end at this distance from zero is no end.
const FAR: i128 = 1 << 110;

/// Both ends are included. Truth values are 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Interval {
    pub const ANY: Interval = Interval { lo: -FAR, hi: FAR };
    pub const NATURAL: Interval = Interval { lo: 0, hi: FAR };
    pub const FALSE: Interval = Interval { lo: 0, hi: 0 };
    pub const MAYBE: Interval = Interval { lo: 0, hi: 1 };

    pub fn new(lo: i128, hi: i128) -> Interval {
        Interval {
            lo: lo.clamp(-FAR, FAR - 1),
            hi: hi.clamp(1 - FAR, FAR),
        }
    }

    pub fn between(lo: &Int, hi: &Int) -> Interval {
        let narrow = |value: &Int| match value {
            Int::Small(value) => i128::from(*value),
            Int::Big(big) => big
                .to_i128()
                .unwrap_or(if value.is_negative() { -FAR } else { FAR }),
        };
        Interval::new(narrow(lo), narrow(hi))
    }

    pub fn point(value: usize) -> Interval {
        Interval::new(value as i128, value as i128)
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub fn meet(self, other: Interval) -> Interval {
        Interval::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    pub fn join(self, other: Interval) -> Interval {
        Interval::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    pub fn min(self, other: Interval) -> Interval {
        Interval::new(self.lo.min(other.lo), self.hi.min(other.hi))
    }

    pub fn max(self, other: Interval) -> Interval {
        Interval::new(self.lo.max(other.lo), self.hi.max(other.hi))
    }

    pub fn negated(self) -> Interval {
        Interval::new(-self.hi, -self.lo)
    }

    pub fn abs(self) -> Interval {
        self.max(self.negated()).meet(Interval::NATURAL)
    }

    pub fn not(self) -> Interval {
        Interval::new(1 - self.hi, 1 - self.lo)
    }

    pub fn plus(self, other: Interval) -> Interval {
        let end = |a, b, open| if a == open || b == open { open } else { a + b };
        Interval::new(end(self.lo, other.lo, -FAR), end(self.hi, other.hi, FAR))
    }

    pub fn minus(self, other: Interval) -> Interval {
        self.plus(other.negated())
    }

    pub fn times(self, other: Interval) -> Interval {
        self.corners(other, i128::saturating_mul)
    }

    /// For an operation that is monotone in each argument.
    fn corners(self, other: Interval, operation: impl Fn(i128, i128) -> i128) -> Interval {
        let [a, b] = [self.lo, self.hi].map(|end| operation(end, other.lo));
        let [c, d] = [self.lo, self.hi].map(|end| operation(end, other.hi));
        Interval::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn apply(self, operator: Operator, other: Interval) -> Interval {
        use Operator::*;
        let truth = |surely: bool, maybe: bool| Interval::new(surely.into(), maybe.into());
        let are_points = self.lo == self.hi && other.lo == other.hi;
        match operator {
            Add => self.plus(other),
            Subtract => self.minus(other),
            Multiply => self.times(other),
            Divide if other.lo > 0 => {
                self.corners(other, |a, b| match (a.abs() == FAR, b == FAR) {
                    (true, _) => a,
                    (_, true) => a.signum().min(0),
                    _ => a.div_euclid(b),
                })
            }
            Remainder if other.lo > 0 && are_points => {
                let remainder = self.lo.rem_euclid(other.lo);
                Interval::new(remainder, remainder)
            }
            Remainder if other.lo > 0 => Interval::new(0, other.hi),
            Power if self.lo > 0 && other.lo >= 0 => self.corners(other, |base, exponent| {
                base.saturating_pow(exponent.min(128) as u32)
            }),
            Divide | Remainder | Power => Interval::ANY,
            Equal => truth(are_points && self == other, !self.meet(other).is_empty()),
            NotEqual => self.apply(Equal, other).not(),
            Less => truth(self.hi < other.lo, self.lo < other.hi),
            Greater => other.apply(Less, self),
            LessOrEqual => other.apply(Less, self).not(),
            GreaterOrEqual => self.apply(Less, other).not(),
            And => self.meet(Interval::MAYBE).min(other.meet(Interval::MAYBE)),
            Or => self.meet(Interval::MAYBE).max(other.meet(Interval::MAYBE)),
        }
    }

    /// The least [`weight`](crate::spec::size::weight) of a value in it.
    pub fn least_weight(self) -> i128 {
        (2 * self.lo - 1).max(-2 * self.hi).max(0)
    }

    /// No more than the total weight of this many different values in it.
    pub fn least_weight_of_distinct(self, count: i128) -> i128 {
        let steps = (count - 1).max(0);
        // Weights of one sign are two apart, and zero is one from its neighbour.
        let climb = match (self.lo.signum(), self.hi.signum()) {
            (-1, 1) => count.saturating_mul(steps) / 2,
            (0, _) => steps.saturating_mul(steps),
            _ => count.saturating_mul(steps),
        };
        self.least_weight()
            .saturating_mul(count)
            .saturating_add(climb)
    }
}
