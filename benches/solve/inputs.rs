//! Seeded inputs of any size.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// An input of `cases` cases of a text problem, each with a length from `lengths`.
pub fn text(problem: &str, cases: usize, lengths: RangeInclusive<usize>) -> Vec<u8> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut text = Vec::new();
    if problem != "sum-game" {
        text.extend(format!("{cases}\n").bytes());
    }
    for _ in 0..cases {
        let length = rng.random_range(lengths.clone());
        match problem {
            "sum-game" => text.extend(letters(b"0123456789???", length & !1, &mut rng)),
            "game-of-names" => {
                text.extend(format!("{length}\n").bytes());
                for cell in letters(b"ab.", length, &mut rng) {
                    text.push(if text.ends_with(&[cell]) { b'.' } else { cell });
                }
            }
            _ => {
                let (start, four) = (text.len(), rng.random_range(0..length));
                text.extend(letters(b"123456789", 1, &mut rng));
                text.extend(letters(b"0123456789", length - 1, &mut rng));
                text[start + four] = b'4';
            }
        }
        text.push(b'\n');
    }
    text
}

fn letters(alphabet: &[u8], length: usize, rng: &mut Pcg64Mcg) -> impl Iterator<Item = u8> {
    (0..length).map(|_| alphabet[rng.random_range(0..alphabet.len())])
}

/// `sets` sets of `count` dice, with faces from 1 to `largest`.
pub fn dice(sets: usize, count: usize, largest: u16) -> Vec<u8> {
    dice_near([1; 6], largest - 1, sets, count)
}

/// One set whose dice differ by at most 2 on each face, so that its choices are hard to tell apart.
pub fn nearly_equal_dice(count: usize, largest: u16) -> Vec<u8> {
    dice_near(
        [1, 23, 38, 61, 80, 98].map(|face| face * (largest / 100)),
        2,
        1,
        count,
    )
}

/// The worst case: every choice ties, so none can be skipped.
pub fn equal_dice(count: usize, largest: u16) -> Vec<u8> {
    dice_near([1, 23, 38, 61, 80, largest], 0, 1, count)
}

fn dice_near(least: [u16; 6], spread: u16, sets: usize, count: usize) -> Vec<u8> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut text = Vec::new();
    for _ in 0..sets {
        let die = |_| least.map(|face| face + rng.random_range(0..=spread));
        serde_json::to_writer(&mut text, &(0..count).map(die).collect::<Vec<_>>()).unwrap();
        text.push(b'\n');
    }
    text
}
