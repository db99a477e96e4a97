//! The phrases about answers that one sentence has.

use crate::statement::formula::term::Term;
use crate::statement::formula::tokens::{Notation, Token, tokens};
use crate::statement::phrases::{Stage, Table};
use crate::statement::sections::Section;
use crate::statement::sentence::kind;

/// A larger number near the word "error" is something else.
const LARGEST_TOLERANCE: f64 = 0.1;
/// A longer text is data, and no sentence.
const LONGEST_SENTENCE: usize = 2000;

pub struct Cues(Vec<Term>);

impl Cues {
    /// Phrases may overlap. But one that means nothing hides those in it, as "do not print any" does.
    pub fn read(sentence: &str, section: Section, notation: Notation) -> Cues {
        let sentence = &sentence[..sentence.floor_char_boundary(LONGEST_SENTENCE)];
        let table = Table::of(sentence);
        // Tokens have no articles, but to "print a way" is not to "print the way".
        let sentence = &sentence.replace(" a ", " some ").replace(" an ", " some ");
        // The full stop before the sentence lets a row ask for its start.
        let start = Token::Sign(".".to_owned());
        let words = tokens(sentence, notation).into_iter().map(|it| it.0);
        let words: Vec<Token> = [start].into_iter().chain(words).collect();
        let mut cues = Vec::from_iter((section == Section::Output).then(|| Term::name("output")));
        let mut at = 0;
        while at < words.len() {
            let (end, meaning) = table
                .find(Stage::Settings, &words, at)
                .unwrap_or((at + 1, Vec::new()));
            at = if meaning.is_empty() { end } else { at + 1 };
            cues.extend(meaning.into_iter().filter_map(|token| match token {
                Token::Term(cue) => Some(cue),
                _ => None,
            }));
        }
        Cues(cues)
    }

    /// The names have blanks between them.
    pub fn has_all(&self, names: &str) -> bool {
        names
            .split(' ')
            .all(|name| self.0.iter().any(|it| kind(it) == name))
    }

    /// The numbers in the sentence that could be an allowed error.
    pub fn small_amounts(&self) -> impl Iterator<Item = f64> {
        let amounts = self.0.iter().filter(|it| kind(it) == "amount");
        let values = amounts.filter_map(|it| it.parts().1.first()?.constant());
        // A power of ten is not always computed to the nearest float.
        let rounded = values.filter_map(|it| format!("{it:.6e}").parse().ok());
        rounded.filter(|it| *it > 0.0 && *it <= LARGEST_TOLERANCE)
    }
}
