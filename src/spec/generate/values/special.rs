//! Numbers at which arithmetic goes wrong.

use num_integer::Roots;

use crate::spec::int::Int;
use crate::spec::random::Random;

/// A power of two or ten, a square, a cube or a triangular number, up to about `most`.
pub(super) fn landmark(random: &mut Random, most: &Int) -> Int {
    let bits = most.bits() as usize;
    let root = |random: &mut Random, degree: u32| {
        let greatest = match most {
            Int::Small(most) => Int::Small(most.nth_root(degree)),
            Int::Big(most) => most.nth_root(degree).into(),
        };
        let shrunk =
            greatest.div_floor(&Int::Small(2).pow(random.below(bits / degree as usize + 1) as u32));
        let top = random.pick(&[&greatest, &shrunk]);
        random.between(&Int::ZERO, top)
    };
    match random.below(10) {
        0..3 => Int::Small(2).pow(random.below(bits) as u32),
        3 => Int::Small(2).pow(
            random
                .pick(&[7, 8, 15, 16, 24, 31, 32, 53, 63])
                .min(bits.saturating_sub(1)) as u32,
        ),
        4 | 5 => Int::power_of_ten(random.within(0, bits * 3 / 10) as u32),
        6 | 7 => root(random, 2).pow(2),
        8 => root(random, 3).pow(3),
        _ => {
            let side = root(random, 2);
            (&side * &(&side + 1)).div_floor(&2.into())
        }
    }
}

pub(super) fn smooth(random: &mut Random, most: &Int) -> Int {
    let mut product = Int::ONE;
    for _ in 0..random.logarithmic(0, most.bits() as usize) {
        let next = &product * random.pick(&[2, 2, 2, 3, 3, 5, 7, 11, 13]);
        if next > *most {
            break;
        }
        product = next;
    }
    product
}

pub(super) fn few_digits(random: &mut Random, salt: u64, most: &Int) -> Int {
    let digits = [
        [9, 9],
        [0, 1],
        [0, 9],
        [(salt / 8 % 10) as i64; 2],
        [(salt / 8 % 10) as i64, (salt / 80 % 10) as i64],
    ][salt as usize % 5];
    let longest = (most.bits() as usize * 3 / 10).max(1);
    let len = if random.one_in(2) {
        longest
    } else {
        random.within(1, longest)
    };
    (1..len).fold(Int::Small(digits[1].max(1)), |number, _| {
        number * 10 + random.pick(&digits)
    })
}
