//! The Miller–Rabin test.

use num_bigint::BigInt;

use super::{Fault, Scope};
use crate::spec::int::Int;

/// With these bases the test is exact below 3·10^24.
const BASES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

impl Scope<'_> {
    pub fn is_prime(&self, number: &Int) -> Result<bool, Fault> {
        // For each base there is a product of two such numbers for each bit.
        let bits = number.bits() as usize;
        let cost = bits * (bits.div_ceil(64).pow(2) + 1) / 16;
        let is_prime = is_prime(number, || self.take_steps(cost).is_ok());
        self.take_steps(1 + bits / 16).map(|()| is_prime)
    }
}

/// Asks `may_go_on` before each base that it tries.
fn is_prime(number: &Int, may_go_on: impl Fn() -> bool) -> bool {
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
            // The first four bases suffice below 3,215,031,751, and Sinclair's seven for 64 bits.
            let bases = match n {
                ..3_215_031_751 => &BASES[..4],
                _ => &[2, 325, 9375, 28178, 450775, 9780504, 1795265022],
            };
            bases.iter().all(|&base| {
                let odd = (n - 1) >> twos;
                let start = (0..=odd.ilog2()).rev().fold(1, |x, bit| {
                    times(times(x, x), if odd >> bit & 1 == 1 { base } else { 1 })
                });
                may_go_on() && passes(start, twos.into(), &1, &(n - 1), |&x| times(x, x))
            })
        }
        Int::Big(n) => {
            let last: BigInt = &**n - 1;
            let twos = last.trailing_zeros().unwrap_or(0);
            BASES.iter().all(|&base| {
                let start = || BigInt::from(base).modpow(&(&last >> twos), n);
                may_go_on() && passes(start(), twos, &BigInt::from(1), &last, |x| x * x % &**n)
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
