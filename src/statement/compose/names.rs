//! Finds the slots that the names in a fact mean.

use super::slots::{Slots, Sort};
use crate::statement::formula::chains::with_elements;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::{Kind, is_index, refers};
use crate::statement::sentence::kind;

/// The most facts that one may stand for.
const MOST_CASES: usize = 200;

/// One meaning of a name.
#[derive(Clone)]
struct Meaning {
    slot: usize,
    picks: Vec<Term>,
    /// How many subscripts the name had, fixed or not.
    depth: usize,
    /// The subscript of its own that an index in the name stands for, as `i` for the 1 of `x_1`.
    label: Option<Term>,
}

/// The fact for each element of its lists, as `1 ≤ n, m` stands for two.
pub fn spread(fact: &Term) -> Vec<Term> {
    let fact = fact.replace(&|part| match part.parts() {
        // What is said of `a_{i,1}, …, a_{i,k}` together is said of each row apart.
        ("sequence", [element, ..]) if !fact.is_fact() => {
            Some(element.substitute(&Term::name("j"), &Dots))
        }
        ("sequence", [element, ..]) => Some(element.clone()),
        _ => None,
    });
    let mut all = vec![with_elements(&fact)];
    while let Some((place, list)) =
        (all.iter().enumerate()).find_map(|(place, fact)| Some((place, first_list(fact)?.clone())))
        && all.len() < MOST_CASES
    {
        let each: Vec<Term> = list
            .elements()
            .iter()
            .map(|it| all[place].substitute(&list, it))
            .collect();
        all.splice(place..=place, each);
    }
    all
}

/// A list of single values is what `distinct` is about.
fn first_list(fact: &Term) -> Option<&Term> {
    match fact.parts() {
        ("distinct" | "gcd", _) => None,
        ("in", [value, _]) => first_list(value),
        ("list", _) => Some(fact),
        (_, inner) => inner.iter().find_map(first_list),
    }
}

/// Whether a name stands for the values that a sentence is about without naming them.
pub fn is_implied(name: &Term) -> bool {
    kind(name).starts_with('#') || matches!(kind(name), "last" | "numbers" | "texts")
}

pub struct Names<'a> {
    pub slots: &'a Slots,
    /// The alternative that the sentence is about.
    pub arm: Option<&'a str>,
}

impl Names<'_> {
    /// The fact in terms of slots: once, or once for each value that a name such as `a_i` means.
    /// Empty if a name is unknown.
    pub fn resolve(&self, fact: &Term) -> Vec<Term> {
        let fact = self.with_products(fact);
        // What is said of several columns together is one fact.
        let is_joint = matches!(kind(&fact), "distinct" | "sorted" | "increasing");
        let mut names: Vec<&Term> = Vec::new();
        for name in fact.names() {
            names.extend(Some(name).filter(|it| !names.contains(it)));
        }
        let mut cases: Vec<Vec<Meaning>> = vec![Vec::new()];
        names.retain(|name| !(is_index(name) && self.meanings(name, &fact).is_empty()));
        for name in &names {
            let meanings = self.meanings(name, &fact);
            if is_joint
                && meanings.len() > 1
                && names.len() == 1
                && !matches!(kind(name), "texts" | "node")
            {
                // Without a subject, it is not known which of the columns is meant.
                if is_implied(name) {
                    return Vec::new();
                }
                let all = meanings.into_iter().map(|it| Slot(it.slot, it.picks));
                return vec![fact.substitute(name, &Term::call("tuple", all))];
            }
            let longer = cases.iter().flat_map(|case| {
                let fitting = meanings
                    .iter()
                    .filter(|new| case.iter().all(|old| self.go_together(old, new)));
                fitting.map(|new| [&case[..], std::slice::from_ref(new)].concat())
            });
            cases = longer.take(MOST_CASES).collect();
        }
        let mut facts: Vec<Term> = cases
            .iter()
            .filter_map(|case| self.filled(&fact, &names, case))
            .collect();
        facts.dedup();
        facts
    }

    /// `nm` is a product, where that is no name itself.
    fn with_products(&self, fact: &Term) -> Term {
        fact.replace(&|part| match part {
            Name(name, none)
                if none.is_empty()
                    && (2..=3).contains(&name.len())
                    && self.declared(part).is_empty() =>
            {
                let letters: Vec<Term> =
                    name.chars().map(|it| Term::name(&it.to_string())).collect();
                letters
                    .iter()
                    .all(|it| !self.declared(it).is_empty())
                    .then_some(())?;
                letters.into_iter().reduce(|a, b| Term::call("*", [a, b]))
            }
            Name(..) => Some(part.clone()),
            _ => None,
        })
    }

    fn declared(&self, name: &Term) -> Vec<Meaning> {
        let subscripts = if let Name(_, subscripts) = name {
            &subscripts[..]
        } else {
            &[]
        };
        let (depth, indices) = (
            subscripts.len(),
            subscripts.iter().filter(|it| is_index(it)).count(),
        );
        let label = |slot: &super::slots::Slot| match slot.names.first()? {
            Name(_, own) if !self.slots.is_function => own.last().cloned(),
            _ => None,
        };
        let fits = self.slots.all.iter().enumerate().filter_map(|(slot, own)| {
            let (fit, picks) = own
                .names
                .iter()
                .filter_map(|it| refers(name, it))
                .min_by_key(|it| it.0)?;
            let arm = own
                .path
                .iter()
                .find_map(|&it| self.slots.groups[it].word.as_deref());
            (arm.is_none() || self.arm.is_none() || arm == self.arm).then(|| {
                (
                    fit,
                    Meaning {
                        slot,
                        label: label(own).filter(|_| picks.len() < indices),
                        picks,
                        depth,
                    },
                )
            })
        });
        let fits: Vec<_> = fits.collect();
        let best = fits.iter().map(|it| it.0).min();
        fits.into_iter()
            .filter(|it| Some(it.0) == best)
            .map(|it| it.1)
            .collect()
    }

    /// Beside the declared names there are words for many values, such as `texts`.
    fn meanings(&self, name: &Term, fact: &Term) -> Vec<Meaning> {
        let declared = self.declared(name);
        let wants_text = matches!(kind(fact), "text" | "palindrome" | "balanced")
            || fact.all().iter().any(|it| {
                matches!(it, Text(_)) || matches!(it.parts(), ("len", [of]) if of == name)
            });
        let all = self
            .slots
            .all
            .iter()
            .enumerate()
            .filter(|it| matches!(it.1.sort, Sort::Value(_)));
        let listed = self
            .slots
            .all
            .iter()
            .filter(|it| !it.path.is_empty() && matches!(it.sort, Sort::Value(_)))
            .collect::<Vec<_>>();
        let pairs = listed.windows(2).filter(|it| {
            it[0].path == it[1].path
                && it[0].path.len() >= listed.iter().map(|it| it.path.len()).max().unwrap_or(0)
        });
        let pair = pairs
            .min_by_key(|it| !it[0].name.starts_with(['x', 'X']))
            .map_or(Vec::new(), |it| {
                it.iter().map(|it| std::ptr::from_ref(*it)).collect()
            });
        let is_meant = |(_, slot): &(usize, &super::slots::Slot)| match kind(name) {
            "texts" => slot.is_text(),
            "numbers" => {
                slot.sort == Sort::Value(Kind::Number)
                    && self.slots.groups.iter().all(|it| {
                        it.count
                            .slots()
                            .all(|it| !std::ptr::eq(&self.slots.all[it], *slot))
                    })
            }
            "pairs" => pair.contains(&std::ptr::from_ref(*slot)),
            "nodes" => slot.names.iter().any(|it| kind(it) == "node"),
            "last" => slot.is_text() == wants_text && (wants_text || !slot.path.is_empty()),
            part => {
                part.strip_prefix('#')
                    .is_some_and(|it| it.parse().ok() == slot.part && slot.part.is_some())
                    && (slot.is_text() == wants_text
                        || kind(fact) == "among"
                            && self
                                .slots
                                .all
                                .iter()
                                .filter(|it| it.part == slot.part)
                                .all(|it| it.is_text() != wants_text)
                        || !fact.is_fact() && kind(fact) != "among")
            }
        };
        let depth = |slot: &super::slots::Slot| {
            if kind(name) == "nodes" {
                slot.path.len().saturating_sub(1)
            } else {
                slot.path.len()
            }
        };
        let meant: Vec<_> = all
            .filter(is_meant)
            .map(|(id, slot)| Meaning {
                slot: id,
                picks: Vec::new(),
                depth: depth(slot),
                label: None,
            })
            .collect();
        let is_one =
            |it: &Meaning| self.slots.all[it.slot].path == self.slots.all[meant[0].slot].path;
        match kind(name) {
            _ if !declared.is_empty() => declared,
            // With no subject, a sentence is clear only where there is but one list that it can mean.
            "last" if !meant.iter().all(is_one) && !wants_text => Vec::new(),
            _ => meant,
        }
    }

    /// Not if they are in different alternatives, or are `x_1` and `y_2` for `x_i` and `y_i`.
    fn go_together(&self, a: &Meaning, b: &Meaning) -> bool {
        let [a_slot, b_slot] = [a, b].map(|it| &self.slots.all[it.slot]);
        let [a_arm, b_arm] = [a_slot, b_slot].map(|slot| {
            slot.path
                .iter()
                .find(|&&it| self.slots.groups[it].word.is_some())
        });
        a_arm.zip(b_arm).is_none_or(|(a, b)| a == b)
            && (a.label.as_ref().zip(b.label.as_ref())).is_none_or(|(a, b)| a == b)
    }

    fn filled(&self, term: &Term, names: &[&Term], case: &[Meaning]) -> Option<Term> {
        let meaning = |name: &Term| Some(&case[names.iter().position(|it| *it == name)?]);
        Some(match (term, term.parts()) {
            (_, (function @ ("len" | "abs"), [name]))
                if let Some(length) =
                    meaning(name).and_then(|it| self.length(it, function == "len")) =>
            {
                length
            }
            (Name(..), _) if let Some(own) = meaning(term) => {
                let picks = own.picks.iter().map(|pick| {
                    pick.replace(&|part| match &self.declared(part)[..] {
                        [only] if !is_index(part) => Some(Slot(only.slot, Vec::new())),
                        // Any letter can be an index.
                        [] if part == pick && matches!(part, Name(..)) && !is_index(part) => {
                            Some(Term::name(
                                ["i", "j", "k", "l"]
                                    [own.picks.iter().position(|it| it == pick)? % 4],
                            ))
                        }
                        _ => None,
                    })
                });
                Slot(own.slot, picks.collect())
            }
            (Call(operator, arguments), _) => Call(
                operator.clone(),
                arguments
                    .iter()
                    .map(|it| self.filled(it, names, case))
                    .collect::<Option<_>>()?,
            ),
            _ => term.clone(),
        })
    }

    /// The length of a text, or of the list or tuple that lies at the name's depth.
    fn length(&self, meaning: &Meaning, is_certain: bool) -> Option<Term> {
        let slot = &self.slots.all[meaning.slot];
        let pattern = match slot.names.first() {
            Some(Name(_, pattern)) => &pattern[..],
            _ => &[],
        };
        match pattern.get(meaning.depth) {
            _ if slot.is_text() && (!self.slots.is_function || meaning.depth >= pattern.len()) => {
                let picks = meaning
                    .picks
                    .iter()
                    .filter(|it| !self.slots.is_function || it.small().is_none());
                Some(Term::call(
                    "len",
                    [Slot(meaning.slot, picks.cloned().collect())],
                ))
            }
            Some(Dots) if is_certain => {
                let below = pattern[meaning.depth..]
                    .iter()
                    .filter(|it| **it == Dots)
                    .count();
                Some(
                    self.slots.groups[slot.path[slot.path.len().checked_sub(below)?]]
                        .count
                        .clone(),
                )
            }
            Some(_) if is_certain && self.slots.is_function => {
                let is_beside = |it: &&super::slots::Slot| matches!(it.names.first(), Some(Name(name, own)) if name == kind(&slot.names[0]) && own.starts_with(&pattern[..meaning.depth]));
                let places = self.slots.all.iter().filter(is_beside).filter_map(|it| {
                    if let Name(_, own) = &it.names[0] {
                        own.get(meaning.depth)?.small()
                    } else {
                        None
                    }
                });
                Some(Term::integer(places.max()? + 1))
            }
            _ => None,
        }
    }
}
