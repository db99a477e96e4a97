//! Strings that Bob wins, or nearly wins. A long random string is next to never one of them.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::worth;

/// Doubled balances to aim at: level, and what rounding or a forgotten `?` would take for level.
const TARGETS: [i64; 12] = [0, 0, 0, 0, 0, 0, 1, -1, 2, -2, 9, -9];

/// Changes a few cells so that the doubled balance is at or near 0.
pub fn level(cells: &[u8], balance: i64, seed: u64) -> String {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut cells = cells.to_vec();
    let half = cells.len() / 2;
    let side = |index| if index < half { 1 } else { -1 };
    let mut missing = TARGETS.choose(&mut rng).unwrap_or(&0) - balance;

    // Only the number of `?` decides whether the doubled balance is odd.
    if missing % 2 != 0 {
        let index = rng.random_range(0..cells.len());
        let cell = if cells[index] == b'?' { b'4' } else { b'?' };
        missing -= side(index) * (worth(cell) - worth(cells[index]));
        cells[index] = cell;
    }

    // Digits alone can always reach 0: at their extremes they put either half ahead or level.
    let mut digits: Vec<_> = (0..cells.len()).filter(|&at| cells[at] != b'?').collect();
    digits.shuffle(&mut rng);
    for index in digits {
        let old = worth(cells[index]);
        let new = (old + side(index) * missing).clamp(0, 18);
        missing -= side(index) * (new - old);
        cells[index] = b'0' + (new / 2) as u8;
    }
    cells.into_iter().map(char::from).collect()
}
