//! Finds where a sample's output ends, since nothing parts it from the remarks or the page's foot.

use rustc_hash::FxHashSet;

use super::marks::RELATIONS;

pub struct Outputs {
    /// The words that an answer can be expected to have.
    vocabulary: FxHashSet<String>,
    /// Whether a line that ends with a blank may have been broken at a formula.
    has_broken_lines: bool,
}

impl Outputs {
    /// From the lines that describe the output, and those of the samples' inputs.
    pub fn new<'a>(lines: impl Iterator<Item = &'a str>, has_broken_lines: bool) -> Self {
        Outputs {
            vocabulary: lines.flat_map(words).map(str::to_lowercase).collect(),
            has_broken_lines,
        }
    }

    /// The lines of the answer, and those after it. A remark starts at a line that has something
    /// which answers seldom have, and the answer's first line has not.
    pub fn split<'a>(&self, lines: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
        let Some(first) = lines.iter().position(|it| !it.trim().is_empty()) else {
            return (&[], lines);
        };
        let [is_broken, is_sentence, ..] = self.signs(lines[first]);
        // The box of an empty answer is a blank line.
        if first > 0 && self.has_broken_lines && (is_broken || is_sentence) {
            return (&[], lines);
        }
        let usual = self.signs(lines[first]);
        let is_remark = |line: &&str| {
            self.signs(line)
                .iter()
                .zip(usual)
                .any(|(&has, usual)| has && !usual)
        };
        let len = lines[first..].iter().position(is_remark);
        lines.split_at(len.map_or(lines.len(), |it| first + it))
    }

    fn signs(&self, line: &str) -> [bool; 4] {
        let is_numbers = line
            .chars()
            .all(|it| it.is_ascii_digit() || " -.".contains(it));
        let is_broken = self.has_broken_lines && line.ends_with([' ', '(', '-']) && !is_numbers;
        [
            is_broken,
            is_sentence(line),
            has_formula(line),
            self.has_new_title(line),
        ]
    }

    fn has_new_title(&self, line: &str) -> bool {
        words(line).next().is_some_and(|word| {
            let is_title = word.starts_with(char::is_uppercase)
                && word.chars().skip(1).all(char::is_lowercase);
            is_title && word.len() > 1 && !self.vocabulary.contains(&word.to_lowercase())
        })
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic())
        .filter(|it| !it.is_empty())
}

fn is_sentence(line: &str) -> bool {
    let is_small = |word: &&str| word.len() > 1 && !word.starts_with(char::is_uppercase);
    let small_words = words(line).filter(is_small).count();
    let is_ended = line.trim_end().ends_with(['.', ':', '!']) && line.contains(' ');
    small_words >= 1 && is_ended || small_words >= 2 && line.starts_with(char::is_uppercase)
}

fn has_formula(line: &str) -> bool {
    let is_stated = line.contains(RELATIONS) && line.contains(char::is_alphanumeric);
    !line.is_ascii() || is_stated && (line.contains('=') || line.ends_with('.'))
}
