//! What a phrase can mean other than a fact. A phrase table calls each by its name in small letters.

use crate::statement::formula::term::Term;

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// "The next line"
    Line,
    /// "Consists of one line"
    Single,
    /// "The next n lines", or lines that are not counted
    Rows(Option<Term>),
    /// "Each of them"
    Each,
    /// "n integers"
    Values(Term),
    /// "n characters"
    Chars(Term),
    /// "Then"
    Follows,
    /// The input has test cases.
    Cases,
    /// "Each test case contains"
    Case,
    /// A last line ends the input.
    Sentinel,
    /// "Integer" or "string": a name after it is declared.
    Typed,
    /// What follows is about a further value.
    Another,
    /// A name that stands alone, or several.
    Mention(Term),
    /// A name in a comparison.
    Compared(Term),
    /// The sentence is about the queries that start with one of these words.
    Arm(Term),
    /// A sum is over all test cases.
    Overall,
    /// The subject ends here.
    Verb,
    /// The rest says what a value is for.
    Gloss,
    /// It allows something.
    Permits,
    /// "You are given": a sentence of the story introduces the input.
    Given,
    /// The rest of a sentence of the story is about the answer.
    Asks,
    /// "That is"
    Restates,
    /// "Always": even a description must then be understood.
    Insists,
    /// "Consists of": the subject is a whole text, whatever it is called.
    Consists,
    /// A clause ends, and the next may have a subject of its own.
    Clause,
    /// It promises something of the input, wherever it stands.
    Guarantee,
    /// It says only what follows from the rest, or nothing of the input.
    Proven,
    /// It restricts the input in a way that no row has understood.
    Doubt,
    /// "Convex": what the story gives is of a kind that no row has understood.
    Special,
    /// The function gets an object of the judge's, which the examples only stand for.
    Object,
    /// It says of its subject something that no row knows.
    Unknown,
}

impl Cue {
    pub(super) fn of(meaning: &Term) -> Option<Cue> {
        let argument = meaning.arguments().first().cloned();
        Some(match meaning.head() {
            "line" => Cue::Line,
            "single" => Cue::Single,
            "rows" => Cue::Rows(argument),
            // "From line 2 to line n + 1" is often off by one, so only a number is believed.
            "span" => Cue::Rows(argument.and_then(|it| it.small()).map(Term::integer)),
            // "The third line" is one, and "the i-th line" each of several.
            "nth" if argument.as_ref()?.constant().is_some() => Cue::Line,
            "each" | "nth" => Cue::Each,
            "values" => Cue::Values(argument?),
            "chars" => Cue::Chars(argument?),
            "follows" => Cue::Follows,
            "cases" => Cue::Cases,
            "case" => Cue::Case,
            "sentinel" => Cue::Sentinel,
            "typed" => Cue::Typed,
            "another" => Cue::Another,
            "arm" => Cue::Arm(argument?),
            "overall" => Cue::Overall,
            "verb" => Cue::Verb,
            "gloss" => Cue::Gloss,
            "permits" => Cue::Permits,
            "given" => Cue::Given,
            "asks" => Cue::Asks,
            "restates" => Cue::Restates,
            "insists" => Cue::Insists,
            "consists" => Cue::Consists,
            "clause" => Cue::Clause,
            "guarantee" => Cue::Guarantee,
            "proven" => Cue::Proven,
            "doubt" => Cue::Doubt,
            "special" => Cue::Special,
            "object" => Cue::Object,
            "unknown" => Cue::Unknown,
            _ => return None,
        })
    }

    /// Whether it tells where a value stands.
    pub fn tells_layout(&self) -> bool {
        use Cue::*;
        matches!(
            self,
            Line | Single | Rows(_) | Each | Values(_) | Chars(_) | Follows | Cases | Case
        )
    }

    /// The number of lines or values that it gives.
    pub fn count(&self) -> Option<&Term> {
        match self {
            Cue::Rows(Some(count)) | Cue::Values(count) | Cue::Chars(count) => Some(count),
            _ => None,
        }
    }
}
