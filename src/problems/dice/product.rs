//! The exact product of two tables.

use fearless_simd::{Level, dispatch, prelude::*};
use rayon::prelude::*;

/// Rows are multiplied in tiles of this many from each table, whose sums stay in registers.
const TILE: usize = 4;
/// The front rows that share one pass over the back table.
const BAND: usize = 32;
/// The entries of a row that are multiplied at a time, so that a band's share stays in cache.
const STRIP: usize = 1024;

/// Sets `wins` to the dot product of each front row with each back row, one front row after another.
pub fn multiply(
    level: Level,
    [front, back]: [&[u32]; 2],
    width: usize,
    use_threads: bool,
    wins: &mut Vec<u64>,
) {
    let back_rows = back.len() / width;
    wins.clear();
    wins.resize(front.len() / width * back_rows, 0);
    let band = |(front, wins): (&[u32], &mut [u64])| {
        dispatch!(level, simd => add_products(simd, front, back, width, wins));
    };
    let (band_entries, band_wins) = (BAND * width, BAND * back_rows);
    if use_threads {
        front
            .par_chunks(band_entries)
            .zip(wins.par_chunks_mut(band_wins))
            .for_each(band);
    } else {
        front
            .chunks(band_entries)
            .zip(wins.chunks_mut(band_wins))
            .for_each(band);
    }
}

#[inline(always)]
fn add_products<S: Simd>(simd: S, front: &[u32], back: &[u32], width: usize, wins: &mut [u64]) {
    let (front_rows, back_rows) = (front.len() / width, back.len() / width);
    for start in (0..width).step_by(STRIP) {
        let length = STRIP.min(width - start);
        for j in (0..back_rows).step_by(TILE) {
            let back_tile = tile(back, width, j, start, length);
            for i in (0..front_rows).step_by(TILE) {
                let sums = dot_products(
                    simd,
                    tile(front, width, i, start, length),
                    back_tile,
                    length,
                );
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

#[inline(always)]
fn dot_products<S: Simd>(
    simd: S,
    front: [&[u32]; TILE],
    back: [&[u32]; TILE],
    length: usize,
) -> [[u64; TILE]; TILE] {
    let zero = S::u64s::splat(simd, 0);
    let mut sums = [[zero; TILE]; TILE];
    for step in 0..length / S::u32s::LEN {
        let (mut fronts, mut backs) = ([[zero; 2]; TILE], [[zero; 2]; TILE]);
        for row in 0..TILE {
            fronts[row] = widened(simd, front[row], step);
            backs[row] = widened(simd, back[row], step);
        }
        for (sums, front) in sums.iter_mut().zip(fronts) {
            for (sum, back) in sums.iter_mut().zip(backs) {
                *sum += front[0] * back[0] + front[1] * back[1];
            }
        }
    }
    let mut totals = [[0; TILE]; TILE];
    for (total, sum) in totals
        .as_flattened_mut()
        .iter_mut()
        .zip(sums.as_flattened())
    {
        *total = sum.reduce_sum();
    }
    totals
}

/// The even and the odd entries of one vector of a row, in lanes of twice the width. The compiler
/// sees that their upper halves are zero, and multiplies them with one instruction.
#[inline(always)]
fn widened<S: Simd>(simd: S, row: &[u32], step: usize) -> [S::u64s; 2] {
    let entries = &row[step * S::u32s::LEN..][..S::u32s::LEN];
    let pairs: S::u64s = S::u32s::from_slice(simd, entries).bitcast();
    [pairs & u64::from(u32::MAX), pairs >> 32]
}
