//! A lower bound on what the rest of a partly built input adds to its size.
//!
//! The order of the enumeration is right for any true bound. Its speed needs a close one: if the
//! bound missed one item, every value of an earlier `k: 1..1e9` would be tried before the first find.

use crate::spec::analysis::{Analysis, Bounds, Interval, Point, Quantity, Test, level_after};
use crate::spec::dimension::FieldCaps;
use crate::spec::eval::Scope;
use crate::spec::model::*;
use crate::spec::{Caps, Size, Spec};

/// How many of a length's least values are tried against the conditions right after it.
const LEAST_VALUES: usize = 16;
/// How many rows that change the state are followed one by one, and in how many ways at once.
const FOLLOWED_ROWS: i128 = 12;
const MOST_WAYS: usize = 32;

/// A [`Size`] in machine words. Sums and minima of lower bounds in this order are lower bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    items: usize,
    weight: i128,
}

impl Cost {
    const ITEM: Cost = Cost {
        items: 1,
        weight: 0,
    };

    fn of_weight(weight: i128) -> Cost {
        Cost { items: 0, weight }
    }

    fn plus(self, other: Cost) -> Cost {
        Cost {
            items: self.items.saturating_add(other.items),
            weight: self.weight.saturating_add(other.weight),
        }
    }

    fn times(self, count: i128) -> Cost {
        Cost {
            items: (self.items).saturating_mul(count.try_into().unwrap_or(usize::MAX)),
            weight: self.weight.saturating_mul(count),
        }
    }

    pub fn after(self, spent: &Size) -> Size {
        Size {
            items: spent.items.saturating_add(self.items),
            weight: &spent.weight + &self.weight.into(),
        }
    }
}

/// A row that is being built, and the item of its body that is.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub group: GroupId,
    pub item: usize,
}

/// The open choice, which belongs to the innermost frame's item.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Number(FieldId),
    Rows(GroupId),
    Arm(&'a [GroupId]),
    Length(FieldId),
    /// In a text of this length. The caller accounts for the rest of it.
    Letter(FieldId, usize),
}

pub(super) struct LeastCost<'a> {
    spec: &'a Spec,
    analysis: &'a Analysis,
    scope: Scope<'a>,
    point: Point,
    /// What has been worked out of the things after the point.
    assumed: &'a mut Vec<(Quantity, Interval)>,
    /// The levels of what is kept, once an action has been passed.
    levels: Option<Levels>,
    /// An alternative that is taken for the only one.
    forced: Option<GroupId>,
}

type Levels = Vec<Interval>;

impl<'a> LeastCost<'a> {
    /// `None` if no input can follow. The weight of an open number is left to the caller.
    pub fn of_rest(
        scope: Scope<'a>,
        frames: &[Frame],
        (subject, range): (Subject, Interval),
        scratch: &'a mut Vec<(Quantity, Interval)>,
    ) -> Option<Cost> {
        let (spec, analysis) = (scope.spec, scope.spec.analysis());
        let point = Point::before(
            spec,
            match subject {
                Subject::Number(id) | Subject::Length(id) | Subject::Letter(id, _) => {
                    Quantity::Field(id)
                }
                Subject::Rows(group) => Quantity::Rows(group),
                Subject::Arm(arms) => Quantity::Rows(arms[0]),
            },
        );
        scratch.clear();
        let mut least = LeastCost {
            spec,
            analysis,
            scope,
            point,
            assumed: scratch,
            levels: None,
            forced: None,
        };
        let mut cost = least.subject(subject, range)?;
        for frame in frames.iter().rev() {
            cost = cost.plus(least.items(frame.group, frame.item + 1)?);
            if frame.group != ROOT {
                cost = cost.plus(least.later_rows(frame.group, subject, range)?);
            }
        }
        Some(cost)
    }

    fn bounds(&self) -> Bounds<'_> {
        Bounds::after(self.scope, self.point, FieldCaps::uniform(Caps::NONE))
            .assuming(self.assumed)
            .with_levels(self.levels.as_deref())
    }

    fn assume(&mut self, quantity: Quantity, interval: Interval) -> Option<()> {
        self.assumed.push((quantity, interval));
        (!interval.is_empty()).then_some(())
    }

    fn subject(&mut self, subject: Subject, range: Interval) -> Option<Cost> {
        let (field, range, cost) = match subject {
            Subject::Rows(group) => return self.rows(group, range),
            Subject::Arm(arms) => return self.one_of(arms, range),
            Subject::Number(field) => (field, range, self.printed(field)),
            Subject::Length(field) => (
                field,
                range,
                self.field(field)?.max(Cost::ITEM.times(range.lo)),
            ),
            Subject::Letter(field, length) => {
                (field, Interval::point(length as i128), Cost::default())
            }
        };
        self.assume(Quantity::Field(field), range).map(|()| cost)
    }

    /// The rows of a group after the current one. From here on its fields stand for any of its rows.
    fn later_rows(&mut self, group: GroupId, subject: Subject, range: Interval) -> Option<Cost> {
        self.point = Point::before(self.spec, Quantity::Rows(group));
        self.assumed.clear();
        if self.spec.is_arm(group) {
            return Some(Cost::default());
        }
        let (index, count) = self.scope.place(group);
        self.assume(Quantity::Rows(group), Interval::point(count as i128))?;
        let mut cost = match count - index - 1 {
            0 => Cost::default(),
            left => self.several_rows(group, index + 1, Interval::point(left as i128))?,
        };
        for &field in &self.spec.groups[group].fields {
            let is_distinct = self.is_distinct(field);
            if !is_distinct && !self.analysis.fields[field].is_summed {
                continue;
            }
            let placed = &self.scope.input.numbers(field)[self.scope.row_of(field) - index..];
            let open = matches!(subject, Subject::Number(open) if open == field).then_some(range);
            let started = placed.iter().map(Interval::of).chain(open);
            let (any, to_come) = (
                self.bounds().field(field),
                (count - placed.len() - open.iter().len()) as i128,
            );
            if is_distinct {
                let counted = (started.clone().map(least_weight)).fold(
                    least_weight(any).saturating_mul(to_come),
                    i128::saturating_add,
                );
                cost = cost.plus(Cost::of_weight(
                    (least_weight_of_distinct(any, count as i128) - counted).max(0),
                ));
            }
            let sum = started.fold(any.times(Interval::point(to_come)), Interval::plus);
            self.assume(Quantity::Sum(field), sum)?;
        }
        Some(cost)
    }

    fn is_distinct(&self, field: FieldId) -> bool {
        self.spec.fields[field].range().is_some() && self.analysis.is_distinct(self.spec, field)
    }

    fn printed(&self, field: FieldId) -> Cost {
        Cost::ITEM.times((self.spec.fields[field].is_printed()).into())
    }

    fn refutes(&self, test: &Test) -> bool {
        self.bounds().truth(test).hi <= 0
    }

    /// A row from its item at `first` on.
    fn items(&mut self, group: GroupId, first: usize) -> Option<Cost> {
        let (spec, analysis, mut total) = (self.spec, self.analysis, Cost::default());
        let items = &spec.groups[group].body[first..];
        for (index, item) in items.iter().enumerate() {
            total = total.plus(match item {
                Item::Field(field) if spec.fields[*field].role == Role::Length => {
                    self.length(*field, &items[index + 1..])?
                }
                Item::Field(field) => self.field(*field)?,
                Item::Group(child) => {
                    self.rows(*child, self.bounds().range(&spec.groups[*child].count))?
                }
                Item::OneOf(arms) => self.one_of(arms, Interval::NATURAL)?,
                Item::Where(id) if self.refutes(&analysis.conditions[*id]) => return None,
                Item::Do(id) => {
                    let (action, mut levels) = (&spec.actions[*id], self.levels());
                    levels[action.kept] = level_after(&self.bounds(), action);
                    self.levels = Some(levels);
                    continue;
                }
                Item::Word(_) => Cost::ITEM,
                _ => continue,
            });
        }
        (!analysis.groups[group]
            .rules
            .iter()
            .any(|rule| self.refutes(rule)))
        .then_some(total)
    }

    /// Raises a length's least past what the next conditions refuse, as in `where n % 2 == 0`.
    fn length(&mut self, field: FieldId, after: &[Item]) -> Option<Cost> {
        let mut range = self.bounds().range(self.spec.fields[field].range()?);
        let conditions = after.iter().map_while(|item| match item {
            Item::Where(id) => Some(&self.analysis.conditions[*id]),
            _ => None,
        });
        for _ in 0..if range.lo < 0 { 0 } else { LEAST_VALUES } {
            self.assumed
                .push((Quantity::Field(field), Interval::point(range.lo)));
            let is_refused = conditions.clone().any(|test| self.refutes(test));
            self.assumed.pop();
            if !is_refused {
                break;
            }
            range = Interval::new(range.lo + 1, range.hi);
        }
        self.number(field, range)
    }

    fn number(&mut self, field: FieldId, range: Interval) -> Option<Cost> {
        self.assume(Quantity::Field(field), range)?;
        Some(
            self.printed(field)
                .plus(Cost::of_weight(least_weight(range))),
        )
    }

    fn field(&mut self, field: FieldId) -> Option<Cost> {
        let bounds = self.bounds();
        let pattern = match &self.spec.fields[field].domain {
            Domain::Number { range, .. } => return self.number(field, bounds.range(range)),
            Domain::Text(pattern) => pattern,
        };
        let count = |count: &RangeExpr| bounds.range(count).lengths();
        let rank = |class: &Class| {
            (
                pattern
                    .ranking
                    .plainest(class)
                    .map_or(0, |c| pattern.ranking.rank(c)),
                0,
            )
        };
        let (shortest, longest) = pattern.node.lengths(count)?;
        let (weight, _) = pattern.node.totals(&rank, &count)?;
        let items = shortest.max(usize::from(!pattern.may_be_empty));
        self.assume(
            Quantity::Field(field),
            Interval::of_lengths((items, longest)),
        )?;
        Some(Cost {
            items,
            weight: weight as i128,
        })
    }

    fn row(&mut self, group: GroupId) -> Option<Cost> {
        Some(self.items(group, 0)?.max(Cost::ITEM))
    }

    fn rows(&mut self, group: GroupId, count: Interval) -> Option<Cost> {
        let mut count = count.meet(Interval::NATURAL);
        let edges = self.analysis.groups[group].edges.as_ref();
        if let Some(edges) = edges.filter(|edges| edges.connected) {
            let others = self
                .bounds()
                .of(&edges.vertices.hi)
                .minus(self.bounds().of(&edges.vertices.lo));
            count.lo = count.lo.max(others.lo);
        }
        self.assume(Quantity::Rows(group), count)?;
        let Some(cost) = self.several_rows(group, 0, count) else {
            self.assume(Quantity::Rows(group), count.meet(Interval::ZERO))?;
            return Some(Cost::default());
        };
        let distinct = self.spec.groups[group]
            .fields
            .iter()
            .filter(|&&it| self.is_distinct(it));
        let crowding = distinct.map(|&field| {
            let range = self.bounds().field(field);
            least_weight_of_distinct(range, count.lo) - least_weight(range).saturating_mul(count.lo)
        });
        Some(crowding.map(Cost::of_weight).fold(cost, Cost::plus))
    }

    fn levels(&self) -> Levels {
        (0..self.spec.kept.len())
            .map(|id| self.bounds().level(id))
            .collect()
    }

    /// Rows of a group after the first `done`. Where they change the state, the cheapest alternative
    /// may not be open to each of them, so every way through them is followed.
    fn several_rows(&mut self, group: GroupId, done: usize, count: Interval) -> Option<Cost> {
        if !self.analysis.groups[group].changes_state {
            return Some(self.row(group)?.times(count.lo));
        }
        let (spec, assumed, outer) = (self.spec, self.assumed.len(), self.forced);
        let arms = spec.groups[group]
            .children
            .iter()
            .copied()
            .filter(|&it| spec.is_arm(it));
        let choices: Vec<_> = arms
            .clone()
            .map(Some)
            .chain(arms.count().eq(&0).then_some(None))
            .collect();
        let (mut ways, mut followed) = (vec![(self.levels(), Cost::default())], 0);
        while followed < count.lo.min(FOLLOWED_ROWS) && ways.len() <= MOST_WAYS {
            followed += 1;
            let mut next: Vec<(Levels, Cost)> = Vec::new();
            for ((levels, spent), &arm) in ways
                .iter()
                .flat_map(|way| choices.iter().map(move |arm| (way, arm)))
            {
                (self.levels, self.forced) = (Some(levels.clone()), arm);
                self.assumed.push((
                    Quantity::RowNumber(group),
                    Interval::point(done as i128 + followed),
                ));
                let cost = self.row(group).map(|row| spent.plus(row));
                self.assumed.truncate(assumed);
                match (
                    cost,
                    next.iter_mut()
                        .find(|way| Some(&way.0) == self.levels.as_ref()),
                ) {
                    (Some(cost), Some(known)) => known.1 = known.1.min(cost),
                    (Some(cost), None) => next.push((self.levels(), cost)),
                    (None, _) => {}
                }
            }
            ways = next;
        }
        let cost = ways.iter().map(|way| way.1).min();
        self.forced = outer;
        self.levels = ways
            .into_iter()
            .map(|way| way.0)
            .reduce(joined)
            .filter(|_| followed == count.hi);
        if self.levels.is_some() {
            return cost;
        }
        // Of the rows past those that were followed, and of what comes after, no level is known.
        self.levels = Some(Vec::new());
        let row = self.row(group);
        self.levels = Some(Vec::new());
        match count.lo - followed {
            0 => cost,
            left => Some(cost?.plus(row?.times(left))),
        }
    }

    /// The cheapest of the arms whose places are in the range.
    fn one_of(&mut self, arms: &[GroupId], places: Interval) -> Option<Cost> {
        let forced = self.forced.filter(|arm| arms.contains(arm));
        let (before, mut after, mut least) = (self.levels.clone(), None, None);
        for (&arm, place) in arms.iter().zip(0..) {
            self.levels.clone_from(&before);
            if places.meets(Interval::point(place))
                && forced.is_none_or(|forced| forced == arm)
                && let Some(cost) = self.row(arm)
            {
                least = Some(cost.min(least.unwrap_or(cost)));
                after = after.into_iter().chain([self.levels()]).reduce(joined);
            }
        }
        let changes = arms
            .iter()
            .any(|&arm| self.analysis.groups[arm].changes_state);
        self.levels = if changes { after } else { before };
        least
    }
}

fn joined(a: Levels, b: Levels) -> Levels {
    a.into_iter().zip(b).map(|(a, b)| a.join(b)).collect()
}

/// The least [`weight`](crate::spec::size::weight) of a value in it.
fn least_weight(range: Interval) -> i128 {
    (2 * range.lo - 1).max(-2 * range.hi).max(0)
}

/// No more than the total weight of this many different values in it.
fn least_weight_of_distinct(range: Interval, count: i128) -> i128 {
    let steps = (count - 1).max(0);
    // Weights of one sign are two apart, and zero is one from its neighbour.
    let climb = match (range.lo.signum(), range.hi.signum()) {
        (-1, 1) => count.saturating_mul(steps) / 2,
        (0, _) => steps.saturating_mul(steps),
        _ => count.saturating_mul(steps),
    };
    least_weight(range)
        .saturating_mul(count)
        .saturating_add(climb)
}
