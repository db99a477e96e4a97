//! Gives the values that the layout left nameless the names that only the constraints have.

use super::{Node, fields, for_each_field, is_index, refers};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::sentence::{Sentence, kind};

/// Only if there are just as many of each, which then come in the same order.
pub fn name_the_rest(layout: &mut [Node], sentences: &[Sentence]) {
    let declared: Vec<Term> = fields(layout)
        .into_iter()
        .flat_map(|it| it.names.clone())
        .collect();
    let facts = sentences
        .iter()
        .filter(|it| it.is_about_input())
        .flat_map(|it| &it.facts);
    let mut spare: Vec<Term> = Vec::new();
    for name in facts
        .filter(|it| matches!(kind(it), "<=" | "<"))
        .flat_map(Term::names)
    {
        let Name(base, subscripts) = name else {
            continue;
        };
        let is_word = base.starts_with('#') || ["last", "texts", "numbers"].contains(&&**base);
        if !is_word
            && !is_index(name)
            && !declared
                .iter()
                .chain(&spare)
                .any(|it| refers(name, it).is_some())
        {
            spare.push(Name(
                base.clone(),
                subscripts
                    .iter()
                    .map(|it| if is_index(it) { Dots } else { it.clone() })
                    .collect(),
            ));
        }
    }
    if declared
        .iter()
        .filter(|it| kind(it).starts_with('#'))
        .count()
        == spare.len()
    {
        let mut spare = spare.into_iter();
        for_each_field(layout, &mut |field| {
            if field.names.iter().all(|it| kind(it).starts_with('#')) {
                field.names.extend(spare.next());
            }
        });
    }
}
