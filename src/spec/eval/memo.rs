//! Keeps repeated passes over a column from making a check quadratic.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::running::Running;
use super::{Element, Fault, Scope, Value};
use crate::spec::int::Int;
use crate::spec::model::{Expr, FieldId, Function};

/// A shorter column is not worth remembering.
const SHORTEST: usize = 32;

/// Remembers what `max(a)`, `x in a` or `count(a, x)` needs in each of many rows. It must forget a
/// field when a value that it may have seen changes.
#[derive(Default)]
pub(in crate::spec) struct Memo {
    entries: RefCell<Vec<Entry>>,
    pub(super) running: RefCell<Vec<Running>>,
}

struct Entry {
    function: Function,
    /// A column, or a tuple of them.
    list: Expr,
    last_field: FieldId,
    /// Those of the first column, and of any others.
    rows: (Range<usize>, Vec<Range<usize>>),
    result: Known,
}

enum Known {
    Total(Int),
    Sorted(Value<'static>),
    Counts(FxHashMap<Element, usize>),
}

impl Memo {
    /// Forgets what it knows of the fields from `first` on.
    pub fn forget(&mut self, first: FieldId) {
        self.entries.get_mut().retain(|it| it.last_field < first);
        self.running.get_mut().retain(|it| it.last_field < first);
    }

    /// Forgets what rests on the field's value in its current row.
    #[inline]
    pub fn forget_value(&mut self, field: FieldId) {
        let running = self.running.get_mut();
        if !running.is_empty() {
            running.retain(|it| !it.body.contains(&|part| *part == Expr::Field(field)));
        }
    }
}

impl<'a> Scope<'a> {
    pub(super) fn call<'e>(
        &self,
        function: Function,
        arguments: &'e [Expr],
    ) -> Result<Value<'e>, Fault>
    where
        'a: 'e,
    {
        use Function::*;
        let is_number = |list: &Expr| {
            list.column()
                .is_some_and(|it| self.spec.fields[it.field].range().is_some())
        };
        match (function, arguments) {
            (Sum | Min | Max | Gcd, [Expr::For(range, body)])
                if let Some(total) = self.running_total(function, range, body)? =>
            {
                Ok(total.into())
            }
            (At, [sorted @ Expr::Call(Ordered, of), index]) => {
                let index = self.number(index)?.clamped().wrapping_sub(1);
                let find = || Ok(Known::Sorted(self.value(sorted)?.into_owned()));
                self.remembered(Ordered, &of[0], find, |known| match known {
                    Known::Sorted(list) => {
                        list.get(index).map(Value::into_owned).ok_or(Fault::Index)
                    }
                    _ => unreachable!("found as a list"),
                })?
            }
            (Sum | Min | Max | Gcd | Xor, [list]) if self.long_rows(list).is_some() => {
                let find = || {
                    Ok(Known::Total(
                        self.compute(function, arguments)?.into_number(),
                    ))
                };
                self.remembered(function, list, find, |known| match known {
                    Known::Total(total) => total.clone().into(),
                    _ => unreachable!("found as a total"),
                })
            }
            (Member, [tuple @ Expr::Tuple(_), list]) => {
                Ok((self.count(list, &self.element(tuple)?)? > 0).into())
            }
            (Member, [needle, list]) if self.long_rows(list).is_some() => (self.value(needle)?)
                .map(&|it| Ok((self.count(list, &Element::of(it))? > 0).into())),
            (Count, [list, needle])
                if matches!(list, Expr::Tuple(_))
                    || is_number(list) && self.long_rows(list).is_some() =>
            {
                Ok(Value::Number(
                    self.count(list, &self.element(needle)?)?.into(),
                ))
            }
            _ => self.compute(function, arguments),
        }
    }

    /// The rows of a list's first column, if it is just columns and they are long.
    fn long_rows(&self, list: &Expr) -> Option<Range<usize>> {
        let first = match list {
            Expr::Tuple(lists)
                if lists
                    .iter()
                    .all(|it| it.column().is_some_and(|it| it.indices.is_empty())) =>
            {
                &lists[0]
            }
            _ => list,
        };
        self.rows_of(first.column()?)
            .ok()
            .filter(|rows| rows.len() > SHORTEST)
    }

    fn count(&self, list: &Expr, element: &Element) -> Result<usize, Fault> {
        let find = || {
            let mut counts = FxHashMap::default();
            (self.elements(list)?.into_iter()).for_each(|it| *counts.entry(it).or_default() += 1);
            Ok(Known::Counts(counts))
        };
        self.remembered(Function::Count, list, find, |known| match known {
            Known::Counts(counts) => counts.get(element).copied().unwrap_or(0),
            _ => unreachable!("found as counts"),
        })
    }

    /// Reads the result of a function of a list, and finds it first unless that has been done.
    fn remembered<T>(
        &self,
        function: Function,
        list: &Expr,
        find: impl FnOnce() -> Result<Known, Fault>,
        read: impl FnOnce(&Known) -> T,
    ) -> Result<T, Fault> {
        let Some(rows) = self.long_rows(list) else {
            return Ok(read(&find()?));
        };
        let others = match list {
            Expr::Tuple(lists) => &lists[1..],
            _ => &[],
        };
        let others = others
            .iter()
            .filter_map(|it| self.rows_of(it.column()?).ok());
        let (rows, entries) = ((rows, others.collect()), &self.cursor.memo.entries);
        let is_it = |entry: &Entry| entry.function == function && entry.list == *list;
        if let Some(entry) = entries
            .borrow()
            .iter()
            .find(|it| is_it(it) && it.rows == rows)
        {
            return Ok(read(&entry.result));
        }
        let (result, last_field) = (find()?, list.fields().pop().unwrap_or(0));
        let value = read(&result);
        entries.borrow_mut().retain(|entry| !is_it(entry));
        entries.borrow_mut().push(Entry {
            function,
            list: list.clone(),
            last_field,
            rows,
            result,
        });
        Ok(value)
    }
}
