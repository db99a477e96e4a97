//! The row cut into runs, their values, and a winning move.

use std::{fmt, io, iter};

use serde_json::json;

use super::score::{Row, sign};
use crate::problems::Explanation;
use crate::problems::game::Player;
use crate::problems::wording::{counted, grouped, halves, paragraph, shortened, table};

/// A row with more runs than this has them listed by kind.
const MOST_RUNS_LISTED: usize = 10;

/// A run of blanks, as long as it can be.
#[derive(Clone, Copy)]
struct Run<'a> {
    start: usize,
    length: usize,
    row: &'a [u8],
}

fn runs(row: &[u8]) -> impl Iterator<Item = Run<'_>> {
    let mut at = 0;
    iter::from_fn(move || {
        let start = at + row[at..].iter().position(|&cell| cell == b'.')?;
        let length = row[start..]
            .iter()
            .take_while(|&&cell| cell == b'.')
            .count();
        at = start + length;
        Some(Run { start, length, row })
    })
}

/// The kinds of run: what bounds one, and its doubled value.
const KINDS: [(&str, i64); 8] = [
    ("between b and b", 2),
    ("1 blank from b to an end", 2),
    ("2+ blanks from b to an end", 1),
    ("between a and b", 0),
    ("2+ blanks from a to an end", -1),
    ("1 blank from a to an end", -2),
    ("between a and a", -2),
    ("from end to end", 0),
];

impl Run<'_> {
    /// Its index in [`KINDS`].
    fn kind(self) -> usize {
        let before = self.start.checked_sub(1).map(|at| self.row[at]);
        let after = self.row.get(self.start + self.length).copied();
        match (before, after) {
            (Some(before), Some(after)) => (3 + 3 * (sign(before) + sign(after)) / 2) as usize,
            (Some(name), None) | (None, Some(name)) => {
                (3 + sign(name) * if self.length == 1 { 2 } else { 1 }) as usize
            }
            (None, None) => 7,
        }
    }

    /// The run with the names that bound it, and `|` for an end of the row.
    fn picture(self) -> String {
        let end = self.start + self.length;
        let cells = &self.row[self.start.saturating_sub(1)..self.row.len().min(end + 1)];
        let wall = |is_end| if is_end { "|" } else { "" };
        let (left, right) = (wall(self.start == 0), wall(end == self.row.len()));
        format!("{left}{}{right}", shortened(cells, 14))
    }

    fn place(self) -> String {
        match self.length {
            1 => grouped(self.start + 1),
            _ => format!(
                "{}-{}",
                grouped(self.start + 1),
                grouped(self.start + self.length)
            ),
        }
    }
}

fn signed(doubled: i64) -> String {
    format!("{}{}", if doubled > 0 { "+" } else { "" }, halves(doubled))
}

pub struct Reason<'a> {
    row: Row<'a>,
    winner: Player,
    winning_move: Option<usize>,
}

impl<'a> Reason<'a> {
    pub fn new(row: Row<'a>) -> Self {
        let winner = row.winner(Player::Alice);
        let winning_move = match winner {
            Player::Alice => row.best_move(winner),
            Player::Bob => None,
        };
        Self {
            row,
            winner,
            winning_move,
        }
    }

    fn values(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let first: Vec<_> = runs(self.row.cells).take(MOST_RUNS_LISTED + 1).collect();
        if first.len() > MOST_RUNS_LISTED {
            return self.values_by_kind(f);
        }
        let mut rows = vec![["cells", "run", "kind", "value"].map(String::from)];
        let mut total = 0;
        for run in first {
            let (kind, value) = KINDS[run.kind()];
            rows.push([run.place(), run.picture(), kind.into(), signed(value)]);
            total += value;
        }
        rows.push(["total", "", "", &signed(total)].map(String::from));
        table(f, 3, &rows)
    }

    fn values_by_kind(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut counts = [0; KINDS.len()];
        runs(self.row.cells).for_each(|run| counts[run.kind()] += 1);
        let mut rows = vec![["kind", "runs", "each", "value"].map(String::from)];
        let mut total = 0;
        for ((kind, value), count) in KINDS.into_iter().zip(counts).filter(|it| it.1 > 0) {
            rows.push([
                kind.into(),
                grouped(count),
                signed(value),
                signed(value * count),
            ]);
            total += value * count;
        }
        rows.push(["total", "", "", &signed(total)].map(String::from));
        table(f, 1, &rows)
    }

    fn conclusion(&self) -> String {
        let total = self.row.total();
        if let Some(index) = self.winning_move {
            let left = self.row.total_after(index, Player::Alice);
            let (cell, cost, left) = (grouped(index + 1), halves(total - left), signed(left));
            format!(
                "The total is positive. Alice writes a in cell {cell}, which costs her {cost} and \
                 leaves {left}. Any answer by Bob makes it positive again, so he runs out first."
            )
        } else if self.row.best_move(Player::Alice).is_none() {
            "Alice has no move at all.".into()
        } else {
            let state = if total == 0 {
                "0, so whoever starts loses"
            } else {
                "negative"
            };
            format!(
                "The total is {state}. Every move by Alice lowers it, and Bob can always answer \
                 without raising it above 0, so she runs out first."
            )
        }
    }
}

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = self.row.cells;
        let length = counted(cells.len(), "cell");
        writeln!(
            f,
            "{} ({length}): {} wins\n",
            shortened(cells, 44),
            self.winner
        )?;
        if cells == b"." {
            return writeln!(
                f,
                "Alice writes a in cell 1, the only one, and Bob has no move."
            );
        }
        if !cells.contains(&b'.') {
            return writeln!(f, "No cell is blank, so Alice has no move.");
        }
        paragraph(
            f,
            "Each run of blanks is a game of its own. Its value is how many more moves it gives \
             Alice than Bob, and the values add.",
        )?;
        writeln!(f)?;
        self.values(f)?;
        writeln!(f)?;
        paragraph(f, self.conclusion())
    }
}

impl Explanation for Reason<'_> {
    fn gist(&self) -> String {
        let total = signed(self.row.total());
        match self.winning_move {
            _ if self.row.cells == b"." => "Alice takes the only cell and wins".into(),
            Some(at) => format!(
                "the runs of blanks total {total}, so Alice wins: a in cell {}",
                at + 1
            ),
            None => format!("the runs of blanks total {total}, so Bob wins"),
        }
    }

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let facts = json!({
            "winner": self.winner,
            "move": self.winning_move.map(|index| json!({"index": index + 1})),
            // The lone blank is a win for whoever moves, which no number describes.
            "value": (self.row.cells != b".").then(|| self.row.total() as f64 / 2.0),
        });
        Ok(serde_json::to_writer(out, &facts)?)
    }
}
