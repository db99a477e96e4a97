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

/// What each row adds to several sums over the same rows, such as `sum(n) + sum(m)`.
pub fn as_one_sum(spec: &Spec, sums: &Expr) -> Option<PerRow> {
    match sums {
        Expr::Call(Function::Sum, of) if of.len() == 1 => {
            per_row(spec, &of[0]).filter(|it| it.guard.is_none())
        }
        Expr::Binary(sign @ (Operator::Add | Operator::Subtract), left, right) => {
            let (a, b) = (as_one_sum(spec, left)?, as_one_sum(spec, right)?);
            (a.column.path == b.column.path).then(|| PerRow {
                column: std::cmp::max_by_key(a.column, b.column, |it| it.field),
                term: Expr::binary(*sign, a.term, b.term),
                guard: None,
            })
        }
        _ => None,
    }
}

/// `c`, if this is just `k + c` for the variable at this depth.
fn shift(index: &Expr, depth: usize) -> Option<i64> {
    let amount = |it: &Expr| i32::try_from(it.constant()?.small()?).ok().map(i64::from);
    match index {
        Expr::Binary(Operator::Add, left, right) => Some(shift(left, depth)? + amount(right)?),
        Expr::Binary(Operator::Subtract, left, right) => Some(shift(left, depth)? - amount(right)?),
        _ => (*index == Expr::Variable(depth)).then_some(0),
    }
}

/// Takes the last term out of each `sum(a[1..k])`, where it always has one.
fn split_sums(body: &Expr, first_turn: &Expr) -> Expr {
    body.replace(&|part| {
        let Expr::Call(Function::Sum, of) = part else {
            return None;
        };
        let [Expr::For(range, term)] = &of[..] else {
            return None;
        };
        let is_simple = !term.contains(&|it| matches!(it, Expr::For(..) | Expr::Variable(0)))
            && !term.contains(&|it| {
                it.column()
                    .is_some_and(|it| it.indices.len() < it.path.len())
            });
        (is_simple && first_turn.constant()? + shift(&range.hi, 0)? >= *range.lo.constant()?)
            .then_some(())?;
        let before = RangeExpr::new(
            range.lo.clone(),
            Expr::binary(Operator::Subtract, range.hi.clone(), Expr::number(1)),
        );
        let last = term.replace(&|it| (*it == Expr::Variable(1)).then(|| range.hi.clone()));
        let earlier = Expr::Call(Function::Sum, vec![Expr::For(before.into(), term.clone())]);
        Some(Expr::binary(Operator::Add, earlier, last))
    })
}

/// Notes how far past `k` each mention of the group's columns reaches, and whether an inner `for`
/// makes it. Fails on one that may reach anywhere.
fn find_reaches(
    expr: &Expr,
    is_inside: &impl Fn(&ColumnRef) -> bool,
    inner: Option<&RangeExpr>,
    found: &mut Vec<(i64, bool)>,
) -> Option<()> {
    match (expr, inner) {
        (Expr::Column(column), _) if is_inside(column) => {
            let ([index], 1) = (&column.indices[..], column.path.len()) else {
                return None;
            };
            let by_inner = || Some(shift(index, 1)? + shift(&inner?.hi, 0)?);
            found.push((shift(index, 0).or_else(by_inner)?, inner.is_some()));
            Some(())
        }
        (Expr::For(range, _), None) => (expr.children().into_iter())
            .try_for_each(|it| find_reaches(it, is_inside, Some(range), found)),
        (Expr::For(..), _) => None,
        _ => (expr.children().into_iter())
            .try_for_each(|it| find_reaches(it, is_inside, inner, found)),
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
    let (body, mut reaches) = (split_sums(body, &range.lo), Vec::new());
    find_reaches(&body, &inside, None, &mut reaches)?;
    // An inner `for` may only go over earlier rows.
    let (furthest, false) = reaches.into_iter().max()? else {
        return None;
    };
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
        Expr::Column(column)
            if inside(column) && shift(&column.indices[0], 0) == Some(furthest) =>
        {
            Some(Expr::Field(column.field))
        }
        Expr::Variable(0) => Some(counter.clone()),
        Expr::Variable(depth) => Some(Expr::Variable(depth - 1)),
        _ => None,
    });
    let to_the_end = is_length(&range.hi) || spec.groups[group].count.exact() == Some(&range.hi);
    let every_row = furthest == 0 && range.lo == Expr::number(1) && to_the_end;
    Some((term, (!every_row).then(|| counter.within(range.clone()))))
}
