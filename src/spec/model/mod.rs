//! A spec after its names are resolved.
//!
//! A spec is a tree of *groups*. A group is anything with rows: a list, a `repeat`, an arm of
//! `one of` (no row or one), and the root (one row). Each *field* belongs to one group and has one
//! number or text in each of its rows. So `a: [[0..9; m]; n]` is a field `a` inside two groups.

mod expr;
mod joins;
mod pattern;
mod ranking;
mod rows;
mod state;

pub(super) use expr::{ColumnRef, Expr, Function, GraphProperty, Operator};
pub(super) use pattern::{Class, Node, Pattern};
pub(super) use state::{Action, ActionId, Change, Kept, KeptId, Pick};

use super::Spec;

pub(super) type FieldId = usize;
pub(super) type GroupId = usize;
pub(super) type ConditionId = usize;
/// How many fields and groups are declared earlier.
pub(super) type Place = usize;

/// The group that holds the whole input. Ids follow the source, so a parent precedes its children.
pub(super) const ROOT: GroupId = 0;

/// A byte range of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start, end }
    }

    pub fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }
}

/// `lo..hi`. Both ends are included.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RangeExpr {
    pub lo: Expr,
    pub hi: Expr,
}

impl RangeExpr {
    pub fn new(lo: Expr, hi: Expr) -> RangeExpr {
        RangeExpr { lo, hi }
    }

    pub fn of_numbers(lo: i64, hi: i64) -> RangeExpr {
        RangeExpr::new(Expr::number(lo), Expr::number(hi))
    }

    pub fn contains(&self, test: impl Fn(&Expr) -> bool) -> bool {
        self.lo.contains(&test) || self.hi.contains(&test)
    }

    /// The one value allowed, if no range was written.
    pub fn exact(&self) -> Option<&Expr> {
        (self.lo == self.hi).then_some(&self.lo)
    }

    pub fn fields(&self) -> Vec<FieldId> {
        [self.lo.fields(), self.hi.fields()].concat()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: String,
    pub span: Span,
    pub group: GroupId,
    pub place: Place,
    pub domain: Domain,
    pub role: Role,
    pub visibility: Visibility,
    /// For `from`, the condition that it is an element of the list.
    pub source: Option<ConditionId>,
}

#[derive(Clone, Debug)]
pub(super) enum Domain {
    /// A decimal is held as a whole number of its last place, and `bool` as 0 or 1. A derived
    /// value (`c = n - a`) has equal ends.
    Number {
        range: RangeExpr,
        format: Format,
    },
    Text(Pattern),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// With this many decimal places; an integer has none.
    Places(u32),
    Bool,
}

/// What a number is for, which decides the cap that applies to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It decides the length of a list, `repeat` or text, or the number of a graph's vertices.
    Length,
    /// Lengths bound it, as in `1..n` or `1..i`.
    Index,
    /// Any other number, and every text.
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Visibility {
    Printed,
    /// Declared by `let`. A later length gives it away.
    Let,
    /// A node's place in the level order of a `bintree`, from 0 and counting `null`s. The children
    /// of node k (from 0) have places 2k + 1 and 2k + 2, so any increasing places with place k at
    /// most 2k form a tree, and the resolver states just that as a range and a condition.
    TreePlace,
}

impl Field {
    pub fn range(&self) -> Option<&RangeExpr> {
        match &self.domain {
            Domain::Number { range, .. } => Some(range),
            Domain::Text(_) => None,
        }
    }

    /// Whether its value follows from those before it.
    pub fn is_derived(&self) -> bool {
        self.range().is_some_and(|range| range.exact().is_some())
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.domain {
            Domain::Number { .. } => None,
            Domain::Text(pattern) => Some(pattern),
        }
    }

    /// `None` for a text.
    pub fn format(&self) -> Option<Format> {
        match self.domain {
            Domain::Number { format, .. } => Some(format),
            Domain::Text(_) => None,
        }
    }

    pub fn places(&self) -> u32 {
        match self.format() {
            Some(Format::Places(places)) => places,
            _ => 0,
        }
    }

    pub fn is_printed(&self) -> bool {
        self.visibility == Visibility::Printed
    }
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    /// The root is its own parent.
    pub parent: GroupId,
    pub place: Place,
    pub kind: GroupKind,
    /// How many rows it has in each row of its parent.
    pub count: RangeExpr,
    /// One row, in order. Whatever an item mentions comes before it.
    pub body: Vec<Item>,
    /// The fields directly in it.
    pub fields: Vec<FieldId>,
    /// The groups directly in it.
    pub children: Vec<GroupId>,
    /// What stands between the elements of a list, if it is not just any blanks.
    pub separator: Option<String>,
    /// The list's name, for messages; empty for a block.
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum GroupKind {
    Root,
    Repeat {
        until: Option<String>,
    },
    List,
    /// A list whose first field is a [`Visibility::TreePlace`].
    BinaryTree,
    Arm,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Field(FieldId),
    Group(GroupId),
    /// Exactly one of these arms has a row.
    OneOf(Vec<GroupId>),
    /// Stands as early as what it mentions allows.
    Where(ConditionId),
    Do(ActionId),
    /// Fixed text. In a function's arguments it is JSON.
    Word(String),
    /// No blank stands between the items on either side.
    Join,
    EndLine,
    OpenTuple,
    CloseTuple,
}

/// One conjunct of a `where`. It holds in every row of its group.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub test: Expr,
    pub group: GroupId,
    pub span: Span,
    /// What is wrong when it is false, for one that no `where` spells out.
    pub complaint: Option<String>,
    /// How to introduce the value of each of its nested `for`s, as in `k = `.
    pub loops: Vec<String>,
}

impl Spec {
    /// Whether `inner` is `outer` or lies inside it.
    pub(super) fn is_within(&self, mut inner: GroupId, outer: GroupId) -> bool {
        while inner > outer {
            inner = self.groups[inner].parent;
        }
        inner == outer
    }

    /// The groups on the way down from `outer`, which is left out, to `inner`.
    pub(super) fn path(&self, outer: GroupId, mut inner: GroupId) -> Vec<GroupId> {
        let mut path = Vec::new();
        while inner > outer {
            path.push(inner);
            inner = self.groups[inner].parent;
        }
        path.reverse();
        path
    }

    pub(super) fn is_arm(&self, group: GroupId) -> bool {
        self.groups[group].kind == GroupKind::Arm
    }

    /// The fixed word that an alternative starts with.
    pub(super) fn first_word(&self, arm: GroupId) -> Option<&str> {
        let mut items = self.groups[arm].body.iter();
        match items.find(|it| !matches!(it, Item::Where(_)))? {
            Item::Word(word) => Some(word),
            _ => None,
        }
    }

    /// Whether the column has an element only for those rows that take some alternative.
    pub(super) fn is_of_arm(&self, column: &ColumnRef) -> bool {
        column.path.get(1).is_some_and(|&it| self.is_arm(it))
    }

    /// The field that holds the shape of the `bintree` whose values this field holds.
    pub(super) fn tree_places(&self, values: FieldId) -> Option<FieldId> {
        let group = &self.groups[self.fields[values].group];
        (group.kind == GroupKind::BinaryTree).then(|| group.fields[0])
    }

    pub(super) fn source_of(&self, span: Span) -> &str {
        &self.source[span.start..span.end]
    }
}
