//! A lower bound on what the rest of a partly built input adds to its size.
//!
//! The order of the enumeration is right for any true bound. Its speed needs a close one: if the
//! bound missed one item, every value of an earlier `k: 1..1e9` would be tried before the first find.

use super::facts::Facts;
use super::interval::Interval;
use crate::spec::eval::Scope;
use crate::spec::int::Int;
use crate::spec::model::*;
use crate::spec::size::weight;
use crate::spec::{Size, Spec};

/// How many of a length's least values are tried against the conditions right after it.
const SHAVINGS: usize = 16;

/// A [`Size`] in machine words. Sums and minima of lower bounds in this order are lower bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub items: usize,
    pub weight: i128,
}

impl Cost {
    const ITEM: Cost = Cost {
        items: 1,
        weight: 0,
    };

    fn of_weight(weight: i128) -> Cost {
        Cost { items: 0, weight }
    }

    pub fn plus(self, other: Cost) -> Cost {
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

/// A row that is being built.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub group: GroupId,
    /// The item of the body that is being built.
    pub item: usize,
    /// The rows of the group in this row of its parent, and how many of them are yet to start.
    pub count: usize,
    pub left: usize,
}

/// The open choice, which belongs to the innermost frame's item.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Number(FieldId),
    Rows(GroupId),
    Arm(&'a [GroupId]),
    Length(FieldId),
    /// The caller accounts for the rest of the text.
    Letter,
}

/// What is known of values that are placed, and of those to come.
#[derive(Clone, Default)]
pub(super) struct Knowledge {
    /// A number's value or a text's length, in the current row of its group.
    pub fields: Vec<Interval>,
    /// A group's rows, in the current row of its parent.
    pub counts: Vec<Interval>,
    /// The sum of a column that has been started.
    pub sums: Vec<Option<Interval>>,
}

pub(super) struct Outlook<'a> {
    pub scope: Scope<'a>,
    pub facts: &'a [Facts],
    pub known: &'a mut Knowledge,
    /// The fields before this one have their final values in `scope`, and so have their columns.
    pub settled: FieldId,
}

impl<'a> Outlook<'a> {
    pub fn spec(&self) -> &'a Spec {
        self.scope.spec
    }

    /// `None` if no input can follow. The weight of an open number is left to the caller.
    pub fn rest(&mut self, frames: &[Frame], subject: Subject, range: Interval) -> Option<Cost> {
        let spec = self.spec();
        let mut cost = match subject {
            Subject::Number(field) => {
                self.known.fields[field] = range;
                self.printed(field)
            }
            Subject::Rows(group) => self.rows(group, range)?,
            Subject::Arm(arms) => self.one_of(arms, range)?,
            Subject::Length(field) => {
                let whole = self.field(field)?;
                self.known.fields[field] = range;
                whole.max(Cost::ITEM.times(range.lo))
            }
            Subject::Letter => Cost::default(),
        };
        for (depth, frame) in frames.iter().enumerate().rev() {
            let body = &spec.groups[frame.group].body;
            cost = cost.plus(self.items(&body[frame.item + 1..])?);
            if depth == 0 {
                break;
            }
            self.settled = self.settled.min(spec.first_field(frame.group));
            // From here on a field stands for its whole column, so this runs even with no row left.
            let row = self.row(frame.group)?;
            cost = cost.plus(row.times(frame.left as i128));
            let outer = &frames[depth - 1];
            if let Item::OneOf(arms) = &spec.groups[outer.group].body[outer.item] {
                self.one_of(arms, Interval::NATURAL)?;
            }
            let open =
                |field| matches!(subject, Subject::Number(open) if open == field).then_some(range);
            for &field in &self.facts[frame.group].distinct {
                cost = cost.plus(self.crowding(field, frame, open(field)));
            }
            for &field in &self.facts[frame.group].summed {
                self.known.sums[field] = Some(self.sum(field, frame, open(field)));
            }
        }
        Some(cost)
    }

    /// A field's values so far in a started group, and how many are to come after any open one.
    fn placed(&self, field: FieldId, frame: &Frame, is_open: bool) -> (&'a [Int], usize) {
        let first = self.scope.rows[frame.group] + 1 + frame.left - frame.count;
        let placed = &self.scope.input.numbers(field)[first..];
        (placed, frame.count - placed.len() - usize::from(is_open))
    }

    fn sum(&self, field: FieldId, frame: &Frame, open: Option<Interval>) -> Interval {
        let (placed, to_come) = self.placed(field, frame, open.is_some());
        let rest = self.known.fields[field].times(Interval::point(to_come));
        let placed = placed.iter().map(|value| Interval::between(value, value));
        placed.chain(open).fold(rest, Interval::plus)
    }

    /// What a started column of distinct values must weigh beyond what has been counted.
    fn crowding(&self, field: FieldId, frame: &Frame, open: Option<Interval>) -> Cost {
        let (placed, to_come) = self.placed(field, frame, open.is_some());
        let range = self.known.fields[field];
        let counted = (placed.iter())
            .map(|value| i128::try_from(weight(value).magnitude()).unwrap_or(i128::MAX))
            .chain(open.map(Interval::least_weight))
            .chain([range.least_weight().saturating_mul(to_come as i128)])
            .fold(0, i128::saturating_add);
        Cost::of_weight((range.least_weight_of_distinct(frame.count as i128) - counted).max(0))
    }

    fn printed(&self, field: FieldId) -> Cost {
        Cost::ITEM.times((self.spec().fields[field].visibility == Visibility::Printed).into())
    }

    fn items(&mut self, items: &[Item]) -> Option<Cost> {
        let spec = self.spec();
        let mut total = Cost::default();
        for (index, item) in items.iter().enumerate() {
            total = total.plus(match item {
                Item::Field(field) => {
                    let cost = self.field(*field)?;
                    match spec.fields[*field].role {
                        Role::Length => self.shave(*field, &items[index + 1..]).map(|()| cost)?,
                        _ => cost,
                    }
                }
                Item::Group(group) => {
                    let count = self.range(&spec.groups[*group].count);
                    self.rows(*group, count.meet(Interval::NATURAL))?
                }
                Item::OneOf(arms) => self.one_of(arms, Interval::NATURAL)?,
                Item::Where(_) if self.refutes(item) => return None,
                Item::Word(_) => Cost::ITEM,
                _ => continue,
            });
        }
        Some(total)
    }

    fn refutes(&self, item: &Item) -> bool {
        matches!(item, Item::Where(id) if self.estimate(&self.spec().conditions[*id].test).hi <= 0)
    }

    /// Raises a length's least past what the next conditions refuse, as in `where n % 2 == 0`.
    fn shave(&mut self, field: FieldId, after: &[Item]) -> Option<()> {
        let mut range = self.known.fields[field];
        for _ in 0..if range.lo < 0 { 0 } else { SHAVINGS } {
            self.known.fields[field] = Interval::new(range.lo, range.lo);
            let mut conditions = after
                .iter()
                .take_while(|item| matches!(item, Item::Where(_)));
            if !conditions.any(|item| self.refutes(item)) {
                break;
            }
            range = Interval::new(range.lo + 1, range.hi);
        }
        self.known.fields[field] = range;
        (!range.is_empty()).then_some(())
    }

    fn field(&mut self, field: FieldId) -> Option<Cost> {
        let (range, cost) = match &self.spec().fields[field].domain {
            Domain::Number { bounds, .. } => {
                let range = self.range(bounds);
                let weight = Cost::of_weight(range.least_weight());
                (range, self.printed(field).plus(weight))
            }
            Domain::Text(pattern) => {
                let (length, cost) = self.text(pattern, &pattern.node)?;
                let least = i128::from(!pattern.may_be_empty);
                let length = Interval::new(length.lo.max(least), length.hi);
                (length, cost.max(Cost::ITEM.times(least)))
            }
        };
        self.known.fields[field] = range;
        self.known.sums[field] = None;
        (!range.is_empty()).then_some(cost)
    }

    /// The length and the least cost of a match.
    fn text(&self, pattern: &Pattern, node: &Node) -> Option<(Interval, Cost)> {
        let nothing = (Interval::point(0), Cost::default());
        let text = |node| self.text(pattern, node);
        match node {
            Node::Class(class) => {
                let rank = pattern.ranking.rank(pattern.ranking.plainest(class)?);
                let cost = Cost::ITEM.plus(Cost::of_weight(rank as i128));
                Some((Interval::point(1), cost))
            }
            Node::Sequence(nodes) => nodes.iter().try_fold(nothing, |(length, cost), node| {
                text(node).map(|next| (length.plus(next.0), cost.plus(next.1)))
            }),
            Node::Either(nodes) => {
                (nodes.iter().filter_map(text)).reduce(|a, b| (a.0.join(b.0), a.1.min(b.1)))
            }
            Node::Repeat(inner, count) => {
                let count = self.range(count).meet(Interval::NATURAL);
                match text(inner) {
                    _ if count.is_empty() => None,
                    Some((length, cost)) => Some((length.times(count), cost.times(count.lo))),
                    None => (count.lo == 0).then_some(nothing),
                }
            }
        }
    }

    fn row(&mut self, group: GroupId) -> Option<Cost> {
        let cost = self.items(&self.spec().groups[group].body)?;
        Some(cost.max(Cost::ITEM))
    }

    fn rows(&mut self, group: GroupId, mut count: Interval) -> Option<Cost> {
        if let Some(vertices) = &self.facts[group].spans {
            count.lo = count.lo.max(self.vertices_beyond_one(vertices).lo);
        }
        if count.is_empty() {
            return None;
        }
        self.known.counts[group] = count;
        let Some(row) = self.row(group) else {
            self.forget(group);
            self.known.counts[group] = Interval::point(0);
            return (count.lo == 0).then(Cost::default);
        };
        let mut cost = row.times(count.lo);
        for &field in &self.facts[group].distinct {
            let range = self.known.fields[field];
            let counted = range.least_weight().saturating_mul(count.lo);
            let crowding = range.least_weight_of_distinct(count.lo) - counted;
            cost = cost.plus(Cost::of_weight(crowding));
        }
        Some(cost)
    }

    /// The cheapest of the arms whose places are in the range.
    fn one_of(&mut self, arms: &[GroupId], places: Interval) -> Option<Cost> {
        let costs = arms.iter().zip(0..).filter_map(|(&arm, place)| {
            self.settled = self.settled.min(self.spec().first_field(arm));
            self.known.counts[arm] = Interval::MAYBE;
            let cost = self.row(arm);
            if cost.is_none() {
                self.forget(arm);
            }
            cost.filter(|_| places.lo <= place && place <= places.hi)
        });
        costs.min()
    }

    /// For a group whose row was abandoned halfway, which leaves stale knowledge of the rest.
    fn forget(&mut self, group: GroupId) {
        let spec = self.spec();
        for inner in (group..spec.groups.len()).filter(|&inner| spec.is_within(inner, group)) {
            self.known.counts[inner] = Interval::NATURAL;
            for &field in &spec.groups[inner].fields {
                self.known.fields[field] = Interval::ANY;
                self.known.sums[field] = None;
            }
        }
    }
}
