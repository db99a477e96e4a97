//! A spec as it was written, before names are resolved.

use regex_syntax::hir::Hir;

use crate::spec::int::Int;
use crate::spec::model::{Operator, Span};

pub struct Document {
    pub function: Option<Name>,
    pub body: Vec<Statement>,
}

#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

pub enum Statement {
    Line(Vec<Part>),
    Keep(Action),
    Assume(String),
    Repeat {
        count: Range,
        body: Vec<Statement>,
        until: Option<String>,
        span: Span,
    },
    OneOf {
        arms: Vec<Vec<Statement>>,
        span: Span,
    },
}

/// What stands between two commas of a line or a tuple.
pub enum Part {
    /// A tuple's element may have no name.
    Fields {
        names: Vec<Name>,
        kind: Kind,
        printed: bool,
    },
    Word(String, Span),
    Where(Term),
    Then(Action),
    Join(Span),
}

pub struct Action {
    /// What is assigned to, or what is called.
    pub name: Name,
    pub form: ActionForm,
    pub span: Span,
}

pub enum ActionForm {
    Call(Vec<Term>),
    /// Perhaps at an index.
    Assign(Option<Term>, Range),
}

pub struct Kind {
    pub form: Form,
    pub span: Span,
}

pub enum Form {
    /// A number in any one of these ranges.
    Number(Vec<Range>),
    Bool,
    Char(Regex),
    Text(Regex),
    List {
        style: ListStyle,
        element: Box<Kind>,
        /// What follows each element: `where` and `then`.
        tail: Vec<Part>,
        count: Range,
        separator: Option<String>,
    },
    OrNull(Box<Kind>),
    Tuple(Vec<Part>),
    From(Term),
}

#[derive(Clone, Copy, PartialEq)]
pub enum ListStyle {
    Plain,
    Linked,
    BinaryTree,
}

/// `lo..hi`, or one value.
#[derive(Clone)]
pub struct Range {
    pub lo: Term,
    pub hi: Option<Term>,
}

impl Range {
    pub fn span(&self) -> Span {
        self.lo.span.to(self.hi.as_ref().unwrap_or(&self.lo).span)
    }
}

/// In `hir`, the count `{FIRST_COUNT + k}` stands for `counts[k]`.
pub struct Regex {
    pub hir: Hir,
    pub counts: Vec<Range>,
}

impl Regex {
    pub const FIRST_COUNT: u32 = 2;
}

#[derive(Clone)]
pub struct Term {
    pub shape: Box<Shape>,
    pub span: Span,
}

#[derive(Clone)]
pub enum Shape {
    /// The value times 10^`places`.
    Number {
        scaled: Int,
        places: u32,
    },
    Text(String),
    Name(String),
    List(Vec<Term>),
    Tuple(Vec<Term>),
    Negate(Term),
    Not(Term),
    Binary(Operator, Term, Term),
    /// `value in list`, `text in text` or `value in lo..hi`.
    In(Term, Range),
    Index(Term, Term),
    Slice(Term, Range),
    /// Leftwards if true.
    Shift(Term, Term, bool),
    Call(Name, Vec<Term>),
    /// Over `lo..hi` or over a list.
    For {
        body: Term,
        variable: Name,
        source: Range,
    },
}
