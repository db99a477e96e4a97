//! Writes the lines of a spec.

use std::collections::BTreeSet;

use super::conditions::Condition;
use super::expression::{Writer, quoted};
use super::slots::{Item, Slot, Slots, Sort};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::Kind;

/// A block or a choice that is no longer than this stays on one line.
const WIDEST: usize = 90;
const MOST_DIGITS: f64 = 1000.0;

pub struct Lines<'a> {
    pub slots: &'a Slots,
    pub conditions: &'a [Condition],
}

impl Lines<'_> {
    /// The lines of a block, and after them its conditions.
    pub fn block(&self, items: &[Item], scope: &[usize]) -> Option<Vec<String>> {
        let mut lines = Vec::new();
        for line in items.split(|it| matches!(it, Item::NewLine)) {
            let is_block = |item: &Item| {
                matches!(item, Item::OneOf(_))
                    || matches!(item, Item::Group(id, ..) if self.slots.groups[*id].is_block)
            };
            for run in line.chunk_by(|a, b| !is_block(a) && !is_block(b)) {
                match run {
                    [Item::Group(id, body, last_line)] if is_block(&run[0]) => {
                        let count = self.count(*id, scope)?;
                        lines.extend(braced(
                            &format!("repeat {count}"),
                            self.block(body, &[scope, &[*id]].concat())?,
                        ));
                        (lines.last_mut()?)
                            .extend(last_line.iter().map(|it| format!(" until {}", quoted(it))));
                    }
                    [Item::OneOf(arms)] => lines.extend(self.one_of(arms, scope)?),
                    _ => lines.push(self.line(run, scope)?),
                }
            }
        }
        let writer = Writer {
            slots: self.slots,
            scope,
        };
        for condition in self.conditions.iter().filter(|it| it.scope == scope) {
            let text = writer.write(&condition.term)?;
            // A condition on the last line alone stands on that line.
            let is_beside = !scope.is_empty() && lines.len() == 1 && !lines[0].ends_with('}');
            match lines.last_mut().filter(|_| is_beside) {
                Some(line)
                    if line.contains(" where ")
                        && !text.contains(" or ")
                        && !line.contains(" or ") =>
                {
                    *line += &format!(" and {text}")
                }
                Some(line) => *line += &format!(" where {text}"),
                None => lines.push(format!("where {text}")),
            }
        }
        Some(lines)
    }

    fn one_of(&self, arms: &[Item], scope: &[usize]) -> Option<Vec<String>> {
        let each = arms.iter().map(|arm| match arm {
            Item::Group(id, body, _) => {
                Some(self.block(body, &[scope, &[*id]].concat())?.join("; "))
            }
            _ => None,
        });
        let arms: Vec<String> = each.collect::<Option<_>>()?;
        let listed = arms
            .iter()
            .enumerate()
            .map(|(place, arm)| format!("{} {arm}", if place == 0 { " " } else { "|" }));
        Some(braced(
            "one of",
            if arms.concat().len() < WIDEST - 20 {
                vec![arms.join(" | ")]
            } else {
                listed.collect()
            },
        ))
    }

    /// Neighbours with one range share it, as in `n m: 1..9`.
    fn line(&self, items: &[Item], scope: &[usize]) -> Option<String> {
        let parts = items
            .iter()
            .filter(|it| !matches!(it, Item::NewLine))
            .map(|it| Some((self.name(it)?, self.kind(it, scope)?)));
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
        Some(match item {
            Item::Slot(id) if self.slots.all[*id].sort == Sort::Let => {
                format!("let {}", self.slots.all[*id].name)
            }
            Item::Slot(id) => self.slots.all[*id].name.clone(),
            Item::Group(id, ..) if let Some(name) = &self.slots.groups[*id].name => name.clone(),
            Item::Group(_, body, _) if let [only] = &body[..] => self.name(only)?,
            Item::Group(id, ..) => format!("list{id}"),
            Item::Tuple(parts) => match parts.first()? {
                Item::Slot(id) => {
                    crate::statement::sentence::kind(&self.slots.all[*id].names[0]).to_owned()
                }
                _ => return None,
            },
            Item::Word(_) | Item::NewLine | Item::OneOf(_) => String::new(),
        })
    }

    fn kind(&self, item: &Item, scope: &[usize]) -> Option<String> {
        Some(match item {
            Item::Slot(id) => self.value(&self.slots.all[*id], scope)?,
            Item::Word(word) => quoted(word),
            Item::Tuple(parts) => format!("({})", self.line(parts, scope)?),
            Item::Group(id, body, opening) => {
                let inside = [scope, &[*id]].concat();
                let element = match &body[..] {
                    [only] => self
                        .kind(only, &inside)?
                        .trim_start_matches("= ")
                        .to_owned(),
                    several => format!("({})", self.line(several, &inside)?),
                };
                format!(
                    "{}{element}; {}]",
                    opening.as_deref().unwrap_or("["),
                    self.count(*id, scope)?
                )
            }
            Item::NewLine | Item::OneOf(_) => return None,
        })
    }

    fn count(&self, group: usize, scope: &[usize]) -> Option<String> {
        match &self.slots.groups[group].count {
            Slot(id, _) if self.slots.all[*id].sort == Sort::Rows(group) => {
                self.range(&self.slots.all[*id], scope, "..")
            }
            count => Writer {
                slots: self.slots,
                scope,
            }
            .write(count),
        }
    }

    /// One end, if both are the same.
    fn range(&self, slot: &Slot, scope: &[usize], between: &str) -> Option<String> {
        let writer = Writer {
            slots: self.slots,
            scope,
        };
        let [lo, hi] = slot.range.each_ref().map(|it| writer.write(it.as_ref()?));
        let (lo, hi) = (lo?, hi?);
        Some(if lo == hi {
            lo
        } else {
            format!("{lo}{between}{hi}")
        })
    }

    fn value(&self, slot: &Slot, scope: &[usize]) -> Option<String> {
        let range = self.range(slot, scope, "..")?;
        let seen_places = slot
            .seen
            .iter()
            .filter_map(|it| Some(it.split_once('.')?.1.len()))
            .max();
        Some(match slot.sort {
            Sort::Value(Kind::Bool) => "bool".to_owned(),
            Sort::Value(Kind::Text) => self.pattern(slot, scope)?,
            _ if let Some(places) = seen_places.map(|it| it.max(slot.places.unwrap_or(0))) => {
                let [lo, hi] = slot
                    .range
                    .each_ref()
                    .map(|it| it.as_ref().and_then(Term::constant));
                lo.zip(hi)
                    .map_or(format!("{range}+{:.places$}", 0.0), |(lo, hi)| {
                        format!("{lo:.places$}..{hi:.places$}")
                    })
            }
            _ if let Some(digits) = digits(slot) => digits,
            _ if let Some(values) = numbers(slot, &range) => values,
            _ if range.contains("..") => range,
            _ => format!("= {range}"),
        })
    }

    fn pattern(&self, slot: &Slot, scope: &[usize]) -> Option<String> {
        let words = words(slot);
        if !words.is_empty() {
            return Some(format!(
                "/{}/",
                words
                    .iter()
                    .map(|it| regex_syntax::escape(it).replace('/', "\\/"))
                    .collect::<Vec<_>>()
                    .join("|")
            ));
        }
        let (class, count) = (class(&letters(slot).0), self.range(slot, scope, ",")?);
        Some(match &*count {
            "1" if self.slots.is_function && slot.sizes().all(|it| it == 1.0) => {
                format!("char /{class}/")
            }
            "1" => format!("/{class}/"),
            _ => format!("/{class}{{{count}}}/"),
        })
    }
}

fn braced(head: &str, body: Vec<String>) -> Vec<String> {
    match &body[..] {
        [only] if head.len() + only.len() < WIDEST && !only.contains(" {") => {
            vec![format!("{head} {{ {only} }}")]
        }
        _ => [format!("{head} {{")]
            .into_iter()
            .chain(body.iter().map(|it| format!("  {it}")))
            .chain(["}".to_owned()])
            .collect(),
    }
}

/// A number too long for a spec's arithmetic, as text. It stops short of both its bounds.
fn digits(slot: &Slot) -> Option<String> {
    let [Some(lo), Some(hi)] = &slot.range else {
        return None;
    };
    let ("^", [base, exponent]) = hi.without_offset().0.parts() else {
        return None;
    };
    let most =
        Some(exponent.constant()? * base.constant()?.log10()).filter(|&it| it > MOST_DIGITS)?;
    let least = lo
        .small()
        .map(|it| if it > 1 { it.to_string().len() } else { 0 })?;
    Some(format!(
        "/[1-9][0-9]{{{least},{}}}/",
        (most + 1e-9) as usize - 1
    ))
}

/// A few numbers, or a range and the marks outside it, as in `-1 or 1..n`.
fn numbers(slot: &Slot, range: &str) -> Option<String> {
    let mut values: Vec<i128> = slot.among.iter().filter_map(Term::small).collect();
    values.sort_unstable();
    values.dedup();
    let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run[0].to_string(),
    });
    let is_whole = values.len() > 1 && slot.sizes().all(|it| values.contains(&(it as i128)));
    let all: Vec<String> = runs.chain((!is_whole).then(|| range.to_owned())).collect();
    (!values.is_empty()).then(|| all.join(" or "))
}

/// The words that a text is one of, if the samples agree.
pub fn words(slot: &Slot) -> Vec<&str> {
    let mut words: Vec<&str> = Vec::new();
    for word in &slot.among {
        if let Text(word) = word
            && !words.contains(&&**word)
        {
            words.push(word);
        }
    }
    let is_meant = words.iter().any(|it| it.chars().count() > 1)
        && slot.seen.iter().all(|it| words.contains(&&**it));
    if is_meant { words } else { Vec::new() }
}

/// The letters of a text, and whether the statement names all that the samples have.
pub fn letters(slot: &Slot) -> (BTreeSet<char>, bool) {
    let mut letters = BTreeSet::new();
    for term in &slot.among {
        let one = |term: &Term| match term {
            Text(text) | Number(text) | Name(text, _) => text.parse::<char>().ok(),
            _ => None,
        };
        match term.parts() {
            ("class", ends) | ("range", ends) => {
                let pairs = ends
                    .chunks(2)
                    .filter_map(|it| Some(one(&it[0])?..=one(it.get(1)?)?));
                letters.extend(pairs.flatten().take(20_000));
            }
            _ => letters.extend(one(term)),
        }
    }
    let named = letters.len();
    letters.extend(slot.seen.iter().flat_map(|it| it.chars()));
    let is_named = named == letters.len() && named > 0;
    letters.extend(letters.is_empty().then_some('a'));
    (letters, is_named)
}

fn class(letters: &BTreeSet<char>) -> String {
    let letters = Vec::from_iter(letters.iter().copied());
    let escaped = |letter: char| {
        if "\\]^-[/&~".contains(letter) {
            format!("\\{letter}")
        } else {
            letter.to_string()
        }
    };
    let runs = letters
        .chunk_by(|a, b| *a as u32 + 1 == *b as u32)
        .map(|run| match run {
            [first, _, _, .., last] => format!("{}-{}", escaped(*first), escaped(*last)),
            _ => run.iter().map(|it| escaped(*it)).collect(),
        });
    let mut runs: Vec<String> = runs.collect();
    runs.sort_by_key(|it| !it.starts_with(|c: char| c.is_ascii_lowercase()));
    format!("[{}]", runs.concat())
}
