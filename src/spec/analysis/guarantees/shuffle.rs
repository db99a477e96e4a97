//! Conditions on `sort(a)`, which leave the order of `a` free.

use rustc_hash::FxHashMap;

use super::Guarantee;
use super::each_row::EachRow;
use super::order::neighbours;
use crate::spec::Spec;
use crate::spec::analysis::cells::Cells;
use crate::spec::analysis::{Analysis, Bounds, Editor};
use crate::spec::eval::{Element, Value};
use crate::spec::model::{Function::*, *};

/// `sort(b) == sort(a)`: one list or text has the elements of another.
#[derive(Debug)]
pub struct Rearranged {
    list: Expr,
    cells: Cells,
    source: Expr,
}

impl Guarantee for Rearranged {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let last = *test.fields().last()?;
        let equation = if let Expr::Call(All, of) = test {
            &of[0]
        } else {
            test
        };
        let cells = |side: &Expr| match side {
            Expr::Call(Ordered, of) => Some((
                of[0].clone(),
                Cells::of(&of[0]).filter(|it| it.field == last)?,
            )),
            _ => None,
        };
        let (side, Operator::Equal, source) = equation.comparison(|side| cells(side).is_some())?
        else {
            return None;
        };
        let ((list, cells), source) = (cells(side)?, source.clone());
        Some(Self {
            list,
            cells,
            source,
        })
    }

    fn has_room(&self, bounds: &Bounds) -> bool {
        // A single value on the other side would be compared to each element.
        let is_whole = self.cells.column.is_none()
            || matches!(&self.source, Expr::Call(Ordered, of) if of[0].column().is_some());
        !is_whole || bounds.length(&self.list).meets(bounds.length(&self.source))
    }

    /// Keeps each element that the source has to spare, and fills the other places with what is left.
    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let (field, rows) = (self.cells.field, editor.claim_rows(&self.cells)?);
        let items = |list: &Expr| {
            let list = editor.scope().value(list).ok()?;
            let single = |index| {
                list.get(index)
                    .filter(|it| !it.is_list())
                    .map(|it| Element::of(&it))
            };
            (0..list.len()).map(single).collect::<Option<Vec<_>>>()
        };
        let (mut own, source) = (items(&self.list)?, items(&self.source)?);
        (own.len() == source.len()).then_some(())?;
        let mut spare: FxHashMap<&Element, usize> = FxHashMap::default();
        source
            .iter()
            .for_each(|it| *spare.entry(it).or_default() += 1);
        let mut take = |it: &Element| {
            spare
                .get_mut(it)
                .filter(|left| **left > 0)
                .map(|left| *left -= 1)
                .is_some()
        };
        let wrong: Vec<usize> = (0..own.len()).filter(|&place| !take(&own[place])).collect();
        let left = editor.manner.order(source.iter().filter(|it| take(it)));
        for (&place, element) in wrong.iter().zip(left) {
            own[place] = element.clone();
        }
        if self.cells.column.is_none() {
            let text: String = own
                .iter()
                .map(|letter| letter.value().as_text().to_owned())
                .collect();
            return editor.set(field, Value::text(text));
        }
        (rows.len() == own.len()).then_some(())?;
        wrong
            .into_iter()
            .try_for_each(|place| editor.set_at(field, rows.start + place, own[place].value()))
    }
}

/// `all(sort(r)[k] < sort(l)[k+1] for k in …)`, which rows meet if they meet it without `sort`, in order.
#[derive(Debug)]
pub struct IfSorted(Vec<EachRow>);

impl Guarantee for IfSorted {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let sorted = |part: &Expr| match part {
            Expr::Call(At, of) if let [Expr::Call(Ordered, list), index] = &of[..] => Some((
                list[0].column().filter(|it| it.indices.is_empty())?.clone(),
                index.clone(),
            )),
            _ => None,
        };
        let mut mentions = Vec::new();
        test.walk(&mut |part| mentions.extend(sorted(part)));
        let plain = test.replace(&|part| {
            let (column, index) = sorted(part)?;
            Some(Expr::Column(ColumnRef {
                indices: vec![index],
                ..column
            }))
        });
        let (first, index) = mentions.first()?;
        // What is said of each element alone does not need them in order.
        let has_neighbours = mentions.iter().any(|it| it.1 != *index);
        let order = neighbours(&Expr::Column(first.clone()), false).filter(|_| has_neighbours);
        let rules = order
            .iter()
            .chain([&plain])
            .map(|it| EachRow::recognise(spec, it));
        rules.collect::<Option<_>>().map(Self)
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        for each in &self.0 {
            if let Some((group, rule)) = each.rule(spec, condition, analysis) {
                analysis.groups[group].rules_if_sorted.push(rule);
            }
        }
    }
}
