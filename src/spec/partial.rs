//! An input that is being built from front to back.

use super::check::Rule;
use super::eval::{Cursor, Scope, Value};
use super::int::Int;
use super::model::{ActionId, FieldId, GroupId};
use super::{Input, Spec};

pub(super) struct PartialInput<'a> {
    pub spec: &'a Spec,
    pub input: Input,
    pub cursor: Cursor,
}

impl<'a> PartialInput<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        Self {
            spec,
            input: Input::empty(spec),
            cursor: Cursor::new(spec),
        }
    }

    #[inline]
    pub fn scope(&self) -> Scope<'_> {
        Scope::new(self.spec, &self.input, &self.cursor)
    }

    /// Sets the field's value in the current row.
    #[inline]
    pub fn put_number(&mut self, field: FieldId, value: Int) {
        let row = self.scope().row_of(field);
        self.cursor.memo.forget_value(field);
        put(self.input.numbers_mut(field), row, value);
    }

    pub fn put_text(&mut self, field: FieldId, text: String) {
        let row = self.scope().row_of(field);
        self.cursor.memo.forget_value(field);
        put(self.input.texts_mut(field), row, text);
    }

    pub fn put(&mut self, field: FieldId, value: Value) {
        match value {
            Value::Number(number) => self.put_number(field, number),
            text => self.put_text(field, text.as_text().to_owned()),
        }
    }

    pub fn perform(&mut self, action: ActionId) -> Result<(), Rule> {
        self.cursor.perform(self.spec, &self.input, action)
    }

    /// Drops the groups inside the current row of `group`. Its own values stay, to be replaced.
    pub fn clear_row(&mut self, group: GroupId) {
        let (spec, row) = (self.spec, self.cursor.rows[group]);
        for &child in &spec.groups[group].children {
            self.input.ends[child].truncate(row);
            (self.input).truncate(spec, child, self.input.row_count(child));
        }
        if let Some(&first) = spec.groups[group].children.first() {
            let place = spec.groups[first].place;
            (self.cursor.memo).forget(spec.fields.partition_point(|field| field.place < place));
        }
    }
}

#[inline]
fn put<T>(column: &mut Vec<T>, row: usize, value: T) {
    match column.get_mut(row) {
        Some(old) => *old = value,
        None => column.push(value),
    }
}
