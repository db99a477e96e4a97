//! What shrinking promises on any spec, and how well it does where the best result is known.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use upsolve::spec::{Caps, Input, Spec};

use crate::challenges::{self, numbers};
use crate::corpus::CORPUS;
use crate::parse;

fn up_to(length: usize) -> Caps {
    Caps {
        length,
        ..Caps::NONE
    }
}

/// Shrinks, and checks every input that the test gets. Returns the result and the number of tests.
fn shrink(spec: &Spec, start: &Input, fails: impl Fn(&str) -> bool) -> (String, usize) {
    let mut best = start.clone();
    let mut seen = HashSet::from([spec.write(start)]);
    let shrunk = spec.shrink(start.clone(), |input| {
        let text = spec.write(input);
        assert_eq!(spec.read(&text).as_ref().ok(), Some(input), "{text}");
        assert!(spec.size(input) <= spec.size(&best), "{text}");
        let is_failing = fails(&text);
        if is_failing {
            best = input.clone();
        }
        assert!(seen.insert(text), "tested twice: {}", spec.write(input));
        ControlFlow::Continue(is_failing)
    });
    assert!(shrunk.finished && shrunk.input == best);
    (spec.write(&best), seen.len() - 1)
}

#[test]
fn tries_only_valid_new_and_simpler_inputs() {
    for (source, _) in CORPUS {
        let spec = parse(source);
        for seed in 0..6 {
            let start = spec.generate(seed, up_to(8)).unwrap();
            // Failing at random stops each run somewhere else, where all the passes get their turn.
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            let least = spec.write(&start).len() * (seed as usize % 3) / 3;
            shrink(&spec, &start, |text| {
                text.len() >= least && hasher.hash_one(text) % (2 + 4 * seed) == 0
            });
        }
    }
}

#[test]
fn when_everything_fails_it_ends_at_the_smallest_input() {
    let mut misses = Vec::new();
    for (source, _) in CORPUS {
        let spec = parse(source);
        let Some(smallest) = spec.enumerate(Caps::NONE).next() else {
            continue;
        };
        for seed in 0..5 {
            let (start, _) = spec.largest(seed, up_to(30)).unwrap();
            let (text, _) = shrink(&spec, &start, |_| true);
            if spec.size(&spec.read(&text).unwrap()) != spec.size(&smallest) {
                misses.push(format!("{source}\n{text}"));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn whatever_the_spec_a_long_input_becomes_short_in_few_tests() {
    let mut misses = Vec::new();
    for (source, _) in CORPUS {
        let spec = parse(source);
        for seed in 0..3 {
            let (start, _) = spec.largest(seed, up_to(300)).unwrap();
            let least = spec.write(&start).len().min(40);
            let (text, calls) = shrink(&spec, &start, |text| text.len() >= least);
            if text.len() > 100 || calls > 2000 {
                misses.push(format!(
                    "{source}\n{calls} tests: {} {text:.60}",
                    text.len()
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn reaches_the_known_minimum_of_each_challenge() {
    let mut misses = Vec::new();
    for challenge in challenges::all() {
        let score = challenge.score(100);
        let report = format!(
            "{}: {}% minimal, {} tests (at most {}), {:?}",
            challenge.name, score.minimal, score.mean_calls, score.most_calls, score.worst_miss
        );
        println!("{report}");
        if score.minimal < 95 || score.mean_calls >= 250 {
            misses.push(report);
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn no_small_input_beats_a_known_minimum() {
    for challenge in challenges::all() {
        let spec = parse(challenge.spec);
        let least = spec.size(&spec.read(challenge.smallest).unwrap());
        let caps = Caps {
            length: 6,
            value: 4,
        };
        let smaller = spec.enumerate(caps).take_while(|i| spec.size(i) < least);
        for text in smaller.take(5000).map(|input| spec.write(&input)) {
            assert!(!(challenge.fails)(&text), "{}: {text}", challenge.name);
        }
    }
}

#[test]
fn finds_three_needles_among_two_hundred_thousand() {
    let spec = parse("n: 1..2e5\na: [0..1e9; n]");
    let values = (0..200_000_u64).map(|at| (at * 7919 % 200_003).to_string());
    let text = format!("200000\n{}", values.collect::<Vec<_>>().join(" "));
    let (text, calls) = shrink(&spec, &spec.read(&text).unwrap(), |text| {
        let values = &numbers(text)[1..];
        [5, 6, 7].iter().all(|needle| values.contains(needle))
    });
    assert_eq!(text, "3\n5 6 7\n");
    assert!(calls < 250, "{calls}");
}

#[test]
fn an_input_that_must_stay_long_gets_its_exact_length_and_plain_values() {
    let spec = parse("n: 1..2e5\na: [1..1e9; n]");
    let (start, _) = spec.largest(0, up_to(5000)).unwrap();
    let (text, calls) = shrink(&spec, &start, |text| numbers(text)[0] > 1000);
    assert_eq!(text, format!("1001\n{}\n", ["1"; 1001].join(" ")));
    assert!(calls < 250, "{calls}");
}

#[test]
fn stops_when_asked_and_keeps_the_best_so_far() {
    let spec = parse("n: 1..100\na: [0..9; n]");
    let mut failing = Vec::new();
    let shrunk = spec.shrink(spec.read("6\n9 9 9 9 9 9").unwrap(), |input| {
        if !failing.is_empty() {
            assert_eq!(failing.len(), 1, "tested again after the stop");
            failing.push(input.clone());
            return ControlFlow::Break(());
        }
        let fails = numbers(&spec.write(input))[0] > 1;
        failing.extend(fails.then(|| input.clone()));
        ControlFlow::Continue(fails)
    });
    assert!(!shrunk.finished);
    assert_eq!(shrunk.input, failing[0]);
}

#[test]
fn a_path_that_must_stay_long_is_named_in_order() {
    let spec = parse("n: 1..1e5\nrepeat n-1 { u v: 1..n }\nwhere tree(u, v)");
    let path = |len: usize, name: fn(usize) -> usize| {
        let edges = (1..len).map(|at| format!("{} {}\n", name(at - 1) + 1, name(at) + 1));
        format!("{len}\n{}", edges.collect::<String>())
    };
    let start = spec.read(&path(3001, |at| at * 1234 % 3001)).unwrap();
    let (text, calls) = shrink(&spec, &start, |text| {
        let ends = numbers(text);
        let mut degrees = vec![0; ends[0] as usize + 1];
        ends[1..].iter().for_each(|&end| degrees[end as usize] += 1);
        ends[0] >= 300 && degrees[1] == 1 && degrees.iter().all(|&degree| degree <= 2)
    });
    assert_eq!(text, path(300, |at| at));
    assert!(calls < 500, "{calls}");
}

#[test]
fn scattered_failures_of_one_huge_number_take_few_tests() {
    let spec = parse("n: 2..1e100-1 where \"4\" in str(n)");
    let fails = |text: &str| {
        let float = |text: &str| text.trim().parse::<f64>().unwrap();
        let rest = text.trim().replace(|c| c != '4', "0").replace('4', "1");
        (float(text) - float(&text.replace('4', "3"))).to_string() != rest.trim_start_matches('0')
    };
    let drawn = (0..).map(|seed| spec.generate(seed, Caps::NONE).unwrap());
    for start in drawn.filter(|input| fails(&spec.write(input))).take(20) {
        let (text, calls) = shrink(&spec, &start, fails);
        assert!(text.trim().len() <= 17 && calls < 500, "{calls} {text}");
    }
}

#[test]
fn of_two_inputs_of_one_size_the_one_with_shorter_numbers_wins() {
    let spec = parse("coin: 1..2^31-1, amount: 0..1e4");
    let start = spec.read("2147480000 10000").unwrap();
    let (text, _) = shrink(&spec, &start, |text| {
        numbers(text).iter().sum::<i64>() > 1 << 31
    });
    assert_eq!(text, "2147483647 2\n");
}
