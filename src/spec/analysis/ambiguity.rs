//! Where the text of an input may not show which values were meant.

use crate::spec::model::*;
use crate::spec::{Input, Spec};

/// The first such part of the spec. Alternatives that start with different words are never one,
/// unless the line that ends a block may look like them.
pub(super) fn first_part(spec: &Spec) -> Option<Span> {
    let is_ended = |it: &Group| matches!(it.kind, GroupKind::Repeat { until: Some(_) });
    let has_last_line = spec.groups.iter().any(is_ended);
    spec.groups.iter().find_map(|group| {
        let overlap = group.body.iter().find_map(|item| {
            let Item::OneOf(arms) = item else { return None };
            let words: Vec<_> = arms.iter().map(|&arm| spec.first_word(arm)).collect();
            let is_unclear = |at: usize| words[at].is_none() || words[..at].contains(&words[at]);
            (has_last_line || (0..arms.len()).any(is_unclear)).then(|| spec.groups[arms[0]].span)
        });
        let is_joined = group.separator.is_some() || group.body.contains(&Item::Join);
        overlap.or(is_joined.then_some(group.span))
    })
}

impl Spec {
    /// The part of the spec that is likely to blame, if these values keep every rule but their text
    /// is refused. That happens where it is read as another alternative, for one.
    pub(in crate::spec) fn misread_part(&self, input: &Input) -> Option<Span> {
        (self.analysis().ambiguous).filter(|_| self.read(&self.write(input)).is_err())
    }
}
