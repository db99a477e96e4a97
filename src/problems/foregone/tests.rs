//! The vector code against the checker, at each boundary and on each instruction set.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::problems::builtin::in_memory;
use crate::problems::vector::{lengths_around, levels};

#[test]
fn numbers_of_any_length_are_split() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut numbers = Vec::new();
    for zeros in lengths_around(&[4096, 65536]) {
        for alphabet in [&b"0123456789"[..], b"4", b"0", b"0359"] {
            let digit = |_| char::from(alphabet[rng.random_range(0..alphabet.len())]);
            numbers.push(format!("1{}", (0..zeros).map(digit).collect::<String>()));
        }
        let zeros = "0".repeat(zeros);
        numbers.extend([
            format!("7{zeros}4"),
            format!("4{zeros}"),
            format!("15{zeros}"),
        ]);
    }
    let input = format!("{}\n{}", numbers.len(), numbers.join("\n"));
    let line = |(n, case): (&String, usize)| {
        let (a, b) = split(n).unwrap();
        format!("Case #{case}: {a} {b}\n")
    };
    let digit_by_digit: String = numbers.iter().zip(1..).map(line).collect();
    assert_eq!(Foregone.check(&input, &digit_by_digit), Some(Ok(())));
    for level in levels() {
        let mut output = Vec::new();
        split::write_cases(level, input.as_bytes(), &mut output).unwrap();
        assert!(output == digit_by_digit.as_bytes(), "{level:?}");
    }
}

#[test]
fn a_wrong_byte_is_found_in_any_place() {
    for at in lengths_around(&[4096]) {
        for wrong in [0, b'/', b':', 0xB4] {
            let mut input = [&b"1\n"[..], &[b'4'; 4200]].concat();
            input[2 + at] = wrong;
            for level in levels() {
                let error = in_memory(scan::check(level, &input)).unwrap_err();
                assert_eq!((error.line, error.column), (2, at + 1), "{level:?}");
            }
        }
    }
}
