//! The pass that removes elements and has the other values make up for them.

use std::ops::Range;

use super::cells::Cell;
use super::removal::Effort;
use super::select::Site;
use super::{Shrinker, Step};
use crate::spec::Input;
use crate::spec::int::Int;
use crate::spec::model::*;

/// A longer axis loses whole chunks, and only their sum is made up for.
const LONGEST: usize = 16;

impl Shrinker<'_> {
    pub(super) fn dissolve(&mut self, site: Site) -> Step {
        let mut fields = self.fields(|role| role == Role::Value);
        fields.retain(|&field| {
            let is_number = self.spec.fields[field].bounds().is_some();
            is_number && site.axis.offset_of(self.spec, field) == Some(0)
        });
        if self.len_at(site) > LONGEST && !fields.is_empty() {
            let len = |shrinker: &Self| shrinker.len_at(site);
            self.sweep(Effort::Hasty, len, |shrinker, chunk| {
                let poured = fields
                    .iter()
                    .map(|&field| shrinker.poured(site, &chunk, field));
                shrinker.remove_from(poured.collect(), site, chunk)
            })?;
        }
        for element in (0..self.len_at(site).min(2 * LONGEST)).rev() {
            if (element + 1).max(2) <= self.len_at(site) {
                let mut drafts = self.joined(site, element);
                for &field in fields.iter().filter(|_| self.len_at(site) <= LONGEST) {
                    drafts.extend(self.compensated(site, element, field));
                }
                self.remove_from(drafts, site, element..element + 1)?;
            }
        }
        Ok(())
    }

    /// Tries each draft without the chunk, up to the first that fails.
    fn remove_from(&mut self, drafts: Vec<Input>, site: Site, chunk: Range<usize>) -> Step<bool> {
        let picks: Vec<usize> = (0..chunk.start)
            .chain(chunk.end..self.len_at(site))
            .collect();
        for draft in drafts {
            if self.attempt(&site.select(&draft, &picks, site.axis.styles()[0]))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The sum of a chunk's values in this field, and the other cells, starting after the chunk.
    fn split(&self, site: Site, chunk: &Range<usize>, field: FieldId) -> (Int, Vec<Cell>) {
        let rows = site.span(&self.best.input, self.spec.fields[field].group);
        let mut cells: Vec<Cell> = rows.map(|index| Cell { field, index }).collect();
        cells.rotate_left(chunk.start);
        let removed = cells.drain(..chunk.len());
        let amount = removed.fold(Int::ZERO, |sum, cell| sum + self.best.value(cell));
        (amount, cells)
    }

    /// A draft in which the other values have taken on a chunk's sum, as far as each has room.
    fn poured(&self, site: Site, chunk: &Range<usize>, field: FieldId) -> Input {
        let (mut left, others) = self.split(site, chunk, field);
        let edits = others.into_iter().map_while(|cell| {
            (!left.is_zero()).then_some(())?;
            let ((lo, hi), old) = (self.range(cell), self.best.value(cell));
            let new = (old + &left).clamp(lo, hi);
            left = &left + old - &new;
            Some((cell, new))
        });
        self.best.with(self.spec, edits)
    }

    /// Drafts in which the lists in an element have moved to the element before.
    fn joined(&self, site: Site, element: usize) -> Vec<Input> {
        let (spec, input) = (self.spec, &*self.best.input);
        let lists = site.axis.lists.iter().filter(|(list, measure)| {
            let is_plain = (measure.slope, measure.offset) == (1, 0);
            element > 0 && is_plain && spec.groups[*list].parent == site.axis.owner
        });
        let join = |&(list, _): &(GroupId, _)| {
            let row = site.span(input, list).start + element;
            let mut draft = input.clone();
            let mut is_changed = false;
            for inner in spec.children(list) {
                let kind = &spec.groups[inner].kind;
                if matches!(kind, GroupKind::List | GroupKind::Repeat { .. }) {
                    draft.ends[inner][row - 1] = draft.ends[inner][row];
                    draft.recount(spec, inner, row - 1..row);
                    is_changed = true;
                }
            }
            is_changed.then_some(draft)
        };
        lists.filter_map(join).collect()
    }

    /// Drafts in which other numbers stand in for an element's value in this field.
    fn compensated(&self, site: Site, element: usize, field: FieldId) -> Vec<Input> {
        let (spec, best, chunk) = (self.spec, &self.best, element..element + 1);
        let (amount, others) = self.split(site, &chunk, field);
        let mut drafts = vec![self.poured(site, &chunk, field)];

        // A sum that overflows stays if the next one wraps round.
        let (lo, hi) = self.range(others[0]);
        let wrapped = (best.value(others[0]) + &amount - &lo).mod_floor(&(&hi - &lo + 1)) + &lo;
        drafts.push(best.with(spec, [(others[0], wrapped)]));

        // Fewer values may overflow if they are all as large as can be.
        if element == others.len() {
            let ends = |cell: &Cell| (*cell, self.range(*cell));
            drafts.push(best.with(spec, others.iter().map(ends).map(|(c, r)| (c, r.1))));
            drafts.push(best.with(spec, others.iter().map(ends).map(|(c, r)| (c, r.0))));
        }

        // A target or a capacity beside the list may have to fall with it.
        for field in self.fields(|role| role == Role::Value) {
            let index = site.instance;
            let cell = Cell { field, index };
            if spec.fields[field].group == site.axis.owner && !self.is_letter(cell) {
                let lowered = [&amount, &Int::ONE].map(|by| (cell, best.value(cell) - by));
                drafts.extend(lowered.map(|edit| best.with(spec, [edit])));
            }
        }
        drafts
    }
}
