//! Failures whose smallest input is known, to measure how often and how fast shrinking reaches it.
//! The tests and the benchmark share them.

mod classic;
mod contest;
mod state;

use std::ops::ControlFlow;

use upsolve::spec::{Caps, Input, Spec};

pub struct Challenge {
    pub name: &'static str,
    pub spec: &'static str,
    /// Failing inputs to start from are drawn with lists up to this long.
    pub length: usize,
    pub fails: fn(&str) -> bool,
    /// One of the failing inputs of least `Size`.
    pub smallest: &'static str,
}

pub struct Score {
    pub minimal: usize,
    pub mean_calls: usize,
    pub most_calls: usize,
    pub worst_miss: Option<String>,
}

pub fn all() -> impl Iterator<Item = &'static Challenge> {
    [classic::ALL, contest::ALL, state::ALL]
        .into_iter()
        .flatten()
}

impl Challenge {
    /// Shrinks the first `runs` failing inputs that the generator draws.
    pub fn score(&self, runs: usize) -> Score {
        let spec = Spec::parse(self.spec).unwrap();
        let fails = |input: &Input| (self.fails)(&spec.write(input));
        let smallest = spec.read(self.smallest).unwrap();
        assert!(fails(&smallest), "{}", self.name);
        let caps = Caps {
            length: self.length,
            ..Caps::NONE
        };
        let drawn = (0..1_000_000).map(|seed| spec.generate(seed, caps).unwrap());
        let (mut calls, mut misses) = (Vec::new(), Vec::new());
        for start in drawn.filter(fails).take(runs) {
            let mut count = 0;
            let shrunk = spec.shrink(start, |input| {
                count += 1;
                ControlFlow::Continue(fails(input))
            });
            calls.push(count);
            if spec.size(&shrunk.input) != spec.size(&smallest) {
                misses.push(shrunk.input);
            }
        }
        assert_eq!(calls.len(), runs, "{}", self.name);
        let worst_miss = misses.iter().max_by_key(|miss| spec.size(miss));
        Score {
            minimal: runs - misses.len(),
            mean_calls: calls.iter().sum::<usize>() / runs,
            most_calls: calls.into_iter().max().unwrap_or(0),
            worst_miss: worst_miss.map(|miss| spec.write(miss)),
        }
    }
}

/// Every integer in a text, whatever stands between them.
pub fn numbers(text: &str) -> Vec<i64> {
    let tokens = text.split(|c: char| c != '-' && !c.is_ascii_digit());
    tokens.filter_map(|token| token.parse().ok()).collect()
}

fn lines(text: &str) -> Vec<Vec<i64>> {
    text.lines().map(numbers).collect()
}

fn different(values: &[i64]) -> usize {
    std::collections::HashSet::<&i64>::from_iter(values).len()
}

struct Node {
    value: i64,
    children: [Option<usize>; 2],
}

/// A binary tree from its level order. The root is the first.
fn tree(text: &str) -> Vec<Node> {
    let slots: Vec<Option<i64>> = serde_json::from_str(text).unwrap();
    let mut nodes: Vec<Node> = Vec::new();
    for (place, value) in slots.into_iter().enumerate() {
        let Some(value) = value else { continue };
        if place > 0 {
            nodes[(place - 1) / 2].children[(place - 1) % 2] = Some(nodes.len());
        }
        let children = [None; 2];
        nodes.push(Node { value, children });
    }
    nodes
}
