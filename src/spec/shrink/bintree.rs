//! Changes the shape of a binary tree that is stored in level order.
//!
//! Each change takes the nodes' [places](crate::spec::model::Visibility::TreePlace), sets the new
//! ones, and returns the nodes that remain in their new level order.

use crate::spec::eval::{Children, children, in_order};
use crate::spec::int::Int;

/// Keeps the nodes that come at these times in the inorder walk, where each subtree is a stretch.
///
/// The walk keeps its order, and of any stretch the highest node is the root. So ancestors stay
/// ancestors, and a search tree stays one.
pub(super) fn keep(places: &mut [Int], picks: &[usize]) -> Vec<usize> {
    let mut is_picked = vec![false; places.len()];
    picks.iter().for_each(|&pick| is_picked[pick] = true);
    let walk = in_order(places).into_iter().zip(is_picked);
    let mut children: Children = vec![[None; 2]; places.len()];
    let mut right_spine: Vec<usize> = Vec::new();
    for (node, _) in walk.filter(|&(_, is_picked)| is_picked) {
        while let Some(lower) = right_spine.pop_if(|last| *last > node) {
            children[node][0] = Some(lower);
        }
        if let Some(&parent) = right_spine.last() {
            children[parent][1] = Some(node);
        }
        right_spine.push(node);
    }
    lay_out(&children, right_spine.first().copied(), places)
}

/// Swaps a node's children.
pub(super) fn mirror(places: &mut [Int], node: usize) -> Vec<usize> {
    let mut children = children(places);
    children[node].reverse();
    lay_out(&children, Some(0), places)
}

fn lay_out(children: &Children, root: Option<usize>, places: &mut [Int]) -> Vec<usize> {
    let mut order = Vec::from_iter(root);
    if let Some(root) = root {
        places[root] = Int::ZERO;
    }
    let mut next = 0;
    while let Some(&node) = order.get(next) {
        for (child, place) in children[node].into_iter().zip(2 * next + 1..) {
            if let Some(child) = child {
                places[child] = place.into();
                order.push(child);
            }
        }
        next += 1;
    }
    order
}
