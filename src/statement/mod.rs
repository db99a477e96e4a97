//! Reads a problem's statement, so that nobody has to write its spec.
//!
//! ```
//! let text = "## Input\n\nThe only line has two integers $a$ and $b$ ($1 ≤ a ≤ b ≤ 100$).\n\n\
//!     ## Sample Input\n\n```\n3 5\n```\n\n## Sample Output\n\n```\n8\n```\n";
//! let draft = upsolve::statement::draft(text);
//! assert_eq!(draft.spec.as_deref(), Ok("a: 1..100, b: a..100\n"));
//! assert!(draft.unread.is_empty() && draft.samples[0].output == "8\n");
//! ```

mod compose;
mod formula;
mod layout;
mod markup;
mod phrases;
mod samples;
mod sections;
mod sentence;
mod settings;

pub use samples::Sample;
pub use settings::Rules;

use std::ops::ControlFlow::{Break, Continue};

use crate::spec::Spec;
use compose::{Composed, Fact, compose, quoted};
use formula::tokens::Notation;
use layout::{Count, Node};
use markup::Kind;
use samples::Calls;
use sections::{Section, Sections};
use sentence::{Sentence, kind};

/// The longest statement that is read, in bytes. A saved page with all its scripts has a few million.
pub const MAX_STATEMENT_BYTES: usize = 32 << 20;
/// How many readings of a layout are tried on the samples.
const MOST_READINGS: usize = 3000;

/// What a statement says.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The text of a spec that accepts every sample, or why there is none.
    pub spec: Result<String, Obstacle>,
    /// The sentences that may restrict the input and were not understood, and what was taken from the
    /// samples for want of one. The spec has an `assume` for each.
    pub unread: Vec<String>,
    /// The examples, in their order.
    pub samples: Vec<Sample>,
    /// The limits, and how answers are compared.
    pub settings: Rules,
}

/// Why no spec could be drafted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Obstacle {
    /// What is in the way.
    pub cause: String,
    /// The sentence or the picture at which reading stopped, if one is to blame.
    pub sentence: Option<String>,
    /// The part that was read, as comparisons.
    pub read: Vec<String>,
}

/// Drafts a spec from a saved page, text copied from one, Markdown or LaTeX.
pub fn draft(source: &str) -> Draft {
    draft_with_cases(source, &[])
}

/// The same, with cases that serve as the samples if the statement shows none, as in an ICPC package.
pub fn draft_with_cases(source: &str, cases: &[Sample]) -> Draft {
    let sections = Sections::new(markup::blocks(source));
    let calls = Calls::find(&sections).filter(|_| !sections.has(Section::Input));
    let notation = if calls.is_some() {
        Notation::Programming
    } else {
        Notation::Mathematics
    };
    let mut sentences = sentences(&sections, notation);
    let mut settings = Rules::read(&sections, notation);
    settings.many_answers |= calls.as_ref().is_some_and(|it| !it.has_plain_results());
    let samples = calls
        .as_ref()
        .map_or_else(|| samples::of_program(&sections), Calls::samples);
    let samples = if samples.is_empty() {
        cases.to_vec()
    } else {
        samples
    };
    let mut unread = Vec::new();
    let layout = match &calls {
        _ if settings.interactive => Err("the problem is interactive"),
        _ if samples.is_empty() => {
            Err("no example was found, and a draft is checked against those")
        }
        Some(calls) => layout::arguments::layout(calls, &sentences)
            .ok_or("an argument holds values that a spec cannot describe"),
        None => program_layout(&sections, &mut sentences, &samples, &mut unread)
            .ok_or("no reading of the input's format fits the examples"),
    };
    let heading = calls.map(|it| {
        it.function
            .map_or("function".to_owned(), |name| format!("function {name}"))
    });
    let spec = layout.and_then(|layout| {
        let writer = Writer {
            layout: &layout,
            heading: heading.as_deref(),
            samples: &samples,
        };
        writer
            .spec(&sentences, &mut unread)
            .ok_or("the spec's language cannot describe the examples")
    });
    let spec = spec.map_err(|cause| obstacle(cause, &sentences));
    Draft {
        spec,
        unread,
        samples,
        settings,
    }
}

/// Those of the story come last, and not twice.
fn sentences(sections: &Sections, notation: Notation) -> Vec<Sentence> {
    let mut all: Vec<Sentence> = Vec::new();
    for section in [
        Section::Input,
        Section::Constraints,
        Section::Story,
        Section::Output,
    ] {
        let blocks = sections.of(section).filter(|it| it.kind == Kind::Paragraph);
        for text in blocks.flat_map(|it| sentence::split(&it.text)) {
            let sentence = Sentence::read(text, section, notation);
            all.extend(
                (sentence.is_about_input() || all.iter().all(|it| it.text != sentence.text))
                    .then_some(sentence),
            );
        }
    }
    all
}

fn program_layout(
    sections: &Sections,
    sentences: &mut [Sentence],
    samples: &[Sample],
    unread: &mut Vec<String>,
) -> Option<Vec<Node>> {
    let pictures: Vec<&str> = (sections
        .of(Section::Input)
        .filter(|it| it.kind == Kind::Lines))
    .map(|it| &*it.text)
    .collect();
    let forms = layout::queries::forms(sections, samples);
    let told = [
        layout::picture::layouts(&pictures, &forms),
        layout::prose::layouts(sentences, &forms),
    ]
    .concat();
    let last_line = samples[0]
        .input
        .lines()
        .last()
        .filter(|_| sentences.iter().any(|it| it.has("sentinel")));
    let words = layout::fit::Words::new(samples);
    let first_fit = |layouts: &[Vec<Node>], has_phrases: bool, ending: Option<&Count>| {
        layouts.iter().find_map(|layout| {
            let mut tries = 0..MOST_READINGS / layouts.len();
            let mut try_it = |reading| match words.fit(reading, has_phrases) {
                None if tries.next().is_some() => Continue(()),
                fitted => Break(fitted),
            };
            layout::readings::each(layout, ending, &mut try_it).break_value()?
        })
    };
    let has_blanks = sentences.iter().any(|it| {
        it.is_about_input()
            && it
                .facts
                .iter()
                .flat_map(|it| it.all())
                .any(|it| *it == formula::term::Term::Text(" ".to_owned()))
    });
    let ending = Count::ToEnd(last_line.map(str::to_owned));
    let ways = [
        (has_blanks, last_line.and(Some(&ending))),
        (true, None),
        (false, Some(&Count::ToEnd(None))),
        (true, Some(&ending)),
    ];
    let mut layout = ways
        .into_iter()
        .find_map(|(has_phrases, ending)| first_fit(&told, has_phrases, ending))
        .or_else(|| {
            unread.push(
                "The format of the input was not understood, so it is that of the samples."
                    .to_owned(),
            );
            [None, Some(&ending)]
                .into_iter()
                .find_map(|ending| first_fit(&layout::readings::guesses(), false, ending))
        })?;
    layout::naming::name_the_rest(&mut layout, sentences);
    Some(layout)
}

struct Writer<'a> {
    layout: &'a [Node],
    heading: Option<&'a str>,
    samples: &'a [Sample],
}

impl Writer<'_> {
    /// The spec with as many facts as the samples agree with.
    fn spec(&self, sentences: &[Sentence], unread: &mut Vec<String>) -> Option<String> {
        let facts = compose::facts(sentences);
        let (mut kept, mut refused): (Vec<&Fact>, Vec<&Fact>) =
            (facts.iter().collect(), Vec::new());
        let composed = match self.valid(&kept) {
            Some(composed) => composed,
            None => {
                kept.clear();
                self.valid(&kept)?;
                self.keep_most(&facts, &mut kept, &mut refused);
                self.valid(&kept)?
            }
        };
        refused.extend(composed.unused.iter().map(|&place| kept[place]));
        let is_lost = |sentence: &Sentence| {
            refused
                .iter()
                .any(|it| std::ptr::eq(it.sentence, sentence) && matters(it))
        };
        let lost = sentences.iter().filter(|it| it.is_unread() || is_lost(it));
        unread.extend(lost.map(|it| it.text.clone()).chain(composed.guesses));
        unread.dedup();
        let assumed = unread.iter().map(|it| format!("assume {}", quoted(it)));
        Some(self.text(composed.lines.into_iter().chain(assumed)))
    }

    /// Adds the facts by halves, so that few specs are tried where few facts are at fault.
    fn keep_most<'f>(
        &self,
        facts: &'f [Fact],
        kept: &mut Vec<&'f Fact<'f>>,
        refused: &mut Vec<&'f Fact<'f>>,
    ) {
        let before = kept.len();
        kept.extend(facts);
        if self.valid(kept).is_none() {
            kept.truncate(before);
            match facts.split_at(facts.len() / 2) {
                ([], _) => refused.extend(facts),
                (first, second) => [first, second]
                    .into_iter()
                    .for_each(|it| self.keep_most(it, kept, refused)),
            }
        }
    }

    fn valid(&self, facts: &[&Fact]) -> Option<Composed> {
        let composed = compose(self.layout, self.heading.is_some(), facts)?;
        let text = self.text(composed.lines.iter().cloned());
        let spec = Spec::parse(&text).ok()?;
        self.samples
            .iter()
            .all(|it| spec.read(&it.input).is_ok())
            .then_some(composed)
    }

    fn text(&self, lines: impl Iterator<Item = String>) -> String {
        self.heading
            .map(str::to_owned)
            .into_iter()
            .chain(lines)
            .map(|it| it + "\n")
            .collect()
    }
}

/// Whether the user must hear that a fact is not in the spec. A story has many that are about
/// something else, and so has the description of a value.
fn matters(fact: &Fact) -> bool {
    let (sentence, sort) = (fact.sentence, kind(&fact.term));
    let is_bound =
        matches!(sort, "<=" | "<") && fact.term.parts().1.iter().any(|it| it.constant().is_some());
    let is_example = sentence.describes()
        && (matches!(sort, "among" | "==")
            || !is_bound && (fact.is_aside || sentence.has("permits")));
    !sentence.has("proven")
        && (sentence.has("guarantee") || sentence.is_about_input() && !is_example)
}

fn obstacle(cause: &str, sentences: &[Sentence]) -> Obstacle {
    let about_input = || sentences.iter().filter(|it| it.is_about_input());
    let stopped = about_input()
        .find(|it| it.is_unread())
        .or(about_input().rfind(|it| it.tells_layout()));
    Obstacle {
        cause: cause.to_owned(),
        sentence: stopped
            .filter(|_| cause.contains("format"))
            .map(|it| it.text.clone()),
        read: about_input()
            .filter(|it| !it.is_unread() && !it.facts.is_empty())
            .map(|it| it.text.clone())
            .collect(),
    }
}
