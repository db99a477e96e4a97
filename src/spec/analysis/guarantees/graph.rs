//! The predicates on all the edges of a graph. The generator builds such edges whole, and the
//! shrinker contracts them, so there is little to repair.

use rustc_hash::FxHashSet;

use super::order::add_lasting;
use super::{Guarantee, group_of};
use crate::spec::Spec;
use crate::spec::analysis::{Analysis, Bounds, Edges, Editor, Interval};
use crate::spec::model::{GraphProperty::*, *};

#[derive(Debug)]
pub struct Graph {
    property: GraphProperty,
    ends: [Expr; 2],
    vertices: RangeExpr,
    root: Option<Expr>,
}

impl Graph {
    fn column(&self, end: usize) -> &ColumnRef {
        self.ends[end].column().expect("resolved as a column")
    }
}

impl Guarantee for Graph {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Call(Function::Graph(property), arguments) = test else {
            return None;
        };
        let [from, to, lo, hi] = [0, 1, 2, 3].map(|index| arguments[index].clone());
        (arguments.len() < 6).then(|| Self {
            root: arguments.get(4).cloned(),
            property: *property,
            ends: [from, to],
            vertices: RangeExpr { lo, hi },
        })
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        // A root that comes after the edges has no value while they are built.
        let root = (self.root.as_ref()).filter(|root| spec.precedes(root, self.column(0).path[0]));
        if !matches!(self.property, Connected | Reachable) && root == self.root.as_ref() {
            add_lasting(spec, condition, &self.ends, analysis);
        }
        let columns = [0, 1].map(|end| self.column(end));
        let mut ends = columns.map(|column| column.field);
        ends.sort_unstable();
        let is_plain = ends[0] != ends[1] && columns.iter().all(|column| column.path.len() == 1);
        let Some(group) = group_of(spec, condition, columns).filter(|_| is_plain) else {
            return;
        };
        let known = &mut analysis.groups[group].edges;
        let edges = known.get_or_insert_with(|| Edges::new(ends, self.vertices.clone()));
        if edges.ends == ends {
            edges.conditions.push(condition);
            edges.connected |= !matches!(self.property, Simple | Acyclic);
            edges.acyclic |= self.property == Acyclic;
            edges.loops &= matches!(self.property, Connected | Reachable);
            if matches!(self.property, Rooted | Reachable) {
                edges.child = Some(usize::from(columns[1].field == ends[1]));
                edges.root = root.cloned();
            }
            if matches!(self.property, Tree | Rooted | Simple) {
                (edges.parallel, edges.antiparallel) = (false, false);
            }
        }
    }

    fn has_room(&self, bounds: &Bounds) -> bool {
        let edges = bounds.size(&self.ends[0]).unwrap_or(Interval::NATURAL);
        let others = bounds
            .of(&self.vertices.hi)
            .minus(bounds.of(&self.vertices.lo));
        let others = others.max(Interval::ZERO);
        match self.property {
            Tree | Rooted => edges.meets(others),
            Connected | Reachable => edges.hi >= others.lo,
            Simple => 2 * edges.lo <= others.times(others.plus(Interval::ONE)).hi,
            Acyclic => edges.lo == 0 || others.hi > 0,
        }
    }

    /// A root that can be changed becomes a vertex that no edge enters.
    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let &Expr::Field(root) = self.root.as_ref()? else {
            return None;
        };
        editor.claim(root)?;
        let [from, to] = [0, 1].map(|end| editor.scope().elements(&self.ends[end]).ok());
        let (from, to) = (from?, FxHashSet::from_iter(to?));
        let found = from
            .iter()
            .find(|vertex| !to.contains(vertex))
            .or(from.get(editor.manner.below(from.len())))?;
        editor.set(root, found.value())
    }
}
