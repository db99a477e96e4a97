//! The sums, the balance, and Alice's move or Bob's pairing.

use std::{fmt, io};

use serde_json::json;

use super::position::{Half, Move, best_move};
use crate::problems::Explanation;
use crate::problems::game::Player;
use crate::problems::wording::{counted, grouped, halves, paragraph, shortened, table};

pub struct Reason<'a> {
    cells: &'a [u8],
    halves: [Half; 2],
    /// Doubled.
    balance: i64,
    winning_move: Option<Move>,
}

impl<'a> Reason<'a> {
    pub fn new(cells: &'a [u8]) -> Self {
        let halves = Half::both(cells);
        let balance = Half::balance(halves);
        Self {
            cells,
            halves,
            balance,
            winning_move: best_move(cells, balance, Player::Alice).filter(|_| balance != 0),
        }
    }

    fn winner(&self) -> Player {
        Player::alice_if(self.balance != 0)
    }

    fn blanks(&self) -> usize {
        self.halves[0].blanks + self.halves[1].blanks
    }

    fn alice_strategy(&self, f: &mut fmt::Formatter, step: Move) -> fmt::Result {
        let leader = if self.balance > 0 { "left" } else { "right" };
        let lead = halves(self.balance.abs());
        let widened = halves((self.balance + step.shift(self.cells.len())).abs());
        let (digit, cell) = (step.digit, grouped(step.index + 1));
        let afterwards = match self.blanks() {
            1 => "That is the last ?, so the sums stay apart.",
            odd if odd % 2 == 1 => {
                "Bob takes back at most 4.5 a move, and she widens the lead by 4.5 each time. \
                 With an odd number of ? she even has the last move."
            }
            _ => "Bob takes back at most 4.5 a move, and she widens the lead by 4.5 each time.",
        };
        paragraph(f, format_args!("The {leader} half leads by {lead}."))?;
        writeln!(f)?;
        paragraph(
            f,
            format_args!(
                "Alice writes {digit} in cell {cell}, which makes the lead {widened}. {afterwards}"
            ),
        )
    }

    fn bob_strategy(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [left, right] = self.halves;
        writeln!(
            f,
            "They are level, and Bob keeps them so by pairing the ?s.\n"
        )?;
        let across = left.blanks.min(right.blanks);
        if across > 0 {
            let pairs = counted(across, "pair");
            let how = "he copies Alice's digit into the other half.";
            paragraph(f, format_args!("{pairs} across the halves: {how}"))?;
        }
        let within = left.blanks.abs_diff(right.blanks) / 2;
        if within > 0 {
            let side = if left.blanks > right.blanks {
                "left"
            } else {
                "right"
            };
            let (pairs, gain) = (counted(within, "pair"), grouped(9 * within));
            paragraph(
                f,
                format_args!(
                    "{pairs} within the {side} half: he answers d with 9 - d. \
                     That adds {gain}, just what its digits lack."
                ),
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (string, winner) = (shortened(self.cells, 56), self.winner());
        writeln!(f, "{string}: {winner} wins ({})\n", winner == Player::Alice)?;

        let (left, right) = self.cells.split_at(self.cells.len() / 2);
        let row = |name: &str, cells, half: Half| {
            let (sum, blanks) = (grouped(half.digit_sum), grouped(half.blanks));
            [
                name.into(),
                shortened(cells, 24),
                sum,
                blanks,
                halves(half.worth()),
            ]
        };
        let rows = [
            ["half", "cells", "digit sum", "?s", "worth"].map(String::from),
            row("left", left, self.halves[0]),
            row("right", right, self.halves[1]),
        ];
        table(f, 2, &rows)?;
        writeln!(f)?;

        if self.blanks() == 0 {
            let sums = if self.balance == 0 {
                "are equal"
            } else {
                "differ"
            };
            return writeln!(f, "There is no ? to fill, and the sums {sums}.");
        }
        writeln!(
            f,
            "A ? is worth 4.5, since Bob can answer a digit d with 9 - d."
        )?;
        writeln!(f, "Bob wins exactly when the halves are worth the same.")?;
        match self.winning_move {
            Some(step) => self.alice_strategy(f, step),
            None => self.bob_strategy(f),
        }
    }
}

impl Explanation for Reason<'_> {
    fn gist(&self) -> String {
        let [left, right] = self.halves.map(|half| halves(half.worth()));
        let sums = match self.blanks() {
            0 => format!("the halves sum to {left} and {right}"),
            _ => format!("with ? as 4.5 the halves are worth {left} and {right}"),
        };
        match self.winning_move {
            Some(Move { index, digit }) => {
                format!("{sums}, so Alice wins: {digit} in cell {}", index + 1)
            }
            None => format!("{sums}, so {} wins", self.winner()),
        }
    }

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let facts = json!({
            "winner": self.winner(),
            "move": self.winning_move.map(|it| json!({"index": it.index + 1, "digit": it.digit})),
            "left": self.halves[0],
            "right": self.halves[1],
            "balance": self.balance as f64 / 2.0,
        });
        Ok(serde_json::to_writer(out, &facts)?)
    }
}
