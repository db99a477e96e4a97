//! Sees every field as one flat column of numbers, a text as the ranks of its letters, so that the
//! same passes lower both.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use crate::spec::eval::{Cursor, Scope};
use crate::spec::int::Int;
use crate::spec::model::{Expr, FieldId, Role};
use crate::spec::size::plainest;
use crate::spec::{Input, Spec};

/// A number or a letter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    pub field: FieldId,
    pub index: usize,
}

/// An input and its columns. Cheap to clone, so that a pass can hold on to where it started.
#[derive(Clone)]
pub(super) struct Cells<'a> {
    spec: &'a Spec,
    pub input: Rc<Input>,
    /// Empty for a number field.
    letters: Rc<[Vec<Int>]>,
    cursor: Rc<RefCell<Cursor>>,
}

pub(super) fn values<'a>(spec: &Spec, input: &'a Input, field: FieldId) -> Cow<'a, [Int]> {
    let Some(pattern) = spec.fields[field].pattern() else {
        return input.numbers(field).into();
    };
    let letters = input.texts(field).iter().flat_map(|text| text.chars());
    letters.map(|c| pattern.ranking.rank(c).into()).collect()
}

impl<'a> Cells<'a> {
    pub fn new(spec: &'a Spec, input: Input) -> Self {
        let letters = (0..spec.fields.len()).map(|field| match values(spec, &input, field) {
            Cow::Owned(ranks) => ranks,
            Cow::Borrowed(_) => Vec::new(),
        });
        Cells {
            spec,
            cursor: Rc::new(Cursor::new(spec).into()),
            letters: letters.collect(),
            input: Rc::new(input),
        }
    }

    pub fn values(&self, field: FieldId) -> &[Int] {
        match self.input.numbers(field) {
            [] => &self.letters[field],
            numbers => numbers,
        }
    }

    pub fn value(&self, cell: Cell) -> &Int {
        &self.values(cell.field)[cell.index]
    }

    /// A cell found earlier may be gone: lowering `k` can cut a `[0..9; 1..k]` short.
    pub fn has(&self, cell: Cell) -> bool {
        cell.index < self.values(cell.field).len()
    }

    pub fn of(&self, fields: &[FieldId]) -> Vec<Cell> {
        let column = |&field| (0..self.values(field).len()).map(move |index| Cell { field, index });
        fields.iter().flat_map(column).collect()
    }

    /// A draft with these cells changed.
    pub fn with(&self, edits: impl IntoIterator<Item = (Cell, Int)>) -> Input {
        let (spec, mut draft) = (self.spec, Input::clone(&self.input));
        let mut respelt: Vec<Option<Vec<Int>>> = vec![None; spec.fields.len()];
        for (Cell { field, index }, value) in edits {
            let column = match spec.fields[field].pattern() {
                None => draft.numbers_mut(field),
                Some(_) => respelt[field].get_or_insert_with(|| self.letters[field].clone()),
            };
            column[index] = value;
        }
        for (field, ranks) in respelt.iter().enumerate() {
            let (Some(ranks), Some(pattern)) = (ranks, spec.fields[field].pattern()) else {
                continue;
            };
            let mut letters = ranks.iter().map(|r| pattern.ranking.letter(r.clamped()));
            for text in draft.texts_mut(field) {
                let pairs = text.chars().zip(&mut letters);
                *text = pairs.map(|(old, new)| new.unwrap_or(old)).collect();
            }
        }
        draft
    }

    /// The cells of these fields that are above their floors.
    pub fn raised(&self, fields: &[FieldId]) -> impl Iterator<Item = Cell> {
        (self.of(fields).into_iter()).filter(|&cell| !self.height(cell).is_zero())
    }

    /// The fields that are not derived, and whose role passes the test.
    pub fn fields(&self, wanted: impl Fn(Role) -> bool) -> Vec<FieldId> {
        let fields = self.spec.fields.iter().enumerate();
        let free = fields.filter(|(_, field)| wanted(field.role) && !field.is_derived());
        free.map(|(id, _)| id).collect()
    }

    pub fn is_letter(&self, cell: Cell) -> bool {
        self.spec.fields[cell.field].pattern().is_some()
    }

    /// What the cell may hold, given the values before it.
    pub fn range(&self, cell: Cell) -> (Int, Int) {
        let field = &self.spec.fields[cell.field];
        let Some(bounds) = field.range() else {
            let letters = field.pattern().map_or(1, |pattern| pattern.ranking.len());
            return (Int::ZERO, (letters - 1).into());
        };
        let mut cursor = self.cursor.borrow_mut();
        (self.input).locate(self.spec, field.group, cell.index, &mut cursor.rows);
        let scope = Scope::new(self.spec, &self.input, &cursor);
        let value = self.value(cell);
        // An end that depends on the state is left to repair.
        let end = |end: &Expr| scope.number(end).ok().filter(|_| !end.has_state());
        let lo = end(&bounds.lo).unwrap_or_else(|| value.clone().min(Int::ZERO));
        (
            lo,
            end(&bounds.hi).unwrap_or_else(|| value.clone().max(Int::ZERO)),
        )
    }

    /// The plainest value that the cell may hold.
    pub fn floor(&self, cell: Cell) -> Int {
        let (lo, hi) = self.range(cell);
        plainest(&lo, &hi)
    }

    /// How far the cell is from its floor, with the sign of the way there reversed.
    pub fn height(&self, cell: Cell) -> Int {
        self.value(cell) - &self.floor(cell)
    }
}
