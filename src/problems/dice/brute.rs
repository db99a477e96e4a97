//! The brute force: every roll of every choice.

use super::Die;

/// Every choice as indices from 1, in lexicographic order, with the number of rolls that it wins.
/// It takes C(n, n/2) · 6^n steps.
///
/// ```
/// let wins = upsolve::problems::dice::brute::wins(&[[1, 2, 3, 4, 5, 6], [2, 2, 4, 4, 6, 6]]);
/// assert_eq!(wins, [(vec![1], 12), (vec![2], 18)]);
/// ```
pub fn wins(dice: &[Die]) -> Vec<(Vec<usize>, u64)> {
    let mut choices: Vec<_> = (0..1u32 << dice.len())
        .filter(|taken| taken.count_ones() as usize == dice.len() / 2)
        .map(|taken| {
            let numbers = (1..=dice.len()).filter(|number| taken >> (number - 1) & 1 == 1);
            (numbers.collect(), rolls_won(dice, taken, 0))
        })
        .collect();
    choices.sort();
    choices
}

fn rolls_won(dice: &[Die], taken: u32, lead: i64) -> u64 {
    let Some((die, rest)) = dice.split_first() else {
        return u64::from(lead > 0);
    };
    let side = if taken & 1 == 1 { 1 } else { -1 };
    let roll = |&face| rolls_won(rest, taken >> 1, lead + side * i64::from(face));
    die.iter().map(roll).sum()
}
