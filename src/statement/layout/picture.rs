//! The layout from a picture of the input, as AtCoder draws it:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use super::{Count, Form, Node, ROW, fields, for_each_field, line};
use crate::statement::formula::chains::split_name;
use crate::statement::formula::grammar;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::formula::tokens::{Notation, Token, tokens};
use crate::statement::markup::{CODE, MATH};

/// The most values, or lines, in the part that dots repeat.
const LONGEST_PERIOD: usize = 6;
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
    let drawn: Vec<Vec<Node>> = pictures.iter().filter_map(|it| read(it)).collect();
    let is_form = |line: &[Node]| matches!(line[0].form, Form::Word(_));
    let mut layouts = Vec::new();
    for (place, whole) in drawn.iter().enumerate() {
        let others: Vec<&Vec<Node>> = drawn
            .iter()
            .enumerate()
            .filter(|it| it.0 != place)
            .map(|it| it.1)
            .collect();
        let lines = others
            .iter()
            .flat_map(|it| it.chunk_by(|_, next| !next.starts_line.get()));
        let drawn_forms: Vec<Vec<Node>> = lines
            .filter(|it| is_form(it))
            .map(<[Node]>::to_vec)
            .collect();
        let one_of = |arms: &[Vec<Node>]| {
            (!arms.is_empty()).then(|| vec![Node::new(Form::OneOf(arms.to_vec()))])
        };
        let inner = others.iter().filter(|it| !is_form(it)).map(|it| {
            filled(
                it,
                &one_of(&drawn_forms)
                    .or(one_of(forms))
                    .into_iter()
                    .collect::<Vec<_>>(),
            )
        });
        let parts: Vec<Vec<Node>> = one_of(&drawn_forms)
            .into_iter()
            .chain(inner)
            .chain(one_of(forms))
            .collect();
        // A part that is drawn nowhere is left to the samples.
        let parts = if parts.is_empty() {
            vec![vec![Node::new(Form::Line)]]
        } else {
            parts
        };
        layouts.push(filled(whole, &parts));
        // "Then T test cases follow", with no placeholder.
        let cases =
            |part: &Vec<Node>| Node::repeat(Count::Unknown, 1, part.clone(), true).on_new_line();
        layouts.extend(
            parts
                .iter()
                .filter(|it| !is_dots(it))
                .map(|part| [&whole[..], &[cases(part)]].concat()),
        );
    }
    layouts.sort_by_key(|it| {
        it.first()
            .is_none_or(|first| matches!(first.form, Form::Word(_)))
    });
    layouts.extend((drawn.len() > 1).then(|| drawn.concat()));
    layouts
}

/// Lets each placeholder be any of the parts.
fn filled(nodes: &[Node], parts: &[Vec<Node>]) -> Vec<Node> {
    let fill = |node: &Node| {
        let form = match &node.form {
            Form::Field(field)
                if matches!(&field.names[..], [Name(name, _)] if PLACEHOLDERS.contains(&&*name.to_lowercase()))
                    && subscripts(std::slice::from_ref(node)) == [Dots]
                    && !parts.is_empty() =>
            {
                Form::Either(parts.to_vec())
            }
            Form::Repeat(repeat) => Form::Repeat(super::Repeat {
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

/// Stands for the dots themselves, until they are replaced.
fn is_dots(nodes: &[Node]) -> bool {
    matches!(
        nodes,
        [Node {
            form: Form::Line,
            ..
        }]
    )
}

fn read(picture: &str) -> Option<Vec<Node>> {
    let lines = picture.lines().map(|text| {
        // The marks of a formula may reach over several lines.
        let text = format!(
            "{}{}",
            MATH[0],
            text.replace(MATH[0], "")
                .replace(MATH[1], &CODE[1].to_string())
                .replace(CODE[0], "")
        );
        read_line(&grammar::atoms(&tokens(&text, Notation::Mathematics)))
    });
    let mut lines: Vec<Vec<Node>> = lines.collect::<Option<_>>()?;
    lines.retain(|it| !it.is_empty());
    Some(repeated(lines.into_iter().map(line).collect(), true)?.concat())
        .filter(|it| !it.is_empty())
}

pub fn read_line(atoms: &[(Token, bool)]) -> Option<Vec<Node>> {
    let is_filler = |it: &(Token, bool)| {
        matches!(&it.0, Token::Term(Dots))
            || matches!(&it.0, Token::Sign(sign) if [":", ".", "*", "："].contains(&&**sign))
    };
    if !atoms.is_empty() && atoms.iter().all(is_filler) {
        return Some(vec![Node::new(Form::Line)]);
    }
    let is_name = |it: &(Token, bool)| matches!(it.0, Token::Term(Name(..)));
    let is_joined = atoms
        .windows(2)
        .any(|it| is_name(&it[0]) && is_name(&it[1]) && it[1].1);
    let nodes = atoms
        .iter()
        .filter(|it| it.0 != Token::Sign(",".to_owned()))
        .map(|(token, _)| {
            Some(vec![match token {
                Token::Term(Dots) => Node::new(Form::Line),
                Token::Term(name @ Name(..)) => Node::field(Some(parted(name)), None),
                Token::Term(Number(word) | Text(word)) | Token::Sign(word) => {
                    Node::new(Form::Word(word.clone()))
                }
                _ => return None,
            }])
        });
    let nodes = repeated(nodes.collect::<Option<_>>()?, false)?.concat();
    Some(match &nodes[..] {
        // `s_1s_2s_3` is one text.
        [_, _, ..]
            if is_joined
                && let [name, ..] = &fields(&nodes)[..]
                && let [Name(base, subscripts)] = &name.names[..]
                && bases(&nodes).len() == 1 =>
        {
            let length = Term::integer(fields(&nodes).len() as i128);
            vec![Node::field(
                Some(Name(
                    base.clone(),
                    subscripts[..subscripts.len().saturating_sub(1)].to_vec(),
                )),
                Some(length),
            )]
        }
        _ => nodes,
    })
}

/// `A_{11}` has two subscripts.
fn parted(name: &Term) -> Term {
    match (name, split_name(name)) {
        (Name(_, own), Some((base, subscripts))) if !own.is_empty() => Name(base, subscripts),
        _ => name.clone(),
    }
}

fn bases(nodes: &[Node]) -> Vec<&str> {
    let names = fields(nodes).into_iter().flat_map(|it| &it.names);
    let mut bases: Vec<&str> = names.map(crate::statement::sentence::kind).collect();
    bases.dedup();
    bases
}

fn subscripts(nodes: &[Node]) -> Vec<Term> {
    match fields(nodes).first().map(|it| &it.names[..]) {
        Some([Name(_, subscripts)]) => subscripts.clone(),
        _ => Vec::new(),
    }
}

/// Replaces each run around dots by a repeat. A part is a value of a line, or a line.
fn repeated(mut parts: Vec<Vec<Node>>, is_vertical: bool) -> Option<Vec<Vec<Node>>> {
    parts.dedup_by(|a, b| is_dots(a) && is_dots(b));
    while let Some(dots) = parts.iter().position(|it| is_dots(it)) {
        let run = |start: usize, len: usize| Some(parts.get(start..start + len)?.concat());
        let is_alike = |a: &[Node], b: &[Node]| {
            !bases(a).is_empty() && bases(a) == bases(b) && subscripts(a) != subscripts(b)
        };
        let period = (1..=LONGEST_PERIOD.min(dots)).find(|&len| {
            run(dots - len, len)
                .zip(run(dots + 1, len))
                .is_some_and(|(a, b)| is_alike(&a, &b))
        })?;
        let (mut start, mut end) = (dots - period, dots + 1);
        // The rows of a matrix may stand side by side with the row before.
        let goes_on = |a: Option<Vec<Node>>, b: Option<Vec<Node>>| {
            a.zip(b).is_some_and(|(a, b)| {
                is_alike(&a, &b) && subscripts(&a).len() == subscripts(&b).len()
            })
        };
        while start >= period && goes_on(run(start - period, period), run(start, period)) {
            start -= period;
        }
        while goes_on(run(end + period, period), run(end, period)) {
            end += period;
        }
        let node = repeat(run(start, period)?, &run(end, period)?, is_vertical)?;
        parts.splice(start..end + period, [vec![node]]);
    }
    Some(parts)
}

/// From the first row and the last.
fn repeat(mut body: Vec<Node>, last: &[Node], is_vertical: bool) -> Option<Node> {
    let (from, to) = (subscripts(&body), subscripts(last));
    let place = (0..from.len()).find(|&it| from[it] != Dots && from.get(it) != to.get(it))?;
    let (first, end) = (&from[place], to.get(place)?);
    let count = match first.small() {
        Some(first) => end.plus(1 - first),
        None => Term::call("-", [end.clone(), first.clone()]).plus(1),
    };
    let mut runs = |field: &mut super::Field| {
        if let [Name(_, subscripts)] = &mut field.names[..] {
            let own = (place..subscripts.len())
                .chain(0..place.min(subscripts.len()))
                .find(|&it| subscripts[it] == *first);
            own.into_iter().for_each(|it| subscripts[it] = Dots);
        }
    };
    for_each_field(&mut body, &mut runs);
    let first = first.small().unwrap_or(1);
    let mut readings = vec![body.clone()];
    match &body[..] {
        [
            Node {
                form: Form::Field(field),
                ..
            },
        ] if !is_vertical && let [Name(base, subscripts)] = &field.names[..] => {
            // Letters may stand together although they are drawn apart.
            let kept = subscripts
                .iter()
                .filter(|it| **it != Dots)
                .cloned()
                .collect();
            let text = Node::field(Some(Name(base.clone(), kept)), Some(count.clone()));
            let list = Node::repeat(Count::Known(count), first, body, false);
            return Some(Node::new(Form::Either(vec![vec![list], vec![text]])));
        }
        // A triangle's rows get shorter or longer.
        [
            Node {
                form: Form::Either(_),
                ..
            },
        ] if is_vertical => readings
            .extend(["-", "+"].map(|sign| body.iter().map(|it| tapered(it, sign)).collect())),
        [
            Node {
                form: Form::Field(field),
                ..
            },
        ] if matches!(
            last,
            [Node {
                form: Form::Either(_),
                ..
            }]
        ) && let [Name(base, _)] = &field.names[..] =>
        {
            let value = Node::field(Some(Name(base.clone(), vec![Dots, Dots])), None);
            readings.push(vec![Node::repeat(
                Count::Known(Term::name(ROW)),
                1,
                vec![value],
                false,
            )]);
        }
        _ => {}
    }
    let body = if readings.len() > 1 {
        line(vec![Node::new(Form::Either(readings))])
    } else {
        body
    };
    let node = Node::repeat(Count::Known(count), first, body, is_vertical);
    Some(if is_vertical {
        node.on_new_line()
    } else {
        node
    })
}

fn tapered(node: &Node, sign: &str) -> Node {
    let taper = |count: &Term| {
        Term::call(
            sign,
            [
                count.plus(if sign == "-" { 1 } else { -1 }),
                Term::name(ROW),
            ],
        )
    };
    let mut node = node.clone();
    match &mut node.form {
        Form::Repeat(super::Repeat {
            count: Count::Known(count),
            ..
        })
        | Form::Field(super::Field {
            length: Some(count),
            ..
        }) => *count = taper(count),
        Form::Either(choices) => choices
            .iter_mut()
            .flatten()
            .for_each(|it| *it = tapered(it, sign)),
        _ => {}
    }
    node
}
