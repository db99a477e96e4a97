//! Which letters can stand where in a text of a given length.
//!
//! Texts are built letter by letter, not along their pattern, which may match one text in many ways.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::spec::eval::Scope;
use crate::spec::model::{FieldId, Node, Pattern};

/// Longer texts and larger alphabets get no table.
const TABLE_LIMIT: usize = 128;

/// For each place, the ascending ranks of the letters that some match has there, and perhaps more.
pub(super) type Table = Arc<[Vec<usize>]>;

/// A text field, its length, and the values of the counts in its pattern.
type Situation = (FieldId, usize, Vec<Option<(usize, usize)>>);

#[derive(Default)]
pub(super) struct Spellings(FxHashMap<Situation, Option<Table>>);

impl Spellings {
    /// `None` where any letter has to be tried anywhere.
    pub fn table(
        &mut self,
        scope: Scope,
        (field, pattern): (FieldId, &Pattern),
        length: usize,
        work: &mut usize,
    ) -> Option<Table> {
        let alphabet = pattern.alphabet.len();
        if pattern.as_run().is_some() || length.max(alphabet) > TABLE_LIMIT {
            return None;
        }
        let counts = pattern.counts().into_iter();
        let counts = counts.map(|count| scope.repetitions(count)).collect();
        let table = self.0.entry((field, length, counts)).or_insert_with(|| {
            let mut classes = Vec::new();
            pattern.node.walk(&mut |node| match node {
                Node::Class(class) if !classes.contains(&class) => classes.push(class),
                _ => {}
            });
            *work += length * length * classes.len();
            let ranks_at = |place| {
                let mut text = vec![None; length];
                // If a match uses a class here, it could use that class's first letter.
                let usable = classes.iter().filter(|class| {
                    text[place] = class.chars().next();
                    scope.can_match(pattern, &text)
                });
                let letters = usable.flat_map(|class| class.chars());
                let mut ranks: Vec<_> = letters.map(|c| pattern.ranking.rank(c)).collect();
                ranks.sort_unstable();
                ranks.dedup();
                ranks
            };
            Some((0..length).map(ranks_at).collect())
        });
        table.clone()
    }
}
