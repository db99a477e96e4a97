//! Whole columns, drawn ahead of their rows so that they can have an order or be distinct.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{FieldStyle, Spread, scramble};
use crate::spec::Input;
use crate::spec::generate::shape::Preset;
use crate::spec::int::Int;
use crate::spec::model::FieldId;
use crate::spec::random::Random;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    AsDrawn,
    Ascending,
    Descending,
    /// Sorted but for one swap.
    NearlySorted,
    /// Sorted, then rotated.
    Rotated,
    /// Sorted pieces, up or down.
    Runs,
    /// Up then down, or down then up.
    Peak,
    /// Low and high by turns.
    Zigzag,
    /// These three repeat values, so distinct columns go without them.
    Plateaus,
    Periodic,
    Palindrome,
}

impl Order {
    pub fn new(random: &mut Random) -> Order {
        use Order::*;
        let weights = [
            (26, AsDrawn),
            (3, Ascending),
            (3, Descending),
            (2, NearlySorted),
            (1, Rotated),
            (2, Runs),
            (2, Peak),
            (1, Zigzag),
            (2, Plateaus),
            (1, Periodic),
            (1, Palindrome),
        ];
        random.weighted(&weights)
    }

    fn repeats(self) -> bool {
        matches!(self, Order::Plateaus | Order::Periodic | Order::Palindrome)
    }

    pub fn apply<T: Ord + Clone>(self, values: &mut [T], random: &mut Random) {
        let len = values.len();
        if len < 2 || self == Order::AsDrawn {
            return;
        }
        if !self.repeats() && self != Order::Runs && self != Order::Peak {
            values.sort_unstable();
        }
        let sort = |run: &mut [T], ascending: bool| {
            run.sort_unstable();
            if !ascending {
                run.reverse();
            }
        };
        let piece = random.logarithmic(2, len);
        match self {
            Order::AsDrawn | Order::Ascending => {}
            Order::Descending => values.reverse(),
            Order::NearlySorted => values.swap(random.below(len), random.below(len)),
            Order::Rotated => values.rotate_left(random.below(len)),
            Order::Runs => values
                .chunks_mut(piece)
                .for_each(|run| sort(run, !random.one_in(3))),
            Order::Peak => {
                let (rises, (front, back)) =
                    (random.one_in(2), values.split_at_mut(random.below(len)));
                sort(front, rises);
                sort(back, !rises);
            }
            Order::Zigzag => {
                let sorted = values.to_vec();
                for (index, value) in values.iter_mut().enumerate() {
                    value.clone_from(
                        &sorted[if index % 2 == 0 {
                            index / 2
                        } else {
                            len - 1 - index / 2
                        }],
                    );
                }
            }
            Order::Plateaus => (1..len)
                .filter(|_| !random.one_in(piece))
                .for_each(|index| values[index] = values[index - 1].clone()),
            Order::Periodic => {
                (piece..len).for_each(|index| values[index] = values[index - piece].clone())
            }
            Order::Palindrome => {
                (0..len / 2).for_each(|index| values[len - 1 - index] = values[index].clone())
            }
        }
    }
}

/// Appends `count` values to a field's column. With `starts_range` it holds the `l` of each `l..r`.
pub fn column(
    (input, field): (&mut Input, FieldId),
    (preset, mut style): (Option<Preset>, FieldStyle),
    (lo, hi, starts_range): (Int, Int, bool),
    count: usize,
    random: &mut Random,
) {
    if preset == Some(Preset::Greatest) && starts_range {
        style.spread = Spread::Bottom(0);
    }
    let first = input.numbers(field).len();
    let close = FieldStyle {
        spread: Spread::Small(1),
        ..style
    };
    let is_copy = preset.is_none() && random.one_in(10);
    if is_copy && let Some(copy) = earlier_list((input, field), &lo, &hi, count, random) {
        input.numbers_mut(field).extend(copy);
    } else if style.spread == Spread::Distinct
        && let Some(mut columns) =
            distinct_columns(close, vec![(lo.clone(), hi.clone())], count, random)
    {
        input.numbers_mut(field).append(&mut columns[0]);
    } else if let Some((lo, hi)) = style.window(&lo, &hi) {
        (input.numbers_mut(field)).extend((0..count).map(|_| random.between(&lo, &hi)));
    } else {
        for _ in 0..count {
            let value = style.number((input, field), &lo, &hi, random);
            input.numbers_mut(field).push(value);
        }
    }
    style
        .order
        .apply(&mut input.numbers_mut(field)[first..], random);
}

/// The list before, shuffled or with a change.
fn earlier_list(
    (input, field): (&Input, FieldId),
    lo: &Int,
    hi: &Int,
    count: usize,
    random: &mut Random,
) -> Option<Vec<Int>> {
    let earlier = input.numbers(field.checked_sub(random.below(2))?);
    let mut copy = earlier.get(earlier.len().checked_sub(count)?..)?.to_vec();
    match random.below(4) {
        0 => random.shuffle(&mut copy),
        1 => copy.reverse(),
        2 => copy[random.below(count)] = random.between(lo, hi),
        _ => {}
    }
    Int::all_within(&copy, lo, hi).then_some(copy)
}

/// Rows that share one are taken for equal, which only costs another draw.
fn fingerprint(row: &[Int]) -> u64 {
    row.iter().fold(0, |mixed, value| {
        scramble(
            mixed,
            value
                .small()
                .map_or_else(|| FxBuildHasher.hash_one(value), |small| small as u64),
        )
    })
}

/// How many different rows the ranges allow, saturating.
pub fn room(ranges: &[(Int, Int)]) -> usize {
    ranges.iter().fold(1, |room: usize, (lo, hi)| {
        room.saturating_mul((hi - lo + 1).clamped())
    })
}

/// One column for each range, with no two rows alike. `None` if there is no room for that many.
pub fn distinct_columns(
    style: FieldStyle,
    whole: Vec<(Int, Int)>,
    count: usize,
    random: &mut Random,
) -> Option<Vec<Vec<Int>>> {
    if room(&whole) < count {
        return None;
    }
    // The style's window grows until it has room, so that close values stay close.
    let crowded = FieldStyle {
        spread: if style.salt.is_multiple_of(2) {
            Spread::Small(1)
        } else {
            Spread::Uniform
        },
        ..style
    };
    let window = |(lo, hi): &(Int, Int)| {
        style
            .window(lo, hi)
            .or_else(|| crowded.window(lo, hi))
            .expect("those have windows")
    };
    let mut ranges: Vec<(Int, Int)> = whole.iter().map(window).collect();
    while room(&ranges) < count {
        for ((lo, hi), (least, most)) in ranges.iter_mut().zip(&whole) {
            let growth = (&*hi - &*lo).div_floor(&4.into()) + 1;
            (*lo, *hi) = (
                (&*lo - &growth).max(least.clone()),
                (&*hi + &growth).min(most.clone()),
            );
        }
    }
    let mut columns = vec![Vec::with_capacity(count); ranges.len()];
    if room(&ranges) / 3 <= count {
        for mut code in random.order(room(&ranges)).into_iter().take(count) {
            for (column, (lo, hi)) in columns.iter_mut().zip(&ranges) {
                let width = (hi - lo + 1).clamped();
                column.push(lo + (code % width) as i64);
                code /= width;
            }
        }
    } else {
        let mut seen = FxHashSet::with_capacity_and_hasher(count, Default::default());
        let mut row = Vec::new();
        while seen.len() < count {
            row.clear();
            row.extend(ranges.iter().map(|(lo, hi)| random.between(lo, hi)));
            if seen.insert(fingerprint(&row)) {
                columns
                    .iter_mut()
                    .zip(row.drain(..))
                    .for_each(|(column, value)| column.push(value));
            }
        }
    }
    if let [only] = &mut columns[..]
        && !style.order.repeats()
    {
        style.order.apply(only, random);
    }
    Some(columns)
}
