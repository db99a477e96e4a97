//! The brute force of both games.

use rustc_hash::FxHashMap;

use super::{Player, Rules};

/// Minimax that remembers each position. Its cost is the number of positions that can be reached.
///
/// ```
/// use upsolve::problems::game::{Player, Search};
/// use upsolve::problems::sum_game::Position;
///
/// let position = Position::new("25??").unwrap();
/// assert_eq!(Search::default().winner(&position), Player::Alice);
/// ```
pub struct Search<G> {
    winners: FxHashMap<G, Player>,
}

impl<G> Default for Search<G> {
    fn default() -> Self {
        Self {
            winners: FxHashMap::default(),
        }
    }
}

impl<G: Rules> Search<G> {
    /// Who wins from this position when both play perfectly.
    pub fn winner(&mut self, position: &G) -> Player {
        let mut moves = position.moves().peekable();
        if moves.peek().is_none() {
            return position.winner_at_end();
        }
        if let Some(&winner) = self.winners.get(position) {
            return winner;
        }
        let mover = position.turn();
        let can_win = moves.any(|step| self.winner(&position.after(step)) == mover);
        let winner = if can_win { mover } else { mover.opponent() };
        self.winners.insert(position.clone(), winner);
        winner
    }
}
