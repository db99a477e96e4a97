//! Keeps repeated passes over a column from making a check quadratic, and counts the steps taken.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Fault, Scope, Value};
use crate::spec::int::Int;
use crate::spec::limits::MAX_STEPS;
use crate::spec::model::{Expr, FieldId, Function, GroupId};

/// About this many rows are passed over in the time of one turn of `for`.
const ROWS_PER_STEP: usize = 4;

/// A result, and the rows that it is about.
type OfRows<T> = (Range<usize>, T);

/// Remembers what `max(a)`, `x in a` or `count(a, x)` needs in each of many rows. It must be cleared when a
/// value that it may have seen changes.
#[derive(Default)]
pub(in crate::spec) struct Memo {
    totals: RefCell<FxHashMap<(FieldId, u8), OfRows<Int>>>,
    /// The rows, in the order of their values.
    sorted: RefCell<FxHashMap<FieldId, OfRows<Vec<usize>>>>,
    /// How many turns of `for` were taken.
    pub steps: Cell<usize>,
    /// The time that tests of primes took, in values that could have been drawn instead.
    pub toil: Cell<usize>,
    /// Whether a pass over a column counts as steps too, so that no check takes more than seconds.
    pub is_hurried: bool,
}

impl Memo {
    pub fn new(is_hurried: bool) -> Self {
        Self {
            is_hurried,
            ..Self::default()
        }
    }

    pub fn clear(&mut self) {
        self.forget(0);
    }

    /// Forgets what it knows of the fields from `first` on.
    pub fn forget(&mut self, first: FieldId) {
        self.totals.get_mut().retain(|&(field, _), _| field < first);
        self.sorted.get_mut().retain(|&field, _| field < first);
    }
}

impl<'a> Scope<'a> {
    pub(super) fn take_steps(&self, count: usize) -> Result<(), Fault> {
        let total = self.memo.map_or(count, |memo| {
            memo.steps.set(memo.steps.get().saturating_add(count));
            memo.steps.get()
        });
        if total > MAX_STEPS {
            Err(Fault::TooSlow)
        } else {
            Ok(())
        }
    }

    /// Counts a pass over the rows below `row`, if the check is in a hurry.
    pub(super) fn count_pass(&self, row: usize, path: &[GroupId]) -> Result<(), Fault> {
        match self.memo {
            Some(memo) if memo.is_hurried => {
                self.take_steps(self.rows_along(row, path).len() / ROWS_PER_STEP)
            }
            _ => Ok(()),
        }
    }

    /// The memo and the rows of `expr`, if it is a column long enough to be worth it.
    fn memo_for(&self, expr: &Expr) -> Option<(&'a Memo, FieldId, Range<usize>)> {
        let Expr::Column(column) = expr else {
            return None;
        };
        let rows = self.rows_of(column).ok().filter(|rows| rows.len() > 32)?;
        Some((self.memo?, column.field, rows))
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
                let key = (field, function as u8);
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
