//! The passes that change many values at once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cells::Cell;
use super::descent::Descent;
use super::shrinker::Effort;
use super::shrinker::{Shrinker, Step};
use crate::spec::int::Int;
use crate::spec::model::{FieldId, Role};

/// With more different values than this, they are not lowered one after another.
const MOST_CLASSES: usize = 32;
/// What the largest value is scaled down to.
const SCALES: [i64; 7] = [4, 6, 9, 15, 30, 100, 1000];

/// The sets of fields whose values may have to stay equal or in order: all plain numbers, all
/// indices, the texts of each alphabet, and then each field alone.
fn pools(shrinker: &Shrinker) -> Vec<Vec<FieldId>> {
    let fields = shrinker.best.fields(|role| role != Role::Length);
    let kind = |id: FieldId| {
        let field = &shrinker.spec.fields[id];
        (
            field.role,
            field.visibility,
            field.pattern().map(|p| &p.alphabet),
        )
    };
    let mut pools: Vec<Vec<FieldId>> = Vec::new();
    for &field in &fields {
        match pools.iter_mut().find(|pool| kind(pool[0]) == kind(field)) {
            Some(pool) => pool.push(field),
            None => pools.push(vec![field]),
        }
    }
    let shared = pools.iter().filter(|pool| pool.len() > 1).flatten();
    let alone: Vec<_> = shared.map(|&field| vec![field]).collect();
    pools.extend(alone);
    pools.retain(|pool| {
        pool.iter()
            .map(|&f| shrinker.best.values(f).len())
            .sum::<usize>()
            > 1
    });
    pools
}

pub fn simplify_columns(shrinker: &mut Shrinker) -> Step {
    for pool in pools(shrinker) {
        shrinker.pass(|shrinker| {
            map_values(shrinker, &pool, |_| Int::ZERO)?;
            rename(shrinker, &pool)?;
            scale(shrinker, &pool)
        })?;
    }
    for field in shrinker.best.fields(|role| role != Role::Length) {
        shrinker.pass(|shrinker| flatten(shrinker, field, Effort::Hasty))?;
    }
    Ok(())
}

fn map_values(shrinker: &mut Shrinker, pool: &[FieldId], map: impl Fn(&Int) -> Int) -> Step<bool> {
    let cells = shrinker.best.of(pool).into_iter();
    let edits = cells.map(|cell| (cell, map(shrinker.best.value(cell))));
    shrinker.attempt(&shrinker.best.with(edits))
}

/// The pool's different values, ascending, each with the cells that hold it.
fn classes(shrinker: &Shrinker, pool: &[FieldId]) -> Vec<(Int, Vec<Cell>)> {
    let mut classes: BTreeMap<&Int, Vec<Cell>> = BTreeMap::new();
    for cell in shrinker.best.of(pool) {
        classes
            .entry(shrinker.best.value(cell))
            .or_default()
            .push(cell);
    }
    (classes
        .into_iter()
        .map(|(value, cells)| (value.clone(), cells)))
    .collect()
}

/// Replaces values by small ones: keeping which are equal, then their order, then their signs.
fn rename(shrinker: &mut Shrinker, pool: &[FieldId]) -> Step {
    let mut classes = classes(shrinker, pool);
    let firsts = classes
        .iter()
        .map(|(_, cells)| shrinker.best.floor(cells[0]));
    let Some(floor) = firsts.take(MOST_CLASSES).max() else {
        return Ok(());
    };
    let negatives = classes.partition_point(|(value, _)| value.is_negative());
    let has_zero = classes.iter().any(|(value, _)| value.is_zero());
    let base = shrinker.best.clone();
    let draft = |classes: &[(Int, Vec<Cell>)], name: &dyn Fn(i64) -> Int| {
        let named = classes.iter().zip(0..);
        let edits =
            named.flat_map(|((_, cells), rank)| cells.iter().map(move |&cell| (cell, name(rank))));
        base.with(edits)
    };
    let by_order = draft(&classes, &|rank| &floor + rank);
    let by_sign = draft(&classes, &|rank| {
        let from_zero = rank - negatives as i64;
        (from_zero + i64::from(from_zero >= 0 && !has_zero)).into()
    });
    classes.sort_by_key(|(_, cells)| (Reverse(cells.len()), cells[0].field, cells[0].index));
    let by_frequency = draft(&classes, &|rank| &floor + rank);
    let _ = shrinker.attempt(&by_frequency)?
        || shrinker.attempt(&by_order)?
        || shrinker.attempt(&by_sign)?;
    Ok(())
}

/// Keeps the ratios between values roughly, as a knapsack or a figure needs.
fn scale(shrinker: &mut Shrinker, pool: &[FieldId]) -> Step {
    let values = pool
        .iter()
        .flat_map(|&field| shrinker.best.input.numbers(field));
    let top = values.map(Int::abs).max().unwrap_or_default();
    for new_top in SCALES.into_iter().filter(|&new| Int::from(2 * new) < top) {
        let rounded = |value: &Int| (value * (2 * new_top) + &top).div_floor(&(&top * 2));
        if map_values(shrinker, pool, rounded)? {
            break;
        }
    }
    Ok(())
}

/// Puts chunks of a column at their floors.
pub fn flatten(shrinker: &mut Shrinker, field: FieldId, effort: Effort) -> Step {
    let len = |shrinker: &Shrinker| shrinker.best.values(field).len();
    if (0..len(shrinker)).all(|index| shrinker.best.height(Cell { field, index }).is_zero()) {
        return Ok(());
    }
    shrinker.sweep(effort, len, |shrinker, chunk| {
        let cells = chunk.map(|index| Cell { field, index });
        if cells
            .clone()
            .all(|cell| shrinker.best.height(cell).is_zero())
        {
            // Nothing to do here, which is no reason to give up.
            return Ok(true);
        }
        let edits = cells.map(|cell| (cell, Int::ZERO));
        shrinker.attempt(&shrinker.best.with(edits))
    })
}

/// Lowers values that may depend on each other: under a common ceiling, by closing the gaps
/// between them, and equal ones together.
pub fn lower_classes(shrinker: &mut Shrinker, descent: &mut Descent) -> Step {
    for pool in pools(shrinker) {
        shrinker.pass(|shrinker| {
            lower_ceiling(shrinker, descent, &pool)?;
            let classes = classes(shrinker, &pool).len();
            for class in 0..classes.min(MOST_CLASSES) {
                close_gap(shrinker, descent, &pool, class)?;
            }
            for class in (0..classes.min(MOST_CLASSES)).rev() {
                lower_equals(shrinker, descent, &pool, class)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Spreads a sum or a product evenly, and gets a long column down in few tests.
fn lower_ceiling(shrinker: &mut Shrinker, descent: &mut Descent, pool: &[FieldId]) -> Step {
    let (base, cells) = (shrinker.best.clone(), shrinker.best.of(pool));
    let magnitudes = || cells.iter().map(|&cell| base.value(cell).abs());
    let top = magnitudes().max().unwrap_or_default();
    // With one large value this would only repeat `lower_each`.
    if magnitudes().filter(|m| m.bits() * 2 > top.bits()).count() < 2 {
        return Ok(());
    }
    descent.descend(shrinker, top, |ceiling| {
        let capped = |cell| base.value(cell).clone().clamp(-ceiling, ceiling.clone());
        base.with(cells.iter().map(|&cell| (cell, capped(cell))))
    })
}

/// Moves a value, and all that lie beyond it, towards the next value nearer to zero.
fn close_gap(
    shrinker: &mut Shrinker,
    descent: &mut Descent,
    pool: &[FieldId],
    class: usize,
) -> Step {
    let classes = classes(shrinker, pool);
    let Some((value, cells)) = classes.get(class) else {
        return Ok(());
    };
    let floor = shrinker.best.floor(cells[0]);
    let (moved, stop) = if value.is_negative() {
        let next = classes.get(class + 1).map(|(next, _)| next);
        (
            &classes[..=class],
            next.map_or(&floor, |next| next.min(&floor)),
        )
    } else {
        let next = class.checked_sub(1).map(|below| &classes[below].0);
        (
            &classes[class..],
            next.map_or(&floor, |next| next.max(&floor)),
        )
    };
    let cells: Vec<Cell> = moved.iter().flat_map(|(_, cells)| cells).copied().collect();
    match cells.len() {
        1 => Ok(()),
        _ => descent.lower_together(shrinker, &cells, &[], (value - stop).abs()),
    }
}

fn lower_equals(
    shrinker: &mut Shrinker,
    descent: &mut Descent,
    pool: &[FieldId],
    class: usize,
) -> Step {
    match classes(shrinker, pool).get(class) {
        Some((_, cells)) if cells.len() > 1 => {
            descent.lower_together(shrinker, cells, &[], shrinker.best.height(cells[0]).abs())
        }
        _ => Ok(()),
    }
}
