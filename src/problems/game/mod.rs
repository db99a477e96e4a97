//! What the two games share: their rules as a trait, one search over it, and play against a person.

mod play;
mod search;

use std::fmt;
use std::hash::Hash;

pub use play::{Game, Match, Played};
pub(super) use play::{Notation, blank_cell};
pub use search::Search;

/// One of the two sides. Alice moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The first player.
    Alice,
    /// The second player.
    Bob,
}

impl Player {
    /// The other side.
    pub fn opponent(self) -> Self {
        match self {
            Self::Alice => Self::Bob,
            Self::Bob => Self::Alice,
        }
    }

    pub(super) fn alice_if(condition: bool) -> Self {
        if condition { Self::Alice } else { Self::Bob }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A position, with the player to move, that knows only the rules.
///
/// Turns alternate, and every sequence of moves ends.
pub trait Rules: Clone + Eq + Hash {
    /// What a player does in one turn.
    type Move: Copy;

    /// The player to move.
    fn turn(&self) -> Player;

    /// The legal moves. The game is over when there is none.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move.
    fn after(&self, step: Self::Move) -> Self;

    /// The winner of a game that is over.
    fn winner_at_end(&self) -> Player;
}

/// Perfect play without a search, in time linear in the position.
pub trait Theory: Rules {
    /// Who wins from here. It agrees with [`Search::winner`].
    fn winner(&self) -> Player;

    /// A legal move, which keeps the win if the player to move has it. `None` when the game is over.
    fn best_move(&self) -> Option<Self::Move>;
}
