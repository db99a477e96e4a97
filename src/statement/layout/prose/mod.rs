//! The layout from sentences such as "Each of the next m lines contains two integers u and v".

mod outline;
mod part;

use super::{Count, Node};
use crate::statement::formula::term::Term;
use crate::statement::sections::Section;
use crate::statement::sentence::{Cue, Sentence};
use outline::Outline;

/// The lines that the sentences describe, one node for each. Gives each sentence's `last_values` its
/// meaning. `forms` are the kinds of query.
pub fn lines(sentences: &mut [Sentence], forms: &[Vec<Node>]) -> Vec<Node> {
    let mut outline = Outline::new(sentences);
    for sentence in sentences
        .iter_mut()
        .filter(|it| it.section == Section::Input)
    {
        outline.add(sentence);
        sentence.part = Some(outline.last_place());
        let last = Term::name(&format!("#{}", outline.last_place()));
        for fact in &mut sentence.facts {
            *fact = fact.substitute(&Term::name("last_values"), &last);
        }
    }
    outline
        .parts
        .iter()
        .enumerate()
        .map(|(place, part)| part.node(place, forms))
        .collect()
}

/// Those without the unlikely lines come first, since each such line has many readings.
pub fn layouts(lines: &[Node], sentences: &[Sentence]) -> Vec<Vec<Node>> {
    let likely: Vec<Node> = lines
        .iter()
        .filter(|it| !it.is_unlikely())
        .cloned()
        .collect();
    let all = (likely.len() < lines.len()).then(|| with_cases(lines, sentences));
    [with_cases(&likely, sentences), all.unwrap_or_default()].concat()
}

/// The lines as they stand, and with their last ones repeated as test cases.
fn with_cases(lines: &[Node], sentences: &[Sentence]) -> Vec<Vec<Node>> {
    let from = |start: usize| {
        let cases = Node::repeat(Count::Unknown, 1, lines[start..].to_vec(), true);
        [&lines[..start], &[cases.on_new_line()]].concat()
    };
    let first = lines.iter().position(|it| !it.is_unlikely()).unwrap_or(0);
    let starts = [first + 1, first, first + 2]
        .into_iter()
        .filter(|&it| it < lines.len());
    let mut layouts: Vec<_> = std::iter::once(lines.to_vec())
        .chain(starts.map(from))
        .collect();
    let says = |cue: Cue| {
        sentences
            .iter()
            .any(|it| it.section == Section::Input && it.has(&cue))
    };
    // With one test case in each sample, the lines would also fit as they stand.
    if layouts.len() > 1 && (says(Cue::Cases) || says(Cue::Case)) {
        layouts.swap(0, 1);
    }
    layouts
}
