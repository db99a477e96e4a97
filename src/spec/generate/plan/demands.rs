//! For each choice, what must remain possible after it.

use super::estimate::{Cap, Estimate};
use super::quotas::Quota;
use super::{Choice, Hint, Plan, Viewpoint};
use crate::spec::Spec;
use crate::spec::check::Rule;
use crate::spec::generate::Failure;
use crate::spec::model::{Operator::*, *};

#[derive(Debug)]
pub struct Demand {
    pub estimate: Estimate,
    pub target: Target,
    /// Whether the larger this choice is, the shorter some later length must be.
    pub has_rival: bool,
    pub failure: Failure,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    True,
    /// The estimate is what the current row may yet add to this quota.
    Quota(usize),
}

/// Something that must be true in every row of a group.
struct Requirement<'a> {
    group: GroupId,
    rule: Rule,
    test: Box<dyn Fn(&Viewpoint) -> Estimate + 'a>,
}

impl Plan {
    pub(super) fn add_demands(&mut self, spec: &Spec, hints: &[Hint]) {
        let (requirements, quotas) = (self.requirements(spec, hints), Quota::all(spec));
        self.quota_count = quotas.len();
        self.groups[ROOT].shares =
            Quota::shares(&quotas, &Viewpoint::new(spec, ROOT, (0, 1), None), ROOT);
        self.visit(spec, ROOT, &mut (0, 1), &requirements, &quotas);
        let all = self
            .fields
            .iter()
            .flat_map(|field| &field.demands)
            .chain(self.groups.iter().flat_map(|group| &group.demands));
        let stated = all
            .filter(|demand| matches!(demand.failure, Failure::Broken(_)))
            .any(|demand| demand.has_rival);
        self.has_rivals = stated
            || self.groups[ROOT]
                .shares
                .iter()
                .any(|share| share.may_overflow(spec));
    }

    /// Walks the choices in order. `next` is the first field and the first group still to come.
    fn visit(
        &mut self,
        spec: &Spec,
        group: GroupId,
        next: &mut (FieldId, GroupId),
        requirements: &[Requirement],
        quotas: &[Quota],
    ) {
        let demands = |next, choice| {
            demands(
                &Viewpoint::new(spec, group, next, Some(choice)),
                requirements,
                quotas,
            )
        };
        for item in &spec.groups[group].body {
            let children = match item {
                Item::Field(field) => {
                    let is_text = spec.fields[*field].pattern().is_some();
                    self.fields[*field].demands = demands(
                        *next,
                        if is_text {
                            Choice::Letters(*field)
                        } else {
                            Choice::Number(*field)
                        },
                    );
                    next.0 = field + 1;
                    continue;
                }
                Item::Group(child) => std::slice::from_ref(child),
                Item::OneOf(arms) => arms,
                _ => continue,
            };
            for &child in children {
                if spec.groups[child].count.exact().is_none()
                    && spec.groups[child].kind != GroupKind::Arm
                {
                    self.groups[child].demands = demands(*next, Choice::Rows(child));
                }
                self.groups[child].shares =
                    Quota::shares(quotas, &Viewpoint::new(spec, group, *next, None), child);
                next.1 = child + 1;
                self.visit(spec, child, next, requirements, quotas);
            }
        }
    }

    fn requirements<'a>(&self, spec: &'a Spec, hints: &'a [Hint]) -> Vec<Requirement<'a>> {
        let mut all = Vec::new();
        let mut require = |group, rule, test: Box<dyn Fn(&Viewpoint) -> Estimate + 'a>| {
            all.push(Requirement { group, rule, test })
        };
        let ranges = spec
            .fields
            .iter()
            .enumerate()
            .filter_map(|(id, field)| Some((field.group, Rule::Field(id), field.bounds()?)));
        let lists = spec
            .groups
            .iter()
            .enumerate()
            .skip(1)
            .map(|(id, group)| (group.parent, Rule::Count(id), &group.count));
        let texts = spec.fields.iter().enumerate().filter_map(|(id, field)| {
            Some((field.group, Rule::Field(id), field.pattern()?.as_run()?.1))
        });
        let counts: Vec<_> = lists.chain(texts).collect();
        for (group, rule, bounds) in ranges
            .chain(counts.iter().copied())
            .filter(|(.., bounds)| bounds.exact().is_none())
        {
            require(
                group,
                rule,
                Box::new(|at| {
                    at.estimate(&bounds.lo)
                        .with(LessOrEqual, at.estimate(&bounds.hi))
                }),
            );
        }
        // A length such as `2^n` is capped like any other.
        for (group, rule, count) in counts
            .into_iter()
            .filter_map(|(group, rule, count)| Some((group, rule, count.exact()?)))
        {
            if !matches!(count, Expr::Field(_) | Expr::Number(_)) {
                let least = Viewpoint::new(spec, ROOT, (0, 1), None).estimate(count);
                require(
                    group,
                    rule,
                    Box::new(move |at| {
                        at.estimate(count)
                            .with(LessOrEqual, Estimate::Longest(Box::new(least.clone())))
                    }),
                );
            }
        }
        for hint in hints {
            require(
                hint.group,
                Rule::Condition(hint.test.condition),
                Box::new(|at| at.estimate(&hint.test.expr)),
            );
        }
        for (id, condition) in spec.conditions.iter().enumerate() {
            let without_loops = |group: GroupId| {
                self.groups[group]
                    .edges
                    .as_ref()
                    .filter(|edges| !edges.loops)
                    .map(|edges| edges.ends)
            };
            let loopless = condition
                .test
                .fields()
                .last()
                .and_then(|&field| without_loops(spec.fields[field].group));
            require(
                condition.group,
                Rule::Condition(id),
                Box::new(move |at| room_for(at, &condition.test, loopless)),
            );
        }
        all
    }
}

fn demands(at: &Viewpoint, requirements: &[Requirement], quotas: &[Quota]) -> Vec<Demand> {
    let is_later_length = |part: &Estimate| matches!(part, Estimate::Between(_, Cap::Length(_)));
    let is_shared = |total: &Estimate| total.has_trial() && total.contains(&is_later_length);
    let mut demands = Vec::new();
    for requirement in requirements {
        let ahead: Vec<GroupId> = at
            .spec
            .path(ROOT, requirement.group)
            .into_iter()
            .filter(|&group| !at.is_open(group))
            .collect();
        if ahead
            .iter()
            .any(|&group| group < at.next_group || at.spec.groups[group].kind == GroupKind::Arm)
        {
            continue;
        }
        let test = (requirement.test)(at.fresh());
        let has_rival = matches!(requirement.rule, Rule::Condition(_))
            && matches!(&test, Estimate::Binary(Less | LessOrEqual, sides) if is_shared(&sides[0]) && !sides[1].has_trial());
        // Nothing is asked of a group that has no rows.
        let estimate = ahead.iter().fold(test, |test, &group| match test {
            Estimate::Fixed(truth) if truth.hi > 0 => test,
            _ => at
                .count(group)
                .with(LessOrEqual, Estimate::number(0))
                .with(Or, test),
        });
        if estimate.has_trial() {
            demands.push(Demand {
                estimate,
                target: Target::True,
                has_rival,
                failure: Failure::Broken(requirement.rule),
            });
        }
    }
    for (index, quota) in quotas
        .iter()
        .enumerate()
        .filter(|(_, quota)| quota.covers(at.group))
    {
        let estimate = quota.rest_of_row(at.fresh(), at.group);
        if estimate.has_trial() {
            let failure = quota.failure(at);
            demands.push(Demand {
                has_rival: is_shared(&estimate),
                estimate,
                target: Target::Quota(index),
                failure,
            });
        }
    }
    demands
}

/// A condition, or for a predicate what it needs of the lengths.
fn room_for(at: &Viewpoint, test: &Expr, loopless: Option<[FieldId; 2]>) -> Estimate {
    let number = Estimate::number;
    let less_one = |count: &Estimate| count.clone().with(Subtract, number(1));
    let variety = |field: FieldId| match at.spec.fields[field].pattern() {
        None => Estimate::Variety(Box::new(at.range(field))),
        Some(pattern) => texts(at, &pattern.node),
    };
    match test {
        Expr::Graph {
            property,
            ends,
            vertices,
        } if ends[0].path[0] >= at.next_group => {
            let edges = at.length(&Expr::Column(ends[0].clone()));
            let vertices = at
                .estimate(&vertices.hi)
                .with(Subtract, at.estimate(&vertices.lo))
                .with(Add, number(1));
            match property {
                GraphProperty::Tree => edges.with(Equal, less_one(&vertices)),
                GraphProperty::Connected => edges.with(GreaterOrEqual, less_one(&vertices)),
                GraphProperty::Simple => edges
                    .with(Multiply, number(2))
                    .with(LessOrEqual, less_one(&vertices).with(Multiply, vertices)),
                GraphProperty::Acyclic => edges
                    .with(Equal, number(0))
                    .with(Or, vertices.with(Greater, number(1))),
            }
        }
        Expr::Call(Function::Distinct | Function::Increasing, lists) => match &lists[..] {
            [text @ Expr::Field(field)] if let Some(pattern) = at.spec.fields[*field].pattern() => {
                at.length(text)
                    .with(LessOrEqual, number(pattern.alphabet.len() as i128))
            }
            [Expr::Call(Function::Flat, inner)] if let Expr::Column(column) = &inner[0] => at
                .total(&inner[0], |_| number(1))
                .with(LessOrEqual, variety(column.field)),
            _ if let Some((columns, _)) = super::structures::ordered_columns(lists)
                && columns
                    .iter()
                    .all(|column| column.path.len() == 1 && column.path[0] >= at.next_group) =>
            {
                let is_edges =
                    loopless.is_some_and(|ends| columns.iter().map(|column| column.field).eq(ends));
                let mut varieties = columns.iter().map(|column| variety(column.field));
                let first = varieties.next().expect("a call has arguments");
                // Without loops, u takes any vertex and v any other.
                let same_range = is_edges
                    && at.spec.fields[columns[0].field].bounds()
                        == at.spec.fields[columns[1].field].bounds();
                let room = varieties.fold(first, |room, next| {
                    room.with(Multiply, if same_range { less_one(&next) } else { next })
                });
                at.count(columns[0].path[0]).with(LessOrEqual, room)
            }
            _ => Estimate::ANY,
        },
        Expr::Call(Function::Balanced, text)
            if let Expr::Field(field) = text[0]
                && at.spec.fields[field].pattern().is_some_and(|pattern| {
                    pattern.alphabet.chars().all(|c| "()[]{}".contains(c))
                }) =>
        {
            at.length(&text[0])
                .with(Remainder, number(2))
                .with(Equal, number(0))
        }
        _ => at.estimate(test),
    }
}

/// At most how many different texts match.
fn texts(at: &Viewpoint, node: &Node) -> Estimate {
    let few = |parts: &[Node]| parts.len() <= 30;
    match node {
        Node::Class(class) => Estimate::number(class.len() as i128),
        Node::Sequence(parts) if few(parts) => {
            parts.iter().fold(Estimate::number(1), |all, part| {
                all.with(Multiply, texts(at, part))
            })
        }
        Node::Either(parts) if few(parts) => parts.iter().fold(Estimate::number(0), |all, part| {
            all.with(Add, texts(at, part))
        }),
        Node::Repeat(inner, count) => {
            // Adding "nothing" to the choices covers the shorter repetitions.
            let choices =
                texts(at, inner).with(Add, Estimate::number(count.exact().is_none().into()));
            choices.with(Power, at.estimate(&count.hi))
        }
        _ => Estimate::ANY,
    }
}
