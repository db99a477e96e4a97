//! The values of one input, stored by column.

use std::ops::Range;

use super::Spec;
use super::int::Int;
use super::model::{Domain, FieldId, GroupId, ROOT};

/// One input of a problem. It has meaning only together with the [`Spec`] that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// For each field, its value in every row of its group, in the order of the text.
    pub(super) columns: Vec<Column>,
    /// For each group and each row of its parent, how many rows the group has up to the end of
    /// that one. The root's is `[1]`.
    pub(super) ends: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Numbers(Vec<Int>),
    Texts(Vec<String>),
}

impl Column {
    pub fn truncate(&mut self, len: usize) {
        match self {
            Column::Numbers(values) => values.truncate(len),
            Column::Texts(values) => values.truncate(len),
        }
    }
}

impl Input {
    /// No values yet.
    pub(super) fn empty(spec: &Spec) -> Input {
        let columns = spec.fields.iter().map(|field| match field.domain {
            Domain::Number { .. } => Column::Numbers(Vec::new()),
            Domain::Text(_) => Column::Texts(Vec::new()),
        });
        let mut ends = vec![Vec::new(); spec.groups.len()];
        ends[ROOT].push(1);
        Input {
            columns: columns.collect(),
            ends,
        }
    }

    /// Empty for a text field.
    #[inline]
    pub(super) fn numbers(&self, field: FieldId) -> &[Int] {
        match &self.columns[field] {
            Column::Numbers(values) => values,
            Column::Texts(_) => &[],
        }
    }

    /// Empty for a number field.
    #[inline]
    pub(super) fn texts(&self, field: FieldId) -> &[String] {
        match &self.columns[field] {
            Column::Numbers(_) => &[],
            Column::Texts(values) => values,
        }
    }

    #[inline]
    pub(super) fn numbers_mut(&mut self, field: FieldId) -> &mut Vec<Int> {
        match &mut self.columns[field] {
            Column::Numbers(values) => values,
            Column::Texts(_) => unreachable!("the field holds text"),
        }
    }

    #[inline]
    pub(super) fn texts_mut(&mut self, field: FieldId) -> &mut Vec<String> {
        match &mut self.columns[field] {
            Column::Numbers(_) => unreachable!("the field holds numbers"),
            Column::Texts(values) => values,
        }
    }

    /// The first row of `group` in this row of its parent. Works while that row is being built.
    #[inline]
    pub(super) fn start(&self, group: GroupId, parent_row: usize) -> usize {
        parent_row
            .checked_sub(1)
            .map_or(0, |before| self.ends[group][before])
    }

    /// The rows of `group` in this row of its parent.
    #[inline]
    pub(super) fn rows(&self, group: GroupId, parent_row: usize) -> Range<usize> {
        self.start(group, parent_row)..self.ends[group][parent_row]
    }

    /// The rows of `group` in these rows of its parent.
    pub(super) fn rows_under(&self, group: GroupId, parent_rows: Range<usize>) -> Range<usize> {
        self.start(group, parent_rows.start)..self.start(group, parent_rows.end)
    }

    /// The row of its parent that holds this row of `group`.
    pub(super) fn parent_row(&self, group: GroupId, row: usize) -> usize {
        self.ends[group].partition_point(|&end| end <= row)
    }

    /// Makes `rows` stand at this row of `group`. Groups that are still being built keep theirs.
    pub(super) fn locate(
        &self,
        spec: &Spec,
        mut group: GroupId,
        mut row: usize,
        rows: &mut [usize],
    ) {
        while group != ROOT && row < self.row_count(group) {
            rows[group] = row;
            (group, row) = (spec.groups[group].parent, self.parent_row(group, row));
        }
    }

    /// How many rows `group` has in the whole input.
    pub(super) fn row_count(&self, group: GroupId) -> usize {
        self.ends[group].last().copied().unwrap_or(0)
    }

    /// How many values it has, where two characters count as one; or rows, which may be mere words.
    pub(super) fn volume(&self) -> usize {
        let of = |column: &Column| match column {
            Column::Numbers(values) => values.len(),
            Column::Texts(texts) => texts.iter().map(|text| 1 + text.len() / 2).sum(),
        };
        let rows = (0..self.ends.len()).map(|group| self.row_count(group));
        rows.fold(self.columns.iter().map(of).sum(), usize::max)
    }

    /// Drops the rows of `group` from `row` on, with all inside them. Its own `ends` stay.
    pub(super) fn truncate(&mut self, spec: &Spec, group: GroupId, row: usize) {
        for &field in &spec.groups[group].fields {
            self.columns[field].truncate(row);
        }
        for &child in &spec.groups[group].children {
            self.ends[child].truncate(row);
            self.truncate(spec, child, self.row_count(child));
        }
    }

    /// Copies rows of `group`, with all inside them. The caller closes them in the group's `ends`.
    pub(super) fn append_rows(
        &mut self,
        spec: &Spec,
        group: GroupId,
        from: &Input,
        rows: Range<usize>,
    ) {
        for &field in &spec.groups[group].fields {
            match &mut self.columns[field] {
                Column::Numbers(values) => {
                    values.extend_from_slice(&from.numbers(field)[rows.clone()])
                }
                Column::Texts(values) => values.extend_from_slice(&from.texts(field)[rows.clone()]),
            }
        }
        for &child in &spec.groups[group].children {
            let (inner, before) = (from.rows_under(child, rows.clone()), self.row_count(child));
            self.ends[child].extend(
                from.ends[child][rows.clone()]
                    .iter()
                    .map(|end| before + end - inner.start),
            );
            self.append_rows(spec, child, from, inner);
        }
    }

    /// Puts the rows of a group from `first` on in this order, which counts from `first`.
    pub(super) fn reorder(&mut self, spec: &Spec, group: GroupId, first: usize, order: &[usize]) {
        let (mut moved, len) = (Input::empty(spec), self.row_count(group) - first);
        moved.append_rows(spec, group, self, first..first + len);
        moved.gather(
            spec,
            group,
            &Vec::from_iter(order.iter().copied().chain(order.len()..len)),
        );
        self.truncate(spec, group, first);
        self.append_rows(spec, group, &moved, 0..len);
    }

    /// Keeps these rows of a group, with all inside them. The caller sets the group's `ends`.
    pub(super) fn gather(&mut self, spec: &Spec, group: GroupId, rows: &[usize]) {
        fn pick<T: Default>(values: &mut Vec<T>, rows: &[usize]) {
            *values = (rows.iter().map(|&row| std::mem::take(&mut values[row]))).collect();
        }
        for &field in &spec.groups[group].fields {
            match &mut self.columns[field] {
                Column::Numbers(values) => pick(values, rows),
                Column::Texts(values) => pick(values, rows),
            }
        }
        for &child in &spec.groups[group].children {
            let mut inner = Vec::new();
            let ends = rows.iter().map(|&row| {
                inner.extend(self.rows(child, row));
                inner.len()
            });
            self.ends[child] = ends.collect();
            self.gather(spec, child, &inner);
        }
    }
}
