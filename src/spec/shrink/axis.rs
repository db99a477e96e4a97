//! Finds what shares a length. Removing an element must remove it from all of that at once.

use crate::spec::analysis::Edges;
use crate::spec::model::*;
use crate::spec::{Input, Spec};

/// What decides a length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Number(FieldId),
    /// A list or block whose count is a range.
    Rows(GroupId),
    /// A text whose length is a range.
    Letters(FieldId),
}

/// `slope * source + offset`.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub source: Source,
    pub slope: i64,
    pub offset: i64,
}

/// A number field that names an element.
pub(super) struct Pointer {
    pub field: FieldId,
    /// The name of the first element.
    pub base: i64,
    /// It starts a stretch, like `l` before `r: l..n`.
    pub is_start: bool,
    /// It has a value for each element and no two are equal.
    pub is_permutation: bool,
}

/// A row of elements, such as the n vertices of a graph or the w columns of a grid.
pub(super) struct Axis {
    pub source: Source,
    /// Each row of this group has an instance of the axis.
    pub owner: GroupId,
    pub lists: Vec<(GroupId, Measure)>,
    pub texts: Vec<(FieldId, Measure)>,
    pub pointers: Vec<Pointer>,
    /// The two pointers that join its elements into a graph, by their place in `pointers`.
    pub edges: Option<[usize; 2]>,
    /// A pointer with a value for each element, like a parent.
    pub successor: Option<usize>,
}

impl Axis {
    /// In the order in which they are best shortened: outer before inner, and queries before what
    /// they point at, because few pointers leave more elements free to go.
    pub fn all(spec: &Spec) -> Vec<Axis> {
        let numbers = (0..spec.fields.len()).map(Source::Number);
        let rows = (0..spec.groups.len()).map(Source::Rows);
        let letters = (0..spec.fields.len()).map(Source::Letters);
        let lists: Vec<_> = (0..spec.groups.len())
            .map(|id| of_group(spec, id))
            .collect();
        let texts: Vec<_> = (0..spec.fields.len()).map(|id| of_text(spec, id)).collect();
        let targets: Vec<_> = (0..spec.fields.len()).map(|id| target(spec, id)).collect();
        let sources = numbers.chain(rows).chain(letters);
        let mut axes: Vec<Axis> = sources
            .filter_map(|source| Axis::new(spec, source, [&lists, &texts, &targets]))
            .collect();
        axes.sort_by_key(|axis| {
            // Most of a sparse graph's edges hold it together, so its vertices go first.
            let is_connected = |&(group, _): &(GroupId, Measure)| {
                let edges: &Option<Edges> = &spec.analysis().groups[group].edges;
                edges.as_ref().is_some_and(|edges| edges.connected)
            };
            let has_rows = !axis.lists.is_empty();
            let late = (
                axis.lists.iter().any(is_connected),
                !axis.pointers.is_empty(),
            );
            (axis.owner, late, !has_rows)
        });
        axes
    }

    fn new(spec: &Spec, source: Source, measures: [&[Option<Measure>]; 3]) -> Option<Axis> {
        let [lists, texts, targets] = measures.map(|measures| {
            let known = measures.iter().enumerate();
            let own = known.filter_map(|(id, m)| Some((id, m.filter(|m| m.source == source)?)));
            own.collect::<Vec<_>>()
        });
        let owner = match source {
            Source::Number(field) | Source::Letters(field) => spec.fields[field].group,
            Source::Rows(group) => spec.groups[group].parent,
        };
        let is_listed = |&(field, _): &(FieldId, _)| spec.fields[field].group != owner;
        if lists.is_empty() && texts.is_empty() && !targets.iter().any(is_listed) {
            return None;
        }
        let mut axis = Axis {
            source,
            owner,
            lists,
            texts,
            pointers: Vec::new(),
            edges: None,
            successor: None,
        };
        for &(field, reach) in &targets {
            let follows = |&(other, _): &(FieldId, _)| {
                (spec.fields[other].range()).is_some_and(|b| b.lo.fields().contains(&field))
            };
            axis.pointers.push(Pointer {
                field,
                base: i64::from(reach.offset >= 0 || !may_be_zero(spec, field)),
                is_start: targets.iter().any(follows),
                is_permutation: axis.offset_of(spec, field) == Some(0)
                    && spec.analysis().is_distinct(spec, field),
            });
        }
        axis.edges = axis.find_edges(spec);
        axis.successor = (axis.pointers.iter())
            .position(|pointer| matches!(axis.offset_of(spec, pointer.field), Some(-1 | 0)))
            .filter(|_| axis.edges.is_none());
        Some(axis)
    }

    /// How many more values than elements the field has, if it has about one for each.
    pub fn offset_of(&self, spec: &Spec, field: FieldId) -> Option<i64> {
        let group = spec.fields[field].group;
        let (_, measure) = self.lists.iter().find(|(list, _)| *list == group)?;
        (measure.slope == 1 && spec.groups[group].parent == self.owner).then_some(measure.offset)
    }

    fn find_edges(&self, spec: &Spec) -> Option<[usize; 2]> {
        let place = |field| self.pointers.iter().position(|p| p.field == field);
        // With no predicate, like pointers still look like an edge, unless each element has a pair.
        let is_graph = |edges: &&Edges| {
            let [a, b] = edges.ends.map(|end| &spec.fields[end]);
            let is_list = a.group != self.owner && self.offset_of(spec, edges.ends[0]) != Some(0);
            edges.is_stated() || is_list && a.range() == b.range()
        };
        let all = spec
            .analysis()
            .groups
            .iter()
            .filter_map(|it| it.edges.as_ref());
        (all.filter(is_graph))
            .filter_map(|it| Some((it.is_stated(), [place(it.ends[0])?, place(it.ends[1])?])))
            .min_by_key(|&(is_stated, _)| !is_stated)
            .map(|(_, ends)| ends)
    }

    /// Whether it is the letters of this text field, which nothing else counts.
    pub fn is_text(&self, field: FieldId) -> bool {
        self.source == Source::Letters(field)
    }

    pub fn len(&self, input: &Input, instance: usize) -> usize {
        match self.source {
            Source::Number(field) => input.numbers(field)[instance].clamped(),
            Source::Rows(group) => input.rows(group, instance).len(),
            Source::Letters(field) => input.texts(field)[instance].chars().count(),
        }
    }

    /// The rows of a group that belong to one instance.
    pub fn span(
        &self,
        spec: &Spec,
        input: &Input,
        instance: usize,
        group: GroupId,
    ) -> std::ops::Range<usize> {
        let path = spec.path(self.owner, group).into_iter();
        path.fold(instance..instance + 1, |rows, inner| {
            input.rows_under(inner, rows)
        })
    }
}

impl Measure {
    fn of(source: Source) -> Measure {
        Measure {
            source,
            slope: 1,
            offset: 0,
        }
    }

    /// Lengths fall with their source, and factors are small.
    fn scaled(self, slope: i64, offset: i64) -> Option<Measure> {
        let scaled = Measure {
            source: self.source,
            slope: self.slope.checked_mul(slope)?,
            offset: self.offset.checked_mul(slope)?.checked_add(offset)?,
        };
        ((1..1000).contains(&scaled.slope) && (-1000..1000).contains(&scaled.offset))
            .then_some(scaled)
    }
}

pub(super) fn of_group(spec: &Spec, id: GroupId) -> Option<Measure> {
    let group = &spec.groups[id];
    match group.count.exact() {
        Some(count) => measure(spec, count),
        None => (group.kind != GroupKind::Arm).then_some(Measure::of(Source::Rows(id))),
    }
}

fn of_text(spec: &Spec, id: FieldId) -> Option<Measure> {
    let pattern = spec.fields[id].pattern()?;
    if let Some((field, slope, offset)) = pattern.linear_length() {
        return measure(spec, &Expr::Field(field))?.scaled(slope.small()?, offset.small()?);
    }
    match pattern.as_run().and_then(|(_, count)| count.exact()) {
        Some(count) => measure(spec, count),
        None => (pattern.node.width().is_none()).then_some(Measure::of(Source::Letters(id))),
    }
}

fn measure(spec: &Spec, expr: &Expr) -> Option<Measure> {
    match expr {
        Expr::Field(id) => {
            let derived = spec.fields[*id].range()?.exact();
            (derived.and_then(|value| measure(spec, value)))
                .or(Some(Measure::of(Source::Number(*id))))
        }
        // `1..i` names an earlier element, so in the last row it stops one short of the length.
        Expr::RowNumber(group) => of_group(spec, *group)?.scaled(1, 1),
        Expr::Call(Function::Len, of) => match &of[0] {
            Expr::Field(text) => of_text(spec, *text),
            Expr::Column(list) if list.indices.is_empty() && !spec.is_of_arm(list) => {
                of_group(spec, list.path[0])
            }
            _ => None,
        },
        Expr::Binary(operator, left, right) => {
            let (inner, constant) = match (left.constant(), right.constant(), operator) {
                (_, Some(constant), _) => (left, constant.small()?),
                (Some(constant), _, Operator::Add | Operator::Multiply) => {
                    (right, constant.small()?)
                }
                _ => return None,
            };
            let inner = measure(spec, inner)?;
            match operator {
                Operator::Add => inner.scaled(1, constant),
                Operator::Subtract => inner.scaled(1, constant.checked_neg()?),
                Operator::Multiply => inner.scaled(constant, 0),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The length that bounds a field, if the field can be read as naming one of so many elements.
fn target(spec: &Spec, id: FieldId) -> Option<Measure> {
    let field = &spec.fields[id];
    let is_plain = field.is_printed() && field.places() == 0;
    if !is_plain || field.role == Role::Length || field.is_derived() {
        return None;
    }
    let limits = match &field.range()?.hi {
        Expr::Call(Function::Min, parts) => &parts[..],
        hi => std::slice::from_ref(hi),
    };
    limits.iter().find_map(|limit| {
        let reach = measure(spec, limit).filter(|reach| reach.slope == 1)?;
        match reach.source {
            // `l: 1..r` points where `r` does.
            Source::Number(other) => target(spec, other).or(Some(reach)),
            _ => Some(reach),
        }
    })
}

fn may_be_zero(spec: &Spec, field: FieldId) -> bool {
    spec.fields[field]
        .range()
        .is_some_and(|bounds| match bounds.lo.constant() {
            Some(lo) => lo.clamped() == 0,
            None => (bounds.lo.fields().into_iter()).any(|earlier| may_be_zero(spec, earlier)),
        })
}
