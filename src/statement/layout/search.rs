//! Closes what a layout leaves open, in every way that the samples allow, and keeps the best.
//!
//! The readings come the likeliest first. One is dropped as soon as its start misreads a sample.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

use super::fit::{Cursor, Samples};
use super::names::refers;
use super::{Count, Form, Kind, Node, Repeat, fields, line};
use crate::statement::formula::term::Term;

/// How many nodes are tried on the samples for one layout, and for all together.
const MOST_STEPS: usize = 400;
const MOST_STEPS_IN_ALL: usize = 3000;
/// The most values on a line of which nothing is known.
const WIDEST: usize = 10;
/// How many of the earlier values may count a list.
const MOST_COUNTS: usize = 6;
/// A name that has no place is worse than a line break that was not expected.
const MISSING_NAME: usize = 3;
/// So is a way of reading that the words have not suggested.
const LEEWAY: usize = 2;

/// What may be assumed beyond the layouts themselves.
#[derive(Clone, Copy)]
pub struct Leeway<'a> {
    /// Text at the end of a line may hold blanks.
    pub has_phrases: bool,
    /// How the last rows may end, if nothing counts them.
    pub ending: Option<&'a Count>,
}

/// The reading that fits the samples and has a place for most of the `names`. Each of the `leeways` is
/// less likely than the one before.
pub fn best(
    layouts: &[Vec<Node>],
    samples: &Samples,
    leeways: &[Leeway],
    names: &[Term],
) -> Option<Vec<Node>> {
    let (mut best, mut least) = (None, usize::MAX);
    let steps = Cell::new(MOST_STEPS_IN_ALL);
    for (place, leeway) in leeways.iter().enumerate() {
        let floor = place.min(1) * LEEWAY + place;
        let start = Progress {
            done: Vec::new(),
            outer: None,
            cursors: samples.cursors(leeway.has_phrases),
            cost: floor,
        };
        for layout in layouts {
            if least <= floor {
                return best;
            }
            let search = Search {
                ending: leeway.ending,
                steps: &steps,
                last_step: steps.get().saturating_sub(MOST_STEPS),
            };
            _ = search.close(layout, start.clone(), &mut |mut reading, cost| {
                let cost = cost + MISSING_NAME * missing(names, &reading);
                if cost < least
                    && let Some(surprises) = samples.fit(&mut reading, leeway.has_phrases)
                    && cost + surprises < least
                {
                    (best, least) = (Some(reading), cost + surprises);
                }
                if least <= floor {
                    Break(())
                } else {
                    Continue(())
                }
            });
        }
    }
    best
}

fn missing(names: &[Term], reading: &[Node]) -> usize {
    let declared: Vec<&Term> = fields(reading)
        .into_iter()
        .flat_map(|it| &it.names)
        .collect();
    names
        .iter()
        .filter(|name| declared.iter().all(|it| refers(name, it).is_none()))
        .count()
}

struct Search<'a> {
    ending: Option<&'a Count>,
    /// Those that are left in all, and how many are left when this search must stop.
    steps: &'a Cell<usize>,
    last_step: usize,
}

/// How far the reading of one block has come.
#[derive(Clone)]
struct Progress<'a> {
    done: Vec<Node>,
    /// The names of the single numbers around the block, if it is not the whole input.
    outer: Option<&'a [Term]>,
    /// Where that leaves each sample, in the first row of every block around.
    cursors: Vec<Cursor<'a>>,
    /// How many of its counts are unlikely ones.
    cost: usize,
}

type Then<'a> = &'a mut dyn FnMut(Vec<Node>, usize) -> ControlFlow<()>;

impl Search<'_> {
    /// Gives `then` each reading of the block, with its cost so far.
    fn close(&self, open: &[Node], progress: Progress, then: Then) -> ControlFlow<()> {
        let Some((node, rest)) = open.split_first() else {
            return then(progress.done, progress.cost);
        };
        let choices = match &node.form {
            Form::Either(choices) => choices.clone(),
            Form::Line => unknown_lines(),
            Form::Repeat(repeat) => return self.close_repeat(node, repeat, rest, &progress, then),
            _ => return self.go_on(node.clone(), rest, progress, then),
        };
        choices.into_iter().try_for_each(|choice| {
            let choice = if node.starts_line.get() {
                line(choice)
            } else {
                choice
            };
            self.close(&[&choice[..], rest].concat(), progress.clone(), then)
        })
    }

    fn close_repeat(
        &self,
        node: &Node,
        repeat: &Repeat,
        rest: &[Node],
        progress: &Progress,
        then: Then,
    ) -> ControlFlow<()> {
        let numbers = progress.numbers();
        let is_last = rest.iter().all(Node::is_optional) && progress.outer.is_none();
        self.counts(repeat, &numbers, is_last)
            .into_iter()
            .try_for_each(|count| {
                let cursors: Option<Vec<_>> = progress
                    .cursors
                    .iter()
                    .map(|it| it.first_row(&count))
                    .collect();
                let Some(cursors) = cursors else {
                    return Continue(());
                };
                let is_unlikely = count != repeat.count
                    && matches!(&count, Count::Known(it) if it.without_offset().1 != 0);
                let cost = progress.cost + usize::from(is_unlikely);
                let inside = Progress {
                    done: Vec::new(),
                    outer: Some(&numbers),
                    cursors: cursors.into_iter().flatten().collect(),
                    cost,
                };
                self.close(&repeat.body, inside, &mut |body, cost| {
                    let form = Form::Repeat(Repeat {
                        count: count.clone(),
                        body,
                        seen: Vec::new(),
                        ..*repeat
                    });
                    self.go_on(
                        Node { form, ..*node },
                        rest,
                        Progress {
                            cost,
                            ..progress.clone()
                        },
                        then,
                    )
                })
            })
    }

    /// Adds a closed node, if the samples have it next.
    fn go_on(
        &self,
        mut node: Node,
        rest: &[Node],
        mut progress: Progress,
        then: Then,
    ) -> ControlFlow<()> {
        let Some(left) = self
            .steps
            .get()
            .checked_sub(1)
            .filter(|&it| it >= self.last_step)
        else {
            return Break(());
        };
        self.steps.set(left);
        // A count needs a name to find its value by.
        if let Form::Field(field) = &mut node.form
            && field.names.is_empty()
        {
            field.names.push(Term::name(&format!(
                "#{}.{}",
                progress.outer.map_or(0, <[Term]>::len),
                progress.done.len()
            )));
        }
        // Two lines that the words tell of may be one, but a row starts one.
        let must_start_line = node.starts_line.get() && progress.done.is_empty();
        if must_start_line && !progress.cursors.iter().all(Cursor::is_at_line_start) {
            return Continue(());
        }
        let mut tried = node.clone();
        let is_empty = matches!(&node.form, Form::Repeat(repeat) if repeat.body.is_empty());
        if is_empty
            || progress
                .cursors
                .iter_mut()
                .any(|it| it.node(&mut tried, rest.first()).is_none())
        {
            return Continue(());
        }
        progress.done.push(node);
        self.close(rest, progress, then)
    }

    fn counts(&self, repeat: &Repeat, numbers: &[Term], is_last: bool) -> Vec<Count> {
        if repeat.count != Count::Unknown {
            return vec![repeat.count.clone()];
        }
        // The last value before the rows is likeliest to count them, and the first to count a list.
        let mut numbers = numbers.to_vec();
        if repeat.is_vertical.get() || numbers.len() > 3 {
            numbers.reverse();
        }
        numbers.truncate(MOST_COUNTS);
        let counts = [0, -1]
            .into_iter()
            .flat_map(|offset| numbers.iter().map(move |it| Count::Known(it.plus(offset))));
        let to_end = self
            .ending
            .filter(|_| is_last && repeat.is_vertical.get())
            .cloned();
        to_end.into_iter().chain(counts).collect()
    }
}

impl Progress<'_> {
    /// The names of the values that could count what comes next.
    fn numbers(&self) -> Vec<Term> {
        let own = self.done.iter().filter_map(|node| match &node.form {
            Form::Field(field) if field.kind != Some(Kind::Text) => field.names.first().cloned(),
            _ => None,
        });
        self.outer
            .into_iter()
            .flatten()
            .cloned()
            .chain(own)
            .collect()
    }
}

/// The readings of a line of which nothing is known.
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

/// Layouts for an input, or the end of one, of which the words have told nothing.
pub fn guesses() -> Vec<Vec<Node>> {
    let one = || Node::new(Form::Line).on_new_line();
    let rows = |body| Node::repeat(Count::Unknown, 1, body, true).on_new_line();
    vec![
        vec![one()],
        vec![rows(vec![one()])],
        vec![one(), rows(vec![one()])],
        vec![one(), one()],
        vec![one(), one(), one()],
        vec![one(), rows(vec![one(), one()])],
        vec![one(), one(), rows(vec![one()])],
        vec![one(), rows(vec![one()]), one()],
        vec![one(), rows(vec![one()]), rows(vec![one()])],
        vec![one(), rows(vec![one(), rows(vec![one()])])],
    ]
}
