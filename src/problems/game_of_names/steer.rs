//! Rows whose total is near 0, where the ends decide. In a long random row they rarely do.

use fearless_simd::Level;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::scan;
use super::score::{Row, sign};

/// The same cases, each with names of the side that has too many rubbed out.
pub fn near_ties(input: &str, seed: u64) -> Option<String> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut cases = Vec::new();
    let read = scan::each_row(Level::new(), input.as_bytes(), |row| {
        cases.push(format!(
            "{}\n{}\n",
            row.cells.len(),
            near_tie(row, &mut rng)
        ));
        Ok(())
    });
    read.ok()
        .map(|()| format!("{}\n{}", cases.len(), cases.concat()))
}

fn near_tie(row: Row, rng: &mut Pcg64Mcg) -> String {
    // The winner changes between the doubled totals 0 and 1.
    let target = rng.random_range(-1..=2);
    let (mut cells, mut surplus) = (row.cells.to_vec(), row.surplus);
    let mut order: Vec<_> = (0..cells.len()).collect();
    order.shuffle(rng);
    for index in order {
        let missing = target
            - Row {
                cells: &cells,
                surplus,
            }
            .total();
        // Rubbing out an `a` adds about 2, and a `b` takes as much away.
        if missing * sign(cells[index]) >= 2 {
            surplus += sign(cells[index]);
            cells[index] = b'.';
        }
    }
    cells.into_iter().map(char::from).collect()
}
