//! The cases of a built-in problem.

use std::collections::HashSet;

use crate::judge::Case;
use crate::problems::Builtin;
use crate::spec::{Caps, Input, Spec};

const SMALLEST: usize = 8;
const RANDOM: u64 = 32;
const LARGEST: u64 = 6;
/// Random cases take these lengths in turn.
const LENGTHS: [usize; 4] = [4, 8, 30, 300];

pub fn samples(builtin: &dyn Builtin) -> Vec<Case> {
    let samples = builtin.about().samples.iter().zip(1..);
    samples
        .map(|((input, answer), number)| {
            Case::made(
                format!("sample-{number}"),
                (*input).to_owned(),
                Some((*answer).to_owned()),
            )
        })
        .collect()
}

/// The smallest inputs, random ones and the largest, the same on every run.
pub fn generated(builtin: &dyn Builtin, spec: &Spec) -> Vec<Case> {
    // Half are steered, because most random inputs have the same answer.
    let steered = |input: Input, seed: u64| {
        let text = spec.write(&input);
        let rare = (seed % 2 == 1)
            .then(|| builtin.steer(&text, seed))
            .flatten();
        rare.filter(|rare| spec.read(rare).is_ok()).unwrap_or(text)
    };
    let smallest = spec
        .enumerate(Caps::NONE)
        .take(1000)
        .map(|input| spec.write(&input));
    let random = (0..RANDOM * 4).filter_map(|seed| {
        let length = LENGTHS[(seed / 2) as usize % LENGTHS.len()];
        Some(steered(
            spec.generate(
                seed,
                Caps {
                    length,
                    ..Caps::NONE
                },
            )
            .ok()?,
            seed,
        ))
    });
    let largest = (0..LARGEST * 4)
        .filter_map(|seed| Some(steered(spec.largest(seed, Caps::NONE).ok()?.0, seed)));

    let mut seen = HashSet::new();
    let mut cases = Vec::new();
    let mut add = |kind: &str, count: usize, inputs: &mut dyn Iterator<Item = String>| {
        let fresh =
            inputs.filter(|input| builtin.guarantees(input).is_ok() && seen.insert(input.clone()));
        cases.extend(
            fresh
                .take(count)
                .zip(1..)
                .map(|(input, number)| Case::made(format!("{kind}-{number}"), input, None)),
        );
    };
    add("smallest", SMALLEST, &mut { smallest });
    add("random", RANDOM as usize, &mut { random });
    add("largest", LARGEST as usize, &mut { largest });
    cases
}
