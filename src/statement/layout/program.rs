//! The layout of a program's input, from its pictures, its sentences or its samples alone.

use super::fit::Samples;
use super::names::{factors, is_implied, refers, running};
use super::search::{self, Leeway};
use super::{Count, Form, Node, Repeat, fields, for_each_field, picture, prose, queries};
use crate::statement::Sample;
use crate::statement::formula::term::Term;
use crate::statement::markup::Kind;
use crate::statement::sections::{Section, Sections};
use crate::statement::sentence::{Cue, Sentence};

/// The layout, and whether any of it had to be guessed from the samples.
pub fn layout(
    sections: &Sections,
    sentences: &mut [Sentence],
    samples: &[Sample],
) -> Option<(Vec<Node>, bool)> {
    let pictures = sections
        .of(Section::Input)
        .filter(|it| it.kind == Kind::Lines);
    let pictures: Vec<&str> = pictures.map(|it| &*it.text).collect();
    let forms = queries::forms(sections, samples);
    let lines = prose::lines(sentences, &forms);
    let (words, names) = (Samples::new(samples), bounded_names(sentences));

    let has_sentinel = sentences.iter().any(|it| it.has(&Cue::Sentinel));
    let last_line = samples
        .first()?
        .input
        .lines()
        .last()
        .filter(|_| has_sentinel);
    let (to_last_line, to_end) = (
        Count::ToEnd(last_line.map(str::to_owned)),
        Count::ToEnd(None),
    );
    let mut facts = sentences
        .iter()
        .filter(|it| it.is_about_input())
        .flat_map(|it| &it.facts);
    let has_blanks = facts.any(|it| it.contains(|it| *it == Term::Text(" ".to_owned())));
    let leeways = [
        (has_blanks, last_line.and(Some(&to_last_line))),
        (true, None),
        (false, Some(&to_end)),
        (true, Some(&to_last_line)),
    ];
    let leeways = leeways.map(|(has_phrases, ending)| Leeway {
        has_phrases,
        ending,
    });
    let best = |layouts: &[Vec<Node>]| search::best(layouts, &words, &leeways, &names);

    let told = best(&picture::layouts(&pictures, &forms))
        .or_else(|| best(&prose::layouts(&lines, sentences)));
    let is_guessed = told.is_none();
    let mut layout = told.or_else(|| best(&guesses_after(&lines)))?;
    if !has_sentinel && !sentences.iter().any(|it| it.has(&Cue::Cases)) {
        layout.iter_mut().for_each(fix_count);
    }
    name_the_rest(&mut layout, &names);
    Some((layout, is_guessed))
}

/// Rows that nothing counts, and that no sentence lets run on, are as many as every sample has.
fn fix_count(node: &mut Node) {
    if let Form::Repeat(Repeat {
        count: count @ Count::ToEnd(None),
        seen,
        ..
    }) = &mut node.form
        && let Some(&rows) = seen
            .first()
            .filter(|first| seen.iter().all(|it| it == *first))
    {
        *count = Count::Known(Term::integer(rows as i128));
    }
}

/// The first line is mostly understood even where the others are not.
fn guesses_after(lines: &[Node]) -> Vec<Vec<Node>> {
    let known = lines
        .iter()
        .position(|it| !it.is_unlikely())
        .map_or(0, |it| it + 1);
    let after = search::guesses()
        .into_iter()
        .map(|rest| [&lines[..known], &rest].concat());
    after
        .filter(|_| known > 0)
        .chain(search::guesses())
        .collect()
}

/// The names that the statement gives bounds, each once and as a field would have it.
fn bounded_names(sentences: &[Sentence]) -> Vec<Term> {
    let facts = sentences
        .iter()
        .filter(|it| it.is_about_input())
        .flat_map(|it| &it.facts);
    let mut names: Vec<Term> = Vec::new();
    for name in facts
        .filter(|it| matches!(it.head(), "<=" | "<"))
        .flat_map(Term::names)
    {
        if !is_implied(name)
            && !name.is_index()
            && names.iter().all(|it| refers(name, it).is_none())
        {
            names.push(running(name));
        }
    }
    let all = names.clone();
    names.retain(|name| factors(name, |it| all.contains(it)).is_none());
    names
}

/// Gives the nameless values the names that only the constraints have, if there are just as many of each.
fn name_the_rest(layout: &mut [Node], names: &[Term]) {
    let declared: Vec<Term> = fields(layout)
        .into_iter()
        .flat_map(|it| it.names.clone())
        .collect();
    let is_spare = |name: &&Term| declared.iter().all(|it| refers(name, it).is_none());
    let mut spare = names.iter().filter(is_spare).cloned();
    if declared.iter().filter(|it| is_implied(it)).count() == spare.clone().count() {
        for_each_field(layout, &mut |field| {
            if field.names.iter().all(is_implied) {
                field.names.extend(spare.next());
            }
        });
    }
}
