//! For each choice, what must remain possible after it.

use std::sync::Arc;

use super::Failure;
use super::quotas::SharedTotal;
use crate::spec::analysis::{Bounds, Interval, Point, Quantity, Test};
use crate::spec::check::Rule;
use crate::spec::dimension::FieldCaps;
use crate::spec::model::{Operator::*, *};
use crate::spec::{Caps, Spec};

#[derive(Clone, Debug)]
pub struct Demand {
    pub need: Need,
    /// The groups around it that are not begun. Nothing is asked of one that has no rows.
    ahead: Vec<GroupId>,
    /// Whether the larger this choice is, the shorter some later length must be.
    pub has_rival: bool,
    /// Whether it ties this choice to a later length in any way.
    pub ties_length: bool,
    /// Whether some action may come between the choice and it.
    pub follows_action: bool,
    pub failure: Failure,
}

#[derive(Clone, Debug)]
pub enum Need {
    NotEmpty(RangeExpr),
    /// A length such as `2^n`, which can be as low as this, is capped like any other.
    Capped(Expr, usize),
    Holds(Arc<Test>),
    /// What the current row may yet add to this shared total must fit.
    Fits(usize),
}

/// Something that must be true in every row of a group.
pub type Requirement = (GroupId, Rule, Need);

impl Demand {
    /// Whether it may be met, or for a shared total what the rest of the row adds to that.
    pub fn outcome(&self, bounds: &Bounds, totals: &[SharedTotal]) -> Interval {
        let own = match &self.need {
            Need::NotEmpty(range) => bounds
                .of(&range.lo)
                .apply(LessOrEqual, bounds.of(&range.hi)),
            Need::Capped(count, least) => {
                let longest = bounds.caps.all.longest(*least, usize::MAX);
                bounds
                    .of(count)
                    .apply(LessOrEqual, Interval::point(longest as i128))
            }
            Need::Holds(test) => bounds.truth(test),
            Need::Fits(total) => return totals[*total].rest_of_row(bounds, bounds.point.group),
        };
        let is_empty = |&group: &GroupId| bounds.rows(group).apply(Equal, Interval::ZERO);
        (self.ahead.iter().map(is_empty)).fold(own, |own, is_empty| own.apply(Or, is_empty))
    }

    /// Whether it applies however many rows there will be.
    pub fn is_certain(&self) -> bool {
        self.ahead.is_empty()
    }

    pub fn has_stated_rival(&self) -> bool {
        self.has_rival && matches!(self.failure, Failure::Broken(_))
    }
}

pub fn requirements(spec: &Spec) -> Vec<Requirement> {
    let (analysis, mut all) = (spec.analysis(), Vec::new());
    let mut add_range = |group, rule, range: &RangeExpr, is_length: bool| match range.exact() {
        None => all.push((group, rule, Need::NotEmpty(range.clone()))),
        Some(count) if is_length && !matches!(count, Expr::Field(_) | Expr::Number(_)) => {
            let least = Bounds::at_start(spec)
                .of(count)
                .lengths()
                .unwrap_or_default()
                .0;
            all.push((group, rule, Need::Capped(count.clone(), least)));
        }
        Some(_) => {}
    };
    for (id, field) in spec.fields.iter().enumerate() {
        let run = field.pattern().and_then(Pattern::as_run);
        if let Some(range) = field.range().or(run.map(|run| run.1)) {
            add_range(field.group, Rule::Field(id), range, run.is_some());
        }
    }
    for (id, group) in spec.groups.iter().enumerate().skip(1) {
        add_range(group.parent, Rule::Count(id), &group.count, true);
    }
    let rules = (analysis.groups.iter().enumerate())
        .flat_map(|(group, facts)| facts.all_rules().map(move |rule| (group, rule)));
    let conditions = (spec.conditions.iter().map(|it| it.group)).zip(&analysis.conditions);
    for (group, test) in rules.chain(conditions) {
        all.push((
            group,
            Rule::Condition(test.condition),
            Need::Holds(test.clone()),
        ));
    }
    all
}

/// The rules of the point's row that come after it, and before its next action.
fn before_next_action(spec: &Spec, point: Point) -> Vec<Rule> {
    let is_ahead = |item: &Item| match item {
        Item::Field(field) => spec.fields[*field].place >= point.place,
        Item::Group(group) => spec.groups[*group].place >= point.place,
        _ => false,
    };
    let ahead = spec.groups[point.group]
        .body
        .iter()
        .skip_while(|it| !is_ahead(it));
    let unchanged = ahead.take_while(|item| spec.actions_in(item).next().is_none());
    let rules = unchanged.filter_map(|item| match item {
        Item::Field(field) => Some(Rule::Field(*field)),
        Item::Group(group) => Some(Rule::Count(*group)),
        Item::Where(condition) => Some(Rule::Condition(*condition)),
        _ => None,
    });
    rules.collect()
}

/// The requirements and totals that depend on a choice, and that some value of it might break.
pub fn on(
    spec: &Spec,
    choice: Quantity,
    all: &[Requirement],
    totals: &[SharedTotal],
) -> Vec<Demand> {
    let point = Point::before(spec, choice);
    let unassumed = || Bounds::new(spec, point, FieldCaps::uniform(Caps::NONE));
    let (range, span) = match choice {
        Quantity::Rows(group) | Quantity::RowNumber(group) => {
            (unassumed().rows(group), spec.groups[group].span)
        }
        Quantity::Field(id) | Quantity::Sum(id) => (unassumed().field(id), spec.fields[id].span),
    };
    let (assumed, unchanged) = ([(choice, range)], before_next_action(spec, point));
    let bounds = || unassumed().assuming(&assumed);
    let uses = |expr: &Expr| {
        let bounds = bounds();
        bounds.of(expr);
        bounds.uses()
    };
    let stated = all.iter().filter_map(|(group, rule, need)| {
        let mut ahead = spec.path(ROOT, *group);
        ahead.retain(|&group| !spec.is_within(point.group, group));
        let is_certain = |it: &Group| it.place >= point.place && it.kind != GroupKind::Arm;
        (ahead.iter().all(|&group| is_certain(&spec.groups[group])))
            .then(|| (need.clone(), ahead, Failure::Broken(*rule)))
    });
    let shared = (totals
        .iter()
        .enumerate()
        .filter(|(_, total)| total.covers(point.group)))
    .map(|(index, total)| (Need::Fits(index), Vec::new(), total.failure(span)));
    let relevant = stated.chain(shared).filter_map(|(need, ahead, failure)| {
        let mut demand = Demand {
            need,
            ahead,
            has_rival: false,
            ties_length: false,
            follows_action: !matches!(failure, Failure::Broken(rule) if unchanged.contains(&rule)),
            failure,
        };
        let bounds = bounds();
        let outcome = demand.outcome(&bounds, totals);
        let (may_fail, has_rival) = match &demand.need {
            Need::Fits(_) => (true, bounds.uses().later_length),
            Need::Capped(..) => (true, false),
            Need::Holds(test)
                if let Expr::Binary(Less | LessOrEqual, total, limit) = &test.expr =>
            {
                let (total, limit) = (uses(total), uses(limit));
                (
                    outcome.lo < 1,
                    total.assumption && total.later_length && !limit.assumption,
                )
            }
            _ => (outcome.lo < 1, false),
        };
        (demand.has_rival, demand.ties_length) = (has_rival, bounds.uses().later_length);
        (may_fail && bounds.uses().assumption).then_some(demand)
    });
    relevant.collect()
}
