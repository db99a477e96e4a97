//! Two columns that name vertices, and all that a spec says of them.

use super::{Direction, GroupFacts};
use crate::spec::Spec;
use crate::spec::model::{Operator::*, *};

#[derive(Clone, Debug)]
pub struct Edges {
    /// In the order in which they are declared.
    pub ends: [FieldId; 2],
    pub vertices: RangeExpr,
    /// The conditions that speak of them. With none they may just as well be pairs of indices.
    pub conditions: Vec<ConditionId>,
    pub connected: bool,
    pub acyclic: bool,
    pub loops: bool,
    /// Whether an edge may occur twice.
    pub parallel: bool,
    /// Whether an edge may also occur reversed.
    pub antiparallel: bool,
    /// From the first end to the second: `u < v` is `Up`.
    pub order: Option<Direction>,
    /// The end that lies further from the root, as the child does in a rooted tree.
    pub child: Option<usize>,
    /// The vertex from which all others are reached, if that is known before the edges.
    pub root: Option<Expr>,
}

impl Edges {
    pub(super) fn new(ends: [FieldId; 2], vertices: RangeExpr) -> Edges {
        Edges {
            ends,
            vertices,
            conditions: Vec::new(),
            connected: false,
            acyclic: false,
            loops: true,
            parallel: true,
            antiparallel: true,
            order: None,
            child: None,
            root: None,
        }
    }

    pub fn is_stated(&self) -> bool {
        !self.conditions.is_empty()
    }

    /// `u v: 1..n`, or `u: 1..n, v: u+1..n`.
    fn likely(spec: &Spec, ends: [FieldId; 2]) -> Option<Edges> {
        let [first, second] = ends.map(|end| &spec.fields[end]);
        let (a, b) = (first.range()?, second.range()?);
        let ascends = b.lo.linear() == Some((ends[0], 1.into(), 1.into()));
        let (lo, hi) = (a.lo.clone(), b.hi.clone());
        let suits = [first.role, second.role] == [Role::Index; 2]
            && (a == b || ascends)
            && lo.constant().is_some();
        let vertices = RangeExpr { lo, hi };
        (suits && spec.is_steady(&vertices, first.group)).then(|| Edges::new(ends, vertices))
    }

    /// How the first end compares to the second, by the ranges and the conditions on one row.
    fn relations(&self, spec: &Spec) -> Vec<Operator> {
        let [first, second] = self.ends;
        let [a, b] = (self.ends).map(|end| spec.fields[end].range().expect("a number"));
        let by_range = |end: &Expr, strict, loose| {
            let (_, _, offset) = end.linear().filter(|linear| linear.0 == first)?;
            Some(if offset.is_zero() { loose } else { strict })
        };
        let least = (a.lo.constant().zip(b.lo.constant())).filter(|(x, y)| x != y);
        let stated = spec.conditions.iter().map(|condition| {
            let (_, operator, other) =
                (condition.test).comparison(|it| *it == Expr::Field(first))?;
            (*other == Expr::Field(second)).then_some(operator)
        });
        let implied = [
            by_range(&b.lo, Less, LessOrEqual),
            by_range(&b.hi, Greater, GreaterOrEqual),
            least.map(|(x, y)| if x < y { Less } else { Greater }),
        ];
        implied.into_iter().chain(stated).flatten().collect()
    }
}

/// Finds edges that no predicate names, and adds what the ranges and the keys say.
pub(super) fn complete(spec: &Spec, id: GroupId, facts: &mut GroupFacts) {
    let group = &spec.groups[id];
    if facts.edges.is_none() && group.kind != GroupKind::Arm {
        let mut pairs = group.fields.windows(2);
        facts.edges = pairs.find_map(|pair| Edges::likely(spec, [pair[0], pair[1]]));
    }
    let Some(edges) = &mut facts.edges else {
        return;
    };
    for relation in edges.relations(spec) {
        edges.loops &= matches!(relation, LessOrEqual | GreaterOrEqual | Equal);
        edges.order = match relation {
            Less | LessOrEqual => Some(Direction::Up),
            Greater | GreaterOrEqual => Some(Direction::Down),
            _ => edges.order,
        };
    }
    edges.antiparallel &= edges.order.is_none() && !edges.acyclic;
    for key in &facts.keys {
        match key.fields[..] {
            [a, b] if [a, b] == edges.ends || [b, a] == edges.ends => {
                edges.parallel = false;
                edges.conditions.push(key.condition);
            }
            [end] if edges.connected && edges.ends.contains(&end) => {
                edges.child.get_or_insert(usize::from(edges.ends[1] == end));
                edges.conditions.push(key.condition);
            }
            _ => {}
        }
    }
}
