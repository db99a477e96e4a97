//! Why a statement gives no spec.

use super::MAX_PROSE_BYTES;
use super::sentence::{Cue, Sentence};

/// Why no spec could be drafted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Obstacle {
    /// What is in the way.
    pub cause: String,
    /// The sentence at which reading stopped, if one is to blame.
    pub sentence: Option<String>,
    /// The sentences about the input that were understood.
    pub read: Vec<String>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("it is a page saved as one .mhtml file; save it as HTML instead")]
    Archive,
    #[error("it has more than {MAX_PROSE_BYTES} bytes of prose; keep one problem only")]
    TooLong,
    #[error("the problem is interactive")]
    Interactive,
    #[error("no example was found, and a draft is checked against those")]
    NoSamples,
    #[error("the problem has no input")]
    NoInput,
    #[error("an argument holds values that a spec cannot describe")]
    Argument,
    #[error("the function gets objects of the judge's, which the examples do not show as they are")]
    Objects,
    #[error("no reading of the input's format fits the examples")]
    Format,
    #[error("the spec's language cannot describe the examples")]
    Language,
}

impl Cause {
    pub(super) fn obstacle(self, sentences: &[Sentence]) -> Obstacle {
        let about_input = || sentences.iter().filter(|it| it.is_about_input());
        let stopped = match self {
            Cause::Archive
            | Cause::TooLong
            | Cause::Interactive
            | Cause::NoSamples
            | Cause::NoInput => None,
            Cause::Objects => sentences.iter().find(|it| it.has(&Cue::Object)),
            _ => about_input()
                .find(|it| it.is_unread())
                .or(about_input().rfind(|it| it.tells_layout())),
        };
        let read = about_input().filter(|it| !it.is_unread() && !it.facts.is_empty());
        Obstacle {
            cause: self.to_string(),
            sentence: stopped.map(|it| it.text.clone()),
            read: read.map(|it| it.text.clone()).collect(),
        }
    }
}
