//! Reads text into an [`Input`].
//!
//! The first pass follows only the layout, and [`Spec::check`] then tests the values. No positions
//! are kept: when a value is at fault, a second pass stops to note where it stands.

mod json;
mod lets;
mod number;
mod plain;

pub(super) use number::parse_number;

use super::check::{Landmark, Rule};
use super::error::{excerpt, position};
use super::eval::{Memo, Scope};
use super::int::Int;
use super::limits::{MAX_INPUT_BYTES, MAX_VALUES};
use super::model::*;
use super::{Input, InvalidInput, Spec};

impl Spec {
    /// Reads and validates one input.
    ///
    /// CRLF, extra blanks within a line, a missing final newline and blank lines at the end are
    /// fine. A function's arguments may span lines, or be written as `s = "abc", k = 2`.
    pub fn read(&self, text: &str) -> Result<Input, InvalidInput> {
        self.read_or_refuse(text).map_err(|refusal| {
            let (line, column) = position(text, refusal.offset);
            let (spec_line, spec_text) = self.line_of(refusal.span);
            InvalidInput {
                line,
                column,
                message: refusal.message,
                spec_line,
                spec_text,
            }
        })
    }

    fn read_or_refuse(&self, text: &str) -> Read<Input> {
        let mut reader = Reader::new(self, text, None);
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
            Scope::new(self, &input, &violation.rows).describe(violation.rule);
        drop(input);
        let mut reader = Reader::new(self, text, landmark);
        reader.whole()?;
        Err(Box::new(Refusal {
            offset: reader.sought_offset,
            message,
            span: self.span_of(violation.rule),
        }))
    }
}

struct Refusal {
    offset: usize,
    message: String,
    /// The part of the spec that is broken.
    span: Span,
}

type Read<T = ()> = Result<T, Box<Refusal>>;

struct Reader<'a> {
    spec: &'a Spec,
    text: &'a str,
    offset: usize,
    json: bool,
    /// In JSON, whether a comma must come before the next value.
    needs_comma: bool,
    /// How many JSON arrays are open.
    depth: usize,
    input: Input,
    rows: Vec<usize>,
    memo: Memo,
    /// The `let` fields that no length has given away yet.
    unknown: Vec<FieldId>,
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
    fn new(spec: &'a Spec, text: &'a str, sought: Option<Landmark>) -> Reader<'a> {
        Reader {
            spec,
            text,
            offset: 0,
            json: spec.signature.is_some(),
            needs_comma: false,
            depth: 0,
            input: Input::empty(spec),
            rows: vec![0; spec.groups.len()],
            memo: Memo::default(),
            unknown: Vec::new(),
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
        Scope::new(self.spec, &self.input, &self.rows).remembering(&self.memo)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn refuse(&self, message: String) -> Box<Refusal> {
        Box::new(Refusal {
            offset: self.offset,
            message,
            span: self.span,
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

    fn row(&mut self, id: GroupId, row: usize) -> Read {
        let group = &self.spec.groups[id];
        self.rows[id] = row;
        self.work += group.fields.len().max(1);
        if self.work > MAX_VALUES {
            return Err(self.refuse(format!("an input may have at most {MAX_VALUES} values")));
        }
        for (index, item) in group.body.iter().enumerate() {
            match item {
                Item::Field(field) => self.field(*field)?,
                Item::Group(child) if self.json => self.json_array(*child)?,
                Item::Group(child) => self.plain_group(*child, index)?,
                Item::OneOf(arms) => self.one_of(arms)?,
                Item::Word(word) if self.json => self.json_word(word)?,
                Item::Word(word) => self.plain_word(word)?,
                Item::EndLine if self.json => self.end_argument(),
                Item::EndLine => self.end_line()?,
                Item::OpenTuple if self.json => self.open_array()?,
                Item::CloseTuple if self.json => self.close_array()?,
                Item::Where(condition) if self.trying > 0 && self.unknown.is_empty() => {
                    if !self.scope().holds(&self.spec.conditions[*condition].test) {
                        return Err(self.broken(Rule::Condition(*condition), self.offset));
                    }
                }
                Item::Where(_) | Item::OpenTuple | Item::CloseTuple => {}
            }
        }
        if !self.unknown.is_empty() {
            self.settle_lets(id);
        }
        Ok(())
    }

    fn broken(&self, rule: Rule, offset: usize) -> Box<Refusal> {
        Box::new(Refusal {
            offset,
            message: self.scope().describe(rule).0,
            span: self.spec.span_of(rule),
        })
    }

    #[inline]
    fn field(&mut self, id: FieldId) -> Read {
        let field = &self.spec.fields[id];
        self.span = field.span;
        if field.visibility != Visibility::Printed {
            self.hidden_field(id);
            return Ok(());
        }
        let start = if self.json {
            self.json_value(id)?
        } else {
            self.plain_value(id)?
        };
        self.note(
            Landmark::Value {
                field: id,
                row: self.rows[field.group],
            },
            start,
        );
        // A wrong count is the cause of whatever would be misread after it.
        if (field.role == Role::Length || self.trying > 0)
            && self.unknown.is_empty()
            && !self.scope().allows(id)
        {
            return Err(self.broken(Rule::Field(id), start));
        }
        if let Some(pattern) = field.pattern().filter(|_| !self.unknown.is_empty()) {
            let len = self
                .input
                .texts(id)
                .last()
                .map_or(0, |text| text.chars().count());
            self.learn(pattern.linear_length(), len, start);
        }
        Ok(())
    }

    /// Reads rows after the first `count` while `more` says so, given how many there were.
    #[inline]
    fn rows(
        &mut self,
        id: GroupId,
        start: usize,
        mut count: usize,
        mut more: impl FnMut(&mut Self, usize) -> Read<bool>,
    ) -> Read {
        let group = &self.spec.groups[id];
        self.note(
            Landmark::Rows {
                group: id,
                parent_row: self.rows[group.parent],
            },
            start,
        );
        let first = self.input.row_count(id);
        while more(self, count)? {
            self.row(id, first + count)?;
            count += 1;
        }
        self.input.ends[id].push(first + count);
        if !self.unknown.is_empty() {
            self.learn(group.count.exact().and_then(Expr::linear), count, start);
        }
        Ok(())
    }

    /// Takes the first alternative that fits. If none does, the one that got furthest says why.
    fn one_of(&mut self, arms: &[GroupId]) -> Read {
        self.skip_blanks();
        let (start, unknown) = (self.offset, self.unknown.clone());
        let mut furthest: Option<Box<Refusal>> = None;
        for &arm in arms {
            if self
                .first_word(arm)
                .is_some_and(|word| word != self.peek_token())
            {
                continue;
            }
            let row = self.input.row_count(arm);
            self.trying += 1;
            let outcome = self.row(arm, row);
            self.trying -= 1;
            let Err(refusal) = outcome else {
                for &other in arms {
                    let end = self.input.row_count(other) + usize::from(other == arm);
                    self.input.ends[other].push(end);
                }
                return Ok(());
            };
            self.input.truncate(self.spec, arm, row);
            if self.spec.children(arm).next().is_some() {
                self.memo.clear();
            }
            (self.offset, self.unknown) = (start, unknown.clone());
            furthest = furthest
                .filter(|known| known.offset >= refusal.offset)
                .or(Some(refusal));
        }
        self.span = self.spec.groups[arms[0]].span;
        Err(furthest.unwrap_or_else(|| {
            let words: Vec<String> = arms
                .iter()
                .filter_map(|&arm| Some(format!("`{}`", self.first_word(arm)?)))
                .collect();
            self.expected(&words.join(" or "))
        }))
    }

    fn first_word(&self, arm: GroupId) -> Option<&'a str> {
        match self.spec.groups[arm].body.first() {
            Some(Item::Word(word)) => Some(word),
            _ => None,
        }
    }

    /// Stores the number or boolean that `token`, at the current offset, stands for.
    #[inline]
    fn store_number(&mut self, id: FieldId, format: Format, token: &str) -> Read {
        let value = match (format, token) {
            (Format::Bool, "true" | "false") => Ok(Int::from(token == "true")),
            (Format::Bool, _) => Err("`true` or `false`".into()),
            (Format::Places(places), _) => parse_number(token, places),
        };
        let value = value.map_err(|kind| {
            self.expected(&format!("{kind} for `{}`", self.spec.fields[id].name))
        })?;
        self.input.numbers_mut(id).push(value);
        self.offset += token.len();
        Ok(())
    }
}
