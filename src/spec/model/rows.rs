//! From whole columns to single rows.

use super::*;

impl Spec {
    /// Restates an element-wise expression on columns, written in `scope`, for one row of `group`.
    pub(in crate::spec) fn for_one_row(
        &self,
        expr: &Expr,
        scope: GroupId,
        group: GroupId,
    ) -> Option<Expr> {
        use Function::*;
        let groups = &self.groups;
        let outermost = self.path(scope, group).first().copied().unwrap_or(group);
        let lowered = |expr| self.for_one_row(expr, scope, group);
        match expr {
            Expr::Column(column) if column.indices.is_empty() => match column.path[..] {
                [.., own] if own == group => Some(Expr::Field(column.field)),
                // An earlier list of the same length.
                [own]
                    if groups[own].parent == groups[group].parent
                        && groups[own].count == groups[group].count =>
                {
                    groups[own].count.exact().filter(|it| !it.has_state())?;
                    Some(Expr::Column(ColumnRef {
                        indices: vec![Expr::RowNumber(group)],
                        ..column.clone()
                    }))
                }
                _ => None,
            },
            Expr::Binary(operator, left, right) => {
                Some(Expr::binary(*operator, lowered(left)?, lowered(right)?))
            }
            Expr::Call(Member, arguments) if self.precedes(&arguments[1], outermost) => Some(
                Expr::Call(Member, vec![lowered(&arguments[0])?, arguments[1].clone()]),
            ),
            Expr::Call(function, arguments)
                if matches!(function, Not | Abs | PopCount | Str | Prime | Substring)
                    || matches!(function, Min | Max | Gcd | Sum) && arguments.len() > 1 =>
            {
                Some(Expr::Call(
                    *function,
                    arguments.iter().map(lowered).collect::<Option<_>>()?,
                ))
            }
            Expr::Number(_)
            | Expr::Text(_)
            | Expr::Field(_)
            | Expr::RowNumber(_)
            | Expr::Call(Len | Sum | Min | Max | Count, _) => {
                self.precedes(expr, outermost).then(|| expr.clone())
            }
            _ => None,
        }
    }

    /// Whether all that the expression mentions is complete before `group` starts.
    pub(in crate::spec) fn precedes(&self, expr: &Expr, group: GroupId) -> bool {
        let is_earlier = |&field: &FieldId| self.fields[field].place < self.groups[group].place;
        expr.fields().last().is_none_or(is_earlier) && !expr.has_state()
    }

    /// Whether the expression mentions anything in `group`, its row number, or state.
    pub(in crate::spec) fn varies_in(&self, expr: &Expr, group: GroupId) -> bool {
        expr.contains(&|part| match part {
            Expr::Field(field) | Expr::Column(ColumnRef { field, .. }) => {
                self.is_within(self.fields[*field].group, group)
            }
            Expr::RowNumber(counted) => self.is_within(*counted, group),
            Expr::Kept(_) => true,
            _ => false,
        })
    }

    /// Whether the range is the same in all rows of `group` within one row of its parent.
    pub(in crate::spec) fn is_steady(&self, range: &RangeExpr, group: GroupId) -> bool {
        !self.varies_in(&range.lo, group) && !self.varies_in(&range.hi, group)
    }
}
