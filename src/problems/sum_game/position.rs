//! The rules, and perfect play on either turn.

use super::{scan, worth};
use crate::problems::InputError;
use crate::problems::game::{Notation, Player, Rules, Theory, blank_cell};

/// A string, and the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    cells: Vec<u8>,
    turn: Player,
}

/// A digit written over a `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The cell, from 0.
    pub index: usize,
    /// From 0 to 9.
    pub digit: u8,
}

impl Position {
    /// The start of a game on `num`.
    pub fn new(num: &str) -> Result<Self, InputError> {
        let (cells, _) = scan::only_string(num.as_bytes())?;
        Ok(Self {
            cells: cells.to_vec(),
            turn: Player::Alice,
        })
    }

    fn digit_sums(&self) -> [i64; 2] {
        Half::both(&self.cells).map(|half| half.digit_sum)
    }
}

impl Rules for Position {
    type Move = Move;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let blanks = (0..self.cells.len()).filter(|&index| self.cells[index] == b'?');
        blanks.flat_map(|index| (0..10).map(move |digit| Move { index, digit }))
    }

    fn after(&self, step: Move) -> Self {
        let mut next = self.clone();
        next.cells[step.index] = b'0' + step.digit;
        next.turn = self.turn.opponent();
        next
    }

    fn winner_at_end(&self) -> Player {
        let [left, right] = self.digit_sums();
        Player::alice_if(left != right)
    }
}

impl Theory for Position {
    fn winner(&self) -> Player {
        let balance = Half::balance(Half::both(&self.cells));
        let shift = match self.turn {
            Player::Alice => 0,
            Player::Bob => self
                .best_move()
                .map_or(0, |step| step.shift(self.cells.len())),
        };
        Player::alice_if(balance + shift != 0)
    }

    fn best_move(&self) -> Option<Move> {
        best_move(
            &self.cells,
            Half::balance(Half::both(&self.cells)),
            self.turn,
        )
    }
}

/// The move that leaves the doubled balance furthest from 0 for Alice, or nearest for Bob. Every
/// `?` offers the same shifts, so the first is as good as any.
pub(super) fn best_move(cells: &[u8], balance: i64, turn: Player) -> Option<Move> {
    let index = memchr::memchr(b'?', cells)?;
    let moves = (0..10).map(|digit| Move { index, digit });
    let gap = |step: &Move| (balance + step.shift(cells.len())).abs();
    match turn {
        Player::Alice => moves.max_by_key(gap),
        Player::Bob => moves.min_by_key(gap),
    }
}

impl Move {
    /// What it adds to the doubled balance of a string of this length.
    pub(super) fn shift(self, length: usize) -> i64 {
        let gain = worth(b'0' + self.digit) - worth(b'?');
        if self.index < length / 2 { gain } else { -gain }
    }
}

/// What matters of half a string.
#[derive(Clone, Copy, serde::Serialize)]
pub(super) struct Half {
    pub digit_sum: i64,
    pub blanks: usize,
}

impl Half {
    pub fn both(cells: &[u8]) -> [Self; 2] {
        let (left, right) = cells.split_at(cells.len() / 2);
        [left, right].map(|half| {
            let digits = half.iter().filter(|&&cell| cell != b'?');
            Self {
                digit_sum: digits.map(|cell| i64::from(cell - b'0')).sum(),
                blanks: memchr::memchr_iter(b'?', half).count(),
            }
        })
    }

    /// Doubled.
    pub fn worth(self) -> i64 {
        2 * self.digit_sum + worth(b'?') * self.blanks as i64
    }

    /// Doubled.
    pub fn balance([left, right]: [Self; 2]) -> i64 {
        left.worth() - right.worth()
    }
}

impl Notation for Position {
    const INSTRUCTIONS: &'static str = "\
Take turns to put a digit for a ?. Bob wins if the halves end with equal sums.
Type a cell's number and a digit, such as: 3 9";

    fn cells(&self) -> &[u8] {
        &self.cells
    }

    fn read_move(&self, typed: &str) -> Result<Move, String> {
        let words: Vec<_> = typed
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let [cell, digit] = words[..] else {
            return Err("a move is a cell's number and a digit, such as: 3 9".into());
        };
        let index = blank_cell(&self.cells, b'?', cell)?;
        match digit.parse() {
            Ok(digit @ 0..=9) => Ok(Move { index, digit }),
            _ => Err("a digit is one of 0 to 9".into()),
        }
    }

    fn write_move(step: Move) -> String {
        format!("{} {}", step.index + 1, step.digit)
    }

    fn describe_move(&self, step: Move) -> String {
        format!("{} in cell {}", step.digit, step.index + 1)
    }

    fn describe_board(&self) -> Option<String> {
        let ([left, right], middle) = (self.digit_sums(), self.cells.len() / 2);
        Some(format!(
            "The left half ends at cell {middle}. The sums so far are {left} and {right}."
        ))
    }

    fn describe_end(&self) -> String {
        let [left, right] = self.digit_sums();
        format!("The halves sum to {left} and {right}.")
    }
}
