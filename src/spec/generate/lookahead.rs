//! Finds the values of a number or a length that leave the rest of the input possible.

use super::demands::{Demand, Need};
use super::quotas::Accounts;
use super::shape::Balance;
use super::{Drawn, Failure};
use crate::spec::analysis::{Bounds, Direction, Interval, Point, Quantity};
use crate::spec::check::Rule;
use crate::spec::dimension::FieldCaps;
use crate::spec::eval::Scope;
use crate::spec::int::Int;

/// How many intervals one search may test.
const MOST_TESTS: usize = 300;

#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    pub scope: Scope<'a>,
    pub caps: FieldCaps<'a>,
    pub accounts: &'a Accounts,
    pub choice: Quantity,
    pub demands: &'a [Demand],
}

impl<'a> Lookahead<'a> {
    fn with_bounds<T>(self, demand: &Demand, trial: Interval, ask: impl FnOnce(&Bounds) -> T) -> T {
        // Once the steps are spent, the next test or the final check says so.
        self.scope.take_steps(1).ok();
        let (point, assumed) = (
            Point::before(self.scope.spec, self.choice),
            [(self.choice, trial)],
        );
        ask(&Bounds::after(self.scope, point, self.caps)
            .assuming(&assumed)
            .with_levels(demand.follows_action.then_some(&[])))
    }

    /// What a demand's outcome must be, unless it cannot fail just now.
    fn wanted(self, demand: &Demand) -> Option<Interval> {
        match demand.need {
            Need::Fits(total) => self.accounts.left(total),
            _ => Some(Interval::ONE),
        }
    }

    fn outcome(self, demand: &Demand, trial: Interval) -> Interval {
        self.with_bounds(demand, trial, |bounds| {
            demand.outcome(bounds, &self.scope.spec.plan().totals)
        })
    }

    pub fn is_idle(self) -> bool {
        self.demands.iter().all(|it| self.wanted(it).is_none())
    }

    /// A demand that no value in `trial` can meet.
    fn obstacle(self, trial: Interval) -> Option<&'a Demand> {
        let fails = |it: &&Demand| {
            self.wanted(it)
                .is_some_and(|wanted| !self.outcome(it, trial).meets(wanted))
        };
        self.demands.iter().find(fails)
    }

    /// The condition that rules this length out, if one does.
    pub fn condition_against(self, length: usize) -> Option<Rule> {
        match self.obstacle(Interval::point(length as i128))?.failure {
            Failure::Broken(rule @ Rule::Condition(_)) => Some(rule),
            _ => None,
        }
    }

    pub fn allows(self, value: &Int) -> bool {
        self.demands.is_empty() || self.obstacle(Interval::of(value)).is_none()
    }

    /// The first value of `range`, going in `direction`, that the demands are not known to rule out.
    fn first_fit(self, range: Interval, direction: Direction) -> Option<i128> {
        let start = |range: Interval| {
            if direction == Direction::Up {
                range.lo
            } else {
                range.hi
            }
        };
        if self.obstacle(Interval::point(start(range))).is_none() {
            return Some(start(range));
        }
        let (mut waiting, mut tests) = (vec![range], 0);
        while let Some(range) = waiting.pop() {
            if self.obstacle(range).is_some() {
                continue;
            }
            tests += 1;
            if range.lo == range.hi || tests == MOST_TESTS {
                return Some(start(range));
            }
            // Short lengths are the common answer, so a long range is split near its start.
            let near = if range.lo >= 0 {
                4 * range.lo + 1
            } else {
                range.hi
            };
            let middle = ((range.lo + range.hi) >> 1).min(near);
            let (low, high) = (
                Interval::new(range.lo, middle),
                Interval::new(middle + 1, range.hi),
            );
            waiting.extend(if direction == Direction::Up {
                [high, low]
            } else {
                [low, high]
            });
        }
        None
    }

    /// Cuts off the ends of a range that the demands rule out.
    pub fn trim(self, lo: Int, hi: Int) -> Drawn<(Int, Int)> {
        let whole = Interval::between(&lo, &hi);
        if !whole.is_bounded() || self.is_idle() {
            return Ok((lo, hi));
        }
        let solved = self
            .demands
            .iter()
            .filter_map(|demand| match (&demand.need, self.choice) {
                (Need::Holds(test), Quantity::Field(field)) if demand.is_certain() => {
                    Some(self.with_bounds(demand, whole, |it| {
                        it.solve(&test.expr, field, Interval::ONE)
                    }))
                }
                _ => None,
            });
        let range = Some(solved.fold(whole, Interval::meet)).filter(|range| !range.is_empty());
        let ends = range.and_then(|range| {
            let least = self.first_fit(range, Direction::Up)?;
            let most = self.first_fit(Interval::new(least, range.hi), Direction::Down)?;
            Some((least.into(), most.into()))
        });
        ends.ok_or_else(|| {
            let trials = [whole, Interval::point(whole.lo)];
            let culprit = trials.into_iter().find_map(|trial| self.obstacle(trial));
            culprit.unwrap_or(&self.demands[0]).failure
        })
    }

    /// `value` or the next above it that fits, given that `hi` does.
    pub fn snap(self, value: Int, hi: &Int) -> Int {
        let range = Interval::between(&value, hi);
        if !range.is_bounded() {
            return value;
        }
        // Parity and `!=` are met a step away, which bisection would be slow to see.
        let mut next = (range.lo..=range.hi).take(3);
        next.find(|&next| self.obstacle(Interval::point(next)).is_none())
            .or_else(|| self.first_fit(range, Direction::Up))
            .map_or(value, Int::from)
    }

    /// The greatest length to aim for, where later lengths draw on the same limit.
    pub fn balanced(self, balance: Balance, least: usize, most: usize) -> usize {
        let leaves_room = |length: usize| {
            (self.demands.iter().filter(|demand| demand.has_rival)).all(|demand| {
                let outcome = || self.outcome(demand, Interval::point(length as i128));
                self.wanted(demand).is_none_or(|wanted| match demand.need {
                    Need::Fits(_) => outcome().hi <= wanted.hi,
                    _ => outcome().lo >= 1,
                })
            })
        };
        if balance == Balance::Earlier || leaves_room(most) {
            return most;
        }
        let (mut modest, mut excessive) = (least, most);
        while modest + 1 < excessive {
            let middle = modest.midpoint(excessive);
            *(if leaves_room(middle) {
                &mut modest
            } else {
                &mut excessive
            }) = middle;
        }
        match balance {
            Balance::Even => {
                ((modest.max(1) as u128 * most as u128).isqrt() as usize).clamp(least, most)
            }
            _ => modest.max(1).min(most),
        }
    }
}
