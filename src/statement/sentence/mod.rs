//! What one sentence says: facts about values, and cues to the layout.

mod cue;
mod reader;
mod text;

pub use cue::Cue;
pub use text::split;

use super::formula::term::Term;
use super::formula::tokens::{Notation, Token, tokens};
use super::formula::{chains, grammar, lists};
use super::phrases::{Stage, Table};
use super::sections::Section;
use reader::Reader;

/// In bytes. The rest of a longer one is not read.
const LONGEST: usize = 2000;

#[derive(Debug)]
pub struct Sentence {
    /// As it is shown to the user.
    pub text: String,
    pub section: Section,
    /// Which of the lines that the sentences describe it is about.
    pub part: Option<usize>,
    /// In them, `last_values` stands for the values that the sentences so far have declared last.
    pub facts: Vec<Term>,
    /// In their order.
    pub cues: Vec<Cue>,
    /// How many of the facts stand before it goes on to say what a value is for.
    pub before_gloss: usize,
    /// The letters and words that it quotes, or has standing alone.
    pub literals: Vec<String>,
    /// The letters that it has as subscripts or in ordinals.
    pub indices: Vec<Term>,
    /// Whether it has a word that no row knows, if only in its subject.
    pub has_unknown_word: bool,
}

/// The tokens of a text, with its lists, nouns and comparisons each made one.
fn phrases(text: &str, notation: Notation) -> Vec<Token> {
    let table = Table::of(text);
    let expressions = grammar::expressions(&tokens(text, notation));
    let words = table.rewrite(Stage::Words, expressions);
    let nouns = table.rewrite(Stage::Nouns, lists::joined(&words));
    // "The length of a + 1" is an expression only now.
    let nouns: Vec<_> = nouns.into_iter().map(|it| (it, false)).collect();
    let values = lists::joined(&grammar::sums(&nouns));
    table.rewrite(Stage::Clauses, chains::comparisons(&values))
}

impl Sentence {
    pub fn read(text: &str, section: Section, notation: Notation) -> Sentence {
        let is_too_long = text.len() > LONGEST;
        let text = &text[..text.floor_char_boundary(LONGEST)];
        let mut tokens = phrases(text, notation);
        tokens.push(Token::sign("."));
        let sentence = Sentence {
            text: text::shown(text),
            section,
            part: None,
            facts: Vec::new(),
            cues: Vec::from_iter(is_too_long.then_some(Cue::Doubt)),
            before_gloss: usize::MAX,
            literals: literals(&tokens),
            indices: indices(&tokens),
            has_unknown_word: false,
        };
        let mut sentence = Reader::read(sentence, Table::of(text), &tokens);
        // A rule about a sum is not understood unless some fact is about one.
        let is_sum = |term: &Term| term.contains(|it| matches!(it.parts().0, "sum" | "total"));
        if tokens.iter().filter_map(Token::term).any(is_sum)
            && !sentence.facts.iter().any(is_sum)
            && (sentence.is_guarantee() || !sentence.has(&Cue::Gloss))
        {
            sentence.cues.push(Cue::Doubt);
        }
        sentence
    }

    pub fn has(&self, cue: &Cue) -> bool {
        self.cues.contains(cue)
    }

    pub fn is_about_input(&self) -> bool {
        matches!(self.section, Section::Input | Section::Constraints)
    }

    pub fn is_guarantee(&self) -> bool {
        self.has(&Cue::Guarantee)
    }

    /// Whether a sentence of the story speaks of what is given, as "there are n cards" does.
    pub fn introduces(&self) -> bool {
        self.cues.iter().any(|it| {
            *it == Cue::Given || matches!(it, Cue::Values(count) if count.constant().is_none())
        })
    }

    pub fn tells_layout(&self) -> bool {
        self.cues.iter().any(Cue::tells_layout)
    }

    /// Whether it says what a value is for, or allows something. Such a sentence may have any words,
    /// and needs only to be free of those that restrict.
    pub fn describes(&self) -> bool {
        let defines = self.has_name() && self.says_only(&["among", "text"]);
        let introduces = self.section == Section::Input && (self.tells_layout() || defines);
        introduces || self.has(&Cue::Gloss) || self.has(&Cue::Permits)
    }

    /// Whether it may restrict the input in some way beyond its facts.
    pub fn is_unread(&self) -> bool {
        // A subject that is not known matters where there is no bound to give it away.
        let has_unknown = self.has(&Cue::Unknown)
            || self.has_unknown_word
                && !self.has(&Cue::Consists)
                && self.says_only(&["text", "among", "directed", "undirected"]);
        let is_rule =
            self.section == Section::Constraints && !self.describes() && !self.has(&Cue::Typed);
        let is_empty_promise =
            (self.is_guarantee() || is_rule) && self.facts.is_empty() && self.has_name();
        let is_doubtful = self.has(&Cue::Doubt)
            || is_empty_promise
            || has_unknown && (self.is_guarantee() || self.has(&Cue::Insists) || !self.describes());
        let is_special = self.has(&Cue::Special) && self.has(&Cue::Given);
        (is_special || is_doubtful && (self.is_about_input() || self.is_guarantee()))
            && !self.has(&Cue::Proven)
    }

    fn has_name(&self) -> bool {
        self.cues.iter().any(|it| matches!(it, Cue::Mention(_)))
    }

    fn says_only(&self, heads: &[&str]) -> bool {
        self.facts.iter().all(|it| heads.contains(&it.head()))
    }
}

fn indices(tokens: &[Token]) -> Vec<Term> {
    let terms = tokens.iter().filter_map(Token::term).flat_map(Term::all);
    let places = terms.flat_map(|it| {
        if it.head() == "ordinal" {
            it.arguments()
        } else {
            it.subscripts()
        }
    });
    places.flat_map(Term::names).cloned().collect()
}

fn literals(tokens: &[Token]) -> Vec<String> {
    let literal = |term: &Term| match term {
        Term::Text(text) | Term::Number(text) => Some(text.clone()),
        Term::Name(name, none) if none.is_empty() => Some(name.clone()),
        _ => None,
    };
    let each = tokens.iter().flat_map(|token| match token {
        Token::Term(term) => term.all().into_iter().filter_map(literal).collect(),
        Token::Sign(sign) if "#*@".contains(sign) => vec![sign.clone()],
        _ => Vec::new(),
    });
    each.collect()
}
