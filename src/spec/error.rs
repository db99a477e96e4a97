//! What can be wrong with a spec or an input.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Spec;
use super::model::Span;

/// A mistake in a spec, with its place and, where one is obvious, a suggestion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecError {
    message: String,
    help: Option<String>,
    span: Span,
    source: String,
}

impl Span {
    pub(super) fn error(self, message: impl Into<String>) -> SpecError {
        SpecError {
            message: message.into(),
            help: None,
            span: self,
            source: String::new(),
        }
    }
}

impl SpecError {
    pub(super) fn help(mut self, help: impl Into<String>) -> SpecError {
        self.help = Some(help.into());
        self
    }

    /// Suggests the closest of `known`, if `name` looks like a slip for it.
    pub(super) fn suggest<'a>(self, name: &str, known: impl Iterator<Item = &'a str>) -> SpecError {
        let distance =
            |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
        match known.min_by_key(|other| distance(other)) {
            Some(best) if distance(best) <= name.chars().count().div_ceil(3) => {
                self.help(format!("did you mean `{best}`?"))
            }
            _ => self,
        }
    }

    pub(super) fn within(mut self, source: &str) -> SpecError {
        self.source = source.to_owned();
        self
    }

    /// The line and column of the mistake, from 1.
    pub fn position(&self) -> (usize, usize) {
        position(&self.source, self.span.start)
    }

    /// The message over several lines, with the place underlined. It starts with `error:`.
    pub fn render(&self, file_name: &str) -> String {
        let place = AnnotationKind::Primary.span(self.span.start..self.span.end);
        let snippet = Snippet::source(&self.source)
            .path(file_name)
            .annotation(place);
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let report = Level::ERROR
            .primary_title(&self.message)
            .element(snippet)
            .elements(help);
        Renderer::plain().render(&[report])
    }
}

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.position();
        write!(f, "line {line}, column {column}: {}", self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for SpecError {}

/// Where and why an input breaks its spec.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message} (spec line {spec_line}: {spec_text})")]
pub struct InvalidInput {
    /// The line of the input, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
    /// Whether checking it took too many steps, so that it may be valid after all.
    pub is_past_limit: bool,
    /// The line of the spec that it breaks, from 1.
    pub spec_line: usize,
    /// That line, without indentation.
    pub spec_text: String,
}

impl Spec {
    /// The number and text of the line on which `span` starts.
    pub(super) fn line_of(&self, span: Span) -> (usize, String) {
        let (line, _) = position(&self.source, span.start);
        let text = self.source.lines().nth(line - 1).unwrap_or("");
        (line, text.trim().to_owned())
    }
}

/// The line and column of a byte offset, from 1.
pub(super) fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = memchr::memchr_iter(b'\n', before.as_bytes()).count();
    (line + 1, before[line_start..].chars().count() + 1)
}

/// A user's text made short and harmless enough to stand in a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for c in text.chars().take(SHOWN) {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown
}
