//! Closes what a layout leaves open, in every way, the likeliest first.

use std::ops::ControlFlow::{self, Continue};

use super::{Count, Form, Kind, Node, Repeat, line};
use crate::statement::formula::term::Term;

/// The most values on a line of which nothing is known.
const WIDEST: usize = 8;

/// Gives `try_it` each reading, until it breaks.
pub fn each<T>(
    layout: &[Node],
    ending: Option<&Count>,
    try_it: &mut dyn FnMut(Vec<Node>) -> ControlFlow<T>,
) -> ControlFlow<T> {
    Closer { ending }.close(layout, &[], Vec::new(), try_it)
}

/// Layouts for an input of which the words have told nothing.
pub fn guesses() -> Vec<Vec<Node>> {
    let (one, rows) = (
        || Node::new(Form::Line).on_new_line(),
        |body| Node::repeat(Count::Unknown, 1, body, true).on_new_line(),
    );
    vec![
        vec![one()],
        vec![one(), rows(vec![one()])],
        vec![one(), one()],
        vec![rows(vec![one()])],
        vec![one(), one(), one()],
        vec![one(), rows(vec![one(), one()])],
        vec![one(), one(), rows(vec![one()])],
        vec![one(), rows(vec![one()]), one()],
        vec![one(), rows(vec![one()]), rows(vec![one()])],
    ]
}

struct Closer<'a> {
    /// How rows may end that nothing counts.
    ending: Option<&'a Count>,
}

impl Closer<'_> {
    /// `outer` are the names of the single values around, and `done` the nodes so far.
    fn close<T>(
        &self,
        open: &[Node],
        outer: &[Term],
        mut done: Vec<Node>,
        then: &mut dyn FnMut(Vec<Node>) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let Some((node, rest)) = open.split_first() else {
            return then(done);
        };
        let singles = || {
            let own = done.iter().filter_map(|node| match &node.form {
                Form::Field(field) if field.kind != Some(Kind::Text) => {
                    field.names.first().cloned()
                }
                _ => None,
            });
            outer.iter().cloned().chain(own).collect::<Vec<_>>()
        };
        let choices = match &node.form {
            Form::Either(choices) => choices.clone(),
            Form::Line => unknown_lines(),
            Form::Repeat(repeat) => {
                let (singles, is_last) = (singles(), rest.is_empty() && outer.is_empty());
                for count in self.counts(repeat, &singles, is_last) {
                    self.close(&repeat.body, &singles, Vec::new(), &mut |body| {
                        let form = Form::Repeat(Repeat {
                            count: count.clone(),
                            body,
                            ..repeat.clone()
                        });
                        self.close(
                            rest,
                            outer,
                            [&done[..], &[Node { form, ..*node }]].concat(),
                            then,
                        )
                    })?;
                }
                return Continue(());
            }
            _ => {
                let mut node = node.clone();
                // A count needs a name to find its value by.
                if let Form::Field(field) = &mut node.form
                    && field.names.is_empty()
                {
                    field
                        .names
                        .push(Term::name(&format!("#{}.{}", outer.len(), done.len())));
                }
                done.push(node);
                return self.close(rest, outer, done, then);
            }
        };
        choices.into_iter().try_for_each(|choice| {
            let choice = if node.starts_line.get() {
                line(choice)
            } else {
                choice
            };
            self.close(&[&choice[..], rest].concat(), outer, done.clone(), then)
        })
    }

    fn counts(&self, repeat: &Repeat, singles: &[Term], is_last: bool) -> Vec<Count> {
        if repeat.count != Count::Unknown {
            return vec![repeat.count.clone()];
        }
        // The last value before the rows is likeliest to count them, and the first to count a list.
        let mut singles = singles.to_vec();
        if repeat.is_vertical.get() || singles.len() > 3 {
            singles.reverse();
        }
        let counts = [0, -1].into_iter().flat_map(|offset| {
            singles
                .iter()
                .take(6)
                .map(move |it| Count::Known(it.plus(offset)))
        });
        let to_end = self
            .ending
            .filter(|_| is_last && repeat.is_vertical.get())
            .cloned();
        to_end.into_iter().chain(counts).collect()
    }
}

pub fn unknown_lines() -> Vec<Vec<Node>> {
    let value = || Node::field(None, None);
    let list = || Node::repeat(Count::Unknown, 1, vec![value()], false);
    let fixed = (2..=WIDEST).map(|count| vec![value(); count]);
    [vec![value()], vec![list()]]
        .into_iter()
        .chain(fixed)
        .chain([vec![value(), list()]])
        .collect()
}
