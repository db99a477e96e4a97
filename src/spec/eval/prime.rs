//! The Miller–Rabin test.

use num_bigint::BigInt;

use crate::spec::int::Int;

/// With these bases the test is exact below 3·10^24.
const BASES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

pub(in crate::spec) fn is_prime(number: &Int) -> bool {
    if *number < Int::Small(2) {
        return false;
    }
    if let Some(&base) = BASES
        .iter()
        .find(|&&base| number.mod_floor(&base.into()).is_zero())
    {
        return *number == base.into();
    }
    match number {
        Int::Small(n) => {
            let n = *n as u64;
            let twos = (n - 1).trailing_zeros();
            let times = |a: u64, b: u64| match a.checked_mul(b) {
                Some(product) => product % n,
                None => (u128::from(a) * u128::from(b) % u128::from(n)) as u64,
            };
            // The first four bases suffice below 3,215,031,751.
            let bases = if n < 3_215_031_751 {
                &BASES[..4]
            } else {
                &BASES
            };
            bases.iter().all(|&base| {
                let odd = (n - 1) >> twos;
                let start = (0..=odd.ilog2()).rev().fold(1, |x, bit| {
                    times(times(x, x), if odd >> bit & 1 == 1 { base } else { 1 })
                });
                passes(start, twos.into(), &1, &(n - 1), |&x| times(x, x))
            })
        }
        Int::Big(n) => {
            let last: BigInt = &**n - 1;
            let twos = last.trailing_zeros().unwrap_or(0);
            BASES.iter().all(|&base| {
                let start = BigInt::from(base).modpow(&(&last >> twos), n);
                passes(start, twos, &BigInt::from(1), &last, |x| x * x % &**n)
            })
        }
    }
}

/// Modulo a prime, repeated squaring reaches 1 only from 1 or −1.
fn passes<T: PartialEq>(
    start: T,
    squarings: u64,
    one: &T,
    minus_one: &T,
    square: impl Fn(&T) -> T,
) -> bool {
    start == *one
        || std::iter::successors(Some(start), |x| Some(square(x)))
            .take(squarings as usize)
            .any(|x| x == *minus_one)
}
