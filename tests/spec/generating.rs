//! What is generated is valid, repeatable, within its caps, and varied.

use std::collections::HashSet;

use upsolve::spec::{Caps, Input, Spec};

use crate::corpus::CORPUS;
use crate::parse;

fn caps(length: usize, value: u128) -> Caps {
    Caps { length, value }
}

fn assert_reads_back(spec: &Spec, input: &Input, source: &str) {
    let text = spec.write(input);
    let read = spec
        .read(&text)
        .unwrap_or_else(|error| panic!("{source}\n{text:.300}\n{error}"));
    assert!(read == *input, "{source}\n{text:.300}");
}

/// The numbers on each line of 1,000 inputs.
fn sample(source: &str, caps: Caps) -> Vec<Vec<Vec<i128>>> {
    let spec = parse(source);
    let numbers = |line: &str| {
        line.split_whitespace()
            .map(|token| token.parse().unwrap())
            .collect()
    };
    (0..1000)
        .map(|seed| {
            spec.write(&spec.generate(seed, caps).unwrap())
                .lines()
                .map(numbers)
                .collect()
        })
        .collect()
}

#[test]
fn every_input_reads_back_as_the_same_values() {
    for (source, _) in CORPUS {
        let spec = parse(source);
        for (seeds, caps) in [
            (10, caps(0, 0)),
            (30, caps(2, 1)),
            (100, caps(6, 9)),
            (100, caps(9, u128::MAX)),
            (10, caps(200, 1000)),
        ] {
            for seed in 0..seeds {
                let input = spec
                    .generate(seed, caps)
                    .unwrap_or_else(|error| panic!("{source} {caps:?} {seed}: {error}"));
                assert_reads_back(&spec, &input, source);
            }
        }
    }
}

#[test]
fn no_input_is_made_whose_text_would_be_read_as_an_invalid_one() {
    for source in [
        "keep c = 0; repeat 6 { one of { x: 1..5 then c += 1 | y: 1..9 } } where c <= 2",
        "s: [/[a-z]{1,5}/ or null; 4] where distinct(s)",
        "repeat 1..9 { x: 0..3 or null } until \"0\"",
        "repeat 1..9 { one of { \"1\", x: 0..3 | \"0\" } } until \"0\"",
        "a: [[1..9; 0..2] by \",\"; 3] by \";\"",
        "a: [1..9; 0..2] by \",\", x: 1..9",
    ] {
        let spec = parse(source);
        let is_read = |input: &Input| spec.read(&spec.write(input)).is_ok();
        assert!(
            spec.enumerate(Caps::NONE).take(50).all(|it| is_read(&it)),
            "{source}"
        );
        for seed in 0..20 {
            let start = spec.generate(seed, Caps::NONE).unwrap();
            assert!(is_read(&start), "{source}");
            spec.shrink(start, |input| {
                assert!(is_read(input), "{source}");
                std::ops::ControlFlow::Continue(true)
            });
        }
    }
}

#[test]
fn guarantees_hold_at_full_size_in_every_shape() {
    let mut short = Vec::new();
    for &(source, least_items) in CORPUS {
        let spec = parse(source);
        for seed in 0..spec.shape_count() as u64 {
            let (input, shape) = spec
                .largest(seed, caps(3000, u128::MAX))
                .unwrap_or_else(|error| panic!("{source}: {error}"));
            assert_reads_back(&spec, &input, source);
            let items = spec.size(&input).items;
            if items < least_items {
                short.push(format!("{source:?}: {shape} has {items} items"));
            }
        }
    }
    assert!(short.is_empty(), "{}", short.join("\n"));
}

#[test]
fn a_seed_gives_one_input_and_seeds_differ() {
    for (source, _) in CORPUS {
        let (spec, again) = (parse(source), parse(source));
        let inputs: Vec<_> = (0..40)
            .map(|seed| spec.generate(seed, caps(30, u128::MAX)).unwrap())
            .collect();
        assert_eq!(
            inputs[7],
            again.generate(7, caps(30, u128::MAX)).unwrap(),
            "{source}"
        );
        assert!(inputs.iter().collect::<HashSet<_>>().len() > 20, "{source}");
    }
}

#[test]
fn caps_are_kept_and_reached() {
    for source in [
        CORPUS[0].0,
        CORPUS[1].0,
        "n: 1..99; a: [1..99; n] where distinct(a)",
        "k: 0..9; s: /[ab]{2^k}/, x: -99..99",
    ] {
        let spec = parse(source);
        let extents: Vec<_> = (0..300)
            .map(|seed| spec.extent(&spec.generate(seed, caps(8, 10)).unwrap()))
            .collect();
        assert_eq!(
            extents.iter().map(|extent| extent.length).max(),
            Some(8),
            "{source}"
        );
        assert_eq!(
            extents.iter().map(|extent| extent.value).max(),
            Some(10),
            "{source}"
        );
    }
    let values: HashSet<_> = sample("x: 1000..1e9", caps(5, 3))
        .concat()
        .concat()
        .into_iter()
        .collect();
    assert_eq!(values, (1000..=1003).collect());
}

#[test]
fn lists_come_in_the_shapes_that_expose_faults() {
    let lists: Vec<Vec<i128>> = sample("n: 8..12; a: [-1e9..1e9; n]", Caps::NONE)
        .into_iter()
        .map(|mut lines| lines.remove(1))
        .collect();
    let kinds = |a: &[i128]| a.iter().collect::<HashSet<_>>().len();
    type Test<'a> = &'a dyn Fn(&[i128]) -> bool;
    let shapes: [(&str, Test); 9] = [
        ("all equal", &|a| kinds(a) == 1),
        ("small with ties", &|a| {
            kinds(a) > 2 && kinds(a) < a.len() && a.iter().all(|x| x.abs() < 10)
        }),
        ("overflowing", &|a| a.iter().sum::<i128>() > 7_900_000_000),
        ("all negative", &|a| {
            kinds(a) > 3 && a.iter().all(|&x| x < 0)
        }),
        ("ascending", &|a| kinds(a) > 3 && a.is_sorted()),
        ("descending", &|a| {
            kinds(a) > 3 && a.iter().rev().is_sorted()
        }),
        ("both bounds", &|a| {
            a.contains(&1_000_000_000) && a.contains(&-1_000_000_000)
        }),
        ("beside a power of two", &|a| {
            a.iter().any(|&x| x > 1000 && (x + 1).count_ones() == 1)
        }),
        ("widely spread", &|a| {
            kinds(a) == a.len() && a.iter().all(|x| x.abs() > 1000)
        }),
    ];
    for (name, has_shape) in shapes {
        let found = lists.iter().filter(|list| has_shape(list)).count();
        assert!((10..400).contains(&found), "{name}: {found} of 1000");
    }
}

#[test]
fn largest_trees_include_a_path_from_the_first_vertex_and_a_star() {
    let spec = parse("n: 2..500; repeat n-1 { u v: 1..n } where tree(u, v)");
    let degrees = |name: &str| {
        let (input, _) = (0..4)
            .map(|seed| spec.largest(seed, Caps::NONE).unwrap())
            .find(|(_, shape)| shape.to_string() == name)
            .unwrap();
        let mut degrees = vec![0; 501];
        spec.write(&input)
            .split_whitespace()
            .skip(1)
            .for_each(|end| degrees[end.parse::<usize>().unwrap()] += 1);
        (degrees[1], degrees.into_iter().max().unwrap())
    };
    assert_eq!(degrees("a path"), (1, 2));
    assert_eq!(degrees("a star"), (499, 499));
}

#[test]
fn largest_mazes_include_a_winding_path_and_an_open_field() {
    let spec = parse(
        r#"repeat 99 { row: /[.#SG]{99}/ } where count(row, "S") == 1 and reachable(row, ".", "S", "G")"#,
    );
    let explore = |seed| {
        let cells = spec
            .write(&spec.largest(seed, Caps::NONE).unwrap().0)
            .into_bytes();
        let mut order = vec![(cells.iter().position(|&it| it == b'S').unwrap(), 0)];
        let (mut seen, mut next) = (HashSet::from([order[0].0]), 0);
        while let Some(&(at, distance)) = order.get(next) {
            let beside = [at.wrapping_sub(100), at.wrapping_sub(1), at + 1, at + 100];
            let is_new =
                |&it: &usize| matches!(cells.get(it), Some(b'.' | b'G')) && seen.insert(it);
            order.extend(
                beside
                    .into_iter()
                    .filter(is_new)
                    .map(|it| (it, distance + 1)),
            );
            next += 1;
        }
        (order.len(), order[next - 1].1)
    };
    assert!(matches!(
        [explore(0), explore(1)],
        [(7000.., _), (_, 4900..)]
    ));
}

#[test]
fn a_limit_on_a_sum_is_spent_on_one_case_or_on_many() {
    let spec = parse("t: 1..1e4; repeat t { n: 1..1e4; a: [1..9; n] } where sum(n) <= 1e4");
    let cases = |seed| {
        spec.unpack(&spec.largest(seed, Caps::NONE).unwrap().0)
            .len()
    };
    assert_eq!([cases(0), cases(1), cases(2)], [1, 10_000, 100]);
}

#[test]
fn a_spec_that_nothing_satisfies_names_the_condition() {
    for (source, line, culprit) in [
        ("n: 1..9\nwhere n > 20", 2, "`n > 20`"),
        (
            "n: 5..9\na: [1..3; n]\nwhere distinct(a)",
            3,
            "`distinct(a)`",
        ),
        (
            "n: 1..1e5\na: [1..9; n]\nwhere sum(a) == 0",
            3,
            "`sum(a) == 0`",
        ),
        (
            "n: 2..1e5\nrepeat n { u v: 1..n }\nwhere tree(u, v)",
            3,
            "`tree(u, v)`",
        ),
        (
            "n: 1..1e5\ns: /[ab]{n}/\nwhere \"c\" in s",
            3,
            "`\"c\" in s`",
        ),
        ("n: 24..28\nwhere prime(n)", 2, "`prime(n)`"),
        (
            "n: 1..1e18\nwhere prime(n) and n % 4 == 0",
            2,
            "found no input",
        ),
        ("n: 1..5\nk: 6..n", 2, "`k: 6..n`"),
        ("n: 1e12..1e13\na: [1..9; n]", 2, "too large"),
    ] {
        for caps in [Caps::NONE, caps(5, 5)] {
            let error = parse(source).generate(0, caps).expect_err(source);
            assert!(
                error.message.contains(culprit) && error.spec_line == line,
                "{source}: {error}"
            );
        }
    }
}

#[test]
fn what_keeps_the_largest_inputs_weak_is_named() {
    let weakness = |source| {
        let spec = parse(source);
        spec.weakness(spec.largest(0, caps(5000, u128::MAX)).unwrap().1)
    };
    for (source, said) in [
        (
            "n: 1..1e5\na: [1..9; n] where sum(a*a) < 30",
            "`sum(a*a) < 30` (spec line 2) keeps the largest inputs far smaller",
        ),
        (
            "t: 1..9; repeat t { n: 1..1e5; a: [1..9; n] } where sum(n) <= 200",
            "`sum(n) <= 200`",
        ),
        (
            "n: 1..1e5; a: [1..1e9; n] where distinct(a % 16)",
            "is hard to meet",
        ),
        (
            "n: 3..1e5; a: [0..1e6; n] where any(increasing(a[1..k]) and increasing(-a[k..n]) for k in 2..n-1)",
            "keeps the largest inputs small",
        ),
        ("n: 1..1e5; a: [1..9; n] where a * a < 3", "all alike"),
        (
            "repeat 5000 { one of { \"a\" | \"b\", x: 1..9 where x * x == 2 } }",
            "keeps its alternative out",
        ),
    ] {
        let weakness = weakness(source).unwrap_or_default();
        assert!(weakness.contains(said), "{source}: {weakness}");
    }
    for (source, _) in CORPUS {
        assert_eq!(weakness(source), None, "{source}");
    }
}

#[test]
fn a_filter_that_few_draws_pass_is_reported() {
    let spec = parse("n: 5..50\na: [1..1e9; n] where sum(a*a) % 1009 == 77");
    let rejections = spec.rejections(Caps::NONE).unwrap();
    assert_eq!(
        (rejections.condition.as_str(), rejections.spec_line),
        ("sum(a*a) % 1009 == 77", 2)
    );
    assert!(spec.generate(0, Caps::NONE).is_ok());
    for (source, _) in CORPUS {
        assert_eq!(
            parse(source).rejections(caps(50, u128::MAX)),
            None,
            "{source}"
        );
    }
}
