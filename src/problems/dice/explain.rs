//! The leading choices, and the best one's sums against the rest as a chart.

use std::{fmt, io};

use serde::Serialize;

use super::rank::{Ranking, Scored};
use super::{Choice, Die, Ranker};
use crate::problems::Explanation;
use crate::problems::wording::{grouped, paragraph, table};

const PLACES: usize = 6;
const CHART_ROWS: usize = 9;
const BAR_WIDTH: usize = 24;

/// How the rolls of one choice end.
#[derive(Serialize)]
struct Odds {
    #[serde(serialize_with = "as_numbers")]
    choice: Choice,
    wins: u64,
    draws: u64,
    losses: u64,
}

fn as_numbers<S: serde::Serializer>(choice: &Choice, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(choice.numbers())
}

/// For A and for B, the number of rolls with each sum. The two lists are equally long.
pub fn sums(dice: &[Die], choice: Choice) -> [Vec<u64>; 2] {
    let mut sides = [vec![1], vec![1]];
    let largest = usize::from(dice.as_flattened().iter().copied().max().unwrap_or(0));
    for (index, die) in dice.iter().enumerate() {
        let side = &mut sides[usize::from(!choice.has(index))];
        let mut next = vec![0; side.len() + largest];
        for &face in die {
            let shifted = next[usize::from(face)..].iter_mut();
            shifted.zip(&*side).for_each(|(sum, rolls)| *sum += rolls);
        }
        *side = next;
    }
    sides
}

pub struct Reason {
    /// Best first.
    odds: Vec<Odds>,
    tied: usize,
    choices: usize,
    rolls: u64,
    best_sums: [Vec<u64>; 2],
}

impl Reason {
    pub fn new(dice: &[Die], ranker: &mut Ranker) -> Self {
        let Ranking { top, tied, choices } = ranker.rank(dice, PLACES);
        let rolls = 6u64.pow(dice.len() as u32);
        let odds = |&Scored { wins, choice }| {
            let [a, b] = sums(dice, choice);
            let draws = a.iter().zip(b).map(|(a, b)| a * b).sum();
            Odds {
                choice,
                wins,
                draws,
                losses: rolls - wins - draws,
            }
        };
        Self {
            odds: top.iter().map(odds).collect(),
            tied,
            choices,
            rolls,
            best_sums: sums(dice, top[0].choice),
        }
    }

    fn ranking(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Three counts of up to 19 digits would not fit the screen. The wins decide, so they stay.
        let minor = |count| match self.rolls {
            ..1_000_000_000_000 => grouped(count),
            _ => percent(count, self.rolls),
        };
        let mut rows = vec![["choice", "wins", "draws", "losses"].map(String::from)];
        for odds in &self.odds {
            let (wins, draws) = (grouped(odds.wins), minor(odds.draws));
            rows.push([odds.choice.to_string(), wins, draws, minor(odds.losses)]);
        }
        table(f, 1, &rows)
    }

    /// The two distributions back to back, one line for each range of sums.
    fn chart(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b] = &self.best_sums;
        let mut possible = (0..a.len()).filter(|&sum| a[sum] + b[sum] > 0);
        let least = possible.next().unwrap_or(0);
        let most = possible.next_back().unwrap_or(least);
        let step = (most + 1 - least).div_ceil(CHART_ROWS);
        let lines: Vec<_> = (least..=most)
            .step_by(step)
            .map(|low| {
                let high = most.min(low + step - 1);
                let label = if low == high {
                    low.to_string()
                } else {
                    format!("{low}-{high}")
                };
                (
                    label,
                    [a, b].map(|side| side[low..=high].iter().sum::<u64>()),
                )
            })
            .collect();

        let tallest = lines.iter().flat_map(|line| line.1).max().unwrap_or(1);
        let label_width = lines.iter().map(|line| line.0.len()).fold(3, usize::max);
        let side_width = BAR_WIDTH + "100.0% ".len();
        let mut line = |left: &str, label: &str, right: &str| {
            let line = format!("  {left:>side_width$} {label:^label_width$} {right}");
            writeln!(f, "{}", line.trim_end())
        };
        line("the best choice", "sum", "the other dice")?;
        for (label, counts) in &lines {
            let [(a_bar, a_share), (b_bar, b_share)] = counts.map(|count| match count {
                0 => Default::default(),
                _ => (bar(count, tallest), percent(count, self.rolls.isqrt())),
            });
            line(
                &format!("{a_share} {a_bar}"),
                label,
                &format!("{b_bar} {b_share}"),
            )?;
        }
        Ok(())
    }
}

fn bar(count: u64, tallest: u64) -> String {
    match (count * BAR_WIDTH as u64 + tallest / 2) / tallest {
        0 => "·".into(),
        length => "█".repeat(length as usize),
    }
}

/// A share that is neither nothing nor everything is never rounded to look so.
fn percent(count: u64, total: u64) -> String {
    match format!("{:.1}%", 100.0 * count as f64 / total as f64) {
        text if text == "0.0%" && count > 0 => "<0.1%".into(),
        text if text == "100.0%" && count < total => ">99.9%".into(),
        text => text,
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let best = &self.odds[0];
        writeln!(
            f,
            "{} wins most often: {} of rolls\n",
            best.choice,
            percent(best.wins, self.rolls)
        )?;
        let (choices, rolls) = (grouped(self.choices), grouped(self.rolls));
        let listed = match self.odds.len() {
            all if all == self.choices => format!("All {choices} choices"),
            some => format!("The best {some} of {choices} choices"),
        };
        let remark = match self.tied {
            1 => "A draw is no win.".into(),
            tied => format!(
                "It is a tie: {} are best, and the first is given.",
                grouped(tied)
            ),
        };
        paragraph(
            f,
            format_args!("{listed}, over {rolls} rolls each. {remark}"),
        )?;
        writeln!(f)?;
        self.ranking(f)?;
        writeln!(f)?;
        self.chart(f)
    }
}

impl Explanation for Reason {
    fn gist(&self) -> String {
        let (best, next) = (&self.odds[0], &self.odds[1]);
        let [wins, rolls, next_wins] = [best.wins, self.rolls, next.wins].map(grouped);
        let (best, next) = (best.choice, next.choice);
        match self.tied {
            1 => format!(
                "{best} wins {wins} of {rolls} rolls; the next best, {next}, wins {next_wins}"
            ),
            _ => format!("{best} wins {wins} of {rolls} rolls, in a tie with {next}"),
        }
    }

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Facts<'a> {
            #[serde(flatten)]
            best: &'a Odds,
            tie: bool,
            ranking: &'a [Odds],
        }
        let facts = Facts {
            best: &self.odds[0],
            tie: self.tied > 1,
            ranking: &self.odds,
        };
        Ok(serde_json::to_writer(out, &facts)?)
    }
}
