//! Finds the columns that are built whole: edges of a graph, and distinct keys.

use super::Plan;
use crate::spec::Spec;
use crate::spec::model::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// Two columns that name vertices, and all that the spec says of them.
#[derive(Clone, Debug)]
pub struct Edges {
    pub ends: [FieldId; 2],
    pub vertices: Bounds,
    /// If not, they may just as well be pairs of indices, and are only sometimes drawn as a graph.
    pub is_required: bool,
    pub connected: bool,
    pub acyclic: bool,
    pub loops: bool,
    /// Whether an edge may occur twice.
    pub parallel: bool,
    /// Whether an edge may also occur reversed.
    pub antiparallel: bool,
    /// From the first end to the second: `u < v` is `Up`.
    pub order: Option<Direction>,
    /// The end that is distinct, as the child is in a rooted tree.
    pub child: Option<usize>,
}

/// The plain columns that `sorted`, `increasing` or `distinct` is about; `-a` and `reversed(a)`
/// run down.
pub fn ordered_columns(lists: &[Expr]) -> Option<(Vec<&ColumnRef>, Direction)> {
    let mut direction = Direction::Up;
    let mut columns: Vec<&ColumnRef> = Vec::new();
    for list in lists {
        let inner = match list {
            Expr::Call(Function::InOrder, tree) => &tree[0],
            Expr::Binary(Operator::Subtract, zero, inner) if **zero == Expr::number(0) => inner,
            Expr::Call(Function::Reversed, inner) => {
                direction = Direction::Down;
                &inner[0]
            }
            other => other,
        };
        let Expr::Column(column) = inner else {
            return None;
        };
        if !column.indices.is_empty()
            || columns
                .first()
                .is_some_and(|first| first.path[0] != column.path[0])
        {
            return None;
        }
        columns.push(column);
    }
    Some((columns, direction))
}

/// Which way `r[k] < l[k+1]` makes values run, once the later one is the current row's.
pub fn trend(test: &Expr) -> Option<Direction> {
    match test.comparison(|side| matches!(side, Expr::Field(_)))? {
        (_, _, earlier) if !earlier.contains(|part| matches!(part, Expr::Column(column) if column.indices.iter().any(|index| !matches!(index, Expr::RowNumber(_))))) => None,
        (_, Operator::Greater | Operator::GreaterOrEqual, _) => Some(Direction::Up),
        (_, Operator::Less | Operator::LessOrEqual, Expr::Column(_)) => Some(Direction::Down),
        _ => None,
    }
}

impl Plan {
    pub(super) fn find_structures(&mut self, spec: &Spec) {
        for (id, condition) in spec.conditions.iter().enumerate() {
            if let Expr::Call(Function::Distinct | Function::Increasing, lists) = &condition.test
                && let Some((columns, _)) = ordered_columns(lists)
                && spec.fields[columns[0].field].visibility != Visibility::TreePlace
            {
                let fields = columns.iter().map(|column| column.field).collect();
                self.groups[columns[0].path[0]].keys.push((fields, id));
            }
        }
        for (id, group) in spec
            .groups
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(_, group)| group.kind != GroupKind::Arm)
        {
            let plan = &mut self.groups[id];
            plan.edges = stated_edges(spec, id).or_else(|| {
                group
                    .fields
                    .windows(2)
                    .find_map(|pair| likely_edges(spec, [pair[0], pair[1]]))
            });
            let Some(edges) = &mut plan.edges else {
                continue;
            };
            refine(spec, edges);
            for (key, _) in &plan.keys {
                match key[..] {
                    [a, b] if [a, b] == edges.ends || [b, a] == edges.ends => {
                        (edges.parallel, edges.is_required) = (false, true)
                    }
                    [end] if edges.connected => {
                        edges.child = edges
                            .child
                            .or(edges.ends.iter().position(|&own| own == end))
                    }
                    _ => {}
                }
            }
            // Other keys on the ends are met by drawing rows again, which a built graph rules out.
            if !edges.is_required && !plan.keys.is_empty() {
                plan.edges = None;
                continue;
            }
            self.has_trees = true;
            self.has_cycles |= group.count.hi.linear().map(|count| count.0)
                != edges.vertices.hi.linear().map(|count| count.0);
        }
        self.has_trees |= self.fields.iter().any(|field| field.is_parent);
    }
}

fn unconstrained(ends: [FieldId; 2], vertices: Bounds) -> Edges {
    Edges {
        ends,
        vertices,
        is_required: false,
        connected: false,
        acyclic: false,
        loops: true,
        parallel: true,
        antiparallel: true,
        order: None,
        child: None,
    }
}

fn stated_edges(spec: &Spec, group: GroupId) -> Option<Edges> {
    let mut found: Option<Edges> = None;
    for condition in &spec.conditions {
        let Expr::Graph {
            property,
            ends,
            vertices,
        } = &condition.test
        else {
            continue;
        };
        let fields = [
            ends[0].field.min(ends[1].field),
            ends[0].field.max(ends[1].field),
        ];
        let is_plain = ends
            .iter()
            .all(|end| end.path == [group] && spec.fields[end.field].role != Role::Length)
            && fields[0] != fields[1];
        if !is_plain || found.as_ref().is_some_and(|edges| edges.ends != fields) {
            continue;
        }
        let edges = found.get_or_insert(Edges {
            is_required: true,
            ..unconstrained(fields, (**vertices).clone())
        });
        edges.connected |= matches!(property, GraphProperty::Tree | GraphProperty::Connected);
        edges.acyclic |= *property == GraphProperty::Acyclic;
        edges.loops &= *property == GraphProperty::Connected;
        if matches!(property, GraphProperty::Tree | GraphProperty::Simple) {
            (edges.parallel, edges.antiparallel) = (false, false);
        }
    }
    // In `u: 1..i, v = i+1` the ranges make the tree by themselves.
    let is_free = |&end: &FieldId| {
        let bounds = spec.fields[end].bounds().expect("a number");
        bounds.exact().is_none()
            && ![&bounds.lo, &bounds.hi]
                .iter()
                .any(|bound| bound.contains(|part| *part == Expr::RowNumber(group)))
    };
    found.filter(|edges| edges.ends.iter().all(is_free))
}

/// `u v: 1..n`, or `u: 1..n, v: u+1..n`.
fn likely_edges(spec: &Spec, ends: [FieldId; 2]) -> Option<Edges> {
    let [first, second] = ends.map(|end| &spec.fields[end]);
    let (a, b) = (first.bounds()?, second.bounds()?);
    let ascends = b.lo.linear() == Some((ends[0], 1.into(), 1.into()));
    let vertices = Bounds {
        lo: a.lo.clone(),
        hi: b.hi.clone(),
    };
    let suits = first.role == Role::Index
        && second.role == Role::Index
        && (a == b || ascends)
        && a.lo.constant().is_some();
    (suits && spec.is_steady(&vertices, first.group)).then(|| unconstrained(ends, vertices))
}

/// Adds what the ranges and the conditions on one row say.
fn refine(spec: &Spec, edges: &mut Edges) {
    let [first, second] = edges.ends;
    let [a, b] = edges
        .ends
        .map(|end| spec.fields[end].bounds().expect("a number"));
    let mut relations = Vec::new();
    let relate = |bound: &Expr, strict, loose| {
        let (_, _, offset) = bound.linear().filter(|linear| linear.0 == first)?;
        Some(if offset.is_zero() { loose } else { strict })
    };
    relations.extend(relate(&b.lo, Operator::Less, Operator::LessOrEqual));
    relations.extend(relate(&b.hi, Operator::Greater, Operator::GreaterOrEqual));
    if let (Some(x), Some(y)) = (a.lo.constant(), b.lo.constant())
        && x != y
    {
        relations.push(if x < y {
            Operator::Less
        } else {
            Operator::Greater
        });
    }
    for condition in &spec.conditions {
        let comparison = condition
            .test
            .comparison(|side| *side == Expr::Field(first));
        relations.extend(
            comparison
                .filter(|(.., other)| **other == Expr::Field(second))
                .map(|(_, operator, _)| operator),
        );
    }
    for relation in relations {
        edges.loops &= matches!(
            relation,
            Operator::LessOrEqual | Operator::GreaterOrEqual | Operator::Equal
        );
        edges.order = match relation {
            Operator::Less | Operator::LessOrEqual => Some(Direction::Up),
            Operator::Greater | Operator::GreaterOrEqual => Some(Direction::Down),
            _ => edges.order,
        };
    }
    edges.antiparallel &= edges.order.is_none() && !edges.acyclic;
}
