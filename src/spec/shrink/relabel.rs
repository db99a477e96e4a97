//! The pass that names a graph's vertices in the order of a walk, and sorts its edges.
//!
//! A path that has to stay long then reads `1 2`, `2 3`, …, and a stretch of names is a subtree.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::select::{Redirect, Site};
use super::shrinker::{Shrinker, Step};
use crate::spec::Input;
use crate::spec::model::FieldId;

pub fn relabel(shrinker: &mut Shrinker, site: Site) -> Step {
    let len = shrinker.len_at(site);
    let Some(ends) = site.axis.edges.filter(|_| len > 2) else {
        return Ok(());
    };
    let mut neighbours = vec![Vec::new(); len];
    for [u, v] in site.edges(&shrinker.best.input) {
        neighbours[u].push(v);
        neighbours[v].push(u);
    }
    // The first vertex is often a root or a start, so it keeps its name in each order.
    let depth_first = walk(&neighbours, VecDeque::pop_back);
    // Small names for busy vertices never make an input larger, as the other order may.
    let mut busiest_first = walk(&neighbours, VecDeque::pop_front);
    busiest_first[1..].sort_by_key(|&vertex| Reverse(neighbours[vertex].len()));
    let ends = ends.map(|end| site.axis.pointers[end].field);
    for order in [depth_first, busiest_first] {
        let renamed = site.select(&shrinker.best.input, &order, Redirect::Slide);
        for is_undirected in [true, false] {
            if shrinker.attempt(&with_sorted_edges(site, &renamed, ends, is_undirected))? {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn walk(neighbours: &[Vec<usize>], next: fn(&mut VecDeque<usize>) -> Option<usize>) -> Vec<usize> {
    let mut is_seen = vec![false; neighbours.len()];
    let (mut order, mut waiting) = (Vec::new(), VecDeque::new());
    for start in 0..neighbours.len() {
        waiting.push_back(start);
        while let Some(vertex) = next(&mut waiting) {
            if !std::mem::replace(&mut is_seen[vertex], true) {
                order.push(vertex);
                waiting.extend(&neighbours[vertex]);
            }
        }
    }
    order
}

fn with_sorted_edges(site: Site, input: &Input, ends: [FieldId; 2], is_undirected: bool) -> Input {
    let mut draft = input.clone();
    let [group, other] = ends.map(|end| site.spec.fields[end].group);
    if group != other || site.spec.groups[group].parent != site.axis.owner {
        return draft;
    }
    let span = site.span(input, group);
    for row in span.clone().filter(|_| is_undirected) {
        let mut pair = ends.map(|end| &input.numbers(end)[row]);
        pair.sort_unstable();
        for (end, value) in ends.into_iter().zip(pair) {
            draft.numbers_mut(end)[row] = value.clone();
        }
    }
    let mut rows: Vec<usize> = (0..input.row_count(group)).collect();
    rows[span].sort_by_key(|&row| ends.map(|end| &draft.numbers(end)[row]));
    draft.gather(site.spec, group, &rows);
    draft
}
