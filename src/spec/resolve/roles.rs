//! Decides which numbers are lengths, which are indices, and which are plain values.

use crate::spec::Spec;
use crate::spec::model::*;

pub(super) fn assign(spec: &mut Spec) {
    let mut counts: Vec<&RangeExpr> = spec.groups.iter().map(|group| &group.count).collect();
    counts.extend(
        spec.fields
            .iter()
            .filter_map(Field::pattern)
            .flat_map(Pattern::counts),
    );
    // An upper bound alone forces no length: `k: 1..n` stays short however large `n` is.
    let mut lengths: Vec<FieldId> = counts.iter().flat_map(|count| forcing(&count.lo)).collect();
    for condition in &spec.conditions {
        condition.test.walk(&mut |expr| {
            if let Expr::Call(Function::Graph(_), arguments) = expr {
                lengths.extend(forcing(&arguments[3]));
            }
        });
    }
    for action in &spec.actions {
        if let Change::Set(Expr::For(range, _)) = &action.change {
            lengths.extend(forcing(&range.hi));
        }
    }
    let pairs = spec
        .groups
        .iter()
        .skip(1)
        .flat_map(|group| group.fields.windows(2));
    lengths.extend(pairs.filter_map(|pair| places_counted(spec, pair[0], pair[1])));
    while let Some(id) = lengths.pop() {
        let field = &mut spec.fields[id];
        if let Some(range) = field.range().filter(|_| field.role != Role::Length) {
            lengths.extend(forcing(&range.lo));
            field.role = Role::Length;
        }
    }
    for id in 0..spec.fields.len() {
        let field = &spec.fields[id];
        let indexes = match field.source {
            Some(_) => super::picks::origins(spec, id)
                .iter()
                .any(|it| names_index(spec, it)),
            None => field
                .range()
                .is_some_and(|range| is_index_range(spec, range)),
        };
        if field.role == Role::Value && field.places() == 0 && indexes {
            spec.fields[id].role = Role::Index;
        }
    }
}

fn is_index_range(spec: &Spec, range: &RangeExpr) -> bool {
    is_like_length(spec, &range.hi) && is_modest(spec, &range.lo)
}

/// The field may be declared after the one that picks from it, and so have no role yet.
fn names_index(spec: &Spec, origin: &Expr) -> bool {
    match origin {
        Expr::Field(field) | Expr::Column(ColumnRef { field, .. }) => spec.fields[*field]
            .range()
            .is_some_and(|it| is_index_range(spec, it)),
        Expr::For(range, body) => **body == Expr::Variable(0) && is_index_range(spec, range),
        _ => is_like_length(spec, origin),
    }
}

/// In rows of `u v: 1..n` or `l: 1..n, r: l..n`, solutions make a table of size `n`, unless `n`
/// is too large for that and they are coordinates.
fn places_counted(spec: &Spec, first: FieldId, second: FieldId) -> Option<FieldId> {
    const LARGEST_TABLE: u128 = 2_000_000;
    let top = |field: FieldId| Some(spec.fields[field].range()?.hi.linear()?.0);
    let count = top(first).filter(|&count| {
        top(second) == Some(count) && spec.fields[count].group != spec.fields[first].group
    })?;
    let most = spec.fields[count].range()?.hi.constant()?;
    (most.magnitude() <= LARGEST_TABLE && spec.fields[count].places() == 0).then_some(count)
}

/// The fields whose values, not just whose lengths, an expression depends on.
fn forcing(expr: &Expr) -> Vec<FieldId> {
    match expr {
        Expr::Call(Function::Len | Function::Count, _) => Vec::new(),
        Expr::Field(field) => vec![*field],
        Expr::Column(column) => vec![column.field],
        _ => expr.children().into_iter().flat_map(forcing).collect(),
    }
}

/// Whether the expression grows with lengths and is small while they are.
fn is_like_length(spec: &Spec, expr: &Expr) -> bool {
    match expr {
        Expr::Field(field) => spec.fields[*field].role != Role::Value,
        Expr::Column(column) => spec.fields[column.field].role != Role::Value,
        Expr::RowNumber(_) | Expr::Call(Function::Len, _) => true,
        Expr::Call(Function::Min, parts) => parts.iter().any(|part| is_like_length(spec, part)),
        Expr::Binary(Operator::Power, ..) => false,
        Expr::Binary(..) | Expr::Call(Function::Max, _) => {
            let parts = expr.children();
            parts.iter().all(|part| is_modest(spec, part))
                && parts.iter().any(|part| is_like_length(spec, part))
        }
        _ => false,
    }
}

fn is_modest(spec: &Spec, expr: &Expr) -> bool {
    expr.constant()
        .is_some_and(|constant| constant.magnitude() <= 4)
        || is_like_length(spec, expr)
}
