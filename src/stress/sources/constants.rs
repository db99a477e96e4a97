//! The numbers in the programs and the statement, and their neighbours, as values, sums and lengths.

use std::collections::BTreeMap;

use super::literals::literals;
use super::{Maker, Sink, Source, Turn};
use crate::judge::{ProgramId, Result};
use crate::spec::{Input, Random};
use crate::stress::Origin;
use crate::stress::tuning::{CONSTANTS_SHARE, LEAST_CONSTANT, UNSHARED_CONSTANT_WEIGHT};

pub struct Constants<'a> {
    maker: Maker<'a>,
    /// Each with its weight.
    numbers: Vec<(usize, i64)>,
}

impl<'a> Constants<'a> {
    /// `None` if they have none.
    pub(super) fn new(maker: Maker<'a>) -> Option<Self> {
        let (problem, executor) = (maker.context.problem, maker.context.judge.executor);
        let own = literals(&executor.facts(ProgramId::Solution).source);
        let theirs = problem
            .reference()
            .map(|it| literals(&executor.facts(it.0).source));
        let theirs = theirs.unwrap_or_default();
        let stated = problem.statement().map_or(&[][..], |it| &it.draft.numbers);
        // A number that only one of the two programs has is the likelier to be where they differ.
        let weighted = (stated
            .iter()
            .chain(own.intersection(&theirs))
            .map(|&it| (it, 1)))
        .chain(
            own.symmetric_difference(&theirs)
                .map(|&it| (it, UNSHARED_CONSTANT_WEIGHT)),
        );
        let numbers: BTreeMap<i64, usize> = weighted.filter(|it| it.0 >= LEAST_CONSTANT).collect();
        let numbers: Vec<_> = numbers
            .into_iter()
            .map(|(number, weight)| (weight, number))
            .collect();
        (!numbers.is_empty()).then_some(Self { maker, numbers })
    }

    /// An input that has the number itself, or has it as a sum.
    fn with_value(&self, number: i64, random: &mut Random) -> Option<Input> {
        let (spec, (input, _)) = (self.maker.spec, self.maker.example(random)?);
        let mut columns = spec.number_columns(&input);
        let [first, second] = [(); 2].map(|()| random.below(columns.len().max(1)));
        let other = random.pick(&columns.get(second)?.values);
        let values = &mut columns[first].values;
        let (row, len) = (random.below(values.len()), values.len() as i64);
        match random.below(8) {
            0 | 1 => values[row] = number,
            2 => values[row] = number.saturating_mul(random.pick(&[-1, 2, 3, 10])),
            3 => values.fill(number),
            4 => values[row] = number.saturating_sub(other),
            5 => values[row] = number.saturating_add(other),
            6 => {
                let sum = values.iter().fold(0, |sum, &it| it.saturating_add(sum));
                values[row] = values[row].saturating_add(number.saturating_sub(sum));
            }
            _ => {
                values.fill(number / len);
                values[row] += number % len;
            }
        }
        spec.with_columns(&input, &columns)
    }

    /// An input that is exactly this long, if the spec allows that.
    fn with_length(&self, length: u128, random: &mut Random) -> Option<Input> {
        let (spec, measure) = (self.maker.spec, &self.maker.context.problem.measure);
        let value = random.pick(&[3, u128::MAX]);
        let caps = measure.each(|it| if it.is_length { length } else { value });
        let mut lengths = measure.dimensions.iter().filter(|it| it.is_length);
        lengths
            .any(|it| self.maker.levels.greatest(it) >= length)
            .then_some(())?;
        let (input, _) = spec
            .largest_within(random.bits(), &measure.dimensions, &caps)
            .ok()?;
        measure.of(&input).0.contains(&length).then_some(input)
    }
}

impl Source for Constants<'_> {
    fn share(&self) -> f64 {
        CONSTANTS_SHARE
    }

    fn is_ready(&self) -> bool {
        !self.maker.context.answered.is_empty()
    }

    fn take_turn(&self, number: u64, sink: &mut dyn Sink) -> Result<Turn> {
        let random = &mut self.maker.choices("constants", number);
        let constant = random
            .weighted(&self.numbers)
            .saturating_add(random.pick(&[0, 0, -1, 1]));
        let long = random
            .one_in(6)
            .then(|| self.with_length(constant as u128, random));
        let input = long.flatten().or_else(|| self.with_value(constant, random));
        self.maker.offer_in_reach(input, Origin::Constant, sink)?;
        Ok(Turn::WHOLE)
    }
}
