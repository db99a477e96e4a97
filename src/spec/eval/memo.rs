//! Keeps repeated passes over a column from making a check quadratic.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Fault, Scope, Value};
use crate::spec::int::Int;
use crate::spec::model::{Expr, FieldId, Function};

/// A result, and the rows that it is about.
type OfRows<T> = (Range<usize>, T);

/// Remembers what `max(a)`, `x in a` or `count(a, x)` needs in each of many rows. It must forget a
/// field when a value that it may have seen changes.
#[derive(Default)]
pub(in crate::spec) struct Memo {
    totals: RefCell<FxHashMap<(FieldId, Function), OfRows<Int>>>,
    /// The rows, in the order of their values.
    sorted: RefCell<FxHashMap<FieldId, OfRows<Vec<usize>>>>,
}

impl Memo {
    /// Forgets what it knows of the fields from `first` on.
    pub fn forget(&mut self, first: FieldId) {
        self.totals.get_mut().retain(|&(field, _), _| field < first);
        self.sorted.get_mut().retain(|&field, _| field < first);
    }
}

impl<'a> Scope<'a> {
    /// The memo and the rows of `expr`, if it is a column long enough to be worth it.
    fn memo_for(&self, expr: &Expr) -> Option<(&'a Memo, FieldId, Range<usize>)> {
        let Expr::Column(column) = expr else {
            return None;
        };
        let rows = self.rows_of(column).ok().filter(|rows| rows.len() > 32)?;
        Some((&self.cursor.memo, column.field, rows))
    }

    pub(super) fn call<'e>(
        &self,
        function: Function,
        arguments: &'e [Expr],
    ) -> Result<Value<'e>, Fault>
    where
        'a: 'e,
    {
        match (function, arguments) {
            (Function::Sum | Function::Min | Function::Max | Function::Gcd, [list])
                if let Some((memo, field, rows)) = self.memo_for(list) =>
            {
                let key = (field, function);
                if let Some((_, total)) = memo
                    .totals
                    .borrow()
                    .get(&key)
                    .filter(|known| known.0 == rows)
                {
                    return Ok(Value::Number(total.clone()));
                }
                let total = self.compute(function, arguments)?.into_number();
                memo.totals.borrow_mut().insert(key, (rows, total.clone()));
                Ok(Value::Number(total))
            }
            (Function::Member, [needle, list]) if let Some(column) = self.memo_for(list) => self
                .value(needle)?
                .map(&|needle| Ok((self.count_equal(&column, needle) > 0).into())),
            (Function::Count, [list, needle])
                if let Some(column) = self.memo_for(list)
                    && let needle @ Value::Number(_) = self.value(needle)? =>
            {
                Ok(Value::Number(self.count_equal(&column, &needle).into()))
            }
            _ => self.compute(function, arguments),
        }
    }

    fn count_equal(
        &self,
        (memo, field, rows): &(&Memo, FieldId, Range<usize>),
        needle: &Value,
    ) -> usize {
        let (cell, mut sorted) = (
            |row: &usize| self.cell(*field, *row),
            memo.sorted.borrow_mut(),
        );
        let (known, order) = sorted.entry(*field).or_default();
        if known != rows {
            (*known, *order) = (rows.clone(), rows.clone().collect());
            order.sort_unstable_by(|a, b| cell(a).order(&cell(b)));
        }
        let from_first = &order[order.partition_point(|row| cell(row).order(needle).is_lt())..];
        from_first.partition_point(|row| cell(row).order(needle).is_eq())
    }
}
