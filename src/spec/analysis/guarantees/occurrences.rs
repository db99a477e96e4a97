//! How often each of many values occurs: `all(count(u, x) + count(v, x) <= 3 for x in 1..n)`,
//! `all(k in b for k in 1..m)`, `all(count(a, x) == 2 for x in a)`.

use super::comparison::nearest;
use super::places::Places;
use super::{Guarantee, group_of};
use crate::spec::Spec;
use crate::spec::analysis::cells::Cells;
use crate::spec::analysis::{Analysis, Bounds, Editor, Interval};
use crate::spec::model::{Function::*, Operator::*, *};

/// The expressions are about one turn of the `for`.
#[derive(Debug)]
pub struct Occurrences {
    turns: RangeExpr,
    value: Expr,
    lists: Vec<Expr>,
    least: Option<Expr>,
    most: Option<Expr>,
}

impl Guarantee for Occurrences {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Call(All, of) = test else {
            return None;
        };
        let (turns, body) = match &of[0] {
            Expr::For(turns, body) => (RangeExpr::clone(turns), Expr::clone(body)),
            // `a in b`, where it is `b` that gives way.
            Expr::Call(Member, of) if of[0].fields() < of[1].fields() => {
                let each = ColumnRef {
                    indices: vec![Expr::Variable(0)],
                    ..of[0]
                        .column()
                        .filter(|it| it.path.len() == 1 && it.indices.is_empty())?
                        .clone()
                };
                let turns = RangeExpr::new(Expr::number(1), Expr::Call(Len, vec![of[0].clone()]));
                (
                    turns,
                    Expr::Call(Member, vec![Expr::Column(each), of[1].clone()]),
                )
            }
            _ => return None,
        };
        let mut found = Self {
            turns,
            value: Expr::Variable(0),
            lists: Vec::new(),
            least: None,
            most: None,
        };
        found.read(&body)?;
        // Text is counted by its letters, and a column of texts only by `in`.
        let is_letter = matches!(&found.value, Expr::Call(At, of) if matches!(of[0], Expr::Text(_) | Expr::Field(_)));
        let is_countable = |list: &Expr| {
            Cells::of(list).is_some_and(|cells| {
                let is_words =
                    cells.column.is_some() && spec.fields[cells.field].pattern().is_some();
                !list.contains(&|it| matches!(it, Expr::Variable(_) | Expr::For(..)))
                    && (!is_words || matches!(body, Expr::Call(Member, _)))
                    && (cells.column.is_some() || found.lists.len() == 1 && is_letter)
            })
        };
        found.lists.iter().all(is_countable).then_some(found)
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        let columns: Option<Vec<_>> = self.lists.iter().map(Expr::column).collect();
        if let Some((columns, most)) = columns.zip(self.most.as_ref())
            && let Some(group) = group_of(spec, condition, columns.iter().copied())
            && !most.contains(&|it| matches!(it, Expr::Variable(_)))
            && spec.precedes(most, group)
        {
            let mut fields: Vec<_> = columns.iter().map(|column| column.field).collect();
            fields.sort_unstable();
            analysis.groups[group]
                .most_repeats
                .push((fields, most.clone()));
        }
    }

    fn has_room(&self, bounds: &Bounds) -> bool {
        let size = |list: &Expr| bounds.size(list).unwrap_or_else(|| bounds.length(list));
        let places = self
            .lists
            .iter()
            .map(size)
            .fold(Interval::ZERO, Interval::plus);
        let each = |limit: &Option<Expr>, none| {
            limit
                .as_ref()
                .map_or(none, |it| bounds.of_any_turn(it).max(Interval::ZERO))
        };
        let (least, most) = (
            each(&self.least, Interval::ZERO),
            each(&self.most, Interval::NATURAL),
        );
        let turns = bounds
            .of(&self.turns.hi)
            .minus(bounds.of(&self.turns.lo))
            .plus(Interval::ONE)
            .max(Interval::ZERO);
        if self
            .lists
            .iter()
            .any(|it| it.column().is_some_and(|it| bounds.is_open(it.path[0])))
        {
            return true;
        }
        if self.is_own() {
            let range = bounds.of(&self.lists[0]);
            let values = range.minus(range).plus(Interval::ONE);
            let is_exact = least.lo > 0 && least.lo == most.hi && places.lo == places.hi;
            return places.lo <= values.times(most).hi
                && (places.lo == 0 || places.hi >= least.lo)
                && (!is_exact || places.lo % least.lo == 0);
        }
        let covers = |list: &Expr| {
            list.column()
                .is_some_and(|it| bounds.spec.fields[it.field].range() == Some(&self.turns))
        };
        let is_by_number = self.value == Expr::Variable(0);
        let needed = least.times(if is_by_number {
            turns
        } else {
            turns.min(Interval::ONE)
        });
        needed.lo <= places.hi
            && (!is_by_number
                || !self.lists.iter().all(covers)
                || places.lo <= turns.times(most).hi)
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let mut places = Places::new(editor, &self.lists)?;
        let mut limits = Vec::new();
        let (scope, (lo, hi)) = (editor.scope(), editor.scope().range(&self.turns).ok()?);
        let turns = (hi - &lo + 1).clamped();
        scope.take_steps(turns.saturating_mul(2)).ok()?;
        for turn in (0..turns).map(|turn| [lo.plus(turn)]) {
            let scope = scope.with_variables(&turn);
            let limit = |limit: &Option<Expr>, none| {
                limit
                    .as_ref()
                    .map_or(Some(none), |it| Some(scope.number(it).ok()?.clamped()))
            };
            limits.push((
                scope.element(&self.value).ok()?,
                limit(&self.least, 0)?..=limit(&self.most, usize::MAX)?,
            ));
        }
        if self.is_own() {
            limits = places.own_limits(editor, limits.first()?.1.clone());
        }
        places.even_out(editor, limits, self.is_own())
    }
}

impl Occurrences {
    /// Takes in the body of the `for`, or one side of an `and` that it is.
    fn read(&mut self, body: &Expr) -> Option<()> {
        if let Expr::Binary(And, left, right) = body {
            return self.read(left).and_then(|()| self.read(right));
        }
        let (terms, operator, limit) = match body.comparison(|side| terms(side, Add).is_some()) {
            Some((side, operator, limit)) => (terms(side, Add)?, operator, limit.clone()),
            None => (terms(body, Or)?, GreaterOrEqual, Expr::number(1)),
        };
        let (value, lists) = (
            terms[0].1.clone(),
            Vec::from_iter(terms.iter().map(|it| it.0.clone())),
        );
        let is_alike = self.lists.is_empty() || (&self.lists, &self.value) == (&lists, &value);
        (is_alike && operator != NotEqual && terms.iter().all(|it| *it.1 == value)).then_some(())?;
        let limit = Some(nearest(operator, &limit));
        if matches!(operator, Equal | Greater | GreaterOrEqual) {
            self.least.clone_from(&limit);
        }
        if matches!(operator, Equal | Less | LessOrEqual) {
            self.most = limit;
        }
        (self.value, self.lists) = (value, lists);
        Some(())
    }

    /// Whether it is about just the values that its one list has.
    fn is_own(&self) -> bool {
        let [list] = &self.lists[..] else {
            return false;
        };
        let each = match list.column() {
            Some(column) => Expr::Column(ColumnRef {
                indices: vec![Expr::Variable(0)],
                ..column.clone()
            }),
            None => Expr::Call(At, vec![list.clone(), Expr::Variable(0)]),
        };
        let all = RangeExpr::new(Expr::number(1), Expr::Call(Len, vec![list.clone()]));
        self.value == each && self.turns == all && list.column().is_none_or(|it| it.path.len() == 1)
    }
}

/// The list and the value of each `count` in a sum, or of each `in` among alternatives.
fn terms(expr: &Expr, joint: Operator) -> Option<Vec<(&Expr, &Expr)>> {
    match (expr, joint) {
        (Expr::Binary(own, left, right), _) if *own == joint => {
            Some([terms(left, joint)?, terms(right, joint)?].concat())
        }
        (Expr::Call(Count, of), Add) => Some(vec![(&of[0], &of[1])]),
        (Expr::Call(Member | Substring, of), Or) => Some(vec![(&of[1], &of[0])]),
        _ => None,
    }
}
