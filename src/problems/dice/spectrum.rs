//! The few waves that estimate every choice's wins, and how far off they can be.
//!
//! Let D be A's sum minus B's, and M an even number above every |D|. At the half-integers between
//! -M and M, the sign is exactly a sum of M/2 waves, of frequencies w = π/M, 3π/M, …:
//!
//! ```text
//! sign(x) = Σ c(w) sin(wx),    c(w) = 2 / (M sin(w/2))
//! ```
//!
//! The mean of sign(D - 1/2) is a choice's *score*: its share of wins minus its share of the rest.
//! Dice are independent, so the mean of e^(iwD) is a product with one factor for each die: the mean
//! of e^(iw·face) if A has it, and the conjugate of that if B has.
//!
//! A number and its conjugate are equally large. So a wave has the same strength in the score of
//! every choice, and leaving out the weak ones costs at most their total strength. With twenty
//! factors below 1 in each, nearly all are weak.

use std::f64::consts::PI;
use std::ops::Range;

use num_complex::Complex64;

use super::{Choice, Die};

/// Waves are left out while their total strength stays below this.
const NEGLIGIBLE: f64 = 1e-8;
/// More waves than this would cost about as much as counting exactly.
const MOST_WAVES: usize = 96;
/// Far above the rounding of a few hundred operations on terms whose sizes sum to less than 10.
const ROUNDING: f64 = 1e-10;

/// One term of the score: the imaginary part of `weight` times a factor for each die.
pub struct Wave {
    pub weight: Complex64,
    /// Each die's factor if A has it.
    factors: Vec<Complex64>,
}

impl Wave {
    /// The product of the factors of these dice, as they are dealt.
    #[inline]
    pub fn product(&self, dice: Range<usize>, deal: Choice) -> Complex64 {
        let factor = |index: usize| {
            let Complex64 { re, im } = self.factors[index];
            Complex64::new(re, if deal.has(index) { im } else { -im })
        };
        dice.map(factor).product()
    }
}

/// The strongest waves, and the most by which their sum can miss a score. Faces are at most `span`.
pub fn strongest_waves(dice: &[Die], span: usize) -> (Vec<Wave>, f64) {
    let m = (dice.len() / 2 * span + 1).next_multiple_of(2);
    let turns: Vec<_> = (0..2 * m)
        .map(|step| Complex64::cis(PI * step as f64 / m as f64))
        .collect();
    // The wave of frequency `odd · π/M`.
    let weight = |odd: usize| {
        let half_turn = Complex64::cis(-PI * odd as f64 / (2 * m) as f64);
        half_turn * (2.0 / (m as f64 * -half_turn.im))
    };
    let factor = |odd: usize, die: &Die| {
        let turn = |&face| turns[(odd as u32 * u32::from(face) % (2 * m) as u32) as usize];
        die.iter().map(turn).sum::<Complex64>() / 6.0
    };
    let strength = |odd| {
        let squared: f64 = dice.iter().map(|die| factor(odd, die).norm_sqr()).product();
        (weight(odd).norm_sqr() * squared).sqrt()
    };

    let mut waves: Vec<_> = (1..m).step_by(2).map(|odd| (strength(odd), odd)).collect();
    waves.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let mut left_out = 0.0;
    while let [_, .., (weakest, _)] = waves[..]
        && (waves.len() > MOST_WAVES || left_out + weakest < NEGLIGIBLE)
    {
        left_out += weakest;
        waves.pop();
    }
    let waves = waves.into_iter().map(|(_, odd)| Wave {
        weight: weight(odd),
        factors: dice.iter().map(|die| factor(odd, die)).collect(),
    });
    (waves.collect(), left_out + ROUNDING)
}
