//! Changes an input so that a condition holds. The generator and the shrinker share it, and differ
//! only in their [`Manner`].

use std::ops::Range;

use super::Test;
use super::cells::Cells;
use crate::spec::Spec;
use crate::spec::dimension::FieldCaps;
use crate::spec::eval::{Scope, Value};
use crate::spec::int::Int;
use crate::spec::model::*;
use crate::spec::partial::PartialInput;
use crate::spec::random::Random;
use crate::spec::size::plainest;

/// About what a repair spends on each row that it may change.
const STEPS_PER_ROW: usize = 5;

/// Which of a guarantee's two edits is wanted.
#[derive(Clone, Copy)]
pub enum Goal {
    Repair,
    Redraw { is_path: bool },
}

/// How a repair chooses among the changes that would do.
pub enum Manner<'a> {
    /// It changes the last rows, to the plainest values, in whichever field.
    Plain,
    /// It varies, and changes only the last value that the condition mentions, or its block.
    Varied {
        random: &'a mut Random,
        /// Whether values should stay as great as they can.
        is_largest: bool,
        /// Random, but the same throughout an input, for choices that are better made alike.
        habit: u64,
        /// Whether a field's values are bound up with others, and so must stay.
        is_locked: &'a dyn Fn(FieldId) -> bool,
    },
}

pub struct Editor<'a, 's> {
    pub(super) spec: &'s Spec,
    pub(super) test: &'a Test,
    pub(super) manner: Manner<'a>,
    partial: &'a mut PartialInput<'s>,
    caps: FieldCaps<'a>,
    /// The group in whose current row the test stands.
    group: GroupId,
}

impl<'a, 's> Editor<'a, 's> {
    /// Tries each guarantee of a test for the goal, until it holds. Returns whether any could act.
    pub fn edit(
        partial: &'a mut PartialInput<'s>,
        (test, group): (&'a Test, GroupId),
        caps: FieldCaps<'a>,
        (goal, manner): (Goal, Manner<'a>),
    ) -> bool {
        let (spec, rows) = (partial.spec, partial.cursor.rows.clone());
        let mut editor = Editor {
            spec,
            test,
            manner,
            partial,
            caps,
            group,
        };
        let mut has_acted = false;
        for guarantee in &test.guarantees {
            if has_acted && editor.holds() {
                break;
            }
            let acted = match goal {
                Goal::Repair => guarantee.repair(&mut editor),
                Goal::Redraw { is_path } => guarantee.redraw(&mut editor, is_path),
            };
            has_acted |= acted.is_some();
            editor.partial.cursor.rows.copy_from_slice(&rows);
        }
        has_acted
    }

    pub(super) fn scope(&self) -> Scope<'_> {
        self.partial.scope()
    }

    pub(super) fn holds(&self) -> bool {
        self.scope().holds(&self.test.expr)
    }

    pub(super) fn number(&self, expr: &Expr) -> Option<Int> {
        self.scope().number(expr).ok()
    }

    /// Fails unless the field may be changed. A length may only while nothing depends on it yet.
    pub(super) fn claim(&self, id: FieldId) -> Option<()> {
        let field = &self.spec.fields[id];
        let is_beside = |last: FieldId| {
            self.spec.fields[last].group == field.group
                && !self.spec.is_within(self.group, field.group)
        };
        let is_free = match &self.manner {
            Manner::Plain => field.role != Role::Length,
            Manner::Varied { is_locked, .. } => {
                (field.role != Role::Length || field.group == self.group)
                    && (self.test.last_field).is_some_and(|last| last == id || is_beside(last))
                    && !is_locked(id)
            }
        };
        (is_free && !field.is_derived()).then_some(())
    }

    /// The rows of cells that may be changed.
    pub(super) fn claim_rows(&self, cells: &Cells) -> Option<Range<usize>> {
        self.claim(cells.field)?;
        let rows = cells.rows(self.scope())?;
        self.scope()
            .take_steps(STEPS_PER_ROW * rows.len())
            .ok()
            .map(|()| rows)
    }

    /// Makes this row of the field's group the current one.
    pub(super) fn visit(&mut self, field: FieldId, row: usize) {
        let PartialInput { input, cursor, .. } = &mut *self.partial;
        input.locate(
            self.spec,
            self.spec.fields[field].group,
            row,
            &mut cursor.rows,
        );
    }

    pub(super) fn range(&self, field: FieldId) -> Option<(Int, Int)> {
        self.caps.range(self.scope(), field)
    }

    pub(super) fn get(&self, field: FieldId) -> Value<'static> {
        let scope = self.scope();
        scope.cell(field, scope.row_of(field)).into_owned()
    }

    pub(super) fn letters(&self, field: FieldId) -> Vec<char> {
        let scope = self.scope();
        let text = &scope.input.texts(field)[scope.row_of(field)];
        text.chars().collect()
    }

    /// Sets the field's current value, unless that breaks its range, or a row that was complete.
    pub(super) fn set<'v>(&mut self, field: FieldId, value: impl Into<Value<'v>>) -> Option<()> {
        self.set_together([(field, value.into())])
    }

    /// The same for several fields of one row.
    pub(super) fn set_together<const N: usize>(
        &mut self,
        new: [(FieldId, Value); N],
    ) -> Option<()> {
        let old = new.each_ref().map(|(field, _)| (*field, self.get(*field)));
        let (first, group) = (
            old.iter().map(|it| it.0).min()?,
            self.spec.fields[old[0].0].group,
        );
        self.scope().take_steps(1 + old[0].1.len() / 4).ok()?;
        new.into_iter()
            .for_each(|(field, value)| self.partial.put(field, value));
        let is_complete = !self.spec.is_within(self.group, group);
        let is_valid = match is_complete {
            true => self.is_row_valid(group),
            false => old.iter().all(|(field, _)| self.scope().allows(*field)),
        };
        if !is_valid {
            old.into_iter()
                .for_each(|(field, value)| self.partial.put(field, value));
        } else if is_complete {
            self.partial.cursor.memo.forget(first);
        }
        is_valid.then_some(())
    }

    /// Sets a value in another row.
    pub(super) fn set_at<'v>(
        &mut self,
        field: FieldId,
        row: usize,
        value: impl Into<Value<'v>>,
    ) -> Option<()> {
        self.visit(field, row);
        self.set(field, value)
    }

    /// The input itself, for a change to whole columns.
    pub(super) fn input_mut(&mut self) -> &mut crate::spec::Input {
        self.partial.cursor.memo.forget(0);
        &mut self.partial.input
    }

    fn is_row_valid(&self, group: GroupId) -> bool {
        // The state is no longer that row's, so the check of the whole input must speak for it.
        self.spec.groups[group].body.iter().all(|item| match item {
            Item::Field(field) => {
                let range = self.spec.fields[*field].range();
                self.scope().allows(*field) || range.is_some_and(|it| it.contains(Expr::has_state))
            }
            Item::Where(id) => {
                let test = &self.spec.conditions[*id].test;
                self.scope().holds(test) || test.has_state()
            }
            _ => true,
        })
    }
}

impl Manner<'_> {
    pub fn is_plain(&self) -> bool {
        matches!(self, Manner::Plain)
    }

    fn random(&mut self) -> Option<&mut Random> {
        match self {
            Manner::Plain => None,
            Manner::Varied { random, .. } => Some(random),
        }
    }

    /// Whether to depart from the least change, which only an input of any size does.
    pub fn strays(&mut self, odds: usize) -> bool {
        matches!(
            self,
            Manner::Varied {
                is_largest: false,
                ..
            }
        ) && self.below(odds) == 0
    }

    pub fn habit(&self) -> u64 {
        match self {
            Manner::Plain => 0,
            Manner::Varied { habit, .. } => *habit,
        }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random().map_or(0, |random| random.below(bound))
    }

    pub fn between(&mut self, lo: &Int, hi: &Int) -> Int {
        (self.random()).map_or_else(|| plainest(lo, hi), |random| random.between(lo, hi))
    }

    /// The order in which to change these.
    pub fn order<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        match self.random() {
            Some(random) => random.shuffle(&mut items),
            None => items.reverse(),
        }
        items
    }

    /// A letter of the pattern that is wanted, if there is one among the first few.
    pub fn letter(&mut self, pattern: &Pattern, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let size = pattern.ranking.len();
        let first = self.below(size);
        let ranks = (first..size).chain(0..first).take(128);
        (ranks.filter_map(|rank| pattern.ranking.letter(rank))).find(|&c| is_wanted(c))
    }
}
