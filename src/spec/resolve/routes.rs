//! The predicates on edges, on lists of parents and on grids.

use super::sorts::{Base, Sort, Typed, mismatch};
use super::{Resolved, Resolver};
use crate::spec::model::{GraphProperty::*, *};
use crate::spec::parse::syntax::{Name, Shape, Term};

pub(super) const PREDICATES: [(&str, GraphProperty); 6] = [
    ("tree", Tree),
    ("simple", Simple),
    ("connected", Connected),
    ("acyclic", Acyclic),
    ("rooted", Rooted),
    ("reachable", Reachable),
];

const COLUMN: Sort = Base::Number(0).at(1);

pub(super) fn predicate(
    resolver: &mut Resolver,
    property: GraphProperty,
    name: &Name,
    arguments: &[Term],
    span: Span,
) -> Resolved<Typed> {
    let mut columns = resolver.columns(&arguments[0])?;
    let (first, mut rest) = (columns[0].clone(), &arguments[1..]);
    if matches!(property, Connected | Reachable)
        && columns.len() == 1
        && (first.1.base == Base::Text || first.1.depth == 2)
    {
        return grid(resolver, property, first, arguments, span);
    }
    if let ([_], [second, later @ ..]) = (&columns[..], rest) {
        let second = resolver.columns(second)?;
        if second[0].1.depth > 0 {
            columns.extend(second);
            rest = later;
        }
    }
    let column = |index: usize| {
        columns
            .get(index)
            .filter(|it| it.1 == COLUMN)
            .and_then(|it| it.0.column())
    };
    let vertices: Vec<Expr> = rest
        .iter()
        .map(|it| resolver.whole_number(it))
        .collect::<Resolved<_>>()?;
    let side = |ends: &[&ColumnRef], function| {
        let each = ends
            .iter()
            .map(|end| outer_end(resolver, &Expr::Field(end.field), function == Function::Max));
        let all = each
            .reduce(|a, b| Some(Expr::extreme(function, a?, b?)))
            .flatten();
        all.ok_or_else(|| {
            span.error("the range of the vertices is unclear")
                .help("declare both ends as in `u v: 1..n`")
        })
    };
    let (function, ends, range) = match (property, column(0), column(1), vertices.len()) {
        (Rooted, Some(parents), None, _) if resolver.spec.is_of_arm(parents) => {
            let error = arguments[0]
                .span
                .error("this list has no parent for some vertices");
            return Err(error.help("mark the root with a number, as in `rooted(p, -1)`"));
        }
        (Rooted, Some(parents), None, 0 | 1) => (
            Function::Parents,
            vec![parents],
            vec![side(&[parents], Function::Max)?],
        ),
        (_, Some(from), Some(to), count) if takes(property, count) => {
            let range = [Function::Min, Function::Max].map(|it| side(&[from, to], it));
            (
                Function::Graph(property),
                vec![from, to],
                range.into_iter().collect::<Resolved<_>>()?,
            )
        }
        _ => {
            let (name, more) = (&name.text, if property == Reachable { ", 1" } else { "" });
            return Err(span.error(format!("`{name}` takes the two columns of the edges' ends{}", further(property)))
                .help(format!("write `where {name}(u, v{more})` after `repeat m {{ u v: 1..n }}` or `edges: [(u v: 1..n); m]`")));
        }
    };
    let all = ends
        .into_iter()
        .cloned()
        .map(Expr::Column)
        .chain(range)
        .chain(vertices);
    Ok((Expr::Call(function, all.collect()), Sort::TRUTH))
}

fn takes(property: GraphProperty, vertices: usize) -> bool {
    matches!(
        (property, vertices),
        (Reachable, 1 | 2) | (Connected, 2) | (Rooted, 1)
    ) || vertices == 0 && property != Reachable
}

fn further(property: GraphProperty) -> &'static str {
    match property {
        Reachable => ", a start, and perhaps a goal",
        Connected => ", and perhaps two vertices",
        Rooted => ", and perhaps the root; or a list of parents",
        _ => "",
    }
}

fn grid(
    resolver: &mut Resolver,
    property: GraphProperty,
    (grid, sort): Typed,
    arguments: &[Term],
    span: Span,
) -> Resolved<Typed> {
    let is_grid = grid.column().is_some()
        && matches!(
            (sort.base, sort.depth),
            (Base::Text, 1 | 2) | (Base::Number(0), 2)
        );
    if !is_grid || arguments.len() != if property == Connected { 2 } else { 4 } {
        return Err(span.error("this takes a grid and what its open cells hold, and for `reachable` a start and a goal")
            .help("write `connected(row, \".\")`, `reachable(row, \".\", \"S\", \"G\")` or `reachable(a, 0, (1, 1), (h, w))`"));
    }
    let mut all = vec![grid];
    for (index, argument) in arguments.iter().enumerate().skip(1) {
        all.push(match &*argument.shape {
            Shape::Tuple(place) if place.len() == 2 && index > 1 => Expr::Tuple(
                place
                    .iter()
                    .map(|it| resolver.whole_number(it))
                    .collect::<Resolved<_>>()?,
            ),
            _ => match resolver.of_base(argument, sort.base)? {
                (_, sort) if sort.depth > 0 && index > 1 => {
                    return Err(mismatch(argument.span, "one value", sort));
                }
                (expr, _) => expr,
            },
        });
    }
    Ok((Expr::Call(Function::Maze, all), Sort::TRUTH))
}

/// The least or greatest that a bound written inside an ended block can be, in terms of what
/// is in scope now: `v: u+1..n` after `u: 1..n` is at least 2.
fn outer_end(resolver: &Resolver, expr: &Expr, upper: bool) -> Option<Expr> {
    let ended = |group: GroupId| !resolver.spec.is_within(resolver.group, group);
    let inner = |expr: &Expr| match expr {
        Expr::Field(field) => ended(resolver.spec.fields[*field].group),
        Expr::RowNumber(group) => ended(*group),
        Expr::Kept(_) => true,
        Expr::Column(column) => ended(resolver.spec.groups[column.path[0]].parent),
        _ => false,
    };
    if !expr.contains(&inner) {
        // It was written outside any `for`, and may now stand in some.
        return Some(expr.replace(&|part| match part {
            Expr::Variable(depth) => Some(Expr::Variable(depth + resolver.loops)),
            _ => None,
        }));
    }
    match expr {
        Expr::Field(field) => {
            let range = resolver.spec.fields[*field].range()?;
            outer_end(resolver, if upper { &range.hi } else { &range.lo }, upper)
        }
        Expr::RowNumber(group) if upper => {
            outer_end(resolver, &resolver.spec.groups[*group].count.hi, true)
        }
        Expr::RowNumber(_) => Some(Expr::number(1)),
        Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right)
            if right.constant().is_some() =>
        {
            Some(Expr::binary(
                *operator,
                outer_end(resolver, left, upper)?,
                (**right).clone(),
            ))
        }
        _ => None,
    }
}
