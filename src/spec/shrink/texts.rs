//! The passes that treat texts as wholes.

use rustc_hash::FxHashMap;

use super::shrinker::Effort;
use super::shrinker::{Shrinker, Step};
use crate::spec::Input;
use crate::spec::model::{FieldId, Node, Pattern};

/// No more texts, and no more alternatives for each, are tried one by one.
const MOST_WORDS: usize = 32;

/// A field and a row.
type Place = (FieldId, usize);

/// Cuts the same letters from all texts, and from those that are equal, since a failure may need
/// a repeated word or a common prefix.
pub fn cut_texts_together(shrinker: &mut Shrinker) -> Step {
    let input = &shrinker.best.input;
    let is_free = |&field: &FieldId| shrinker.axes.iter().any(|axis| axis.is_text(field));
    let fields = (0..shrinker.spec.fields.len()).filter(is_free);
    let places = fields.flat_map(|f| (0..input.texts(f).len()).map(move |row| (f, row)));
    let places: Vec<Place> = places.collect();
    let mut equals: FxHashMap<&str, Vec<Place>> = FxHashMap::default();
    for &(field, row) in &places {
        let text = &input.texts(field)[row];
        equals.entry(text).or_default().push((field, row));
    }
    let mut sets: Vec<_> = equals.into_values().filter(|set| set.len() > 1).collect();
    sets.sort_unstable();
    sets.truncate(MOST_WORDS);
    if places.len() > 1 {
        cut_texts(shrinker, &places)?;
    }
    sets.iter().try_for_each(|set| cut_texts(shrinker, set))
}

fn cut_texts(shrinker: &mut Shrinker, places: &[Place]) -> Step {
    let longest = |shrinker: &Shrinker| {
        let texts = places
            .iter()
            .filter_map(|&(f, row)| shrinker.best.input.texts(f).get(row));
        texts.map(|text| text.chars().count()).max().unwrap_or(0)
    };
    shrinker.sweep(Effort::Hasty, longest, |shrinker, chunk| {
        let mut draft = Input::clone(&shrinker.best.input);
        for &(field, row) in places {
            if let Some(text) = draft.texts_mut(field).get_mut(row) {
                let mut at = 0..;
                text.retain(|_| at.next().is_some_and(|at| !chunk.contains(&at)));
            }
        }
        shrinker.attempt(&draft)
    })
}

/// Replaces each text by each alternative in its pattern, as `OUT` by `IN`.
pub fn switch_words(shrinker: &mut Shrinker) -> Step {
    for (field, declared) in shrinker.spec.fields.iter().enumerate() {
        let Some(pattern) = declared.pattern() else {
            continue;
        };
        let mut words = Vec::new();
        pattern.node.walk(&mut |node| {
            if let Node::Either(nodes) = node {
                words.extend(nodes.iter().map(|node| opening(pattern, node)));
            }
        });
        for row in 0..shrinker.best.input.texts(field).len().min(MOST_WORDS) {
            for word in words.iter().take(MOST_WORDS) {
                let mut draft = Input::clone(&shrinker.best.input);
                if let Some(text) = draft.texts_mut(field).get_mut(row) {
                    text.clone_from(word);
                    shrinker.attempt(&draft)?;
                }
            }
        }
    }
    Ok(())
}

/// A plain way to start a match. Repair completes it.
fn opening(pattern: &Pattern, node: &Node) -> String {
    match node {
        Node::Class(class) => pattern.ranking.plainest(class).into_iter().collect(),
        Node::Sequence(nodes) => nodes.iter().map(|node| opening(pattern, node)).collect(),
        Node::Either(nodes) => nodes.iter().take(1).map(|n| opening(pattern, n)).collect(),
        Node::Repeat(inner, _) => opening(pattern, inner),
    }
}
