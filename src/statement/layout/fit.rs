//! Reads the samples by a layout, and notes in it what they show.

use super::names::refers;
use super::{Clue, Count, Field, Form, Kind, Node, ROW, Repeat, for_each_field};
use crate::statement::Sample;
use crate::statement::formula::term::Term;

/// Rows may be empty, but not many more of them than there are words left.
const MOST_EMPTY_ROWS: usize = 100;

/// The samples' inputs, cut at their blanks.
pub struct Samples<'a>(Vec<Vec<Word<'a>>>);

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    /// Its line from it on.
    rest: &'a str,
    starts_line: bool,
    follows_blank: bool,
}

impl<'a> Samples<'a> {
    pub fn new(samples: &'a [Sample]) -> Self {
        let of_line = |(line, before): (&'a str, &str)| {
            let is_blank = before.is_empty();
            line.split_whitespace()
                .enumerate()
                .map(move |(place, text)| Word {
                    text,
                    rest: &line[text.as_ptr().addr() - line.as_ptr().addr()..],
                    starts_line: place == 0,
                    follows_blank: place == 0 && is_blank,
                })
        };
        let words = |sample: &'a Sample| {
            let before = std::iter::once("-").chain(sample.input.lines());
            sample.input.lines().zip(before).flat_map(of_line).collect()
        };
        Samples(samples.iter().map(words).collect())
    }

    /// One at the start of each sample. With `has_phrases`, text at the end of a line may hold blanks.
    pub fn cursors(&self, has_phrases: bool) -> Vec<Cursor<'_>> {
        self.0
            .iter()
            .map(|words| Cursor {
                words,
                has_phrases,
                values: Vec::new(),
                surprises: 0,
            })
            .collect()
    }

    /// If the layout reads every sample to its end, the number of line breaks that it had wrong.
    pub fn fit(&self, layout: &mut [Node], has_phrases: bool) -> Option<usize> {
        let each = self.cursors(has_phrases).into_iter().map(|mut cursor| {
            cursor.nodes(layout)?;
            cursor.words.is_empty().then_some(cursor.surprises)
        });
        each.sum()
    }
}

/// A place in one sample. Each method fails where the sample has something else.
#[derive(Clone)]
pub struct Cursor<'a> {
    /// Those that are left.
    words: &'a [Word<'a>],
    has_phrases: bool,
    /// The single values that are in scope, by their names.
    values: Vec<(Term, String)>,
    surprises: usize,
}

impl<'a> Cursor<'a> {
    pub fn node(&mut self, node: &mut Node, next: Option<&Node>) -> Option<()> {
        match &mut node.form {
            Form::Field(field) => self.field(field, next.is_none_or(|it| it.starts_line.get())),
            Form::Word(word) => (self.take(1)?.text == word).then_some(()),
            Form::Repeat(repeat) => self.repeat(repeat),
            Form::OneOf(arms) => self.one_of(arms),
            Form::Tuple(_) | Form::Either(_) | Form::Line => None,
        }
    }

    /// The cursor inside a block of so many rows, unless that is none.
    pub fn first_row(&self, count: &Count) -> Option<Option<Self>> {
        let has_rows = self
            .rows(count)?
            .map_or(self.words.len() > count.last_words(), |it| it > 0);
        let mut inside = self.clone();
        inside.values.push((Term::name(ROW), 1.to_string()));
        Some(has_rows.then_some(inside))
    }

    fn nodes(&mut self, nodes: &mut [Node]) -> Option<()> {
        for place in 0..nodes.len() {
            let (node, later) = nodes[place..].split_first_mut()?;
            let before = self.words;
            self.node(node, later.first())?;
            if let Some(first) = before.first().filter(|_| self.words.len() < before.len()) {
                node.follows_blank = Some(first.follows_blank && node.follows_blank != Some(false));
            }
            // Where the first starts is a matter for the node around it.
            if place > 0 {
                self.note(&mut node.starts_line, before)?;
            }
        }
        Some(())
    }

    /// Notes whether what was read since `before` started a line.
    fn note(&mut self, clue: &mut Clue, before: &[Word]) -> Option<()> {
        if self.words.len() < before.len() {
            let shown = before[0].starts_line;
            let old = std::mem::replace(clue, Clue::Seen(shown));
            self.surprises += usize::from(old == Clue::Likely(!shown));
            (old != Clue::Seen(!shown)).then_some(())?;
        }
        Some(())
    }

    pub fn is_at_line_start(&self) -> bool {
        self.words.first().is_none_or(|it| it.starts_line)
    }

    fn take(&mut self, count: usize) -> Option<Word<'a>> {
        self.words.split_off(..count)?.first().copied()
    }

    fn field(&mut self, field: &mut Field, ends_line: bool) -> Option<()> {
        let first = self.words.first()?;
        let is_text = field.kind == Some(Kind::Text) || first.rest.contains(char::is_alphabetic);
        let text = if self.has_phrases && ends_line && is_text {
            first.rest
        } else {
            first.text
        };
        self.take(text.split_whitespace().count())?;
        let length = text.chars().count();
        if let Some(stated) = &field.length {
            (self.count(stated)? == length).then_some(())?;
        }
        let is_length = |name: &Term| {
            self.values
                .iter()
                .any(|it| it.0 == *name && it.1.parse() == Ok(length))
        };
        let earlier = || self.values.iter().rev().map(|it| it.0.clone()).collect();
        field.lengths.get_or_insert_with(earlier).retain(is_length);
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

    /// Their number, if it is known before they are read.
    fn rows(&self, count: &Count) -> Option<Option<usize>> {
        match count {
            Count::Known(count) => self
                .count(count)
                .filter(|&it| it <= self.words.len() + MOST_EMPTY_ROWS)
                .map(Some),
            _ => Some(None),
        }
    }

    fn repeat(&mut self, repeat: &mut Repeat) -> Option<()> {
        let (count, last_words) = (self.rows(&repeat.count)?, repeat.count.last_words());
        let (scope, mut rows, started_line) = (self.values.len(), 0, self.is_at_line_start());
        while count.map_or(self.words.len() > last_words, |count| rows < count) {
            let before = self.words;
            rows += 1;
            self.values.push((Term::name(ROW), rows.to_string()));
            self.nodes(&mut repeat.body)?;
            self.values.truncate(scope);
            if rows > 1 {
                self.note(&mut repeat.is_vertical, before)?;
            }
            (count.is_some() || self.words.len() < before.len()).then_some(())?;
        }
        // A spec has no block that shares a line with anything else.
        let is_block = repeat.is_vertical == Clue::Seen(true)
            || repeat
                .body
                .iter()
                .skip(1)
                .any(|it| it.starts_line == Clue::Seen(true));
        (!is_block
            || rows == 0
            || started_line && self.is_at_line_start() && repeat.is_vertical != Clue::Seen(false))
        .then_some(())?;
        if let Count::ToEnd(Some(line)) = &repeat.count {
            self.take(last_words)
                .filter(|it| it.starts_line && it.rest == line)?;
        }
        repeat.seen.push(rows);
        Some(())
    }

    /// The first alternative that takes just its line.
    fn one_of(&mut self, arms: &mut [Vec<Node>]) -> Option<()> {
        let takes_line = |arm: &&mut Vec<Node>| {
            let (mut cursor, mut tried) = (self.clone(), arm.to_vec());
            for_each_field(&mut tried, &mut |it| it.seen.clear());
            cursor.nodes(&mut tried).is_some() && cursor.is_at_line_start()
        };
        let arm = arms.iter_mut().find(takes_line)?;
        self.nodes(arm)
    }
}
