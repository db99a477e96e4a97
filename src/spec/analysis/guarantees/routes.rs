//! That there is a way between two vertices, or from each vertex to the root.

use rustc_hash::FxHashSet;

use super::{Guarantee, group_of};
use crate::spec::Spec;
use crate::spec::analysis::cells::Cells;
use crate::spec::analysis::{Analysis, Bounds, Editor};
use crate::spec::eval::{Parents, reached};
use crate::spec::model::*;

/// How many edges or parents are tried, where the rows have conditions of their own.
const MOST_TRIES: usize = 30;

/// `reachable(u, v, s, t)` and `connected(u, v, s, t)`.
#[derive(Debug)]
pub struct Path {
    ends: [Cells; 2],
    start: Expr,
    goal: Expr,
    is_directed: bool,
}

impl Guarantee for Path {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Call(Function::Graph(property), arguments) = test else {
            return None;
        };
        let [from, to, _, _, start, goal] = &arguments[..] else {
            return None;
        };
        Some(Self {
            ends: [Cells::of(from)?, Cells::of(to)?],
            start: start.clone(),
            goal: goal.clone(),
            is_directed: *property == GraphProperty::Reachable,
        })
    }

    fn has_room(&self, bounds: &Bounds) -> bool {
        let edges = self.ends[0]
            .column
            .as_ref()
            .and_then(|it| bounds.size(&Expr::Column(it.clone())));
        edges.is_none_or(|edges| edges.hi > 0)
            || bounds.of(&self.start).meets(bounds.of(&self.goal))
    }

    /// Moves a goal that comes after the edges, or else an edge that neither side needs.
    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let (start, goal) = (editor.number(&self.start)?, editor.number(&self.goal)?);
        let [first, second] = self.ends.each_ref().map(|end| {
            Some(editor.scope().input.numbers(end.field)[end.rows(editor.scope())?].to_vec())
        });
        let (first, second) = (first?, second?);
        editor
            .scope()
            .take_steps(4 * first.len())
            .ok()
            .filter(|()| first.len() == second.len())?;
        let near = reached([&first, &second], &start, self.is_directed);
        if let Expr::Field(field) = self.goal
            && field > self.ends[1].field
        {
            editor.claim(field)?;
            let other = near.len() - 1 - editor.manner.below(near.len() - 1);
            return editor.set(field, near[other].0.clone());
        }
        let far = reached([&second, &first], &goal, self.is_directed);
        let needed: FxHashSet<usize> = near.iter().chain(&far).filter_map(|it| it.1).collect();
        let (rows, [from, to]) = (
            editor.claim_rows(&self.ends[1])?,
            self.ends.each_ref().map(|it| it.field),
        );
        let spare: Vec<usize> = (0..rows.len())
            .filter(|edge| !needed.contains(edge))
            .collect();
        (editor.spec.fields[from].group == editor.spec.fields[to].group && !rows.is_empty())
            .then_some(())?;
        (0..MOST_TRIES).find_map(|round| {
            let mut pick = |len: usize| (editor.manner.below(len) + round / 2) % len;
            // With no edge to spare, one goes straight from the start to the goal.
            let (edge, mut ends) = match spare.len() {
                0 => (pick(rows.len()), [&start, &goal]),
                len => (
                    spare[pick(len)],
                    [near[pick(near.len())].0, far[pick(far.len())].0],
                ),
            };
            ends.rotate_left(usize::from(!self.is_directed) * (round % 2));
            editor.visit(from, rows.start + edge);
            editor.set_together([(from, ends[0].clone().into()), (to, ends[1].clone().into())])
        })
    }
}

/// `rooted(parents)`, with its arguments.
#[derive(Debug)]
pub struct ParentList(Vec<Expr>);

impl Guarantee for ParentList {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        match test {
            Expr::Call(Function::Parents, arguments) => Some(Self(arguments.clone())),
            _ => None,
        }
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        let column = self.0[0].column().filter(|it| it.path.len() == 1);
        let group = group_of(spec, condition, column);
        if let Some(group) =
            group.filter(|&group| self.0[1..].iter().all(|it| spec.precedes(it, group)))
        {
            // `parent[r] == -1` beside it says where the root is.
            let place = spec.conditions.iter().find_map(|other| {
                let (element, Operator::Equal, mark) =
                    other.test.comparison(|it| it.column().is_some())?
                else {
                    return None;
                };
                let ColumnRef { field, indices, .. } = element.column()?;
                let is_root = *field == column?.field && Some(mark) == self.0.get(2);
                indices
                    .first()
                    .filter(|it| is_root && spec.precedes(it, group))
            });
            analysis.groups[group].parents = Some(self.0.iter().chain(place).cloned().collect());
        }
    }

    /// Hangs whatever does not lead to the root from the root.
    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let cells = Cells::of(&self.0[0])?;
        let (field, rows) = (cells.field, editor.claim_rows(&cells)?);
        let mark = self
            .0
            .get(2)
            .map(|it| editor.number(it).ok_or(()))
            .transpose()
            .ok()?;
        let mut list = editor.scope().input.numbers(field)[rows.clone()].to_vec();
        if let Some(mark) = mark.as_ref().filter(|mark| !list.contains(mark)) {
            *list.first_mut()? = mark.clone();
            editor.set_at(field, rows.start, mark.clone())?;
        }
        let parents = Parents::new(&list, &editor.number(&self.0[1])?, mark);
        let root = parents
            .root()
            .map_or(&parents.first - 1, |root| parents.first.plus(root));
        (parents.faults().into_iter())
            .try_for_each(|place| editor.set_at(field, rows.start + place, root.clone()))
    }
}
