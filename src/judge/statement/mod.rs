//! A statement as one of a problem's files: the spec, the cases and the settings that it gives.

mod file;
mod settings;

use std::path::{Path, PathBuf};

pub use file::is_piped;

use super::tuning::{MOST_DRAFTING_CASES, MOST_QUOTED_CHARS, MOST_QUOTED_SENTENCES};
use super::{Case, Data, Error, Result, as_text};
use crate::statement::{Draft, Sample, draft_with_cases};

/// A statement that has been read. [`Statement::load`] finds one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Statement {
    /// Its file, or `-` for standard input.
    pub path: PathBuf,
    /// What the file holds, in UTF-8.
    pub text: String,
    /// What it says.
    pub draft: Draft,
    /// Its samples whose inputs the folder's cases do not answer already.
    pub new_samples: Vec<Sample>,
}

impl Statement {
    /// The small ones of the `stored` cases stand in for the examples that it may lack.
    pub(super) fn read(path: &Path, stored: &[Case]) -> Result<Self> {
        let text = file::read(path)?;
        let known = stored.iter().filter(|case| case.is_small());
        let known: Vec<_> = known.filter_map(as_sample).collect();
        let draft = draft_with_cases(&text, &known[..known.len().min(MOST_DRAFTING_CASES)]);
        let is_new = |sample: &&Sample| {
            let words = || sample.input.split_whitespace();
            !known
                .iter()
                .any(|it| it.input.split_whitespace().eq(words()))
        };
        Ok(Self {
            path: path.to_owned(),
            new_samples: draft.samples.iter().filter(is_new).cloned().collect(),
            text,
            draft,
        })
    }

    /// Whether it came from standard input, and so cannot be read again.
    pub fn is_piped(&self) -> bool {
        is_piped(&self.path)
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        file::name_of(&self.path)
    }

    /// The drafted spec. The error has the cause, the part that was read and what to do next.
    pub fn spec(&self) -> Result<&str> {
        let obstacle = match &self.draft.spec {
            Ok(spec) => return Ok(spec),
            Err(obstacle) => obstacle,
        };
        let mut lines = vec![format!(
            "no spec can be drafted from {}: {obstacle}",
            self.name()
        )];
        let read = (obstacle.read.iter()).filter(|it| Some(*it) != obstacle.sentence.as_ref());
        lines.extend(read.take(MOST_QUOTED_SENTENCES).map(|it| quote("read", it)));
        lines.extend(obstacle.sentence.iter().map(|it| quote("stopped at", it)));
        let advice = if self.draft.settings.interactive {
            "upsolve cannot judge interactive problems. If this is not one, write input.spec."
        } else if self.text.contains(char::REPLACEMENT_CHARACTER) {
            "Some of its text is not UTF-8. Save it as UTF-8, or write input.spec."
        } else if self.draft.samples.is_empty() {
            "Put a sample in tests/1.in and tests/1.out, or write input.spec."
        } else {
            "Write input.spec, or use --spec. The samples and the settings were read all the same."
        };
        lines.push(advice.to_owned());
        Err(Error::Setup(lines.join("\n")))
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = Case> {
        let numbered = self.draft.samples.iter().zip(1..);
        numbered
            .filter(|(sample, _)| self.new_samples.contains(sample))
            .map(|(sample, number)| {
                let Sample { input, output } = sample.clone();
                Case::made(format!("sample-{number}"), input, Some(output))
            })
    }
}

/// A file that cannot be read is reported when its case is run.
fn as_sample(case: &Case) -> Option<Sample> {
    let text = |data: &Data| Some(as_text(&data.read().ok()?).into_owned());
    Some(Sample {
        output: text(case.answer.as_ref()?)?,
        input: text(&case.input)?,
    })
}

fn quote(label: &str, sentence: &str) -> String {
    let line = sentence.trim().replace('\n', " / ");
    match line.char_indices().nth(MOST_QUOTED_CHARS) {
        Some((end, _)) => format!("  {label:12}{}…", &line[..end]),
        None => format!("  {label:12}{line}"),
    }
}
