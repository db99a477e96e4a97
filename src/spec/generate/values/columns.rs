//! Whole columns, drawn ahead of their rows so that they can have an order or be distinct.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Spread, Style, scramble};
use crate::spec::check::Rule;
use crate::spec::generate::draw::{Draw, Drawn, Failure, Prefill};
use crate::spec::generate::plan::Step;
use crate::spec::generate::random::Random;
use crate::spec::generate::shape::Look;
use crate::spec::int::Int;
use crate::spec::model::{FieldId, GroupId};
use crate::spec::pages;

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

impl Draw<'_> {
    /// Draws what it can of the group's next rows by the column. Returns which key that has met.
    pub(in crate::spec::generate) fn prefill(
        &mut self,
        group: GroupId,
        count: usize,
    ) -> Drawn<Option<usize>> {
        let fields = &self.spec.groups[group].fields;
        for &field in fields {
            self.prefills[field] = Prefill::Nothing;
            if self.spec.fields[field].bounds().is_some() {
                pages::reserve(self.input.numbers_mut(field), count);
            }
        }
        let retries = self.retries;
        if count > 1 {
            // The rows around are being drawn again, but these values are new.
            self.retries = 0;
        }
        let met = if self.prefill_edges(group, count)? {
            let plan = &self.plan.groups[group];
            plan.keys.iter().position(|(key, _)| {
                key.iter()
                    .all(|&field| self.prefills[field] == Prefill::Fixed)
            })
        } else if count > 1 {
            self.prefill_key(group, count)?
        } else {
            None
        };
        for &field in fields {
            if count > 1
                && self.plan.fields[field].is_steady
                && self.prefills[field] == Prefill::Nothing
            {
                self.prefill_column(field, count)?;
            }
        }
        self.retries = retries;
        Ok(met)
    }

    fn prefill_column(&mut self, field: FieldId, count: usize) -> Drawn {
        let (lo, hi) = self.range(field)?;
        let mut style = self.style(field);
        if self.look() == Some(Look::Greatest) && self.plan.fields[field].starts_range {
            style.spread = Spread::Bottom(0);
        }
        let first = self.input.numbers(field).len();
        if let Some(copy) = self.earlier_list(field, count, &lo, &hi) {
            self.input.numbers_mut(field).extend(copy);
        } else if let Some((lo, hi)) = style.window(&lo, &hi) {
            self.input
                .numbers_mut(field)
                .extend((0..count).map(|_| self.random.between(&lo, &hi)));
        } else {
            for _ in 0..count {
                let value = self.spread_number(field, style, &lo, &hi);
                self.input.numbers_mut(field).push(value);
            }
        }
        style.order.apply(
            &mut self.input.numbers_mut(field)[first..],
            &mut self.random,
        );
        self.prefills[field] = Prefill::Suggested;
        self.work += count * (1 + hi.bits() as usize / 64);
        Ok(())
    }

    /// Now and then a list repeats the one before it, shuffled or with a change.
    fn earlier_list(
        &mut self,
        field: FieldId,
        count: usize,
        lo: &Int,
        hi: &Int,
    ) -> Option<Vec<Int>> {
        if self.shape.is_some() || !self.random.one_in(10) {
            return None;
        }
        let earlier = self.input.numbers(field.checked_sub(self.random.below(2))?);
        let mut copy = earlier.get(earlier.len().checked_sub(count)?..)?.to_vec();
        match self.random.below(4) {
            0 => self.random.shuffle(&mut copy),
            1 => copy.reverse(),
            2 => copy[self.random.below(count)] = self.random.between(lo, hi),
            _ => {}
        }
        Int::all_within(&copy, lo, hi).then_some(copy)
    }

    fn prefill_key(&mut self, group: GroupId, count: usize) -> Drawn<Option<usize>> {
        let plan = &self.plan.groups[group];
        let is_steady = |&field: &FieldId| {
            self.plan.fields[field].is_steady && self.spec.fields[field].group == group
        };
        let Some(index) = plan
            .keys
            .iter()
            .position(|(key, _)| key.iter().all(is_steady))
        else {
            return Ok(None);
        };
        let (key, condition) = &plan.keys[index];
        let ranges = key
            .iter()
            .map(|&field| self.range(field))
            .collect::<Drawn<Vec<_>>>()?;
        // Where rows have conditions of their own and room to spare, drawing them again does better.
        let is_picky = plan
            .steps
            .iter()
            .any(|step| matches!(step, Step::Check { .. }))
            || key
                .iter()
                .any(|&field| !self.plan.fields[field].demands.is_empty());
        if is_picky && room(&ranges) / 3 > count {
            return Ok(None);
        }
        let style = self.style(key[0]);
        let mut columns = distinct_rows(&mut self.random, style, ranges, count)
            .ok_or(Failure::Broken(Rule::Condition(*condition)))?;
        if let [only] = &mut columns[..]
            && !style.order.repeats()
        {
            style.order.apply(only, &mut self.random);
        }
        for (&field, column) in key.iter().zip(columns) {
            self.input.numbers_mut(field).extend(column);
            self.prefills[field] = Prefill::Fixed;
            self.work += count;
        }
        Ok(Some(index))
    }

    /// Distinct values for one field, in its style.
    pub(in crate::spec::generate) fn distinct_numbers(
        &mut self,
        field: FieldId,
        count: usize,
    ) -> Option<Vec<Int>> {
        let (style, range) = (self.style(field), self.range(field).ok()?);
        distinct_rows(&mut self.random, style, vec![range], count)?.pop()
    }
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
fn room(ranges: &[(Int, Int)]) -> usize {
    ranges.iter().fold(1, |room: usize, (lo, hi)| {
        room.saturating_mul((hi - lo + 1).clamped())
    })
}

/// One column for each range, with no two rows alike. `None` if there is no room for that many.
fn distinct_rows(
    random: &mut Random,
    style: Style,
    whole: Vec<(Int, Int)>,
    count: usize,
) -> Option<Vec<Vec<Int>>> {
    if room(&whole) < count {
        return None;
    }
    // The style's window grows until it has room, so that close values stay close.
    let crowded = Style {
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
    Some(columns)
}
