//! The passes that get out of dead ends in small inputs, by changing several things at once.

use super::cells::Cell;
use super::select::Site;
use super::{Shrinker, Step, bintree, repair};
use crate::spec::Input;
use crate::spec::int::Int;
use crate::spec::model::*;

/// Longer axes are left alone.
const LONGEST: usize = 32;
/// Among this many elements any two are swapped; among more, only neighbours.
const FEW: usize = 8;

impl Shrinker<'_> {
    pub(super) fn reshape(&mut self) -> Step {
        self.at_sites(|shrinker, site| {
            shrinker.remove_apart(site)?;
            if shrinker.len_at(site) <= LONGEST {
                for element in (0..shrinker.len_at(site)).rev() {
                    if element < shrinker.len_at(site) && shrinker.len_at(site) > 1 {
                        shrinker.dissolve(site, element)?;
                    }
                }
                shrinker.swap_elements(site)?;
            }
            Ok(())
        })?;
        self.pass(Self::mirror_nodes)?;
        self.pass(Self::switch_arms)?;
        self.pass(Self::switch_words)
    }

    /// Removes an element, and has the other values make up for it.
    fn dissolve(&mut self, site: Site, element: usize) -> Step {
        let picks: Vec<usize> = (0..self.len_at(site)).filter(|&at| at != element).collect();
        let mut drafts = self.joined(site, element);
        for field in self.fields(|role| role == Role::Value) {
            if self.spec.fields[field].pattern().is_none()
                && site.axis.offset_of(self.spec, field) == Some(0)
            {
                drafts.extend(self.compensated(site, element, field));
            }
        }
        for draft in drafts {
            if self.attempt(&site.select(&draft, &picks, site.axis.styles()[0]))? {
                break;
            }
        }
        Ok(())
    }

    /// Drafts in which the lists in an element have moved to the element before.
    fn joined(&self, site: Site, element: usize) -> Vec<Input> {
        let (spec, input) = (self.spec, &*self.best.input);
        let lists = site.axis.lists.iter().filter(|(list, measure)| {
            let is_plain = (measure.slope, measure.offset) == (1, 0);
            element > 0 && is_plain && spec.groups[*list].parent == site.axis.owner
        });
        let join = |&(list, _): &(GroupId, _)| {
            let row = site.span(input, list).start + element;
            let mut draft = input.clone();
            let mut is_changed = false;
            for inner in spec.children(list) {
                let kind = &spec.groups[inner].kind;
                if matches!(kind, GroupKind::List | GroupKind::Repeat { .. }) {
                    draft.ends[inner][row - 1] = draft.ends[inner][row];
                    draft.recount(spec, inner, row - 1..row);
                    is_changed = true;
                }
            }
            is_changed.then_some(draft)
        };
        lists.filter_map(join).collect()
    }

    /// Drafts in which other numbers stand in for an element's value in this field.
    fn compensated(&self, site: Site, element: usize, field: FieldId) -> Vec<Input> {
        let (spec, best) = (self.spec, &self.best);
        let rows = site.span(&best.input, spec.fields[field].group);
        let mut others: Vec<Cell> = rows.map(|index| Cell { field, index }).collect();
        let amount = best.value(others.remove(element)).clone();
        let mut drafts = Vec::new();

        // A sum stays if the others take the amount, the next one first, as far as each has room.
        let next = element % others.len();
        others.rotate_left(next);
        let mut left = amount.clone();
        let poured = others.iter().map(|&cell| {
            let (lo, hi) = self.range(cell);
            let value = (best.value(cell) + &left).clamp(lo, hi);
            left = &left + best.value(cell) - &value;
            (cell, value)
        });
        drafts.push(best.with(spec, poured));

        // A sum that overflows stays if the next one wraps round.
        let (lo, hi) = self.range(others[0]);
        let wrapped = (best.value(others[0]) + &amount - &lo).mod_floor(&(&hi - &lo + 1)) + &lo;
        drafts.push(best.with(spec, [(others[0], wrapped)]));

        // Fewer values may overflow if they are all as large as can be.
        if element == others.len() {
            let ends = |cell: &Cell| (*cell, self.range(*cell));
            drafts.push(best.with(spec, others.iter().map(ends).map(|(c, r)| (c, r.1))));
            drafts.push(best.with(spec, others.iter().map(ends).map(|(c, r)| (c, r.0))));
        }

        // A target or a capacity beside the list may have to fall with it.
        for field in self.fields(|role| role == Role::Value) {
            let index = site.instance;
            let cell = Cell { field, index };
            if spec.fields[field].group == site.axis.owner && !self.is_letter(cell) {
                let lowered = [&amount, &Int::ONE].map(|by| (cell, best.value(cell) - by));
                drafts.extend(lowered.map(|edit| best.with(spec, [edit])));
            }
        }
        drafts
    }

    /// Sorts rows, and gives the vertices that occur most the smallest names.
    fn swap_elements(&mut self, site: Site) -> Step {
        let len = self.len_at(site);
        for first in 0..len {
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
