//! The pass that removes elements and has the other values make up for them.

use std::ops::Range;

use super::cells::Cell;
use super::select::Site;
use super::shrinker::Effort;
use super::shrinker::{Shrinker, Step};
use crate::spec::Input;
use crate::spec::int::Int;
use crate::spec::model::*;

/// A longer axis loses whole chunks, and only their sum is made up for.
const LONGEST: usize = 16;

pub fn remove_and_compensate(shrinker: &mut Shrinker, site: Site) -> Step {
    let mut fields = shrinker.best.fields(|role| role == Role::Value);
    fields.retain(|&field| {
        let is_number = shrinker.spec.fields[field].range().is_some();
        is_number && site.axis.offset_of(shrinker.spec, field) == Some(0)
    });
    if shrinker.len_at(site) > LONGEST && !fields.is_empty() {
        let len = |shrinker: &Shrinker| shrinker.len_at(site);
        shrinker.sweep(Effort::Hasty, len, |shrinker, chunk| {
            let poured = fields
                .iter()
                .map(|&field| poured(shrinker, site, &chunk, field));
            remove_from(shrinker, poured.collect(), site, chunk)
        })?;
    }
    for element in (0..shrinker.len_at(site).min(2 * LONGEST)).rev() {
        if (element + 1).max(2) <= shrinker.len_at(site) {
            let mut drafts = joined(shrinker, site, element);
            for &field in fields.iter().filter(|_| shrinker.len_at(site) <= LONGEST) {
                drafts.extend(compensated(shrinker, site, element, field));
            }
            remove_from(shrinker, drafts, site, element..element + 1)?;
        }
    }
    Ok(())
}

/// Tries each draft without the chunk, up to the first that fails.
fn remove_from(
    shrinker: &mut Shrinker,
    drafts: Vec<Input>,
    site: Site,
    chunk: Range<usize>,
) -> Step<bool> {
    let picks: Vec<usize> = (0..chunk.start)
        .chain(chunk.end..shrinker.len_at(site))
        .collect();
    for draft in drafts {
        if shrinker.attempt(&site.select(&draft, &picks, site.axis.redirects()[0]))? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The sum of a chunk's values in this field, and the other cells, starting after the chunk.
fn split(
    shrinker: &Shrinker,
    site: Site,
    chunk: &Range<usize>,
    field: FieldId,
) -> (Int, Vec<Cell>) {
    let rows = site.span(&shrinker.best.input, shrinker.spec.fields[field].group);
    let mut cells: Vec<Cell> = rows.map(|index| Cell { field, index }).collect();
    cells.rotate_left(chunk.start);
    let removed = cells.drain(..chunk.len());
    let amount = removed.fold(Int::ZERO, |sum, cell| sum + shrinker.best.value(cell));
    (amount, cells)
}

/// A draft in which the other values have taken on a chunk's sum, as far as each has room.
fn poured(shrinker: &Shrinker, site: Site, chunk: &Range<usize>, field: FieldId) -> Input {
    let (mut left, others) = split(shrinker, site, chunk, field);
    let edits = others.into_iter().map_while(|cell| {
        (!left.is_zero()).then_some(())?;
        let ((lo, hi), old) = (shrinker.best.range(cell), shrinker.best.value(cell));
        let new = (old + &left).clamp(lo, hi);
        left = &left + old - &new;
        Some((cell, new))
    });
    shrinker.best.with(edits)
}

/// Drafts in which the lists in an element have moved to the element before.
fn joined(shrinker: &Shrinker, site: Site, element: usize) -> Vec<Input> {
    let (spec, input) = (shrinker.spec, &*shrinker.best.input);
    let lists = site.axis.lists.iter().filter(|(list, measure)| {
        let is_plain = (measure.slope, measure.offset) == (1, 0);
        element > 0 && is_plain && spec.groups[*list].parent == site.axis.owner
    });
    let join = |&(list, _): &(GroupId, _)| {
        let row = site.span(input, list).start + element;
        let mut draft = input.clone();
        let mut is_changed = false;
        for &inner in &spec.groups[list].children {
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
fn compensated(shrinker: &Shrinker, site: Site, element: usize, field: FieldId) -> Vec<Input> {
    let (spec, best, chunk) = (shrinker.spec, &shrinker.best, element..element + 1);
    let (amount, others) = split(shrinker, site, &chunk, field);
    let mut drafts = vec![poured(shrinker, site, &chunk, field)];

    // A sum that overflows stays if the next one wraps round.
    let (lo, hi) = shrinker.best.range(others[0]);
    let wrapped = (best.value(others[0]) + &amount - &lo).mod_floor(&(&hi - &lo + 1)) + &lo;
    drafts.push(best.with([(others[0], wrapped)]));

    // Fewer values may overflow if they are all as large as can be.
    if element == others.len() {
        let ends = |cell: &Cell| (*cell, shrinker.best.range(*cell));
        drafts.push(best.with(others.iter().map(ends).map(|(c, r)| (c, r.1))));
        drafts.push(best.with(others.iter().map(ends).map(|(c, r)| (c, r.0))));
    }

    // A target or a capacity beside the list may have to fall with it.
    for field in shrinker.best.fields(|role| role == Role::Value) {
        let index = site.instance;
        let cell = Cell { field, index };
        if spec.fields[field].group == site.axis.owner && !shrinker.best.is_letter(cell) {
            let lowered = [&amount, &Int::ONE].map(|by| (cell, best.value(cell) - by));
            drafts.extend(lowered.map(|edit| best.with([edit])));
        }
    }
    drafts
}
