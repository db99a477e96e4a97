//! Learning how large an input the brute force can answer.
//!
//! A loop over `1 << n` masks is right at n = 24, too slow at 28, and quick but wrong from 31 on.
//! So sizes are climbed in small steps, and a step that fails is never passed.
//!
//! Cost may grow with length, with value or with both, so there are several ladders. One raises
//! the values of short inputs. At a few of its rungs, and at its top, another starts and raises
//! the length.

use std::time::Duration;

use super::Limit;
use super::extent::{NOTHING, is_within, join};
use crate::judge::Verdict;
use crate::spec::Caps;

/// The length of the inputs on the ladder of values.
const SHORT: usize = 3;
/// Close together while a value may be an exponent, then in powers of ten.
const VALUES: [u128; 21] = [
    3,
    6,
    10,
    15,
    20,
    25,
    30,
    40,
    64,
    100,
    300,
    1000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    100_000_000,
    1_000_000_000,
    1_000_000_000_000,
    1_000_000_000_000_000,
    1_000_000_000_000_000_000,
];
/// The values at which a ladder of lengths starts.
const BRANCHES: [u128; 3] = [3, 20, 1000];
/// No input within the limit of 256 MiB has a longer list, but a length may be a mere number.
const LONGEST: usize = 1 << 28;
/// A probe that is quicker than this tells nothing about cost.
pub const QUICK: Duration = Duration::from_millis(10);

fn next_length(length: usize) -> usize {
    match length {
        ..12 => length + 1,
        12..32 => length + 2,
        32..128 => length + length / 3,
        128..LONGEST => length * 2,
        _ => usize::MAX,
    }
}

fn next_value(value: u128) -> u128 {
    VALUES
        .into_iter()
        .find(|&next| next > value)
        .unwrap_or(u128::MAX)
}

/// The least extent that a limit rules out.
fn least_barred(limit: &Limit) -> Caps {
    let Caps { length, value } = limit.extent;
    let value = match limit.verdict {
        // In a long input the length is the likelier cause, and the largest value is chance.
        _ if length >= 10 && value <= 1000 => 0,
        _ if length >= 10 => value / 8,
        // An overflow comes from many values, each well below the bound.
        Verdict::RuntimeError if value > 1 << 20 => value / 8,
        _ => value,
    };
    Caps { length, value }
}

/// Caps under which the brute force has answered.
pub struct Rung {
    pub caps: Caps,
    /// The caps, raised to what the spec's lower bounds made of them.
    covered: Caps,
    /// What a case of this size costs.
    pub cost: Duration,
    /// Whether it is on the ladder of values.
    pub is_short: bool,
}

struct Ladder {
    /// The rung to be tried next. `None` once the ladder has ended.
    next: Option<Caps>,
    /// Probes answered on that rung.
    answered: usize,
    /// The greatest extent of any probe.
    seen: Caps,
    cost: Duration,
    busy: bool,
}

impl Ladder {
    fn from(caps: Caps) -> Self {
        Self {
            next: Some(caps),
            answered: 0,
            seen: NOTHING,
            cost: Duration::ZERO,
            busy: false,
        }
    }
}

/// A step up a ladder that is to be tried.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    ladder: usize,
    pub caps: Caps,
    /// Tells apart the probes of one rung.
    pub attempt: usize,
}

/// What is known of the sizes at which answers can be compared.
pub struct Reach {
    /// If not, any size is fine until shown otherwise, and the ladders only make inputs grow.
    is_bounded: bool,
    /// The first is the ladder of values.
    ladders: Vec<Ladder>,
    rungs: Vec<Rung>,
    limits: Vec<Limit>,
}

impl Reach {
    pub fn new(is_bounded: bool) -> Self {
        let values = Ladder::from(Caps {
            length: SHORT,
            value: VALUES[0],
        });
        Self {
            is_bounded,
            ladders: vec![values],
            rungs: Vec::new(),
            limits: Vec::new(),
        }
    }

    /// The rungs climbed so far, in the order in which they were.
    pub fn rungs(&self) -> &[Rung] {
        &self.rungs
    }

    pub fn limits(&self) -> &[Limit] {
        &self.limits
    }

    /// An extent at which short inputs are too much, and the greatest value that is still quick.
    pub fn value_limit(&self) -> Option<(Caps, u128)> {
        let limit = self
            .limits
            .iter()
            .map(|limit| limit.extent)
            .filter(|extent| extent.length <= SHORT)
            .min_by_key(|it| it.value)?;
        let quick = self.quickest_top()?.value.min(limit.value.checked_sub(1)?);
        self.is_bounded.then_some((
            Caps {
                length: SHORT,
                ..limit
            },
            quick,
        ))
    }

    /// The highest rung on the ladder of values that costs little more than the cheapest.
    fn quickest_top(&self) -> Option<Caps> {
        let short = || {
            self.rungs
                .iter()
                .filter(|rung| rung.is_short && self.is_usable(rung))
        };
        let least = short().map(|rung| rung.cost).min()?;
        short()
            .rfind(|rung| rung.cost <= least * 4 + QUICK * 3)
            .map(|rung| rung.caps)
    }

    /// Whether the brute force has given out at or below this extent.
    pub fn is_past_limit(&self, extent: Caps) -> bool {
        self.limits
            .iter()
            .any(|limit| is_within(least_barred(limit), extent))
    }

    /// Whether this extent has been climbed to in small steps.
    pub fn covers(&self, extent: Caps) -> bool {
        let is_climbed = || {
            self.rungs
                .iter()
                .any(|rung| is_within(extent, rung.covered))
        };
        !self.is_past_limit(extent) && (!self.is_bounded || is_climbed())
    }

    pub fn is_usable(&self, rung: &Rung) -> bool {
        !self.is_past_limit(rung.covered)
    }

    pub fn add_limit(&mut self, limit: Limit) {
        let barred = least_barred(&limit);
        if !self.is_past_limit(barred) {
            self.limits
                .retain(|known| !is_within(barred, least_barred(known)));
            self.limits.push(limit);
        }
    }

    /// The steps, not yet taken, that lead up to just below `extent`.
    pub fn steps_to(&self, extent: Caps) -> Vec<Caps> {
        let values = std::iter::successors(Some(VALUES[0]), |&value| Some(next_value(value)));
        let values = values.take_while(|&value| value < extent.value);
        let lengths = std::iter::successors(Some(SHORT), |&length| Some(next_length(length)));
        let lengths = lengths.take_while(|&length| length < extent.length);
        values
            .map(|value| Caps {
                length: SHORT.min(extent.length).max(1),
                value,
            })
            .chain(lengths.map(|length| Caps {
                length,
                value: extent.value.max(1),
            }))
            .filter(|&caps| !self.covers(caps))
            .collect()
    }

    /// The cheapest step that can be tried now.
    fn next_step(&self) -> Option<(usize, Caps)> {
        // The other ladders of lengths stay behind the first, so one timeout stops them all.
        let lead = self
            .ladders
            .get(1)
            .and_then(|first| first.next)
            .map_or(usize::MAX, |caps| caps.length);
        let steps = self
            .ladders
            .iter()
            .enumerate()
            .filter(|(_, ladder)| !ladder.busy);
        steps
            .filter_map(|(index, ladder)| Some((index, ladder.next?)))
            .filter(|&(index, caps)| index < 2 || caps.length < lead || lead == usize::MAX)
            .min_by_key(|&(index, caps)| (self.ladders[index].cost.max(QUICK), caps.length))
    }

    pub fn can_probe(&self) -> bool {
        self.next_step().is_some()
    }

    /// Takes the next step, which must be handed back to one of the three methods below.
    pub fn probe(&mut self) -> Option<Probe> {
        let (index, caps) = self.next_step()?;
        let ladder = &mut self.ladders[index];
        ladder.busy = true;
        Some(Probe {
            ladder: index,
            caps,
            attempt: ladder.answered,
        })
    }

    /// The probe was not finished, and is to be tried again.
    pub fn abandon(&mut self, probe: Probe) {
        self.ladders[probe.ladder].busy = false;
    }

    /// The probe was past a limit, so its ladder ends.
    pub fn stop(&mut self, probe: Probe) {
        self.abandon(probe);
        self.ladders[probe.ladder].next = None;
        if probe.ladder == 0 {
            self.branch_at_top();
        }
    }

    /// The probe, whose input had this extent, was answered.
    pub fn climb(&mut self, probe: Probe, extent: Caps, cost: Duration) {
        let ladder = &mut self.ladders[probe.ladder];
        ladder.busy = false;
        ladder.seen = join(ladder.seen, extent);
        ladder.cost = if ladder.answered == 0 {
            cost
        } else {
            ladder.cost.max(cost)
        };
        ladder.answered += 1;
        // Where exponential time sets in, one lucky input proves too little.
        if ladder.answered < 2 && (12..=32).contains(&probe.caps.length) {
            return;
        }
        ladder.answered = 0;

        // Caps far above anything that the spec produces under them are no caps at all.
        let (mut caps, seen, is_short) = (probe.caps, ladder.seen, probe.ladder == 0);
        if is_short && caps.value > 20 && caps.value / 8 > seen.value {
            caps.value = u128::MAX;
        }
        if !is_short && caps.length > 12 && caps.length / 3 > seen.length {
            caps.length = usize::MAX;
        }
        ladder.next = match is_short {
            true => (caps.value < u128::MAX).then(|| Caps {
                value: next_value(caps.value),
                ..caps
            }),
            false => (caps.length < usize::MAX).then(|| Caps {
                length: next_length(caps.length),
                ..caps
            }),
        };
        let (cost, ended) = (ladder.cost, ladder.next.is_none());
        self.rungs.push(Rung {
            caps,
            covered: join(caps, seen),
            cost,
            is_short,
        });

        if is_short && ended {
            self.branch_at_top();
        } else if is_short && BRANCHES.contains(&caps.value) {
            self.ladders.push(Ladder::from(Caps {
                length: SHORT + 1,
                ..caps
            }));
        }
    }

    fn branch_at_top(&mut self) {
        if let Some(top) = self
            .quickest_top()
            .filter(|top| !BRANCHES.contains(&top.value))
        {
            self.ladders.push(Ladder::from(Caps {
                length: SHORT + 1,
                ..top
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Climbs with a brute force that answers what `answers` says, on a spec bounded by `most`.
    fn learn(most: Caps, answers: impl Fn(Caps) -> bool) -> Reach {
        let mut reach = Reach::new(true);
        while let Some(probe) = reach.probe() {
            let extent = Caps {
                length: probe.caps.length.min(most.length),
                value: probe.caps.value.min(most.value),
            };
            if !reach.is_past_limit(extent) && answers(extent) {
                reach.climb(probe, extent, Duration::ZERO);
            } else {
                reach.add_limit(Limit::too_slow(extent));
                reach.stop(probe);
            }
        }
        reach
    }

    const MOST: Caps = Caps {
        length: 200_000,
        value: 1_000_000_000,
    };

    #[test]
    fn a_quick_wrong_answer_above_a_timeout_is_never_reached() {
        let reach = learn(MOST, |extent| !(27..31).contains(&extent.length));
        assert!(reach.covers(Caps { length: 26, ..MOST }));
        assert!(!reach.covers(Caps {
            length: 31,
            value: 1
        }));
        assert_eq!(reach.limits().len(), 1);
    }

    #[test]
    fn a_limit_on_values_leaves_lengths_free() {
        let reach = learn(MOST, |extent| extent.value <= 1_000_000);
        assert!(reach.covers(Caps {
            value: 1_000_000,
            ..MOST
        }));
        assert!(!reach.covers(Caps {
            length: 3,
            value: 2_000_000
        }));
    }

    #[test]
    fn a_quick_reference_covers_everything() {
        assert!(learn(MOST, |_| true).covers(Caps::NONE));
    }
}
