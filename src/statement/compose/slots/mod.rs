//! The quantities of a layout in their order, each with what is known of it.

mod build;
mod naming;

pub use build::build;

use std::ops::{Index, IndexMut};

use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::Kind;

/// A value of the input, or a length. The bounds of a text are those of its length.
pub struct Slot {
    pub name: String,
    /// As the statement has them.
    pub names: Vec<Term>,
    pub sort: Sort,
    /// The groups around it, outermost first.
    pub path: Vec<usize>,
    /// Which of the lines that the sentences describe has it.
    pub part: Option<usize>,
    /// What the samples have.
    pub seen: Vec<String>,
    /// An earlier value that was its length in all of them.
    pub seen_length: Option<Term>,
    /// The lower and the upper bounds that the statement gives. These may mention later slots.
    pub stated: [Vec<Term>; 2],
    /// Its range, in terms of what comes before it.
    pub range: Option<[Term; 2]>,
    /// Sets of letters, whole words or numbers that it is said to be among.
    pub among: Vec<Term>,
    /// The numbers that a description of it mentions.
    pub examples: Vec<i128>,
    pub places: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Value(Kind),
    /// The number of rows of a group that shows that itself.
    Rows(usize),
    /// A length that has a name, and is not printed.
    Let,
}

/// A list, a block of rows or an alternative.
pub struct Group {
    pub count: Term,
    /// The subscript of its first row.
    pub first: i128,
    /// Whether a condition can stand inside it.
    pub is_block: bool,
    /// The word that starts it, if it is an alternative.
    pub word: Option<String>,
    /// What a spec calls a list of tuples.
    pub name: Option<String>,
    /// Its numbers of rows in the samples.
    pub seen: Vec<usize>,
}

/// The layout, with numbers for its slots and groups.
pub enum Item {
    Slot(usize),
    Word(String),
    /// With how a list opens, or the line that ends a block.
    Group(usize, Vec<Item>, Option<String>),
    Tuple(Vec<Item>),
    OneOf(Vec<Item>),
    NewLine,
}

#[derive(Default)]
pub struct Slots {
    pub all: Vec<Slot>,
    pub groups: Vec<Group>,
    pub is_function: bool,
    /// Each range that the statement numbers something by.
    pub numberings: Vec<[Term; 2]>,
}

impl Index<usize> for Slots {
    type Output = Slot;

    fn index(&self, id: usize) -> &Slot {
        &self.all[id]
    }
}

impl IndexMut<usize> for Slots {
    fn index_mut(&mut self, id: usize) -> &mut Slot {
        &mut self.all[id]
    }
}

impl Slot {
    pub fn is_value(&self) -> bool {
        matches!(self.sort, Sort::Value(_))
    }

    pub fn is_text(&self) -> bool {
        self.sort == Sort::Value(Kind::Text)
    }

    pub fn is_number(&self) -> bool {
        self.sort == Sort::Value(Kind::Number)
    }

    /// Whether it is the value of a node, in a linked list or a binary tree.
    pub fn is_node(&self) -> bool {
        self.names.iter().any(|it| it.head() == "node")
    }

    /// The subscripts of its first name.
    pub fn pattern(&self) -> &[Term] {
        self.names.first().map_or(&[], Term::subscripts)
    }

    pub fn has_upper_bound(&self) -> bool {
        !self.stated[1].is_empty()
    }

    /// What the statement says that it is equal to.
    pub fn stated_values(&self) -> impl Iterator<Item = &Term> {
        self.stated[0]
            .iter()
            .filter(|it| self.stated[1].contains(it))
    }

    /// Its range, if that is one value.
    pub fn exact(&self) -> Option<&Term> {
        self.range
            .as_ref()
            .and_then(|[lo, hi]| (lo == hi).then_some(lo))
    }

    /// The numbers, or the lengths, that the samples have.
    pub fn sizes(&self) -> impl Iterator<Item = f64> {
        self.seen.iter().filter_map(|it| {
            if self.is_text() {
                Some(it.chars().count() as f64)
            } else {
                it.parse().ok()
            }
        })
    }
}

impl Slots {
    pub fn ids(&self) -> std::ops::Range<usize> {
        0..self.all.len()
    }

    /// The term that a slot's bounds are about.
    pub fn quantity(&self, id: usize) -> Term {
        if self[id].is_text() {
            Term::call("len", [Term::slot(id)])
        } else {
            Term::slot(id)
        }
    }

    /// The slot whose quantity the term is.
    pub fn measured(&self, term: &Term) -> Option<usize> {
        term.slots().next().filter(|&id| self.quantity(id) == *term)
    }

    /// The alternative that a slot is in.
    pub fn arm(&self, id: usize) -> Option<usize> {
        self[id]
            .path
            .iter()
            .copied()
            .find(|&it| self.groups[it].word.is_some())
    }

    pub fn innermost(&self, id: usize) -> Option<&Group> {
        self[id].path.last().map(|&it| &self.groups[it])
    }

    /// Whether it says how many rows some group has.
    pub fn is_count(&self, id: usize) -> bool {
        self.groups
            .iter()
            .any(|it| it.count.slots().any(|it| it == id))
    }

    /// Whether the group's rows have lists or blocks in them, as test cases do.
    pub fn has_inner_rows(&self, group: usize) -> bool {
        self.ids().any(|id| {
            self[id].path.len() > 1 && self[id].path[0] == group && self.arm(id).is_none()
        })
    }

    /// How many subscripts run in the statement's name for a slot. None runs over the test cases.
    pub fn running(&self, id: usize) -> usize {
        let declared = self[id].pattern().iter().filter(|it| **it == Dots).count();
        let is_list =
            |&&group: &&usize| self.groups[group].word.is_none() && !self.has_inner_rows(group);
        declared.max(self[id].path.iter().filter(is_list).count())
    }

    /// Whether the last pick is of a letter in a text.
    pub fn is_letter(&self, id: usize, picks: &[Term]) -> bool {
        self[id].is_text() && picks.len() > self.running(id)
    }

    /// Whether a term is one known value where this slot is declared.
    pub fn is_known_at(&self, term: &Term, id: usize) -> bool {
        let path = &self[id].path;
        let rows = path.iter().rfind(|&&it| self.groups[it].word.is_none());
        !term.contains(|part| match part {
            Slot(other, _) => {
                let counts_it =
                    matches!(self[*other].sort, Sort::Rows(group) if path.contains(&group));
                *other >= id || !path.starts_with(&self[*other].path) || counts_it
            }
            _ if part.parts().0 == "row" => rows.is_none_or(|&it| *part != Term::row(it)),
            _ => part.is_aggregate(),
        })
    }
}
