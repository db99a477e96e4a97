//! A list that serves as a stack, a queue, a multiset and an array. Each operation takes
//! logarithmic time.
//!
//! An element keeps its *slot* when others are removed, which makes any change easy to undo.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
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
}

/// The slots that hold equal elements. Most elements are alone, and so need no tree.
enum Equals {
    One(usize),
    Many(BTreeSet<usize>),
}

impl Equals {
    /// Adds the slot, or takes it out if it is there.
    fn toggle(entry: Entry<Element, Equals>, slot: usize) {
        let Entry::Occupied(mut entry) = entry else {
            entry.insert_entry(Equals::One(slot));
            return;
        };
        match entry.get_mut() {
            Equals::One(only) if *only == slot => _ = entry.remove(),
            &mut Equals::One(other) => _ = entry.insert(Equals::Many([other, slot].into())),
            Equals::Many(slots) => _ = slots.insert(slot) || slots.remove(&slot),
        }
    }
}

#[derive(Default)]
pub struct KeptList {
    slots: Vec<Slot>,
    /// A Fenwick tree: for the slot at place p from 1, how many of the last `p & -p` are filled.
    filled: Vec<u32>,
    len: usize,
    sum: Int,
    /// These two are kept up only once they have been needed.
    ordered: OnceCell<BTreeSet<(Element, usize)>>,
    equals: OnceCell<FxHashMap<Element, Equals>>,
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
        match self.equals().get(element) {
            None => 0,
            Some(Equals::One(_)) => 1,
            Some(Equals::Many(slots)) => slots.len(),
        }
    }

    fn filled_slots(&self) -> impl Iterator<Item = (Element, usize)> {
        let slots = (0..self.len).filter_map(|index| self.slot_at(index));
        slots.map(|slot| (self.slots[slot].element.clone(), slot))
    }

    fn ordered(&self) -> &BTreeSet<(Element, usize)> {
        self.ordered.get_or_init(|| self.filled_slots().collect())
    }

    fn equals(&self) -> &FxHashMap<Element, Equals> {
        self.equals.get_or_init(|| {
            let mut all = FxHashMap::default();
            (self.filled_slots())
                .for_each(|(element, slot)| Equals::toggle(all.entry(element), slot));
            all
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
            let span = self
                .filled
                .get(slot + (1 << bit) - 1)
                .map(|&it| it as usize);
            if let Some(span) = span.filter(|&span| span <= index) {
                (slot, index) = (slot + (1 << bit), index - span);
            }
        }
        Some(slot)
    }

    /// The slot of the first element that is equal to this one.
    pub(super) fn slot_of(&self, element: &Element) -> Option<usize> {
        match self.equals().get(element)? {
            Equals::One(slot) => Some(*slot),
            Equals::Many(slots) => slots.first().copied(),
        }
    }

    pub(super) fn push(&mut self, element: Element, origin: Origin) {
        let place = self.slots.len() + 1;
        let spans = (0..place.trailing_zeros()).map(|bit| self.filled[place - (1 << bit) - 1]);
        self.filled.push(spans.sum());
        self.slots.push(Slot { element, origin });
        self.restore(place - 1);
    }

    /// Undoes [`KeptList::push`].
    pub(super) fn unpush(&mut self) {
        self.remove(self.slots.len() - 1);
        self.slots.pop();
        self.filled.pop();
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

    fn note(&mut self, slot: usize, change: i32) {
        let element = &self.slots[slot].element;
        if let Element::Number(number) = element {
            self.sum = &self.sum + &(number * i64::from(change));
        }
        if let Some(equals) = self.equals.get_mut() {
            Equals::toggle(equals.entry(element.clone()), slot);
        }
        match self.ordered.get_mut() {
            Some(ordered) if change > 0 => _ = ordered.insert((element.clone(), slot)),
            Some(ordered) => _ = ordered.remove(&(element.clone(), slot)),
            None => {}
        }
        self.len = self.len.wrapping_add_signed(change as isize);
        let mut place = slot + 1;
        while let Some(span) = self.filled.get_mut(place - 1) {
            *span = span.wrapping_add_signed(change);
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
