//! `all(… for k in …)`, restated as a rule for each row, so that it is met as the rows are built.

use std::sync::Arc;

use super::{Guarantee, group_of};
use crate::spec::Spec;
use crate::spec::analysis::rows::{PerRow, per_row};
use crate::spec::analysis::{Analysis, Direction, Test};
use crate::spec::model::{Operator::*, *};

#[derive(Debug)]
pub struct EachRow(PerRow);

impl Guarantee for EachRow {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        match test {
            Expr::Call(Function::All, list) if !test.has_state() => {
                per_row(spec, &list[0]).map(Self)
            }
            _ => None,
        }
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        if let Some((group, rule)) = self.rule(spec, condition, analysis) {
            analysis.groups[group].rules.push(rule);
        }
    }
}

impl EachRow {
    /// The rule and its group. It notes which way that makes values run.
    pub fn rule(
        &self,
        spec: &Spec,
        condition: ConditionId,
        analysis: &mut Analysis,
    ) -> Option<(GroupId, Arc<Test>)> {
        let PerRow {
            column,
            term,
            guard,
        } = &self.0;
        let group = group_of(spec, condition, [column]).map(|_| spec.fields[column.field].group)?;
        for field in term
            .fields()
            .into_iter()
            .filter(|&it| spec.fields[it].group == group)
        {
            let known = &mut analysis.fields[field].trend;
            *known = trend(term).or(*known);
        }
        let rule = guard.iter().fold(term.clone(), |term, guard| {
            Expr::binary(Or, Expr::Call(Function::Not, vec![guard.clone()]), term)
        });
        Some((group, Test::new(spec, rule, condition)))
    }
}

/// Which way `r[k] < l[k+1]` makes values run, once the later one is the current row's.
fn trend(test: &Expr) -> Option<Direction> {
    let (_, operator, earlier) = test.comparison(|side| matches!(side, Expr::Field(_)))?;
    let is_earlier_row = |part: &Expr| {
        (part.column()).is_some_and(|it| {
            it.indices
                .iter()
                .any(|it| !matches!(it, Expr::RowNumber(_)))
        })
    };
    match (operator, earlier) {
        _ if earlier.contains(&|part| matches!(part, Expr::For(..))) => None,
        (Greater | GreaterOrEqual, _) if earlier.contains(&is_earlier_row) => Some(Direction::Up),
        (Less | LessOrEqual, _) if is_earlier_row(earlier) => Some(Direction::Down),
        _ => None,
    }
}
