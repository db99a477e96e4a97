//! Reads text into an [`Input`].
//!
//! The first pass follows only the layout, and [`Spec::check`] then tests the values. No positions
//! are kept: when a value is at fault, a second pass stops to note where it stands.

mod joined;
mod json;
mod lets;
mod number;
mod plain;
mod walk;

pub(super) use number::parse_number;

use super::describe::{Describer, Landmark};
use super::error::{excerpt, position};
use super::eval::{Cursor, Scope};
use super::limits::MAX_INPUT_BYTES;
use super::model::*;
use super::{Input, InvalidInput, Spec};

impl Spec {
    /// Reads and validates one input.
    ///
    /// CRLF, extra blanks within a line, a missing final newline and blank lines at the end are
    /// fine. Blank last lines count as rows where rows run to the end and that is valid.
    /// A function's arguments may span lines, or be written as `s = "abc", k = 2`.
    pub fn read(&self, text: &str) -> Result<Input, InvalidInput> {
        let content_end = text.trim_ascii_end().len();
        let ends_blank = text[content_end..].matches('\n').count() > usize::from(content_end > 0);
        if ends_blank
            && self.has_uncounted_rows()
            && let Ok(input) = self.read_or_refuse(text, text.len())
        {
            return Ok(input);
        }
        self.read_or_refuse(text, content_end).map_err(|refusal| {
            let (line, column) = position(text, refusal.offset);
            let (spec_line, spec_text) = self.line_of(refusal.span);
            InvalidInput {
                line,
                column,
                message: refusal.message,
                is_past_limit: refusal.is_past_limit,
                spec_line,
                spec_text,
            }
        })
    }

    /// Whether only the end of the file may tell how many rows a block has.
    fn has_uncounted_rows(&self) -> bool {
        let is_let = |&field: &FieldId| self.fields[field].visibility == Visibility::Let;
        self.groups.iter().any(|group| {
            group.kind == GroupKind::Repeat { until: None }
                && group
                    .count
                    .exact()
                    .is_none_or(|count| count.fields().iter().any(is_let))
        })
    }

    fn read_or_refuse(&self, text: &str, rows_end: usize) -> Read<Input> {
        let mut reader = Reader::new(self, text, rows_end, None);
        if text.len() > MAX_INPUT_BYTES {
            return Err(reader.refuse(format!(
                "an input may have at most {} MiB",
                MAX_INPUT_BYTES >> 20
            )));
        }
        reader.whole()?;
        let input = reader.input;
        let Err(violation) = self.check(&input) else {
            return Ok(input);
        };
        let (message, landmark) =
            Describer(Scope::new(self, &input, &violation.cursor)).describe(violation.rule);
        drop(input);
        let mut reader = Reader::new(self, text, rows_end, landmark);
        reader.whole()?;
        Err(Box::new(Refusal {
            offset: reader.sought_offset,
            message,
            span: self.span_of(violation.rule),
            is_past_limit: violation.cursor.steps.is_spent(),
        }))
    }
}

struct Refusal {
    offset: usize,
    message: String,
    /// The part of the spec that is broken.
    span: Span,
    is_past_limit: bool,
}

type Read<T = ()> = Result<T, Box<Refusal>>;

struct Reader<'a> {
    spec: &'a Spec,
    text: &'a str,
    offset: usize,
    /// Rows that run to the end of the file start before this offset.
    rows_end: usize,
    json: bool,
    /// In JSON, whether a comma must come before the next value.
    needs_comma: bool,
    /// Whether the spec joins any values, and whether the next is joined to the last.
    has_joins: bool,
    is_joined: bool,
    /// How many JSON arrays are open.
    depth: usize,
    input: Input,
    cursor: Cursor,
    /// The `let` fields that no length has given away yet.
    unknown: Vec<FieldId>,
    /// Whether an action has used one of those, so that the state here is not the true one.
    is_state_unknown: bool,
    /// How many alternatives are being tried. Inside one, each value is checked as it is read.
    trying: usize,
    /// How many rows and values were read.
    work: usize,
    /// The part of the spec that was reached last.
    span: Span,
    sought: Option<Landmark>,
    sought_offset: usize,
}

impl<'a> Reader<'a> {
    fn new(spec: &'a Spec, text: &'a str, rows_end: usize, sought: Option<Landmark>) -> Reader<'a> {
        Reader {
            spec,
            text,
            offset: 0,
            rows_end,
            json: spec.signature.is_some(),
            needs_comma: false,
            has_joins: spec.has_joins(),
            is_joined: false,
            depth: 0,
            input: Input::empty(spec),
            cursor: Cursor::new(spec),
            unknown: Vec::new(),
            is_state_unknown: false,
            trying: 0,
            work: 0,
            span: spec
                .fields
                .first()
                .map_or(Span::default(), |field| field.span),
            sought,
            sought_offset: 0,
        }
    }

    fn scope(&self) -> Scope<'_> {
        Scope::new(self.spec, &self.input, &self.cursor)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn refuse(&self, message: String) -> Box<Refusal> {
        Box::new(Refusal {
            offset: self.offset,
            message,
            span: self.span,
            is_past_limit: self.cursor.steps.is_spent(),
        })
    }

    #[cold]
    fn expected(&self, what: &str) -> Box<Refusal> {
        let found = match self.rest().split_ascii_whitespace().next() {
            None => "the end of the input".to_owned(),
            Some(_) if self.rest().starts_with('\n') => "the end of the line".to_owned(),
            Some(token) => format!("`{}`", excerpt(token)),
        };
        self.refuse(format!("expected {what}, found {found}"))
    }

    fn whole(&mut self) -> Read {
        if self.json {
            self.skip_json_label();
        }
        self.row(ROOT, 0)?;
        self.skip_whitespace();
        if self.rest().is_empty() {
            Ok(())
        } else {
            Err(self.expected("the end of the input"))
        }
    }

    fn skip_whitespace(&mut self) {
        self.offset = self.text.len() - self.rest().trim_ascii_start().len();
    }

    #[inline]
    fn note(&mut self, landmark: Landmark, offset: usize) {
        if self.sought == Some(landmark) {
            self.sought_offset = offset;
        }
    }
}
