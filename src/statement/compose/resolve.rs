//! Finds the slots that the names in a fact mean.

use super::facts::MOST_CASES;
use super::slots::{Slot, Slots};
use crate::statement::formula::sequences::INDICES;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::names::{factors, is_implied, refers};

/// The names that the columns of a place have.
const PLACES: [&[&str]; 7] = [
    &["x", "y", "z"],
    &["x", "y"],
    &["r", "c"],
    &["l", "r"],
    &["x"],
    &["u", "v"],
    &["a", "b"],
];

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

/// A meaning for each name of a fact.
type Case<'a> = Vec<(&'a Term, Meaning)>;

pub struct Resolver<'a> {
    pub slots: &'a Slots,
    /// The words of the alternatives that the sentence is about.
    pub arms: Option<&'a Term>,
    /// The line that it is about. Its values come first, where another line has the same names.
    pub part: Option<usize>,
    /// The names that it has as subscripts.
    pub indices: &'a [Term],
}

impl Resolver<'_> {
    /// The fact in terms of slots: once, or once for each value that a name such as `a_i` means.
    /// Empty if a name is unknown.
    pub fn resolve(&self, fact: &Term) -> Vec<Term> {
        let fact = self.with_indices(&self.with_products(fact));
        let mut names: Vec<(&Term, Vec<Meaning>)> = Vec::new();
        for name in fact.names() {
            let meanings = self.meanings(name, &fact);
            if names.iter().all(|it| it.0 != name) && !(name.is_index() && meanings.is_empty()) {
                names.push((name, meanings));
            }
        }
        // What is said of several columns together is one fact.
        if let [(name, meanings)] = &names[..]
            && matches!(fact.head(), "distinct" | "sorted" | "increasing")
            && meanings.len() > 1
            && !matches!(name.head(), "all_texts" | "node")
        {
            let all = Term::call(
                "tuple",
                meanings.iter().map(|it| Slot(it.slot, it.picks.clone())),
            );
            // Without a subject, it is not known which of the columns is meant.
            // Nor does `a[i][j]` mean the rows, where each has only a few values.
            let is_clear = !is_implied(name)
                && meanings.iter().all(|it| it.depth <= it.picks.len().max(1))
                || name.head() == "all_places"
                || meanings.iter().all(|it| self.slots.running(it.slot) == 0);
            return Vec::from_iter(is_clear.then(|| fact.substitute(name, &all)));
        }
        let mut cases: Vec<Case> = vec![Vec::new()];
        for (name, meanings) in &names {
            let longer = cases.iter().flat_map(|case| {
                let fitting = meanings
                    .iter()
                    .filter(|new| case.iter().all(|old| self.go_together(&old.1, new)));
                fitting.map(|new| [&case[..], &[(*name, new.clone())]].concat())
            });
            cases = longer.take(MOST_CASES).collect();
        }
        let mut facts: Vec<Term> = cases
            .iter()
            .filter_map(|case| self.filled(&fact, case))
            .collect();
        facts.dedup();
        facts
    }

    /// Any subscript that is no value is an index, and gets one of the usual letters.
    fn with_indices(&self, fact: &Term) -> Term {
        let is_value = |name: &Term| {
            self.slots
                .all
                .iter()
                .flat_map(|it| &it.names)
                .any(|it| it.head() == name.head() || it.subscripts().contains(name))
        };
        let is_letter = |name: &&Term| name.head().starts_with(char::is_lowercase);
        let mut others: Vec<&Term> = Vec::new();
        for name in self
            .indices
            .iter()
            .filter(is_letter)
            .filter(|it| !it.is_index() && !is_value(it))
        {
            others.extend(Some(name).filter(|it| !others.contains(it)));
        }
        let free = INDICES
            .map(Term::name)
            .into_iter()
            .filter(|it| !self.indices.contains(it));
        others
            .into_iter()
            .zip(free)
            .fold(fact.clone(), |fact, (old, new)| fact.substitute(old, &new))
    }

    /// `nm` is a product, where that is no name itself.
    fn with_products(&self, fact: &Term) -> Term {
        let is_declared = |name: &Term| !self.declared(name).is_empty();
        fact.replace(&|part| match part {
            Name(..)
                if !is_declared(part)
                    && let Some(product) = factors(part, is_declared) =>
            {
                Some(product)
            }
            Name(..) => Some(part.clone()),
            _ => None,
        })
    }

    fn meanings(&self, name: &Term, fact: &Term) -> Vec<Meaning> {
        let declared = self.declared(name);
        if !declared.is_empty() {
            return declared;
        }
        // The length of `nodes` is their number.
        let depth = |id: usize| {
            self.slots[id]
                .path
                .len()
                .saturating_sub(usize::from(name.head() == "nodes"))
        };
        let implied = implied(self.slots, name, fact).into_iter();
        implied
            .map(|slot| Meaning {
                slot,
                picks: Vec::new(),
                depth: depth(slot),
                label: None,
            })
            .collect()
    }

    /// The slots whose own names fit best.
    fn declared(&self, name: &Term) -> Vec<Meaning> {
        let indices = name.subscripts().iter().filter(|it| it.is_index()).count();
        let fits = self
            .slots
            .ids()
            .filter(|&id| self.is_in_meant_arm(id))
            .filter_map(|slot| {
                let own = &self.slots[slot];
                let (fit, picks) = own
                    .names
                    .iter()
                    .filter_map(|it| refers(name, it))
                    .min_by_key(|it| it.0)?;
                let label = own
                    .pattern()
                    .last()
                    .filter(|_| picks.len() < indices && !self.slots.is_function)
                    .cloned();
                Some((
                    (fit, self.part.is_some() && own.part != self.part),
                    Meaning {
                        slot,
                        label,
                        picks,
                        depth: name.subscripts().len(),
                    },
                ))
            });
        let fits: Vec<_> = fits.collect();
        let best = fits.iter().map(|it| it.0).min();
        fits.into_iter()
            .filter(|it| Some(it.0) == best)
            .map(|it| it.1)
            .collect()
    }

    fn is_in_meant_arm(&self, id: usize) -> bool {
        self.slots.arm(id).is_none()
            || self
                .arms
                .is_none_or(|words| words.elements().iter().any(|it| self.is_in_arm(id, it)))
    }

    fn is_in_arm(&self, id: usize, word: &Term) -> bool {
        let own = self
            .slots
            .arm(id)
            .and_then(|it| self.slots.groups[it].word.as_ref());
        matches!(word, Number(word) | Text(word) if Some(word) == own)
    }

    /// Not if they are in different alternatives, or are `x_1` and `y_2` for `x_i` and `y_i`.
    fn go_together(&self, a: &Meaning, b: &Meaning) -> bool {
        let arms = self.slots.arm(a.slot).zip(self.slots.arm(b.slot));
        let labels = a.label.as_ref().zip(b.label.as_ref());
        arms.is_none_or(|(a, b)| a == b) && labels.is_none_or(|(a, b)| a == b)
    }

    fn filled(&self, term: &Term, case: &Case) -> Option<Term> {
        let meaning = |name: &Term| case.iter().find(|it| it.0 == name).map(|it| &it.1);
        Some(match term.parts() {
            ("asked", [word]) => Term::call(
                "occurs",
                [Term::slot(
                    self.slots.ids().find(|&id| self.is_in_arm(id, word))?,
                )],
            ),
            (function @ ("len" | "abs"), [name])
                if let Some(length) =
                    meaning(name).and_then(|it| self.length(it, function == "len")) =>
            {
                length
            }
            _ if let Some(own) = meaning(term) => Slot(own.slot, self.picks(&own.picks)),
            ("", _) => term.clone(),
            (operator, arguments) => Term::call(
                operator,
                arguments
                    .iter()
                    .map(|it| self.filled(it, case))
                    .collect::<Option<Vec<_>>>()?,
            ),
        })
    }

    fn picks(&self, picks: &[Term]) -> Vec<Term> {
        let slot = |part: &Term| match &self.declared(part)[..] {
            [only] if !part.is_index() => Some(Term::slot(only.slot)),
            _ => None,
        };
        picks.iter().map(|it| it.replace(&slot)).collect()
    }

    /// The length of a text, or of the list or tuple that lies at the name's depth. Bars around a
    /// list's name are no length for certain.
    fn length(&self, meaning: &Meaning, is_certain: bool) -> Option<Term> {
        let (slots, slot) = (self.slots, &self.slots[meaning.slot]);
        let (above, below) = slot
            .pattern()
            .split_at(meaning.depth.min(slot.pattern().len()));
        match below.first() {
            _ if slot.is_text() && (!slots.is_function || below.is_empty()) => {
                // `words[0].length` stands for any.
                let picks = meaning
                    .picks
                    .iter()
                    .filter(|it| !slots.is_function || it.small().is_none());
                Some(Term::call(
                    "len",
                    [Slot(meaning.slot, picks.cloned().collect())],
                ))
            }
            Some(Dots) if is_certain => {
                let lists = below.iter().filter(|it| **it == Dots).count();
                Some(
                    slots.groups[slot.path[slot.path.len().checked_sub(lists)?]]
                        .count
                        .clone(),
                )
            }
            Some(_) if is_certain && slots.is_function => {
                let is_beside = |it: &&Slot| {
                    it.names.first().map(Term::head) == Some(slot.names[0].head())
                        && it.pattern().starts_with(above)
                };
                let places = slots
                    .all
                    .iter()
                    .filter(is_beside)
                    .filter_map(|it| it.pattern().get(above.len())?.small());
                Some(Term::integer(places.max()? + 1))
            }
            _ => None,
        }
    }
}

/// The slots that a word for many values means, such as `all_texts`.
fn implied(slots: &Slots, name: &Term, fact: &Term) -> Vec<usize> {
    let is_of_text =
        |it: &Term| matches!(it, Text(_)) || matches!(it.parts(), ("len", [of]) if of == name);
    let wants_text = matches!(fact.head(), "text" | "palindrome" | "balanced" | "trimmed")
        || fact.contains(is_of_text);
    let those = |is_meant: &dyn Fn(usize) -> bool| {
        slots
            .ids()
            .filter(|&id| slots[id].is_value() && is_meant(id))
            .collect::<Vec<_>>()
    };
    match name.head() {
        "all_texts" => those(&|id| slots[id].is_text()),
        "all_numbers" => those(&|id| slots[id].is_number() && !slots.is_count(id)),
        "nodes" => those(&|id| slots[id].is_node()),
        "all_places" => place(slots),
        "last_values" if wants_text => those(&|id| slots[id].is_text()),
        // With no subject, a sentence is clear only where there is but one list that it can mean.
        "last_values" => {
            let listed = those(&|id| !slots[id].is_text() && !slots[id].path.is_empty());
            if listed
                .iter()
                .all(|&id| slots[id].path == slots[listed[0]].path)
            {
                listed
            } else {
                Vec::new()
            }
        }
        other if let Some(Ok(part)) = other.strip_prefix('#').map(str::parse) => {
            let (all, fitting) = (
                those(&|id| slots[id].part == Some(part)),
                those(&|id| slots[id].part == Some(part) && slots[id].is_text() == wants_text),
            );
            let takes_any = !fact.is_fact() && (fact.head() != "among" || fitting.is_empty());
            if takes_any { all } else { fitting }
        }
        _ => Vec::new(),
    }
}

/// The columns that are a place: a coordinate or two, the ends of a segment, or the only column.
fn place(slots: &Slots) -> Vec<usize> {
    let deepest = slots
        .all
        .iter()
        .map(|it| it.path.len())
        .max()
        .filter(|&it| it > 0);
    let columns: Vec<usize> = slots
        .ids()
        .filter(|&id| slots[id].is_value() && Some(slots[id].path.len()) == deepest)
        .collect();
    let Some(row) = columns
        .chunk_by(|&a, &b| slots[a].path == slots[b].path)
        .next()
    else {
        return Vec::new();
    };
    let named = |names: &[&str]| {
        let each = names.iter().map(|name| {
            row.iter()
                .copied()
                .find(|&id| slots[id].name.eq_ignore_ascii_case(name))
        });
        each.collect::<Option<Vec<usize>>>()
    };
    let is_bare = row.len() == 1
        || row.len() == 2 && row.iter().all(|&id| slots[id].names.iter().all(is_implied));
    PLACES
        .into_iter()
        .find_map(named)
        .or(is_bare.then(|| row.to_vec()))
        .unwrap_or_default()
}
