//! Reads the samples by a layout, and notes in it what they show.

use super::{Clue, Count, Field, Form, Kind, Node, ROW, Repeat, refers};
use crate::statement::Sample;
use crate::statement::formula::term::Term;

/// The samples, cut at their blanks.
pub struct Words<'a>(Vec<Vec<Word<'a>>>);

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    /// Its line from it on.
    rest: &'a str,
    starts_line: bool,
}

impl<'a> Words<'a> {
    pub fn new(samples: &'a [Sample]) -> Self {
        let of_line = |line: &'a str| {
            line.split_whitespace()
                .enumerate()
                .map(move |(place, text)| Word {
                    text,
                    rest: &line[text.as_ptr() as usize - line.as_ptr() as usize..],
                    starts_line: place == 0,
                })
        };
        Words(
            (samples
                .iter()
                .map(|it| it.input.lines().flat_map(of_line).collect()))
            .collect(),
        )
    }

    /// The layout with what the samples show, if it reads them all to their ends. With `has_phrases`,
    /// text at the end of a line may hold blanks.
    pub fn fit(&self, mut layout: Vec<Node>, has_phrases: bool) -> Option<Vec<Node>> {
        for words in &self.0 {
            let mut reader = Reader {
                words,
                has_phrases,
                values: Vec::new(),
            };
            reader.nodes(&mut layout)?;
            reader.words.is_empty().then_some(())?;
        }
        Some(layout)
    }
}

struct Reader<'a> {
    words: &'a [Word<'a>],
    has_phrases: bool,
    /// The single values that are in scope, by their names.
    values: Vec<(Term, String)>,
}

impl Clue {
    /// Fails if a sample has shown otherwise.
    fn note(&mut self, shown: bool) -> Option<()> {
        (std::mem::replace(self, Clue::Seen(shown)) != Clue::Seen(!shown)).then_some(())
    }
}

impl<'a> Reader<'a> {
    fn nodes(&mut self, nodes: &mut [Node]) -> Option<()> {
        for place in 0..nodes.len() {
            let ends_line = nodes
                .get(place + 1)
                .is_none_or(|next| next.starts_line.get());
            let (node, before) = (&mut nodes[place], self.words);
            match &mut node.form {
                Form::Field(field) => self.field(field, ends_line)?,
                Form::Word(word) => _ = self.take(1).filter(|it| it.text == word)?,
                Form::Repeat(repeat) => self.repeat(repeat)?,
                Form::OneOf(arms) => self.one_of(arms)?,
                Form::Tuple(_) | Form::Either(_) | Form::Line => return None,
            }
            // Where the first starts is a matter for the node around it.
            if place > 0 && self.words.len() < before.len() {
                node.starts_line.note(before[0].starts_line)?;
            }
        }
        Some(())
    }

    fn take(&mut self, count: usize) -> Option<Word<'a>> {
        self.words.split_off(..count)?.first().copied()
    }

    fn line_len(&self) -> usize {
        1 + (self.words.iter().skip(1))
            .take_while(|it| !it.starts_line)
            .count()
    }

    fn field(&mut self, field: &mut Field, ends_line: bool) -> Option<()> {
        let is_phrase = self.has_phrases
            && ends_line
            && (field.kind == Some(Kind::Text)
                || self.words.first()?.rest.contains(char::is_alphabetic));
        let word = self.take(if is_phrase { self.line_len() } else { 1 })?;
        let text = if is_phrase { word.rest } else { word.text };
        if let Some(length) = &field.length {
            (self.count(length)? == text.chars().count()).then_some(())?;
        }
        field.seen.push(text.to_owned());
        self.values.extend(
            field
                .names
                .iter()
                .map(|name| (name.clone(), text.to_owned())),
        );
        Some(())
    }

    fn count(&self, count: &Term) -> Option<usize> {
        let text = |used: &Term| {
            let fits = self
                .values
                .iter()
                .rev()
                .filter_map(|(name, text)| Some((refers(used, name)?.0, text)));
            fits.min_by_key(|it| it.0).map(|it| it.1)
        };
        let value = count.evaluate(&|part| match part.parts() {
            ("abs" | "len", [name]) => Some(text(name)?.chars().count() as f64),
            _ => text(part)?.parse().ok(),
        })?;
        (value >= 0.0 && value.fract() == 0.0).then_some(value as usize)
    }

    fn repeat(&mut self, repeat: &mut Repeat) -> Option<()> {
        let count = match &repeat.count {
            Count::Known(count) => Some(
                self.count(count)
                    .filter(|&it| it <= self.words.len() + 100)?,
            ),
            _ => None,
        };
        let last_line = match &repeat.count {
            Count::ToEnd(Some(line)) => line.split(' ').count(),
            _ => 0,
        };
        let (scope, mut rows) = (self.values.len(), 0);
        while count.map_or(self.words.len() > last_line, |count| rows < count) {
            let before = self.words;
            self.values.push((Term::name(ROW), (rows + 1).to_string()));
            self.nodes(&mut repeat.body)?;
            self.values.truncate(scope);
            if rows > 0 && self.words.len() < before.len() {
                repeat.is_vertical.note(before[0].starts_line)?;
            }
            (count.is_some() || self.words.len() < before.len()).then_some(())?;
            rows += 1;
        }
        if let Count::ToEnd(Some(line)) = &repeat.count {
            self.take(last_line)
                .filter(|it| it.starts_line && it.rest == line)?;
        }
        repeat.seen.push(rows);
        Some(())
    }

    /// The first alternative that takes just its line.
    fn one_of(&mut self, arms: &mut [Vec<Node>]) -> Option<()> {
        let (words, scope) = (self.words, self.values.len());
        arms.iter_mut().find_map(|arm| {
            self.words = words;
            self.values.truncate(scope);
            let mut tried = arm.clone();
            super::for_each_field(&mut tried, &mut |it| it.seen.clear());
            self.nodes(&mut tried)
                .filter(|()| self.words.first().is_none_or(|it| it.starts_line))?;
            self.words = words;
            self.nodes(arm)
        })
    }
}
