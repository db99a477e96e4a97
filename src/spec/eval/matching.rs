//! Matches text against a pattern whose counts depend on the input.
//!
//! A compiled automaton would need a state for each of 10^6 repetitions, and a new build whenever
//! `n` changes. Instead each node maps the places where it may start to those where it may end.

use rustc_hash::FxHashSet;

use super::Scope;
use super::steps::ROWS_PER_STEP;
use crate::spec::model::{Class, Node, Pattern, RangeExpr};

impl Scope<'_> {
    pub fn matches(&self, pattern: &Pattern, text: &str) -> bool {
        if text.is_empty() && !pattern.may_be_empty {
            return false;
        }
        if let Some((class, count)) = pattern.as_run() {
            let len = if class.is_ascii() {
                text.len()
            } else {
                text.chars().count()
            };
            return self
                .repetitions(count)
                .is_some_and(|(lo, hi)| lo <= len && len <= hi)
                && class.covers(text);
        }
        self.can_match(pattern, &text.chars().map(Some).collect::<Vec<_>>())
    }

    /// Whether some match has these letters. `None` stands for any.
    pub fn can_match(&self, pattern: &Pattern, text: &[Option<char>]) -> bool {
        self.ends(&pattern.node, text, vec![0]).last() == Some(&text.len())
    }

    /// The fewest and most repetitions that a count allows, unless it allows none.
    pub fn repetitions(&self, count: &RangeExpr) -> Option<(usize, usize)> {
        let (lo, hi) = self.range(count).ok()?;
        (lo <= hi && !hi.is_negative()).then(|| (lo.clamped(), hi.clamped()))
    }

    /// The fewest and most characters of a match, unless there is none.
    pub fn lengths(&self, node: &Node) -> Option<(usize, usize)> {
        node.lengths(|count| self.repetitions(count))
    }

    /// `starts` and the result ascend.
    fn ends(&self, node: &Node, text: &[Option<char>], mut starts: Vec<usize>) -> Vec<usize> {
        if starts.is_empty() || self.take_steps(1 + starts.len() / ROWS_PER_STEP).is_err() {
            return Vec::new();
        }
        match node {
            Node::Class(class) => {
                starts.retain_mut(|place| {
                    *place += 1;
                    text.get(*place - 1)
                        .is_some_and(|c| c.is_none_or(|c| class.contains(c)))
                });
                starts
            }
            Node::Sequence(nodes) => nodes
                .iter()
                .fold(starts, |starts, node| self.ends(node, text, starts)),
            Node::Either(nodes) => ascending(
                nodes
                    .iter()
                    .flat_map(|node| self.ends(node, text, starts.clone())),
            ),
            Node::Repeat(inner, count) => {
                let Some((lo, hi)) = self.repetitions(count) else {
                    return Vec::new();
                };
                if let Node::Class(class) = &**inner {
                    return run_ends(class, lo, hi, text, &starts);
                }
                // After more rounds than characters, the places are none or have settled.
                for _ in 0..lo.min(text.len() + 1) {
                    starts = self.ends(inner, text, starts);
                }
                // A place is best reached early, when most repetitions remain.
                let mut reached: FxHashSet<usize> = starts.iter().copied().collect();
                for _ in lo..hi {
                    starts = self.ends(inner, text, starts);
                    starts.retain(|&place| reached.insert(place));
                    if starts.is_empty() {
                        break;
                    }
                }
                ascending(reached.into_iter())
            }
        }
    }
}

fn ascending(places: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut places: Vec<usize> = places.collect();
    places.sort_unstable();
    places.dedup();
    places
}

/// The ends of `[class]{lo,hi}`, in one sweep over the text.
fn run_ends(
    class: &Class,
    lo: usize,
    hi: usize,
    text: &[Option<char>],
    starts: &[usize],
) -> Vec<usize> {
    let mut ends: Vec<usize> = Vec::new();
    let mut reach = 0;
    for &start in starts {
        reach = reach.max(start);
        while reach - start < hi
            && text
                .get(reach)
                .is_some_and(|c| c.is_none_or(|c| class.contains(c)))
        {
            reach += 1;
        }
        let unseen = ends.last().map_or(0, |last| last + 1);
        ends.extend(start.saturating_add(lo).max(unseen)..=reach);
    }
    ends
}
