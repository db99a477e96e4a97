//! Each guarantee means what plain code for it says, in reading and in enumerating.

use std::collections::BTreeSet;

use upsolve::spec::Caps;

use crate::challenges::numbers;
use crate::parse;

type Rule = fn(&[i64]) -> bool;

fn texts(source: &str) -> BTreeSet<String> {
    let spec = parse(source);
    let all = spec.enumerate(Caps::NONE);
    all.map(|input| spec.write(&input)).collect()
}

/// Tries each condition on every input of the layout.
fn agree(layout: &str, conditions: &[(&str, Rule)]) {
    let all = texts(layout);
    for (condition, holds) in conditions {
        let source = format!("{layout}\nwhere {condition}");
        let spec = parse(&source);
        let valid = all.iter().filter(|text| holds(&numbers(text)));
        let valid: BTreeSet<_> = valid.cloned().collect();
        assert!((1..all.len()).contains(&valid.len()), "{source}");
        for text in &all {
            let is_read = spec.read(text).is_ok();
            assert_eq!(is_read, valid.contains(text), "{source}\n{text}");
        }
        assert_eq!(texts(&source), valid, "{source}");
    }
}

fn count(values: &[i64], value: i64) -> usize {
    values.iter().filter(|&&it| it == value).count()
}

fn sorted(values: &[i64]) -> Vec<i64> {
    let mut values = values.to_vec();
    values.sort_unstable();
    values
}

/// What can be got to from `start`, among the places up to `last`.
fn reached(start: i64, last: i64, leads: impl Fn(i64, i64) -> bool) -> BTreeSet<i64> {
    (0..last).fold(BTreeSet::from([start]), |mut seen, _| {
        let next = (0..=last).filter(|&to| seen.iter().any(|&from| leads(from, to)));
        seen.extend(next.collect::<Vec<_>>());
        seen
    })
}

#[test]
fn sums_counts_and_slices() {
    agree(
        "a: [-1..2; 5]",
        &[
            ("all(sum(a[1..k]) in 0..2 for k in 1..5)", |a| {
                (1..=5).all(|k| (0..=2).contains(&a[..k].iter().sum::<i64>()))
            }),
            ("all(count(a, x) <= 2 for x in -1..2)", |a| {
                a.iter().all(|&x| count(a, x) <= 2)
            }),
            ("all(count(a, x) >= 2 for x in a)", |a| {
                a.iter().all(|&x| count(a, x) >= 2)
            }),
            ("all(x in a for x in 0..2)", |a| {
                (0..=2).all(|x| a.contains(&x))
            }),
            ("a[1..2] in a[3..5]", |a| {
                a[..2].iter().all(|x| a[2..].contains(x))
            }),
            ("sorted(a[2..4]) and sum(a[3..min(a[1], 2)]) == 0", |a| {
                a[1..4].is_sorted()
            }),
            ("all(a[k] <= max(a[1..k-1]) + 1 for k in 2..5)", |a| {
                (1..5).all(|k| a[..k].iter().any(|&x| a[k] <= x + 1))
            }),
            ("sort(a)[3] == 1", |a| sorted(a)[2] == 1),
        ],
    );
    agree(
        "a b: [1..3; 3]",
        &[
            ("sort(a) == sort(b)", |v| sorted(&v[..3]) == sorted(&v[3..])),
            ("sum(a) + sum(b) == 9", |v| v.iter().sum::<i64>() == 9),
        ],
    );
}

#[test]
fn bits() {
    agree(
        "a: [-3..6; 3]",
        &[
            ("a[1] & a[2] == a[3]", |a| a[0] & a[1] == a[2]),
            ("a[1] | a[2] & a[3] == 5", |a| a[0] | a[1] & a[2] == 5),
            ("a[1] xor a[2] + 1 < a[3]", |a| a[0] ^ (a[1] + 1) < a[2]),
            ("a[1] << 2 > a[2] >> 1", |a| a[0] << 2 > a[1] >> 1),
            ("xor(a) == 0", |a| a[0] ^ a[1] ^ a[2] == 0),
            ("a >= 0 and popcount(a) == 2", |a| {
                a.iter().all(|x| x.count_ones() == 2)
            }),
        ],
    );
}

#[test]
fn graphs() {
    fn along(ends: &[i64], start: i64) -> BTreeSet<i64> {
        reached(start, 4, |u, v| ends.chunks(2).any(|edge| edge == [u, v]))
    }
    agree(
        "repeat 3 { u v: 1..4 }",
        &[
            ("rooted(u, v, 2)", |e| along(e, 2).len() == 4),
            ("rooted(u, v)", |e| (1..=4).any(|r| along(e, r).len() == 4)),
            ("reachable(u, v, 3)", |e| along(e, 3).len() == 4),
            ("reachable(u, v, 1, 4)", |e| along(e, 1).contains(&4)),
            ("connected(u, v, 1, 4)", |e| {
                let both: Vec<_> = e.iter().chain(e.iter().rev()).copied().collect();
                along(&both, 1).contains(&4)
            }),
            ("all(count(u, x) + count(v, x) <= 2 for x in 1..4)", |e| {
                e.iter().all(|&x| count(e, x) <= 2)
            }),
        ],
    );
    agree(
        "p: [1..5; 4]",
        &[("rooted(p)", |p| {
            reached(1, 5, |u, v| v > 1 && p[v as usize - 2] == u).len() == 5
        })],
    );
    agree(
        "p: [-1..3; 4]",
        &[("rooted(p, -1)", |p| {
            let all = reached(-1, 4, |u, v| p.get(v as usize) == Some(&u));
            count(p, -1) == 1 && all.len() == 5
        })],
    );
}

#[test]
fn grids() {
    fn open(cells: &[i64], start: i64) -> BTreeSet<i64> {
        let is_beside = |u: i64, v: i64| (u / 4 - v / 4).abs() + (u % 4 - v % 4).abs() == 1;
        reached(start, 11, |u, v| is_beside(u, v) && cells[v as usize] == 0)
    }
    agree(
        "a: [[0..1; 4]; 3]",
        &[
            ("reachable(a, 0, (1, 2), (3, 4))", |a| {
                a[1] == 0 && open(a, 1).contains(&11)
            }),
            ("connected(a, 0)", |a| {
                (0..12).all(|at| a[at] == 1 || open(a, at as i64).len() == count(a, 0))
            }),
        ],
    );
}
