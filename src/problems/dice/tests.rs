//! The tables' products against slower counts, on each instruction set.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::problems::vector::levels;

/// Faces from `least` to `least + span`, both of which occur.
fn random_dice(count: usize, least: u16, span: u16, rng: &mut Pcg64Mcg) -> Vec<Die> {
    let die = |_| [(); 6].map(|()| least + rng.random_range(0..=span));
    let mut dice: Vec<Die> = (0..count).map(die).collect();
    dice[rng.random_range(0..count)][0] = least;
    dice[rng.random_range(0..count)][1] = least + span;
    dice
}

#[test]
fn every_choice_wins_as_often_as_the_brute_force_says() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut rankers: Vec<_> = levels().into_iter().map(Ranker::new).collect();
    // Around the lengths of a vector and of a strip, for each number of dice.
    let spans = (0..=34).chain([340, 341, 342, 511, 512, 513, 990]);
    for (span, count) in spans.flat_map(|span| [2, 4, 6].map(|count| (span, count))) {
        let dice = random_dice(count, rng.random_range(0..=10), span, &mut rng);
        let mut expected = brute::wins(&dice);
        expected.sort_by_key(|&(_, wins)| std::cmp::Reverse(wins));
        let tied = expected.iter().filter(|it| it.1 == expected[0].1).count();
        for ranker in &mut rankers {
            let ranking = ranker.rank(&dice, expected.len());
            let found = ranking
                .top
                .iter()
                .map(|it| (it.choice.numbers().collect(), it.wins));
            assert_eq!(found.collect::<Vec<_>>(), expected, "{dice:?}");
            assert_eq!((ranking.tied, ranking.choices), (tied, expected.len()));
        }
    }
}

/// The wins of one choice, from its two sides' sums.
fn wins_by_sums(dice: &[Die], choice: Choice) -> u64 {
    let [a, b] = explain::sums(dice, choice);
    (0..a.len())
        .map(|sum| a[sum] * b[..sum].iter().sum::<u64>())
        .sum()
}

/// Every choice, best first.
fn one_at_a_time(dice: &[Die]) -> Vec<rank::Scored> {
    let count = dice.len();
    let halves = (0..1u32 << count).filter(|bits| bits.count_ones() as usize == count / 2);
    let scored = halves.map(|bits| {
        let taken = (0..count).filter(|index| bits >> index & 1 == 1);
        let choice = taken.fold(Choice::default(), Choice::with);
        let wins = wins_by_sums(dice, choice);
        rank::Scored { wins, choice }
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.cmp(a));
    scored
}

/// Sets that are hard to estimate: full of ties, nearly equal, periodic or lopsided.
fn awkward_sets(count: usize, rng: &mut Pcg64Mcg) -> Vec<Vec<Die>> {
    let kinds: [fn(u16, u16) -> Die; 8] = [
        |_, _| [7; 6],
        |_, _| [1, 2, 3, 5, 8, 13],
        |x, _| [x; 6],
        |x, y| [9 - x, 9 + x, 9 - y, 9 + y, 9, 9],
        |x, y| [0, 0, 0, 0, x / 8, 60 - y / 5],
        |x, y| [1, 11 + x / 5, 20, 31 + y / 5, 44, 50],
        |x, y| [x, x, y, 0, 9, 9].map(|face| 5 * face),
        |x, y| [0, 0, 0, 1, 1, y / 5].map(|face| face + x / 5 * 40),
    ];
    let mut set = |kind: fn(u16, u16) -> Die| {
        (0..count)
            .map(|_| kind(rng.random_range(0..10), rng.random_range(0..10)))
            .collect()
    };
    kinds.map(&mut set).into()
}

#[test]
fn larger_sets_agree_with_one_choice_at_a_time() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    let sizes = [
        (8, 1000),
        (10, 99),
        (12, 200),
        (14, 99),
        (14, 1),
        (16, 30),
        (18, 9),
    ];
    let mut sets = Vec::from(sizes.map(|(count, span)| random_dice(count, 0, span, &mut rng)));
    sets.extend(awkward_sets(14, &mut rng));
    for dice in sets {
        let expected = one_at_a_time(&dice);
        let tied = expected
            .iter()
            .filter(|it| it.wins == expected[0].wins)
            .count();
        for (level, places) in levels()
            .into_iter()
            .flat_map(|it| [(it, 1), (it, 6), (it, 70)])
        {
            let ranking = Ranker::new(level).rank(&dice, places);
            assert_eq!(ranking.top, expected[..places], "{level:?}, {dice:?}");
            assert_eq!(ranking.tied, tied, "{level:?}, {dice:?}");
        }
    }
}

#[test]
fn estimates_stay_within_their_bound() {
    let mut rng = Pcg64Mcg::seed_from_u64(3);
    let mut sets = awkward_sets(8, &mut rng);
    sets.extend([1, 2, 99, 1000].map(|span| random_dice(8, 0, span, &mut rng)));
    for dice in sets {
        let span = usize::from(*dice.as_flattened().iter().max().unwrap());
        let (waves, error) = spectrum::strongest_waves(&dice, span);
        for rank::Scored { wins, choice } in one_at_a_time(&dice) {
            let terms = waves
                .iter()
                .map(|wave| wave.weight * wave.product(0..8, choice));
            let estimate: f64 = terms.map(|term| term.im).sum();
            let score = 2.0 * wins as f64 / 6f64.powi(8) - 1.0;
            assert!(
                (estimate - score).abs() <= error,
                "{estimate} for {score}: {dice:?}"
            );
        }
    }
}

#[test]
fn the_largest_counts_do_not_overflow() {
    let dice: Vec<Die> = (0..24).map(|index| [index % 2; 6]).collect();
    let best = Ranker::new(Level::new()).rank(&dice, 1).top[0];
    assert_eq!(best.wins, 6u64.pow(24));
    // Seven ones against five is the first choice that always wins.
    assert_eq!(best.choice.to_string(), "[1,2,3,4,5,6,7,8,9,10,12,14]");
}
