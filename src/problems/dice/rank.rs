//! The wins of every choice, as products of the two halves' tables.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::leads::{Part, Side, Table};
use super::{Choice, Die};

/// Rows are multiplied in tiles of this many from each table, whose sums stay in registers.
const TILE: usize = 4;
/// The front rows that share one pass over the back table.
const BAND: usize = 32;
/// The entries of a row that are multiplied at a time, so that a band's share stays in cache.
const STRIP: usize = 1024;

/// A choice and the rolls that it wins. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored {
    pub wins: u64,
    pub choice: Choice,
}

/// The leading choices.
#[derive(Debug)]
pub struct Ranking {
    /// Best first.
    pub top: Vec<Scored>,
    /// How many choices win as often as the best, itself included.
    pub tied: usize,
    /// How many choices there are.
    pub choices: usize,
}

impl Ranking {
    fn offer(&mut self, scored: Scored, places: usize) {
        match self.top.first() {
            Some(best) if scored.wins < best.wins => {}
            Some(best) if scored.wins == best.wins => self.tied += 1,
            _ => self.tied = 1,
        }
        if self.top.get(places - 1).is_none_or(|last| scored > *last) {
            let place = self.top.partition_point(|other| *other > scored);
            self.top.insert(place, scored);
            self.top.truncate(places);
        }
    }
}

/// Whether one set is enough work to pay for threads.
pub fn is_large(dice: &[Die]) -> bool {
    dice.len() >= 18
}

/// Ranks sets of dice, and keeps its memory from one to the next.
pub struct Ranker {
    level: Level,
    front: Table,
    back: Table,
    wins: Vec<u64>,
}

impl Ranker {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            front: Table::default(),
            back: Table::default(),
            wins: Vec::new(),
        }
    }

    pub fn best(&mut self, dice: &[Die]) -> Choice {
        self.rank(dice, 1).top[0].choice
    }

    /// The best `places` choices of a valid set.
    pub fn rank(&mut self, dice: &[Die], places: usize) -> Ranking {
        let faces = dice.as_flattened().iter().copied();
        let least = faces.clone().min().unwrap_or(0);
        let span = usize::from(faces.max().unwrap_or(0) - least);
        let lowered: Vec<Die> = dice
            .iter()
            .map(|die| die.map(|face| face - least))
            .collect();
        let (front, back) = lowered.split_at(dice.len() / 2);
        let parts = [(front, Side::Front), (back, Side::Back)];
        let parts = parts.map(|(dice, side)| Part { dice, span, side });

        let mut ranking = Ranking {
            top: Vec::new(),
            tied: 0,
            choices: 0,
        };
        for share in 0..=front.len() {
            self.count_wins(parts, share, is_large(dice));
            ranking.choices += self.wins.len();
            let rows = self.wins.chunks(self.back.deals.len());
            for (front, row) in self.front.deals.iter().zip(rows) {
                for (&back, &wins) in self.back.deals.iter().zip(row) {
                    ranking.offer(
                        Scored {
                            wins,
                            choice: front.union(back),
                        },
                        places,
                    );
                }
            }
        }
        ranking
    }

    /// Fills `wins` for the choices that take `share` dice from the front.
    fn count_wins(&mut self, parts: [Part; 2], share: usize, use_threads: bool) {
        let Self {
            level,
            front,
            back,
            wins,
        } = self;
        let (level, width) = (*level, parts[0].width());
        let mut fill_front = || front.fill(level, parts[0], share);
        let mut fill_back = || back.fill(level, parts[1], share);
        if use_threads {
            rayon::join(fill_front, fill_back);
        } else {
            fill_front();
            fill_back();
        }

        wins.clear();
        wins.resize(front.deals.len() * back.deals.len(), 0);
        let band_wins = BAND * back.deals.len();
        let multiply_band = |(band, wins): (&[u32], &mut [u64])| {
            dispatch!(level, _simd => multiply(band, &back.rows, width, wins));
        };
        if use_threads {
            let bands = front.rows.par_chunks(BAND * width);
            bands
                .zip(wins.par_chunks_mut(band_wins))
                .for_each(multiply_band);
        } else {
            let bands = front.rows.chunks(BAND * width);
            bands
                .zip(wins.chunks_mut(band_wins))
                .for_each(multiply_band);
        }
    }
}

/// Adds the dot product of each front row with each back row to `wins`.
#[inline(always)]
fn multiply(front: &[u32], back: &[u32], width: usize, wins: &mut [u64]) {
    let (front_rows, back_rows) = (front.len() / width, back.len() / width);
    for start in (0..width).step_by(STRIP) {
        let length = STRIP.min(width - start);
        for j in (0..back_rows).step_by(TILE) {
            let back_tile = tile(back, width, j, start, length);
            for i in (0..front_rows).step_by(TILE) {
                let sums = dot_products(tile(front, width, i, start, length), back_tile, length);
                for (row, sums) in wins[i * back_rows..].chunks_mut(back_rows).zip(sums) {
                    row[j..]
                        .iter_mut()
                        .zip(sums)
                        .for_each(|(wins, sum)| *wins += sum);
                }
            }
        }
    }
}

/// A strip of the rows from `first` on. Past the table's end it repeats the last row.
#[inline(always)]
fn tile(table: &[u32], width: usize, first: usize, start: usize, length: usize) -> [&[u32]; TILE] {
    std::array::from_fn(|row| {
        let row_start = ((first + row) * width).min(table.len() - width);
        &table[row_start + start..][..length]
    })
}

/// Plain loops, which the compiler turns into widening multiplications of whole vectors.
#[inline(always)]
fn dot_products(front: [&[u32]; TILE], back: [&[u32]; TILE], length: usize) -> [[u64; TILE]; TILE] {
    assert!(front.iter().chain(&back).all(|row| row.len() == length));
    let mut sums = [[0; TILE]; TILE];
    for x in 0..length {
        for (sums, front) in sums.iter_mut().zip(front) {
            for (sum, back) in sums.iter_mut().zip(back) {
                *sum += u64::from(front[x]) * u64::from(back[x]);
            }
        }
    }
    sums
}
