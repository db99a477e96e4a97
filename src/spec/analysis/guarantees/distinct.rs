//! `distinct(a)` and `distinct(x, y)`, and that part of `increasing(a)`.

use rustc_hash::FxHashSet;

use super::order::{add_lasting, columns_of};
use super::{Guarantee, group_of};
use crate::spec::Spec;
use crate::spec::analysis::cells::Cells;
use crate::spec::analysis::{Analysis, Bounds, Editor, Interval, Key};
use crate::spec::int::Int;
use crate::spec::model::{Function::*, Operator::*, *};
use crate::spec::size::plainest;

#[derive(Debug)]
pub struct Distinct {
    lists: Vec<Expr>,
    columns: Vec<ColumnRef>,
    /// Whether single values are compared, and not whole lists of them.
    is_flat: bool,
    /// Whether they are two of one range that differ in each row, which leaves the second one value less.
    is_loopless: bool,
}

impl Guarantee for Distinct {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Call(Function::Distinct | Increasing, lists) = test else {
            return None;
        };
        let (columns, is_flat) = match &lists[..] {
            [list] if let Some(cells) = part_of(list) => (vec![cells.column?], true),
            _ => {
                let columns = columns_of(lists)?;
                let is_arm = |&group: &GroupId| spec.is_arm(group);
                let is_flat = columns.iter().all(|it| it.path[1..].iter().all(is_arm));
                (columns, is_flat)
            }
        };
        let is_shape = spec.fields[columns[0].field].visibility == Visibility::TreePlace;
        let is_loopless = matches!(&columns[..], [u, v] if {
            let [a, b] = [u, v].map(|end| Expr::Field(end.field));
            let differ = |it: &Condition| {
                matches!(it.test.comparison(|side| *side == a), Some((_, NotEqual | Less | Greater, other)) if *other == b)
                    && it.group == spec.fields[u.field].group
            };
            let [a, b] = [u, v].map(|end| spec.fields[end.field].range());
            a.is_some() && a == b && spec.conditions.iter().any(differ)
        });
        (!is_shape).then_some(Self {
            lists: lists.clone(),
            columns,
            is_flat,
            is_loopless,
        })
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        add_lasting(spec, condition, &self.lists, analysis);
        let group = group_of(spec, condition, &self.columns);
        if let Some(group) = group.filter(|_| part_of(&self.lists[0]).is_none()) {
            let fields = self.columns.iter().map(|column| column.field).collect();
            analysis.groups[group].keys.push(Key { fields, condition });
        }
    }

    fn has_room(&self, bounds: &Bounds) -> bool {
        if !self.is_flat || bounds.is_open(self.columns[0].path[0]) {
            return true;
        }
        let varieties = self.columns.iter().map(|column| {
            let range = bounds.field(column.field);
            match bounds.spec.fields[column.field].pattern() {
                Some(pattern) => texts(bounds, &pattern.node),
                None => range.minus(range).plus(Interval::ONE),
            }
        });
        let others = |next: Interval| next.minus(Interval::point(self.is_loopless.into()));
        let room = varieties.reduce(|room, next| room.times(others(next)));
        (bounds.size(&self.lists[0]).zip(room)).is_none_or(|(count, room)| count.lo <= room.hi)
    }

    /// Gives each repeated number an unused value.
    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let [column] = &self.columns[..] else {
            return None;
        };
        let cells = part_of(&self.lists[0]).or(Cells::of(&Expr::Column(column.clone())));
        let cells = cells.filter(|_| self.is_flat)?;
        let (field, rows) = (cells.field, editor.claim_rows(&cells)?);
        let values = editor
            .scope()
            .input
            .numbers(field)
            .get(rows.clone())?
            .to_vec();
        let mut used: FxHashSet<Int> = FxHashSet::default();
        let repeats: Vec<_> = (rows.zip(values))
            .filter(|(_, it)| !used.insert(it.clone()))
            .collect();
        editor.visit(field, repeats.first()?.0);
        let (lo, hi) = editor.range(field)?;
        // As many values as there are rows always hold enough unused ones.
        let wanted = used.len() + repeats.len();
        let start = match editor.manner.is_plain() {
            true => plainest(&lo, &hi),
            false => repeats[0].1.clone(),
        };
        let start = start.min(&hi - &Int::from(wanted - 1)).max(lo);
        let unused = (0..wanted)
            .map(|step| start.plus(step))
            .filter(|it| !used.contains(it));
        let unused: Vec<_> = unused.take(repeats.len()).collect();
        for ((row, _), value) in repeats.into_iter().rev().zip(editor.manner.order(unused)) {
            editor.set_at(field, row, value);
        }
        Some(())
    }
}

/// The cells of `flat(a)` or of a slice, perhaps negated.
fn part_of(list: &Expr) -> Option<Cells> {
    match list {
        Expr::Binary(Subtract, zero, list) if **zero == Expr::number(0) => part_of(list),
        Expr::Call(Flat, _) | Expr::For(..) => Cells::of(list),
        _ => None,
    }
}

/// Its upper end is at least the number of different texts that match.
fn texts(bounds: &Bounds, node: &Node) -> Interval {
    let each = |parts: &[Node], operator, none| {
        (parts.iter()).fold(none, |all: Interval, it| {
            all.apply(operator, texts(bounds, it))
        })
    };
    match node {
        Node::Class(class) => Interval::point(class.len() as i128),
        Node::Sequence(parts) => each(parts, Multiply, Interval::ONE),
        Node::Either(parts) => each(parts, Add, Interval::ZERO),
        Node::Repeat(inner, count) => {
            // Adding "nothing" to the choices covers the shorter repetitions.
            let choices =
                texts(bounds, inner).plus(Interval::point(count.exact().is_none().into()));
            choices.apply(Power, bounds.of(&count.hi).max(Interval::ZERO))
        }
    }
}
