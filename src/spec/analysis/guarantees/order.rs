//! `sorted(a)` and `increasing(a)`, of columns and of a binary tree's walk.

use super::each_row::EachRow;
use super::{Guarantee, group_of};
use crate::spec::Spec;
use crate::spec::analysis::cells::Cells;
use crate::spec::analysis::{Analysis, Editor};
use crate::spec::eval::{Value, in_order};
use crate::spec::model::{Function::*, *};

#[derive(Debug)]
pub struct Order {
    lists: Vec<Expr>,
    columns: Vec<ColumnRef>,
    is_strict: bool,
}

/// `all(a[k] <= a[k+1] for k in 1..len(a)-1)`, for the list `a` or `-a`.
pub fn neighbours(list: &Expr, is_strict: bool) -> Option<Expr> {
    let operator = if is_strict {
        Operator::Less
    } else {
        Operator::LessOrEqual
    };
    let (column, operator) = match list {
        Expr::Binary(_, _, negated) => (negated.column()?, operator.mirrored()?),
        _ => (list.column()?, operator),
    };
    let at = |shift: i64| {
        let indices = vec![Expr::binary(
            Operator::Add,
            Expr::Variable(0),
            Expr::number(shift),
        )];
        Expr::Column(ColumnRef {
            indices,
            ..column.clone()
        })
    };
    let len = Expr::Call(Len, vec![Expr::Column(column.clone())]);
    let (turns, body) = (
        RangeExpr::new(Expr::number(2), len),
        Expr::binary(operator, at(-1), at(0)),
    );
    Some(Expr::Call(All, vec![Expr::For(turns.into(), body.into())]))
}

/// The whole columns of one group that these lists hold, perhaps negated or in another order.
pub fn columns_of(lists: &[Expr]) -> Option<Vec<ColumnRef>> {
    let column = |list: &Expr| match list {
        Expr::Call(InOrder | Reversed, inner) => inner[0].column().cloned(),
        Expr::Binary(Operator::Subtract, zero, inner) if **zero == Expr::number(0) => {
            inner.column().cloned()
        }
        _ => list.column().cloned(),
    };
    let columns: Vec<_> = lists.iter().map(column).collect::<Option<_>>()?;
    let is_alike = |it: &ColumnRef| it.indices.is_empty() && it.path[0] == columns[0].path[0];
    columns.iter().all(is_alike).then_some(columns)
}

/// Notes that a flaw in the first rows of these columns stays, whatever rows follow.
pub fn add_lasting(spec: &Spec, condition: ConditionId, lists: &[Expr], analysis: &mut Analysis) {
    let columns: Option<Vec<_>> = lists.iter().map(Expr::column).collect();
    if let Some(columns) = columns.filter(|all| all.iter().all(|column| column.path.len() == 1))
        && let Some(group) = group_of(spec, condition, columns)
        && !analysis.groups[group].lasting.contains(&condition)
    {
        analysis.groups[group].lasting.push(condition);
    }
}

impl Guarantee for Order {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Call(function @ (Sorted | Increasing), lists) = test else {
            return None;
        };
        let (columns, lists) = (columns_of(lists)?, lists.clone());
        Some(Self {
            lists,
            columns,
            is_strict: *function == Increasing,
        })
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        add_lasting(spec, condition, &self.lists, analysis);
        // Rows that depend on those before them cannot be sorted afterwards.
        let group = self.columns[0].path[0];
        if let [list] = &self.lists[..]
            && analysis.groups[group].changes_state
            && let Some(steps) = neighbours(list, self.is_strict)
            && let Some(each) = EachRow::recognise(spec, &steps)
        {
            each.add_facts(spec, condition, analysis);
        }
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let (spec, scope, group) = (editor.spec, editor.scope(), self.columns[0].path[0]);
        (!spec.analysis().groups[group].changes_state).then_some(())?;
        let rows = (scope.input).rows(group, scope.cursor.rows[spec.groups[group].parent]);
        let unreversed = |list: &Expr| match list {
            Expr::Call(InOrder | Reversed, inner) => scope.value(&inner[0]).map(Value::into_owned),
            _ => scope.value(list).map(Value::into_owned),
        };
        let lists: Vec<_> = self
            .lists
            .iter()
            .map(unreversed)
            .collect::<Result<_, _>>()
            .ok()?;
        let keys: Vec<_> = lists.iter().map(Value::keys).collect();
        keys.iter()
            .all(|key| key.len() == rows.len())
            .then_some(())?;
        let mut order: Vec<usize> = (0..rows.len()).collect();
        // Stable sorts, from the last key to the first.
        for key in keys.iter().rev() {
            order.sort_by_cached_key(|&row| key[row].clone());
        }
        match &self.lists[0] {
            Expr::Call(InOrder, _) => {
                let field = self.columns[0].field;
                let places = &scope.input.numbers(spec.tree_places(field)?)[rows.clone()];
                let nodes = spec.fields[field].range().map(|_| in_order(places))?;
                let values = &mut editor.input_mut().numbers_mut(field)[rows];
                for (node, row) in nodes.into_iter().zip(order) {
                    values[node] = keys[0][row].clone();
                }
                return Some(());
            }
            // Its rows are in level order, which holds the shape.
            _ if spec.groups[group].kind == GroupKind::BinaryTree => return None,
            Expr::Call(Reversed, _) => order.reverse(),
            _ => {}
        }
        editor.input_mut().reorder(spec, group, rows.start, &order);
        Some(())
    }
}

/// The same of values that are only some of their group's: a slice, or those of one alternative.
#[derive(Debug)]
pub struct PartInOrder {
    cells: Cells,
    is_descending: bool,
}

impl Guarantee for PartInOrder {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Call(Sorted | Increasing, lists) = test else {
            return None;
        };
        let (cells, is_descending) = match &lists[..] {
            [Expr::Binary(Operator::Subtract, zero, list)] if **zero == Expr::number(0) => {
                (Cells::of(list)?, true)
            }
            [list] => (Cells::of(list)?, false),
            _ => return None,
        };
        let is_part = cells.slice.is_some() || spec.is_arm(spec.fields[cells.field].group);
        (is_part && cells.column.is_some()).then_some(Self {
            cells,
            is_descending,
        })
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let (field, rows) = (self.cells.field, editor.claim_rows(&self.cells)?);
        let mut values: Vec<_> = rows
            .clone()
            .map(|row| editor.scope().cell(field, row).into_owned())
            .collect();
        values.sort_by(|a, b| {
            if self.is_descending {
                b.order(a)
            } else {
                a.order(b)
            }
        });
        rows.zip(values)
            .try_for_each(|(row, value)| editor.set_at(field, row, value))
    }
}
