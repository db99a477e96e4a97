//! Game of Names (ICPC 2025 Asia Yokohama, problem I; Baekjoon 35127).
//!
//! A row's cells are blank (`.`) or hold a name (`a`, `b`). Alice and Bob take turns, Alice first,
//! to write their own name in a blank cell that is not next to it. Whoever cannot move loses.
//!
//! # Result
//!
//! Each run of blanks is a game of its own, whose value is the moves that Alice has to spare there.
//!
//! | Run between | 1 blank | 2 or more |
//! |---|---|---|
//! | `a` and `b` | 0 | 0 |
//! | `a` and `a` | -1 | -1 |
//! | `b` and `b` | +1 | +1 |
//! | an end and `a` | -1 | -1/2 |
//! | an end and `b` | +1 | +1/2 |
//! | two ends | see below | 0 |
//!
//! **Alice wins exactly when the total is positive, or the row is `.`**, where the first to move wins.
//!
//! The total needs no cutting into runs. Share each run's value between the names that bound it,
//! -1/2 for an `a` and +1/2 for a `b`. A name has two sides, so the total is the number of `b`
//! minus the number of `a`, put right at each end of the row by +1/2 if only `a` can end up there,
//! and by -1/2 if only `b` can. An end with two blanks is *open* to both, and adds nothing.
//!
//! So a move costs its player 1/2 if it takes an open end, and at least 1 otherwise. With a positive
//! total Alice takes an open end. If there is none, the total is whole, every move costs exactly 1,
//! and some run is positive and has room for her. She leaves at least 0, any answer makes the total
//! positive again, and she is never the one without a move. From 0 or less, her move makes the total
//! negative, and Bob does the same to her.
//!
//! # Cost
//!
//! One pass that counts the names, 64 bytes at a time. The code doubles every value to stay in
//! integers.

mod explain;
mod position;
mod scan;
mod score;
mod steer;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::Duration;

use fearless_simd::Level;

use super::game::{Game, Player};
use super::output::Verdicts;
use super::{About, Builtin, Error, InputError, Reader};
pub use position::Position;

/// Who wins `row` with perfect play.
///
/// # Errors
///
/// If `row` is empty, holds anything but `a`, `b` and `.`, or has equal names side by side.
///
/// ```
/// use upsolve::problems::{game::Player, game_of_names};
///
/// assert_eq!(game_of_names::winner("..b"), Ok(Player::Alice));
/// assert_eq!(game_of_names::winner("a..b"), Ok(Player::Bob));
/// assert!(game_of_names::winner("aa.").is_err());
/// ```
pub fn winner(row: &str) -> Result<Player, InputError> {
    Ok(scan::only_row(row.as_bytes())?.winner(Player::Alice))
}

pub(super) struct GameOfNames;

impl Builtin for GameOfNames {
    fn about(&self) -> &'static About {
        const ABOUT: About = About {
            name: "game-of-names",
            title: "Game of Names",
            source: "Baekjoon 35127; ICPC 2025 Asia Yokohama, problem I",
            task: "Two players write their names in a row, never side by side. Who moves last?",
            limits: "up to 200,000 cases, with 200,000 cells in all",
            beyond: "up to 1 GiB, or a lone row without t and n",
            time_limit: Duration::from_secs(2),
            memory_mib: 2048,
            spec: include_str!("input.spec"),
            samples: &[(
                "5\n1\n.\n2\n..\n3\n..b\n4\na..b\n7\n.b..b.a\n",
                "alice\nbob\nalice\nbob\nalice\n",
            )],
        };
        &ABOUT
    }

    fn solve(&self, input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
        Verdicts::write(["bob\n", "alice\n"], out, |alice_wins| {
            scan::each_row(Level::new(), input, |row| {
                alice_wins.push(row.winner(Player::Alice) == Player::Alice);
                Ok(())
            })
        })
    }

    fn explain(&self, input: &[u8], reader: Reader) -> Result<(), Error> {
        self.solve(input, &mut std::io::sink())?;
        scan::each_row(Level::new(), input, |row| {
            reader(&explain::Reason::new(row))
        })
    }

    fn steer(&self, input: &str, seed: u64) -> Option<String> {
        steer::near_ties(input, seed)
    }

    fn game(&self) -> Option<&'static Game> {
        Some(&Game {
            start: |text| Ok(Box::new(Position::new(text)?)),
            for_alice: "...b...a..b...",
            for_bob: "...b...a..b..a...",
        })
    }
}
