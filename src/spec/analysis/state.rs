//! How actions move the *level* of what is kept: a list's length, or a number's value.

use super::{Analysis, Bounds, Direction, Interval};
use crate::spec::Spec;
use crate::spec::model::{Operator::*, *};

/// The level after an action, where `bounds` knows the levels before it.
pub fn level_after(bounds: &Bounds, action: &Action) -> Interval {
    match (&action.change, change(bounds, action)) {
        (Change::Set(list), _) if bounds.spec.kept[action.kept].is_list => match list {
            Expr::Tuple(columns) => bounds.size(&columns[0]),
            _ => bounds.size(list),
        }
        .unwrap_or(Interval::NATURAL),
        (Change::Set(value), _) => bounds.of(value),
        (_, change) => bounds.level(action.kept).plus(change).max(Interval::ZERO),
    }
}

/// What an action adds to the level.
fn change(bounds: &Bounds, action: &Action) -> Interval {
    let is_own =
        |side: &Expr| *side == Expr::Kept(action.kept) && !bounds.spec.kept[action.kept].is_list;
    match &action.change {
        Change::Add(_) => Interval::ONE,
        Change::Remove(_, times) => bounds.of(times).max(Interval::ZERO).negated(),
        Change::SetAt(..) => Interval::ZERO,
        Change::Set(Expr::Binary(Add, own, step) | Expr::Binary(Add, step, own)) if is_own(own) => {
            bounds.of(step)
        }
        Change::Set(Expr::Binary(Subtract, own, step)) if is_own(own) => bounds.of(step).negated(),
        Change::Set(_) => Interval::ANY,
    }
}

/// What one row of a group adds to a level.
pub fn change_in_row(spec: &Spec, group: GroupId, kept: KeptId) -> Interval {
    let of_item = |item: &Item| match item {
        _ if spec.actions_in(item).all(|action| action.kept != kept) => Interval::ZERO,
        Item::Do(id) => change(&Bounds::at_start(spec), &spec.actions[*id]),
        Item::Group(child) => Bounds::at_start(spec)
            .rows(*child)
            .times(change_in_row(spec, *child, kept)),
        Item::OneOf(arms) => {
            let each = arms.iter().map(|&arm| change_in_row(spec, arm, kept));
            each.reduce(Interval::join).unwrap_or(Interval::ZERO)
        }
        _ => Interval::ZERO,
    };
    spec.groups[group]
        .body
        .iter()
        .map(of_item)
        .fold(Interval::ZERO, Interval::plus)
}

pub fn add_facts(spec: &Spec, analysis: &mut Analysis) {
    for (id, facts) in analysis.groups.iter_mut().enumerate() {
        facts.changes_state = spec.changes_state(id);
        // The first thing kept that moves one way decides.
        let mut changes = (0..spec.kept.len())
            .filter(|_| facts.changes_state)
            .map(|kept| change_in_row(spec, id, kept));
        facts.growth = changes.find_map(|change| match (change.lo.signum(), change.hi.signum()) {
            (0.., 1) => Some(Direction::Up),
            (-1, ..=0) => Some(Direction::Down),
            _ => None,
        });
    }
    // `t: last..1e9 then last = t` runs one way, and must leave room for the rows to come.
    for action in &spec.actions {
        let Change::Set(Expr::Field(field)) = action.change else {
            continue;
        };
        let is_last = |part: &Expr| *part == Expr::Kept(action.kept);
        let stated = spec.conditions.iter().find_map(|condition| {
            let (_, operator, other) = condition.test.comparison(|it| *it == Expr::Field(field))?;
            other.contains(&is_last).then_some(operator)
        });
        let trend = match (spec.fields[field].range(), stated) {
            (Some(range), _) if range.lo.contains(&is_last) != range.hi.contains(&is_last) => {
                if range.lo.contains(&is_last) {
                    Direction::Up
                } else {
                    Direction::Down
                }
            }
            (_, Some(Greater | GreaterOrEqual)) => Direction::Up,
            (_, Some(Less | LessOrEqual)) => Direction::Down,
            _ => continue,
        };
        analysis.fields[field].trend = Some(trend);
    }
}
