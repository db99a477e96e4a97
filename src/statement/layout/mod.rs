//! Which values an input has, and in what order.
//!
//! Each source of a layout leaves open what its words do, as [`Form::Either`] or [`Form::Line`].
//! Then [`search`] closes those in the way that fits the samples best.

pub mod arguments;
mod fit;
pub mod names;
mod picture;
pub mod program;
mod prose;
mod queries;
mod search;

use super::formula::term::Term;

/// In a count, the name of the row's number, from 1.
pub const ROW: &str = "#row";

#[derive(Clone, Debug)]
pub struct Node {
    pub form: Form,
    pub starts_line: Clue,
    /// Whether a blank line stands before it wherever the samples have it.
    pub follows_blank: Option<bool>,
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
    /// What the statement calls it, with [`Term::Dots`] for each subscript that runs. It may have no name, or two.
    pub names: Vec<Term>,
    /// For letters that stand together, how many.
    pub length: Option<Term>,
    pub kind: Option<Kind>,
    /// Its values in the samples.
    pub seen: Vec<String>,
    /// The earlier values that were its length wherever the samples have it, the nearest first.
    pub lengths: Option<Vec<Term>>,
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

impl Field {
    /// Whether a name in a sentence may mean it.
    pub fn is_called(&self, name: &Term) -> bool {
        let is_its_line = self
            .part
            .is_some_and(|part| name.head() == format!("#{part}"));
        let is_its_nodes =
            name.head() == "nodes" && self.names.iter().any(|it| it.head() == "node");
        is_its_line
            || is_its_nodes
            || self
                .names
                .iter()
                .any(|it| names::refers(name, it).is_some())
    }
}

impl Repeat {
    /// Whether its rows are whole lines.
    pub fn is_block(&self) -> bool {
        self.is_vertical.get() || self.body.iter().skip(1).any(|it| it.starts_line.get())
    }
}

impl Count {
    /// How many words the line has that ends the rows.
    fn last_words(&self) -> usize {
        match self {
            Count::ToEnd(Some(line)) => line.split_whitespace().count(),
            _ => 0,
        }
    }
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
            follows_blank: None,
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

    /// Whether it may be nothing at all.
    fn is_optional(&self) -> bool {
        matches!(&self.form, Form::Either(choices) if choices.iter().any(Vec::is_empty))
    }

    /// Whether it is most likely nothing at all.
    fn is_unlikely(&self) -> bool {
        matches!(&self.form, Form::Either(choices) if choices[0].is_empty())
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
