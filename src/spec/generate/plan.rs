//! What the generator works out once for a spec.

use std::sync::Arc;

use super::demands::{self, Demand};
use super::quotas::SharedTotal;
use crate::spec::Spec;
use crate::spec::analysis::{Edges, Quantity, Test};
use crate::spec::model::*;

#[derive(Debug)]
pub(in crate::spec) struct Plan {
    pub(super) fields: Vec<FieldPlan>,
    pub(super) groups: Vec<GroupPlan>,
    pub(super) totals: Vec<SharedTotal>,
    /// Whether there is any list, block or text.
    pub(super) has_sequences: bool,
    /// Whether some values name vertices.
    pub(super) has_trees: bool,
    /// Whether some graph may have more edges than a tree.
    pub(super) has_cycles: bool,
    pub(super) has_maze: bool,
    /// Whether lengths compete for a limit.
    pub(super) has_rivals: bool,
    pub(super) has_cases: bool,
    /// Whether the choice of an alternative makes some state grow.
    pub(super) has_growth: bool,
}

#[derive(Debug)]
pub(super) struct FieldPlan {
    /// On its value, or on the length of its text.
    pub demands: Vec<Demand>,
    /// Whether its whole column can be drawn ahead of the rows.
    pub is_steady: bool,
    /// Whether it is the `l` of a later `r: l..n`.
    pub starts_range: bool,
    /// Whether some length may be greater when it is.
    pub limits_length: bool,
    /// Whether its range grows with `i`, as a parent's does.
    pub is_parent: bool,
}

#[derive(Debug)]
pub(super) struct GroupPlan {
    pub steps: Vec<Step>,
    /// On its number of rows.
    pub demands: Vec<Demand>,
    /// Its edges, if they can be built whole.
    pub edges: Option<Edges>,
}

#[derive(Debug)]
pub(super) enum Step {
    Field(FieldId),
    Rows(GroupId),
    OneOf(Vec<GroupId>),
    Do(ActionId),
    /// Tests that stand together, and the single value just before them, if there is one.
    Check(Vec<Arc<Test>>, Option<FieldId>),
}

impl Plan {
    pub(super) fn new(spec: &Spec) -> Plan {
        let totals = SharedTotal::all(spec);
        let requirements = demands::requirements(spec);
        let demands = |quantity| demands::on(spec, quantity, &requirements, &totals);
        let fields: Vec<_> = (0..spec.fields.len())
            .map(|id| FieldPlan::new(spec, id, demands(Quantity::Field(id))))
            .collect();
        let groups: Vec<_> = (spec.groups.iter().enumerate())
            .map(|(id, group)| GroupPlan {
                steps: steps(spec, id),
                demands: match group.count.exact().is_none() && group.kind != GroupKind::Arm {
                    true => demands(Quantity::Rows(id)),
                    false => Vec::new(),
                },
                edges: buildable_edges(spec, id),
            })
            .collect();
        let counter = |count: &Expr| count.linear().map(|count| count.0);
        let mut graphs = (groups.iter().zip(&spec.groups))
            .filter_map(|(plan, group)| Some((plan.edges.as_ref()?, group)));
        let mut all_demands = (fields.iter().flat_map(|field| &field.demands))
            .chain(groups.iter().flat_map(|group| &group.demands));
        Plan {
            has_sequences: spec.groups.len() > 1
                || spec.fields.iter().any(|field| field.pattern().is_some()),
            has_trees: graphs.clone().next().is_some()
                || fields.iter().any(|field| field.is_parent)
                || spec.analysis().groups.iter().any(|it| it.parents.is_some())
                || (spec.groups.iter()).any(|group| group.kind == GroupKind::BinaryTree),
            has_cycles: graphs
                .any(|(it, group)| counter(&group.count.hi) != counter(&it.vertices.hi)),
            has_rivals: all_demands.any(Demand::has_stated_rival) || totals[0].may_be_passed(spec),
            has_maze: spec.analysis().has_maze,
            has_cases: spec.packs(),
            has_growth: (spec.analysis().groups.iter().enumerate())
                .any(|(id, it)| spec.is_arm(id) && it.growth.is_some()),
            fields,
            groups,
            totals,
        }
    }
}

fn buildable_edges(spec: &Spec, group: GroupId) -> Option<Edges> {
    let facts = &spec.analysis().groups[group];
    let edges = facts.edges.as_ref()?;
    // In `u: 1..i, v = i+1` the ranges make the tree by themselves.
    let is_free = |&end: &FieldId| {
        let field = &spec.fields[end];
        let has_index = |range: &RangeExpr| range.contains(|part| *part == Expr::RowNumber(group));
        field.role != Role::Length && !field.is_derived() && !field.range().is_some_and(has_index)
    };
    // Other keys on the ends are met by drawing rows again, which a built graph rules out.
    (edges.ends.iter().all(is_free) && (edges.is_stated() || facts.keys.is_empty()))
        .then(|| edges.clone())
}

fn steps(spec: &Spec, group: GroupId) -> Vec<Step> {
    let (analysis, mut steps) = (spec.analysis(), Vec::new());
    let add_test = |steps: &mut Vec<Step>, test: &Arc<Test>| match steps.last_mut() {
        Some(Step::Check(tests, _)) => tests.push(test.clone()),
        Some(&mut Step::Field(field)) => steps.push(Step::Check(vec![test.clone()], Some(field))),
        _ => steps.push(Step::Check(vec![test.clone()], None)),
    };
    for item in &spec.groups[group].body {
        match item {
            Item::Field(field) => steps.push(Step::Field(*field)),
            Item::Group(child) => steps.push(Step::Rows(*child)),
            Item::OneOf(arms) => steps.push(Step::OneOf(arms.clone())),
            Item::Do(id) => steps.push(Step::Do(*id)),
            Item::Where(id) => add_test(&mut steps, &analysis.conditions[*id]),
            Item::Word(_) | Item::Join | Item::EndLine | Item::OpenTuple | Item::CloseTuple => {}
        }
    }
    (analysis.groups[group].all_rules()).for_each(|rule| add_test(&mut steps, rule));
    // The whole input is checked in the end, and once is enough for what was built.
    let is_built = |test: &Arc<Test>| {
        let is_ordered = matches!(test.expr, Expr::Call(Function::Increasing, _));
        analysis.groups.iter().any(|facts| {
            facts
                .edges
                .iter()
                .any(|edges| edges.conditions.contains(&test.condition))
                || facts.keys.iter().any(|key| key.condition == test.condition)
        }) && !is_ordered
    };
    steps.retain(|it| {
        group != ROOT || !matches!(it, Step::Check(tests, None) if tests.iter().all(is_built))
    });
    steps
}

impl FieldPlan {
    fn new(spec: &Spec, id: FieldId, demands: Vec<Demand>) -> FieldPlan {
        let field = &spec.fields[id];
        let ranges = spec.fields.iter().filter_map(Field::range);
        let lengths =
            (spec.fields.iter().filter(|it| it.role == Role::Length)).filter_map(Field::range);
        let texts = (spec.fields.iter().filter_map(Field::pattern)).flat_map(Pattern::counts);
        let mut counts = (lengths.chain(texts)).chain(spec.groups.iter().map(|it| &it.count));
        let is_index = |expr: &Expr| matches!(expr, Expr::RowNumber(_));
        FieldPlan {
            demands,
            limits_length: counts.any(|count| count.hi.fields().contains(&id)),
            is_steady: field.role != Role::Length
                && field.source.is_none()
                && spec.analysis().fields[id].trend.is_none()
                && (field.range()).is_some_and(|range| spec.is_steady(range, field.group)),
            starts_range: { ranges }.any(|it| it.exact().is_none() && it.lo.fields() == [id]),
            is_parent: !field.is_derived()
                && field.range().is_some_and(|it| it.hi.contains(&is_index)),
        }
    }
}
