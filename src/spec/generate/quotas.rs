//! Totals that rows share as they are drawn: a stated `sum(n) <= 2e5`, and the size of the input.

use super::{Drawn, Failure};
use crate::spec::Spec;
use crate::spec::analysis::{Bounds, Interval, Point, Quantity, Quota};
use crate::spec::check::Rule;
use crate::spec::dimension::FieldCaps;
use crate::spec::eval::Scope;
use crate::spec::model::{Operator::*, *};
use crate::spec::random::Random;

/// The most that an input may cost, where a character costs 1 and a number at least [`NUMBER`].
/// That keeps its text under 256 MiB, and allows 12 million numbers.
pub const BUDGET: i128 = 150_000_000;
const NUMBER: u64 = 12;

#[derive(Debug)]
pub struct SharedTotal {
    /// For each group that takes part, what one of its rows adds, apart from the groups inside.
    own: Vec<Option<Expr>>,
    /// The outermost of them.
    top: GroupId,
    operator: Operator,
    limit: Expr,
    condition: Option<ConditionId>,
}

impl SharedTotal {
    /// The size of the input comes first.
    pub fn all(spec: &Spec) -> Vec<SharedTotal> {
        let stated = spec.analysis().groups.iter().flat_map(|facts| {
            // A repair keeps the values' shape, but would break what the rows owe to each other.
            let may_repair = facts.rules.is_empty() && !facts.changes_state;
            facts
                .quotas
                .iter()
                .filter(move |it| !(it.is_repairable && may_repair))
        });
        let stated = stated.map(|quota| SharedTotal::stated(spec, quota));
        std::iter::once(SharedTotal::size(spec))
            .chain(stated)
            .collect()
    }

    fn size(spec: &Spec) -> SharedTotal {
        let cost = |item: &Item| match item {
            Item::Word(word) => word.len() as u64 + 3,
            Item::Field(field) if spec.fields[*field].source.is_some() => 2 * NUMBER,
            Item::Field(field) => spec.fields[*field].range().map_or(2 * NUMBER, |range| {
                let bits = |end: &Expr| end.constant().map_or(0, |end| end.bits());
                NUMBER.max(bits(&range.lo).max(bits(&range.hi)) / 4)
            }),
            _ => 0,
        };
        let own = spec.groups.iter().map(|group| {
            let between = group.separator.as_ref().map_or(0, |it| it.len() as u64);
            let least = NUMBER * u64::from(group.fields.is_empty());
            let fixed = Expr::number(group.body.iter().map(cost).sum::<u64>().max(least) + between);
            let texts = (group.fields.iter()).filter(|&&it| spec.fields[it].pattern().is_some());
            let lengths = texts.map(|&field| Expr::Call(Function::Len, vec![Expr::Field(field)]));
            Some((lengths.take(100)).fold(fixed, |sum, len| Expr::binary(Add, sum, len)))
        });
        SharedTotal {
            own: own.collect(),
            top: ROOT,
            operator: LessOrEqual,
            limit: Expr::number(BUDGET),
            condition: None,
        }
    }

    fn stated(spec: &Spec, quota: &Quota) -> SharedTotal {
        let mut own = vec![None; spec.groups.len()];
        (quota.path.iter()).for_each(|&group| own[group] = Some(Expr::number(0)));
        own[quota.path[quota.path.len() - 1]] = Some(quota.term.clone());
        SharedTotal {
            own,
            top: quota.path[0],
            operator: quota.operator,
            limit: quota.limit.clone(),
            condition: Some(quota.condition),
        }
    }

    pub fn covers(&self, group: GroupId) -> bool {
        self.own[group].is_some()
    }

    /// For the size: whether the spec allows inputs beyond the budget.
    pub fn may_be_passed(&self, spec: &Spec) -> bool {
        self.rest_of_row(&Bounds::at_start(spec), ROOT).hi > BUDGET
    }

    /// What a row of `group` adds, leaving out the groups in it that are drawn already.
    pub fn rest_of_row(&self, bounds: &Bounds, group: GroupId) -> Interval {
        let groups = &bounds.spec.groups;
        let own = self.own[group]
            .as_ref()
            .map_or(Interval::ZERO, |own| bounds.of(own));
        (groups[group].children.iter())
            .filter(|&&child| groups[child].place >= bounds.point.place && self.covers(child))
            .map(|&child| bounds.rows(child).times(self.rest_of_row(bounds, child)))
            .fold(own, Interval::plus)
    }

    /// `span` is what is being chosen.
    pub fn failure(&self, span: Span) -> Failure {
        (self.condition).map_or(Failure::TooLarge(span), |it| {
            Failure::Broken(Rule::Condition(it))
        })
    }
}

/// How each shared total stands.
#[derive(Clone)]
pub struct Accounts(Vec<Account>);

#[derive(Clone, Copy, Default)]
struct Account {
    spent: i128,
    /// Where `spent` must lie at the end of the current row; `None` if it cannot fail to.
    window: Option<Interval>,
}

/// What the rows of one list or block may add to a total.
pub struct Allowance<'a> {
    index: usize,
    own: &'a Expr,
    /// Where the total must lie after the last row; `None` if it cannot fail to.
    window: Option<Interval>,
    row: Interval,
    outer: Option<Interval>,
}

impl Accounts {
    pub fn new(totals: &[SharedTotal]) -> Accounts {
        Accounts(vec![Account::default(); totals.len()])
    }

    pub fn is_idle(&self) -> bool {
        self.0.iter().all(|account| account.window.is_none())
    }

    /// What the current row may add to a total, unless that cannot be too much.
    pub fn left(&self, index: usize) -> Option<Interval> {
        Some(
            self.0[index]
                .window?
                .minus(Interval::point(self.0[index].spent)),
        )
    }

    /// Begins `count` rows of a group.
    pub fn open<'a>(
        &mut self,
        totals: &'a [SharedTotal],
        (scope, caps): (Scope, FieldCaps),
        (group, count): (GroupId, usize),
    ) -> Drawn<Vec<Allowance<'a>>> {
        let mut allowances = Vec::new();
        for (index, (total, account)) in totals.iter().zip(&mut self.0).enumerate() {
            let Some(own) = &total.own[group] else {
                continue;
            };
            let outer = account.window.filter(|_| group != total.top);
            let window = if group == total.top {
                account.spent = 0;
                let limit = scope.number(&total.limit).ok();
                limit.map(|limit| Interval::satisfying(total.operator, Interval::of(&limit)))
            } else {
                // What must at least be added is left to the outermost rows.
                outer.map(|outer| Interval::satisfying(LessOrEqual, outer))
            };
            let Some(window) = window else { continue };
            let point = Point::before(scope.spec, Quantity::Rows(group));
            let row = total.rest_of_row(
                &Bounds::after(scope, point, caps).with_levels(Some(&[])),
                group,
            );
            let end = row
                .times(Interval::point(count as i128))
                .plus(Interval::point(account.spent));
            if group == ROOT && !end.meets(window) {
                let longest = scope
                    .spec
                    .groups
                    .iter()
                    .rfind(|it| it.kind != GroupKind::Arm);
                return Err(total.failure(longest.map_or(Span::default(), |it| it.span)));
            }
            account.window = (window.meet(end) != end).then_some(window);
            if account.window.is_some() || outer.is_some() {
                let window = account.window;
                allowances.push(Allowance {
                    index,
                    own,
                    window,
                    row,
                    outer,
                });
            }
        }
        Ok(allowances)
    }

    /// Whether the current row may take this alternative.
    pub fn admit(
        &self,
        totals: &[SharedTotal],
        (scope, caps): (Scope, FieldCaps),
        arm: GroupId,
    ) -> bool {
        let parent = scope.spec.groups[arm].parent;
        (totals.iter().enumerate().skip(1)).all(|(index, total)| {
            let Some(left) = self.left(index).filter(|_| total.covers(parent)) else {
                return true;
            };
            let point = Point::before(scope.spec, Quantity::Rows(arm));
            let bounds = Bounds::after(scope, point, caps).with_levels(Some(&[]));
            let adds = total.rest_of_row(&bounds, arm);
            adds.meets(left)
        })
    }

    /// Gives the next row its part of each total, and keeps enough for those after it.
    pub fn allot(
        &mut self,
        allowances: &[Allowance],
        rows_left: usize,
        is_even: bool,
        random: &mut Random,
    ) {
        for allowance in allowances {
            let (Some(window), account) = (allowance.window, &mut self.0[allowance.index]) else {
                continue;
            };
            let mut allowed =
                window.minus(allowance.row.times(Interval::point(rows_left as i128 - 1)));
            let least = account.spent + allowance.row.lo;
            if rows_left > 1
                && allowance.row.lo >= 0
                && allowed.hi > least
                && allowed.hi - least < BUDGET * BUDGET
            {
                let even = (allowed.hi - least) / rows_left as i128;
                let part = match is_even {
                    // Less than one for each row must not all be left to the last ones.
                    true if even == 0 => {
                        (random.below(rows_left) < (allowed.hi - least) as usize).into()
                    }
                    true => even,
                    false if random.one_in(2 * rows_left) => allowed.hi - least,
                    false => random.within(0, 2 * even as usize + 1) as i128,
                };
                allowed.hi = allowed.hi.min((least + part).max(allowed.lo));
            }
            account.window = Some(allowed);
        }
    }

    /// Books finished rows. Several are booked at once only if they all add the same.
    pub fn charge(&mut self, allowances: &[Allowance], scope: Scope, rows: usize) {
        for allowance in allowances {
            let own = scope
                .number(allowance.own)
                .map_or(0, |own| Interval::of(&own).lo);
            let spent = &mut self.0[allowance.index].spent;
            *spent = Interval::point(spent.saturating_add(own.saturating_mul(rows as i128))).lo;
        }
    }

    pub fn close(&mut self, allowances: &[Allowance]) {
        (allowances.iter()).for_each(|it| self.0[it.index].window = it.outer);
    }
}
