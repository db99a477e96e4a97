//! The lengths that need a name although the input does not print them.

use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::{Count, Form, Node, fields, is_index, refers};
use crate::statement::sentence::kind;

/// Each such name with that of a value which it measures, and the facts that tie new names to their lengths.
pub fn hidden(layout: &[Node], facts: &[&Term]) -> (Vec<(Term, String)>, Vec<Term>) {
    let declared: Vec<&Term> = fields(layout)
        .into_iter()
        .flat_map(|it| &it.names)
        .collect();
    let is_declared =
        |name: &Term| declared.iter().any(|it| refers(name, it).is_some()) || kind(name) == "nodes";
    let measured = |term: &Term| match term.parts() {
        ("len" | "abs", [name]) if kind(name) == "nodes" => Some("node".to_owned()),
        ("len" | "abs", [name]) if is_declared(name) => Some(kind(name).to_owned()),
        _ => None,
    };
    let (mut lets, mut ties, mut fixed) = (Vec::<(Term, String)>::new(), Vec::new(), Vec::new());
    for fact in facts {
        let ("==", [a, b]) = fact.parts() else {
            continue;
        };
        for (length, other) in [(a, b), (b, a)] {
            let Some(owner) = measured(length) else {
                continue;
            };
            let name = other.without_offset().0;
            fixed.extend(measured(name).is_none().then_some(length));
            if matches!(name, Name(_, none) if none.is_empty()) && !is_declared(name) {
                lets.push((name.clone(), owner));
            }
        }
    }
    // A list cannot mention its own length, and the rows of a matrix share theirs.
    let bounding = facts.iter().filter_map(|fact| match fact.parts() {
        ("<=" | "<", [value @ Name(..), bound]) if is_declared(value) && !is_index(value) => bound
            .all()
            .into_iter()
            .find(|it| matches!(it.parts(), ("len", [Name(_, none)]) if none.is_empty()))
            .cloned(),
        _ => None,
    });
    for length in bounding
        .chain(layout.iter().filter_map(row_length))
        .collect::<Vec<_>>()
    {
        let is_same = |it: &Term| {
            measured(it) == measured(&length)
                && it
                    .names()
                    .zip(length.names())
                    .all(|pair| matches!(pair, (Name(_, a), Name(_, b)) if a.len() == b.len()))
        };
        let is_free = |name: &Term| {
            !is_declared(name)
                && facts.iter().all(|it| it.names().all(|it| it != name))
                && lets.iter().all(|it| it.0 != *name)
        };
        let is_tied = fixed.iter().any(|it| is_same(it))
            || ties.iter().any(|it: &Term| is_same(&it.parts().1[0]));
        if !is_tied
            && let Some(name) = ["n", "m", "w", "len1", "len2"]
                .map(Term::name)
                .into_iter()
                .find(is_free)
            && let Some(owner) = measured(&length)
        {
            ties.push(Term::call("==", [length, name.clone()]));
            lets.push((name, owner));
        }
    }
    (lets, ties)
}

/// The length of a row, if the node is a list of lists that are equally long in each sample.
fn row_length(node: &Node) -> Option<Term> {
    let Form::Repeat(outer) = &node.form else {
        return None;
    };
    let [
        Node {
            form: Form::Repeat(inner),
            ..
        },
    ] = &outer.body[..]
    else {
        return None;
    };
    let mut lengths = &inner.seen[..];
    let is_even = |&rows: &usize| {
        lengths
            .split_off(..rows)
            .is_some_and(|it| it.iter().all(|len| *len == it[0]))
    };
    let name = kind(fields(&inner.body).first()?.names.first()?);
    (matches!(inner.count, Count::Own(_)) && outer.seen.iter().all(is_even))
        .then(|| Term::call("len", [Name(name.to_owned(), vec![Term::name("i")])]))
}
