//! Choosing dice (Programmers 258709, 주사위 고르기).
//!
//! A takes half of n six-sided dice and B the rest. Both roll and add. Which half gives A the
//! greater sum most often?
//!
//! # Method
//!
//! Meet in the middle. Cut the list of dice into a front and a back, of h = n/2 each. A choice is a
//! way to deal the front, with k dice for A, and a way to deal the back, with k dice for B. A wins a
//! roll when her lead on the front is greater than B's lead on the back.
//!
//! So for each deal of the front, count the rolls that give each lead. For each deal of the back,
//! count the rolls that stay below each lead. A choice's wins are the dot product of two such rows,
//! and all choices with the same k are one matrix product. Rows of deals that start alike share the
//! work on those dice.
//!
//! A row counts at most 6^12 < 2^32 rolls, and a product at most 6^24 < 2^64, so all is exact.
//!
//! From fourteen dice up, most deals are never counted. A short Fourier series estimates every
//! choice's wins with a proved bound on its error, and only deals that could be part of the best
//! choice get a row. `spectrum.rs` derives the bound. The estimates decide nothing but what to skip.
//!
//! # Cost
//!
//! The estimates take C(n, h) steps for each of at most 96 waves, and usually leave a few choices.
//! At worst, when all choices tie, the products take C(n, h) · hF steps for faces that span F, in
//! vector lanes and on every core. Two tables of C(h, h/2) rows are then held at a time: about
//! 90 MB at the limits.

pub mod brute;
mod choice;
mod explain;
mod leads;
mod product;
mod rank;
mod read;
mod shortlist;
mod spectrum;
mod steer;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::Duration;

use fearless_simd::Level;
use rayon::prelude::*;

use super::{About, Builtin, Error, Reader};
use choice::Choice;
use rank::Ranker;

/// The faces of one die.
pub type Die = [u16; 6];

/// The most dice in a set.
pub const MAX_DICE: usize = 24;
/// The largest face.
pub const MAX_FACE: u16 = 1000;

/// Why a set of dice is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidDice {
    /// The number of dice is odd, or out of range.
    #[error("the number of dice is {0}, and must be even, from 2 to {MAX_DICE}")]
    Count(usize),
    /// A face is above [`MAX_FACE`].
    #[error("a face must be from 0 to {MAX_FACE}")]
    Face,
}

/// The half of `dice` that wins most often, as ascending indices from 1. Of several such halves it
/// is the lexicographically first.
///
/// ```
/// use upsolve::problems::dice;
///
/// let set = [[1, 2, 3, 4, 5, 6], [3, 3, 3, 3, 4, 4], [1, 3, 3, 4, 4, 4], [1, 1, 4, 4, 5, 5]];
/// assert_eq!(dice::best_choice(&set), Ok(vec![1, 4]));
/// assert!(dice::best_choice(&set[..3]).is_err());
/// ```
pub fn best_choice(dice: &[Die]) -> Result<Vec<usize>, InvalidDice> {
    check_count(dice.len())?;
    if dice.as_flattened().iter().any(|&face| face > MAX_FACE) {
        return Err(InvalidDice::Face);
    }
    Ok(Ranker::new(Level::new()).best(dice).numbers().collect())
}

fn check_count(count: usize) -> Result<(), InvalidDice> {
    let is_valid = (2..=MAX_DICE).contains(&count) && count.is_multiple_of(2);
    is_valid.then_some(()).ok_or(InvalidDice::Count(count))
}

/// How many sets are read and answered at a time.
const BATCH: usize = 4096;

/// Many small sets are shared out among threads. Large ones take turns, to hold one set's tables only.
fn best_choices(sets: &[Vec<Die>]) -> Vec<Choice> {
    let ranker = || Ranker::new(Level::new());
    if sets.len() >= 64 && sets.iter().all(|dice| dice.len() <= 16) {
        let sets = sets.par_iter().with_min_len(16);
        sets.map_init(ranker, |ranker, dice| ranker.best(dice))
            .collect()
    } else {
        let mut ranker = ranker();
        sets.iter().map(|dice| ranker.best(dice)).collect()
    }
}

/// The numbers of the first two dice that have the same faces.
fn alike(dice: &[Die]) -> Option<(usize, usize)> {
    let mut sorted = dice.to_vec();
    sorted.iter_mut().for_each(|die| die.sort_unstable());
    (0..sorted.len()).find_map(|second| {
        let first = sorted[..second]
            .iter()
            .position(|die| *die == sorted[second])?;
        Some((first + 1, second + 1))
    })
}

pub(super) struct Dice;

impl Builtin for Dice {
    fn about(&self) -> &'static About {
        const ABOUT: About = About {
            name: "dice",
            title: "Choosing Dice (주사위 고르기)",
            source: "Programmers 258709; Kakao",
            task: "Take half of the dice. Which half outrolls the rest most often?",
            limits: "2 to 10 dice, all different, faces 1 to 100, one best choice",
            beyond: "up to 24 dice, faces 0 to 1,000, ties, any number of sets",
            time_limit: Duration::from_secs(10),
            memory_mib: 2048,
            spec: include_str!("input.spec"),
            samples: &[
                (
                    "[[1,2,3,4,5,6],[3,3,3,3,4,4],[1,3,3,4,4,4],[1,1,4,4,5,5]]\n",
                    "[1,4]\n",
                ),
                ("[[1,2,3,4,5,6],[2,2,4,4,6,6]]\n", "[2]\n"),
                (
                    "[[40,41,42,43,44,45],[43,43,42,42,41,41],[1,1,80,80,80,80],[70,70,1,1,70,70]]\n",
                    "[1,3]\n",
                ),
            ],
        };
        &ABOUT
    }

    fn solve(&self, input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
        let mut sets = read::checked_sets(input)?.peekable();
        while sets.peek().is_some() {
            let batch: Vec<_> = sets.by_ref().take(BATCH).collect();
            let mut lines = Vec::new();
            for choice in best_choices(&batch) {
                writeln!(lines, "{choice}")?;
            }
            out.write_all(&lines)?;
        }
        Ok(())
    }

    fn explain(&self, input: &[u8], reader: Reader) -> Result<(), Error> {
        let mut ranker = Ranker::new(Level::new());
        for dice in read::checked_sets(input)? {
            reader(&explain::Reason::new(&dice, &mut ranker))?;
        }
        Ok(())
    }

    fn guarantees(&self, input: &str) -> Result<(), String> {
        for dice in read::checked_sets(input.as_bytes()).map_err(|error| error.to_string())? {
            if let Some((first, second)) = alike(&dice) {
                return Err(format!("dice {first} and {second} have the same faces"));
            }
            let ranking = Ranker::new(Level::new()).rank(&dice, 2);
            if ranking.tied > 1 {
                let (first, second) = (ranking.top[0].choice, ranking.top[1].choice);
                return Err(format!(
                    "the best choice must be unique, but {first} and {second} tie"
                ));
            }
        }
        Ok(())
    }

    fn steer(&self, input: &str, seed: u64) -> Option<String> {
        let dice = read::checked_sets(input.as_bytes()).ok()?.next()?;
        Some(serde_json::to_string(&steer::near_tie(dice, seed)?).ok()? + "\n")
    }
}
