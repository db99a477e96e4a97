//! A game between a person and the theory.

use super::{Player, Theory};
use crate::problems::InputError;

/// A game that a person can play.
pub struct Game {
    /// Starts from a position, with Alice to move.
    pub start: fn(&str) -> Result<Box<dyn Match>, InputError>,
    /// A position that Alice wins with care.
    pub for_alice: &'static str,
    /// A position that Bob wins with care.
    pub for_bob: &'static str,
}

/// A game in progress, whichever game it is. Moves are typed and described as text.
pub trait Match {
    /// The rules, and how to type a move.
    fn instructions(&self) -> &'static str;

    /// The cells, one character each.
    fn board(&self) -> &str;

    /// What a player would otherwise have to count on the board.
    fn tally(&self) -> Option<String>;

    /// The player to move.
    fn to_move(&self) -> Player;

    /// Who wins from here with perfect play, or has won.
    fn favourite(&self) -> Player;

    /// How the game ended, once it has.
    fn ending(&self) -> Option<String>;

    /// The move that perfect play makes, as one would type it. `None` when the game is over.
    fn hint(&self) -> Option<String>;

    /// Makes a typed move for the player to move, or says why it is not legal.
    fn play(&mut self, typed: &str) -> Result<Played, String>;
}

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The move in words, such as `9 in cell 3`.
    pub description: String,
    /// If the move threw a win away, one that would have kept it, in words.
    pub missed: Option<String>,
}

/// How a game's positions and moves are written.
pub(in crate::problems) trait Notation: Theory {
    const INSTRUCTIONS: &'static str;

    fn cells(&self) -> &[u8];
    fn read_move(&self, typed: &str) -> Result<Self::Move, String>;
    /// The inverse of `read_move`.
    fn write_move(step: Self::Move) -> String;
    fn describe_move(&self, step: Self::Move) -> String;
    fn describe_end(&self) -> String;
    fn describe_board(&self) -> Option<String> {
        None
    }
}

impl<G: Notation> Match for G {
    fn instructions(&self) -> &'static str {
        G::INSTRUCTIONS
    }

    fn board(&self) -> &str {
        str::from_utf8(self.cells()).expect("cells are ASCII")
    }

    fn tally(&self) -> Option<String> {
        self.describe_board()
    }

    fn to_move(&self) -> Player {
        self.turn()
    }

    fn favourite(&self) -> Player {
        self.winner()
    }

    fn ending(&self) -> Option<String> {
        self.moves().next().is_none().then(|| self.describe_end())
    }

    fn hint(&self) -> Option<String> {
        self.best_move().map(G::write_move)
    }

    fn play(&mut self, typed: &str) -> Result<Played, String> {
        let step = self.read_move(typed)?;
        let next = self.after(step);
        let threw_win = self.winner() == self.turn() && next.winner() != self.turn();
        let better = self.best_move().filter(|_| threw_win);
        let played = Played {
            description: self.describe_move(step),
            missed: better.map(|better| self.describe_move(better)),
        };
        *self = next;
        Ok(played)
    }
}

/// The index from 0 of the cell whose number was typed, if that cell holds `blank`.
pub(in crate::problems) fn blank_cell(
    cells: &[u8],
    blank: u8,
    typed: &str,
) -> Result<usize, String> {
    let number = typed.parse().ok().filter(|n| (1..=cells.len()).contains(n));
    let number: usize =
        number.ok_or_else(|| format!("a cell is a number from 1 to {}", cells.len()))?;
    if cells[number - 1] != blank {
        return Err(format!("cell {number} is already filled"));
    }
    Ok(number - 1)
}
