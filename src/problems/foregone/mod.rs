//! Foregone Solution (Google Code Jam 2019, Qualification Round).
//!
//! Write N as A + B, with A and B positive and neither containing the digit 4.
//!
//! # Method
//!
//! Split each digit by itself, so that no column carries. A 4 becomes 3 in A and 1 in B, and any
//! other digit stays in A. Then A has N's length, and B is positive because N has a 4.
//!
//! The contest promises that 4. Without one, the last digit that is not 0 gives 1 to B, or 2 if it
//! is a 5, which would leave a 4. That leaves A positive unless N is a power of ten, which is two
//! equal halves: 100 = 50 + 50. Only N = 1 has no answer.
//!
//! # Cost
//!
//! Linear in the digits, 64 at a time: the input is checked, and then read again to write A and B.
//! The output is written in pieces, and never held whole.

pub mod brute;
mod check;
mod explain;
mod scan;
mod split;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::Duration;

use fearless_simd::Level;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{About, Builtin, Error, InputError, Reader};

/// Two positive numbers without a digit 4 whose sum is `n`, all in decimal.
///
/// # Errors
///
/// If `n` is not a whole number from 2 up.
///
/// ```
/// use upsolve::problems::foregone;
///
/// assert_eq!(foregone::split("940"), Ok(("930".into(), "10".into())));
/// assert_eq!(foregone::split("100"), Ok(("50".into(), "50".into())));
/// assert!(foregone::split("1").is_err());
/// ```
pub fn split(n: &str) -> Result<(String, String), InputError> {
    let number = scan::only_number(n.as_bytes())?;
    let [a, b] = split::parts(number);
    Ok((a.to_string(), b.to_string()))
}

pub(super) struct Foregone;

impl Builtin for Foregone {
    fn about(&self) -> &'static About {
        const ABOUT: About = About {
            name: "foregone",
            title: "Foregone Solution",
            source: "Google Code Jam 2019, Qualification Round",
            task: "Write a number as the sum of two that have no digit 4.",
            limits: "up to 100 numbers below 10^100, each with a 4",
            beyond: "any numbers from 2 up, up to 1 GiB, or a lone N without T",
            time_limit: Duration::from_secs(10),
            memory_mib: 1024,
            spec: include_str!("input.spec"),
            samples: &[(
                "3\n4\n940\n4444\n",
                "Case #1: 2 2\nCase #2: 852 88\nCase #3: 667 3777\n",
            )],
        };
        &ABOUT
    }

    fn solve(&self, input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
        split::write_cases(Level::new(), input, out)
    }

    fn explain(&self, input: &[u8], reader: Reader) -> Result<(), Error> {
        scan::check(Level::new(), input)?;
        let mut case = 0;
        scan::each_number(Level::new(), input, |number| {
            case += 1;
            reader(&explain::Reason { case, number })
        })
    }

    fn check(&self, input: &str, output: &str) -> Option<Result<(), String>> {
        Some(match scan::numbers(input) {
            Ok(numbers) => check::cases(&numbers, output),
            Err(error) => Err(format!("the input is invalid at {error}")),
        })
    }

    /// Keeps the 4s, and turns most other digits into one that borrows, carries or neighbours a 4.
    fn steer(&self, input: &str, seed: u64) -> Option<String> {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let numbers = scan::numbers(input).ok()?;
        let mut text = format!("{}\n", numbers.len());
        for digits in numbers {
            let filler = b"003459"[rng.random_range(0..6)];
            for (place, &digit) in digits.iter().enumerate() {
                let stays = digit == b'4' || (place, filler) == (0, b'0') || rng.random_ratio(1, 8);
                text.push(char::from(if stays { digit } else { filler }));
            }
            text.push('\n');
        }
        Some(text)
    }
}
