//! Tries whole inputs until one is valid: shorter each time, and past the caps if it must.

use super::generator::Generator;
use super::weakness::Shortfall;
use super::{Drawn, Failure, Shape};
use crate::spec::dimension::FieldCaps;
use crate::spec::limits::MAX_STEPS;
use crate::spec::random::Random;
use crate::spec::{Caps, Input, Spec};

/// The effort that counts as heavy for one row, and that an attempt may waste in any case.
const HEAVY: usize = 150_000;
/// What an attempt may waste for each value that it has kept, and at most.
const WASTE_PER_VALUE: usize = 100;
const MOST_WASTE: usize = 3_000_000;
/// A spec is given up after this effort, where no attempt counts for more than two heavy ones, or
/// after [`MOST_EFFORT`] in all.
const MOST_COUNTED_EFFORT: usize = 6_000_000;
const MOST_EFFORT: usize = MAX_STEPS + MAX_STEPS / 2;
/// How many whole inputs are tried before the caps are widened.
const ATTEMPTS_WITHIN_CAPS: usize = 400;

/// The time that an attempt has taken, in values drawn. Counting keeps a seed repeatable.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub drawn: usize,
    pub steps: usize,
    /// The part of the total that went into rows that were drawn again.
    pub wasted: usize,
}

impl Effort {
    fn total(self) -> usize {
        self.drawn + self.steps / 2
    }

    pub fn is_heavy(self, start: Effort) -> bool {
        self.total() - start.total() > HEAVY
    }

    /// After one more try at a row that began at `start` has failed.
    pub fn wasted_since(mut self, start: Effort) -> Effort {
        self.drawn += 1;
        self.wasted = start.wasted + self.total() - start.total();
        self
    }

    pub fn is_stuck(self, start: Effort, tries: usize) -> bool {
        let allowed = HEAVY + WASTE_PER_VALUE * (self.total() - self.wasted);
        self.wasted > allowed.min(MOST_WASTE) || tries > 2 && self.is_heavy(start)
    }
}

/// How a condition has fared.
#[derive(Clone, Copy, Default)]
pub struct Trials {
    pub tested: usize,
    pub passed: usize,
}

impl Trials {
    pub fn record(&mut self, passed: bool) {
        self.tested += 1;
        self.passed += usize::from(passed);
    }
}

/// What one attempt aims for.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub caps: FieldCaps<'a>,
    /// Set for a largest input.
    pub shape: Option<Shape>,
    /// How many times lengths are halved, because long inputs failed.
    pub halvings: u32,
}

pub struct Attempts<'a> {
    spec: &'a Spec,
    pub settings: Settings<'a>,
    random: Random,
    trials: Vec<Trials>,
    /// Of the last attempt.
    pub shortfall: Shortfall,
}

impl<'a> Attempts<'a> {
    pub fn new(spec: &'a Spec, seed: u64, caps: FieldCaps<'a>, shape: Option<Shape>) -> Self {
        Self {
            spec,
            settings: Settings {
                caps,
                shape,
                halvings: 0,
            },
            random: Random::new(seed),
            shortfall: Shortfall::default(),
            trials: vec![Trials::default(); spec.conditions.len()],
        }
    }

    fn attempt(&mut self) -> (Drawn<Input>, Effort) {
        Generator::run(
            self.spec,
            self.settings,
            &mut self.random,
            (&mut self.trials, &mut self.shortfall),
        )
    }

    /// How each condition fares in a few attempts, or in more while one fares badly.
    pub fn sample(mut self) -> Vec<Trials> {
        let mut effort = 0;
        for attempt in 0..200 {
            let all_is_well = self.trials.iter().all(|it| 2 * it.passed >= it.tested);
            if effort > HEAVY || attempt >= 5 && all_is_well {
                break;
            }
            effort += self.attempt().1.total();
        }
        self.trials
    }

    pub fn persist(&mut self) -> Drawn<Input> {
        let given = self.settings.caps.all;
        let mut failures: Vec<(Failure, usize)> = Vec::new();
        let (mut counted, mut spent) = (0, 0);
        let (mut widenings, mut attempts_left, mut is_roomy) = (0, ATTEMPTS_WITHIN_CAPS, false);
        for attempt in 0.. {
            let (failure, effort) = match self.attempt() {
                (Ok(input), _) => return Ok(input),
                (Err(failure), effort) => (failure, effort),
            };
            self.shortfall.go_back(Shortfall::default(), failure);
            match failures.iter_mut().find(|(known, _)| *known == failure) {
                Some((_, times)) => *times += 1,
                None => failures.push((failure, 1)),
            }
            // A long attempt counts for less, since those after it are made shorter.
            counted += effort.total().min(2 * HEAVY) + 20;
            spent += effort.total();
            // With nothing drawn yet, the look ahead has proved that the caps allow no input.
            let (is_hopeless, caps) = (effort.drawn == 0, self.settings.caps);
            let is_uncapped = caps.all == Caps::NONE && caps.each.is_empty();
            if counted > MOST_COUNTED_EFFORT || spent > MOST_EFFORT || is_hopeless && is_uncapped {
                break;
            }
            attempts_left = attempts_left.saturating_sub(1);
            // Without a proof, caps that already allow long attempts are not what is in the way.
            is_roomy |= widenings > 0 && effort.total() > HEAVY;
            let is_due = attempts_left == 0 || widenings == 0 && counted > MOST_COUNTED_EFFORT / 2;
            if is_hopeless || is_due && !is_roomy {
                (widenings, attempts_left) = (widenings + 1, ATTEMPTS_WITHIN_CAPS / 20);
                self.settings.caps = FieldCaps::uniform(widened(given, widenings));
                if is_hopeless {
                    failures.clear();
                    continue;
                }
            }
            self.back_off(attempt, failure, effort, counted);
        }
        let commonest = failures.into_iter().max_by_key(|&(_, times)| times);
        Err(commonest.expect("an attempt failed").0)
    }

    /// A condition that is only filtered by is met more often by short inputs.
    fn back_off(&mut self, attempt: usize, failure: Failure, effort: Effort, counted: usize) {
        let Settings {
            caps,
            shape,
            halvings,
        } = &mut self.settings;
        if let Failure::TooSlow(_) = failure {
            // That takes a second each time, and grows much faster than lengths or digits do.
            caps.all.value = caps.all.value.min(u128::MAX / 2);
            *halvings = (*halvings + 4).min(40);
            return;
        }
        if attempt >= 1 {
            *shape = shape.map(Shape::at_random);
        }
        // Values at the top of their ranges may be what fails, whatever the lengths.
        if attempt >= 40 || counted > 15 * HEAVY {
            *shape = None;
        }
        if attempt < 3 || attempt < 12 && counted < 6 * HEAVY {
            return;
        }
        *halvings = match effort.drawn {
            1000.. => *halvings + 1,
            _ if attempt < 30 => *halvings + (attempt % 2) as u32,
            _ => halvings.saturating_sub(2) + self.random.below(4) as u32,
        }
        .min(40);
    }
}

/// Doubles the cap on values, then that on lengths, then both; and so on, ever faster.
fn widened(caps: Caps, steps: usize) -> Caps {
    let round = steps.div_ceil(3).min(99) as u32;
    let factor = 2u128.saturating_pow(round.max(round * round / 4));
    let widen = |cap: u128, stays: bool| {
        if stays {
            cap
        } else {
            cap.max(1).saturating_mul(factor)
        }
    };
    Caps {
        value: widen(caps.value, steps % 3 == 2),
        length: usize::try_from(widen(caps.length as u128, steps % 3 == 1)).unwrap_or(usize::MAX),
    }
}
