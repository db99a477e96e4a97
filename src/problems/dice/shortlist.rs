//! Drops the deals that are proved to be part of no leading choice.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use num_complex::Complex64;

use super::Die;
use super::choice::Deals;
use super::spectrum::{Wave, strongest_waves};

/// The back deals whose scores are summed side by side, in four vectors.
const GROUP: usize = 32;

/// Keeps every deal that is part of one of the best `places` choices, or of a tie with them.
///
/// Each deal gets the best estimate among its choices. Front deals share no choice, so `places`
/// choices score at least the `places`-th of those estimates, less the error. A deal whose estimate
/// stays below that even with the error added cannot lead.
pub fn shorten(level: Level, dice: &[Die], span: usize, places: usize, all: &mut [Deals]) {
    let (waves, error) = strongest_waves(dice, span);
    let estimate = |deals| best_estimates(level, &waves, dice.len(), deals);
    let estimates: Vec<_> = all.iter().map(estimate).collect();

    let mut fronts: Vec<_> = estimates
        .iter()
        .flat_map(|[front, _]| front)
        .copied()
        .collect();
    if fronts.len() < places {
        return;
    }
    let (_, last_place, _) = fronts.select_nth_unstable_by(places - 1, |a, b| b.total_cmp(a));
    let bar = *last_place - 2.0 * error;
    for (deals, [front, back]) in all.iter_mut().zip(estimates) {
        for (deals, estimates) in [(&mut deals.front, front), (&mut deals.back, back)] {
            let mut estimates = estimates.into_iter();
            deals.retain(|_| estimates.next().is_some_and(|estimate| estimate >= bar));
        }
    }
}

/// For each front deal and each back deal, the best estimate among the choices that it is part of.
fn best_estimates(level: Level, waves: &[Wave], count: usize, deals: &Deals) -> [Vec<f64>; 2] {
    // The imaginary part of a product of two numbers is the dot product (re, im) · (im, re).
    let mut fronts = Vec::with_capacity(deals.front.len() * 2 * waves.len());
    for &deal in &deals.front {
        let terms = waves
            .iter()
            .map(|wave| wave.weight * wave.product(0..count / 2, deal));
        fronts.extend(terms.flat_map(|term| [term.re, term.im]));
    }

    let mut best_fronts = vec![f64::MIN; deals.front.len()];
    let mut best_backs = Vec::new();
    let mut backs = vec![[0.0; GROUP]; 2 * waves.len()];
    for group in deals.back.chunks(GROUP) {
        for (wave, [im, re]) in waves.iter().zip(backs.as_chunks_mut().0) {
            for (lane, &deal) in group.iter().enumerate() {
                Complex64 {
                    re: re[lane],
                    im: im[lane],
                } = wave.product(count / 2..count, deal);
            }
            // Spare lanes repeat a deal, which changes no maximum.
            for part in [re, im] {
                let first = part[0];
                part[group.len()..].fill(first);
            }
        }
        let best = dispatch!(level, simd => estimate(simd, &fronts, &backs, &mut best_fronts));
        best_backs.extend(&best[..group.len()]);
    }
    [best_fronts, best_backs]
}

/// Pairs every front deal with a group of back deals. Raises the fronts' best estimates, and
/// returns those of the group.
#[inline(always)]
fn estimate<S: Simd>(
    simd: S,
    fronts: &[f64],
    backs: &[[f64; GROUP]],
    best_fronts: &mut [f64],
) -> [f64; GROUP] {
    let mut best_backs = [f64x8::splat(simd, f64::MIN); 4];
    for (front, best_front) in fronts.chunks_exact(backs.len()).zip(best_fronts) {
        let mut sums = [f64x8::splat(simd, 0.0); 4];
        for (&term, back) in front.iter().zip(backs) {
            for (sum, lanes) in sums.iter_mut().zip(back.as_chunks::<8>().0) {
                *sum += f64x8::from_slice(simd, lanes) * term;
            }
        }
        for (best, sum) in best_backs.iter_mut().zip(sums) {
            *best = best.max(sum);
        }
        let [a, b, c, d] = sums;
        *best_front = best_front.max(a.max(b).max(c.max(d)).reduce_max());
    }
    std::array::from_fn(|lane| best_backs[lane / 8][lane % 8])
}
