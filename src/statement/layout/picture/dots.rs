//! Makes a repeat of the values, or the lines, on both sides of dots.

use std::ops::Range;

use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::{
    Count, Field, Form, Node, ROW, Repeat, fields, for_each_field, line,
};

/// The most values, or lines, in the part that dots repeat.
const LONGEST_PERIOD: usize = 6;

/// Stands for the dots themselves, until they are replaced.
pub fn node() -> Node {
    Node::new(Form::Line)
}

fn is_dots(part: &[Node]) -> bool {
    matches!(
        part,
        [Node {
            form: Form::Line,
            ..
        }]
    )
}

/// The names in the nodes, without their subscripts.
pub fn bases(nodes: &[Node]) -> Vec<&str> {
    let mut bases: Vec<&str> = fields(nodes)
        .into_iter()
        .flat_map(|it| &it.names)
        .map(Term::head)
        .collect();
    bases.dedup();
    bases
}

/// Those of the first name.
fn subscripts(nodes: &[Node]) -> &[Term] {
    fields(nodes)
        .first()
        .and_then(|it| it.names.first())
        .map_or(&[], Term::subscripts)
}

/// Replaces each run around dots by a repeat. A part is a value of a line, or a line.
pub fn repeated(mut parts: Vec<Vec<Node>>, is_vertical: bool) -> Option<Vec<Node>> {
    parts.dedup_by(|a, b| is_dots(a) && is_dots(b));
    while let Some(dots) = parts.iter().position(|it| is_dots(it)) {
        let [first, last] = first_and_last_row(&parts, dots)?;
        let node = repeat(
            parts[first.clone()].concat(),
            &parts[last.clone()].concat(),
            is_vertical,
        )?;
        parts.splice(first.start..last.end, [vec![node]]);
    }
    Some(parts.concat())
}

fn first_and_last_row(parts: &[Vec<Node>], dots: usize) -> Option<[Range<usize>; 2]> {
    let rows = |starts: [usize; 2], len: usize| {
        let [a, b] = starts.map(|it| Some(parts.get(it..it + len)?.concat()));
        a.zip(b).filter(|(a, b)| {
            !bases(a).is_empty() && bases(a) == bases(b) && subscripts(a) != subscripts(b)
        })
    };
    let period =
        (1..=LONGEST_PERIOD.min(dots)).find(|&len| rows([dots - len, dots + 1], len).is_some())?;
    // The rows of a matrix may stand side by side with a row that has fewer subscripts.
    let go_together = |start: usize| {
        rows([start, start + period], period)
            .is_some_and(|(a, b)| subscripts(&a).len() == subscripts(&b).len())
    };
    let (mut first, mut last) = (dots - period, dots + 1);
    while first >= period && go_together(first - period) {
        first -= period;
    }
    while go_together(last) {
        last += period;
    }
    Some([first..first + period, last..last + period])
}

/// From the first row and the last.
fn repeat(mut body: Vec<Node>, last: &[Node], is_vertical: bool) -> Option<Node> {
    let (from, to) = (subscripts(&body), subscripts(last));
    let place = (0..from.len()).find(|&it| from[it] != Dots && from.get(it) != to.get(it))?;
    let (start, end) = (from[place].clone(), to.get(place)?);
    let count = match start.small() {
        Some(start) => end.plus(1 - start),
        None => Term::call("-", [end.clone(), start.clone()]).plus(1),
    };
    for_each_field(&mut body, &mut |field| let_run(field, place, &start));
    let rows = |body| {
        Node::repeat(
            Count::Known(count.clone()),
            start.small().unwrap_or(1),
            body,
            is_vertical,
        )
    };
    Some(match &body[..] {
        // Letters may stand together although they are drawn apart.
        [
            Node {
                form: Form::Field(field),
                ..
            },
        ] if !is_vertical && let [Name(base, subscripts)] = &field.names[..] => {
            let kept = subscripts
                .iter()
                .filter(|it| **it != Dots)
                .cloned()
                .collect();
            let text = Node::field(Some(Name(base.clone(), kept)), Some(count.clone()));
            Node::new(Form::Either(vec![vec![rows(body)], vec![text]]))
        }
        _ if is_vertical => {
            let triangles = triangles(&body, last);
            let body = if triangles.is_empty() {
                body
            } else {
                line(vec![Node::new(Form::Either(
                    [vec![body], triangles].concat(),
                ))])
            };
            rows(body).on_new_line()
        }
        _ => rows(body),
    })
}

/// Puts dots for the subscript that is at its `start`: the one at `place`, or the nearest after it.
fn let_run(field: &mut Field, place: usize, start: &Term) {
    if let [Name(_, subscripts)] = &mut field.names[..] {
        let (before, after) = {
            let at = place.min(subscripts.len());
            subscripts.split_at_mut(at)
        };
        if let Some(own) = after.iter_mut().chain(before).find(|it| *it == start) {
            *own = Dots;
        }
    }
}

/// The readings in which the rows get shorter or longer.
fn triangles(first: &[Node], last: &[Node]) -> Vec<Vec<Node>> {
    match (first, last) {
        (
            [
                list @ Node {
                    form: Form::Either(_),
                    ..
                },
            ],
            _,
        ) => ["-", "+"].map(|sign| vec![tapered(list, sign)]).into(),
        (
            [
                Node {
                    form: Form::Field(field),
                    ..
                },
            ],
            [
                Node {
                    form: Form::Either(_),
                    ..
                },
            ],
        ) => {
            let value = Node::field(
                field
                    .names
                    .first()
                    .map(|it| Name(it.head().to_owned(), vec![Dots, Dots])),
                None,
            );
            vec![vec![Node::repeat(
                Count::Known(Term::name(ROW)),
                1,
                vec![value],
                false,
            )]]
        }
        _ => Vec::new(),
    }
}

fn tapered(node: &Node, sign: &str) -> Node {
    let mut node = node.clone();
    match &mut node.form {
        Form::Repeat(Repeat {
            count: Count::Known(count),
            ..
        })
        | Form::Field(Field {
            length: Some(count),
            ..
        }) => {
            *count = Term::call(
                sign,
                [
                    count.plus(if sign == "-" { 1 } else { -1 }),
                    Term::name(ROW),
                ],
            );
        }
        Form::Either(choices) => choices
            .iter_mut()
            .flatten()
            .for_each(|it| *it = tapered(it, sign)),
        _ => {}
    }
    node
}
