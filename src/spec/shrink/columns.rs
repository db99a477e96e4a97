//! The passes that change many values at once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cells::Cell;
use super::removal::Effort;
use super::{Shrinker, Step};
use crate::spec::int::Int;
use crate::spec::model::{FieldId, Role};

/// With more different values than this, they are not lowered one after another.
const MOST_CLASSES: usize = 32;
/// What the largest value is scaled down to.
const SCALES: [i64; 7] = [4, 6, 9, 15, 30, 100, 1000];

impl Shrinker<'_> {
    /// The sets of fields whose values may have to stay equal or in order: all plain numbers, all
    /// indices, the texts of each alphabet, and then each field alone.
    fn pools(&self) -> Vec<Vec<FieldId>> {
        let fields = self.fields(|role| role != Role::Length);
        let kind = |id: FieldId| {
            let field = &self.spec.fields[id];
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
                .map(|&f| self.best.values(f).len())
                .sum::<usize>()
                > 1
        });
        pools
    }

    pub(super) fn simplify_columns(&mut self) -> Step {
        for pool in self.pools() {
            self.pass(|shrinker| {
                shrinker.map_values(&pool, |_| Int::ZERO)?;
                shrinker.rename(&pool)?;
                shrinker.scale(&pool)
            })?;
        }
        for field in self.fields(|role| role != Role::Length) {
            self.pass(|shrinker| shrinker.flatten(field, Effort::Hasty))?;
        }
        Ok(())
    }

    fn map_values(&mut self, pool: &[FieldId], map: impl Fn(&Int) -> Int) -> Step<bool> {
        let cells = self.best.of(pool).into_iter();
        let edits = cells.map(|cell| (cell, map(self.best.value(cell))));
        self.attempt(&self.best.with(self.spec, edits))
    }

    /// The pool's different values, ascending, each with the cells that hold it.
    fn classes(&self, pool: &[FieldId]) -> Vec<(Int, Vec<Cell>)> {
        let mut classes: BTreeMap<&Int, Vec<Cell>> = BTreeMap::new();
        for cell in self.best.of(pool) {
            classes.entry(self.best.value(cell)).or_default().push(cell);
        }
        (classes
            .into_iter()
            .map(|(value, cells)| (value.clone(), cells)))
        .collect()
    }

    /// Replaces values by small ones: keeping which are equal, then their order, then their signs.
    fn rename(&mut self, pool: &[FieldId]) -> Step {
        let mut classes = self.classes(pool);
        let firsts = classes.iter().map(|(_, cells)| self.floor(cells[0]));
        let Some(floor) = firsts.take(MOST_CLASSES).max() else {
            return Ok(());
        };
        let negatives = classes.partition_point(|(value, _)| value.is_negative());
        let has_zero = classes.iter().any(|(value, _)| value.is_zero());
        let base = self.best.clone();
        let draft = |classes: &[(Int, Vec<Cell>)], name: &dyn Fn(i64) -> Int| {
            let named = classes.iter().zip(0..);
            let edits = named
                .flat_map(|((_, cells), rank)| cells.iter().map(move |&cell| (cell, name(rank))));
            base.with(self.spec, edits)
        };
        let by_order = draft(&classes, &|rank| &floor + rank);
        let by_sign = draft(&classes, &|rank| {
            let from_zero = rank - negatives as i64;
            (from_zero + i64::from(from_zero >= 0 && !has_zero)).into()
        });
        classes.sort_by_key(|(_, cells)| (Reverse(cells.len()), cells[0].field, cells[0].index));
        let by_frequency = draft(&classes, &|rank| &floor + rank);
        let _ =
            self.attempt(&by_frequency)? || self.attempt(&by_order)? || self.attempt(&by_sign)?;
        Ok(())
    }

    /// Keeps the ratios between values roughly, as a knapsack or a figure needs.
    fn scale(&mut self, pool: &[FieldId]) -> Step {
        let values = pool
            .iter()
            .flat_map(|&field| self.best.input.numbers(field));
        let top = values.map(Int::abs).max().unwrap_or_default();
        for new_top in SCALES.into_iter().filter(|&new| Int::from(2 * new) < top) {
            let rounded = |value: &Int| (value * (2 * new_top) + &top).div_floor(&(&top * 2));
            if self.map_values(pool, rounded)? {
                break;
            }
        }
        Ok(())
    }

    /// Puts chunks of a column at their floors.
    pub(super) fn flatten(&mut self, field: FieldId, effort: Effort) -> Step {
        let len = |shrinker: &Self| shrinker.best.values(field).len();
        if (0..len(self)).all(|index| self.height(Cell { field, index }).is_zero()) {
            return Ok(());
        }
        self.sweep(effort, len, |shrinker, chunk| {
            let cells = chunk.map(|index| Cell { field, index });
            if cells.clone().all(|cell| shrinker.height(cell).is_zero()) {
                // Nothing to do here, which is no reason to lose patience.
                return Ok(true);
            }
            let edits = cells.map(|cell| (cell, Int::ZERO));
            shrinker.attempt(&shrinker.best.with(shrinker.spec, edits))
        })
    }

    /// Lowers values that may depend on each other: under a common ceiling, by closing the gaps
    /// between them, and equal ones together.
    pub(super) fn lower_classes(&mut self) -> Step {
        for pool in self.pools() {
            self.pass(|shrinker| {
                shrinker.lower_ceiling(&pool)?;
                let classes = shrinker.classes(&pool).len();
                for class in 0..classes.min(MOST_CLASSES) {
                    shrinker.close_gap(&pool, class)?;
                }
                for class in (0..classes.min(MOST_CLASSES)).rev() {
                    shrinker.lower_equals(&pool, class)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Spreads a sum or a product evenly, and gets a long column down in few tests.
    fn lower_ceiling(&mut self, pool: &[FieldId]) -> Step {
        let (base, cells) = (self.best.clone(), self.best.of(pool));
        let magnitudes = || cells.iter().map(|&cell| base.value(cell).abs());
        let top = magnitudes().max().unwrap_or_default();
        // With one large value this would only repeat `lower_each`.
        if magnitudes().filter(|m| m.bits() * 2 > top.bits()).count() < 2 {
            return Ok(());
        }
        let spec = self.spec;
        self.descend(top, |ceiling| {
            let capped = |cell| base.value(cell).clone().clamp(-ceiling, ceiling.clone());
            base.with(spec, cells.iter().map(|&cell| (cell, capped(cell))))
        })
    }

    /// Moves a value, and all that lie beyond it, towards the next value nearer to zero.
    fn close_gap(&mut self, pool: &[FieldId], class: usize) -> Step {
        let classes = self.classes(pool);
        let Some((value, cells)) = classes.get(class) else {
            return Ok(());
        };
        let floor = self.floor(cells[0]);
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
            _ => self.lower_together(&cells, &[], (value - stop).abs()),
        }
    }

    fn lower_equals(&mut self, pool: &[FieldId], class: usize) -> Step {
        match self.classes(pool).get(class) {
            Some((_, cells)) if cells.len() > 1 => {
                self.lower_together(cells, &[], self.height(cells[0]).abs())
            }
            _ => Ok(()),
        }
    }
}
