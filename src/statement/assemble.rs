//! Makes the spec that has as many of a statement's facts as its samples agree with.

use super::Sample;
use super::compose::{Composed, Fact, Setting, compose, quoted};
use super::layout::Node;
use super::sentence::Sentence;
use crate::spec::Spec;

/// How many specs are tried on the samples. The facts that are still open then count as unread.
const MOST_TRIES: usize = 80;

/// The text of a spec, without its assumptions.
pub struct Assembled {
    pub lines: Vec<String>,
    /// The sentences of which something is not in it, and what it has from the samples.
    pub unread: Vec<String>,
}

impl Assembled {
    pub fn text(&self) -> String {
        let assumptions = self
            .unread
            .iter()
            .map(|it| format!("assume {}", quoted(it)));
        self.lines
            .iter()
            .cloned()
            .chain(assumptions)
            .map(|it| it + "\n")
            .collect()
    }
}

/// `heading` is the first line of a function's spec. `None` if no spec accepts the samples.
pub fn assemble(
    layout: &[Node],
    heading: Option<&str>,
    sentences: &[Sentence],
    samples: &[Sample],
) -> Option<Assembled> {
    let literals: Vec<&str> = sentences
        .iter()
        .flat_map(|it| &it.literals)
        .map(|it| &**it)
        .collect();
    let setting = Setting {
        layout,
        is_function: heading.is_some(),
        literals: &literals,
    };
    let facts = Fact::all(sentences);
    let mut trial = Trial {
        setting,
        heading,
        samples,
        kept: Vec::new(),
        refused: Vec::new(),
        last: None,
        tries: 0,
    };
    trial.keep_most(&facts);
    let composed = trial.last.take().or_else(|| trial.valid())?;

    let lost: Vec<&Fact> = trial
        .refused
        .iter()
        .chain(composed.unused.iter().map(|&it| &trial.kept[it]))
        .copied()
        .collect();
    let has_lost = |sentence: &Sentence| {
        lost.iter()
            .any(|it| std::ptr::eq(it.sentence, sentence) && it.matters())
    };
    let unread = sentences
        .iter()
        .filter(|it| it.is_unread() || has_lost(it))
        .map(|it| it.text.clone());
    let mut unread: Vec<String> = unread.chain(composed.guesses).collect();
    unread.dedup();
    Some(Assembled {
        lines: composed.lines,
        unread,
    })
}

struct Trial<'a> {
    setting: Setting<'a>,
    heading: Option<&'a str>,
    samples: &'a [Sample],
    kept: Vec<&'a Fact<'a>>,
    refused: Vec<&'a Fact<'a>>,
    /// The spec of the facts that are kept.
    last: Option<Composed>,
    tries: usize,
}

impl<'a> Trial<'a> {
    /// Adds the facts by halves, so that few specs are tried where few facts are at fault.
    fn keep_most(&mut self, facts: &'a [Fact]) {
        if self.tries == MOST_TRIES {
            return self.refused.extend(facts);
        }
        self.tries += 1;
        let before = self.kept.len();
        self.kept.extend(facts);
        if let Some(composed) = self.valid() {
            self.last = Some(composed);
            return;
        }
        self.kept.truncate(before);
        match facts.split_at(facts.len() / 2) {
            ([], _) => self.refused.extend(facts),
            (first, second) => [first, second]
                .into_iter()
                .for_each(|it| self.keep_most(it)),
        }
    }

    /// The spec of the facts that are kept, if it accepts the samples.
    fn valid(&self) -> Option<Composed> {
        let mut composed = compose(&self.setting, &self.kept)?;
        composed.lines.splice(..0, self.heading.map(str::to_owned));
        let spec = Spec::parse(&composed.lines.join("\n")).ok()?;
        self.samples
            .iter()
            .all(|it| spec.read(&it.input).is_ok())
            .then_some(composed)
    }
}
