//! Conditions on the letters of one text. A repair keeps its length.

use super::Guarantee;
use crate::spec::Spec;
use crate::spec::analysis::{Analysis, Bounds, Editor};
use crate::spec::int::Int;
use crate::spec::model::{Function::*, *};

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

#[derive(Debug)]
pub struct Letters {
    field: FieldId,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Without(Vec<char>),
    Sorted,
    Distinct,
    Increasing,
    Balanced,
    Palindrome,
}

impl Guarantee for Letters {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let (text, kind) = match test {
            Expr::Call(function, arguments) => match (function, &arguments[..]) {
                (Sorted, [text]) => (text, Kind::Sorted),
                (Distinct, [text]) => (text, Kind::Distinct),
                (Increasing, [text]) => (text, Kind::Increasing),
                (Balanced, [text]) => (text, Kind::Balanced),
                (Not, [Expr::Call(Substring, of)]) if let [Expr::Text(word), text] = &of[..] => {
                    (text, Kind::Without(word.chars().collect()))
                }
                _ => return None,
            },
            _ => match test.comparison(|side| matches!(side, Expr::Call(Reversed, _)))? {
                (Expr::Call(_, inner), Operator::Equal, text) if inner[0] == *text => {
                    (text, Kind::Palindrome)
                }
                _ => return None,
            },
        };
        let &Expr::Field(field) = text else {
            return None;
        };
        spec.fields[field].pattern().map(|_| Self { field, kind })
    }

    fn add_facts(&self, _: &Spec, _: ConditionId, analysis: &mut Analysis) {
        let facts = &mut analysis.fields[self.field];
        match &self.kind {
            Kind::Without(word) => facts.forbidden.push(word.clone()),
            Kind::Balanced => facts.is_balanced = true,
            Kind::Palindrome => facts.is_palindrome = true,
            _ => {}
        }
    }

    fn has_room(&self, bounds: &Bounds) -> bool {
        let alphabet = &bounds.spec.fields[self.field]
            .pattern()
            .expect("a text")
            .alphabet;
        let length = || bounds.field(self.field);
        match self.kind {
            Kind::Distinct | Kind::Increasing => length().lo <= alphabet.len() as i128,
            Kind::Balanced if alphabet.chars().all(is_bracket) => {
                length().lo < length().hi || length().lo % 2 == 0
            }
            _ => true,
        }
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        editor.claim(self.field)?;
        let (spec, mut letters) = (editor.spec, editor.letters(self.field));
        let (pattern, len) = (spec.fields[self.field].pattern()?, letters.len());
        let forbidden = &spec.analysis().fields[self.field].forbidden;
        let is_distinct = matches!(self.kind, Kind::Distinct | Kind::Increasing);
        match self.kind {
            Kind::Sorted => {}
            Kind::Balanced => balance(&mut letters, pattern, editor)?,
            Kind::Palindrome => (0..len / 2).for_each(|at| letters[len - 1 - at] = letters[at]),
            // Each letter is replaced if it does not suit those before it.
            Kind::Without(_) | Kind::Distinct | Kind::Increasing => {
                for at in 0..len {
                    let before = &letters[..at];
                    let completes = |c: char, word: &Vec<char>| {
                        (word.split_last())
                            .is_some_and(|(&last, rest)| last == c && before.ends_with(rest))
                    };
                    let suits = |c: char| {
                        !(is_distinct && before.contains(&c)
                            || forbidden.iter().any(|it| completes(c, it)))
                    };
                    if !suits(letters[at]) {
                        letters[at] = editor.manner.letter(pattern, suits)?;
                    }
                }
            }
        }
        if matches!(self.kind, Kind::Sorted | Kind::Increasing) {
            letters.sort_unstable();
        }
        editor.set(self.field, letters)
    }
}

fn is_bracket(c: char) -> bool {
    BRACKETS
        .iter()
        .any(|&(open, close)| c == open || c == close)
}

/// Keeps each bracket's kind and direction where the balance allows it, and so the text's texture.
fn balance(letters: &mut [char], pattern: &Pattern, editor: &mut Editor) -> Option<()> {
    let mut places: Vec<usize> = (0..letters.len())
        .filter(|&at| is_bracket(letters[at]))
        .collect();
    if places.len() % 2 == 1 {
        letters[places.pop()?] = editor.manner.letter(pattern, |c| !is_bracket(c))?;
    }
    let mut closers = Vec::new();
    for (done, &place) in places.iter().enumerate() {
        let own = letters[place];
        let (open, close) = BRACKETS.into_iter().find(|it| it.0 == own || it.1 == own)?;
        let must_close = own == close || closers.len() >= places.len() - done;
        letters[place] = closers.pop_if(|_| must_close).unwrap_or_else(|| {
            closers.push(close);
            open
        });
    }
    Some(())
}

/// Adds occurrences of `word` to the field's current text, or removes them if `change` is negative.
pub fn change_occurrences(
    editor: &mut Editor,
    field: FieldId,
    word: &str,
    change: &Int,
) -> Option<()> {
    let (spec, word) = (editor.spec, Vec::from_iter(word.chars()));
    let (pattern, counted) = (
        spec.fields[field].pattern()?,
        &spec.analysis().fields[field].counted,
    );
    let (mut letters, adds, first) = (editor.letters(field), !change.is_negative(), *word.first()?);
    let places = 0..(letters.len() + 1).checked_sub(word.len())?;
    let starts = places.filter(|&start| letters[start..].starts_with(&word) != adds);
    let mut starts = editor.manner.order(starts);
    if adds {
        // Letters that another condition counts are overwritten last.
        starts.sort_by_key(|&start| counted.contains(&letters[start]));
    }
    for start in starts.into_iter().take(change.abs().clamped()) {
        if adds {
            letters[start..start + word.len()].copy_from_slice(&word);
            continue;
        }
        // Taking after the text's other letters keeps an open maze open.
        let sample = Some(letters[editor.manner.below(letters.len())]);
        let is_spare = |c: char| c != first && !counted.contains(&c);
        letters[start] = (sample.filter(|&c| is_spare(c) && !editor.manner.is_plain()))
            .or_else(|| editor.manner.letter(pattern, is_spare))
            .or_else(|| editor.manner.letter(pattern, |c| c != first))?;
    }
    editor.set(field, letters)
}
