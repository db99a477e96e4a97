//! Values that are not printed, and are taken from the lengths that they decide.

use super::Reader;
use crate::spec::describe::Landmark;
use crate::spec::int::Int;
use crate::spec::model::{FieldId, GroupId, RangeExpr, Visibility};

impl Reader<'_> {
    pub(super) fn hidden_field(&mut self, id: FieldId) {
        let field = &self.spec.fields[id];
        let Some(range) = field
            .range()
            .filter(|_| field.visibility == Visibility::Let)
        else {
            return;
        };
        if range.exact().is_none() || self.is_unknown(range) {
            self.unknown.push(id);
        }
        let least = self.scope().number(&range.lo).unwrap_or_default();
        self.input.numbers_mut(id).push(least);
        self.note(
            Landmark::Value {
                field: id,
                row: self.cursor.rows[field.group],
            },
            self.offset,
        );
    }

    pub(super) fn is_unknown(&self, range: &RangeExpr) -> bool {
        !self.unknown.is_empty()
            && range
                .fields()
                .iter()
                .any(|field| self.unknown.contains(field))
    }

    /// Takes a `let` from a length that is `slope * field + offset`.
    pub(super) fn learn(
        &mut self,
        length: Option<(FieldId, Int, Int)>,
        found: usize,
        start: usize,
    ) {
        if let Some((field, slope, offset)) = length
            && let Some(place) = self.unknown.iter().position(|&unknown| unknown == field)
        {
            self.unknown.remove(place);
            let row = self.scope().row_of(field);
            self.input.numbers_mut(field)[row] = (Int::from(found) - &offset).div_floor(&slope);
            self.note(Landmark::Value { field, row }, start);
            self.derive_lets();
        }
    }

    /// Computes each `let x = …` whose ingredients have become known.
    fn derive_lets(&mut self) {
        for field in self.unknown.clone() {
            if self.spec.fields[field]
                .range()
                .is_some_and(|range| range.exact().is_some() && !self.is_unknown(range))
            {
                self.settle(field);
            }
        }
    }

    /// A `let` that nothing measured, like the width of a grid without rows, takes its least value.
    pub(super) fn settle_lets(&mut self, group: GroupId) {
        for field in self.unknown.clone() {
            if self.spec.fields[field].group == group {
                self.settle(field);
            }
        }
    }

    fn settle(&mut self, field: FieldId) {
        let least = self.spec.fields[field]
            .range()
            .and_then(|range| self.scope().number(&range.lo).ok());
        let row = self.scope().row_of(field);
        self.input.numbers_mut(field)[row] = least.unwrap_or_default();
        self.unknown.retain(|&unknown| unknown != field);
    }
}
