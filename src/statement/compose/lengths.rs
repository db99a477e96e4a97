//! The lengths that need a name although the input does not print them.

use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::{Count, Field, Form, Node, fields};

const SPARE_NAMES: [&str; 5] = ["n", "m", "w", "len1", "len2"];

#[derive(Default)]
pub struct Hidden {
    pub lets: Vec<Let>,
    /// The facts that tie the names which the statement lacks to their lengths.
    pub ties: Vec<Term>,
}

#[derive(Clone)]
pub struct Let {
    pub name: Term,
    /// The name of a value that it is a length of.
    pub owner: Term,
}

pub fn hidden(layout: &[Node], facts: &[&Term]) -> Hidden {
    let fields = fields(layout);
    let is_declared = |name: &Term| fields.iter().any(|it| it.is_called(name));
    let owner = |length: &Term| match length.parts() {
        ("len" | "abs", [name]) if is_declared(name) => Some(name.clone()),
        _ => None,
    };
    let (mut hidden, mut fixed) = (Hidden::default(), Vec::new());
    let equalities = facts.iter().filter_map(|fact| match fact.parts() {
        ("==", [a, b]) => Some([(a, b), (b, a)]),
        _ => None,
    });
    for (length, value) in equalities.flatten() {
        let Some(whole) = owner(length).filter(|_| owner(value.without_offset().0).is_none())
        else {
            continue;
        };
        fixed.push(length.clone());
        if let [name] = value.names().collect::<Vec<_>>()[..]
            && !is_declared(name)
            && !name.subscripts().iter().any(Term::is_index)
            && hidden.lets.iter().all(|it| it.name != *name)
        {
            hidden.lets.push(Let {
                name: name.clone(),
                owner: whole,
            });
        }
    }
    // A list cannot mention its own length, and the rows of a matrix share theirs.
    let bounding = facts.iter().filter_map(|it| length_in_bound(it, &fields));
    let alike = facts
        .iter()
        .filter(|it| it.head() == "alike")
        .flat_map(|it| it.arguments())
        .cloned();
    for length in bounding
        .chain(alike)
        .chain(layout.iter().filter_map(row_length))
    {
        let is_taken = |name: &Term| {
            is_declared(name)
                || facts.iter().any(|it| it.contains(|it| it == name))
                || hidden.lets.iter().any(|it| it.name == *name)
        };
        if !fixed.iter().any(|it| is_same(it, &length))
            && let Some(name) = SPARE_NAMES
                .map(Term::name)
                .into_iter()
                .find(|it| !is_taken(it))
            && let Some(owner) = owner(&length)
        {
            hidden
                .ties
                .push(Term::call("==", [length.clone(), name.clone()]));
            hidden.lets.push(Let { name, owner });
            fixed.push(length);
        }
    }
    hidden
}

/// As the lengths of `grid[0]` and `grid[i]` are.
fn is_same(a: &Term, b: &Term) -> bool {
    a.names()
        .zip(b.names())
        .all(|(a, b)| a.head() == b.head() && a.subscripts().len() == b.subscripts().len())
}

/// The length of a whole argument, if that is a value's upper bound.
fn length_in_bound(fact: &Term, fields: &[&Field]) -> Option<Term> {
    let [value, bound] = fact.order()?;
    let is_value = !value.is_index() && fields.iter().any(|it| it.is_called(value));
    let is_length = |it: &&Term| matches!(it.parts(), ("len", [Name(_, none)]) if none.is_empty());
    bound
        .all()
        .into_iter()
        .find(is_length)
        .filter(|_| is_value)
        .cloned()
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
    let row = Name(
        fields(&inner.body)
            .first()?
            .names
            .first()?
            .head()
            .to_owned(),
        vec![Term::name("i")],
    );
    (matches!(inner.count, Count::Own(_)) && outer.seen.iter().all(is_even))
        .then(|| Term::call("len", [row]))
}
