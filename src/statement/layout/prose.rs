//! The layout from sentences such as "Each of the next m lines contains two integers u and v".

use super::{Count, Form, Node, for_each_field, is_index, line, refers};
use crate::statement::formula::chains::{split_name, without_dots};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::sections::Section;
use crate::statement::sentence::{Sentence, kind};

/// A line, or several alike.
#[derive(Default)]
struct Part {
    rows: Option<Count>,
    named: Vec<Item>,
    /// The names that only its comparisons have.
    compared: Vec<Term>,
    /// "Three integers" or "m characters", with no name.
    unnamed: Vec<Amount>,
}

struct Item {
    name: Term,
    amount: Option<Amount>,
}

#[derive(Clone)]
struct Amount {
    count: Term,
    first: i128,
    is_letters: bool,
}

/// Gives each sentence's `last` its meaning, and returns the readings.
pub fn layouts(sentences: &mut [Sentence], forms: &[Vec<Node>]) -> Vec<Vec<Node>> {
    let facts = sentences
        .iter()
        .filter(|it| it.is_about_input())
        .flat_map(|it| &it.facts);
    let counts = sentences
        .iter()
        .filter(|it| it.section == Section::Input)
        .flat_map(|it| &it.cues)
        .filter(|it| matches!(kind(it), "rows" | "values" | "chars"));
    let said = facts
        .filter(|it| it.is_fact() || matches!(kind(it), "among" | "distinct" | "text"))
        .chain(counts);
    let bounded: Vec<Term> = said
        .flat_map(|it| it.parts().1)
        .flat_map(Term::names)
        .cloned()
        .collect();
    let has_cases = sentences
        .iter()
        .any(|it| it.section == Section::Input && it.has("cases"));
    let mut parts = Vec::new();
    for sentence in sentences
        .iter_mut()
        .filter(|it| it.section == Section::Input)
    {
        add(&mut parts, sentence, &bounded);
        let last = Term::name(&format!("#{}", parts.len().saturating_sub(1)));
        sentence
            .facts
            .iter_mut()
            .for_each(|it| *it = it.substitute(&Term::name("last"), &last));
    }
    let nodes = |skips_empty: bool| {
        let kept = parts
            .iter()
            .enumerate()
            .filter(|(_, part)| !(skips_empty && part.is_empty()));
        kept.flat_map(|(place, part)| part.nodes(place, forms))
            .collect::<Vec<_>>()
    };
    let mut layouts = Vec::new();
    for plain in [nodes(true), nodes(false)]
        .into_iter()
        .filter(|it| !it.is_empty())
    {
        let cases = |start: usize| {
            [
                &plain[..start],
                &[Node::repeat(Count::Unknown, 1, plain[start..].to_vec(), true).on_new_line()],
            ]
            .concat()
        };
        match has_cases {
            true if plain.len() == 2 && matches!(plain[1].form, Form::Repeat(_)) => {
                layouts.extend([plain.clone(), cases(1), cases(0)])
            }
            true => layouts.extend(
                (plain.len() > 1)
                    .then(|| cases(1))
                    .into_iter()
                    .chain([plain.clone(), cases(0)]),
            ),
            false => layouts.push(plain),
        }
    }
    layouts
}

fn add(parts: &mut Vec<Part>, sentence: &Sentence, bounded: &[Term]) {
    let (mut amount, mut is_typed, mut in_gloss): (Option<Amount>, _, _) = (None, false, false);
    let mut declares = parts.last().is_none_or(|it| it.named.is_empty())
        || sentence.has("follows") && !sentence.has("guarantee");
    let is_length = |name: &Term| {
        sentence.facts.iter().any(
            |it| matches!(it.parts(), ("==", [of, length]) if kind(of) == "len" && length == name),
        )
    };
    for cue in &sentence.cues {
        let rows = match (kind(cue), cue.parts().1) {
            ("rows", [count]) => Some(Some(Count::Known(count.clone()))),
            ("rows", []) => Some(Some(Count::Unknown)),
            // "Each test case is one line" describes rows that are known already.
            ("single", _)
                if parts
                    .last()
                    .is_some_and(|it| it.rows.is_some() && it.named.is_empty()) =>
            {
                None
            }
            ("line" | "single", _) => Some(None),
            ("each", _) if parts.last().is_none_or(|it| it.rows.is_none()) => {
                Some(Some(Count::Unknown))
            }
            _ => None,
        };
        if let Some(rows) = rows {
            let last = parts.last_mut();
            match last
                .filter(|it| it.named.is_empty() && it.compared.is_empty() && it.rows.is_some())
            {
                // The same rows, described again.
                Some(last)
                    if rows == last.rows || last.rows == Some(Count::Unknown) && rows.is_some() =>
                {
                    last.rows = rows
                }
                _ => {
                    parts
                        .last_mut()
                        .into_iter()
                        .for_each(|it| it.unnamed.extend(amount.take()));
                    parts.push(Part {
                        rows,
                        ..Part::default()
                    });
                }
            }
        }
        if parts.is_empty() {
            parts.push(Part::default());
        }
        let is_declared = |parts: &[Part], name: &Term| {
            (parts.iter().flat_map(Part::names)).any(|it| {
                refers(name, &running(it)).is_some_and(|it| it.0 != super::Fit::OtherCase)
            })
        };
        match (kind(cue), cue.parts().1) {
            ("line" | "single" | "rows" | "each", _) => (declares, in_gloss) = (true, false),
            (sort @ ("values" | "chars"), [count]) if !in_gloss && declares => {
                let new = Amount {
                    count: count.clone(),
                    first: 1,
                    is_letters: sort == "chars",
                };
                parts
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.unnamed.extend(amount.replace(new.clone())));
                is_typed = true;
            }
            ("typed", _) => is_typed = true,
            ("gloss", _) => {
                in_gloss = parts.last().is_some_and(|it| !it.named.is_empty())
                    || amount.is_none() && !is_typed && in_gloss
            }
            ("mention", [names]) if declares => {
                let names = spread(names);
                let is_bounded = |name: &Term| {
                    bounded
                        .iter()
                        .any(|it| refers(it, &running(name)).is_some())
                };
                let is_fresh = |name: &&Term| {
                    let element = element(name);
                    let is_own =
                        !in_gloss && (is_typed || kind(name) == "sequence") || is_bounded(element);
                    matches!(element, Name(..))
                        && is_own
                        && !(["i", "j"].contains(&kind(element)) && !is_typed && names.len() == 1)
                        && !is_declared(parts, element)
                };
                let fresh: Vec<Term> = names.iter().filter(is_fresh).cloned().collect();
                if !fresh.is_empty() {
                    let amount = amount.take().filter(|it| {
                        it.count.small() != Some(fresh.len() as i128) && fresh.len() == 1
                            || it.is_letters
                    });
                    let amount = amount.filter(|it| {
                        it.count.small().is_none()
                            || it.is_letters
                            || has_index(&fresh[0])
                            || sentence
                                .facts
                                .iter()
                                .flat_map(Term::names)
                                .all(|it| kind(it) == kind(&fresh[0]) || is_declared(parts, it))
                    });
                    parts.last_mut().into_iter().for_each(|it| {
                        it.named
                            .extend(fresh.iter().map(|name| Item::new(name, amount.clone())))
                    });
                }
                is_typed &= fresh.is_empty() && amount.is_some();
            }
            ("compared", [name])
                if declares
                    && !is_length(name)
                    && !["i", "j"].contains(&kind(name))
                    && !is_declared(parts, name) =>
            {
                parts
                    .last_mut()
                    .into_iter()
                    .filter(|it| !it.compared.contains(name))
                    .for_each(|it| it.compared.push(name.clone()));
            }
            _ => {}
        }
    }
    parts
        .last_mut()
        .into_iter()
        .for_each(|it| it.unnamed.extend(amount.take()));
}

/// The names in a list or a tuple.
fn spread(names: &Term) -> Vec<Term> {
    match names.parts() {
        ("list" | "tuple" | "set", inner) => without_dots(inner).iter().flat_map(spread).collect(),
        _ => vec![names.clone()],
    }
}

fn element(name: &Term) -> &Term {
    match name.parts() {
        ("sequence", [element, ..]) => element,
        _ => name,
    }
}

fn has_index(name: &Term) -> bool {
    split_name(name).is_some_and(|it| it.1.iter().any(is_index))
}

/// The name with dots for each subscript that is an index.
fn running(name: &Term) -> Term {
    match element(name) {
        Name(_, subscripts)
            if !subscripts.is_empty()
                && let Some((base, subscripts)) = split_name(element(name)) =>
        {
            Name(
                base,
                subscripts
                    .into_iter()
                    .map(|it| if is_index(&it) { Dots } else { it })
                    .collect(),
            )
        }
        other => other.clone(),
    }
}

impl Item {
    fn new(name: &Term, amount: Option<Amount>) -> Item {
        let amount = match name.parts() {
            ("sequence", [_, first, last]) => {
                let (first, is_letters) = (
                    first.small().unwrap_or(1),
                    amount.as_ref().is_some_and(|it| it.is_letters),
                );
                let count = amount
                    .filter(|it| it.count.small().is_none())
                    .map_or(last.plus(1 - first), |it| it.count);
                Some(Amount {
                    count,
                    first,
                    is_letters,
                })
            }
            _ => amount,
        };
        Item {
            name: name.clone(),
            amount,
        }
    }

    /// Its readings, in a part with these rows.
    fn readings(&self, rows: Option<&Count>, is_alone: bool) -> Vec<Vec<Node>> {
        let name = Some(running(&self.name)).filter(|it| *it != Dots);
        let value = || Node::field(name.clone(), None);
        let list = |count, first| Node::repeat(count, first, vec![value()], false);
        let depth = name.as_ref().map_or(0, |it| {
            split_name(it).map_or(0, |it| it.1.iter().filter(|it| **it == Dots).count())
        });
        let readings = match &self.amount {
            Some(Amount {
                count,
                first,
                is_letters,
            }) => {
                let mut readings = vec![
                    list(Count::Known(count.clone()), *first),
                    Node::field(name.clone(), Some(count.clone())),
                ];
                readings.rotate_left(usize::from(*is_letters));
                // "The next n lines contain n integers" may well mean one each.
                readings.extend((rows.is_some() || *is_letters).then(value));
                readings
            }
            None if depth > usize::from(rows.is_some()) => vec![list(Count::Unknown, 1), value()],
            None if is_alone => vec![value(), list(Count::Unknown, 1)],
            None => vec![value()],
        };
        readings.into_iter().map(|it| vec![it]).collect()
    }
}

impl Part {
    fn is_empty(&self) -> bool {
        self.named.is_empty()
            && self.compared.is_empty()
            && self.unnamed.is_empty()
            && !matches!(self.rows, Some(Count::Known(_)))
    }

    fn names(&self) -> impl Iterator<Item = &Term> {
        self.named.iter().map(|it| &it.name)
    }

    /// By `place`, a sentence that names no subject finds its fields.
    fn nodes(&self, place: usize, forms: &[Vec<Node>]) -> Vec<Node> {
        let of = |items: &[Item]| {
            let each = items.iter().map(|it| {
                Node::new(Form::Either(
                    it.readings(self.rows.as_ref(), items.len() == 1),
                ))
            });
            Some(each.collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        let amount = self
            .unnamed
            .last()
            .filter(|it| self.compared.len() == 1 && it.count.small() != Some(1));
        let compared: Vec<Item> = self
            .compared
            .iter()
            .map(|name| Item::new(name, amount.cloned()))
            .collect();
        let unnamed =
            self.unnamed
                .last()
                .into_iter()
                .flat_map(|amount| match amount.count.small() {
                    Some(count @ 1..=4) if !amount.is_letters => {
                        (0..count).map(|_| Item::new(&Dots, None)).collect()
                    }
                    _ => vec![Item::new(&Dots, Some(amount.clone()))],
                });
        let unnamed: Vec<Item> = unnamed.collect();
        let queries = (self.rows.is_some() && !forms.is_empty())
            .then(|| vec![Node::new(Form::OneOf(forms.to_vec()))]);
        let both = of(&self.named)
            .zip(of(&unnamed))
            .map(|(a, b)| [a, b].concat());
        let said = [queries, of(&self.named), of(&compared), both, of(&unnamed)];
        let mut readings: Vec<Vec<Node>> = said.into_iter().flatten().collect();
        if self.named.is_empty() {
            readings.extend(super::readings::unknown_lines());
        }
        let mut body = line(vec![Node::new(Form::Either(readings))]);
        for_each_field(&mut body, &mut |it| it.part = Some(place));
        match &self.rows {
            Some(count) => vec![Node::repeat(count.clone(), 1, body, true).on_new_line()],
            None => body,
        }
    }
}
