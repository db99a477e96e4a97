//! Remedies that change the letters of one text and keep its length.

use crate::spec::generate::draw::Draw;
use crate::spec::generate::plan::Spelling;
use crate::spec::generate::random::Random;
use crate::spec::model::{Class, FieldId};

impl Draw<'_> {
    pub(super) fn letters(&self, field: FieldId) -> Vec<char> {
        self.input.texts(field)[self.scope().row_of(field)]
            .chars()
            .collect()
    }

    pub(super) fn respell(&mut self, field: FieldId, spelling: Spelling) -> Option<()> {
        let alphabet = &self.spec.fields[field].pattern()?.alphabet;
        let mut letters = self.letters(field);
        let len = letters.len();
        match spelling {
            Spelling::Censor => censor(
                &mut letters,
                &self.plan.fields[field].forbidden,
                alphabet,
                &mut self.random,
            ),
            Spelling::Sort => letters.sort_unstable(),
            Spelling::Mirror => {
                (0..len / 2).for_each(|index| letters[len - 1 - index] = letters[index])
            }
            Spelling::Balance => balance(&mut letters, alphabet, &mut self.random)?,
            Spelling::Distinct => {
                letters = alphabet.chars().take(len.max(128)).collect();
                self.random.shuffle(&mut letters);
                letters.truncate(len);
            }
        }
        self.put_text(field, letters.into_iter().collect());
        Some(())
    }

    /// Adds or removes up to `times` occurrences of `word` in the field's current text.
    pub(super) fn change_occurrences(
        &mut self,
        field: FieldId,
        word: &[char],
        times: usize,
        adds: bool,
    ) -> Option<()> {
        let alphabet = &self.spec.fields[field].pattern()?.alphabet;
        let counted = &self.plan.fields[field].counted;
        let mut letters = self.letters(field);
        let places = (letters.len() + 1)
            .checked_sub(word.len())
            .filter(|_| !word.is_empty())?;
        let mut starts: Vec<usize> = (0..places)
            .filter(|&start| letters[start..].starts_with(word) != adds)
            .collect();
        if times < starts.len() {
            self.random.shuffle(&mut starts);
        }
        if adds {
            // Letters that another condition counts are overwritten last.
            starts.sort_by_key(|&start| counted.contains(&letters[start]));
            starts
                .iter()
                .take(times)
                .for_each(|&start| letters[start..start + word.len()].copy_from_slice(word));
        } else {
            let mut others: Vec<char> = alphabet
                .chars()
                .take(128)
                .filter(|c| *c != word[0])
                .collect();
            if others.iter().any(|c| !counted.contains(c)) {
                others.retain(|c| !counted.contains(c));
            }
            // Taking after the text's other letters keeps an open maze open.
            for &start in starts.iter().take(times).filter(|_| !others.is_empty()) {
                let sample = letters[self.random.below(letters.len())];
                letters[start] = if others.contains(&sample) {
                    sample
                } else {
                    self.random.pick(&others)
                };
            }
        }
        self.put_text(field, letters.into_iter().collect());
        Some(())
    }
}

/// Replaces each letter that would complete a forbidden word.
fn censor(letters: &mut [char], forbidden: &[String], alphabet: &Class, random: &mut Random) {
    let words: Vec<Vec<char>> = forbidden
        .iter()
        .map(|word| word.chars().collect())
        .collect();
    let size = alphabet.len();
    for last in 0..letters.len() {
        let is_clean =
            |letters: &[char]| !words.iter().any(|word| letters[..=last].ends_with(word));
        if !is_clean(letters) {
            let first = random.below(size);
            for rank in (first..size).chain(0..first) {
                letters[last] = alphabet.nth(rank);
                if is_clean(letters) {
                    break;
                }
            }
        }
    }
}

/// Keeps each bracket's direction where the balance allows it, and so the text's texture.
fn balance(letters: &mut [char], alphabet: &Class, random: &mut Random) -> Option<()> {
    let all = [('(', ')'), ('[', ']'), ('{', '}')];
    let pairs: Vec<_> = all
        .into_iter()
        .filter(|&(open, close)| alphabet.contains(open) && alphabet.contains(close))
        .collect();
    let mut places: Vec<usize> = (0..letters.len())
        .filter(|&place| "()[]{}".contains(letters[place]))
        .collect();
    if places.len() % 2 == 1 {
        letters[places.swap_remove(places.len() - 1)] =
            alphabet.chars().find(|&c| !"()[]{}".contains(c))?;
    }
    let mut closers = Vec::new();
    for (done, &place) in places.iter().enumerate() {
        let opened = pairs.iter().find(|pair| pair.0 == letters[place]).copied();
        letters[place] = if closers.is_empty()
            || opened.is_some() && closers.len() < places.len() - done
        {
            let (open, close) = opened.or_else(|| pairs.get(random.below(pairs.len())).copied())?;
            closers.push(close);
            open
        } else {
            closers.pop()?
        };
    }
    Some(())
}
