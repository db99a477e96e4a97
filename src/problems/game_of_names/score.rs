//! A row's total by counting, and the move that costs least. The module above has the proof.

use crate::problems::game::Player;

/// A legal row with its names counted.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub cells: &'a [u8],
    /// The number of `b` minus the number of `a`.
    pub surplus: i64,
}

pub fn name(player: Player) -> u8 {
    match player {
        Player::Alice => b'a',
        Player::Bob => b'b',
    }
}

/// +1 for `a`, -1 for `b` and 0 for a blank.
#[inline(always)]
pub fn sign(cell: u8) -> i64 {
    i64::from(cell == b'a') - i64::from(cell == b'b')
}

/// Whether `player` may write in the cell at `index`.
pub fn is_legal(cells: &[u8], index: usize, player: Player) -> bool {
    let around = &cells[index.saturating_sub(1)..cells.len().min(index + 2)];
    cells[index] == b'.' && !around.contains(&name(player))
}

/// The doubled total of a row of `length` cells, of which `cell` is asked for four.
#[inline(always)]
fn total(length: usize, surplus: i64, cell: impl Fn(usize) -> u8) -> i64 {
    // An end goes to the name in it, or else to the opposite of the name next to it. Where both
    // cells hold names they differ, so the two say the same.
    let end = |outer, inner| (sign(cell(outer)) - sign(cell(inner))).clamp(-1, 1);
    match length {
        1 => 0,
        _ => 2 * surplus + end(0, 1) + end(length - 1, length - 2),
    }
}

impl<'a> Row<'a> {
    pub fn new(cells: &'a [u8]) -> Self {
        let surplus = -cells.iter().map(|&cell| sign(cell)).sum::<i64>();
        Self { cells, surplus }
    }

    /// The doubled sum of the runs' values.
    #[inline(always)]
    pub fn total(self) -> i64 {
        total(self.cells.len(), self.surplus, |at| self.cells[at])
    }

    /// The doubled total once `player` has written at `index`.
    pub fn total_after(self, index: usize, player: Player) -> i64 {
        let written = name(player);
        let cell = |at| if at == index { written } else { self.cells[at] };
        total(self.cells.len(), self.surplus - sign(written), cell)
    }

    #[inline(always)]
    pub fn winner(self, turn: Player) -> Player {
        let mover_wins = self.total() * sign(name(turn)) > 0 || self.cells == b".";
        if mover_wins { turn } else { turn.opponent() }
    }

    /// The legal move that costs `player` least. Only a move at an end can cost less than 1, and
    /// only one next to an open end can cost more, so the first legal cell and the last will do.
    pub fn best_move(self, player: Player) -> Option<usize> {
        let mut legal = (0..self.cells.len()).filter(|&at| is_legal(self.cells, at, player));
        let candidates = [legal.next(), legal.next_back()].into_iter().flatten();
        candidates.min_by_key(|&at| -sign(name(player)) * self.total_after(at, player))
    }
}
