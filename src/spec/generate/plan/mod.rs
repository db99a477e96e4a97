//! What the generator works out once for a spec: how each guarantee will be met.

mod demands;
mod estimate;
mod quotas;
mod remedies;
mod rows;
mod structures;
mod viewpoint;

pub(super) use demands::{Demand, Target};
pub(super) use estimate::{Estimate, Forecast, Interval};
pub(super) use quotas::{BUDGET, Share};
pub(super) use remedies::{Arithmetic, Assignment, Counted, Remedy, Spelling, Tally};
pub(super) use structures::{Direction, Edges};

use rows::per_row;
use viewpoint::Viewpoint;

use crate::spec::Spec;
use crate::spec::model::*;

#[derive(Debug, Default)]
pub(in crate::spec) struct Plan {
    pub(super) fields: Vec<FieldPlan>,
    pub(super) groups: Vec<GroupPlan>,
    pub(super) quota_count: usize,
    /// Whether there is any list, block or text.
    pub(super) has_sequences: bool,
    /// Whether some values name vertices.
    pub(super) has_trees: bool,
    /// Whether some graph may have more edges than a tree.
    pub(super) has_cycles: bool,
    /// Whether lengths compete for a limit.
    pub(super) has_rivals: bool,
    pub(super) has_cases: bool,
}

#[derive(Debug, Default)]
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
    /// The way in which a condition makes it run from row to row.
    pub trend: Option<Direction>,
    /// Substrings that its text must not have.
    pub forbidden: Vec<String>,
    /// Characters whose number some condition is about.
    pub counted: Vec<char>,
}

#[derive(Debug, Default)]
pub(super) struct GroupPlan {
    pub steps: Vec<Step>,
    /// On its number of rows.
    pub demands: Vec<Demand>,
    pub shares: Vec<Share>,
    pub edges: Option<Edges>,
    /// Sets of fields in which no two rows may agree, each with the condition that says so.
    pub keys: Vec<(Vec<FieldId>, ConditionId)>,
}

#[derive(Debug)]
pub(super) enum Step {
    Number(FieldId),
    Text(FieldId),
    Rows(GroupId),
    OneOf(Vec<GroupId>),
    /// Conditions that stand together, and the single value just before them, if there is one.
    Check {
        tests: Vec<Test>,
        subject: Option<FieldId>,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Test {
    pub expr: Expr,
    pub condition: ConditionId,
    pub remedy: Option<Remedy>,
}

/// A number that the generator picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Number(FieldId),
    Rows(GroupId),
    /// The length of a text.
    Letters(FieldId),
}

/// What `all(… for k in …)` asks of each row of a group, so that it is met as the rows are drawn.
struct Hint {
    group: GroupId,
    test: Test,
}

impl Plan {
    pub(super) fn new(spec: &Spec) -> Plan {
        let mut plan = Plan {
            fields: (0..spec.fields.len())
                .map(|field| FieldPlan::new(spec, field))
                .collect(),
            groups: spec.groups.iter().map(|_| GroupPlan::default()).collect(),
            has_sequences: spec.groups.len() > 1
                || spec.fields.iter().any(|field| field.pattern().is_some()),
            has_cases: spec.packs(),
            has_trees: spec
                .groups
                .iter()
                .any(|group| group.kind == GroupKind::BinaryTree),
            ..Plan::default()
        };
        let hints: Vec<Hint> = (0..spec.conditions.len())
            .filter_map(|condition| plan.hint(spec, condition))
            .collect();
        plan.find_structures(spec);
        for group in 0..spec.groups.len() {
            plan.groups[group].steps = plan.steps(spec, group, &hints);
        }
        plan.add_demands(spec, &hints);
        plan
    }

    fn hint(&mut self, spec: &Spec, condition: ConditionId) -> Option<Hint> {
        let Expr::Call(Function::All, list) = &spec.conditions[condition].test else {
            return None;
        };
        let rows = per_row(spec, &list[0])?;
        let group = rows.group();
        if let Some(direction) = structures::trend(&rows.term) {
            for field in rows
                .term
                .fields()
                .into_iter()
                .filter(|&field| spec.fields[field].group == group)
            {
                self.fields[field].trend = Some(direction);
                self.fields[field].is_steady = false;
            }
        }
        let expr = match rows.guard {
            Some(guard) => Expr::binary(
                Operator::Or,
                Expr::Call(Function::Not, vec![guard]),
                rows.term,
            ),
            None => rows.term,
        };
        Some(Hint {
            group,
            test: Test {
                expr,
                condition,
                remedy: None,
            },
        })
    }

    fn steps(&mut self, spec: &Spec, group: GroupId, hints: &[Hint]) -> Vec<Step> {
        let mut steps = Vec::new();
        let add_test = |steps: &mut Vec<Step>, test: Test| match steps.last_mut() {
            Some(Step::Check { tests, .. }) => tests.push(test),
            last => {
                let subject = match last {
                    Some(Step::Number(field) | Step::Text(field)) => Some(*field),
                    _ => None,
                };
                steps.push(Step::Check {
                    tests: vec![test],
                    subject,
                });
            }
        };
        for item in &spec.groups[group].body {
            match item {
                Item::Field(field) if spec.fields[*field].pattern().is_some() => {
                    steps.push(Step::Text(*field))
                }
                Item::Field(field) => steps.push(Step::Number(*field)),
                Item::Group(child) => steps.push(Step::Rows(*child)),
                Item::OneOf(arms) => steps.push(Step::OneOf(arms.clone())),
                Item::Where(condition) => {
                    let expr = spec.conditions[*condition].test.clone();
                    let remedy = self.remedy(spec, &expr);
                    // The whole input is checked in the end, and once is enough for what was built.
                    let is_built =
                        matches!(expr, Expr::Graph { .. } | Expr::Call(Function::Distinct, _))
                            && remedy.is_none();
                    if group != ROOT || !is_built || matches!(steps.last(), Some(Step::Number(_))) {
                        add_test(
                            &mut steps,
                            Test {
                                expr,
                                condition: *condition,
                                remedy,
                            },
                        );
                    }
                }
                Item::Word(_) | Item::EndLine | Item::OpenTuple | Item::CloseTuple => {}
            }
        }
        for hint in hints.iter().filter(|hint| hint.group == group) {
            add_test(&mut steps, hint.test.clone());
        }
        steps
    }
}

impl FieldPlan {
    fn new(spec: &Spec, id: FieldId) -> FieldPlan {
        let field = &spec.fields[id];
        let Some(bounds) = field.bounds() else {
            return FieldPlan::default();
        };
        let starts = |later: &Field| {
            later
                .bounds()
                .is_some_and(|bounds| bounds.exact().is_none() && bounds.lo.fields() == [id])
        };
        let lengths = spec
            .fields
            .iter()
            .filter(|later| later.role == Role::Length)
            .filter_map(Field::bounds);
        let texts = spec
            .fields
            .iter()
            .filter_map(Field::pattern)
            .flat_map(Pattern::counts);
        let mut counts = lengths
            .chain(texts)
            .chain(spec.groups.iter().map(|group| &group.count));
        FieldPlan {
            limits_length: counts.any(|count| count.hi.fields().contains(&id)),
            is_steady: field.role != Role::Length && spec.is_steady(bounds, field.group),
            starts_range: spec.fields.iter().any(starts),
            is_parent: bounds.exact().is_none()
                && bounds
                    .hi
                    .contains(|expr| matches!(expr, Expr::RowNumber(_))),
            ..FieldPlan::default()
        }
    }
}
