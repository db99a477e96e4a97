//! Tells a word from a name, where no markup does.

use super::{Notation, Token};
use crate::statement::formula::grammar::FUNCTIONS;
use crate::statement::markup::{CODE, MATH};

/// A name that is compared without markup is no longer than this.
const LONGEST_NAME: usize = 3;
const SHORT_WORDS: [&str; 8] = ["and", "or", "is", "are", "if", "all", "for", "the"];
/// After these, `a` is a name and no article.
const AFTER_NAMES: [&str; 7] = ["and ", "or ", "is ", "are ", "to ", "lines", "integers"];

pub fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

/// `lines` and `line` are one word, and so are `contains` and `contain`.
pub fn stem(word: &str) -> String {
    let word = word.to_lowercase().replace('’', "'");
    let stem = word
        .strip_suffix('s')
        .filter(|it| it.len() > 2 && !it.ends_with('s'));
    stem.unwrap_or(&word).to_owned()
}

/// The run of letters at the start of a text, and what follows it. In a formula, `b'` is one name.
pub fn split(text: &str, notation: Notation, is_math: bool) -> (&str, &str) {
    let goes_on = |&(at, letter): &(usize, char)| {
        let is_inside =
            text[at + letter.len_utf8()..].starts_with(|c: char| c.is_ascii_alphanumeric());
        match letter {
            '_' => notation == Notation::Programming && is_inside,
            '\'' | '’' if is_math => notation == Notation::Mathematics && !is_inside,
            '\'' | '’' => is_inside && at > 1,
            _ => letter.is_alphabetic() && !is_hangul(letter) || letter.is_ascii_digit(),
        }
    };
    text.split_at(
        text.char_indices()
            .find(|it| !goes_on(it))
            .map_or(text.len(), |it| it.0),
    )
}

/// Whether a run of letters in English prose is a name.
pub fn is_name(word: &str, before: Option<&Token>, rest: &str) -> bool {
    let next = rest.trim_start();
    let has_part = rest.starts_with(['_', '[', '^'])
        || rest.starts_with(".length")
        || rest.starts_with(".val");
    let is_short = word.len() <= LONGEST_NAME && !SHORT_WORDS.contains(&word);
    let is_compared = is_short && next.starts_with(['≤', '≦', '<', '≠', '≥'])
        || word != "the" && before.is_some_and(|it| it.is_sign(&["<=", "<", "_", "!="]));
    let is_call = FUNCTIONS.contains(&word) && rest.starts_with('(');
    let is_numbered = is_short && word.contains(|c: char| c.is_ascii_digit());
    has_part
        || is_compared
        || is_call
        || is_numbered
        || word.chars().count() == 1 && !is_one_letter_word(word, rest)
}

fn is_one_letter_word(word: &str, rest: &str) -> bool {
    let next = rest.trim_start();
    let has_noun =
        next.starts_with([MATH[0], CODE[0], '"', '\'']) || next.starts_with(char::is_alphanumeric);
    match word {
        "a" | "A" | "I" => has_noun && !AFTER_NAMES.iter().any(|it| next.starts_with(it)),
        "i" => rest.starts_with(".e") || rest.starts_with(". e."),
        // Left over from a translation.
        _ => word == "и",
    }
}
