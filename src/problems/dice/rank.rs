//! The wins of every choice, as products of the two halves' tables.

use fearless_simd::Level;

use super::choice::Deals;
use super::leads::{Part, Side, Table};
use super::{Choice, Die, product, shortlist};

/// With fewer dice, counting every choice is quicker than finding which to skip.
const SHORTLIST_FROM: usize = 14;
/// The multiplications that pay for waking threads.
const THREADS_FROM: usize = 1 << 24;

/// A choice and the rolls that it wins. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored {
    pub wins: u64,
    pub choice: Choice,
}

/// The leading choices.
#[derive(Debug)]
pub struct Ranking {
    /// Best first.
    pub top: Vec<Scored>,
    /// How many choices win as often as the best, itself included.
    pub tied: usize,
    /// How many choices there are.
    pub choices: usize,
}

impl Ranking {
    fn offer(&mut self, scored: Scored, places: usize) {
        match self.top.first() {
            Some(best) if scored.wins < best.wins => {}
            Some(best) if scored.wins == best.wins => self.tied += 1,
            _ => self.tied = 1,
        }
        if self.top.get(places - 1).is_none_or(|last| scored > *last) {
            let place = self.top.partition_point(|other| *other > scored);
            self.top.insert(place, scored);
            self.top.truncate(places);
        }
    }
}

/// Ranks sets of dice, and keeps its memory from one to the next.
pub struct Ranker {
    level: Level,
    front: Table,
    back: Table,
    wins: Vec<u64>,
}

impl Ranker {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            front: Table::default(),
            back: Table::default(),
            wins: Vec::new(),
        }
    }

    pub fn best(&mut self, dice: &[Die]) -> Choice {
        self.rank(dice, 1).top[0].choice
    }

    /// The best `places` choices of a valid set.
    pub fn rank(&mut self, dice: &[Die], places: usize) -> Ranking {
        let faces = dice.as_flattened().iter().copied();
        let least = faces.clone().min().unwrap_or(0);
        let span = usize::from(faces.max().unwrap_or(0) - least);
        let lowered: Vec<Die> = dice
            .iter()
            .map(|die| die.map(|face| face - least))
            .collect();
        let (front, back) = lowered.split_at(dice.len() / 2);
        let parts = [(front, Side::Front), (back, Side::Back)];
        let parts = parts.map(|(dice, side)| Part { dice, span, side });

        let mut all = Deals::all(front.len());
        let choices = all.iter().map(Deals::choices).sum();
        if dice.len() >= SHORTLIST_FROM {
            shortlist::shorten(self.level, &lowered, span, places, &mut all);
        }
        let mut ranking = Ranking {
            top: Vec::new(),
            tied: 0,
            choices,
        };
        for deals in all.iter().filter(|deals| deals.choices() > 0) {
            self.count_wins(parts, deals);
            for (front, row) in deals.front.iter().zip(self.wins.chunks(deals.back.len())) {
                for (&back, &wins) in deals.back.iter().zip(row) {
                    let choice = front.union(back);
                    ranking.offer(Scored { wins, choice }, places);
                }
            }
        }
        ranking
    }

    fn count_wins(&mut self, parts: [Part; 2], deals: &Deals) {
        let (level, width) = (self.level, parts[0].width());
        let use_threads = deals.choices() * width >= THREADS_FROM;
        let mut fill_front = || self.front.fill(level, parts[0], &deals.front);
        let mut fill_back = || self.back.fill(level, parts[1], &deals.back);
        if use_threads {
            rayon::join(fill_front, fill_back);
        } else {
            fill_front();
            fill_back();
        }
        let tables = [&self.front.rows[..], &self.back.rows[..]];
        product::multiply(level, tables, width, use_threads, &mut self.wins);
    }
}
