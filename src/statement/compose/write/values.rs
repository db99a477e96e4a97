//! Writes what values a slot can have.

use super::{Alphabet, Writer};
use crate::statement::compose::slots::{Slot, Sort};
use crate::statement::formula::term::Term;
use crate::statement::layout::Kind;

/// A number that may be longer than this is written as text.
const MOST_DIGITS: f64 = 1000.0;

/// A range, a pattern, or `=` and the one value.
pub fn of(writer: Writer, id: usize) -> Option<String> {
    let slot = &writer.slots[id];
    let seen_places = slot
        .seen
        .iter()
        .filter_map(|it| Some(it.split_once('.')?.1.len()))
        .max();
    match slot.sort {
        Sort::Value(Kind::Bool) => Some("bool".to_owned()),
        Sort::Value(Kind::Text) => pattern(writer, slot),
        _ if let Some(places) = seen_places => {
            decimals(writer, slot, places.max(slot.places.unwrap_or(0)))
        }
        _ => digits(slot).or_else(|| integers(writer, slot)),
    }
}

/// That of a list or a block.
pub fn count(writer: Writer, group: usize) -> Option<String> {
    let count = &writer.slots.groups[group].count;
    match count
        .slots()
        .map(|id| &writer.slots[id])
        .find(|it| it.sort == Sort::Rows(group))
    {
        Some(own) => range(writer, own, ".."),
        None => writer.write(count),
    }
}

/// One end, if both are the same.
fn range(writer: Writer, slot: &Slot, between: &str) -> Option<String> {
    let [lo, hi] = slot.range.as_ref()?;
    let (lo, hi) = (writer.write(lo)?, writer.write(hi)?);
    Some(if lo == hi {
        lo
    } else {
        format!("{lo}{between}{hi}")
    })
}

fn pattern(writer: Writer, slot: &Slot) -> Option<String> {
    let alphabet = Alphabet::of(slot);
    Some(match (&alphabet, &*range(writer, slot, ",")?) {
        (Alphabet::Words(_), _) => format!("/{alphabet}/"),
        (_, "1") if writer.slots.is_function => format!("char /{alphabet}/"),
        (_, "1") => format!("/{alphabet}/"),
        (_, count) => format!("/{alphabet}{{{count}}}/"),
    })
}

/// A spec takes the number of places from the way in which the bounds are written.
fn decimals(writer: Writer, slot: &Slot, places: usize) -> Option<String> {
    Some(match slot.range.as_ref()?.each_ref().map(Term::constant) {
        [Some(lo), Some(hi)] => format!("{lo:.places$}..{hi:.places$}"),
        _ => format!("{}+{:.places$}", range(writer, slot, "..")?, 0.0),
    })
}

/// A number too long for a spec's arithmetic, as text. It stops short of both its bounds.
fn digits(slot: &Slot) -> Option<String> {
    let [lo, hi] = slot.range.as_ref()?;
    let ("^", [base, exponent]) = hi.without_offset().0.parts() else {
        return None;
    };
    let most =
        Some(exponent.constant()? * base.constant()?.log10()).filter(|&it| it > MOST_DIGITS)?;
    let least = lo
        .small()
        .map(|it| if it > 1 { it.to_string().len() } else { 0 })?;
    let zero = if slot.seen.iter().any(|it| it == "0") {
        "0|"
    } else {
        ""
    };
    Some(format!(
        "/{zero}[1-9][0-9]{{{least},{}}}/",
        (most + 1e-9) as usize - 1
    ))
}

/// A few numbers, or a range and the marks below it, as in `-1 or 1..n`.
fn integers(writer: Writer, slot: &Slot) -> Option<String> {
    let mut values: Vec<i128> = slot.among.iter().filter_map(Term::small).collect();
    values.sort_unstable();
    values.dedup();
    let is_whole = values.len() > 1 && slot.sizes().all(|it| values.contains(&(it as i128)));
    if !is_whole {
        let least = slot.range.as_ref()?[0].constant();
        values.retain(|&it| least.is_some_and(|least| (it as f64) < least));
    }
    let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run[0].to_string(),
    });
    let all: Vec<String> = runs
        .chain(range(writer, slot, "..").filter(|_| !is_whole))
        .collect();
    match &all[..] {
        [] => None,
        [only] if !only.contains("..") => Some(format!("= {only}")),
        _ => Some(all.join(" or ")),
    }
}
