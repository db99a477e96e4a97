//! Restates an expression over whole columns for one row, so that it can be met row by row.

use crate::spec::Spec;
use crate::spec::model::*;

#[derive(Clone, Debug)]
pub struct PerRow {
    /// The whole column of the last field that the list mentions.
    pub column: ColumnRef,
    /// The element that one of its rows gives.
    pub term: Expr,
    /// False in rows that give none, as the first does for `a[k] < a[k+1]`.
    pub guard: Option<Expr>,
}

pub fn per_row(spec: &Spec, list: &Expr) -> Option<PerRow> {
    let field = *list.fields().last()?;
    let mut path = None;
    list.walk(&mut |expr| match expr {
        Expr::Column(column) if column.field == field => path = Some(&column.path),
        _ => {}
    });
    let (path, group) = (path?.clone(), spec.fields[field].group);
    let (term, guard) = match list {
        Expr::For(range, body) if path.len() == 1 => unroll(spec, range, body, group)?,
        _ => (
            spec.for_one_row(list, spec.groups[path[0]].parent, group)?,
            None,
        ),
    };
    let column = ColumnRef::whole(field, path);
    Some(PerRow {
        column,
        term,
        guard,
    })
}

/// `c`, if the column is indexed by just `k + c`.
fn shift(column: &ColumnRef) -> Option<i64> {
    match &column.indices[..] {
        [Expr::Variable(0)] => Some(0),
        [Expr::Binary(operator, left, right)] if **left == Expr::Variable(0) => {
            let amount = i64::from(i32::try_from(right.constant()?.small()?).ok()?);
            match operator {
                Operator::Add => Some(amount),
                Operator::Subtract => Some(-amount),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Lets the furthest element that the body mentions be the current row's.
fn unroll(
    spec: &Spec,
    range: &RangeExpr,
    body: &Expr,
    group: GroupId,
) -> Option<(Expr, Option<Expr>)> {
    let inside = |column: &ColumnRef| spec.is_within(spec.fields[column.field].group, group);
    let mut shifts = Vec::new();
    body.walk(&mut |expr| match expr {
        Expr::Column(column) if inside(column) => {
            shifts.push(shift(column).filter(|_| column.path == [group]))
        }
        Expr::For(..) => shifts.push(None),
        _ => {}
    });
    let furthest = shifts
        .into_iter()
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .max()?;
    let is_length = |expr: &Expr| {
        let whole = |list: &Expr| matches!(list, Expr::Column(column) if column.path == [group] && column.indices.is_empty());
        matches!(expr, Expr::Call(Function::Len, list) if whole(&list[0]))
    };
    let reads_values = |end: &Expr| {
        let without_lengths = end.replace(&|expr| is_length(expr).then(|| Expr::number(0)));
        without_lengths
            .fields()
            .iter()
            .any(|&field| spec.is_within(spec.fields[field].group, group))
    };
    if reads_values(&range.lo) || reads_values(&range.hi) {
        return None;
    }
    let counter = Expr::binary(
        Operator::Subtract,
        Expr::RowNumber(group),
        Expr::number(furthest),
    );
    let term = body.replace(&|expr| match expr {
        Expr::Column(column) if inside(column) && shift(column) == Some(furthest) => {
            Some(Expr::Field(column.field))
        }
        Expr::Variable(0) => Some(counter.clone()),
        _ => None,
    });
    let to_the_end = is_length(&range.hi) || spec.groups[group].count.exact() == Some(&range.hi);
    let every_row = furthest == 0 && range.lo == Expr::number(1) && to_the_end;
    Some((term, (!every_row).then(|| counter.within(range.clone()))))
}
