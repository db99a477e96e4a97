//! Which values an input has, and in what order.
//!
//! Each source of a layout leaves open what its words do, as [`Form::Either`] or [`Form::Line`].
//! Then [`readings`] lists the ways to close those, and [`fit`] takes the first that reads the samples.

pub mod arguments;
pub mod fit;
pub mod naming;
pub mod picture;
pub mod prose;
pub mod queries;
pub mod readings;

use super::formula::chains::split_name;
use super::formula::term::Term::{self, *};

/// In a count, the name of the row's number, from 1.
pub const ROW: &str = "#row";

#[derive(Clone, Debug)]
pub struct Node {
    pub form: Form,
    pub starts_line: Clue,
}

/// What the words suggest, until a sample shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Likely(bool),
    Seen(bool),
}

#[derive(Clone, Debug)]
pub enum Form {
    Field(Field),
    Word(String),
    Repeat(Repeat),
    /// The values of a JSON array that differ in meaning.
    Tuple(Vec<Node>),
    OneOf(Vec<Vec<Node>>),
    /// Readings of one part, the likeliest first.
    Either(Vec<Vec<Node>>),
    /// A line of which nothing is known.
    Line,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// What the statement calls it, with [`Dots`] for each subscript that runs. It may have no name, or two.
    pub names: Vec<Term>,
    /// For letters that stand together, how many.
    pub length: Option<Term>,
    pub kind: Option<Kind>,
    /// Its values in the samples.
    pub seen: Vec<String>,
    /// Which of the lines that the sentences describe has it.
    pub part: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Text,
    Bool,
}

#[derive(Clone, Debug)]
pub struct Repeat {
    pub count: Count,
    /// The subscript of the first row.
    pub first: i128,
    pub body: Vec<Node>,
    pub is_vertical: Clue,
    /// Its numbers of rows in the samples.
    pub seen: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    Known(Term),
    /// To be found among the earlier values.
    Unknown,
    /// Rows run to the end of the file, or to this last line.
    ToEnd(Option<String>),
    /// A function's argument, which shows its own length. This is how a spec opens it.
    Own(&'static str),
}

impl Clue {
    pub fn get(self) -> bool {
        matches!(self, Clue::Likely(true) | Clue::Seen(true))
    }
}

impl Node {
    pub fn new(form: Form) -> Node {
        Node {
            form,
            starts_line: Clue::Likely(false),
        }
    }

    pub fn field(name: Option<Term>, length: Option<Term>) -> Node {
        let (names, kind) = (Vec::from_iter(name), length.as_ref().map(|_| Kind::Text));
        Node::new(Form::Field(Field {
            names,
            length,
            kind,
            ..Field::default()
        }))
    }

    pub fn repeat(count: Count, first: i128, body: Vec<Node>, is_vertical: bool) -> Node {
        let is_vertical = Clue::Likely(is_vertical);
        Node::new(Form::Repeat(Repeat {
            count,
            first,
            body,
            is_vertical,
            seen: Vec::new(),
        }))
    }

    pub fn on_new_line(self) -> Node {
        Node {
            starts_line: Clue::Likely(true),
            ..self
        }
    }

    /// The runs of nodes right inside it.
    pub fn bodies(&self) -> &[Vec<Node>] {
        match &self.form {
            Form::Repeat(Repeat { body, .. }) | Form::Tuple(body) => std::slice::from_ref(body),
            Form::OneOf(bodies) | Form::Either(bodies) => bodies,
            _ => &[],
        }
    }
}

/// Makes the nodes one line.
pub fn line(mut nodes: Vec<Node>) -> Vec<Node> {
    nodes
        .iter_mut()
        .take(1)
        .for_each(|it| it.starts_line = Clue::Likely(true));
    nodes
}

pub fn fields(nodes: &[Node]) -> Vec<&Field> {
    let each = nodes.iter().flat_map(|node| match &node.form {
        Form::Field(field) => vec![field],
        _ => node.bodies().iter().flat_map(|it| fields(it)).collect(),
    });
    each.collect()
}

pub fn for_each_field(nodes: &mut [Node], change: &mut impl FnMut(&mut Field)) {
    for node in nodes {
        match &mut node.form {
            Form::Field(field) => change(field),
            Form::Repeat(Repeat { body, .. }) | Form::Tuple(body) => for_each_field(body, change),
            Form::OneOf(bodies) | Form::Either(bodies) => {
                bodies.iter_mut().for_each(|it| for_each_field(it, change))
            }
            Form::Word(_) | Form::Line => {}
        }
    }
}

/// Whether a subscript is a letter that stands for any row.
pub fn is_index(subscript: &Term) -> bool {
    matches!(subscript, Name(name, none) if none.is_empty() && ["i", "j", "k", "l"].contains(&&**name))
}

/// How well a name in a sentence fits a field's, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// As `a` fits `a_1`.
    Family,
    /// As `a_1` fits `a_i`.
    Element,
    /// As `ai` fits `a_i`.
    Unmarked,
    OtherCase,
}

/// How `used` fits `declared`, and those of its subscripts that pick a row or a letter.
pub fn refers(used: &Term, declared: &Term) -> Option<(Fit, Vec<Term>)> {
    let (Name(name, subscripts), Name(own, pattern)) = (used, declared) else {
        return None;
    };
    let compare = |subscripts: &[Term]| {
        let (mut fit, mut picks) = (Fit::Exact, Vec::new());
        for place in 0..subscripts.len().max(pattern.len()) {
            match (subscripts.get(place), pattern.get(place)) {
                (used, Some(Dots) | None) => {
                    let is_one = used.is_some_and(|it| *it != Dots && !it.names().any(is_index));
                    fit = fit.max(if is_one { Fit::Element } else { Fit::Exact });
                    picks.extend(used.cloned());
                }
                (Some(used), own) if Some(used) == own || is_index(used) || *used == Dots => {}
                (None, _) => fit = fit.max(Fit::Family),
                _ => return None,
            }
        }
        Some((fit, picks))
    };
    match split_name(used) {
        Some((_, parted)) if name == own && subscripts != pattern && !subscripts.is_empty() => {
            compare(&parted)
        }
        _ if name == own => compare(subscripts),
        Some((base, parted)) if base == *own && subscripts.is_empty() && !pattern.is_empty() => {
            compare(&parted).map(|it| (Fit::Unmarked, it.1))
        }
        _ if name.eq_ignore_ascii_case(own) => compare(subscripts).map(|it| (Fit::OtherCase, it.1)),
        // `a_1` for `a1`
        _ => split_name(declared)
            .filter(|it| pattern.is_empty() && it.0 == *name && it.1 == *subscripts)
            .map(|_| (Fit::Unmarked, Vec::new())),
    }
}
