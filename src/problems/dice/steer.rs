//! Sets whose two best choices are nearly tied, so that a few miscounted rolls change the answer.

use fearless_simd::Level;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Die, Ranker, alike};

const ATTEMPTS: usize = 32;

/// Changes one face at a time, within the range of the faces that are there, and keeps each change
/// that narrows the best choice's margin. `None` if no set on the way keeps both guarantees.
pub fn near_tie(mut dice: Vec<Die>, seed: u64) -> Option<Vec<Die>> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut ranker = Ranker::new(Level::new());
    let mut margin_of = |dice: &[Die]| {
        let top = ranker.rank(dice, 2).top;
        Some(top[0].wins - top[1].wins).filter(|&margin| margin > 0 && alike(dice).is_none())
    };
    let faces = dice.as_flattened();
    let range = *faces.iter().min()?..=*faces.iter().max()?;

    let mut margin = margin_of(&dice);
    for _ in 0..ATTEMPTS {
        let mut changed = dice.clone();
        let faces = changed.as_flattened_mut();
        let [place, other] = [(); 2].map(|()| rng.random_range(0..faces.len()));
        // A copy of another face makes draws, which solutions often miscount.
        faces[place] = if rng.random() {
            faces[other]
        } else {
            rng.random_range(range.clone())
        };
        if let Some(new) = margin_of(&changed).filter(|&new| margin.is_none_or(|old| new <= old)) {
            (dice, margin) = (changed, Some(new));
        }
    }
    margin.map(|_| dice)
}
