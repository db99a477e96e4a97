//! The vector code against plain loops, at each boundary and on each instruction set.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::score::Row;
use super::*;
use crate::problems::builtin::in_memory;
use crate::problems::vector::{lengths_around, levels};

fn surpluses(level: Level, input: &[u8]) -> Result<Vec<i64>, InputError> {
    let mut surpluses = Vec::new();
    in_memory(scan::each_row(level, input, |row| {
        surpluses.push(row.surplus);
        Ok(())
    }))?;
    Ok(surpluses)
}

#[test]
fn counts_agree_with_a_plain_loop() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for length in lengths_around(&[4096, 65536]) {
        for alphabet in [&b"ab."[..], b"a", b"b", b"aabb."] {
            let mut row = String::new();
            while row.len() < length {
                let cell = char::from(alphabet[rng.random_range(0..alphabet.len())]);
                row.push(if row.ends_with(cell) { '.' } else { cell });
            }
            let expected = Row::new(row.as_bytes()).surplus;
            let twice = format!("2\n{length}\n{row}\n{length}\n{row}");
            for level in levels() {
                let found = surpluses(level, twice.as_bytes());
                assert_eq!(found, Ok(vec![expected; 2]), "{level:?}, {length}");
            }
        }
    }
}

#[test]
fn a_fault_is_found_in_any_place() {
    for at in lengths_around(&[4096]) {
        for fault in [b"aa", b"bb", b".c", b"a\0", b"b\xE1"] {
            let mut row = vec![b'.'; 4200];
            row[at - 1..=at].copy_from_slice(fault);
            for level in levels() {
                let error = surpluses(level, &row).unwrap_err();
                assert_eq!((error.line, error.column), (1, at + 1), "{level:?}");
            }
        }
    }
}
