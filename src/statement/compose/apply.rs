//! Puts facts into the slots: their bounds, their letters and their few values.

use super::Fact;
use super::conditions::restated;
use super::expand::expand;
use super::ranges;
use super::resolve::Resolver;
use super::slots::Slots;
use super::write::Alphabet;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::names::is_implied;
use crate::statement::sentence::Cue;

/// A spec's numbers can have more, but no statement's do.
const MOST_PLACES: i128 = 18;

/// What has come of a fact.
pub struct Applied {
    /// What is left of it for conditions.
    pub left: Vec<Term>,
    /// Whether all of it has a meaning here.
    pub is_used: bool,
    /// Whether it has given its first such bound to a value that it does not name.
    pub has_bounded: bool,
}

/// `has_bounded` is whether an earlier fact of its sentence has.
pub fn fact(slots: &mut Slots, fact: &Fact, has_bounded: bool) -> Applied {
    let Fact { term, sentence, .. } = fact;
    // These have had their effect on the slots' kinds and names.
    if matches!(term.head(), "directed" | "undirected" | "text")
        || fact.is_naming() && slots.is_function
    {
        return Applied {
            left: Vec::new(),
            is_used: true,
            has_bounded,
        };
    }
    let arms = sentence.cues.iter().find_map(|cue| {
        if let Cue::Arm(words) = cue {
            Some(words)
        } else {
            None
        }
    });
    let mut resolved = Resolver {
        slots,
        arms,
        part: sentence.part.filter(|_| sentence.tells_layout()),
        indices: &sentence.indices,
    }
    .resolve(term);
    let has_lost_value =
        fact.has_loose_index && resolved.iter().any(|it| it.contains(Term::is_index));
    let mut is_used = !resolved.is_empty() && !has_lost_value;
    let adds_bound = resolved
        .iter()
        .any(|it| adds_first_bound(slots, it) == Some(true));
    if !sentence.is_about_input() && !sentence.is_guarantee() {
        // A bound in the story counts only where the rest of the statement has none.
        resolved.retain(|it| match it.parts() {
            ("among", [value, _]) => value.slots().all(|id| {
                if slots[id].is_text() {
                    !Alphabet::of(&slots[id]).is_stated()
                } else {
                    !slots[id].has_upper_bound()
                }
            }),
            _ => it.order().is_none() || adds_first_bound(slots, it) == Some(true),
        });
    } else if term.contains(is_implied) && adds_bound {
        // A sentence with no subject is about the values that still lack such a bound.
        resolved.retain(|it| adds_first_bound(slots, it) != Some(false));
    } else if fact.has_unknown_subject() && term.order().is_some() {
        // If there are none, its subject is something else, such as the answer.
        is_used &= has_bounded;
    }
    // In "n and k, the number of different pairs", it is not those two that differ.
    if fact.is_aside && term.head() == "distinct" {
        resolved.retain(|it| {
            it.slots().any(|id| {
                slots[id].pattern().contains(&Dots) || slots[id].names.iter().all(is_implied)
            })
        });
    }
    if sentence.describes() || sentence.is_unread() {
        resolved.retain(|it| !note_examples(slots, it));
    }
    let mut applier = Applier {
        slots,
        left: Vec::new(),
    };
    for fact in &resolved {
        is_used &= applier.take(fact);
    }
    Applied {
        left: applier.left,
        is_used,
        has_bounded: has_bounded || adds_bound && term.contains(is_implied),
    }
}

/// The same for a fact that no sentence has.
pub fn term(slots: &mut Slots, term: &Term) -> Vec<Term> {
    let resolved = Resolver {
        slots,
        arms: None,
        part: None,
        indices: &[],
    }
    .resolve(term);
    let mut applier = Applier {
        slots,
        left: Vec::new(),
    };
    applier.take(&Term::call("and", resolved));
    applier.left
}

/// `None` unless the fact is a bound on one quantity.
fn adds_first_bound(slots: &Slots, fact: &Term) -> Option<bool> {
    let [low, high] = fact.order()?;
    let (own, side) = if low.constant().is_some() {
        (high, 0)
    } else {
        (low, 1)
    };
    let own = own.without_picks();
    let id = slots
        .measured(&own)
        .or_else(|| slots.measured(own.arguments().first().filter(|_| own.head() == "abs")?))?;
    Some(slots[id].stated[side].is_empty())
}

/// A number in a description is an example. Returns whether that is all that the fact is.
fn note_examples(slots: &mut Slots, fact: &Term) -> bool {
    let ("among", [value, set]) = fact.parts() else {
        return false;
    };
    let Some(numbers) = set
        .elements()
        .iter()
        .map(Term::small)
        .collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let is_listed = numbers.len() > 1
        && value
            .slots()
            .all(|id| !slots[id].has_upper_bound() || slots[id].is_text());
    value
        .slots()
        .for_each(|id| slots[id].examples.extend(&numbers));
    !is_listed
}

struct Applier<'a> {
    slots: &'a mut Slots,
    left: Vec<Term>,
}

impl Applier<'_> {
    /// False if the fact means nothing here.
    fn take(&mut self, fact: &Term) -> bool {
        if let Some(parts) = expand(self.slots, fact) {
            return parts.iter().all(|it| self.take(it));
        }
        match fact.parts() {
            ("among", [value, set]) => return self.among(value, set),
            ("decimals", [Slot(id, _), places]) => {
                let most = places.all().into_iter().filter_map(Term::small).max();
                self.slots[*id].places = most.map(|it| it.clamp(0, MOST_PLACES) as usize);
            }
            ("numbered", [numbers]) => {
                let ends = numbers
                    .all()
                    .into_iter()
                    .find(|it| matches!(it.parts().0, "array" | "range"));
                self.slots
                    .numberings
                    .extend(ends.and_then(|it| it.arguments().as_array().cloned()));
            }
            ("member", [value @ Slot(id, _), list @ Slot(other, _)]) if id != other => {
                self.inherit(*id, *other);
                self.left.push(Term::call(
                    "in",
                    [
                        value.without_picks(),
                        Term::call("column", [list.without_picks()]),
                    ],
                ));
            }
            ("<=", [letter @ Slot(..), digit]) if self.bound_digits(letter, digit, 1) => {}
            ("<=", [digit, letter @ Slot(..)]) if self.bound_digits(letter, digit, 0) => {}
            _ => {
                let fact = restated(self.slots, fact);
                match fact.parts() {
                    ("rearranges", [Slot(id, _), Slot(other, _)]) => self.inherit(*id, *other),
                    ("rearranges", [Slot(id, _), Text(letters)]) => {
                        self.slots[*id]
                            .among
                            .extend(letters.chars().map(|it| Text(it.to_string())));
                        self.slots[*id].stated =
                            [(); 2].map(|()| vec![Term::integer(letters.chars().count() as i128)]);
                    }
                    _ => {}
                }
                if !ranges::state(self.slots, &fact) {
                    self.left.push(fact);
                }
            }
        }
        true
    }

    /// A value that is taken from another has its bounds and its letters, if it has none of its own.
    fn inherit(&mut self, id: usize, from: usize) {
        let (stated, among) = (
            self.slots[from].stated.clone(),
            self.slots[from].among.clone(),
        );
        let slot = &mut self.slots[id];
        for (own, inherited) in slot
            .stated
            .iter_mut()
            .chain([&mut slot.among])
            .zip(stated.into_iter().chain([among]))
        {
            if own.is_empty() {
                *own = inherited;
            }
        }
    }

    /// Narrows the digits of a text on one side, if that is what the two are.
    fn bound_digits(&mut self, letter: &Term, digit: &Term, side: usize) -> bool {
        let (Slot(id, picks), Some(digit @ 0..10)) = (letter, digit.small()) else {
            return false;
        };
        if !self.slots.is_letter(*id, picks) {
            return false;
        }
        let among = &mut self.slots[*id].among;
        let old = among.pop_if(|it| it.head() == "range");
        let mut ends = old.map_or(vec![Text("0".into()), Text("9".into())], |it| {
            it.arguments().to_vec()
        });
        ends[side] = Text(digit.to_string());
        among.push(Term::call("range", ends));
        true
    }

    fn among(&mut self, value: &Term, set: &Term) -> bool {
        let elements = set.elements();
        let whole = match value {
            Slot(id, picks)
                if picks.iter().all(|it| *it == Dots || it.is_index())
                    && !matches!(&picks[..], [i, j] if i == j && i.is_index()) =>
            {
                Some(*id)
            }
            _ => None,
        };
        match (whole, elements) {
            (Some(id), _) if self.slots[id].is_text() => {
                self.slots[id].among.extend_from_slice(elements)
            }
            (_, [range])
                if range.head() == "range" && !range.contains(|it| matches!(it, Text(_))) =>
            {
                return self.take(&Term::call("in", [value.clone(), range.clone()]));
            }
            // "The number of digits" and the like say what a number is for.
            (Some(id), [class]) if class.head() == "class" && self.slots[id].has_upper_bound() => {}
            (Some(id), _) if self.slots[id].is_number() => {
                let Some(numbers) = elements
                    .iter()
                    .flat_map(numbers)
                    .collect::<Option<Vec<_>>>()
                else {
                    return false;
                };
                // "A digit" is a range, which other bounds may narrow.
                if let ([_], [first, .., last]) = (elements, &numbers[..]) {
                    let range = Term::call("range", [*first, *last].map(Term::integer));
                    return self.take(&Term::call("in", [value.clone(), range]));
                }
                self.slots[id]
                    .among
                    .extend(numbers.into_iter().map(Term::integer));
            }
            (_, [only]) if only.is_literal() => {
                return self.take(&Term::call("==", [value.clone(), only.clone()]));
            }
            _ => self.left.push(Term::call(
                "in",
                [value.clone(), Term::call("set", elements.to_vec())],
            )),
        }
        true
    }
}

/// Those that an element of a set stands for, with `None` for anything else.
fn numbers(element: &Term) -> Vec<Option<i128>> {
    match (element, element.parts()) {
        (_, ("class" | "range", [Text(lo), Text(hi)]))
            if let (Ok(lo @ 0..10), Ok(hi @ 0..10)) = (lo.parse(), hi.parse()) =>
        {
            (lo..=hi).map(Some).collect()
        }
        (Text(text), _) => vec![text.parse().ok()],
        _ => vec![element.small()],
    }
}
