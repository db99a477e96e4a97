//! The kinds of query that a statement's words spell out, such as `1 x y` and `2 k`.

use super::picture::read_line;
use super::{Form, Node};
use crate::statement::Sample;
use crate::statement::formula::grammar;
use crate::statement::formula::term::Term::*;
use crate::statement::formula::tokens::{Notation, Spaced, Token, tokens};
use crate::statement::markup::{Block, CODE, Kind, unmarked};
use crate::statement::sections::{Section, Sections};

/// A form that the samples do not show is believed only among the first tokens of a paragraph.
const FIRST_TOKENS: usize = 4;

/// For each word that starts a query, the first form that has it: a literal with names after it, and
/// no commas. Empty unless there are several.
pub fn forms(sections: &Sections, samples: &[Sample]) -> Vec<Vec<Node>> {
    let lines = samples.iter().flat_map(|it| it.input.lines().skip(1));
    let lines: Vec<Vec<&str>> = lines.map(|it| it.split_whitespace().collect()).collect();
    let mut found: Vec<(String, Vec<Node>)> = Vec::new();
    for block in sections
        .of(Section::Input)
        .chain(sections.of(Section::Story))
    {
        let atoms = atoms(block);
        for (at, (token, _)) in atoms.iter().enumerate() {
            let Token::Term(literal @ (Number(word) | Text(word))) = token else {
                continue;
            };
            let names = atoms[at + 1..]
                .iter()
                .take_while(|it| matches!(it, (Token::Term(Name(..) | Dots), false)))
                .count();
            // A long form may have a list in it.
            let is_shown = lines
                .iter()
                .any(|it| it.first() == Some(&&**word) && (it.len() == names + 1 || names > 2));
            let is_form = match names {
                0 => is_shown && (at < FIRST_TOKENS || matches!(literal, Text(_))),
                _ => is_shown || at < FIRST_TOKENS && word.len() == 1,
            };
            let form = is_form
                .then(|| read_line(&atoms[at..=at + names]))
                .flatten();
            let Some(form) = form.filter(|it| matches!(it[0].form, Form::Word(_))) else {
                continue;
            };
            match found.iter_mut().find(|it| it.0 == *word) {
                Some((_, known)) if known.len() == 1 && is_shown => *known = form,
                Some(_) => {}
                None => found.push((word.clone(), form)),
            }
        }
    }
    if found.len() > 1 {
        found.into_iter().map(|it| it.1).collect()
    } else {
        Vec::new()
    }
}

fn atoms(block: &Block) -> Vec<Spaced> {
    let text = match block.kind {
        Kind::Lines => &format!("{}{}", CODE[0], unmarked(block.text.trim())),
        _ => &block.text,
    };
    grammar::atoms(&tokens(text, Notation::Mathematics))
}
