//! Changes values until each occurs as often as it may.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::spec::analysis::Editor;
use crate::spec::analysis::cells::Cells;
use crate::spec::eval::{Element, Value};
use crate::spec::model::{Expr, FieldId};

/// How many values are tried in a place that has one too many.
const MOST_TRIES: usize = 20;

/// Values, each with how often it may occur.
pub type Limits = Vec<(Element, RangeInclusive<usize>)>;

/// The cells of some columns, or the letters of one text.
pub struct Places {
    values: Vec<Element>,
    /// Empty for a text.
    cells: Vec<(FieldId, usize)>,
    text: Option<FieldId>,
    /// How many more of a value there may be, where that is limited. It is negative for too many.
    room: FxHashMap<Element, i64>,
}

impl Places {
    pub fn new(editor: &Editor, lists: &[Expr]) -> Option<Places> {
        let (mut values, mut cells, mut text) = (Vec::new(), Vec::new(), None);
        for list in lists.iter().filter_map(Cells::of) {
            let (field, rows) = (list.field, editor.claim_rows(&list)?);
            if list.column.is_none() {
                text = Some(field);
                values.extend(
                    editor
                        .letters(field)
                        .iter()
                        .map(|c| Element::Text(c.to_string().into())),
                );
            } else {
                values.extend(
                    rows.clone()
                        .map(|row| Element::of(&editor.scope().cell(field, row))),
                );
                cells.extend(rows.map(|row| (field, row)));
            }
        }
        let room = FxHashMap::default();
        Some(Places {
            values,
            cells,
            text,
            room,
        })
    }

    /// As many different values as can each occur so often, where possible those that are there.
    pub fn own_limits(&self, editor: &mut Editor, each: RangeInclusive<usize>) -> Limits {
        let (len, mut seen) = (self.values.len(), FxHashSet::default());
        let mut values: Vec<Element> = self
            .values
            .iter()
            .filter(|it| seen.insert(*it))
            .cloned()
            .collect();
        values.truncate(len / each.start().max(&1));
        let missing = len
            .div_ceil(*each.end().max(&1))
            .saturating_sub(values.len());
        let range = self.cells.first().and_then(|&(field, row)| {
            editor.visit(field, row);
            editor.range(field)
        });
        let candidate = |rank: usize| match (&range, self.text) {
            (Some((lo, hi)), _) => Some(lo.plus(rank))
                .filter(|it| it <= hi)
                .map(Element::Number),
            (_, text) => Some(Element::Text(
                editor.spec.fields[text?]
                    .pattern()?
                    .ranking
                    .letter(rank)?
                    .to_string()
                    .into(),
            )),
        };
        values.extend(
            (0..)
                .map_while(candidate)
                .filter(|it| !seen.contains(it))
                .take(missing),
        );
        values
            .into_iter()
            .map(|value| (value, each.clone()))
            .collect()
    }

    /// If `is_closed`, a value without a limit may not occur.
    pub fn even_out(&mut self, editor: &mut Editor, limits: Limits, is_closed: bool) -> Option<()> {
        let by_value: FxHashMap<_, _> = limits.iter().map(|(value, each)| (value, each)).collect();
        let (mut counts, mut surplus, mut spare) = (FxHashMap::default(), Vec::new(), Vec::new());
        for place in 0..self.values.len() {
            let count = counts.entry(self.values[place].clone()).or_insert(0);
            *count += 1;
            match by_value.get(&self.values[place]) {
                Some(each) if *count <= *each.start() => {}
                Some(each) if *count <= *each.end() => spare.push(place),
                None if !is_closed => spare.push(place),
                _ => surplus.push(place),
            }
        }
        let [mut surplus, mut spare] = [surplus, spare].map(|places| editor.manner.order(places));
        // The first in that order are taken first.
        surplus.reverse();
        spare.reverse();
        let count = |value: &Element| counts.get(value).copied().unwrap_or(0);
        let room = |(value, each): &(Element, RangeInclusive<usize>)| {
            (
                value.clone(),
                (*each.end()).min(self.values.len()) as i64 - count(value) as i64,
            )
        };
        self.room = limits.iter().map(room).collect();
        let mut seen = FxHashSet::default();
        for (value, each) in limits.iter().filter(|it| seen.insert(&it.0)) {
            for _ in count(value)..*each.start() {
                while self
                    .put(editor, surplus.pop().or_else(|| spare.pop())?, value)
                    .is_none()
                {}
            }
        }
        self.replace(editor, surplus, limits, is_closed)?;
        let letters = self.values.iter().map(|it| it.value().as_text().to_owned());
        self.text.map_or(Some(()), |field| {
            editor.set(field, Value::text(String::from_iter(letters)))
        })
    }

    /// Gives these places values that have room, from the first row on. An early row may have few
    /// to choose from, as a parent has, and then takes one from a later row.
    fn replace(
        &mut self,
        editor: &mut Editor,
        places: Vec<usize>,
        limits: Limits,
        is_closed: bool,
    ) -> Option<()> {
        let mut waiting = BTreeSet::from_iter(places);
        let mut holders: FxHashMap<Element, Vec<usize>> = FxHashMap::default();
        for place in
            (0..self.values.len()).filter(|place| !waiting.is_empty() && !waiting.contains(place))
        {
            holders
                .entry(self.values[place].clone())
                .or_default()
                .push(place);
        }
        let mut roomy = editor.manner.order(limits.into_iter().map(|it| it.0));
        while let Some(place) = waiting.pop_first() {
            (0..2 * MOST_TRIES).find_map(|round| {
                while roomy.pop_if(|last| self.room[last] <= 0).is_some() {}
                let new = match self.cells.get(place).filter(|_| round % 2 == 0) {
                    Some(&(field, row)) => {
                        editor.visit(field, row);
                        let (lo, hi) = editor.range(field)?;
                        Element::Number(editor.manner.between(&lo, &hi).plus(round / 2).min(hi))
                    }
                    None => roomy.get(roomy.len().checked_sub(1 + round / 2)?)?.clone(),
                };
                if self.room.get(&new).map_or(is_closed, |room| *room <= 0) {
                    let later = holders.get_mut(&new).filter(|_| round >= MOST_TRIES)?;
                    waiting.insert(later.pop_if(|holder| *holder > place)?);
                }
                self.put(editor, place, &new)
            })?;
        }
        Some(())
    }

    fn put(&mut self, editor: &mut Editor, place: usize, new: &Element) -> Option<()> {
        if let Some(&(field, row)) = self.cells.get(place) {
            editor.set_at(field, row, new.value())?;
        }
        let old = std::mem::replace(&mut self.values[place], new.clone());
        for (value, change) in [(&old, 1), (new, -1)] {
            self.room
                .get_mut(value)
                .into_iter()
                .for_each(|room| *room += change);
        }
        Some(())
    }
}
