//! Pairing off parts whose numbers may be slightly off.
//!
//! Sorting does not do that: `1.0 2` and `1.0000001 1` come in the other order than `1.0 1` and
//! `1.0 2`, though they are the same within 1e-6. So partners are found by augmenting paths.

use std::collections::VecDeque;

use super::numbers::{Tolerance, number};
use super::tokens::Tokens;
use super::{Comparison, Layout};

/// Whether each of `wanted` can have one of `given` to itself.
pub fn can_pair(
    rules: &Comparison,
    tolerance: Tolerance,
    wanted: &[&[u8]],
    given: &[&[u8]],
) -> bool {
    let keyed = |parts: &[&[u8]]| {
        let keys = parts.iter().map(|part| key(part, rules.layout, tolerance));
        let mut keyed: Vec<_> = keys.zip(0..).collect();
        keyed.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        keyed
    };
    let (left, right) = (keyed(wanted), keyed(given));
    let fits = |a: usize, b: usize| {
        rules
            .ordered_difference(wanted[left[a].1], given[right[b].1])
            .is_none()
    };
    let candidates = |a: usize| {
        let (key, slack) = left[a].0;
        right.partition_point(|it| it.0.0 < key - slack)
            ..right.partition_point(|it| it.0.0 <= key + slack)
    };
    // In the order of their keys nearly all parts face their partners already.
    let mut partner_of_left: Vec<_> = (0..left.len())
        .map(|at| fits(at, at).then_some(at))
        .collect();
    let mut partner_of_right = partner_of_left.clone();
    // For each right part, the search that last reached it, and from which left one.
    let mut reached = vec![(usize::MAX, 0); right.len()];
    (0..left.len()).all(|start| {
        let mut queue = VecDeque::from_iter(partner_of_left[start].is_none().then_some(start));
        while let Some(a) = queue.pop_front() {
            for b in candidates(a) {
                if reached[b].0 == start || !fits(a, b) {
                    continue;
                }
                reached[b] = (start, a);
                if let Some(taken_by) = partner_of_right[b] {
                    queue.push_back(taken_by);
                    continue;
                }
                let mut freed = Some(b);
                while let Some(b) = freed {
                    partner_of_right[b] = Some(reached[b].1);
                    freed = partner_of_left[reached[b].1].replace(b);
                }
                return true;
            }
        }
        partner_of_left[start].is_some()
    })
}

/// A weighted sum of a part's tokens, and how far from it the sum of an equal part can be.
///
/// Each number of that part is within its tolerance, so the sums differ by at most the weighted
/// tolerances. Twice that covers rounding. Unequal weights keep `1 2` and `2 1` apart.
fn key(part: &[u8], layout: Layout, tolerance: Tolerance) -> (f64, f64) {
    let numbers = Tokens::new(part, layout).map(|token| number(token.text).unwrap_or(0.0));
    numbers
        .zip(1..)
        .fold((0.0, 0.0), |(sum, slack), (value, place)| {
            let weight = f64::from(place).sqrt();
            let error = tolerance
                .absolute
                .max(value.abs() * (tolerance.relative + 1e-12));
            (sum + weight * value, slack + 2.0 * weight * error)
        })
}
