//! The layout from a picture of the input, as AtCoder draws it:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

mod dots;
mod read;

pub use read::read_line;

use super::{Count, Field, Form, Node, Repeat};
use crate::statement::formula::term::Term;

/// Names that stand for a part which is drawn elsewhere.
const PLACEHOLDERS: [&str; 9] = [
    "query",
    "case",
    "test",
    "event",
    "operation",
    "op",
    "testcase",
    "ask",
    "request",
];

/// The readings of the pictures in an Input section. `forms` are the kinds of query that its words name.
pub fn layouts(pictures: &[&str], forms: &[Vec<Node>]) -> Vec<Vec<Node>> {
    let drawn: Vec<Vec<Node>> = pictures.iter().filter_map(|it| read::picture(it)).collect();
    let mut layouts = Vec::new();
    for (place, whole) in drawn.iter().enumerate() {
        let parts = parts(&[&drawn[..place], &drawn[place + 1..]].concat(), forms);
        // A part that is drawn nowhere is left to the samples.
        let unknown = [vec![Node::new(Form::Line)]];
        layouts.push(filled(
            whole,
            if parts.is_empty() { &unknown } else { &parts },
        ));
        // "Then T test cases follow", with no placeholder.
        let cases = parts
            .into_iter()
            .map(|part| Node::repeat(Count::Unknown, 1, part, true).on_new_line());
        layouts.extend(cases.map(|cases| [&whole[..], &[cases]].concat()));
    }
    layouts.sort_by_key(|it| is_form(it));
    layouts.extend((drawn.len() > 1).then(|| drawn.concat()));
    layouts
}

/// Whether it starts with a fixed word, as a kind of query does.
fn is_form(nodes: &[Node]) -> bool {
    matches!(
        nodes.first(),
        Some(Node {
            form: Form::Word(_),
            ..
        })
    )
}

/// What the other pictures can be in a placeholder's stead: a choice of queries, or a test case.
fn parts(pictures: &[Vec<Node>], told_forms: &[Vec<Node>]) -> Vec<Vec<Node>> {
    let lines = pictures
        .iter()
        .flat_map(|it| it.chunk_by(|_, next| !next.starts_line.get()));
    let drawn_forms: Vec<Vec<Node>> = lines
        .filter(|it| is_form(it))
        .map(<[Node]>::to_vec)
        .collect();
    let [drawn, told] = [&drawn_forms[..], told_forms]
        .map(|arms| (!arms.is_empty()).then(|| vec![Node::new(Form::OneOf(arms.to_vec()))]));
    let queries = Vec::from_iter(drawn.clone().or(told.clone()));
    let cases = pictures
        .iter()
        .filter(|it| !is_form(it))
        .map(|it| filled(it, &queries));
    drawn.into_iter().chain(cases).chain(told).collect()
}

/// Lets each placeholder be any of the parts.
fn filled(nodes: &[Node], parts: &[Vec<Node>]) -> Vec<Node> {
    let fill = |node: &Node| {
        let form = match &node.form {
            Form::Field(field) if is_placeholder(field) && !parts.is_empty() => {
                Form::Either(parts.to_vec())
            }
            Form::Repeat(repeat) => Form::Repeat(Repeat {
                body: filled(&repeat.body, parts),
                ..repeat.clone()
            }),
            Form::Either(choices) => {
                Form::Either(choices.iter().map(|it| filled(it, parts)).collect())
            }
            other => other.clone(),
        };
        Node { form, ..*node }
    };
    nodes.iter().map(fill).collect()
}

fn is_placeholder(field: &Field) -> bool {
    field.names.iter().any(|it| {
        it.subscripts() == [Term::Dots] && PLACEHOLDERS.contains(&&*it.head().to_lowercase())
    })
}
