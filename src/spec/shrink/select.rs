//! Keeps some elements of an axis, in any order, and makes the rest of the input follow.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::axis::{self, Axis, Measure, Pointer, Source};
use super::bintree;
use super::contract::{self, Merged};
use crate::spec::int::Int;
use crate::spec::model::*;
use crate::spec::{Input, Spec};

/// What becomes of a pointer to a removed element. Which keeps a failure alive is not known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Redirect {
    /// It follows the edges or the parents to a kept element.
    Merge,
    /// The same, but a tie goes to the last such element.
    MergeBack,
    /// Its row goes too.
    Drop,
    /// It moves to the element next to it. A permutation keeps its relative order.
    Slide,
    /// No pointer is renumbered, and a list of n - 1 lines up with the first elements, not the last.
    Leave,
}

/// One instance of an axis in an input.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub spec: &'a Spec,
    pub axis: &'a Axis,
    pub instance: usize,
}

struct Selection<'a> {
    site: Site<'a>,
    input: &'a Input,
    draft: Input,
    len: usize,
    picks: &'a [usize],
    /// The old and new place of each pick, ascending.
    moves: Vec<(usize, usize)>,
    redirect: Redirect,
    /// For each group that does not follow the picks, which of its rows go.
    dropped: Vec<Option<Vec<bool>>>,
}

impl Site<'_> {
    pub fn len(self, input: &Input) -> usize {
        self.axis.len(input, self.instance)
    }

    pub fn span(self, input: &Input, group: GroupId) -> Range<usize> {
        self.axis.span(self.spec, input, self.instance, group)
    }

    /// The element that each of a pointer's values names, if any.
    pub fn targets(self, input: &Input, pointer: &Pointer) -> Vec<Option<usize>> {
        let rows = self.span(input, self.spec.fields[pointer.field].group);
        let len = self.len(input);
        let target = |value: &Int| usize::try_from((value - pointer.base).small()?).ok();
        let values = input.numbers(pointer.field)[rows].iter();
        values.map(|v| target(v).filter(|&t| t < len)).collect()
    }

    /// The pairs of elements that the axis's edges join.
    pub fn edges(self, input: &Input) -> Vec<[usize; 2]> {
        let Some(ends) = self.axis.edges else {
            return Vec::new();
        };
        let [from, to] = ends.map(|end| self.targets(input, &self.axis.pointers[end]));
        let pairs = from.into_iter().zip(to);
        pairs.filter_map(|(u, v)| Some([u?, v?])).collect()
    }

    /// A draft with just these elements, each at most once.
    pub fn select(self, input: &Input, picks: &[usize], redirect: Redirect) -> Input {
        let mut moves: Vec<_> = picks.iter().copied().zip(0..).collect();
        moves.sort_unstable();
        let mut selection = Selection {
            site: self,
            input,
            draft: input.clone(),
            len: self.len(input),
            picks,
            moves,
            redirect,
            dropped: vec![None; self.spec.groups.len()],
        };
        if redirect != Redirect::Leave {
            selection.renumber();
        }
        selection.drop_spare_edges();
        selection.cut_texts();
        // Inner groups first, while their parents' rows are still in place.
        for group in (self.axis.owner + 1..self.spec.groups.len()).rev() {
            selection.cut_rows(group);
        }
        if redirect == Redirect::Slide {
            selection.close_ranks();
        }
        if let Source::Number(field) = self.axis.source {
            selection.draft.numbers_mut(field)[self.instance] = picks.len().into();
        }
        selection.draft
    }
}

impl Selection<'_> {
    fn merged(&self) -> Option<Merged> {
        let Site { spec, axis, .. } = self.site;
        matches!(self.redirect, Redirect::Merge | Redirect::MergeBack).then_some(())?;
        if axis.edges.is_some() {
            let edges = self.site.edges(self.input);
            let is_backward = self.redirect == Redirect::MergeBack;
            return Some(contract::along_edges(
                self.len,
                self.picks,
                &edges,
                is_backward,
            ));
        }
        let pointer = &axis.pointers[axis.successor?];
        let successors = self.site.targets(self.input, pointer);
        let offset = axis.offset_of(spec, pointer.field)?;
        Some(contract::along_successors(
            self.len,
            self.picks,
            |element| *successors.get(element.checked_add_signed(offset as isize)?)?,
        ))
    }

    /// Renumbers the pointers, and drops the rows that cannot do without a removed element.
    fn renumber(&mut self) {
        let Site { spec, axis, .. } = self.site;
        let merged = self.merged();
        for (place, pointer) in axis.pointers.iter().enumerate() {
            if pointer.is_permutation && self.redirect == Redirect::Slide {
                continue;
            }
            let group = spec.fields[pointer.field].group;
            let is_edge = axis.edges.is_some_and(|ends| ends.contains(&place));
            let is_listed = axis.lists.iter().any(|&(list, _)| list == group);
            let drops = match self.redirect {
                Redirect::Drop => is_edge || pointer.is_permutation || !is_listed,
                Redirect::Slide => false,
                _ => is_edge,
            };
            let rows = self.site.span(self.input, group);
            for (row, target) in rows.zip(self.site.targets(self.input, pointer)) {
                let value = &mut self.draft.numbers_mut(pointer.field)[row];
                let Some(target) = target else {
                    if *value >= pointer.base.into() {
                        *value = &*value - &(self.len - self.picks.len()).into();
                    }
                    continue;
                };
                let kept = merged.as_ref().and_then(|merged| merged[target]);
                let found = (self.moves).binary_search_by_key(&kept.unwrap_or(target), |m| m.0);
                let element = match found {
                    Ok(index) => self.moves[index].1 as i64,
                    // It was the last of its line: this becomes a root, or is clamped to the first.
                    Err(_) if merged.is_some() && axis.successor == Some(place) => -1,
                    Err(after) if pointer.is_start || after == 0 => after as i64,
                    Err(after) => after as i64 - 1,
                };
                *value = (element + pointer.base).into();
                if found.is_err() && drops {
                    self.drop_row(group, row);
                }
            }
        }
    }

    /// Drops a row, or for an arm the row around it.
    fn drop_row(&mut self, mut group: GroupId, mut row: usize) {
        let Site { spec, axis, .. } = self.site;
        while group > axis.owner && spec.is_arm(group) {
            (group, row) = (spec.groups[group].parent, self.input.parent_row(group, row));
        }
        if group > axis.owner {
            self.drop_list(group)[row] = true;
        }
    }

    fn drop_list(&mut self, group: GroupId) -> &mut Vec<bool> {
        self.dropped[group].get_or_insert_with(|| vec![false; self.input.row_count(group)])
    }

    /// Drops the edges that have become loops or, in a simple graph, repeats.
    fn drop_spare_edges(&mut self) {
        let Site { spec, axis, .. } = self.site;
        let Some([from, to]) = axis.edges.map(|e| e.map(|end| axis.pointers[end].field)) else {
            return;
        };
        let group = spec.fields[from].group;
        let rows = self.site.span(self.input, group);
        if self.redirect == Redirect::Leave
            || rows != self.site.span(self.input, spec.fields[to].group)
        {
            return;
        }
        self.drop_list(group);
        let old = |row: usize| self.input.numbers(from)[row].cmp(&self.input.numbers(to)[row]);
        let is_ascending = rows.clone().all(|row| old(row).is_lt());
        let is_simple = (spec.analysis().groups[group].edges.as_ref())
            .is_some_and(|it| !it.parallel && !it.antiparallel);
        let mut seen = FxHashSet::default();
        for row in rows {
            let [u, v] = [from, to].map(|end| self.draft.numbers(end)[row].clone());
            let is_new_loop = u == v && old(row).is_ne();
            let ends = if u < v { (u, v) } else { (v, u) };
            if is_ascending {
                self.draft.numbers_mut(from)[row] = ends.0.clone();
                self.draft.numbers_mut(to)[row] = ends.1.clone();
            }
            if let Some(dropped) = self.dropped[group].as_mut().filter(|dropped| !dropped[row]) {
                dropped[row] = is_new_loop || is_simple && !seen.insert(ends);
            }
        }
    }

    /// The places that remain of a list or text of `len` that the axis measures.
    fn places(&self, measure: Measure, len: usize) -> Vec<usize> {
        let Measure { slope, offset, .. } = measure;
        let wanted = (slope * self.picks.len() as i64 + offset).max(0) as usize;
        let shift = if self.redirect == Redirect::Leave {
            0
        } else {
            offset
        };
        let own = self.picks.iter().flat_map(|&pick| {
            let first = slope * pick as i64 + shift;
            first..first + slope
        });
        let after = slope * self.len as i64 + shift..len as i64;
        let places = (0..shift).chain(own).chain(after);
        let mut places: Vec<usize> = places.filter_map(|p| p.try_into().ok()).collect();
        places.retain(|&place| place < len);
        if self.redirect != Redirect::Leave {
            places.drain(..places.len().saturating_sub(wanted));
        }
        places.truncate(wanted);
        places
    }

    fn cut_texts(&mut self) {
        for &(field, measure) in &self.site.axis.texts {
            let group = self.site.spec.fields[field].group;
            let mut places = None;
            for row in self.site.span(self.input, group) {
                let letters: Vec<char> = self.input.texts(field)[row].chars().collect();
                let places = places.get_or_insert_with(|| self.places(measure, letters.len()));
                let kept = places.iter().filter_map(|&place| letters.get(place));
                self.draft.texts_mut(field)[row] = kept.collect();
            }
        }
    }

    /// The rows that go from this list, or from one beside it of the same length.
    fn dropped_in(&self, id: GroupId) -> Option<Vec<bool>> {
        let Site { spec, axis, .. } = self.site;
        let group = &spec.groups[id];
        let is_permutation = |p: &Pointer| p.is_permutation && spec.fields[p.field].group == id;
        let stands_alone =
            group.count.exact().is_none() || axis.pointers.iter().any(is_permutation);
        let is_twin = |&other: &GroupId| {
            let twin = &spec.groups[other];
            other == id || !stands_alone && twin.parent == group.parent && twin.count == group.count
        };
        let twins = (ROOT + 1..spec.groups.len()).filter(is_twin);
        (twins.filter_map(|twin| self.dropped[twin].clone()))
            .reduce(|a, b| a.iter().zip(b).map(|(a, b)| *a || b).collect())
    }

    fn cut_rows(&mut self, id: GroupId) {
        let Site { spec, axis, .. } = self.site;
        let group = &spec.groups[id];
        let listed = axis.lists.iter().find(|&&(list, _)| list == id);
        let dropped = (self.dropped_in(id)).filter(|_| group.kind != GroupKind::BinaryTree);
        if listed.is_none() && dropped.is_none() {
            return;
        }
        let parents = self.site.span(self.input, group.parent);
        let (mut kept, mut ends) = (Vec::new(), Vec::new());
        for parent in 0..self.input.ends[id].len() {
            let rows = self.input.rows(id, parent);
            match (&dropped, listed) {
                (Some(dropped), _) => kept.extend(rows.filter(|&row| !dropped[row])),
                (_, Some(&(_, measure))) if parents.contains(&parent) => {
                    let mut places = self.places(measure, rows.len());
                    if group.kind == GroupKind::BinaryTree {
                        let column = &mut self.draft.numbers_mut(group.fields[0])[rows.clone()];
                        places = bintree::keep(column, &places);
                    }
                    kept.extend(places.into_iter().map(|place| rows.start + place));
                }
                _ => kept.extend(rows),
            }
            ends.push(kept.len());
        }
        self.draft.gather(spec, id, &kept);
        self.draft.ends[id] = ends;
        if listed.is_none() {
            self.draft.recount(spec, id, parents);
        }
    }

    fn close_ranks(&mut self) {
        for pointer in self.site.axis.pointers.iter().filter(|p| p.is_permutation) {
            let group = self.site.spec.fields[pointer.field].group;
            let rows = self.site.span(&self.draft, group);
            let mut values: Vec<_> = self.draft.numbers_mut(pointer.field)[rows]
                .iter_mut()
                .collect();
            values.sort_unstable();
            for (value, rank) in values.into_iter().zip(pointer.base..) {
                *value = rank.into();
            }
        }
    }
}

impl Input {
    /// Makes the number that counts a group's rows agree with them, in these rows of its parent.
    pub(in crate::spec) fn recount(&mut self, spec: &Spec, group: GroupId, parents: Range<usize>) {
        if let Some(measure) = axis::of_group(spec, group)
            && let Source::Number(field) = measure.source
            && spec.fields[field].group == spec.groups[group].parent
        {
            for parent in parents {
                let rows = self.rows(group, parent).len() as i64;
                self.numbers_mut(field)[parent] = ((rows - measure.offset) / measure.slope).into();
            }
        }
    }
}
