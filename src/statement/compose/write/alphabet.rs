//! The words or the letters of a text, and the pattern for one of them.

use std::collections::BTreeSet;
use std::fmt;

use crate::statement::compose::slots::Slot;
use crate::statement::formula::term::Term::{self, *};

/// Enough for all syllables of Korean.
const WIDEST_RANGE: usize = 20_000;

pub enum Alphabet<'a> {
    /// The text is one of these.
    Words(Vec<&'a str>),
    Letters {
        letters: BTreeSet<char>,
        /// Whether the statement names all that the samples have.
        is_stated: bool,
    },
}

impl<'a> Alphabet<'a> {
    pub fn of(slot: &'a Slot) -> Self {
        let mut words: Vec<&str> = Vec::new();
        for term in &slot.among {
            if let Text(word) = term
                && !words.contains(&&**word)
            {
                words.push(word);
            }
        }
        if words.iter().any(|it| it.chars().count() > 1)
            && slot.seen.iter().all(|it| words.contains(&&**it))
        {
            return Alphabet::Words(words);
        }
        let seen: BTreeSet<char> = slot.seen.iter().flat_map(|it| it.chars()).collect();
        let sets: Vec<BTreeSet<char>> = slot.among.iter().map(letters).collect();
        let mut letters: BTreeSet<char> = sets
            .iter()
            .filter(|it| !is_narrowed(it, &sets, &seen))
            .flatten()
            .copied()
            .collect();
        // "The characters ACGT"
        if letters.is_empty()
            && let [all] = words[..]
            && all
                .chars()
                .all(|it| it.is_ascii_graphic() && all.matches(it).count() == 1)
        {
            letters.extend(all.chars());
        }
        let stated = letters.len();
        letters.extend(seen);
        let is_stated = stated == letters.len() && stated > 0;
        letters.extend(letters.is_empty().then_some('a'));
        Alphabet::Letters { letters, is_stated }
    }

    pub fn is_stated(&self) -> bool {
        !matches!(
            self,
            Alphabet::Letters {
                is_stated: false,
                ..
            }
        )
    }
}

/// Whether a class only says what kind some listed letters are, as in "lowercase letters a, b and c".
fn is_narrowed(class: &BTreeSet<char>, sets: &[BTreeSet<char>], seen: &BTreeSet<char>) -> bool {
    let listed: BTreeSet<&char> = sets
        .iter()
        .filter(|it| it.len() < class.len() && it.is_subset(class))
        .flatten()
        .collect();
    listed.len() > 1 && seen.intersection(class).all(|it| listed.contains(it))
}

/// A class has the two ends of each of its ranges.
fn letters(term: &Term) -> BTreeSet<char> {
    let one = |term: &Term| match term {
        Text(text) | Number(text) | Name(text, _) => text.parse::<char>().ok(),
        _ => None,
    };
    match term.parts() {
        ("class" | "range", ends) => {
            let ranges = ends
                .chunks(2)
                .filter_map(|it| Some(one(&it[0])?..=one(it.get(1)?)?));
            ranges.flatten().take(WIDEST_RANGE).collect()
        }
        _ => BTreeSet::from_iter(one(term)),
    }
}

impl fmt::Display for Alphabet<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Alphabet::Words(words) => {
                let escaped = words
                    .iter()
                    .map(|it| regex_syntax::escape(it).replace('/', "\\/"));
                out.write_str(&escaped.collect::<Vec<_>>().join("|"))
            }
            Alphabet::Letters { letters, .. } => write!(out, "[{}]", class(letters)),
        }
    }
}

/// Small letters first, then capitals, then the rest.
fn class(letters: &BTreeSet<char>) -> String {
    let letters = Vec::from_iter(letters.iter().copied());
    let escaped = |&letter: &char| {
        if "\\]^-[/&~".contains(letter) {
            format!("\\{letter}")
        } else {
            letter.to_string()
        }
    };
    let mut runs: Vec<&[char]> = letters
        .chunk_by(|a, b| *a as u32 + 1 == *b as u32)
        .collect();
    runs.sort_by_key(|it| (!it[0].is_ascii_lowercase(), !it[0].is_ascii_uppercase()));
    let written = runs.into_iter().map(|run| match run {
        [first, _, _, .., last] => format!("{}-{}", escaped(first), escaped(last)),
        _ => run.iter().map(escaped).collect(),
    });
    written.collect()
}
