//! The layout of a function's arguments, from their values in the examples.

use serde_json::Value;

use super::names::running;
use super::{Count, Field, Form, Kind, Node};
use crate::statement::formula::sequences::with_elements;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::samples::Calls;
use crate::statement::sentence::{Cue, Sentence};

/// An inner list that is longer than this is no tuple, unless its parts have names.
const WIDEST_TUPLE: usize = 4;
const LIST: &str = "[";
const TREE: &str = "bintree[";
const LINKED: &str = "linked[";

/// `None` if an argument holds what no spec can, such as an object.
pub fn layout(calls: &Calls, sentences: &[Sentence]) -> Option<Vec<Node>> {
    let facts: Vec<Term> = sentences
        .iter()
        .flat_map(|it| &it.facts)
        .map(with_elements)
        .collect();
    let mentions = sentences.iter().flat_map(|it| &it.cues).filter_map(|it| {
        if let Cue::Mention(names) = it {
            Some(names)
        } else {
            None
        }
    });
    let arrays: Vec<&[Term]> = mentions
        .filter(|it| is_array_of_names(it))
        .map(Term::arguments)
        .collect();
    let has_nodes = facts
        .iter()
        .any(|it| it.contains(|it| matches!(it.head(), "node" | "nodes")));
    let has_tree = sentences.iter().any(|it| it.text.contains("tree"));
    let each = calls.parameters.iter().enumerate().map(|(place, name)| {
        let values: Vec<&Value> = calls.arguments.iter().map(|it| &it[place]).collect();
        let argument = Argument {
            name,
            opening: opening(name, has_nodes, has_tree),
            facts: &facts,
            arrays: &arrays,
        };
        Some(argument.node(&values, &[])?.on_new_line())
    });
    each.collect()
}

fn is_array_of_names(term: &Term) -> bool {
    matches!(term.parts(), ("array" | "tuple", parts) if parts.iter().all(|it| matches!(it, Name(..))))
}

/// The examples show a tree or a linked list as an array, so only its name tells it.
fn opening(name: &str, has_nodes: bool, has_tree: bool) -> &'static str {
    match &*name
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .to_lowercase()
    {
        stem if stem.contains("root") => TREE,
        "p" | "q" | "tree" | "trees" if has_nodes && has_tree => TREE,
        "head" | "heada" | "headb" => LINKED,
        "l" | "list" | "lists" | "poly" if has_nodes || name == "lists" => LINKED,
        _ => LIST,
    }
}

struct Argument<'a> {
    name: &'a str,
    opening: &'static str,
    facts: &'a [Term],
    /// Each `[u, v]` that stands alone in a sentence.
    arrays: &'a [&'a [Term]],
}

impl Argument<'_> {
    /// For the values that lie at these subscripts.
    fn node(&self, values: &[&Value], subscripts: &[Term]) -> Option<Node> {
        let Some(lists) = values
            .iter()
            .map(|it| it.as_array())
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())
        else {
            return self.field(values, subscripts);
        };
        if let Some(names) = self.tuple(&lists, subscripts.len()) {
            let parts = names.iter().enumerate().map(|(place, name)| {
                let column: Vec<&Value> = lists.iter().map(|it| &it[place]).collect();
                let mut node = self.node(
                    &column,
                    &[subscripts, &[Term::integer(place as i128)]].concat(),
                )?;
                if let (Form::Field(field), Name(..)) = (&mut node.form, name) {
                    field.names.push(running(name));
                }
                Some(node)
            });
            return Some(Node::new(Form::Tuple(parts.collect::<Option<_>>()?)));
        }
        let is_present = |value: &&Value| !(self.opening == TREE && value.is_null());
        let elements: Vec<&Value> = lists.iter().copied().flatten().filter(is_present).collect();
        let opening = if elements.first().is_some_and(|it| it.is_array()) {
            LIST
        } else {
            self.opening
        };
        let element = self.node(&elements, &[subscripts, &[Dots]].concat())?;
        let mut node = Node::repeat(Count::Own(opening), 0, vec![element], false);
        if let Form::Repeat(repeat) = &mut node.form {
            repeat.seen = lists
                .iter()
                .map(|it| it.iter().filter(is_present).count())
                .collect();
        }
        Some(node)
    }

    fn field(&self, values: &[&Value], subscripts: &[Term]) -> Option<Node> {
        let kinds = values.iter().map(|value| match value {
            Value::Number(number) => Some((Kind::Number, number.to_string())),
            Value::String(text) => Some((Kind::Text, text.clone())),
            Value::Bool(truth) => Some((Kind::Bool, truth.to_string())),
            _ => None,
        });
        let (kinds, seen): (Vec<Kind>, Vec<String>) = kinds.collect::<Option<_>>()?;
        let kind = kinds.first().copied().unwrap_or(Kind::Number);
        let mut names = vec![Name(self.name.to_owned(), subscripts.to_vec())];
        names.extend(
            (self.opening != LIST && !subscripts.is_empty())
                .then(|| Name("node".to_owned(), vec![Dots])),
        );
        let field = Field {
            names,
            kind: Some(kind),
            seen,
            ..Field::default()
        };
        kinds
            .iter()
            .all(|it| *it == kind)
            .then(|| Node::new(Form::Field(field)))
    }

    /// The names of the parts, if these lists are tuples. A part that has none has [`Dots`].
    fn tuple(&self, lists: &[&Vec<Value>], depth: usize) -> Option<Vec<Term>> {
        let width = lists[0].len();
        (self.opening == LIST && width > 1 && lists.iter().all(|it| it.len() == width))
            .then_some(())?;
        let named = self.facts.iter().find_map(|fact| match fact.parts() {
            ("==", [own, parts])
                if self.is_at(own, depth) && matches!(parts.head(), "array" | "tuple") =>
            {
                Some(parts.arguments())
            }
            _ => None,
        });
        if let Some(names) = named.filter(|it| it.len() == width) {
            return Some(names.to_vec());
        }
        let is_mixed = lists[0]
            .iter()
            .any(|it| it.is_string() != lists[0][0].is_string());
        let is_compared = |name: &Term| {
            self.facts
                .iter()
                .any(|it| it.order().is_some() && it.contains(|it| it.head() == name.head()))
        };
        let loose = self
            .arrays
            .iter()
            .find(|it| it.len() == width && it.iter().all(is_compared));
        let is_tuple =
            is_mixed || self.is_short_and_fixed(width, depth) || loose.is_some() && depth > 0;
        is_tuple.then(|| loose.map_or(vec![Dots; width], |it| it.to_vec()))
    }

    /// Whether the term is any of its lists at this depth.
    fn is_at(&self, term: &Term, depth: usize) -> bool {
        term.head() == self.name
            && term.subscripts().len() == depth
            && term.subscripts().iter().all(Term::is_index)
    }

    /// Rows of one short length are tuples, unless the statement lets that length vary. A whole
    /// argument is one only if its parts are named by their places.
    fn is_short_and_fixed(&self, width: usize, depth: usize) -> bool {
        let is_own = |it: &Term| it.head() == self.name && it.subscripts().len() == depth;
        let is_length =
            |it: &Term| matches!(it.parts(), ("len", [of]) if of.elements().iter().any(is_own));
        let lengths: Vec<&Term> = self
            .facts
            .iter()
            .filter(|it| it.contains(is_length))
            .collect();
        let is_fixed = lengths.iter().all(|it| {
            matches!(it.head(), "==" | "among")
                && it.contains(|it| it.small() == Some(width as i128))
        });
        let is_placed = |it: &Term| {
            it.head() == self.name
                && it
                    .subscripts()
                    .get(depth)
                    .is_some_and(|it| it.small().is_some())
        };
        let has_places = !lengths.is_empty() && self.facts.iter().any(|it| it.contains(is_placed));
        width <= WIDEST_TUPLE && is_fixed && (depth > 0 || has_places)
    }
}
