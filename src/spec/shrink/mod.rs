//! Makes a failing input small.
//!
//! Each pass proposes *drafts*: edited copies of the best input so far. A draft is
//! [repaired](repair) into a valid input, and tested only if that is new and simpler than the best.
//! So a pass is free to guess, and needs to know only what might keep a failure alive.

mod axis;
mod bintree;
mod cells;
mod columns;
mod compensate;
mod contract;
mod descent;
mod numbers;
mod pairs;
mod relabel;
mod removal;
mod repair;
mod reshape;
mod select;
mod shrinker;
mod texts;

use std::ops::ControlFlow;

use super::{Input, Spec};
use axis::Axis;
use compensate::remove_and_compensate;
use descent::{Descent, LARGE};
use shrinker::{Effort, Shrinker, Step};

/// Every so many rounds the slower passes run even though the quick ones gain: those can crawl.
const SLOW_ROUND: usize = 3;

/// The result of [`Spec::shrink`].
#[derive(Clone, Debug)]
pub struct Shrunk {
    /// The simplest input that failed.
    pub input: Input,
    /// False if the test asked to stop while there was more to try.
    pub finished: bool,
}

impl Spec {
    /// Looks for the simplest input that still fails, starting from a valid one that does.
    ///
    /// `test` says whether an input fails, or breaks to stop the search. It gets only valid inputs
    /// that are no larger than the best so far, and none twice.
    pub fn shrink(
        &self,
        input: Input,
        mut test: impl FnMut(&Input) -> ControlFlow<(), bool>,
    ) -> Shrunk {
        let axes = Axis::all(self);
        let mut shrinker = Shrinker::new(self, &axes, input, &mut test);
        let finished = run_passes(&mut shrinker).is_ok();
        let input = Input::clone(&shrinker.best.input);
        Shrunk { input, finished }
    }
}

/// A valid input that is close to a draft, whose columns need only fit its rows.
pub(super) fn repaired(spec: &Spec, draft: &Input) -> Option<Input> {
    repair::repair(spec, draft, repair::Options::default())
}

/// The passes that gain most for each test come first.
fn run_passes(shrinker: &mut Shrinker) -> Step {
    let descent = &mut Descent::default();
    for round in 1.. {
        let gains = shrinker.gains;
        removal::remove_chunks(shrinker, Effort::Hasty)?;
        shrinker.at_sites(relabel::relabel)?;
        shrinker.pass(texts::cut_texts_together)?;
        columns::simplify_columns(shrinker)?;
        removal::remove_chunks(shrinker, Effort::Thorough)?;
        shrinker.pass(removal::remove_few)?;
        // Each large value costs a bisection, so it pays to have few of them first.
        if shrinker.size.magnitude() > LARGE && !descent.has_threshold {
            shrinker.at_sites(remove_and_compensate)?;
        }
        shrinker.pass(|shrinker| columns::lower_classes(shrinker, descent))?;
        shrinker.pass(|shrinker| numbers::lower_each(shrinker, descent))?;
        if shrinker.gains == gains || round % SLOW_ROUND == 0 {
            shrinker.at_sites(removal::remove_apart)?;
            shrinker.at_sites(remove_and_compensate)?;
            shrinker.at_sites(reshape::swap_elements)?;
            shrinker.pass(reshape::mirror_nodes)?;
            shrinker.pass(reshape::switch_arms)?;
            shrinker.pass(texts::switch_words)?;
            shrinker.pass(|shrinker| pairs::change_pairs(shrinker, descent))?;
        }
        if shrinker.gains == gains {
            shrinker.pass(|shrinker| numbers::search_each(shrinker, descent))?;
        }
        if shrinker.gains == gains {
            break;
        }
    }
    Ok(())
}
