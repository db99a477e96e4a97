//! The vector code against plain loops, at each boundary and on each instruction set.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::position::Half;
use super::*;
use crate::problems::builtin::in_memory;
use crate::problems::vector::{lengths_around, levels};

fn balances(level: Level, input: &[u8]) -> Result<Vec<i64>, InputError> {
    let mut balances = Vec::new();
    in_memory(scan::each_string(level, input, |_, balance| {
        balances.push(balance);
        Ok(())
    }))?;
    Ok(balances)
}

#[test]
fn balances_agree_with_a_plain_loop() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for half in lengths_around(&[448, 896, 4096, 8192, 16384, 20000]) {
        for alphabet in [&b"0123456789?"[..], b"9", b"?0"] {
            let cells: Vec<u8> = (0..2 * half)
                .map(|_| *alphabet.choose(&mut rng).unwrap())
                .collect();
            let expected = Half::balance(Half::both(&cells));
            let twice = [&cells[..], b"\n", &cells].concat();
            for level in levels() {
                assert_eq!(
                    balances(level, &twice),
                    Ok(vec![expected; 2]),
                    "{level:?}, {half}"
                );
            }
        }
    }
}

#[test]
fn a_wrong_byte_is_found_in_any_place() {
    for at in lengths_around(&[896, 8192]) {
        for wrong in [0, b'/', b':', b'>', b'@', 0xB0, 0xFF] {
            let mut cells = vec![b'7'; 8300];
            cells[at] = wrong;
            for level in levels() {
                let error = balances(level, &cells).unwrap_err();
                assert_eq!((error.line, error.column), (1, at + 1), "{level:?}");
            }
        }
    }
}
