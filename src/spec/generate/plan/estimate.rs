//! Interval arithmetic on what is not drawn yet.

use crate::spec::dimension::FieldCaps;
use crate::spec::eval::{Scope, Value};
use crate::spec::int::Int;
use crate::spec::model::{Expr, Operator};

/// As an end of an interval it means that there is no bound on that side.
const INFINITY: i128 = 1 << 124;

/// Holds every value that something can still take. A truth value lies within `0..=1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Interval {
    pub const ANY: Interval = Interval {
        lo: -INFINITY,
        hi: INFINITY,
    };
    pub const TRUE: Interval = Interval { lo: 1, hi: 1 };

    pub fn new(lo: i128, hi: i128) -> Interval {
        Interval {
            lo: lo.clamp(-INFINITY, INFINITY - 1),
            hi: hi.clamp(1 - INFINITY, INFINITY),
        }
    }

    pub fn point(value: i128) -> Interval {
        Interval::new(value, value)
    }

    #[inline]
    pub fn of(value: &Int) -> Interval {
        let Int::Small(small) = value else {
            let magnitude = value.magnitude().min(INFINITY as u128) as i128;
            return Interval::point(if value.is_negative() {
                -magnitude
            } else {
                magnitude
            });
        };
        Interval {
            lo: (*small).into(),
            hi: (*small).into(),
        }
    }

    /// The values `x` for which `x operator limit` holds, with `!=` ruling out none.
    pub fn satisfying(operator: Operator, limit: Interval) -> Interval {
        match operator {
            Operator::Less => Interval::new(-INFINITY, limit.hi - 1),
            Operator::LessOrEqual => Interval::new(-INFINITY, limit.hi),
            Operator::Greater => Interval::new(limit.lo + 1, INFINITY),
            Operator::GreaterOrEqual => Interval::new(limit.lo, INFINITY),
            Operator::Equal => limit,
            _ => Interval::ANY,
        }
    }

    pub fn is_bounded(self) -> bool {
        -INFINITY < self.lo && self.hi < INFINITY
    }

    pub fn meets(self, other: Interval) -> bool {
        self.lo <= other.hi && other.lo <= self.hi
    }

    fn truth(certain: bool, possible: bool) -> Interval {
        Interval {
            lo: certain.into(),
            hi: possible.into(),
        }
    }

    fn negated(self) -> Interval {
        Interval {
            lo: -self.hi,
            hi: -self.lo,
        }
    }

    /// For an operation that is monotonic in each argument.
    fn corners(self, other: Interval, f: impl Fn(i128, i128) -> i128) -> Interval {
        let [a, b, c, d] = [
            f(self.lo, other.lo),
            f(self.lo, other.hi),
            f(self.hi, other.lo),
            f(self.hi, other.hi),
        ];
        Interval::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn apply(self, operator: Operator, other: Interval) -> Interval {
        let (a, b) = (self, other);
        match operator {
            Operator::Add => Interval::new(
                if a.lo.min(b.lo) == -INFINITY {
                    -INFINITY
                } else {
                    a.lo + b.lo
                },
                if a.hi.max(b.hi) == INFINITY {
                    INFINITY
                } else {
                    a.hi + b.hi
                },
            ),
            Operator::Subtract => a.apply(Operator::Add, b.negated()),
            Operator::Multiply => a.corners(b, |x, y| match (i64::try_from(x), i64::try_from(y)) {
                (Ok(x), Ok(y)) => i128::from(x) * i128::from(y),
                _ => x.saturating_mul(y),
            }),
            Operator::Divide if b.lo > 0 && a.is_bounded() => a.corners(b, i128::div_euclid),
            Operator::Remainder
                if b.lo > 0
                    && b.lo == b.hi
                    && a.is_bounded()
                    && a.lo.div_euclid(b.lo) == a.hi.div_euclid(b.lo) =>
            {
                a.corners(b, i128::rem_euclid)
            }
            Operator::Remainder if b.lo > 0 => Interval::new(0, b.hi),
            Operator::Power if b.lo >= 0 && a.lo >= 0 => a.corners(b, |base, exponent| {
                base.saturating_pow(exponent.min(200) as u32)
            }),
            Operator::Power if b == Interval::point(2) => {
                a.abs().apply(Operator::Multiply, a.abs())
            }
            Operator::Divide | Operator::Remainder | Operator::Power => Interval::ANY,
            Operator::Equal => Interval::truth(a == b && a.lo == a.hi, a.meets(b)),
            Operator::NotEqual => Interval::truth(!a.meets(b), a != b || a.lo != a.hi),
            Operator::Less => Interval::truth(a.hi < b.lo, a.lo < b.hi),
            Operator::LessOrEqual => Interval::truth(a.hi <= b.lo, a.lo <= b.hi),
            Operator::Greater => b.apply(Operator::Less, a),
            Operator::GreaterOrEqual => b.apply(Operator::LessOrEqual, a),
            Operator::And => Interval::truth(a.lo > 0 && b.lo > 0, a.hi > 0 && b.hi > 0),
            Operator::Or => Interval::truth(a.lo > 0 || b.lo > 0, a.hi > 0 || b.hi > 0),
        }
    }

    fn abs(self) -> Interval {
        Interval::new(self.lo.max(-self.hi).max(0), self.hi.max(-self.lo))
    }
}

/// An expression as seen from one point of the drawing.
#[derive(Clone, Debug)]
pub enum Estimate {
    Fixed(Interval),
    /// The number or length being chosen.
    Trial,
    /// All that it mentions is drawn.
    Known(Expr),
    /// Something to be drawn later, between two bounds.
    Between(Box<[Estimate; 2]>, Cap),
    Binary(Operator, Box<[Estimate; 2]>),
    Min(Box<[Estimate; 2]>),
    Max(Box<[Estimate; 2]>),
    Abs(Box<Estimate>),
    /// At most how many values something can take.
    Variety(Box<Estimate>),
    /// The greatest length within the caps, for a count that can be as low as this.
    Longest(Box<Estimate>),
}

/// Which cap applies, by the index of its dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    None,
    Length(usize),
    /// For a number with this many places.
    Value(usize, u32),
}

pub struct Forecast<'a> {
    pub scope: Scope<'a>,
    pub caps: FieldCaps<'a>,
    pub trial: Interval,
}

impl Estimate {
    pub const ANY: Estimate = Estimate::Fixed(Interval::ANY);

    pub fn number(value: i128) -> Estimate {
        Estimate::Fixed(Interval::point(value))
    }

    pub fn between(lo: Estimate, hi: Estimate, cap: Cap) -> Estimate {
        Estimate::Between(Box::new([lo, hi]), cap)
    }

    pub fn with(self, operator: Operator, other: Estimate) -> Estimate {
        match (&self, &other) {
            (Estimate::Fixed(a), Estimate::Fixed(b)) => Estimate::Fixed(a.apply(operator, *b)),
            _ => Estimate::Binary(operator, Box::new([self, other])),
        }
    }

    pub fn contains(&self, test: &impl Fn(&Estimate) -> bool) -> bool {
        test(self)
            || match self {
                Estimate::Fixed(_) | Estimate::Trial | Estimate::Known(_) => false,
                Estimate::Between(parts, _)
                | Estimate::Binary(_, parts)
                | Estimate::Min(parts)
                | Estimate::Max(parts) => parts.iter().any(|part| part.contains(test)),
                Estimate::Abs(inner) | Estimate::Variety(inner) | Estimate::Longest(inner) => {
                    inner.contains(test)
                }
            }
    }

    pub fn has_trial(&self) -> bool {
        self.contains(&|part| matches!(part, Estimate::Trial))
    }
}

impl Forecast<'_> {
    pub fn of(&self, estimate: &Estimate) -> Interval {
        let both = |parts: &[Estimate; 2]| (self.of(&parts[0]), self.of(&parts[1]));
        match estimate {
            Estimate::Fixed(interval) => *interval,
            Estimate::Trial => self.trial,
            Estimate::Known(expr) => match self.scope.value(expr) {
                Ok(Value::Number(value)) => Interval::of(&value),
                _ => Interval::ANY,
            },
            Estimate::Between(ends, cap) => {
                let (lo, hi) = both(ends);
                let cap = match *cap {
                    Cap::None => u128::MAX,
                    Cap::Length(index) => self.caps.at(index).length as u128,
                    Cap::Value(index, places) => self
                        .caps
                        .at(index)
                        .value
                        .saturating_mul(10u128.saturating_pow(places)),
                };
                if cap >= INFINITY as u128 {
                    return Interval::new(lo.lo, hi.hi.max(lo.lo));
                }
                // As in `Caps::range`, a range that lies beyond the cap keeps its nearest part.
                let cap = cap as i128;
                let least = lo.lo.max(if hi.lo < -cap { hi.lo - cap } else { -cap });
                let most = hi.hi.min(if lo.hi > cap { lo.hi + cap } else { cap });
                Interval::new(least, most.max(least))
            }
            Estimate::Binary(operator, parts) => {
                let (a, b) = both(parts);
                a.apply(*operator, b)
            }
            Estimate::Min(parts) => {
                let (a, b) = both(parts);
                a.corners(b, i128::min)
            }
            Estimate::Max(parts) => {
                let (a, b) = both(parts);
                a.corners(b, i128::max)
            }
            Estimate::Abs(inner) => self.of(inner).abs(),
            Estimate::Longest(count) => {
                let least = Int::from(self.of(count).lo).clamped();
                Interval::point(self.caps.all.longest(least, usize::MAX) as i128)
            }
            Estimate::Variety(inner) => {
                let range = self.of(inner);
                Interval::new(
                    1,
                    if range.is_bounded() {
                        range.hi - range.lo + 1
                    } else {
                        INFINITY
                    },
                )
            }
        }
    }
}
