//! Which of the things that a statement says bear on the input.

use crate::statement::formula::sequences::with_elements;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::names::is_implied;
use crate::statement::sections::Section;
use crate::statement::sentence::{Cue, Sentence};

/// The most facts that one may stand for.
pub const MOST_CASES: usize = 200;

/// One thing that a sentence says.
pub struct Fact<'a> {
    pub term: Term,
    pub sentence: &'a Sentence,
    /// Whether it stands in the part of the sentence that says what a value is for.
    pub(super) is_aside: bool,
    /// Whether it has an `i` or a `j` that is nowhere a subscript, and so must be a value.
    pub(super) has_loose_index: bool,
}

impl<'a> Fact<'a> {
    /// Each fact of the sentences that can bear on the input, with its lists spread out.
    pub fn all(sentences: &'a [Sentence]) -> Vec<Self> {
        let counts: Vec<&Term> = sentences
            .iter()
            .flat_map(|it| &it.facts)
            .filter(|it| it.head() == "counts")
            .collect();
        let is_index = |name: &Term| sentences.iter().any(|it| it.indices.contains(name));
        let mut all = Vec::new();
        for sentence in sentences {
            for (place, fact) in sentence.facts.iter().enumerate() {
                let is_aside = place >= sentence.before_gloss;
                all.extend(spread(&with_counts(fact, &counts)).into_iter().map(|term| {
                    let has_loose_index = term.contains(|it| it.is_index() && !is_index(it))
                        || orders_values(sentence, &term);
                    Fact {
                        term,
                        sentence,
                        is_aside,
                        has_loose_index,
                    }
                }));
            }
            all.extend(must_be_known(sentence).map(|term| Fact {
                term,
                sentence,
                is_aside: false,
                has_loose_index: false,
            }));
        }
        all.retain(|it| {
            // The line that ends the input is none of its values.
            let is_of_end = it.term.head() == "among" && it.sentence.has(&Cue::Sentinel);
            it.term.head() != "counts"
                && !is_of_end
                && (it.sentence.is_about_input() || it.is_telling())
        });
        all
    }

    /// Whether the user must hear that it is not in the spec. A story has many facts that are about
    /// something else, and so has the description of a value.
    pub fn matters(&self) -> bool {
        let (sentence, head) = (self.sentence, self.term.head());
        let is_allowed = sentence.has(&Cue::Permits) && !self.term.is_fact();
        let is_loose = !self.is_bound()
            && !orders_values(sentence, &self.term)
            && (self.is_aside || is_allowed);
        let is_example = sentence.describes()
            && (head == "among" || head == "==" && sentence.tells_layout() || is_loose);
        let restricts = sentence.is_guarantee() || sentence.is_about_input() && !is_example;
        restricts && head != "numbered" && !sentence.has(&Cue::Proven)
    }

    /// Whether it gives names to the parts of a tuple, as `edges[i] = [u, v]` does.
    pub(super) fn is_naming(&self) -> bool {
        matches!(self.term.parts(), ("==", [Name(..), parts]) if matches!(parts.head(), "array" | "tuple"))
    }

    pub(super) fn has_unknown_subject(&self) -> bool {
        let is_plain = self.sentence.describes() && !self.sentence.is_guarantee();
        self.sentence.has_unknown_word
            && !is_plain
            && self
                .term
                .contains(|it| is_implied(it) && it.head() != "all_texts")
    }

    fn is_bound(&self) -> bool {
        self.term
            .order()
            .is_some_and(|sides| sides.iter().any(|it| it.constant().is_some()))
    }

    /// A story is full of conditions on what is to be found. This picks what it says of what is given.
    fn is_telling(&self) -> bool {
        let (term, is_given) = (&self.term, self.sentence.introduces());
        let has = |head: &str| term.contains(|it| it.parts().0 == head);
        match term.head() {
            _ if self.sentence.is_guarantee() => true,
            _ if self.sentence.section == Section::Output => false,
            "graph" => is_given || term.arguments() == [Text("tree".to_owned())],
            "directed" | "undirected" | "text" | "numbered" => true,
            "among" => is_given && has("class"),
            "==" => self.is_naming() || is_given && has("len"),
            _ if term.is_fact() => self.is_bound() && (is_given || !term.contains(is_implied)),
            _ => is_given,
        }
    }
}

/// Whether `i ≤ j` stands in a sentence with no subscript, where the two must be values.
fn orders_values(sentence: &Sentence, fact: &Term) -> bool {
    let has_subscript = |it: &Term| it.names().any(|it| !it.subscripts().is_empty());
    fact.order()
        .is_some_and(|sides| sides.iter().all(|it| it.is_index()))
        && !sentence.facts.iter().any(has_subscript)
}

/// A rule that names something which is not in the input is not understood, whatever else it says.
/// Only a graph has a name and no values.
fn must_be_known(sentence: &Sentence) -> impl Iterator<Item = Term> {
    let is_rule = sentence.is_about_input()
        && !sentence.describes()
        && sentence
            .facts
            .iter()
            .all(|it| !matches!(it.head(), "graph" | "reaches"));
    let mentions = sentence.cues.iter().filter_map(move |it| {
        if let Cue::Mention(names) = it
            && is_rule
        {
            Some(names)
        } else {
            None
        }
    });
    let names = mentions
        .flat_map(Term::names)
        .filter(|it| !is_implied(it) && !sentence.indices.contains(it));
    names.map(|it| Term::call("known", [it.clone()]))
}

/// Puts `n` for "the number of cities", where some sentence says that `n` is that.
fn with_counts(fact: &Term, counts: &[&Term]) -> Term {
    fact.replace(&|part| {
        let ("counted", [noun]) = part.parts() else {
            return None;
        };
        let names = counts.iter().find_map(|it| {
            it.arguments()
                .first()
                .filter(|name| it.arguments().last() == Some(noun) && !is_implied(name))
        });
        Some(names.map_or(Term::name("unknown"), |it| it.elements()[0].clone()))
    })
}

/// The fact for each element of its lists, as `1 ≤ n, m` stands for two.
fn spread(fact: &Term) -> Vec<Term> {
    let fact = fact.replace(&|part| match part.parts() {
        // What is said of `a_{i,1}, …, a_{i,k}` together is said of each row apart.
        ("sequence", [element, ..]) if !fact.is_fact() => {
            Some(element.substitute(&Term::name("j"), &Dots))
        }
        ("sequence", [element, ..]) => Some(element.clone()),
        _ => None,
    });
    let fact = fact.replace(&|part| match part.parts() {
        ("alike", [of]) => Some(as_equalities(of)),
        // "The sum of n and m" may mean each or both together, and the second is the narrower.
        (sum @ ("sum" | "total"), [list]) if list.head() == "list" && fact.order().is_some() => {
            let sums = list
                .elements()
                .iter()
                .map(|it| Term::call(sum, [it.clone()]));
            sums.reduce(|a, b| Term::call("+", [a, b]))
        }
        _ => None,
    });
    let (mut open, mut all) = (vec![with_elements(&fact)], Vec::new());
    while let Some(fact) = open.pop() {
        match first_list(&fact).filter(|_| open.len() + all.len() < MOST_CASES) {
            Some(list) => open.extend(
                list.elements()
                    .iter()
                    .rev()
                    .map(|it| fact.substitute(list, it)),
            ),
            None => all.push(fact),
        }
    }
    all
}

/// "The lengths of s and t are equal." Of one name, it stays a fact about its rows.
fn as_equalities(of: &Term) -> Term {
    match first_list(of).map(|list| (list, list.elements())) {
        Some((list, [first, others @ ..])) => {
            let others = Term::one_or("list", others.to_vec());
            Term::call(
                "==",
                [of.substitute(list, first), of.substitute(list, &others)],
            )
        }
        _ => Term::call("alike", [of.clone()]),
    }
}

/// One that stands for each of its elements. `distinct` is about a list as a whole.
fn first_list(fact: &Term) -> Option<&Term> {
    match fact.parts() {
        ("distinct" | "gcd", _) => None,
        ("in" | "outside", [value, _]) => first_list(value),
        ("list", _) => Some(fact),
        (_, inner) => inner.iter().find_map(first_list),
    }
}
