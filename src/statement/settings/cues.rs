//! The phrases about answers that a statement's sentences have.

use crate::statement::formula::term::Term;
use crate::statement::formula::tokens::{Notation, Token, tokens};
use crate::statement::markup::{Block, Kind};
use crate::statement::phrases::{Stage, Table};
use crate::statement::sections::{Section, Sections};
use crate::statement::sentence::split;

/// A larger number near the word "error" is something else.
const LARGEST_TOLERANCE: f64 = 0.1;
/// A longer text is data, and no sentence.
const LONGEST_SENTENCE: usize = 2000;

/// Those of each sentence.
pub struct Cues(Vec<Vec<Term>>);

impl Cues {
    pub fn read(sections: &Sections, notation: Notation) -> Cues {
        let mut all = Vec::new();
        for (section, block) in sections.0.iter().filter(|it| is_prose(it)) {
            let places = [
                ("output", *section == Section::Output),
                ("task", *section != Section::Other),
            ];
            let places = places.iter().filter(|it| it.1).map(|it| Term::name(it.0));
            let each = split(&block.text)
                .into_iter()
                .map(|it| phrases(it, notation));
            all.extend(each.map(|it| places.clone().chain(it).collect()));
        }
        Cues(all)
    }

    pub fn say(&self, ways: &[&str]) -> bool {
        self.sentences(ways).next().is_some()
    }

    /// The numbers that could be an allowed error, in the sentences that say a thing.
    pub fn small_amounts(&self, ways: &[&str]) -> impl Iterator<Item = f64> {
        let amounts = self
            .sentences(ways)
            .flatten()
            .filter(|it| it.head() == "amount");
        let values = amounts.filter_map(|it| it.parts().1.first()?.constant());
        // A power of ten is not always computed to the nearest float.
        let rounded = values.filter_map(|it| format!("{it:.6e}").parse().ok());
        rounded.filter(|it| *it > 0.0 && *it <= LARGEST_TOLERANCE)
    }

    /// A way is the names of cues, with blanks between them.
    fn sentences(&self, ways: &[&str]) -> impl Iterator<Item = &Vec<Term>> {
        self.0.iter().filter(move |cues| {
            let has = |name| cues.iter().any(|it| it.head() == name);
            ways.iter().any(|way| way.split(' ').all(has))
        })
    }
}

/// LeetCode explains an example in the same lines that show it.
fn is_prose((section, block): &(Section, Block)) -> bool {
    block.kind == Kind::Paragraph || block.kind == Kind::Lines && *section == Section::Examples
}

/// Phrases may overlap. But one that means nothing hides those in it, as "do not print any" does.
fn phrases(sentence: &str, notation: Notation) -> Vec<Term> {
    let (table, words) = (Table::of(sentence), words(sentence, notation));
    let (mut at, mut cues) = (0, Vec::new());
    while at < words.len() {
        let found = table.find(Stage::Settings, &words, at);
        let (end, meaning) = found.unwrap_or((at + 1, Vec::new()));
        at = if meaning.is_empty() { end } else { at + 1 };
        cues.extend(meaning.into_iter().filter_map(|token| match token {
            Token::Term(cue) => Some(cue),
            _ => None,
        }));
    }
    cues
}

/// A full stop comes first, so that a row can ask for the start of a sentence.
fn words(sentence: &str, notation: Notation) -> Vec<Token> {
    let start = &sentence[..sentence.floor_char_boundary(LONGEST_SENTENCE)];
    // Tokens have no articles, but to "print a way" is not to "print the way".
    let text = format!(". {start}")
        .replace(" a ", " some ")
        .replace(" an ", " some ");
    tokens(&text, notation).into_iter().map(|it| it.0).collect()
}
