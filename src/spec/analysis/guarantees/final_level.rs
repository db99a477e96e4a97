//! A condition on state after a block, such as `len(stack) == 0`. Each row must leave that in reach.

use super::Guarantee;
use crate::spec::Spec;
use crate::spec::analysis::{Analysis, Test, state};
use crate::spec::model::{Operator::*, *};

#[derive(Debug)]
pub struct FinalLevel {
    kept: KeptId,
    level: Expr,
    operator: Operator,
    limit: Expr,
}

impl Guarantee for FinalLevel {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let kept = |side: &Expr| match side {
            Expr::Kept(id) if !spec.kept[*id].is_list => Some(*id),
            Expr::Call(Function::Len, of) if let [Expr::Kept(id)] = of[..] => {
                spec.kept[id].is_list.then_some(id)
            }
            _ => None,
        };
        let (level, operator, limit) = test.comparison(|side| kept(side).is_some())?;
        Some(Self {
            kept: kept(level)?,
            level: level.clone(),
            operator,
            limit: limit.clone(),
        })
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        let body = spec.groups[spec.conditions[condition].group].body.iter();
        let before: Vec<_> = body
            .take_while(|it| **it != Item::Where(condition))
            .collect();
        let changes = |item: &&&Item| spec.actions_in(item).any(|it| it.kept == self.kept);
        let Some(&&Item::Group(block)) = before.iter().rfind(changes) else {
            return;
        };
        let step = state::change_in_row(spec, block, self.kept);
        let Some(count) = spec.groups[block]
            .count
            .exact()
            .filter(|it| !it.has_state())
        else {
            return;
        };
        if !step.is_bounded() || !spec.precedes(&self.limit, block) {
            return;
        }
        let left = Expr::binary(Subtract, count.clone(), Expr::RowNumber(block));
        let end = |step: i128| {
            let moved = Expr::binary(Multiply, left.clone(), Expr::number(step));
            Expr::binary(Add, self.level.clone(), moved)
        };
        let needs = match self.operator {
            Less | LessOrEqual => vec![(step.lo, self.operator)],
            Greater | GreaterOrEqual => vec![(step.hi, self.operator)],
            Equal => vec![(step.lo, LessOrEqual), (step.hi, GreaterOrEqual)],
            _ => Vec::new(),
        };
        for (step, operator) in needs {
            let rule = Expr::binary(operator, end(step), self.limit.clone());
            analysis.groups[block]
                .rules
                .push(Test::new(spec, rule, condition));
        }
    }
}
