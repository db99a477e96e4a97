//! Small changes to the samples, and to inputs that have had rare answers.

use super::{Maker, Sink, Source, Turn};
use crate::judge::Result;
use crate::stress::Origin;
use crate::stress::tuning::MUTANTS_SHARE;

pub struct Mutants<'a>(pub(super) Maker<'a>);

impl Source for Mutants<'_> {
    fn share(&self) -> f64 {
        MUTANTS_SHARE
    }

    fn is_ready(&self) -> bool {
        !self.0.context.answered.is_empty()
    }

    fn take_turn(&self, number: u64, sink: &mut dyn Sink) -> Result<Turn> {
        let (maker, random) = (self.0, &mut self.0.choices("mutants", number));
        let parent = maker.example(random);
        let mutant = parent.and_then(|(input, _)| maker.spec.mutate(&input, random));
        maker.offer_in_reach(mutant, Origin::Mutated, sink)?;
        Ok(Turn::WHOLE)
    }
}
