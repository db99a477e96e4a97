//! Lines of values with blanks between them.

use super::{Read, Reader, joined};
use crate::spec::int::Int;
use crate::spec::limits::MAX_VALUES;
use crate::spec::model::*;
use crate::spec::{digits, pages};

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn skip_blanks(&mut self) {
        while self
            .text
            .as_bytes()
            .get(self.offset)
            .copied()
            .is_some_and(is_blank)
        {
            self.offset += 1;
        }
    }

    pub(super) fn peek_token(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest
            .bytes()
            .position(|byte| byte == b'\n' || is_blank(byte))
            .unwrap_or(rest.len())]
    }

    /// The next token, or where values are joined as much of it as this word has.
    pub(super) fn peek_word(&self, word: &str) -> &'a str {
        let token = self.peek_token();
        token
            .get(..word.len())
            .filter(|_| self.has_joins)
            .unwrap_or(token)
    }

    fn peek_value(&self, id: FieldId) -> &'a str {
        match self.has_joins {
            true => self.spec.fields[id].cut(self.rest()),
            false => self.peek_token(),
        }
    }

    #[inline]
    fn start_token(&mut self) -> Read {
        if self.has_joins {
            return joined::start_value(self);
        }
        self.skip_blanks();
        Ok(())
    }

    fn peek_line(&self) -> &'a str {
        let rest = self.rest();
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    }

    #[inline]
    pub(super) fn end_line(&mut self) -> Read {
        self.is_joined = false;
        self.skip_blanks();
        match self.text.as_bytes().get(self.offset) {
            Some(b'\n') => self.offset += 1,
            Some(_) => return Err(self.expected("the end of the line")),
            None => {}
        }
        Ok(())
    }

    pub(super) fn plain_word(&mut self, word: &str) -> Read {
        self.start_token()?;
        if self.peek_word(word) != word {
            return Err(self.expected(&format!("`{word}`")));
        }
        self.offset += word.len();
        Ok(())
    }

    /// Returns where the value starts.
    #[inline]
    pub(super) fn plain_value(&mut self, id: FieldId) -> Read<usize> {
        let before = self.offset;
        self.start_token()?;
        let start = self.offset;
        let bytes = &self.text.as_bytes()[start..];
        match &self.spec.fields[id].domain {
            Domain::Number {
                format: Format::Places(0),
                ..
            } if !self.has_joins
                && let Some((value, len)) = digits::read(bytes)
                && bytes
                    .get(len)
                    .is_none_or(|&byte| byte == b'\n' || is_blank(byte)) =>
            {
                self.input.numbers_mut(id).push(Int::Small(value));
                self.offset += len;
            }
            Domain::Number { format, .. } => self.store_number(id, *format, self.peek_value(id))?,
            Domain::Text(pattern) => {
                let text = if pattern.alphabet.contains(' ') {
                    self.spaced_text(pattern, before)
                } else {
                    self.peek_value(id)
                };
                if text.is_empty()
                    && self.unknown.is_empty()
                    && !self.scope().matches(pattern, text)
                {
                    return Err(self.expected(&format!("text for `{}`", self.spec.fields[id].name)));
                }
                self.input.texts_mut(id).push(text.to_owned());
                self.offset += text.len();
            }
        }
        Ok(start)
    }

    /// The rest of the line. Blanks at its ends count as far as the pattern wants them.
    fn spaced_text(&mut self, pattern: &Pattern, before_blanks: usize) -> &'a str {
        let (start, trimmed) = (self.offset, self.peek_line().trim_ascii_end());
        let mid_line = before_blanks > 0 && !self.text[..before_blanks].ends_with('\n');
        self.offset = start.min(before_blanks + usize::from(mid_line));
        let whole = self.peek_line().trim_end_matches('\r');
        for text in [whole, whole.trim_ascii_end()] {
            if text.len() == trimmed.len()
                || !self.unknown.is_empty()
                || self.scope().matches(pattern, text)
            {
                self.offset = if text.len() == trimmed.len() {
                    start
                } else {
                    self.offset
                };
                return text;
            }
        }
        self.offset = start;
        trimmed
    }

    /// The fast path: takes up to `count` rows of plain integers with single separators, and returns
    /// how many. Anything unusual is left to the general reader, as is the last row of a list.
    fn integer_rows(&mut self, id: GroupId, count: usize) -> usize {
        let group = &self.spec.groups[id];
        let is_wanted = count > 4 && self.sought.is_none() && self.trying == 0;
        let Some(row_end) = self.spec.integer_row_end(id).filter(|_| is_wanted) else {
            return 0;
        };
        self.skip_blanks();
        let (bytes, first) = (self.text.as_bytes(), self.input.row_count(id));
        let count = count.min((MAX_VALUES - self.work) / group.fields.len());
        let mut columns: Vec<Vec<Int>> = group
            .fields
            .iter()
            .map(|&field| std::mem::take(self.input.numbers_mut(field)))
            .collect();
        let most_rows = count.min(self.rest().len() / (2 * columns.len()));
        columns
            .iter_mut()
            .for_each(|column| pages::reserve(column, most_rows));
        let (mut rows, mut offset, last) = (0, self.offset, columns.len() - 1);
        let mut read_row = |offset: usize| {
            columns
                .iter_mut()
                .enumerate()
                .try_fold(offset, |offset, (index, column)| {
                    let (value, len) = digits::read(&bytes[offset..])?;
                    column.push(Int::Small(value));
                    (bytes[offset + len] == if index == last { row_end } else { b' ' })
                        .then_some(offset + len + 1)
                })
        };
        while rows < count
            && let Some(next) = read_row(offset)
        {
            (rows, offset) = (rows + 1, next);
        }
        for (&field, mut column) in group.fields.iter().zip(columns) {
            column.truncate(first + rows);
            *self.input.numbers_mut(field) = column;
        }
        self.span = self.spec.fields[group.fields[last]].span;
        // Text that follows a list on its line expects to find the blank before it.
        self.offset = offset - usize::from(rows > 0 && row_end == b' ');
        self.work += rows * group.fields.len();
        rows
    }

    /// The list or block at `index` in its parent's body.
    pub(super) fn plain_group(&mut self, id: GroupId, index: usize) -> Read {
        let group = &self.spec.groups[id];
        self.span = group.span;
        let start = self.offset;
        let stated = |reader: &Self| {
            let count = group
                .count
                .exact()
                .filter(|_| !reader.is_unknown(&group.count))?;
            Some(reader.scope().number(count).unwrap_or_default().clamped())
        };
        if let Some(separator) = &group.separator {
            return joined::list(self, id, separator, stated(self));
        }
        let quick = stated(self).map_or(0, |count| self.integer_rows(id, count));
        match (&group.kind, stated(self)) {
            (
                GroupKind::Repeat {
                    until: Some(sentinel),
                },
                _,
            ) => self.rows(id, start, 0, |reader, _| {
                reader.span = group.span;
                let line = reader.peek_line();
                if line
                    .split_ascii_whitespace()
                    .eq(sentinel.split_ascii_whitespace())
                {
                    reader.offset += line.len();
                    return reader.end_line().map(|()| false);
                }
                if reader.rest().trim_ascii_start().is_empty() {
                    return Err(reader.expected(&format!("the line `{sentinel}`")));
                }
                Ok(true)
            }),
            (GroupKind::List, Some(count)) => self.rows(id, start, quick, |reader, found| {
                let ended = |reader: &mut Self| {
                    reader.skip_blanks();
                    matches!(
                        reader.text.as_bytes().get(reader.offset),
                        None | Some(b'\n')
                    )
                };
                if found < count && ended(reader) && !group.fields.is_empty() {
                    return Err(reader.refuse(format!(
                        "`{}` has length {found}, but must have {count}",
                        group.name
                    )));
                }
                Ok(found < count)
            }),
            (GroupKind::List, None) => {
                let later = self.spec.rest_of_line(group.parent, index).count();
                let mut line = self.peek_line().trim_ascii_end();
                for _ in 0..later {
                    line = line
                        .trim_end_matches(|c: char| !c.is_ascii_whitespace())
                        .trim_ascii_end();
                }
                self.rows(id, start, 0, |reader, _| {
                    Ok(reader.offset < start + line.len())
                })
            }
            (_, mut count) => {
                // The first row may give away the `let` that counts the rows.
                self.rows(id, start, quick, |reader, found| {
                    count = count.or_else(|| stated(reader));
                    Ok(count.map_or(reader.offset < reader.rows_end, |count| found < count))
                })
            }
        }
    }
}
