//! Sum Game (LeetCode 1927).
//!
//! A string of even length holds digits and `?`. Alice and Bob take turns, Alice first, to replace
//! a `?` by a digit. Bob wins if the two halves end with equal digit sums.
//!
//! # Result
//!
//! Count a `?` as 4.5, and call the left half's worth minus the right half's the *balance*.
//! **Bob wins exactly when the balance is 0.**
//!
//! A move shifts the balance by one of -4.5, -3.5, …, 4.5, and every `?` offers all ten shifts.
//!
//! - A balance of 0 is a whole number, so the number of `?` is even and Bob can answer every move.
//!   He undoes each shift, and the game ends at 0.
//! - From any other balance Alice moves 4.5 further from 0. Bob takes back at most 4.5, so the
//!   balance never reaches 0.
//!
//! # Cost
//!
//! One pass over the string, 64 bytes at a time. The code doubles every worth to stay in integers.

mod explain;
mod position;
mod scan;
mod steer;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::Duration;

use fearless_simd::Level;

use super::game::{Game, Player};
use super::output::Verdicts;
use super::{About, Builtin, Error, InputError, Reader};
pub use position::{Move, Position};

/// Who wins the string `num` with perfect play.
///
/// # Errors
///
/// If `num` is empty, has an odd length, or holds anything but digits and `?`.
///
/// ```
/// use upsolve::problems::{game::Player, sum_game};
///
/// assert_eq!(sum_game::winner("25??"), Ok(Player::Alice));
/// assert_eq!(sum_game::winner("?3295???"), Ok(Player::Bob));
/// assert!(sum_game::winner("25?").is_err());
/// ```
pub fn winner(num: &str) -> Result<Player, InputError> {
    let (_, balance) = scan::only_string(num.as_bytes())?;
    Ok(Player::alice_if(balance != 0))
}

/// Twice what a cell counts for.
fn worth(cell: u8) -> i64 {
    match cell {
        b'?' => 9,
        digit => 2 * i64::from(digit - b'0'),
    }
}

pub(super) struct SumGame;

impl Builtin for SumGame {
    fn about(&self) -> &'static About {
        const ABOUT: About = About {
            name: "sum-game",
            title: "Sum Game",
            source: "LeetCode 1927",
            task: "Two players fill in digits. Can the first keep the halves' sums apart?",
            limits: "an even length from 2 to 100,000",
            beyond: "any number of strings, up to 1 GiB",
            time_limit: Duration::from_secs(10),
            memory_mib: 1024,
            spec: include_str!("input.spec"),
            samples: &[
                ("\"5023\"\n", "false\n"),
                ("\"25??\"\n", "true\n"),
                ("\"?3295???\"\n", "false\n"),
            ],
        };
        &ABOUT
    }

    fn solve(&self, input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
        Verdicts::write(["false\n", "true\n"], out, |alice_wins| {
            scan::each_string(Level::new(), input, |_, balance| {
                alice_wins.push(balance != 0);
                Ok(())
            })
        })
    }

    fn explain(&self, input: &[u8], reader: Reader) -> Result<(), Error> {
        self.solve(input, &mut std::io::sink())?;
        scan::each_string(Level::new(), input, |cells, _| {
            reader(&explain::Reason::new(cells))
        })
    }

    fn steer(&self, input: &str, seed: u64) -> Option<String> {
        let (cells, balance) = scan::only_string(input.as_bytes()).ok()?;
        Some(format!("\"{}\"\n", steer::level(cells, balance, seed)))
    }

    fn game(&self) -> Option<&'static Game> {
        Some(&Game {
            start: |text| Ok(Box::new(Position::new(text)?)),
            for_alice: "?7?38??1",
            for_bob: "?3295???",
        })
    }
}
