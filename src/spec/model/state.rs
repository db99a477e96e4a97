//! What `keep` declares, and what `then` does to it.

use super::*;

pub(in crate::spec) type KeptId = usize;
pub(in crate::spec) type ActionId = usize;

/// A value or a list that is never printed, and that changes as the input goes on.
#[derive(Clone, Debug)]
pub(in crate::spec) struct Kept {
    pub name: String,
    /// It starts afresh in each row of this group.
    pub group: GroupId,
    pub is_list: bool,
}

#[derive(Clone, Debug)]
pub(in crate::spec) struct Action {
    pub kept: KeptId,
    pub change: Change,
    pub group: GroupId,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(in crate::spec) enum Change {
    /// A new value, or a whole new list.
    Set(Expr),
    /// The element at an index.
    SetAt(Expr, Expr),
    Add(Expr),
    /// So many elements, each time the one that this picks.
    Remove(Pick, Expr),
}

#[derive(Clone, Debug)]
pub(in crate::spec) enum Pick {
    First,
    Last,
    /// The first that is equal to this.
    Equal(Expr),
}

impl Change {
    /// Whether any of its expressions passes the test.
    pub fn mentions(&self, test: impl Fn(&Expr) -> bool) -> bool {
        match self {
            Change::SetAt(a, b) | Change::Remove(Pick::Equal(a), b) => test(a) || test(b),
            Change::Set(only) | Change::Add(only) | Change::Remove(_, only) => test(only),
        }
    }
}

impl Spec {
    /// The actions in an item, however deep.
    pub(in crate::spec) fn actions_in<'a>(
        &'a self,
        item: &'a Item,
    ) -> impl Iterator<Item = &'a Action> {
        let holds = move |id: ActionId, action: &Action| match item {
            Item::Do(own) => *own == id,
            Item::Group(group) => self.is_within(action.group, *group),
            Item::OneOf(arms) => arms.iter().any(|&arm| self.is_within(action.group, arm)),
            _ => false,
        };
        let all = self.actions.iter().enumerate();
        all.filter_map(move |(id, action)| holds(id, action).then_some(action))
    }

    /// Whether a row of this group changes state that outlives it.
    pub(in crate::spec) fn changes_state(&self, group: GroupId) -> bool {
        self.actions.iter().any(|action| {
            self.is_within(action.group, group)
                && !self.is_within(self.kept[action.kept].group, group)
        })
    }
}
