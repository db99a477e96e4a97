//! Reads a sentence from left to right, and gives each phrase to its subject.
//!
//! A phrase such as "non-empty" is a *trait*: a fact about `it`. That is the name right after the
//! phrase, or else the last one before it.
//!
//! Beside facts and [cues](Cue), a phrase can mean:
//!
//! | Meaning | |
//! |---|---|
//! | `subject(X)` | The traits are about `X`. |
//! | `focus(len)` | The comparisons to come are about this function of the subject. |
//! | `bounded(F, X)` | The comparison `F`, with `X` for its `it` |
//! | `when(F)` | The premise of the facts after it |
//! | `spelt(X)` | The subject is made of the letters that look like the names `X`. |

use super::{Cue, Sentence};
use crate::statement::formula::chains;
use crate::statement::formula::term::Term::{self, *};
use crate::statement::formula::tokens::Token;
use crate::statement::layout::names::is_implied;
use crate::statement::phrases::{Stage, Table};
use crate::statement::sections::Section;

/// Signs that only part the words.
const PUNCTUATION: &str = ",.;:(){}&—-∨※*_";

pub struct Reader {
    sentence: Sentence,
    subject: Option<Term>,
    /// Those that wait for their subject.
    traits: Vec<Term>,
    focus: Option<String>,
    clause: Clause,
    /// Each `if`, with the number of facts before it.
    premises: Vec<(usize, Term)>,
}

/// How a later clause of the sentence has begun.
#[derive(PartialEq, Eq)]
enum Clause {
    Known,
    /// With words that no row knows, which may yet be its subject.
    UnknownStart,
    /// They were, and a fact has yet to show which value that is.
    UnknownSubject,
}

fn it() -> Term {
    Term::name("it")
}

fn among(value: Term, set: &[Term]) -> Term {
    Term::call("among", [value, Term::call("set", set.to_vec())])
}

fn promises(meaning: &[Token]) -> bool {
    let mut cues = meaning.iter().filter_map(Token::term).filter_map(Cue::of);
    cues.any(|it| it == Cue::Guarantee)
}

impl Reader {
    /// Fills the facts and cues of a sentence from its tokens.
    pub fn read(sentence: Sentence, table: &Table, tokens: &[Token]) -> Sentence {
        let mut reader = Reader {
            sentence,
            subject: None,
            traits: Vec::new(),
            focus: None,
            clause: Clause::Known,
            premises: Vec::new(),
        };
        let mut at = 0;
        while at < tokens.len() && !reader.is_done() {
            let found = table.find(Stage::Facts, tokens, at);
            match &found {
                Some((_, meaning)) if !reader.is_asking() || promises(meaning) => {
                    reader.phrase(&chains::comparisons(meaning))
                }
                None if !reader.is_asking() => reader.token(&tokens[at]),
                _ => {}
            }
            at = found.map_or(at + 1, |it| it.0);
        }
        reader.finish()
    }

    /// What a story asks for is no fact about the input, until it goes on to promise something.
    fn is_asking(&self) -> bool {
        let sentence = &self.sentence;
        sentence.cues.last() == Some(&Cue::Asks)
            && !sentence.is_about_input()
            && !sentence.is_guarantee()
    }

    /// The same in other words adds nothing.
    fn is_done(&self) -> bool {
        let sentence = &self.sentence;
        sentence.cues.last() == Some(&Cue::Restates)
            && !sentence.facts.is_empty()
            && !sentence.tells_layout()
    }

    fn phrase(&mut self, meaning: &[Token]) {
        if meaning.is_empty() {
            self.settle();
        }
        for term in meaning.iter().filter_map(Token::term) {
            match term.parts() {
                ("focus", [function]) => self.focus = Some(function.head().to_owned()),
                ("bounded", [bounds, quantity]) => self.fact(&bounds.substitute(&it(), quantity)),
                ("when", [premise]) => self.premise(premise),
                ("spelt", [names]) => {
                    let letters = names.replace(&|part| {
                        matches!(part, Name(..)).then(|| Text(part.head().to_owned()))
                    });
                    self.fact(&among(it(), letters.elements()));
                }
                _ if let Some(cue) = Cue::of(term) => self.cue(cue),
                _ => self.fact(term),
            }
        }
    }

    fn cue(&mut self, cue: Cue) {
        if cue == Cue::Verb && self.clause == Clause::UnknownStart {
            (self.subject, self.focus, self.clause) = (None, None, Clause::UnknownSubject);
        }
        let is_glossing = self.sentence.has(&Cue::Gloss);
        // Once a line's values are named, the words say what they are for.
        if matches!(cue, Cue::Doubt | Cue::Insists)
            && is_glossing
            && self.sentence.tells_layout()
            && !self.sentence.is_guarantee()
        {
            return;
        }
        let ends_subject = cue.tells_layout() && !is_glossing || cue == Cue::Another;
        if ends_subject
            || matches!(
                cue,
                Cue::Gloss | Cue::Verb | Cue::Asks | Cue::Restates | Cue::Clause
            )
        {
            self.settle();
        }
        if ends_subject {
            self.subject = None;
        }
        if cue == Cue::Gloss && !is_glossing {
            self.sentence.before_gloss = self.sentence.facts.len();
        }
        self.sentence.cues.push(cue);
    }

    /// Among the lines' descriptions, "if t = 1" goes on to say what that value means.
    fn premise(&mut self, premise: &Term) {
        if let ("==", [value, literal]) = premise.parts()
            && literal.is_literal()
            && self.sentence.section == Section::Input
        {
            self.cue(Cue::Gloss);
            self.fact(&among(value.clone(), std::slice::from_ref(literal)));
        }
        self.premises
            .push((self.sentence.facts.len(), premise.clone()));
    }

    /// A token that is part of no phrase.
    fn token(&mut self, token: &Token) {
        match token {
            Token::Term(Dots) => {}
            Token::Term(fact) if fact.is_fact() => self.fact(fact),
            Token::Term(ordinal)
                if ordinal.head() == "ordinal" && ordinal.contains(Term::is_index) =>
            {
                self.settle()
            }
            Token::Term(ordinal) if ordinal.head() == "ordinal" => self.unknown(),
            Token::Term(values) if self.are_allowed_values(values) => {
                self.fact(&among(it(), values.elements()))
            }
            Token::Term(names) => self.mention(names),
            Token::Sign(sign) if PUNCTUATION.contains(sign) => self.settle(),
            Token::Sign(_) | Token::Word(_) => self.unknown(),
        }
    }

    fn unknown(&mut self) {
        // Before the subject, a word only describes it.
        let is_past_subject = self.sentence.has(&Cue::Verb)
            || !self.sentence.facts.is_empty()
            || self.subject.as_ref().is_some_and(|it| !is_implied(it));
        if self.sentence.cues.last() == Some(&Cue::Clause) {
            self.clause = Clause::UnknownStart;
        } else if is_past_subject {
            self.sentence.cues.push(Cue::Unknown);
        }
        self.sentence.has_unknown_word = true;
        self.settle();
    }

    fn are_allowed_values(&self, values: &Term) -> bool {
        let is_choice = values.head() == "set" && self.sentence.has(&Cue::Verb);
        is_choice
            || values
                .elements()
                .iter()
                .any(|it| it.is_literal() || matches!(it.parts().0, "class" | "range"))
    }

    fn fact(&mut self, facts: &Term) {
        if std::mem::replace(&mut self.clause, Clause::Known) == Clause::UnknownStart {
            self.sentence.cues.push(Cue::Unknown);
        }
        for fact in facts.elements() {
            if let ("subject", [subject]) = fact.parts() {
                self.mention(subject);
                continue;
            }
            let names = fact.names().filter(|name| **name != it() && fact.is_fact());
            self.sentence.cues.extend(names.cloned().map(Cue::Compared));
            match &self.focus {
                Some(function) if is_about_quantity(fact) && fact.arguments().contains(&it()) => {
                    self.traits
                        .push(fact.substitute(&it(), &Term::call(function, [it()])));
                }
                _ if fact.contains(|part| *part == it()) => self.traits.push(fact.clone()),
                _ => self.sentence.facts.push(fact.clone()),
            }
        }
    }

    fn mention(&mut self, names: &Term) {
        self.sentence.cues.push(Cue::Mention(names.clone()));
        // In "n, the length of s", the two are one.
        if let (Some(length @ Name(..)), ("len", [_])) = (&self.subject, names.parts())
            && self.sentence.has(&Cue::Gloss)
        {
            self.sentence
                .facts
                .push(Term::call("==", [names.clone(), length.clone()]));
        }
        if !["i", "j"].map(Term::name).contains(names) {
            // Things that are only counted take over no trait of the value before them.
            if names.head() == "no_value" {
                if self.sentence.has(&Cue::Gloss) {
                    self.subject.get_or_insert(Term::name("last_values"));
                }
                self.settle();
            }
            self.subject = Some(names.clone());
            self.settle();
            self.focus = None;
        }
    }

    /// Gives the traits so far to the subject, if there is one yet.
    fn settle(&mut self) {
        if let Some(subject) = &self.subject {
            self.sentence
                .facts
                .extend(self.traits.drain(..).map(|fact| about(&fact, subject)));
        }
    }

    fn finish(mut self) -> Sentence {
        self.sentence
            .cues
            .extend((self.clause != Clause::Known).then_some(Cue::Unknown));
        self.subject.get_or_insert(Term::name("last_values"));
        self.settle();
        let is_overall = self.sentence.has(&Cue::Overall);
        let total = |part: &Term| {
            (is_overall && part.parts().0 == "sum")
                .then(|| Term::call("total", part.arguments().to_vec()))
        };
        for (place, fact) in self.sentence.facts.iter_mut().enumerate() {
            *fact = fact.replace(&total);
            // A premise at the end holds for all before it.
            let premise = self
                .premises
                .iter()
                .rfind(|it| it.0 <= place)
                .or(self.premises.first());
            match premise {
                Some((_, premise)) if fact.is_fact() => {
                    *fact = Term::call("implies", [premise.clone(), fact.clone()])
                }
                // The letters that are listed add up, so a list for some places would restrict nothing.
                Some(_) if self.sentence.section == Section::Constraints => {
                    self.sentence.cues.push(Cue::Doubt)
                }
                _ => {}
            }
        }
        self.sentence
    }
}

fn is_about_quantity(fact: &Term) -> bool {
    fact.is_fact()
        || fact.head() == "among"
            && !fact.contains(|it| matches!(it, Text(_)) || it.head() == "class")
}

/// After "the length of s", a trait that is no comparison is still about `s`.
fn about(fact: &Term, subject: &Term) -> Term {
    let whole = match subject.parts() {
        ("len", [whole]) => whole,
        _ => subject,
    };
    let meant = if is_about_quantity(fact) {
        subject
    } else {
        whole
    };
    fact.replace(&|part| match part.parts() {
        (function @ ("len" | "count" | "element"), [inner, rest @ ..]) if *inner == it() => Some(
            Term::call(function, std::iter::once(whole).chain(rest).cloned()),
        ),
        _ => (*part == it()).then(|| meant.clone()),
    })
}
