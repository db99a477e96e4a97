//! The layout of a function's arguments, from their values in the examples.

use serde_json::Value;

use super::{Count, Field, Form, Kind, Node, is_index};
use crate::statement::formula::chains::with_elements;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::samples::Calls;
use crate::statement::sentence::Sentence;

/// An inner list that is longer than this is no tuple, unless its parts have names.
const WIDEST_TUPLE: usize = 4;

/// `None` if an argument holds what no spec can, such as an object.
pub fn layout(calls: &Calls, sentences: &[Sentence]) -> Option<Vec<Node>> {
    let facts: Vec<&Term> = sentences.iter().flat_map(|it| &it.facts).collect();
    let has_nodes = facts
        .iter()
        .flat_map(|it| it.names())
        .any(|it| matches!(it, Name(name, _) if name == "node" || name == "nodes"));
    let is_tree = sentences.iter().any(|it| it.text.contains("tree"));
    let each = calls.parameters.iter().enumerate().map(|(place, name)| {
        let values: Vec<&Value> = calls.arguments.iter().map(|it| &it[place]).collect();
        let stem = name
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .to_lowercase();
        let opening = match &*stem {
            _ if stem.contains("root")
                || has_nodes && is_tree && ["p", "q", "tree", "trees"].contains(&&*stem) =>
            {
                "bintree["
            }
            _ if stem.contains("head") && stem.len() < 6
                || has_nodes && ["l", "list", "poly"].contains(&&*stem) =>
            {
                "linked["
            }
            _ => "[",
        };
        Some(
            Argument {
                name,
                opening,
                facts: &facts,
            }
            .node(&values, &[])?
            .on_new_line(),
        )
    });
    each.collect()
}

struct Argument<'a> {
    name: &'a str,
    opening: &'static str,
    facts: &'a [&'a Term],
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
        let inner = |last: Term| [subscripts, &[last]].concat();
        if let Some(names) = self.tuple(&lists, subscripts.len()) {
            let parts = names.into_iter().enumerate().map(|(place, name)| {
                let column: Vec<&Value> = lists.iter().map(|it| &it[place]).collect();
                let mut node = self.node(&column, &inner(Term::integer(place as i128)))?;
                if let (Form::Field(field), Some(Name(base, own))) = (&mut node.form, name) {
                    field.names.push(Name(
                        base,
                        own.into_iter()
                            .map(|it| if is_index(&it) { Dots } else { it })
                            .collect(),
                    ));
                }
                Some(node)
            });
            return Some(Node::new(Form::Tuple(parts.collect::<Option<_>>()?)));
        }
        let is_tree = self.opening == "bintree[";
        let present =
            |list: &&'_ Vec<Value>| list.iter().filter(|it| !(is_tree && it.is_null())).count();
        let elements: Vec<&Value> = lists
            .iter()
            .copied()
            .flatten()
            .filter(|it| !(is_tree && it.is_null()))
            .collect();
        let opening = if elements.first().is_some_and(|it| it.is_array()) {
            "["
        } else {
            self.opening
        };
        let mut node = Node::repeat(
            Count::Own(opening),
            0,
            vec![self.node(&elements, &inner(Dots))?],
            false,
        );
        if let Form::Repeat(repeat) = &mut node.form {
            repeat.seen = lists.iter().map(present).collect();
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
            (self.opening != "[" && !subscripts.is_empty())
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

    /// The names of the parts, if these lists are tuples: `edges[i] = [u, v]`, or all of one short length.
    fn tuple(&self, lists: &[&Vec<Value>], depth: usize) -> Option<Vec<Option<Term>>> {
        let width = Some(lists[0].len())
            .filter(|&width| width > 1 && lists.iter().all(|it| it.len() == width))?;
        let is_own = |term: &Term| matches!(term, Name(name, subscripts) if name == self.name && subscripts.len() == depth && subscripts.iter().all(is_index));
        let is_length = |term: &Term| matches!(term.parts(), ("len", [of]) if with_elements(of).elements().iter().any(is_own));
        let named = self.facts.iter().find_map(|fact| match fact.parts() {
            ("==", [own, parts]) if is_own(&with_elements(own)) && matches!(parts.parts(), ("array" | "tuple", parts) if parts.len() == width) => {
                Some(parts.parts().1.iter().cloned().map(Some).collect())
            }
            _ => None,
        });
        let lengths: Vec<_> = self
            .facts
            .iter()
            .filter(|it| it.all().into_iter().any(is_length))
            .collect();
        let is_fixed = lengths.iter().all(|it| {
            matches!(it.parts().0, "==" | "among")
                && it.all().iter().any(|it| it.small() == Some(width as i128))
        });
        let is_mixed = lists[0]
            .iter()
            .any(|it| it.is_string() != lists[0][0].is_string());
        let is_indexed = self.facts.iter().flat_map(|it| it.names()).any(|it| matches!(it, Name(name, subscripts) if name == self.name && subscripts.get(depth).is_some_and(|it| it.small().is_some())));
        let is_likely = width <= WIDEST_TUPLE
            && is_fixed
            && (depth > 0 && (!lengths.is_empty() || !self.has_row_length())
                || is_indexed && !lengths.is_empty())
            || is_mixed;
        named
            .or(is_likely.then(|| vec![None; width]))
            .filter(|_| self.opening == "[")
    }

    /// Whether the statement speaks of the length of its first row, as of a matrix.
    fn has_row_length(&self) -> bool {
        let is_row = |term: &Term| matches!(term, Name(name, subscripts) if name == self.name && subscripts.len() == 1);
        (self.facts.iter().flat_map(|it| it.all())).any(|it| matches!(it.parts(), ("len", [of]) if with_elements(of).elements().iter().any(is_row)))
    }
}
