//! The passes that get out of dead ends in small inputs, by changing several things at once.

use super::select::Site;
use super::{Shrinker, Step, bintree, repair};
use crate::spec::Input;

use crate::spec::model::*;

/// Longer axes are left alone.
const LONGEST: usize = 32;
/// Among this many elements any two are swapped; among more, only neighbours.
const FEW: usize = 8;

impl Shrinker<'_> {
    pub(super) fn reshape(&mut self) -> Step {
        self.at_sites(Self::remove_apart)?;
        self.at_sites(Self::dissolve)?;
        self.at_sites(Self::swap_elements)?;
        self.pass(Self::mirror_nodes)?;
        self.pass(Self::switch_arms)?;
        self.pass(Self::switch_words)
    }

    /// Sorts rows, and gives the vertices that occur most the smallest names.
    fn swap_elements(&mut self, site: Site) -> Step {
        let len = self.len_at(site);
        for first in 0..if len <= LONGEST { len } else { 0 } {
            for second in (first + 1..len).take(if len <= FEW { FEW } else { 1 }) {
                if self.len_at(site) == len {
                    let mut picks: Vec<usize> = (0..len).collect();
                    picks.swap(first, second);
                    for &style in site.axis.styles().iter().take(2) {
                        if self.attempt(&site.select(&self.best.input, &picks, style))? {
                            break;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Replaces each query by the plainest one of each kind.
    fn switch_arms(&mut self) -> Step {
        let groups = self.spec.groups.iter().enumerate();
        for (arm, group) in groups.filter(|(_, group)| group.kind == GroupKind::Arm) {
            for row in 0..self.best.input.row_count(group.parent).min(LONGEST) {
                self.consider(repair::repair(
                    self.spec,
                    &self.best.input,
                    Some((arm, row)),
                ))?;
            }
        }
        Ok(())
    }

    /// Swaps the children of each node of a binary tree.
    fn mirror_nodes(&mut self) -> Step {
        let groups = self.spec.groups.iter().enumerate();
        for (id, group) in groups.filter(|(_, group)| group.kind == GroupKind::BinaryTree) {
            for node in 0..LONGEST {
                let input = &self.best.input;
                if node >= input.row_count(id) {
                    break;
                }
                let tree = input.rows(id, input.parent_row(id, node));
                let mut draft = Input::clone(input);
                let places = &mut draft.numbers_mut(group.fields[0])[tree.clone()];
                let order = bintree::mirror(places, node - tree.start).into_iter();
                let mut rows: Vec<usize> = (0..input.row_count(id)).collect();
                rows.splice(tree.clone(), order.map(|node| tree.start + node));
                draft.gather(self.spec, id, &rows);
                self.attempt(&draft)?;
            }
        }
        Ok(())
    }
}
