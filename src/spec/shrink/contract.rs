//! Contracts a graph: decides which remaining vertex takes the place of each removed one.

use std::collections::VecDeque;

/// For each vertex, itself if it stays, or the kept one that it is merged into.
pub(super) type Merged = Vec<Option<usize>>;

fn unmerged(vertices: usize, kept: &[usize]) -> Merged {
    let mut merged = vec![None; vertices];
    for &vertex in kept {
        merged[vertex] = Some(vertex);
    }
    merged
}

/// Each removed vertex goes to a nearest kept one. The vertices that go to one are then connected, so
/// merging them contracts edges: a tree stays a tree, and a connected graph stays connected.
pub(super) fn along_edges(
    vertices: usize,
    kept: &[usize],
    edges: &[[usize; 2]],
    is_backward: bool,
) -> Merged {
    const NONE: usize = usize::MAX;
    let mut last_end = vec![NONE; vertices];
    let ends = edges.as_flattened();
    let end_before: Vec<usize> = (ends.iter().enumerate())
        .map(|(end, &vertex)| std::mem::replace(&mut last_end[vertex], end))
        .collect();
    let mut merged = unmerged(vertices, kept);
    let mut queue: VecDeque<usize> = kept.iter().copied().collect();
    if is_backward {
        queue.make_contiguous().reverse();
    }
    while let Some(vertex) = queue.pop_front() {
        let mut end = last_end[vertex];
        while end != NONE {
            let neighbour = ends[end ^ 1];
            if merged[neighbour].is_none() {
                merged[neighbour] = merged[vertex];
                queue.push_back(neighbour);
            }
            end = end_before[end];
        }
    }
    merged
}

/// Each removed vertex goes to the first kept one that its successors reach. Ancestors stay
/// ancestors, and a permutation's cycles close over the gaps.
pub(super) fn along_successors(
    vertices: usize,
    kept: &[usize],
    successor: impl Fn(usize) -> Option<usize>,
) -> Merged {
    let mut merged = unmerged(vertices, kept);
    let mut is_visited: Vec<bool> = merged.iter().map(Option::is_some).collect();
    let mut trail = Vec::new();
    for start in 0..vertices {
        let mut next = Some(start);
        while let Some(vertex) = next.filter(|&vertex| !is_visited[vertex]) {
            is_visited[vertex] = true;
            trail.push(vertex);
            next = successor(vertex);
        }
        let into = next.and_then(|vertex| merged[vertex]);
        trail.drain(..).for_each(|vertex| merged[vertex] = into);
    }
    merged
}
