//! The names, fixed words and dots of a picture.

use super::dots::{self, bases};
use crate::statement::formula::grammar;
use crate::statement::formula::sequences::split_name;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::formula::tokens::{Notation, Spaced, Token, tokens};
use crate::statement::layout::{Form, Node, fields, line};
use crate::statement::markup::{CODE, MATH};

/// `None` if it is no picture of an input, or its dots stand for nothing.
pub fn picture(text: &str) -> Option<Vec<Node>> {
    let lines = text.lines().map(|text| {
        // The marks of a formula may reach over several lines, so each line is made one formula. A
        // mark that opens nothing is left where one ended, to part `s_1` from `s_2`.
        let bare = text
            .replace([MATH[0], CODE[0]], "")
            .replace(MATH[1], &CODE[1].to_string());
        read_line(&grammar::atoms(&tokens(
            &format!("{}{bare}", MATH[0]),
            Notation::Mathematics,
        )))
    });
    let lines: Vec<Vec<Node>> = lines.collect::<Option<_>>()?;
    let lines = lines
        .into_iter()
        .filter(|it| !it.is_empty())
        .map(line)
        .collect();
    dots::repeated(lines, true).filter(|it| !it.is_empty())
}

pub fn read_line(atoms: &[Spaced]) -> Option<Vec<Node>> {
    let is_dot =
        |(token, _): &Spaced| *token == Token::Term(Dots) || token.is_sign(&[":", ".", "*", "："]);
    if !atoms.is_empty() && atoms.iter().all(is_dot) {
        return Some(vec![dots::node()]);
    }
    let parts = atoms
        .iter()
        .filter(|it| !it.0.is_sign(&[","]))
        .map(|(token, _)| {
            Some(vec![match token {
                Token::Term(Dots) => dots::node(),
                Token::Term(name @ Name(..)) => Node::field(Some(parted(name, atoms)), None),
                Token::Term(Number(word) | Text(word)) | Token::Sign(word) => {
                    Node::new(Form::Word(word.clone()))
                }
                _ => return None,
            }])
        });
    let nodes = dots::repeated(parts.collect::<Option<_>>()?, false)?;
    let is_joined = atoms.windows(2).any(|it| {
        matches!(
            it,
            [(Token::Term(Name(..)), _), (Token::Term(Name(..)), true)]
        )
    });
    Some(
        as_one_text(&nodes)
            .filter(|_| is_joined)
            .map_or(nodes, |it| vec![it]),
    )
}

/// `s_1s_2s_3` is one text.
fn as_one_text(nodes: &[Node]) -> Option<Node> {
    let letters = fields(nodes);
    let [Name(base, subscripts)] = &letters.first()?.names[..] else {
        return None;
    };
    let name = Name(
        base.clone(),
        subscripts[..subscripts.len().saturating_sub(1)].to_vec(),
    );
    (nodes.len() > 1 && bases(nodes).len() == 1)
        .then(|| Node::field(Some(name), Some(Term::integer(letters.len() as i128))))
}

/// `A_{11}` has two subscripts, unless its line has `A_1`.
fn parted(name: &Term, line: &[Spaced]) -> Term {
    let first = Name(name.head().to_owned(), vec![Term::integer(1)]);
    let is_whole =
        name.subscripts().is_empty() || line.iter().any(|it| it.0.term() == Some(&first));
    split_name(name)
        .filter(|_| !is_whole)
        .map_or(name.clone(), |(base, subscripts)| Name(base, subscripts))
}
