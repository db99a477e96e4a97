//! Totals that rows share: a stated `sum(n) <= 2e5`, and the size of the whole input.

use super::estimate::{Estimate, Forecast, Interval};
use super::rows::per_row;
use super::{Choice, Viewpoint};
use crate::spec::check::Rule;
use crate::spec::dimension::FieldCaps;
use crate::spec::eval::Scope;
use crate::spec::generate::Failure;
use crate::spec::model::{Operator::*, *};
use crate::spec::{Caps, Input, Spec};

/// The most that an input may cost, where a character costs 1 and a number at least [`NUMBER`].
/// That keeps its text under 256 MiB, and allows 12 million numbers.
pub const BUDGET: i128 = 150_000_000;
const NUMBER: u64 = 12;

pub(super) struct Quota {
    /// For each group that takes part, what one of its rows adds, apart from the groups inside.
    own: Vec<Option<Expr>>,
    /// The outermost of them.
    top: GroupId,
    operator: Operator,
    limit: Expr,
    condition: Option<ConditionId>,
}

/// One group's part in a quota.
#[derive(Debug)]
pub struct Share {
    pub quota: usize,
    /// What a row adds itself, once it is drawn.
    pub own: Expr,
    /// What a row may add with all inside it, before any is drawn.
    pub row: Estimate,
    /// In the outermost group, how the total must compare to its limit.
    pub limit: Option<(Operator, Expr)>,
}

impl Share {
    /// For the root: whether the spec allows inputs beyond the budget.
    pub(super) fn may_overflow(&self, spec: &Spec) -> bool {
        let input = Input::empty(spec);
        Forecast {
            scope: Scope::new(spec, &input, &[]),
            caps: FieldCaps::uniform(Caps::NONE),
            trial: Interval::ANY,
        }
        .of(&self.row)
        .hi > BUDGET
    }
}

impl Quota {
    pub fn all(spec: &Spec) -> Vec<Quota> {
        let stated =
            (0..spec.conditions.len()).filter_map(|condition| Quota::stated(spec, condition));
        std::iter::once(Quota::budget(spec)).chain(stated).collect()
    }

    fn budget(spec: &Spec) -> Quota {
        let own = spec.groups.iter().map(|group| {
            let fixed = group.body.iter().map(|item| match item {
                Item::Word(word) => word.len() as u64 + 3,
                Item::Field(field) => spec.fields[*field].bounds().map_or(2 * NUMBER, |bounds| {
                    let bits = [&bounds.lo, &bounds.hi]
                        .map(|end| end.constant().map_or(0, |end| end.bits()));
                    NUMBER.max(bits[0].max(bits[1]) / 4)
                }),
                _ => 0,
            });
            let texts = group
                .fields
                .iter()
                .filter(|&&field| spec.fields[field].pattern().is_some());
            let lengths = texts.map(|&field| Expr::Call(Function::Len, vec![Expr::Field(field)]));
            Some(
                lengths.take(100).fold(
                    Expr::number(
                        fixed
                            .sum::<u64>()
                            .max(NUMBER * u64::from(group.fields.is_empty())),
                    ),
                    |sum, len| Expr::binary(Add, sum, len),
                ),
            )
        });
        Quota {
            own: own.collect(),
            top: ROOT,
            operator: LessOrEqual,
            limit: Expr::number(BUDGET),
            condition: None,
        }
    }

    /// A sum of plain values is mended afterwards instead, which keeps their shape.
    fn stated(spec: &Spec, condition: ConditionId) -> Option<Quota> {
        let is_sum =
            |side: &Expr| matches!(side, Expr::Call(Function::Sum, list) if list.len() == 1);
        let (sum, operator, limit) = spec.conditions[condition].test.comparison(is_sum)?;
        let rows = per_row(spec, sum.children()[0]).filter(|rows| rows.guard.is_none())?;
        let is_mended = rows.term == Expr::Field(rows.field)
            && spec.fields[rows.field].role != Role::Length
            || matches!(&rows.term, Expr::Binary(operator, ..) if operator.is_comparison());
        if is_mended || operator == NotEqual || !spec.precedes(limit, rows.path[0]) {
            return None;
        }
        let mut own = vec![None; spec.groups.len()];
        for &group in &rows.path {
            own[group] = Some(if group == rows.group() {
                rows.term.clone()
            } else {
                Expr::number(0)
            });
        }
        Some(Quota {
            own,
            top: rows.path[0],
            operator,
            limit: limit.clone(),
            condition: Some(condition),
        })
    }

    pub fn covers(&self, group: GroupId) -> bool {
        self.own[group].is_some()
    }

    /// What the current row of `group` adds, leaving out the groups in it that are drawn already.
    pub fn rest_of_row(&self, at: &Viewpoint, group: GroupId) -> Estimate {
        let own = self.own[group]
            .as_ref()
            .map_or(Estimate::number(0), |own| at.fresh().estimate(own));
        let later = at
            .spec
            .children(group)
            .filter(|&child| child >= at.next_group && self.covers(child));
        later.take(100).fold(own, |sum, child| {
            sum.with(
                Add,
                at.count(child).with(Multiply, self.rest_of_row(at, child)),
            )
        })
    }

    pub fn failure(&self, at: &Viewpoint) -> Failure {
        match (self.condition, at.choice) {
            (Some(condition), _) => Failure::Broken(Rule::Condition(condition)),
            (_, Some(Choice::Number(field) | Choice::Letters(field))) => {
                Failure::TooLarge(at.spec.fields[field].span)
            }
            (_, Some(Choice::Rows(group))) => Failure::TooLarge(at.spec.groups[group].span),
            (_, None) => Failure::TooLarge(Span::default()),
        }
    }

    pub fn shares(quotas: &[Quota], before: &Viewpoint, group: GroupId) -> Vec<Share> {
        let share = |(index, quota): (usize, &Quota)| {
            let limit = (quota.top == group).then(|| (quota.operator, quota.limit.clone()));
            Some(Share {
                quota: index,
                own: quota.own[group].clone()?,
                row: quota.rest_of_row(before, group),
                limit,
            })
        };
        quotas.iter().enumerate().filter_map(share).collect()
    }
}
