//! The rules, and perfect play on either turn.

use super::scan;
use super::score::{Row, is_legal, name};
use crate::problems::InputError;
use crate::problems::game::{Notation, Player, Rules, Theory, blank_cell};

/// A row, and the player to move. A move is the index of a cell, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    cells: Vec<u8>,
    turn: Player,
}

impl Position {
    /// The start of a game on `row`.
    pub fn new(row: &str) -> Result<Self, InputError> {
        Ok(Self {
            cells: scan::only_row(row.as_bytes())?.cells.to_vec(),
            turn: Player::Alice,
        })
    }
}

impl Rules for Position {
    type Move = usize;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&index| is_legal(&self.cells, index, self.turn))
    }

    fn after(&self, index: usize) -> Self {
        let mut cells = self.cells.clone();
        cells[index] = name(self.turn);
        let turn = self.turn.opponent();
        Self { cells, turn }
    }

    fn winner_at_end(&self) -> Player {
        self.turn.opponent()
    }
}

impl Theory for Position {
    fn winner(&self) -> Player {
        Row::new(&self.cells).winner(self.turn)
    }

    fn best_move(&self) -> Option<usize> {
        Row::new(&self.cells).best_move(self.turn)
    }
}

impl Notation for Position {
    const INSTRUCTIONS: &'static str = "\
Take turns to write your name (a for Alice, b for Bob) in a blank cell that is
not next to it. Whoever cannot move loses. Type a cell's number, such as: 3";

    fn cells(&self) -> &[u8] {
        &self.cells
    }

    fn read_move(&self, typed: &str) -> Result<usize, String> {
        let index = blank_cell(&self.cells, b'.', typed.trim())?;
        if !is_legal(&self.cells, index, self.turn) {
            return Err(format!("cell {} is next to your own name", index + 1));
        }
        Ok(index)
    }

    fn write_move(index: usize) -> String {
        (index + 1).to_string()
    }

    fn describe_move(&self, index: usize) -> String {
        format!("{} in cell {}", char::from(name(self.turn)), index + 1)
    }

    fn describe_end(&self) -> String {
        format!("{} has no move.", self.turn)
    }
}
