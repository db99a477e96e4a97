//! From a layout and the facts to the text of a spec.

mod conditions;
mod expression;
mod graphs;
mod lengths;
mod names;
mod ranges;
mod slots;
mod text;

pub use expression::quoted;

use super::formula::term::Term::{self, *};
use super::layout::{Kind, Node};
use super::sentence::{Sentence, kind};
use conditions::{Condition, condition, is_about_indices, is_letter, simplified};
use names::Names;
use slots::{Slots, Sort};
use text::Lines;

/// One thing that a sentence says.
#[derive(Clone)]
pub struct Fact<'a> {
    pub term: Term,
    pub sentence: &'a Sentence,
    /// Whether it stands in the part of the sentence that says what a value is for.
    pub is_aside: bool,
}

pub struct Composed {
    pub lines: Vec<String>,
    /// The places of the facts that could not be put into it.
    pub unused: Vec<usize>,
    /// What had to be taken from the samples, in words.
    pub guesses: Vec<String>,
}

/// Each fact of the sentences that can bear on the input, with its lists spread out.
pub fn facts(sentences: &[Sentence]) -> Vec<Fact<'_>> {
    let each = sentences.iter().flat_map(|sentence| {
        let spread = sentence
            .facts
            .iter()
            .enumerate()
            .flat_map(move |(place, fact)| {
                (names::spread(fact).into_iter()).map(move |term| Fact {
                    term,
                    sentence,
                    is_aside: place >= sentence.before_gloss,
                })
            });
        spread.filter(|it| sentence.is_about_input() || is_telling(&it.term, sentence))
    });
    each.collect()
}

/// A story is full of conditions on what is to be found. This picks what it says of what is given.
fn is_telling(fact: &Term, sentence: &Sentence) -> bool {
    let is_naming = matches!(fact.parts(), ("==", [Name(..), parts]) if matches!(kind(parts), "array" | "tuple"));
    let is_given = sentence.has("given") || sentence.has("guarantee");
    let is_length = kind(fact) == "==" && fact.all().iter().any(|it| kind(it) == "len");
    match kind(fact) {
        "directed" | "tree" | "text" => true,
        "<=" | "<" => {
            fact.parts().1.iter().any(|it| it.constant().is_some()) || sentence.has("guarantee")
        }
        "among" => {
            is_given && fact.all().iter().any(|it| kind(it) == "class") || sentence.has("guarantee")
        }
        _ if fact.is_fact() => is_naming || is_length && is_given || sentence.has("guarantee"),
        _ => is_given,
    }
}

/// `None` if the layout cannot be written.
pub fn compose(layout: &[Node], is_function: bool, facts: &[&Fact]) -> Option<Composed> {
    let terms: Vec<&Term> = facts.iter().map(|it| &it.term).collect();
    let (lets, ties) = lengths::hidden(layout, &terms);
    let texts = facts.iter().filter(|it| it.sentence.is_about_input() || it.sentence.has("given")).filter_map(|it| match it.term.parts() {
        // A value with numbers for bounds is a number, whatever it counts.
        (_, [name, ..]) if terms.iter().any(|it| matches!(it.parts(), ("<=" | "<", [own, bound]) if own == name && bound.constant().is_some())) => None,
        ("text", [name]) => Some(name),
        ("among", [name, set]) if set.all().iter().any(|it| matches!(it.parts(), ("class", ends) if ends != [Text("0".into()), Text("1".into())])) => Some(name),
        _ => None,
    });
    let mut distinct_lets = Vec::new();
    lets.into_iter().for_each(|it| {
        distinct_lets.extend(Some(it.clone()).filter(|it| {
            distinct_lets
                .iter()
                .all(|known: &(Term, String)| known.0 != it.0)
        }))
    });
    let (slots, items) = Slots::new(
        layout,
        is_function,
        &distinct_lets,
        &texts.collect::<Vec<_>>(),
    );
    let mut composer = Composer {
        slots,
        later: Vec::new(),
        unused: Vec::new(),
    };
    for tie in &ties {
        (Names {
            slots: &composer.slots,
            arm: None,
        }
        .resolve(tie)
        .iter())
        .for_each(|it| _ = composer.take(it, None));
    }
    // A bound in the story counts only where the rest of the statement has none.
    let mut order: Vec<_> = facts.iter().enumerate().collect();
    order.sort_by_key(|it| {
        (
            !it.1.sentence.is_about_input(),
            it.1.term.names().any(names::is_implied),
            matches!(kind(&it.1.term), "among" | "permutation" | "permutes"),
        )
    });
    for (place, fact) in order {
        composer.fact(place, fact);
    }
    composer.measure_lets();
    let (guessed, unsaid) = ranges::settle(&mut composer.slots);
    let is_directed = terms.iter().any(|it| kind(it) == "directed");
    let conditions = composer.conditions(unsaid, is_directed);
    Some(Composed {
        lines: Lines {
            slots: &composer.slots,
            conditions: &conditions,
        }
        .block(&items, &[])?,
        guesses: guesses(&composer.slots, &guessed),
        unused: composer.unused,
    })
}

struct Composer {
    slots: Slots,
    /// The facts that wait for the ranges, each with its place.
    later: Vec<(Term, Option<usize>)>,
    unused: Vec<usize>,
}

impl Composer {
    fn fact(&mut self, place: usize, Fact { term, sentence, .. }: &Fact) {
        let arm = sentence.cues.iter().find_map(|cue| match cue.parts() {
            ("arm", [Number(word) | Text(word)]) => Some(&**word),
            _ => None,
        });
        let is_naming = matches!(term.parts(), ("==", [Name(..), parts]) if matches!(kind(parts), "array" | "tuple"));
        if matches!(kind(term), "directed" | "text") || is_naming && self.slots.is_function {
            return;
        }
        if graphs::PROPERTIES.contains(&kind(term)) {
            return self.later.push((term.clone(), Some(place)));
        }
        let resolved = match term.parts() {
            ("asked", [word]) => self.asked(word),
            _ => Names {
                slots: &self.slots,
                arm,
            }
            .resolve(term),
        };
        let (mut is_used, is_implied) = (!resolved.is_empty(), term.names().any(names::is_implied));
        let bound_side = |fact: &Term| match fact.parts() {
            ("<=" | "<", [low, high]) => {
                let (own, side) = if low.constant().is_some() {
                    (high, 0)
                } else {
                    (low, 1)
                };
                own.slots().next().map(|id| (id, side))
            }
            _ => None,
        };
        let open: Vec<bool> = resolved
            .iter()
            .map(|it| {
                bound_side(it).is_none_or(|(id, side)| self.slots.all[id].stated[side].is_empty())
            })
            .collect();
        for (fact, is_open) in resolved.into_iter().zip(open.iter().copied()) {
            let is_spare = match fact.parts() {
                ("<=" | "<", sides) if !sentence.is_about_input() && !sentence.has("guarantee") => {
                    !is_open
                        || !sides.iter().any(|it| {
                            it.slots().next().is_some_and(|id| {
                                self.slots.quantity(id) == conditions::without_picks(it)
                            })
                        })
                }
                // A sentence with no subject is about the values that still lack such a bound.
                ("<=" | "<", _) => is_implied && !is_open && open.contains(&true),
                // A number in a description is an example.
                ("among", [value, set])
                    if (sentence.describes() || sentence.is_unread())
                        && let Some(numbers) = set
                            .elements()
                            .iter()
                            .map(Term::small)
                            .collect::<Option<Vec<_>>>() =>
                {
                    let is_listed = numbers.len() > 1
                        && value.slots().all(|id| {
                            self.slots.all[id].stated[1].is_empty() || self.slots.all[id].is_text()
                        });
                    value
                        .slots()
                        .for_each(|id| self.slots.all[id].examples.extend(&numbers));
                    !is_listed
                }
                _ => false,
            };
            is_used &= is_spare || self.take(&fact, Some(place));
        }
        self.unused.extend((!is_used).then_some(place));
    }

    /// That some query starts with this word.
    fn asked(&self, word: &Term) -> Vec<Term> {
        let (Number(word) | Text(word)) = word else {
            return Vec::new();
        };
        let arm = self
            .slots
            .groups
            .iter()
            .position(|it| it.word.as_ref() == Some(word));
        let inside = arm.and_then(|arm| {
            self.slots
                .all
                .iter()
                .position(|it| it.path.last() == Some(&arm))
        });
        Vec::from_iter(inside.map(|id| {
            Term::call(
                "<=",
                [
                    Term::integer(1),
                    Term::call("occurs", [Slot(id, Vec::new())]),
                ],
            )
        }))
    }

    /// Puts a resolved fact into the slots, or keeps it for a condition. False if it means nothing here.
    fn take(&mut self, fact: &Term, place: Option<usize>) -> bool {
        let slots = &mut self.slots;
        let length_of = |part: &Term| match part {
            Slot(id, picks)
                if slots.all[*id].is_text()
                    && slots.is_function
                    && !is_letter(slots, *id, picks) =>
            {
                Some(Term::call("len", [part.clone()]))
            }
            _ if kind(part) == "len" => Some(part.clone()),
            _ => None,
        };
        let both = |a: Term, b: Term| [Term::call("<=", [a.clone(), b.clone()])];
        match fact.parts() {
            _ if fact.is_fact()
                && (is_about_indices(slots, fact) || fact.slots().next().is_none()) =>
            {
                true
            }
            ("==" | "<=", [a, b]) if a == b => true,
            ("unpadded", [Slot(id, _)]) if !slots.all[*id].is_text() => true,
            ("implies", [premise, then])
                if premise
                    .elements()
                    .iter()
                    .all(|it| is_about_indices(slots, it) || it.slots().next().is_none()) =>
            {
                self.take(then, place)
            }
            ("and", parts) => parts.iter().all(|it| self.take(it, place)),
            (relation @ ("<=" | "<"), [size, bound]) if let ("abs", [value]) = size.parts() => {
                let below = Term::call("neg", [bound.clone()]);
                [[value.clone(), bound.clone()], [below, value.clone()]]
                    .into_iter()
                    .all(|it| self.take(&Term::call(relation, it), place))
            }
            ("<=" | "<", [zero, size])
                if kind(size) == "abs" && zero.small() == Some(0) && kind(fact) == "<=" =>
            {
                true
            }
            ("in", [value, set])
                if let ("array" | "range", [lo, hi]) = set.parts()
                    && !matches!(lo, Text(_)) =>
            {
                [
                    both(lo.clone(), value.clone()),
                    both(value.clone(), hi.clone()),
                ]
                .concat()
                .iter()
                .all(|it| self.take(it, place))
            }
            ("in" | "among", [value, set])
                if kind(fact) == "among" || matches!(kind(set), "set" | "list" | "range") =>
            {
                self.among(value, set, place)
            }
            ("or", parts) if let Some((value, set)) = alternatives(parts) => {
                self.among(&value, &set, place)
            }
            // `x = -1 or 1 ≤ x ≤ n`
            ("or", [one, other])
                if let Some((mark, range)) = [(one, other), (other, one)]
                    .into_iter()
                    .find_map(|(a, b)| Some((alternatives(std::slice::from_ref(a))?, b)))
                    && range.elements().len() == 2 =>
            {
                self.among(&mark.0, &mark.1, place) && self.take(range, place)
            }
            ("permutes", [list, of]) => match of.parts() {
                ("range" | "array", ends @ [_, _]) => self.take(
                    &Term::call("permutation", [std::slice::from_ref(list), ends].concat()),
                    place,
                ),
                ("set" | "and", [only]) => {
                    self.take(&Term::call("permutes", [list.clone(), only.clone()]), place)
                }
                ("in", [_, range]) => self.take(
                    &Term::call("permutes", [list.clone(), range.clone()]),
                    place,
                ),
                _ if of.slots().all(|it| {
                    slots.all[it].path.len()
                        < list
                            .slots()
                            .map(|it| slots.all[it].path.len())
                            .max()
                            .unwrap_or(0)
                }) && !matches!(of, Text(_)) =>
                {
                    self.take(&Term::call("permutation", [list.clone()]), place)
                }
                _ => self.take(&Term::call("rearranges", [list.clone(), of.clone()]), place),
            },
            ("places", [Slot(id, _), places]) => {
                slots.all[*id].places = places.small().map(|it| it.clamp(0, 18) as usize);
                true
            }
            ("permutation", [Slot(id, _), rest @ ..]) => {
                let Some(&group) = slots.all[*id]
                    .path
                    .last()
                    .filter(|_| conditions::running(slots, *id) > 0)
                else {
                    return false;
                };
                let least = rest.first().cloned().unwrap_or(Term::integer(
                    slots.all[*id].sizes().fold(1.0, f64::min) as i128,
                ));
                let (value, count) = (Slot(*id, Vec::new()), slots.groups[group].count.clone());
                let most = rest
                    .get(1)
                    .cloned()
                    .unwrap_or_else(|| count.plus(least.small().unwrap_or(1) - 1));
                [
                    both(least, value.clone()),
                    both(value.clone(), most),
                    [Term::call("distinct", [value])],
                ]
                .concat()
                .iter()
                .all(|it| self.take(it, place))
            }
            // Programmers writes `1 ≤ s ≤ 20` for a length.
            ("<=" | "<", sides)
                if sides.iter().any(|it| it.constant().is_some())
                    && let lengths = fact.replace(&length_of)
                    && lengths != *fact =>
            {
                self.take(&lengths, place)
            }
            ("<=", [a, b])
                if let Some((id, picks)) = [a, b].iter().find_map(|it| {
                    if let Slot(id, picks) = it {
                        Some((*id, picks))
                    } else {
                        None
                    }
                }) && is_letter(slots, id, picks)
                    && a.small()
                        .or(b.small())
                        .is_some_and(|it| (0..10).contains(&it)) =>
            {
                // The digits of a text, by their bounds.
                let digit = Text(a.small().or(b.small()).unwrap_or(0).to_string());
                let old = slots.all[id]
                    .among
                    .pop_if(|it| kind(it) == "range")
                    .unwrap_or(Term::call("range", [Text("0".into()), Text("9".into())]));
                let mut ends = old.parts().1.to_vec();
                ends[usize::from(b.small().is_some())] = digit;
                slots.all[id].among.push(Term::call("range", ends));
                true
            }
            _ => {
                let fact = simplified(slots, fact);
                if !ranges::state(slots, &fact) {
                    self.later.push((fact, place));
                }
                true
            }
        }
    }

    fn among(&mut self, value: &Term, set: &Term, place: Option<usize>) -> bool {
        let elements = set.elements();
        match value {
            Slot(id, picks)
                if picks
                    .iter()
                    .all(|it| *it == Dots || super::layout::is_index(it))
                    && self.slots.all[*id].is_text() =>
            {
                self.slots.all[*id].among.extend_from_slice(elements);
                true
            }
            _ if let [only] = elements
                && kind(only) == "range" =>
            {
                self.take(&Term::call("in", [value.clone(), only.clone()]), place)
            }
            Slot(id, picks)
                if picks
                    .iter()
                    .all(|it| *it == Dots || super::layout::is_index(it))
                    && self.slots.all[*id].sort == Sort::Value(Kind::Number) =>
            {
                let numbers = elements.iter().flat_map(|it| match it.parts() {
                    ("class", [Text(lo), Text(hi)]) => (lo.parse().unwrap_or(1)
                        ..=hi.parse().unwrap_or(0))
                        .map(Some)
                        .collect(),
                    _ if let Text(text) = it => vec![text.parse().ok()],
                    _ => vec![it.small()],
                });
                let Some(numbers) = numbers.collect::<Option<Vec<i128>>>() else {
                    return false;
                };
                self.slots.all[*id]
                    .among
                    .extend(numbers.into_iter().map(Term::integer));
                true
            }
            _ => match elements {
                [only] => self.take(&Term::call("==", [value.clone(), only.clone()]), place),
                _ => {
                    self.later.push((
                        Term::call("in", [value.clone(), Term::call("set", elements.to_vec())]),
                        place,
                    ));
                    true
                }
            },
        }
    }

    /// A `let` has no values in the samples but the lengths that it stands for.
    fn measure_lets(&mut self) {
        let all = &mut self.slots.all;
        for id in (0..all.len())
            .filter(|&id| all[id].sort == Sort::Let)
            .collect::<Vec<_>>()
        {
            let lengths = all[id].stated[0]
                .iter()
                .filter(|it| all[id].stated[1].contains(it))
                .map(Term::without_offset);
            let sizes = lengths.filter_map(|(length, offset)| {
                Some(
                    all[length.slots().next()?]
                        .sizes()
                        .map(move |it| (it + offset as f64).to_string()),
                )
            });
            all[id].seen = sizes.flatten().collect();
        }
    }

    fn conditions(&mut self, unsaid: Vec<Term>, is_directed: bool) -> Vec<Condition> {
        let mut all: Vec<Condition> = Vec::new();
        for (fact, place) in std::mem::take(&mut self.later)
            .into_iter()
            .chain(unsaid.into_iter().map(|it| (it, None)))
        {
            let facts = match graphs::PROPERTIES.contains(&kind(&fact)) {
                true => graphs::facts(&self.slots, kind(&fact), is_directed),
                false => Some(vec![fact]),
            };
            let writable = |it: &Condition| {
                expression::Writer {
                    slots: &self.slots,
                    scope: &it.scope,
                }
                .write(&it.term)
                .is_some()
            };
            match facts.and_then(|facts| {
                facts
                    .iter()
                    .map(|it| condition(&self.slots, it).filter(writable))
                    .collect::<Option<Vec<_>>>()
            }) {
                Some(new) => new.into_iter().for_each(|new| {
                    all.extend(all.iter().all(|it| it.term != new.term).then_some(new))
                }),
                None => self.unused.extend(place),
            }
        }
        all
    }
}

/// The value and the set of `t = 1 or t = 2`.
fn alternatives(parts: &[Term]) -> Option<(Term, Term)> {
    let sides = parts
        .iter()
        .flat_map(Term::elements)
        .map(|it| match it.parts() {
            ("==", [value, literal]) if literal.slots().next().is_none() => {
                Some((value, literal.clone()))
            }
            _ => None,
        });
    let (values, literals): (Vec<&Term>, Vec<Term>) = sides.collect::<Option<_>>()?;
    values
        .iter()
        .all(|it| *it == values[0])
        .then(|| (values[0].clone(), Term::call("set", literals)))
}

fn guesses(slots: &Slots, guessed: &[usize]) -> Vec<String> {
    let writer = expression::Writer { slots, scope: &[] };
    let ranges = guessed.iter().map(|&id| {
        let subject = writer
            .write(&slots.quantity(id))
            .unwrap_or("the length of a row".to_owned());
        format!("No bound on {subject} was understood, so its range is that of the samples.")
    });
    let is_unnamed =
        |it: &&slots::Slot| it.is_text() && text::words(it).is_empty() && !text::letters(it).1;
    let letters = slots.all.iter().filter(is_unnamed).map(|it| {
        format!(
            "Not all letters of {} were understood, so it has those of the samples.",
            it.name
        )
    });
    ranges.chain(letters).collect()
}
