//! How well and how fast inputs shrink, and how fast they are enumerated.

#[path = "../../tests/spec/challenges/mod.rs"]
mod challenges;
#[path = "../common/mod.rs"]
mod common;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use challenges::numbers;
use common::{race, row, section, shown};
use upsolve::spec::{Caps, Spec};

/// Each with the length caps that give it about as many elements as [`ELEMENTS`] says.
const FORMATS: [(&str, &str, [usize; 2]); 7] = [
    ("list", "n: 1..2e5\na: [1..1e9; n]", ELEMENTS),
    (
        "permutation",
        "n: 1..2e5\np: [1..n; n] where distinct(p)",
        ELEMENTS,
    ),
    (
        "tree",
        "n: 1..2e5\nrepeat n-1 { u v: 1..n }\nwhere tree(u, v)",
        ELEMENTS,
    ),
    (
        "connected graph",
        "n: 2..2e5, m: n-1..2e5\nrepeat m { u v: 1..n }\nwhere simple(u, v) and connected(u, v)",
        ELEMENTS,
    ),
    ("grid", "h w: 1..1000\na: [[1..1e9; w]; h]", [141, 447]),
    (
        "list and queries",
        "n q: 1..2e5\na: [1..1e9; n]\nrepeat q { l: 1..n, r: l..n }",
        ELEMENTS,
    ),
    (
        "binary tree",
        "function f; root: bintree[1..1e9; 1..2e5]",
        ELEMENTS,
    ),
];
const ELEMENTS: [usize; 2] = [20_000, 200_000];
const STARTS: u64 = 5;

fn main() {
    quality();
    long_inputs();
    needles();
    enumeration();
}

fn quality() {
    const RUNS: usize = 1000;
    if section(
        "shrink quality",
        &["Challenge", "Minimal", "Mean tests", "Most tests"],
    ) {
        for challenge in challenges::all() {
            let score = challenge.score(RUNS);
            let minimal = format!("{:.1}%", 100.0 * score.minimal as f64 / RUNS as f64);
            row(&[
                &challenge.name,
                &minimal,
                &score.mean_calls,
                &score.most_calls,
            ]);
            if let Some(miss) = score.worst_miss {
                eprintln!("worst miss: {miss:?}");
            }
        }
    }
}

/// The number of tests, the time spent outside them, and the items left.
fn shrink(spec: &Spec, text: &str, fails: impl Fn(&[i64]) -> bool) -> (usize, Duration, usize) {
    let start = spec.read(text).unwrap();
    let (began, mut tests, mut testing) = (Instant::now(), 0, Duration::ZERO);
    let shrunk = spec.shrink(start, |input| {
        let began = Instant::now();
        let fails = fails(&numbers(&spec.write(input)));
        (tests, testing) = (tests + 1, testing + began.elapsed());
        ControlFlow::Continue(fails)
    });
    (
        tests,
        began.elapsed() - testing,
        spec.size(&shrunk.input).items,
    )
}

/// The largest inputs, with a failure that needs five different numbers.
fn long_inputs() {
    let columns = [
        "Input",
        "Elements",
        "Most tests",
        "Mean own time",
        "Most items left",
    ];
    if !section("shrink long inputs", &columns) {
        return;
    }
    let fails = |values: &[i64]| {
        let mut seen = std::collections::HashSet::new();
        values
            .iter()
            .any(|value| seen.insert(value) && seen.len() == 5)
    };
    for (name, source, lengths) in FORMATS {
        let spec = Spec::parse(source).unwrap();
        for (length, elements) in lengths.into_iter().zip(ELEMENTS) {
            let caps = Caps {
                length,
                ..Caps::NONE
            };
            let texts = (0..).map(|seed| spec.write(&spec.largest(seed, caps).unwrap().0));
            let starts = texts
                .filter(|text| fails(&numbers(text)))
                .take(STARTS as usize);
            let runs = starts.map(|text| shrink(&spec, &text, fails));
            let (tests, time, left) = runs
                .reduce(|a, b| (a.0.max(b.0), a.1 + b.1, a.2.max(b.2)))
                .unwrap();
            row(&[
                &name,
                &elements,
                &tests,
                &shown(time / STARTS as u32),
                &left,
            ]);
        }
    }
}

/// A list in which only a few particular values, far apart, fail together.
fn needles() {
    if !section(
        "shrink needles",
        &["Needles", "Elements", "Tests", "Own time", "Items left"],
    ) {
        return;
    }
    let spec = Spec::parse("n: 1..2e6\na: [0..1e9; n]").unwrap();
    for (count, len) in [(1, 200_000), (5, 20_000), (5, 200_000), (5, 2_000_000)] {
        let values = (0..len).map(|at: i64| (at * 7919 % len).to_string());
        let text = format!("{len}\n{}", values.collect::<Vec<_>>().join(" "));
        let (tests, time, left) = shrink(&spec, &text, |values| {
            (1..=count).all(|needle| values[1..].contains(&needle))
        });
        row(&[&count, &len, &tests, &shown(time), &left]);
    }
}

fn enumeration() {
    const MOST: usize = 100_000;
    if !section("enumerate", &["Input", "First", "Inputs", "A second"]) {
        return;
    }
    let caps = Caps {
        length: 8,
        value: 5,
    };
    for (name, source, _) in FORMATS {
        let spec = Spec::parse(source).unwrap();
        let mut count = 0;
        let [first] = race([&mut || drop(spec.enumerate(caps).next())]);
        let [all] = race([&mut || count = spec.enumerate(caps).take(MOST).count()]);
        let rate = (count as f64 / all.as_secs_f64() / 1000.0).round() * 1000.0;
        row(&[&name, &shown(first), &count, &rate]);
    }
}
