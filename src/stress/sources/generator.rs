//! The user's generator, with the seed counting up.

use std::sync::Mutex;

use super::{Candidate, Sink, Source, Turn};
use crate::judge::{Result, Trial, lock};
use crate::stress::Origin;
use crate::stress::context::Context;
use crate::stress::seen::Seen;
use crate::stress::statistics::Variety;
use crate::stress::tuning::{ENOUGH_CASES, GENERATOR_SHARE, MOST_REPEATED_INPUTS};

pub struct Generator<'a> {
    context: &'a Context<'a>,
    seen: Seen,
    /// Whether its inputs vary, and how many in a row were not new.
    history: Mutex<(Variety, usize)>,
}

impl<'a> Generator<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            seen: Seen::new(),
            history: Mutex::default(),
        }
    }
}

impl Source for Generator<'_> {
    fn share(&self) -> f64 {
        GENERATOR_SHARE
    }

    fn take_turn(&self, number: u64, sink: &mut dyn Sink) -> Result<Turn> {
        let (judge, seed) = (self.context.judge, self.context.seed.wrapping_add(number));
        let input = sink.generate(seed)?;
        lock(&self.history).0.add(&input);
        let is_new = self.seen.insert(&input, false);
        let mut candidate =
            Candidate::of_trial(judge.problem, Trial::new(input), Origin::Generator(seed));
        candidate.asks = !judge.reference.limits.bars(&candidate.sizes);
        sink.offer(candidate)?;

        let (variety, repeats) = &mut *lock(&self.history);
        *repeats = if is_new { 0 } else { *repeats + 1 };
        let never_varies = variety.constant(ENOUGH_CASES).is_some();
        if never_varies {
            judge.note("the generator never varies: it printed the same input for every seed; seed it with its first argument".to_owned());
        }
        Ok(if never_varies || *repeats >= MOST_REPEATED_INPUTS {
            Turn::Dry
        } else {
            Turn::WHOLE
        })
    }
}
