//! A list that serves as a stack, a queue, a multiset and an array. Each operation takes
//! logarithmic time.
//!
//! An element keeps its *slot* when others are removed, which makes any change easy to undo.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Value;
use crate::spec::int::Int;
use crate::spec::model::GroupId;

/// A group, and a row of it.
pub type Origin = (GroupId, usize);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Element {
    Number(Int),
    Text(Arc<str>),
    Tuple(Arc<[Element]>),
}

impl Element {
    pub fn of(value: &Value) -> Element {
        match value {
            Value::Number(number) => Element::Number(number.clone()),
            text => Element::Text(text.as_text().into()),
        }
    }

    /// Few bytes count as a step, so that the limit on steps also bounds memory.
    pub(super) fn steps_to_copy(value: &Value) -> usize {
        match value {
            Value::Text { text, .. } => text.len() / 16,
            _ => 0,
        }
    }

    pub fn value(&self) -> Value<'_> {
        match self {
            Element::Number(number) => Value::Number(number.clone()),
            Element::Text(text) => Value::text(&**text),
            Element::Tuple(parts) => Value::List(parts.iter().map(Element::value).collect()),
        }
    }

    /// Those of a tuple, or else just itself.
    pub fn parts(&self) -> &[Element] {
        match self {
            Element::Tuple(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }
}

struct Slot {
    element: Element,
    origin: Origin,
    is_filled: bool,
    /// A Fenwick tree: for the slot at place p from 1, how many of the last `p & -p` are filled.
    filled: usize,
}

#[derive(Default)]
pub struct KeptList {
    slots: Vec<Slot>,
    len: usize,
    sum: Int,
    /// These two are kept up only once they have been needed. The first has the filled slots.
    ordered: OnceCell<BTreeSet<(Element, usize)>>,
    counts: OnceCell<FxHashMap<Element, usize>>,
}

impl KeptList {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &Element> {
        (0..self.len).filter_map(|index| self.get(index))
    }

    pub fn get(&self, index: usize) -> Option<&Element> {
        Some(&self.slots[self.slot_at(index)?].element)
    }

    pub fn least(&self) -> Option<&Element> {
        self.ordered().first().map(|entry| &entry.0)
    }

    pub fn greatest(&self) -> Option<&Element> {
        self.ordered().last().map(|entry| &entry.0)
    }

    pub fn count(&self, element: &Element) -> usize {
        let counts = self.counts.get_or_init(|| {
            let mut counts = FxHashMap::default();
            (self.iter()).for_each(|it| *counts.entry(it.clone()).or_default() += 1);
            counts
        });
        counts.get(element).copied().unwrap_or(0)
    }

    fn ordered(&self) -> &BTreeSet<(Element, usize)> {
        let filled = self.slots.iter().zip(0..).filter(|it| it.0.is_filled);
        (self.ordered).get_or_init(|| {
            filled
                .map(|(it, slot)| (it.element.clone(), slot))
                .collect()
        })
    }

    pub fn sum(&self) -> &Int {
        &self.sum
    }

    pub(super) fn origin(&self, slot: usize) -> Origin {
        self.slots[slot].origin
    }

    /// The slot of the element that has this many before it.
    pub(super) fn slot_at(&self, mut index: usize) -> Option<usize> {
        (index < self.len()).then_some(())?;
        if self.len == self.slots.len() {
            return Some(index);
        }
        let mut slot = 0;
        for bit in (0..=self.slots.len().ilog2()).rev() {
            let span = self.slots.get(slot + (1 << bit) - 1);
            if let Some(span) = span.filter(|span| span.filled <= index) {
                (slot, index) = (slot + (1 << bit), index - span.filled);
            }
        }
        Some(slot)
    }

    /// The slot of the first element that is equal to this one.
    pub(super) fn slot_of(&self, element: &Element) -> Option<usize> {
        let (found, slot) = self.ordered().range((element.clone(), 0)..).next()?;
        (found == element).then_some(*slot)
    }

    pub(super) fn push(&mut self, element: Element, origin: Origin) {
        let place = self.slots.len() + 1;
        let spans =
            (0..place.trailing_zeros()).map(|bit| self.slots[place - (1 << bit) - 1].filled);
        let (filled, is_filled) = (spans.sum(), false);
        self.slots.push(Slot {
            element,
            origin,
            is_filled,
            filled,
        });
        self.restore(place - 1);
    }

    /// Undoes [`KeptList::push`].
    pub(super) fn unpush(&mut self) {
        self.remove(self.slots.len() - 1);
        self.slots.pop();
    }

    /// Returns the element that was in the slot.
    pub(super) fn replace(&mut self, slot: usize, element: Element) -> Element {
        self.remove(slot);
        let old = std::mem::replace(&mut self.slots[slot].element, element);
        self.restore(slot);
        old
    }

    pub(super) fn remove(&mut self, slot: usize) {
        self.note(slot, -1);
    }

    /// Undoes [`KeptList::remove`].
    pub(super) fn restore(&mut self, slot: usize) {
        self.note(slot, 1);
    }

    fn note(&mut self, slot: usize, change: isize) {
        let element = &self.slots[slot].element;
        if let Element::Number(number) = element {
            self.sum = &self.sum + &(number * change as i64);
        }
        if let Some(counts) = self.counts.get_mut() {
            let count = counts.entry(element.clone()).or_default();
            *count = count.wrapping_add_signed(change);
        }
        match self.ordered.get_mut() {
            Some(ordered) if change > 0 => _ = ordered.insert((element.clone(), slot)),
            Some(ordered) => _ = ordered.remove(&(element.clone(), slot)),
            None => {}
        }
        self.len = self.len.wrapping_add_signed(change);
        self.slots[slot].is_filled = change > 0;
        let mut place = slot + 1;
        while let Some(span) = self.slots.get_mut(place - 1) {
            span.filled = span.filled.wrapping_add_signed(change);
            place += place & place.wrapping_neg();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::random::Random;

    #[test]
    fn it_behaves_as_a_plain_list_does() {
        let (mut list, mut plain) = (KeptList::default(), Vec::new());
        let mut random = Random::new(1);
        for _ in 0..3000 {
            let element = Element::Number(random.below(9).into());
            let (index, first) = (
                random.below(plain.len()),
                plain.iter().position(|it| *it == element),
            );
            match (random.below(5), list.slot_at(index)) {
                (0, Some(slot)) => drop((list.remove(slot), plain.remove(index))),
                (1, Some(slot)) => assert_eq!(
                    list.replace(slot, element.clone()),
                    std::mem::replace(&mut plain[index], element.clone())
                ),
                (2, _) if let Some(first) = first => drop((
                    list.remove(list.slot_of(&element).unwrap()),
                    plain.remove(first),
                )),
                (3, _) => drop((list.push(element.clone(), (0, 0)), list.unpush())),
                _ => drop((
                    list.push(element.clone(), (0, 0)),
                    plain.push(element.clone()),
                )),
            }
            assert!(list.iter().eq(&plain));
            assert_eq!(list.get(index), plain.get(index));
            assert_eq!(
                (list.least(), list.greatest()),
                (plain.iter().min(), plain.iter().max())
            );
            assert_eq!(
                list.count(&element),
                plain.iter().filter(|it| **it == element).count()
            );
            let sum = plain
                .iter()
                .fold(Int::ZERO, |sum, it| sum + it.value().as_number());
            assert_eq!(*list.sum(), sum);
        }
    }
}
