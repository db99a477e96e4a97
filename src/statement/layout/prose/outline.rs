//! Follows the cues of the Input section, to find its lines and the names on each.

use super::part::{Amount, Item, Part};
use crate::statement::formula::sequences::without_dots;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::Count;
use crate::statement::layout::names::{Fit, factors, is_implied, refers, running};
use crate::statement::sections::Section;
use crate::statement::sentence::{Cue, Sentence};

pub struct Outline {
    pub parts: Vec<Part>,
    /// The names that have bounds or count something, and so are likely to be in the input.
    bounded: Vec<Term>,
}

/// What the sentence at hand has said of the names to come.
#[derive(Default)]
struct Expectation {
    declares: bool,
    /// Whether it has spoken of a line.
    has_opened: bool,
    /// How many names "three integers" has yet to get.
    owed: usize,
    amount: Option<Amount>,
    is_typed: bool,
    in_gloss: bool,
}

impl Outline {
    pub fn new(sentences: &[Sentence]) -> Self {
        let facts = sentences
            .iter()
            .filter(|it| it.is_about_input())
            .flat_map(|it| &it.facts);
        let bounds =
            facts.filter(|it| it.is_fact() || matches!(it.head(), "among" | "distinct" | "text"));
        let cues = sentences
            .iter()
            .filter(|it| it.section == Section::Input)
            .flat_map(|it| &it.cues);
        let bounded = bounds
            .chain(cues.filter_map(Cue::count))
            .flat_map(Term::names)
            .cloned()
            .collect();
        Outline {
            parts: Vec::new(),
            bounded,
        }
    }

    pub fn last_place(&self) -> usize {
        self.parts.len().saturating_sub(1)
    }

    pub fn add(&mut self, sentence: &Sentence) {
        let declares =
            sentence.has(&Cue::Follows) || self.parts.last().is_none_or(|it| it.named.is_empty());
        let mut next = Expectation {
            declares,
            ..Expectation::default()
        };
        // A guarantee speaks of lines that are known already.
        for (place, cue) in sentence
            .cues
            .iter()
            .enumerate()
            .take_while(|it| *it.1 != Cue::Guarantee)
        {
            // "It contains two integers" may be about a line that no sentence has opened.
            if !next.declares
                && matches!(
                    sentence.cues[place..],
                    [Cue::Verb, Cue::Values(_), Cue::Mention(_), ..]
                )
            {
                self.open(&Cue::Case, &mut next.amount);
                next.declares = true;
            }
            match cue {
                Cue::Case if next.has_opened => {}
                Cue::Line | Cue::Single | Cue::Rows(_) | Cue::Each | Cue::Case => {
                    self.open(cue, &mut next.amount);
                    (next.declares, next.has_opened, next.in_gloss, next.owed) =
                        (true, true, false, 0);
                }
                Cue::Values(count) | Cue::Chars(count) if next.declares && !next.in_gloss => {
                    let amount = Amount {
                        count: count.clone(),
                        first: 1,
                        is_letters: matches!(cue, Cue::Chars(_)),
                    };
                    self.keep_unnamed(next.amount.replace(amount));
                    next.is_typed = true;
                    next.owed = count.small().map_or(0, |it| it as usize);
                }
                Cue::Typed => next.is_typed = true,
                // In "three integers: l, r and x", the names are still to come.
                Cue::Gloss => {
                    next.in_gloss =
                        next.owed == 0 && (!self.last().named.is_empty() || next.amount.is_some())
                }
                Cue::Mention(names) if next.declares => self.declare(names, &mut next, sentence),
                Cue::Compared(name) if next.declares && !is_length(name, sentence) => {
                    self.compare(name)
                }
                _ => {}
            }
        }
        if next.has_opened
            && self.parts.len() > 1
            && !next.is_typed
            && (sentence.has(&Cue::Cases) || sentence.has(&Cue::Overall))
        {
            self.last().is_announcement = true;
        }
        self.keep_unnamed(next.amount);
    }

    fn last(&mut self) -> &mut Part {
        if self.parts.is_empty() {
            self.parts.push(Part::default());
        }
        self.parts.last_mut().expect("there is a part")
    }

    fn keep_unnamed(&mut self, amount: Option<Amount>) {
        if amount.is_some() {
            self.last().unnamed = amount;
        }
    }

    /// Starts a part, unless the cue speaks of the last one again.
    fn open(&mut self, cue: &Cue, amount: &mut Option<Amount>) {
        let rows = match cue {
            Cue::Rows(Some(count)) => Some(Count::Known(count.clone())),
            Cue::Rows(None) | Cue::Each => Some(Count::Unknown),
            _ => None,
        };
        if let Some(last) = self.parts.last_mut() {
            let is_blank = last.named.is_empty() && last.compared.is_empty();
            let is_again = match (cue, &last.rows) {
                (Cue::Each, Some(_)) => true,
                (Cue::Single | Cue::Case, _) => {
                    is_blank
                        && last.unnamed.is_none()
                        && (last.rows.is_some() || *cue == Cue::Single)
                }
                (Cue::Rows(_), Some(old)) => {
                    is_blank && (last.rows == rows || *old == Count::Unknown)
                }
                _ => false,
            };
            if is_again {
                if matches!(cue, Cue::Rows(_)) {
                    last.rows = rows;
                }
                return;
            }
            self.keep_unnamed(amount.take());
        }
        self.parts.push(Part {
            rows,
            is_announcement: *cue == Cue::Case,
            ..Part::default()
        });
    }

    fn is_bounded(&self, name: &Term) -> bool {
        self.bounded
            .iter()
            .any(|it| refers(it, &running(name)).is_some())
    }

    fn is_declared(&self, name: &Term) -> bool {
        self.parts
            .iter()
            .flat_map(|it| &it.named)
            .any(|it| it.is(name))
    }

    /// A new line may use a name again, and a name that was doubtful may be declared after all.
    fn may_declare(&self, name: &Term, next: &Expectation) -> bool {
        let first = if next.has_opened {
            self.last_place()
        } else {
            0
        };
        !self.parts[first..]
            .iter()
            .flat_map(|it| &it.named)
            .any(|it| it.is_certain && it.is(name))
    }

    /// A name after "integer" is certain to be a value of this line. Any other may be, if it has bounds.
    fn declare(&mut self, names: &Term, next: &mut Expectation, sentence: &Sentence) {
        let names = spread(names);
        let fresh = names.iter().filter_map(|name| {
            let (element, is_sequence) = (Item::element(name), name.head() == "sequence");
            let is_certain = !next.in_gloss && (next.is_typed || is_sequence);
            let is_index =
                ["i", "j"].contains(&element.head()) && !next.is_typed && names.len() == 1;
            let is_value = matches!(element, Name(..)) && !is_implied(element) && !is_index;
            let is_likely = self.is_bounded(element) || next.owed > 0 && !next.in_gloss;
            let is_fresh = if is_certain {
                self.may_declare(element, next)
            } else {
                is_likely && !self.is_declared(element)
            };
            (is_value && is_fresh).then_some((name, is_certain))
        });
        let mut fresh: Vec<(&Term, bool)> = fresh.collect();
        fresh.dedup_by_key(|it| Item::element(it.0));
        next.owed = next.owed.saturating_sub(fresh.len());
        if fresh.is_empty() {
            next.is_typed &= next.amount.is_some();
            return;
        }
        // After "n integers —" a name may well be that of something else.
        let amount = if next.in_gloss && !self.last().named.is_empty() {
            None
        } else {
            next.amount.take()
        };
        let amount = amount.filter(|it| {
            it.is_letters || matches!(fresh[..], [(name, _)] if self.is_list(name, it, sentence))
        });
        next.owed *= usize::from(amount.is_none());
        for (name, is_certain) in fresh {
            self.parts.iter_mut().for_each(|it| {
                it.named
                    .retain(|it| it.is_certain || !it.is(Item::element(name)))
            });
            let mut item = Item::new(name, amount.clone(), is_certain);
            item.is_bounded = self.is_bounded(Item::element(name));
            self.last().named.push(item);
        }
        next.is_typed = false;
    }

    /// Whether the one name after "three integers" stands for all of them, and not just for the first.
    fn is_list(&self, name: &Term, amount: &Amount, sentence: &Sentence) -> bool {
        let is_alone = || {
            sentence
                .facts
                .iter()
                .flat_map(Term::names)
                .all(|it| it.head() == name.head() || self.is_declared(it))
        };
        match amount.count.small() {
            None => true,
            Some(count) => count > 1 && (running(name) != *name || is_alone()),
        }
    }

    fn compare(&mut self, name: &Term) {
        let is_new = !["i", "j"].contains(&name.head())
            && !is_implied(name)
            && !self.is_declared(name)
            && factors(name, |it| self.is_declared(it)).is_none();
        if is_new && !self.last().compared.contains(name) {
            self.last().compared.push(name.clone());
        }
    }
}

/// Whether the sentence has it for a length, as in "a string of length n".
fn is_length(name: &Term, sentence: &Sentence) -> bool {
    sentence.facts.iter().any(
        |it| matches!(it.parts(), ("==", [of, length]) if of.head() == "len" && length == name),
    )
}

/// The names in a list or a tuple.
fn spread(names: &Term) -> Vec<Term> {
    match names.parts() {
        ("list" | "tuple" | "set", inner) => without_dots(inner).iter().flat_map(spread).collect(),
        _ => vec![names.clone()],
    }
}

impl Item {
    fn is(&self, name: &Term) -> bool {
        refers(name, &running(Item::element(&self.name))).is_some_and(|it| it.0 != Fit::OtherCase)
    }
}
