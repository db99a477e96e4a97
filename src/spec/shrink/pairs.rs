//! The pass that changes two values at once.

use super::cells::Cell;
use super::descent::Descent;
use super::numbers::MOST_SEARCHED;
use super::shrinker::{Shrinker, Step};
use crate::spec::model::Role;

/// Among this many values any two are changed together; among more, only neighbours.
const FEW: usize = 10;

/// Swaps two values, lowers both, or moves an amount from one to the other.
pub fn change_pairs(shrinker: &mut Shrinker, descent: &mut Descent) -> Step {
    let mut cells = shrinker
        .best
        .of(&shrinker.best.fields(|role| role != Role::Length));
    let is_few = cells.len() <= FEW;
    if cells.len() > MOST_SEARCHED {
        cells.retain(|&cell| !shrinker.best.height(cell).is_zero());
        cells.truncate(MOST_SEARCHED);
    }
    for (place, &first) in cells.iter().enumerate() {
        for (distance, &second) in cells[place + 1..].iter().enumerate() {
            let is_near = is_few || distance == 0 || first.index == second.index;
            if is_near && shrinker.best.is_letter(first) == shrinker.best.is_letter(second) {
                change_pair(shrinker, descent, [first, second])?;
            }
        }
    }
    Ok(())
}

fn change_pair(shrinker: &mut Shrinker, descent: &mut Descent, pair: [Cell; 2]) -> Step {
    let [first, second] = pair;
    let exists = |shrinker: &Shrinker| pair.iter().all(|&cell| shrinker.best.has(cell));
    if exists(shrinker) {
        let [a, b] = pair.map(|cell| shrinker.best.value(cell).clone());
        shrinker.attempt(&shrinker.best.with([(first, b), (second, a)]))?;
    }
    if exists(shrinker) {
        let most = shrinker
            .best
            .height(first)
            .abs()
            .min(shrinker.best.height(second).abs());
        descent.lower_together(shrinker, &pair, &[], most)?;
    }
    for [from, to] in [pair, [second, first]] {
        if exists(shrinker) && !shrinker.best.height(to).is_zero() {
            let ((lo, hi), value) = (shrinker.best.range(to), shrinker.best.value(to));
            let room = if value.is_negative() {
                value - &lo
            } else {
                hi - value
            };
            descent.lower_together(
                shrinker,
                &[from],
                &[to],
                shrinker.best.height(from).abs().min(room),
            )?;
        }
    }
    Ok(())
}
