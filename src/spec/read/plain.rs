//! Lines of values with blanks between them.

use super::number::short_integer;
use super::{Read, Reader};
use crate::spec::int::Int;
use crate::spec::model::*;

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

    fn peek_line(&self) -> &'a str {
        let rest = self.rest();
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    }

    #[inline]
    pub(super) fn end_line(&mut self) -> Read {
        self.skip_blanks();
        match self.text.as_bytes().get(self.offset) {
            Some(b'\n') => self.offset += 1,
            Some(_) => return Err(self.expected("the end of the line")),
            None => {}
        }
        Ok(())
    }

    pub(super) fn plain_word(&mut self, word: &str) -> Read {
        self.skip_blanks();
        if self.peek_token() != word {
            return Err(self.expected(&format!("`{word}`")));
        }
        self.offset += word.len();
        Ok(())
    }

    /// Returns where the value starts.
    #[inline]
    pub(super) fn plain_value(&mut self, id: FieldId) -> Read<usize> {
        let before = self.offset;
        self.skip_blanks();
        let start = self.offset;
        let bytes = &self.text.as_bytes()[start..];
        match &self.spec.fields[id].domain {
            Domain::Number {
                format: Format::Places(0),
                ..
            } if let Some((value, len)) = short_integer(bytes)
                && bytes
                    .get(len)
                    .is_none_or(|&byte| byte == b'\n' || is_blank(byte)) =>
            {
                self.input.numbers_mut(id).push(Int::Small(value));
                self.offset += len;
            }
            Domain::Number { format, .. } => self.store_number(id, *format, self.peek_token())?,
            Domain::Text(pattern) => {
                let text = if pattern.alphabet.contains(' ') {
                    self.spaced_text(pattern, before)
                } else {
                    self.peek_token()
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
        match (&group.kind, stated(self)) {
            (
                GroupKind::Repeat {
                    until: Some(sentinel),
                },
                _,
            ) => self.rows(id, start, |reader, _| {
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
            (GroupKind::List, Some(count)) => self.rows(id, start, |reader, found| {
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
                self.rows(
                    id,
                    start,
                    |reader, _| Ok(reader.offset < start + line.len()),
                )
            }
            (_, mut count) => {
                // The first row may give away the `let` that counts the rows.
                let content_end = self.text.trim_ascii_end().len();
                self.rows(id, start, |reader, found| {
                    count = count.or_else(|| stated(reader));
                    Ok(count.map_or(reader.offset < content_end, |count| found < count))
                })
            }
        }
    }
}
