//! Running totals, so that `sum(a[1..k])` for every `k` takes linear time in all.

use super::functions::fold;
use super::{Fault, Scope, Value};
use crate::spec::int::Int;
use crate::spec::model::{Expr, FieldId, Function, RangeExpr};

/// A shorter stretch is not worth remembering.
const SHORTEST: i64 = 8;

/// The totals of a `for`'s body, from one turn up to each later one.
pub(super) struct Running {
    function: Function,
    pub body: Expr,
    /// Which variable is the body's own.
    depth: usize,
    pub last_field: FieldId,
    /// The row that each name in the body refers to.
    rows: Vec<usize>,
    start: i64,
    totals: Vec<Int>,
}

impl Scope<'_> {
    /// The sum, least, greatest or gcd of a `for`, unless it is better worked out afresh.
    pub(super) fn running_total(
        &self,
        function: Function,
        range: &RangeExpr,
        body: &Expr,
    ) -> Result<Option<Int>, Fault> {
        let (lo, hi) = self.range(range)?;
        let (Some(lo), Some(hi)) = (lo.small(), hi.small()) else {
            return Ok(None);
        };
        let Some(rows) = (hi.saturating_sub(lo) >= SHORTEST)
            .then(|| self.rows_named(body))
            .flatten()
        else {
            return Ok(None);
        };
        let mut all = self.cursor.memo.running.borrow_mut();
        let depth = self.variables.len();
        let known = all
            .iter()
            .position(|it| (it.function, it.depth, &it.body) == (function, depth, body));
        // Only a sum can leave out its first terms. Over a column, those are no more than its rows.
        let is_short = || {
            body.contains(&|part| {
                part.column()
                    .is_some_and(|it| it.indices.contains(&Expr::Variable(depth)))
            })
        };
        let serves = |it: &Running| {
            let may_skip = it.start < lo
                && function == Function::Sum
                && (lo <= it.start.saturating_add(it.totals.len() as i64) || is_short());
            it.rows == rows && (it.start == lo || may_skip)
        };
        let known = known.map(|known| all.swap_remove(known)).filter(serves);
        drop(all);
        let mut running = known.unwrap_or_else(|| Running {
            function,
            body: body.clone(),
            depth,
            last_field: body.fields().pop().unwrap_or(0),
            rows,
            start: lo,
            totals: Vec::new(),
        });
        let end = running.start + running.totals.len() as i64;
        let missing = RangeExpr::of_numbers(end, hi);
        let extended = self.each(&missing, body, |term| {
            let Value::Number(term) = term else {
                return false;
            };
            let total = running
                .totals
                .last()
                .map(|total| fold(function, total, &term));
            running.totals.push(total.unwrap_or_else(|| {
                if function == Function::Gcd {
                    term.abs()
                } else {
                    term
                }
            }));
            true
        });
        // A term without a value may lie before this stretch.
        if extended != Ok(true) {
            return self.take_steps(0).map(|()| None);
        }
        let up_to = |turn: i64| {
            running
                .totals
                .get(usize::try_from(turn - running.start).ok()?)
        };
        let total = up_to(hi).map(|total| {
            total
                - up_to(lo.saturating_sub(1))
                    .filter(|_| lo > running.start)
                    .unwrap_or(&Int::ZERO)
        });
        self.cursor.memo.running.borrow_mut().push(running);
        Ok(total)
    }

    /// `None` if the body depends on anything but fields and its own variable.
    fn rows_named(&self, body: &Expr) -> Option<Vec<usize>> {
        let (mut rows, mut is_plain) = (Vec::new(), true);
        body.walk(&mut |part| match part {
            Expr::Field(field) => rows.push(self.row_of(*field)),
            Expr::Column(column) => {
                rows.push(self.cursor.rows[self.spec.groups[column.path[0]].parent])
            }
            Expr::Variable(depth) => is_plain &= *depth >= self.variables.len(),
            Expr::RowNumber(_) | Expr::Kept(_) => is_plain = false,
            _ => {}
        });
        is_plain.then_some(rows)
    }
}
