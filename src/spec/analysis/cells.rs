//! The values of one field that an expression names: the current one, a column, or a slice of one.

use std::ops::Range;

use crate::spec::eval::Scope;
use crate::spec::model::*;

#[derive(Clone, Debug)]
pub struct Cells {
    pub field: FieldId,
    pub column: Option<ColumnRef>,
    pub slice: Option<RangeExpr>,
}

impl Cells {
    pub fn of(expr: &Expr) -> Option<Cells> {
        let (field, column, slice) = match expr {
            Expr::Field(field) => (*field, None, None),
            Expr::Column(column) => (column.field, Some(column.clone()), None),
            Expr::Call(Function::Flat, inner) => return Cells::of(&inner[0]),
            Expr::For(range, each) => {
                let mut column = each
                    .column()
                    .filter(|it| it.indices.len() == it.path.len())?
                    .clone();
                column
                    .indices
                    .pop()
                    .filter(|last| *last == Expr::Variable(0))?;
                (column.field, Some(column), Some(RangeExpr::clone(range)))
            }
            _ => return None,
        };
        Some(Cells {
            field,
            column,
            slice,
        })
    }

    pub fn rows(&self, scope: Scope) -> Option<Range<usize>> {
        let Some(column) = &self.column else {
            return Some(scope.row_of(self.field)..scope.row_of(self.field) + 1);
        };
        let all = scope.rows_of(column).ok()?;
        let Some(slice) = &self.slice else {
            return Some(all);
        };
        let (lo, hi) = scope
            .repetitions(slice)
            .filter(|&(lo, hi)| lo > 0 && hi <= all.len())?;
        Some(all.start + lo - 1..all.start + hi)
    }
}
