//! What one sentence says: facts about values, and cues to the layout.

use super::formula::term::Term::{self, *};
use super::formula::tokens::{Notation, Token, tokens};
use super::formula::{chains, grammar};
use super::markup::{CODE, MATH, pattern, unmarked};
use super::phrases::{Stage, Table};
use super::sections::Section;

/// The cues that tell where a value stands. A sentence with one may also say what the value is for.
const LAYOUT: [&str; 8] = [
    "line", "single", "rows", "each", "values", "chars", "cases", "follows",
];
/// The meanings that are cues, and no facts.
const CUES: [&str; 13] = [
    "verb",
    "proven",
    "overall",
    "asks",
    "typed",
    "gloss",
    "permits",
    "doubt",
    "guarantee",
    "given",
    "sentinel",
    "another",
    "arm",
];

#[derive(Debug)]
pub struct Sentence {
    /// As it is shown to the user.
    pub text: String,
    pub section: Section,
    /// In them, `last` stands for the values that the sentences so far have declared last.
    pub facts: Vec<Term>,
    /// In their order. `mention(x)` is a name that stands alone, and `compared(x)` one in a fact.
    pub cues: Vec<Term>,
    /// How many of the facts stand before it goes on to say what a value is for.
    pub before_gloss: usize,
    has_unknown_word: bool,
}

/// Cuts at each full stop outside formulas and code. A bracket after one still belongs before it.
pub fn split(paragraph: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut depth, mut is_due) = (Vec::new(), 0, 0, false);
    let mut brackets = 0;
    for (at, letter) in paragraph.char_indices() {
        let (before, after) = (
            &paragraph[..at],
            paragraph[at + letter.len_utf8()..].trim_start_matches([MATH[1]]),
        );
        depth += i32::from([MATH[0], CODE[0]].contains(&letter))
            - i32::from([MATH[1], CODE[1]].contains(&letter));
        brackets = (brackets + i32::from(letter == '(') - i32::from(letter == ')')).max(0);
        is_due |= letter == '.'
            && depth <= 0
            && (after.starts_with(' ') || before.ends_with('다'))
            && !["i.e", "e.g", "i. e", " i", " e", ".", "'", "resp"]
                .iter()
                .any(|it| before.ends_with(it));
        if is_due
            && depth <= 0
            && brackets == 0
            && !after.trim_start_matches([' ', MATH[0]]).starts_with('(')
        {
            let end = at + letter.len_utf8();
            sentences.push(&paragraph[start..end]);
            (start, is_due) = (end, false);
        }
    }
    sentences.push(&paragraph[start..]);
    sentences
        .into_iter()
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .collect()
}

/// The tokens of a text, with its lists, nouns and comparisons each made one.
pub fn phrases(text: &str, notation: Notation) -> Vec<Token> {
    let table = Table::of(text);
    let words = table.rewrite(
        Stage::Words,
        grammar::expressions(&tokens(text, notation), false),
    );
    let nouns = table.rewrite(Stage::Nouns, chains::lists(&words));
    table.rewrite(Stage::Clauses, chains::comparisons(&chains::lists(&nouns)))
}

impl Sentence {
    pub fn read(text: &str, section: Section, notation: Notation) -> Sentence {
        let (table, mut tokens) = (Table::of(text), phrases(text, notation));
        tokens.push(Token::Sign(".".to_owned()));
        let mut reader = Reader {
            sentence: Sentence {
                text: shown(text),
                section,
                facts: Vec::new(),
                cues: Vec::new(),
                before_gloss: usize::MAX,
                has_unknown_word: false,
            },
            subject: None,
            traits: Vec::new(),
            focus: None,
            premises: Vec::new(),
        };
        let mut at = 0;
        // What a story asks for is no fact about the input.
        while at < tokens.len()
            && (reader.sentence.is_about_input() || !reader.sentence.has("asks"))
        {
            let found = table.find(Stage::Facts, &tokens, at);
            match &found {
                Some((_, meaning)) => reader.phrase(&chains::comparisons(meaning)),
                None => reader.token(&tokens[at]),
            }
            at = found.map_or(at + 1, |it| it.0);
        }
        reader.finish()
    }

    pub fn has(&self, cue: &str) -> bool {
        self.cues.iter().any(|it| kind(it) == cue)
    }

    pub fn tells_layout(&self) -> bool {
        LAYOUT.iter().any(|it| self.has(it))
    }

    /// Whether it says what a value is for, or allows something. Such a sentence may have any words,
    /// and needs only to be free of those that restrict.
    pub fn describes(&self) -> bool {
        let defines = self.has("mention")
            && self
                .facts
                .iter()
                .all(|it| kind(it) == "among" || kind(it) == "text");
        self.section == Section::Input && (self.tells_layout() || defines)
            || self.has("gloss")
            || self.has("permits")
    }

    /// Whether it may restrict the input in some way beyond its facts.
    pub fn is_unread(&self) -> bool {
        let has_unknown = self.has("unknown")
            || self.has_unknown_word
                && self
                    .facts
                    .iter()
                    .all(|it| matches!(kind(it), "text" | "among" | "directed"));
        let is_doubtful =
            self.has("doubt") || has_unknown && (self.has("guarantee") || !self.describes());
        is_doubtful && (self.is_about_input() || self.has("guarantee")) && !self.has("proven")
    }

    pub fn is_about_input(&self) -> bool {
        matches!(self.section, Section::Input | Section::Constraints)
    }
}

/// The name of a cue or a fact, with arguments or without.
pub fn kind(term: &Term) -> &str {
    match term {
        Name(name, _) | Call(name, _) => name,
        _ => "",
    }
}

/// Reads left to right. A phrase such as "non-empty" is a *trait*: a fact about `it`. That is the
/// name right after it, or else the last one before it.
struct Reader {
    sentence: Sentence,
    subject: Option<Term>,
    traits: Vec<Term>,
    /// The function of the subject, such as its length, that the comparisons to come are about.
    focus: Option<String>,
    /// Each `if`, with the number of facts before it.
    premises: Vec<(usize, Term)>,
}

impl Reader {
    fn phrase(&mut self, meaning: &[Token]) {
        if meaning.is_empty() {
            self.settle();
        }
        for token in meaning {
            let Token::Term(term) = token else { continue };
            match (kind(term), term.parts().1) {
                ("focus", [function]) => self.focus = Some(kind(function).to_owned()),
                ("subject", [subject]) => self.mention(subject),
                ("bounded", [bounds, quantity]) => {
                    self.fact(&bounds.substitute(&Term::name("it"), quantity))
                }
                // Once a line's values are named, the words say what they are for.
                ("doubt", _)
                    if self.sentence.has("gloss")
                        && self.sentence.tells_layout()
                        && !self.sentence.has("guarantee") => {}
                ("when", [premise]) => self
                    .premises
                    .push((self.sentence.facts.len(), premise.clone())),
                (cue, _) if LAYOUT.contains(&cue) || CUES.contains(&cue) => {
                    if LAYOUT.contains(&cue) && !self.sentence.has("gloss") || cue == "another" {
                        self.settle();
                        self.subject = None;
                    }
                    if matches!(cue, "gloss" | "verb" | "asks") {
                        self.settle();
                    }
                    if cue == "gloss" {
                        self.sentence.before_gloss =
                            self.sentence.before_gloss.min(self.sentence.facts.len());
                    }
                    self.sentence.cues.push(term.clone());
                }
                _ => self.fact(term),
            }
        }
    }

    fn token(&mut self, token: &Token) {
        let is_literal = |it: &Term| {
            matches!(it, Text(_))
                || matches!(it.parts().0, "class" | "range")
                || it.constant().is_some()
        };
        match token {
            Token::Term(Dots) => {}
            Token::Term(fact) if fact.is_fact() => self.fact(fact),
            Token::Term(ordinal) if kind(ordinal) == "ordinal" => self.settle(),
            Token::Term(values)
                if values.elements().iter().any(is_literal)
                    || kind(values) == "set" && self.sentence.has("verb") =>
            {
                self.fact(&Term::call(
                    "among",
                    [
                        Term::name("it"),
                        Term::call("set", values.elements().to_vec()),
                    ],
                ));
            }
            Token::Term(names) => self.mention(names),
            Token::Sign(sign) => {
                if !",.;:()&—-∨※*".contains(sign) {
                    self.unknown();
                }
                self.settle();
            }
            Token::Word(_) => {
                self.unknown();
                self.settle();
            }
        }
    }

    /// Before the verb, a word only describes the subject.
    fn unknown(&mut self) {
        self.sentence.has_unknown_word = true;
        if self.sentence.has("verb") || !self.sentence.facts.is_empty() {
            self.sentence.cues.push(Term::name("unknown"));
        }
    }

    fn fact(&mut self, fact: &Term) {
        let it = Term::name("it");
        for fact in fact.elements() {
            if let ("subject", [subject]) = fact.parts() {
                self.mention(subject);
                continue;
            }
            let names = fact.names().filter(|name| **name != it && fact.is_fact());
            (self.sentence.cues).extend(names.map(|name| Term::call("compared", [name.clone()])));
            let is_direct = fact.is_fact() && fact.parts().1.contains(&it)
                || kind(fact) == "among" && fact.all().iter().all(|it| !matches!(it, Text(_)));
            match &self.focus {
                Some(function) if is_direct => self
                    .traits
                    .push(fact.substitute(&it, &Term::call(function, [it.clone()]))),
                _ if fact.all().contains(&&it) => self.traits.push(fact.clone()),
                _ => self.sentence.facts.push(fact.clone()),
            }
        }
    }

    fn mention(&mut self, names: &Term) {
        self.sentence
            .cues
            .push(Term::call("mention", [names.clone()]));
        if !matches!(names, Name(name, none) if none.is_empty() && matches!(&**name, "i" | "j")) {
            self.subject = Some(names.clone());
            self.settle();
            self.focus = None;
        }
    }

    /// Gives the traits so far to the subject, if there is one yet.
    fn settle(&mut self) {
        if let Some(subject) = &self.subject {
            let facts = self.traits.drain(..).map(|fact| about(&fact, subject));
            self.sentence.facts.extend(facts);
        }
    }

    fn finish(mut self) -> Sentence {
        self.subject.get_or_insert(Term::name("last"));
        self.settle();
        if self.sentence.has("overall") {
            let total = |part: &Term| {
                (part.parts().0 == "sum").then(|| Term::call("total", part.parts().1.to_vec()))
            };
            self.sentence
                .facts
                .iter_mut()
                .for_each(|it| *it = it.replace(&total));
        }
        for (place, fact) in self
            .sentence
            .facts
            .iter_mut()
            .enumerate()
            .filter(|it| it.1.is_fact())
        {
            let premise = self
                .premises
                .iter()
                .rfind(|it| it.0 <= place)
                .or(self.premises.first());
            if let Some((_, premise)) = premise {
                *fact = Term::call("implies", [premise.clone(), fact.clone()]);
            }
        }
        self.sentence
    }
}

/// After "the length of s", a trait that is no comparison is still about `s`.
fn about(fact: &Term, subject: &Term) -> Term {
    let it = Term::name("it");
    let whole = match subject.parts() {
        ("len", [whole]) => whole,
        _ => subject,
    };
    let is_quantity = fact.is_fact()
        || kind(fact) == "among" && !fact.all().iter().any(|it| matches!(it, Text(_)));
    fact.replace(&|part| match part.parts() {
        ("len", [inner]) if *inner == it => Some(Term::call("len", [whole.clone()])),
        _ => (*part == it).then(|| if is_quantity { subject } else { whole }.clone()),
    })
}

/// The sentence with its commonest TeX made plain.
fn shown(text: &str) -> String {
    let plain =
        pattern!(r"\\([A-Za-z]+|[^A-Za-z]) ?").replace_all(text, |found: &regex::Captures| {
            match &found[1] {
                "le" | "leq" => "≤ ",
                "ge" | "geq" => "≥ ",
                "ne" | "neq" => "≠ ",
                "lt" => "< ",
                "gt" => "> ",
                "times" | "cdot" => "× ",
                "dots" | "ldots" | "cdots" => "… ",
                "mathrm" | "text" | "left" | "right" | "displaystyle" | "," => "",
                _ => &found[0][1..],
            }
            .to_owned()
        });
    unmarked(&plain).replace(char::is_control, " ")
}
