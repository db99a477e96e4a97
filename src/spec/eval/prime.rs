//! The Miller–Rabin test.

use num_bigint::BigInt;

use super::Scope;
use crate::spec::int::Int;

/// With these bases the test is exact below 3·10^24.
const BASES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

impl Scope<'_> {
    /// Adds its cost to the memo's toil, so that a vain search for a prime is given up in time.
    pub fn is_prime(&self, number: &Int) -> bool {
        is_prime(number, || {
            if let Some(memo) = self.memo {
                let bits = number.bits() as usize;
                let cost = bits * (bits.div_ceil(64).pow(2) + 16) / 80;
                memo.toil.update(|toil| toil.saturating_add(cost));
            }
        })
    }
}

/// Calls `charge` for each base that it tries.
fn is_prime(number: &Int, charge: impl Fn()) -> bool {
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
                charge();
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
                charge();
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
