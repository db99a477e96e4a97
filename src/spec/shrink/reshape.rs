//! The passes that get out of dead ends in small inputs, by changing several things at once.

use super::select::Site;
use super::shrinker::{Shrinker, Step};
use super::{bintree, repair};
use crate::spec::Input;
use crate::spec::model::*;

/// Longer axes are left alone.
const LONGEST: usize = 32;
/// Among this many elements any two are swapped; among more, only neighbours.
const FEW: usize = 8;

/// Sorts rows, and gives the vertices that occur most the smallest names.
pub fn swap_elements(shrinker: &mut Shrinker, site: Site) -> Step {
    let len = shrinker.len_at(site);
    for first in 0..if len <= LONGEST { len } else { 0 } {
        for second in (first + 1..len).take(if len <= FEW { FEW } else { 1 }) {
            if shrinker.len_at(site) == len {
                let mut picks: Vec<usize> = (0..len).collect();
                picks.swap(first, second);
                for &redirect in site.axis.redirects().iter().take(2) {
                    if shrinker.attempt(&site.select(&shrinker.best.input, &picks, redirect))? {
                        break;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Replaces each query by the plainest one of each kind.
pub fn switch_arms(shrinker: &mut Shrinker) -> Step {
    let groups = shrinker.spec.groups.iter().enumerate();
    for (arm, group) in groups.filter(|(_, group)| group.kind == GroupKind::Arm) {
        for row in 0..shrinker.best.input.row_count(group.parent).min(LONGEST) {
            let (switch, drops) = (Some((arm, row)), false);
            let options = repair::Options { switch, drops };
            shrinker.consider(repair::repair(shrinker.spec, &shrinker.best.input, options))?;
        }
    }
    Ok(())
}

/// Swaps the children of each node of a binary tree.
pub fn mirror_nodes(shrinker: &mut Shrinker) -> Step {
    let groups = shrinker.spec.groups.iter().enumerate();
    for (id, group) in groups.filter(|(_, group)| group.kind == GroupKind::BinaryTree) {
        for node in 0..LONGEST {
            let input = &shrinker.best.input;
            if node >= input.row_count(id) {
                break;
            }
            let tree = input.rows(id, input.parent_row(id, node));
            let mut draft = Input::clone(input);
            let places = &mut draft.numbers_mut(group.fields[0])[tree.clone()];
            let order = bintree::mirror(places, node - tree.start).into_iter();
            let mut rows: Vec<usize> = (0..input.row_count(id)).collect();
            rows.splice(tree.clone(), order.map(|node| tree.start + node));
            draft.gather(shrinker.spec, id, &rows);
            shrinker.attempt(&draft)?;
        }
    }
    Ok(())
}
