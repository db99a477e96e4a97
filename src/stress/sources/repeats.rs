//! A small input many times over, which keeps at a large size what is rare at any.

use super::{Maker, Sink, Source, Turn};
use crate::judge::Result;
use crate::stress::Origin;
use crate::stress::tuning::{MOST_COPIES, REPEATS_SHARE};

pub struct Repeats<'a>(pub(super) Maker<'a>);

impl Source for Repeats<'_> {
    fn share(&self) -> f64 {
        REPEATS_SHARE
    }

    fn is_ready(&self) -> bool {
        !self.0.context.answered.is_empty()
    }

    fn take_turn(&self, number: u64, sink: &mut dyn Sink) -> Result<Turn> {
        let (maker, random) = (self.0, &mut self.0.choices("repeats", number));
        let times = random.logarithmic(2, MOST_COPIES);
        let repeated = maker
            .example(random)
            .and_then(|(input, _)| maker.spec.repeated(&input, times));
        maker.offer_in_reach(repeated, Origin::Repeated, sink)?;
        Ok(Turn::WHOLE)
    }
}
