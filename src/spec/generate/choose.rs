//! Picks a number or a length that leaves the rest of the input possible.

use super::draw::{Draw, Drawn, Failure, Prefill};
use super::plan::{Demand, Direction, Estimate, Forecast, Interval, Target};
use super::shape::Balance;
use crate::spec::check::Rule;
use crate::spec::int::Int;
use crate::spec::model::{FieldId, Operator, Role, Visibility};

/// How many intervals one search may test.
const FUEL: usize = 300;

impl Draw<'_> {
    pub(super) fn forecast(&self, estimate: &Estimate, trial: Interval) -> Interval {
        self.forecasts.update(|count| count + 1);
        Forecast {
            scope: self.scope(),
            caps: self.caps,
            trial,
        }
        .of(estimate)
    }

    /// What a demand's estimate may be, and what it must be.
    fn weigh(&self, demand: &Demand, trial: Interval) -> Option<(Interval, Interval)> {
        let wanted = match demand.target {
            Target::True => Interval::TRUE,
            Target::Quota(quota) => self.accounts[quota].window?.apply(
                Operator::Subtract,
                Interval::point(self.accounts[quota].spent),
            ),
        };
        Some((self.forecast(&demand.estimate, trial), wanted))
    }

    /// Whether a demand is on a quota that cannot be exceeded just now.
    pub(super) fn is_idle(&self, demand: &Demand) -> bool {
        matches!(demand.target, Target::Quota(quota) if self.accounts[quota].window.is_none())
    }

    /// A demand that no value in `trial` can meet.
    pub(super) fn obstacle<'d>(
        &self,
        demands: &'d [Demand],
        trial: Interval,
    ) -> Option<&'d Demand> {
        demands.iter().find(|demand| {
            self.weigh(demand, trial)
                .is_some_and(|(found, wanted)| !found.meets(wanted))
        })
    }

    /// The first value of `range`, going in `direction`, that the demands are not known to rule out.
    fn first_fit(&self, demands: &[Demand], range: Interval, direction: Direction) -> Option<i128> {
        let start = if direction == Direction::Up {
            range.lo
        } else {
            range.hi
        };
        if self.obstacle(demands, Interval::point(start)).is_none() {
            return Some(start);
        }
        let mut fuel = FUEL;
        self.bisect(demands, range, direction, &mut fuel)
    }

    fn bisect(
        &self,
        demands: &[Demand],
        range: Interval,
        direction: Direction,
        fuel: &mut usize,
    ) -> Option<i128> {
        if self.obstacle(demands, range).is_some() {
            return None;
        }
        *fuel = fuel.saturating_sub(1);
        if range.lo == range.hi || *fuel == 0 {
            return Some(if direction == Direction::Up {
                range.lo
            } else {
                range.hi
            });
        }
        // Short lengths are the common answer, so a long range is split near its start.
        let middle = ((range.lo + range.hi) >> 1).min(if range.lo >= 0 {
            4 * range.lo + 1
        } else {
            range.hi
        });
        let (low, high) = (
            Interval::new(range.lo, middle),
            Interval::new(middle + 1, range.hi),
        );
        let (near, far) = if direction == Direction::Up {
            (low, high)
        } else {
            (high, low)
        };
        self.bisect(demands, near, direction, fuel)
            .or_else(|| self.bisect(demands, far, direction, fuel))
    }

    /// What a demand such as `l < r` allows, which takes no search.
    fn plain_bound(&self, demand: &Demand) -> Option<Interval> {
        let (Target::True, Estimate::Binary(operator, sides)) = (demand.target, &demand.estimate)
        else {
            return None;
        };
        let (operator, other) = match &**sides {
            [Estimate::Trial, other] => (*operator, other),
            [other, Estimate::Trial] => (operator.mirrored()?, other),
            _ => return None,
        };
        (!other.has_trial())
            .then(|| Interval::satisfying(operator, self.forecast(other, Interval::ANY)))
    }

    /// Cuts off the ends of a range that the demands rule out.
    fn trim(&self, demands: &[Demand], lo: Int, hi: Int) -> Drawn<(Int, Int)> {
        let whole = Interval::new(Interval::of(&lo).lo, Interval::of(&hi).hi);
        if !whole.is_bounded() {
            return Ok((lo, hi));
        }
        let plain = demands.iter().filter_map(|demand| self.plain_bound(demand));
        let range = plain.fold(whole, |range, bound| Interval {
            lo: range.lo.max(bound.lo),
            hi: range.hi.min(bound.hi),
        });
        let least = (range.lo <= range.hi)
            .then(|| self.first_fit(demands, range, Direction::Up))
            .flatten();
        let ends = least.and_then(|least| {
            Some((
                least.into(),
                self.first_fit(demands, Interval::new(least, range.hi), Direction::Down)?
                    .into(),
            ))
        });
        ends.ok_or_else(|| {
            let culprit = [whole, Interval::point(whole.lo)]
                .into_iter()
                .find_map(|trial| self.obstacle(demands, trial));
            culprit.unwrap_or(&demands[0]).failure
        })
    }

    /// `value` or the next above it that fits, given that `hi` does.
    fn snap(&self, demands: &[Demand], value: Int, hi: &Int) -> Int {
        let (start, end) = (Interval::of(&value), Interval::of(hi));
        if !start.is_bounded() || !end.is_bounded() {
            return value;
        }
        // Parity and `!=` are met a step away, which bisection would be slow to see.
        let next = (start.lo..=end.hi)
            .take(3)
            .find(|&next| self.obstacle(demands, Interval::point(next)).is_none());
        next.or_else(|| self.first_fit(demands, Interval::new(start.lo, end.hi), Direction::Up))
            .map_or(value, Int::from)
    }

    /// A length in `lo..=hi`, within the caps.
    pub(super) fn choose_length(
        &mut self,
        dimension: usize,
        demands: &[Demand],
        lo: usize,
        hi: usize,
    ) -> Drawn<usize> {
        let hi = self
            .caps
            .at(dimension)
            .longest(lo, hi)
            .min(i64::MAX as usize);
        let (least, most) = self.trim(demands, lo.min(hi).into(), hi.into())?;
        let (least, top) = (
            least.clamped(),
            self.balanced(demands, least.clamped(), most.clamped()),
        );
        let length = self.length_between(least, least.max(top >> self.halvings));
        Ok(self.snap(demands, length.into(), &most).clamped())
    }

    /// The greatest length to aim for, where later lengths draw on the same limit.
    fn balanced(&self, demands: &[Demand], least: usize, most: usize) -> usize {
        let leaves_room = |length: usize| {
            let rivals = demands.iter().filter(|demand| demand.has_rival);
            rivals
                .filter_map(|demand| {
                    Some((
                        demand.target,
                        self.weigh(demand, Interval::point(length as i128))?,
                    ))
                })
                .all(|(target, (found, wanted))| match target {
                    Target::True => found.lo >= 1,
                    Target::Quota(_) => found.hi <= wanted.hi,
                })
        };
        if self.mood.balance == Balance::Earlier || leaves_room(most) {
            return most;
        }
        let (mut modest, mut excessive) = (least, most);
        while modest + 1 < excessive {
            let middle = modest.midpoint(excessive);
            if leaves_room(middle) {
                modest = middle
            } else {
                excessive = middle
            }
        }
        match self.mood.balance {
            Balance::Even => {
                ((modest.max(1) as u128 * most as u128).isqrt() as usize).clamp(least, most)
            }
            _ => modest.max(1).min(most),
        }
    }

    /// The field's range in the current row, within the caps.
    pub(super) fn range(&self, id: FieldId) -> Drawn<(Int, Int)> {
        let field = &self.spec.fields[id];
        let bounds = field
            .bounds()
            .and_then(|bounds| self.scope().bounds(bounds).ok());
        let (lo, hi) = bounds
            .filter(|(lo, hi)| lo <= hi)
            .ok_or(Failure::Broken(Rule::Field(id)))?;
        Ok(self.caps.at(id).range(field, lo, hi))
    }

    pub(super) fn number(&mut self, id: FieldId) -> Drawn {
        let (field, plan) = (&self.spec.fields[id], &self.plan.fields[id]);
        let fits =
            |draw: &Self, value: &Int| draw.obstacle(&plan.demands, Interval::of(value)).is_none();
        match self.prefills[id] {
            Prefill::Fixed => return Ok(()),
            Prefill::Suggested
                if self.retries == 0
                    && fits(self, &self.input.numbers(id)[self.rows[field.group]]) =>
            {
                return Ok(());
            }
            _ => {}
        }
        let (lo, hi) = self.range(id)?;
        let value = if field.visibility == Visibility::TreePlace {
            self.tree_place(id)
        } else if field.role == Role::Length
            && !lo.is_negative()
            && hi.small().is_some()
            && field.places() == 0
        {
            self.choose_length(id, &plan.demands, lo.clamped(), hi.clamped())?
                .into()
        } else if let Some(value) = Some(self.styled_number(id, &lo, &hi))
            .filter(|value| plan.trend.is_none() && fits(self, value))
        {
            value
        } else {
            let (least, most) = self.trim(&plan.demands, lo, hi)?;
            // Values that run one way through the rows leave room for those to come.
            let (index, count) = self.place(field.group);
            let stride = (&most - &least)
                .div_floor(&((count - index) * self.spec.groups[field.group].fields.len()).into());
            let value = match plan.trend {
                Some(Direction::Up) => self.styled_number(id, &least, &(&least + &stride)),
                Some(Direction::Down) => self.styled_number(id, &(&most - &stride), &most),
                None => self.styled_number(id, &least, &most),
            };
            self.snap(&plan.demands, value, &most)
        };
        self.put_number(id, value);
        Ok(())
    }
}
