//! The kinds of query that a statement's words spell out, such as `1 x y` and `2 k`.

use super::picture::read_line;
use super::{Form, Node};
use crate::statement::Sample;
use crate::statement::formula::grammar;
use crate::statement::formula::term::Term::*;
use crate::statement::formula::tokens::{Notation, Token, tokens};
use crate::statement::markup::{Kind, unmarked};
use crate::statement::sections::{Section, Sections};

/// For each word that starts a line of the samples or may, the first form that has it. A form is a
/// literal with names after it and no commas. A literal alone is one if a paragraph starts with it.
pub fn forms(sections: &Sections, samples: &[Sample]) -> Vec<Vec<Node>> {
    let lines = || {
        samples
            .iter()
            .flat_map(|it| it.input.lines().skip(1))
            .map(|it| it.split_whitespace().collect::<Vec<_>>())
    };
    let mut found: Vec<(String, Vec<Node>)> = Vec::new();
    for block in sections
        .of(Section::Input)
        .chain(sections.of(Section::Story))
    {
        let text = match block.kind {
            Kind::Lines => format!(
                "{}{}",
                crate::statement::markup::CODE[0],
                unmarked(block.text.trim())
            ),
            _ => block.text.clone(),
        };
        let atoms = grammar::atoms(&tokens(&text, Notation::Mathematics));
        for (at, (token, _)) in atoms.iter().enumerate() {
            let Token::Term(Number(word) | Text(word)) = token else {
                continue;
            };
            let len = (atoms[at + 1..].iter())
                .take_while(|it| matches!(it, (Token::Term(Name(..) | Dots), false)))
                .count();
            let is_shown =
                lines().any(|it| it.first() == Some(&&**word) && (it.len() == len + 1 || len > 2));
            let is_form = if len > 0 {
                is_shown || at < 4 && word.len() == 1
            } else {
                is_shown && (at < 4 || matches!(token, Token::Term(Text(_))))
            };
            if let Some(form) = read_line(&atoms[at..=at + len]).filter(|_| is_form) {
                match found.iter_mut().find(|it| it.0 == *word) {
                    Some(known) if known.1.len() == 1 && is_shown => known.1 = form,
                    Some(_) => {}
                    None => found.push((word.clone(), form)),
                }
            }
        }
    }
    let forms: Vec<_> = found
        .into_iter()
        .map(|it| it.1)
        .filter(|it| matches!(it[0].form, Form::Word(_)))
        .collect();
    if forms.len() > 1 { forms } else { Vec::new() }
}
