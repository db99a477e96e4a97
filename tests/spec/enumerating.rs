//! The enumeration is valid, ordered and complete.

use std::collections::HashSet;

use upsolve::spec::{Caps, Enumeration, Input, Spec};

use crate::corpus::CORPUS;
use crate::parse;

/// The first inputs, checked to be valid, different and in order.
fn listed(spec: &Spec, inputs: impl Iterator<Item = Input>) -> Vec<String> {
    let inputs: Vec<Input> = inputs.collect();
    let texts: Vec<String> = inputs.iter().map(|input| spec.write(input)).collect();
    for (input, text) in inputs.iter().zip(&texts) {
        assert_eq!(spec.read(text).as_ref().ok(), Some(input), "{text}");
    }
    for pair in inputs.windows(2) {
        let [a, b] = [&pair[0], &pair[1]];
        assert!(spec.size(a) <= spec.size(b), "{a:?} before {b:?}");
    }
    assert_eq!(HashSet::<&String>::from_iter(&texts).len(), texts.len());
    texts
}

fn everything(source: &str, caps: Caps) -> Vec<String> {
    let spec = parse(source);
    let mut inputs = spec.enumerate(caps);
    let texts = listed(&spec, inputs.by_ref());
    assert!(!inputs.gave_up(), "{source}");
    texts
}

#[test]
fn starts_with_the_plainest_inputs() {
    let first = |source, count| {
        let spec = parse(source);
        listed(&spec, spec.enumerate(Caps::NONE).take(count)).concat()
    };
    assert_eq!(first("x: -1e18..1e18", 5), "0\n1\n-1\n2\n-2\n");
    assert_eq!(
        first("x: 1..1e18 where x > 1e17", 1),
        "100000000000000001\n"
    );
    assert_eq!(first("x: 0.5..9.0", 2), "0.5\n0.6\n");
    assert_eq!(first("n: 2..1e100 where \"4\" in str(n)", 3), "4\n14\n24\n");
    assert_eq!(first("s: /[ a-z]{1,9}/", 2), "a\nb\n");
    assert_eq!(first("s: /[#.]{3}/", 1), "...\n");
    assert_eq!(first("s: /[0-9]{12}[a-z]{3}/", 1), "000000000000aaa\n");
    assert_eq!(
        first("k: 1..1e9, n: 1..9 where n % 2 == 0; a: [1..9; n]", 1),
        "1 2\n1 1\n"
    );
    let spec = parse("n: 40..50; p: [1..n; n] where distinct(p)");
    assert_eq!(listed(&spec, spec.enumerate(Caps::NONE).take(50)).len(), 50);
}

#[test]
fn counts_what_combinatorics_says() {
    for (source, count) in [
        ("p: [1..6; 6] where distinct(p)", 720),
        ("a: [1..9; 4] where increasing(a)", 126),
        ("a: [1..9; 1..9] where sum(a) == 9", 256),
        ("a: [1..9; 1..9] where sorted(a) and sum(a) == 9", 30),
        // Cayley's 16 trees, in any order and direction of their edges.
        ("repeat 3 { u v: 1..4 } where tree(u, v)", 16 * 6 * 8),
        (
            "m: 0..6; repeat m { u v: 1..4 where u < v } where increasing(u, v) and connected(u, v)",
            38,
        ),
        (
            "m: 0..6; repeat m { u v: 1..3 } where increasing(u, v) and acyclic(u, v)",
            25,
        ),
        ("function f; root: bintree[0..0; 0..6]", 197),
        ("s: /[()]{10}/ where balanced(s)", 42),
        ("s: /(a|ab|b|){0,3}/", 33),
        ("s: /([01]\\d|2[0-3]):[0-5]\\d/", 1440),
        ("s: /[01]{10}/ where \"11\" not in s", 144),
        ("n: 1..1000 where prime(n)", 168),
        ("function f; a: [[0..1; 0..2]; 0..3]", 400),
        (
            "repeat 2 { one of { \"a\" | \"b\", x: 1..2 | \"c\", y: 2..1+i } }",
            4 * 5,
        ),
        ("x: 1..9 where x > 9", 0),
    ] {
        assert_eq!(everything(source, Caps::NONE).len(), count, "{source}");
    }
}

/// The bounds that order and prune the search must never rule out a valid input.
#[test]
fn agrees_with_trying_every_text() {
    let tokens = ["-2 ", "-1 ", "0 ", "1 ", "2 ", "3 "];
    let mut texts = vec![String::new()];
    for at in 0..(0..5).map(|len| tokens.len().pow(len)).sum() {
        texts.extend(tokens.map(|token| format!("{}{token}", texts[at])));
    }
    let conditions = [
        "x * y < z",
        "x - y * z == 1",
        "x / y >= z",
        "x / 2 == y / (z + 3)",
        "x % y == z",
        "x % 2 != (y + 3) % (z + 3)",
        "(x + 3) ^ (y + 2) <= z * z",
        "abs(x - y) > max(z, 1) or min(x, z) == -2",
        "not (x <= y and y != z)",
    ];
    let scalars = conditions.map(|condition| format!("x y z: -2..3 where {condition}"));
    let others = [
        "x: -2..3, y: x..3, z: -2..min(x, y), w: max(x - y, z)..abs(z)",
        "n: 0..3, a: [-2..3; n], k: -2..3 where sum(a) == k",
        "k: -2..3, a: [-2..3; 0..4] where sum(a) < k and len(a) % 2 == 1",
        "k: -2..3, a: [k..3; 1..4] where distinct(a) and max(a) - min(a) <= 3",
        "n: 1..3, a: [-2..i; n] where increasing(a), k: min(a)..max(a)",
        "n: 0..2, a b: [-2..3; n] where a < b",
        "n: 0..2, a: [(u: -2..3, v: u+1..3); n] where sum(v) >= sum(u) + 3",
        "n: 1..3, e: [(u v: 1..n); 0..2] where connected(u, v) and simple(u, v)",
        "n: 0..2, a: [(k: 0..1, b: [-2..3; k]); n] where sum(k) != 1",
        "one of { \"1\", x: 1..2 where x > 2 | \"2\", y: -2..3 | \"3\", z: [0..3; 2] where distinct(z) }",
    ];
    for source in scalars.iter().map(String::as_str).chain(others) {
        let spec = parse(source);
        let valid = texts.iter().filter_map(|text| spec.read(text).ok());
        let mut expected: Vec<String> = valid.map(|input| spec.write(&input)).collect();
        let mut found = everything(source, Caps::NONE);
        expected.sort();
        found.sort();
        assert!(!found.is_empty() && found == expected, "{source}");
    }
}

#[test]
fn misses_nothing_that_the_generator_finds() {
    let small = |length, value| Caps { length, value };
    let mut stalled = Vec::new();
    for (source, _) in CORPUS {
        let spec = parse(source);
        for caps in [Caps::NONE, small(6, 2)] {
            let mut inputs = spec.enumerate(caps);
            let texts = listed(&spec, inputs.by_ref().take(300));
            if inputs.gave_up() && texts.is_empty() {
                stalled.push(source);
            }
            let is_complete = texts.len() < 300 && !inputs.gave_up();
            let reached = texts
                .last()
                .map(|text| spec.size(&spec.read(text).unwrap()));
            for seed in 0..60 {
                let Ok(input) = spec.generate(seed, small(1 + seed as usize % 3, 2)) else {
                    continue;
                };
                let extent = spec.extent(&input);
                let is_within = extent.length <= caps.length && extent.value <= caps.value;
                if is_within && (is_complete || Some(spec.size(&input)) < reached) {
                    assert!(texts.contains(&spec.write(&input)), "{source}: {input:?}");
                }
            }
        }
    }
    // These hide their first input behind very many invalid ones of no greater size.
    stalled.retain(|source| !source.contains("needle") && !source.contains("a + b + c == 1e9"));
    assert!(stalled.is_empty(), "{stalled:#?}");
}

#[test]
fn caps_bound_lengths_and_values() {
    let caps = Caps {
        length: 3,
        value: 1,
    };
    let count = |source| everything(source, caps).len();
    assert_eq!(count("n: 1..2e5\na: [-1e9..1e9; n]"), 3 + 9 + 27);
    assert_eq!(count("s: /[ab]{1,1000}/"), 2 + 4 + 8);
    assert_eq!(count("s: /YES|CERTAINLY/"), 2);
    assert_eq!(everything("x: 1000..1e9", caps), ["1000\n", "1001\n"]);
}

#[test]
fn gives_up_where_it_finds_nothing() {
    fn sent(inputs: Enumeration) -> impl Send {
        inputs
    }
    for source in [
        "x: 1..1e18 where x == 1 or x * x % 1000003 == 2 and x % 1000003 == 0",
        "a: [0..9; 1e15]",
        "s: /a{1e15}/",
    ] {
        let spec = parse(source);
        let mut inputs = spec.enumerate(Caps::NONE);
        assert!(inputs.by_ref().count() <= 1 && inputs.gave_up(), "{source}");
        assert!(inputs.next().is_none());
        drop(sent(inputs));
    }
}
