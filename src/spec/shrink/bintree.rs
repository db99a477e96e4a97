//! Removes nodes from a binary tree that is stored in level order.

use crate::spec::int::Int;

type Children = Vec<[Option<usize>; 2]>;

/// The tree of the nodes with these places in the inorder walk, where every subtree is a stretch.
/// Returns each of its nodes in level order, with its new [place](crate::spec::model::Visibility).
///
/// The walk keeps its order, and of any stretch the highest node is the root. So ancestors stay
/// ancestors, a search tree stays one, and so does a heap whose levels are sorted.
pub(super) fn keep(places: &[Int], picks: &[usize]) -> Vec<(usize, usize)> {
    let mut is_picked = vec![false; places.len()];
    picks.iter().for_each(|&pick| is_picked[pick] = true);
    let walk = inorder(places).into_iter().zip(is_picked);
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
    let mut order: Vec<_> = right_spine.iter().take(1).map(|&root| (root, 0)).collect();
    let mut next = 0;
    while let Some(&(node, _)) = order.get(next) {
        let sides = children[node].into_iter().zip(2 * next + 1..);
        order.extend(sides.filter_map(|(child, place)| Some((child?, place))));
        next += 1;
    }
    order
}

fn inorder(places: &[Int]) -> Vec<usize> {
    let mut children: Children = vec![[None; 2]; places.len()];
    for (node, place) in places.iter().enumerate().skip(1) {
        let slot = place.clamped() - 1;
        children[slot / 2][slot % 2] = Some(node);
    }
    let (mut walk, mut stack) = (Vec::new(), Vec::new());
    let mut next = (!places.is_empty()).then_some(0);
    loop {
        stack.extend(std::iter::successors(next, |&node| children[node][0]));
        let Some(node) = stack.pop() else {
            return walk;
        };
        walk.push(node);
        next = children[node][1];
    }
}
