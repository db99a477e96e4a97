//! The passes that lower one value at a time.

use super::cells::Cell;
use super::columns::flatten;
use super::descent::{Descent, sign};
use super::shrinker::Effort;
use super::shrinker::{Shrinker, Step};
use crate::spec::int::Int;
use crate::spec::model::Role;
use crate::spec::size::weight;

/// The slow passes look at no more values than this.
pub(super) const MOST_SEARCHED: usize = 64;
/// How many of the plainest values are tried one by one, shared among the values to be lowered.
const SCANNED: usize = 48;
/// The steps and divisors that are tried.
const SMALL: std::ops::RangeInclusive<i64> = 3..=10;

fn set(shrinker: &mut Shrinker, cell: Cell, value: Int) -> Step<bool> {
    if !shrinker.best.has(cell) || weight(&value) >= weight(shrinker.best.value(cell)) {
        return Ok(false);
    }
    shrinker.attempt(&shrinker.best.with([(cell, value)]))
}

pub fn lower_each(shrinker: &mut Shrinker, descent: &mut Descent) -> Step {
    for field in shrinker.best.fields(|_| true) {
        if shrinker.spec.fields[field].role != Role::Length {
            shrinker.pass(|shrinker| flatten(shrinker, field, Effort::Thorough))?;
        }
        let cells: Vec<Cell> = shrinker.best.raised(&[field]).collect();
        shrinker.pass(|shrinker| {
            cells.into_iter().try_for_each(|cell| {
                descent.rationed(shrinker, cell, |shrinker, descent| {
                    lower(shrinker, descent, cell)
                })
            })
        })?;
    }
    Ok(())
}

fn lower(shrinker: &mut Shrinker, descent: &mut Descent, cell: Cell) -> Step {
    // Bisecting a hundred digits takes hundreds of tests, and such problems are about digits.
    if shrinker.best.has(cell) && shrinker.best.range(cell).1.small().is_none() {
        simplify_digits(shrinker, cell)?;
    }
    if shrinker.best.has(cell) {
        descent.lower_together(shrinker, &[cell], &[], shrinker.best.height(cell).abs())?;
    }
    if shrinker.best.has(cell) && !shrinker.best.is_letter(cell) {
        let value = shrinker.best.value(cell).clone();
        // The next plainer value has the other sign.
        set(shrinker, cell, -&value + i64::from(!value.is_negative()))?;
    }
    Ok(())
}

fn digits(shrinker: &Shrinker, cell: Cell) -> String {
    let value = shrinker
        .best
        .has(cell)
        .then(|| shrinker.best.value(cell).abs());
    value.map_or_else(String::new, |value| value.to_string())
}

fn set_digits(shrinker: &mut Shrinker, cell: Cell, digits: &str) -> Step<bool> {
    let value = digits.parse::<num_bigint::BigInt>().unwrap_or_default();
    let way = if shrinker.best.has(cell) {
        sign(shrinker.best.value(cell))
    } else {
        1
    };
    set(shrinker, cell, Int::from(value) * way)
}

fn simplify_digits(shrinker: &mut Shrinker, cell: Cell) -> Step {
    let len = |shrinker: &Shrinker| digits(shrinker, cell).len();
    // A round number with the least number of digits, if there is one, is found in a few tests.
    let (mut lo, mut hi) = (0, len(shrinker));
    while lo < hi {
        let zeros = (lo + hi) / 2;
        match set_digits(shrinker, cell, &format!("1{}", "0".repeat(zeros)))? {
            true => hi = zeros,
            false => lo = zeros + 1,
        }
    }
    for filler in ["", "1", "0"] {
        shrinker.sweep(Effort::Hasty, len, |shrinker, chunk| {
            let mut digits = digits(shrinker, cell);
            digits.replace_range(chunk.clone(), &filler.repeat(chunk.len()));
            set_digits(shrinker, cell, &digits)
        })?;
    }
    Ok(())
}

/// For failures that are not monotone in a value, but hang on its digits, factors or remainders.
pub fn search_each(shrinker: &mut Shrinker, descent: &mut Descent) -> Step {
    let fields = shrinker.best.fields(|role| role != Role::Length);
    let cells: Vec<Cell> = shrinker.best.raised(&fields).take(MOST_SEARCHED).collect();
    let gains = shrinker.gains;
    let reach = (SCANNED / cells.len().max(1)).max(6);
    for cell in cells {
        if shrinker.gains == gains {
            scan(shrinker, descent, cell, reach as i64)?;
        }
        if shrinker.gains == gains {
            descent.rationed(shrinker, cell, |shrinker, descent| {
                search(shrinker, descent, cell)
            })?;
        }
    }
    Ok(())
}

fn scan(shrinker: &mut Shrinker, descent: &mut Descent, cell: Cell, reach: i64) -> Step {
    let (floor, height) = (shrinker.best.floor(cell), shrinker.best.height(cell));
    let reach = if descent.is_near_threshold(&height) {
        reach / 4
    } else {
        reach
    };
    for small in (1..=reach).map(|small| small * sign(&height)) {
        if set(shrinker, cell, &floor + small)? || set(shrinker, cell, &floor - small)? {
            break;
        }
    }
    Ok(())
}

fn search(shrinker: &mut Shrinker, descent: &mut Descent, cell: Cell) -> Step {
    let (base, height) = (shrinker.best.clone(), shrinker.best.height(cell));
    let (value, way) = (base.value(cell), sign(&height));
    if descent.is_near_threshold(&height) {
        return Ok(());
    }
    for step in SMALL.map(Int::from).filter(|step| *step < height.abs()) {
        let divides = value.mod_floor(&step).is_zero();
        if divides && set(shrinker, cell, value.div_floor(&step))? {
            return Ok(());
        }
        let stride = &step * way;
        if set(shrinker, cell, value - &stride)? {
            let strides = height.abs().div_floor(&step);
            return descent.descend(shrinker, &strides - 1, |left| {
                base.with([(cell, value - &((&strides - left) * &stride))])
            });
        }
    }
    match shrinker.best.is_letter(cell) {
        true => Ok(()),
        false => simplify_digits(shrinker, cell),
    }
}
