//! Decides which remaining vertex takes the place of each removed one.

use std::collections::VecDeque;

/// For each vertex, itself if it stays, or its heir if it has one.
pub(super) type Heirs = Vec<Option<usize>>;

fn survivors(vertices: usize, kept: &[usize]) -> Heirs {
    let mut heirs = vec![None; vertices];
    for &vertex in kept {
        heirs[vertex] = Some(vertex);
    }
    heirs
}

/// Each removed vertex goes to a nearest kept one. The vertices of one heir are then connected, so
/// merging them contracts edges: a tree stays a tree, and a connected graph stays connected.
pub(super) fn along_edges(
    vertices: usize,
    kept: &[usize],
    edges: &[[usize; 2]],
    is_backward: bool,
) -> Heirs {
    const NONE: usize = usize::MAX;
    let mut last_end = vec![NONE; vertices];
    let ends = edges.as_flattened();
    let end_before: Vec<usize> = (ends.iter().enumerate())
        .map(|(end, &vertex)| std::mem::replace(&mut last_end[vertex], end))
        .collect();
    let mut heirs = survivors(vertices, kept);
    let mut queue: VecDeque<usize> = kept.iter().copied().collect();
    if is_backward {
        queue.make_contiguous().reverse();
    }
    while let Some(vertex) = queue.pop_front() {
        let mut end = last_end[vertex];
        while end != NONE {
            let neighbour = ends[end ^ 1];
            if heirs[neighbour].is_none() {
                heirs[neighbour] = heirs[vertex];
                queue.push_back(neighbour);
            }
            end = end_before[end];
        }
    }
    heirs
}

/// Each removed vertex goes to the first kept one that its successors reach. Ancestors stay
/// ancestors, and a permutation's cycles close over the gaps.
pub(super) fn along_successors(
    vertices: usize,
    kept: &[usize],
    successor: impl Fn(usize) -> Option<usize>,
) -> Heirs {
    let mut heirs = survivors(vertices, kept);
    let mut is_visited: Vec<bool> = heirs.iter().map(Option::is_some).collect();
    let mut trail = Vec::new();
    for start in 0..vertices {
        let mut next = Some(start);
        while let Some(vertex) = next.filter(|&vertex| !is_visited[vertex]) {
            is_visited[vertex] = true;
            trail.push(vertex);
            next = successor(vertex);
        }
        let heir = next.and_then(|vertex| heirs[vertex]);
        trail.drain(..).for_each(|vertex| heirs[vertex] = heir);
    }
    heirs
}
