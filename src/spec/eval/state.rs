//! The values of what a spec keeps, at one place in an input. Every change can be undone.

use super::kept_list::{Element, KeptList, Origin};
use super::{Cursor, Fault, Scope, Value};
use crate::spec::check::Rule;
use crate::spec::model::{Action, ActionId, Change, Expr, Function, KeptId, Pick};
use crate::spec::{Input, Spec};

/// About the steps that adding or removing an element takes.
const STEPS_PER_CHANGE: usize = 6;

pub(in crate::spec) struct State {
    /// A single value is a list of one.
    lists: Vec<KeptList>,
    journal: Vec<(KeptId, Entry)>,
}

enum Entry {
    Added,
    /// A slot, and the row that emptied it.
    Removed(usize, Origin),
    Replaced(usize, Element),
    Reset(Box<KeptList>),
}

impl State {
    pub fn new(spec: &Spec) -> State {
        State {
            lists: spec.kept.iter().map(|_| KeptList::default()).collect(),
            journal: Vec::new(),
        }
    }

    pub fn list(&self, id: KeptId) -> &KeptList {
        &self.lists[id]
    }

    /// A point that [`State::undo`] can go back to.
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    /// Frees what [`State::undo`] would need. No mark may be in use.
    pub fn forget_history(&mut self) {
        self.journal.clear();
    }

    pub fn undo(&mut self, mark: usize) {
        for (id, entry) in self.journal.drain(mark..).rev() {
            match entry {
                Entry::Added => self.lists[id].unpush(),
                Entry::Removed(slot, _) => self.lists[id].restore(slot),
                Entry::Replaced(slot, old) => drop(self.lists[id].replace(slot, old)),
                Entry::Reset(old) => self.lists[id] = *old,
            }
        }
    }

    /// For each element that was removed, the row that added it and the row that removed it.
    pub fn lifetimes(&self) -> Vec<[Origin; 2]> {
        let mut lists: Vec<&KeptList> = self.lists.iter().collect();
        let pairs = self.journal.iter().rev().filter_map(|(id, entry)| {
            if let Entry::Reset(old) = entry {
                lists[*id] = old;
            }
            let Entry::Removed(slot, by) = entry else {
                return None;
            };
            Some([lists[*id].origin(*slot), *by])
        });
        pairs.collect()
    }
}

impl Cursor {
    /// Carries out an action in the current row of its group.
    pub fn perform(&mut self, spec: &Spec, input: &Input, id: ActionId) -> Result<(), Rule> {
        let outcome = self.change_state(spec, input, &spec.actions[id]);
        outcome.map_err(|fault| Rule::Action(id, fault))
    }

    fn change_state(&mut self, spec: &Spec, input: &Input, action: &Action) -> Result<(), Fault> {
        let (id, scope) = (action.kept, Scope::new(spec, input, self));
        let (list, origin) = (self.state.list(id), (action.group, self.rows[action.group]));
        let slot_at = |index: usize| list.slot_at(index).ok_or(Fault::Index);
        scope.take_steps(STEPS_PER_CHANGE)?;
        let entry = match &action.change {
            Change::Set(value) if !spec.kept[id].is_list && list.len() == 1 => {
                let value = scope.element(value)?;
                Entry::Replaced(0, self.state.lists[id].replace(0, value))
            }
            Change::Set(value) => {
                let (elements, mut new) = (scope.elements(value)?, KeptList::default());
                scope.take_steps(STEPS_PER_CHANGE * elements.len())?;
                elements.into_iter().for_each(|it| new.push(it, origin));
                Entry::Reset(std::mem::replace(&mut self.state.lists[id], new).into())
            }
            Change::SetAt(index, value) => {
                let slot = slot_at(scope.number(index)?.clamped().wrapping_sub(1))?;
                let value = scope.element(value)?;
                Entry::Replaced(slot, self.state.lists[id].replace(slot, value))
            }
            Change::Add(value) => {
                let value = scope.element(value)?;
                self.state.lists[id].push(value, origin);
                Entry::Added
            }
            Change::Remove(pick, times) => {
                let times = scope.number(times)?.clamped();
                let equal = match pick {
                    Pick::Equal(value) => Some(scope.element(value)?),
                    _ => None,
                };
                let list = &mut self.state.lists[id];
                for _ in 0..times {
                    let slot = match (&equal, pick) {
                        (Some(value), _) => list.slot_of(value),
                        (_, Pick::First) => list.slot_at(0),
                        _ => list.slot_at(list.len().wrapping_sub(1)),
                    };
                    let slot = slot.ok_or(Fault::Empty)?;
                    list.remove(slot);
                    self.state.journal.push((id, Entry::Removed(slot, origin)));
                }
                return Ok(());
            }
        };
        self.state.journal.push((id, entry));
        Ok(())
    }
}

impl<'a> Scope<'a> {
    /// One value, or one tuple.
    pub fn element(&self, expr: &Expr) -> Result<Element, Fault> {
        match expr {
            Expr::Tuple(parts) => parts
                .iter()
                .map(|it| self.element(it))
                .collect::<Result<_, _>>()
                .map(Element::Tuple),
            _ => {
                let value = self.value(expr)?;
                self.take_steps(Element::steps_to_copy(&value))?;
                Ok(Element::of(&value))
            }
        }
    }

    /// The values in a list however deep, or the tuples that several lists make side by side.
    pub fn elements(&self, expr: &Expr) -> Result<Vec<Element>, Fault> {
        let mut elements = Vec::new();
        match expr {
            Expr::Kept(id) => elements.extend(self.cursor.state.list(*id).iter().cloned()),
            Expr::Tuple(lists) => {
                let lists: Vec<_> = lists
                    .iter()
                    .map(|it| self.elements(it))
                    .collect::<Result<_, _>>()?;
                if lists.iter().any(|list| list.len() != lists[0].len()) {
                    return Err(Fault::Lengths);
                }
                let row =
                    |row: usize| Element::Tuple(lists.iter().map(|it| it[row].clone()).collect());
                elements.extend((0..lists[0].len()).map(row));
            }
            _ => (self.value(expr)?).for_each_leaf(&mut |leaf| elements.push(Element::of(leaf))),
        }
        self.take_steps(elements.len()).map(|()| elements)
    }

    pub(super) fn kept(&self, id: KeptId) -> Result<Value<'a>, Fault> {
        let list = self.cursor.state.list(id);
        let mut values = list.iter().map(|element| {
            let value = element.value();
            self.take_steps(1 + Element::steps_to_copy(&value))
                .map(|()| value)
        });
        match self.spec.kept[id].is_list {
            true => Value::list(values),
            false => values.next().unwrap_or(Err(Fault::Empty)),
        }
    }

    /// The result of a function that a kept list can give without going through its elements.
    pub(super) fn ask_kept(
        &self,
        function: Function,
        arguments: &[Expr],
    ) -> Result<Option<Value<'a>>, Fault> {
        use Function::*;
        let (id, other) = match (function, arguments) {
            (Member, [other, Expr::Kept(id)]) | (Count | At, [Expr::Kept(id), other]) => {
                (*id, other)
            }
            (Len | Sum | Min | Max, [list @ Expr::Kept(id)]) => (*id, list),
            _ => return Ok(None),
        };
        let list = self.cursor.state.list(id);
        Ok(Some(match function {
            _ if !self.spec.kept[id].is_list => return Ok(None),
            Len => Value::Number(list.len().into()),
            Sum => Value::Number(list.sum().clone()),
            Min => list.least().ok_or(Fault::Empty)?.value(),
            Max => list.greatest().ok_or(Fault::Empty)?.value(),
            At => list
                .get(self.number(other)?.clamped().wrapping_sub(1))
                .ok_or(Fault::Index)?
                .value(),
            Count => Value::Number(list.count(&self.element(other)?).into()),
            _ if matches!(other, Expr::Tuple(_)) => (list.count(&self.element(other)?) > 0).into(),
            _ => self
                .value(other)?
                .map(&|it| Ok((list.count(&Element::of(it)) > 0).into()))?,
        }))
    }
}
