//! What holds for every spec, tried on specs drawn from the grammar.

use std::collections::HashSet;
use std::ops::ControlFlow::Continue;
use std::panic::catch_unwind;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use upsolve::spec::{Caps, Input, Spec};

use crate::damage::{damaged, pieces};
use crate::grammar::{Drawn, draw};

const LISTED: usize = 150;

/// Runs a property on the drawn specs that are sound, and returns how often it had something to check.
fn for_all(property: fn(&Spec, &Drawn, &mut Pcg64Mcg) -> usize) -> usize {
    // More are worth running after a change to the analysis.
    let specs = std::env::var("SPECS").map_or(700, |it| it.parse().unwrap());
    let (mut checked, mut failed) = (0, Vec::new());
    for (seed, drawn) in (0..specs).map(|seed| (seed, draw(seed))) {
        let run = || {
            Spec::parse(&drawn.source()).map_or(0, |spec| {
                property(&spec, &drawn, &mut Pcg64Mcg::seed_from_u64(seed))
            })
        };
        match catch_unwind(run) {
            Ok(count) => checked += count,
            Err(_) => failed.push(format!("seed {seed}:\n{}", drawn.source())),
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n\n"));
    checked
}

fn assert_valid(spec: &Spec, input: &Input) -> String {
    let text = spec.write(input);
    assert_eq!(spec.read(&text).as_ref(), Ok(input), "{text}");
    text
}

/// Texts in the spec's layout that may break any of its conditions, and some with further damage.
fn near_misses(drawn: &Drawn, random: &mut Pcg64Mcg) -> Vec<String> {
    let Ok(loose) = Spec::parse(&drawn.without_conditions()) else {
        return Vec::new();
    };
    let mut texts: Vec<_> = loose
        .enumerate(Caps::NONE)
        .take(4 * LISTED)
        .map(|it| loose.write(&it))
        .collect();
    for _ in 0..texts.len().min(60) {
        let text = &texts[random.random_range(0..texts.len())];
        let spare = [
            "0", "1", "2", "3", "-", "a", "b", "x", "y", " ", "\n", ",", "null", "[", "]",
        ];
        texts.push(damaged(&pieces(&format!("{text} ")), &spare, random));
    }
    texts
}

#[test]
fn any_text_is_read_or_refused_at_a_place_in_it() {
    let refused = for_all(|spec, drawn, random| {
        let is_refused = |text: &&String| match spec.read(text) {
            Ok(input) => assert_valid(spec, &input).is_empty(),
            Err(error) => {
                assert!(
                    error.line <= text.lines().count() + 1 && !error.message.is_empty(),
                    "{error}"
                );
                true
            }
        };
        near_misses(drawn, random).iter().filter(is_refused).count()
    });
    assert!(refused > 20_000, "{refused}");
}

#[test]
fn the_enumeration_is_in_order_and_misses_nothing() {
    let found = for_all(|spec, drawn, random| {
        let mut enumeration = spec.enumerate(Caps::NONE);
        let inputs: Vec<_> = enumeration.by_ref().take(LISTED).collect();
        let texts: HashSet<_> = inputs.iter().map(|it| assert_valid(spec, it)).collect();
        assert!(texts.len() == inputs.len() && inputs.is_sorted_by_key(|it| spec.size(it)));
        let is_complete = inputs.len() < LISTED && !enumeration.gave_up();
        let reached = inputs.last().map(|it| spec.size(it));
        let valid = near_misses(drawn, random)
            .into_iter()
            .filter_map(|text| spec.read(&text).ok());
        let due = valid.filter(|it| is_complete || Some(spec.size(it)) < reached);
        due.inspect(|it| assert!(texts.contains(&spec.write(it)), "{}", spec.write(it)))
            .count()
    });
    assert!(found > 5000, "{found}");
}

#[test]
fn what_is_generated_is_valid_and_so_is_all_that_it_shrinks_to() {
    let tested = for_all(|spec, _, random| {
        // Finding that nothing satisfies a spec is slow.
        if spec.enumerate(Caps::NONE).nth(2).is_none() {
            return 0;
        }
        let mut tested = 0;
        for seed in 0..6 {
            let made = match seed % 2 {
                0 => spec.generate(seed, Caps::NONE),
                _ => spec.largest(random.random(), Caps::NONE).map(|it| it.0),
            };
            let Ok(start) = made else { break };
            assert_valid(spec, &start);
            spec.shrink(start, |input| {
                tested += assert_valid(spec, input).len().min(1);
                Continue(random.random_ratio(1, 4))
            });
        }
        tested
    });
    assert!(tested > 5000, "{tested}");
}
