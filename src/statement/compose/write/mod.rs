//! Writes the lines of a spec.

mod alphabet;
mod expression;
mod values;

pub use alphabet::Alphabet;
pub use expression::{Writer, quoted};

use super::conditions::Condition;
use super::slots::{Item, Slots, Sort};

/// A block or a choice that is no longer than this stays on one line.
const WIDEST: usize = 90;

/// `None` if the spec's language has no form for some part of the layout.
pub fn lines(slots: &Slots, conditions: &[Condition], items: &[Item]) -> Option<Vec<String>> {
    Block {
        writer: Writer { slots, scope: &[] },
        conditions,
    }
    .lines(items)
}

/// A sentence for each thing that was taken from the samples.
pub fn guesses(slots: &Slots, unbounded: &[usize]) -> Vec<String> {
    let ranges = unbounded.iter().map(|&id| {
        let subject = Writer { slots, scope: &[] }.write(&slots.quantity(id));
        let subject = subject.as_deref().unwrap_or("the length of a row");
        format!("No bound on {subject} was understood, so its range is that of the samples.")
    });
    let texts = slots
        .all
        .iter()
        .filter(|it| it.is_text() && !Alphabet::of(it).is_stated());
    let letters = texts.map(|it| {
        format!(
            "Not all letters of {} were understood, so it has those of the samples.",
            it.name
        )
    });
    ranges.chain(letters).collect()
}

#[derive(Clone, Copy)]
struct Block<'a> {
    writer: Writer<'a>,
    conditions: &'a [Condition],
}

impl Block<'_> {
    /// Its lines, and after them its conditions.
    fn lines(&self, items: &[Item]) -> Option<Vec<String>> {
        let is_block = |item: &Item| match item {
            Item::Group(id, ..) => self.writer.slots.groups[*id].is_block,
            _ => matches!(item, Item::OneOf(_)),
        };
        let mut lines = Vec::new();
        for line in items.split(|it| matches!(it, Item::NewLine)) {
            for run in line.chunk_by(|a, b| !is_block(a) && !is_block(b)) {
                match run {
                    [Item::Group(id, body, last_line)] if is_block(&run[0]) => {
                        let head = format!("repeat {}", values::count(self.writer, *id)?);
                        lines.extend(braced(&head, self.inside(*id, |it| it.lines(body))?));
                        lines
                            .last_mut()?
                            .extend(last_line.iter().map(|it| format!(" until {}", quoted(it))));
                    }
                    [Item::OneOf(arms)] => lines.extend(self.one_of(arms)?),
                    _ => lines.push(self.line(run)?),
                }
            }
        }
        self.add_conditions(&mut lines)?;
        Some(lines)
    }

    fn inside<T>(&self, group: usize, write: impl FnOnce(Block) -> T) -> T {
        let scope = &[self.writer.scope, &[group]].concat();
        write(Block {
            writer: Writer {
                scope,
                ..self.writer
            },
            ..*self
        })
    }

    /// In a block of one line, they stand on that line.
    fn add_conditions(&self, lines: &mut Vec<String>) -> Option<()> {
        let own = self
            .conditions
            .iter()
            .filter(|it| it.scope == self.writer.scope);
        let texts: Vec<String> = own
            .map(|it| self.writer.write(&it.term))
            .collect::<Option<_>>()?;
        match &mut lines[..] {
            [only]
                if !texts.is_empty() && !self.writer.scope.is_empty() && !only.ends_with('}') =>
            {
                let bracketed = |it: &String| {
                    if texts.len() > 1 && it.contains(" or ") {
                        format!("({it})")
                    } else {
                        it.clone()
                    }
                };
                *only += &format!(
                    " where {}",
                    texts
                        .iter()
                        .map(bracketed)
                        .collect::<Vec<_>>()
                        .join(" and ")
                );
            }
            _ => lines.extend(texts.iter().map(|it| format!("where {it}"))),
        }
        Some(())
    }

    fn one_of(&self, arms: &[Item]) -> Option<Vec<String>> {
        let each = arms.iter().map(|arm| match arm {
            Item::Group(id, body, _) => Some(self.inside(*id, |it| it.lines(body))?.join("; ")),
            _ => None,
        });
        let arms: Vec<String> = each.collect::<Option<_>>()?;
        let joined = arms.join(" | ");
        let listed = arms
            .iter()
            .enumerate()
            .map(|(place, arm)| format!("{} {arm}", if place == 0 { " " } else { "|" }));
        Some(braced(
            "one of",
            if "one of".len() + joined.len() < WIDEST {
                vec![joined]
            } else {
                listed.collect()
            },
        ))
    }

    /// Neighbours with one range share it, as in `n m: 1..9`.
    fn line(&self, items: &[Item]) -> Option<String> {
        let parts = items
            .iter()
            .filter(|it| !matches!(it, Item::NewLine))
            .map(|it| Some((self.name(it)?, self.kind(it)?)));
        let parts: Vec<(String, String)> = parts.collect::<Option<_>>()?;
        let runs = parts.chunk_by(|a, b| {
            a.1 == b.1 && !a.0.is_empty() && !b.0.is_empty() && !a.1.contains(['(', '='])
        });
        let written = runs.map(|run| {
            let names = run.iter().map(|it| &*it.0).collect::<Vec<_>>().join(" ");
            match &*run[0].1 {
                word if names.is_empty() => word.to_owned(),
                exact if exact.starts_with('=') => format!("{names} {exact}"),
                range => format!("{names}: {range}"),
            }
        });
        Some(written.collect::<Vec<_>>().join(", "))
    }

    /// Empty for a fixed word.
    fn name(&self, item: &Item) -> Option<String> {
        let slots = self.writer.slots;
        Some(match item {
            Item::Slot(id) if slots[*id].sort == Sort::Let => format!("let {}", slots[*id].name),
            Item::Slot(id) => slots[*id].name.clone(),
            Item::Group(id, ..) if let Some(name) = &slots.groups[*id].name => name.clone(),
            Item::Group(_, body, _) if let Some(only) = only(body) => self.name(only)?,
            Item::Group(id, ..) => format!("list{id}"),
            Item::Tuple(parts) if let Some(Item::Slot(id)) = parts.first() => {
                slots[*id].names[0].head().to_owned()
            }
            Item::Tuple(_) => return None,
            Item::Word(_) | Item::NewLine | Item::OneOf(_) => String::new(),
        })
    }

    /// What stands after the name's colon.
    fn kind(&self, item: &Item) -> Option<String> {
        Some(match item {
            Item::Slot(id) => values::of(self.writer, *id)?,
            Item::Word(word) => quoted(word),
            Item::Tuple(parts) => format!("({})", self.line(parts)?),
            Item::Group(id, body, opening) => {
                let element = self.inside(*id, |block| match only(body) {
                    Some(only) => Some(block.kind(only)?.trim_start_matches("= ").to_owned()),
                    None => Some(format!("({})", block.line(body)?)),
                })?;
                format!(
                    "{}{element}; {}]",
                    opening.as_deref().unwrap_or("["),
                    values::count(self.writer, *id)?
                )
            }
            Item::NewLine | Item::OneOf(_) => return None,
        })
    }
}

/// The element of a list, unless it has several parts.
fn only(body: &[Item]) -> Option<&Item> {
    let mut parts = body.iter().filter(|it| !matches!(it, Item::NewLine));
    parts.next().filter(|_| parts.next().is_none())
}

fn braced(head: &str, body: Vec<String>) -> Vec<String> {
    match &body[..] {
        [only] if head.len() + only.len() < WIDEST && !only.contains(" {") => {
            vec![format!("{head} {{ {only} }}")]
        }
        _ => {
            let indented = body.iter().map(|it| format!("  {it}"));
            std::iter::once(format!("{head} {{"))
                .chain(indented)
                .chain(["}".to_owned()])
                .collect()
        }
    }
}
