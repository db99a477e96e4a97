//! Writes an input as text.

use std::io;
use std::ops::Range;

use super::model::{FieldId, Format, GroupId, GroupKind, Item, ROOT};
use super::{Input, Spec};

/// How many bytes are gathered before they go to a stream. They stay in the processor's cache.
const PIECE: usize = 64 << 10;

impl Spec {
    /// The canonical text: single spaces and a final newline, or for a function one JSON value a line.
    pub fn write(&self, input: &Input) -> String {
        let writer = Writer::run(self, input, None);
        String::from_utf8(writer.out).expect("only text was written")
    }

    /// Writes the same text as [`Spec::write`] to a stream, without holding all of it.
    pub fn write_to(&self, input: &Input, mut stream: impl io::Write) -> io::Result<()> {
        let Writer { out, streamed, .. } = Writer::run(self, input, Some(&mut stream));
        streamed?;
        stream.write_all(&out)
    }
}

struct Writer<'a> {
    spec: &'a Spec,
    input: &'a Input,
    json: bool,
    out: Vec<u8>,
    /// Whether the next value needs a separator before it.
    separate: bool,
    stream: Option<&'a mut dyn io::Write>,
    streamed: io::Result<()>,
}

impl<'a> Writer<'a> {
    fn run(spec: &'a Spec, input: &'a Input, stream: Option<&'a mut dyn io::Write>) -> Self {
        let mut writer = Writer {
            spec,
            input,
            json: spec.signature.is_some(),
            out: Vec::new(),
            separate: false,
            stream,
            streamed: Ok(()),
        };
        writer.row(ROOT, 0);
        writer
    }

    #[inline]
    fn spill(&mut self) {
        if self.out.len() >= PIECE
            && let Some(stream) = &mut self.stream
        {
            if self.streamed.is_ok() {
                self.streamed = stream.write_all(&self.out);
            }
            self.out.clear();
        }
    }

    fn row(&mut self, group: GroupId, row: usize) {
        self.spill();
        for item in &self.spec.groups[group].body {
            match item {
                Item::Field(field) => self.value(*field, row),
                Item::Group(child) => self.group(*child, row),
                Item::OneOf(arms) => arms.iter().for_each(|&arm| self.group(arm, row)),
                Item::Word(word) => self.token(word),
                Item::Join => self.separate = false,
                Item::EndLine => self.end_line(),
                Item::OpenTuple => self.open(),
                Item::CloseTuple => self.close(),
                Item::Where(_) | Item::Do(_) => {}
            }
        }
    }

    fn group(&mut self, id: GroupId, parent_row: usize) {
        let group = &self.spec.groups[id];
        let rows = self.input.rows(id, parent_row);
        if rows.len() > 4
            && let Some(row_end) = self.spec.integer_row_end(id)
        {
            return self.integer_rows(&group.fields, rows, row_end);
        }
        if group.kind == GroupKind::Arm {
            return rows.for_each(|row| self.row(id, row));
        }
        if let Some(separator) = &group.separator {
            self.start_value();
            for row in rows.clone() {
                self.out
                    .extend(separator.bytes().filter(|_| row > rows.start));
                self.separate = false;
                self.row(id, row);
            }
            return self.separate = true;
        }
        self.open();
        let mut next_place = 0;
        for row in rows {
            if group.kind == GroupKind::BinaryTree {
                let place = self.input.numbers(group.fields[0])[row].clamped();
                for _ in next_place..place {
                    self.token("null");
                }
                next_place = place + 1;
            }
            self.row(id, row);
        }
        self.close();
        if let GroupKind::Repeat {
            until: Some(sentinel),
        } = &group.kind
        {
            self.token(sentinel);
            self.end_line();
        }
    }

    /// The fast path, for rows of plain integers.
    fn integer_rows(&mut self, fields: &[FieldId], rows: Range<usize>, row_end: u8) {
        self.start_value();
        let after = |field| {
            if Some(&field) == fields.last() {
                row_end
            } else {
                b' '
            }
        };
        let columns = fields.iter().map(|&it| (self.input.numbers(it), after(it)));
        let columns: Vec<_> = columns.collect();
        const BATCH: usize = 1024;
        for first in rows.clone().step_by(BATCH) {
            self.spill();
            let batch = first..rows.end.min(first + BATCH);
            // As a local, its length stays in a register.
            let mut out = std::mem::take(&mut self.out);
            out.reserve(batch.len() * fields.len() * 12);
            for row in batch {
                for (column, separator) in &columns {
                    column[row].write(0, &mut out);
                    out.push(*separator);
                }
            }
            self.out = out;
        }
        self.separate = self.out.pop_if(|last| *last == b' ').is_some();
    }

    #[inline]
    fn value(&mut self, id: FieldId, row: usize) {
        let field = &self.spec.fields[id];
        let number = || &self.input.numbers(id)[row];
        match field.format() {
            _ if !field.is_printed() => {}
            Some(Format::Places(places)) => {
                let number = number();
                self.start_value();
                number.write(places, &mut self.out);
            }
            Some(Format::Bool) => self.token(if number().is_zero() { "false" } else { "true" }),
            None => self.text(&self.input.texts(id)[row]),
        }
    }

    fn text(&mut self, text: &str) {
        if self.json {
            self.token(&serde_json::to_string(text).expect("any string is JSON"));
        } else if !text.is_empty() {
            self.token(text);
        }
    }

    #[inline]
    fn start_value(&mut self) {
        if std::mem::replace(&mut self.separate, true) {
            self.out.push(if self.json { b',' } else { b' ' });
        }
    }

    fn token(&mut self, token: &str) {
        self.start_value();
        self.out.extend_from_slice(token.as_bytes());
    }

    fn end_line(&mut self) {
        self.out.push(b'\n');
        self.separate = false;
    }

    fn open(&mut self) {
        if self.json {
            self.token("[");
            self.separate = false;
        }
    }

    fn close(&mut self) {
        if self.json {
            self.out.push(b']');
            self.separate = true;
        }
    }
}
