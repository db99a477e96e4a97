//! `tree`, `connected`, `simple` and `acyclic`. The generator builds such edges whole, and the
//! shrinker contracts them, so there is nothing to repair.

use super::order::add_lasting;
use super::{Guarantee, group_of};
use crate::spec::Spec;
use crate::spec::analysis::{Analysis, Bounds, Edges, Interval};
use crate::spec::model::{GraphProperty::*, *};

#[derive(Debug)]
pub struct Graph {
    property: GraphProperty,
    ends: [Expr; 2],
    vertices: RangeExpr,
}

impl Guarantee for Graph {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Call(Function::Graph(property), arguments) = test else {
            return None;
        };
        let [from, to, lo, hi] = [0, 1, 2, 3].map(|index| arguments[index].clone());
        Some(Self {
            property: *property,
            ends: [from, to],
            vertices: RangeExpr { lo, hi },
        })
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        if self.property != Connected {
            add_lasting(spec, condition, &self.ends, analysis);
        }
        let columns = self
            .ends
            .each_ref()
            .map(|end| end.column().expect("resolved as a column"));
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
            edges.connected |= matches!(self.property, Tree | Connected);
            edges.acyclic |= self.property == Acyclic;
            edges.loops &= self.property == Connected;
            if matches!(self.property, Tree | Simple) {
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
            Tree => edges.meets(others),
            Connected => edges.hi >= others.lo,
            Simple => 2 * edges.lo <= others.times(others.plus(Interval::ONE)).hi,
            Acyclic => edges.lo == 0 || others.hi > 0,
        }
    }
}
