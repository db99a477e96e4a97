//! A function's arguments: JSON values, each perhaps after `name =`.

use super::{Read, Reader};
use crate::spec::digits;
use crate::spec::model::*;

impl<'a> Reader<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.skip_whitespace();
        let found = self.rest().starts_with(token);
        self.offset += if found { token.len() } else { 0 };
        found
    }

    /// LeetCode's examples start with it.
    pub(super) fn skip_json_label(&mut self) {
        self.eat("Input:");
        self.eat("");
    }

    pub(super) fn end_argument(&mut self) {
        self.eat(",");
        self.needs_comma = false;
    }

    /// Passes the comma or the `name =` before a value.
    #[inline]
    fn start_value(&mut self) -> Read {
        if std::mem::replace(&mut self.needs_comma, true) && !self.eat(",") {
            return Err(self.expected("`,`"));
        }
        self.skip_whitespace();
        if self.depth == 0 {
            self.skip_name()
        } else {
            Ok(())
        }
    }

    /// The spec may name an argument otherwise than the statement does, but not swap two names.
    fn skip_name(&mut self) -> Read {
        let rest = self.rest();
        let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &rest[..rest.len() - after.len()];
        let Some(value) = after
            .trim_ascii_start()
            .strip_prefix('=')
            .filter(|_| !name.is_empty())
        else {
            return Ok(());
        };
        let own = self
            .spec
            .source_of(self.span)
            .split([':', ' ', '\t', '='])
            .next()
            .unwrap_or("");
        let is_parameter = |name: &str| {
            self.spec
                .signature
                .iter()
                .flat_map(|signature| &signature.parameters)
                .any(|known| known.name == name)
        };
        if name != own && is_parameter(name) && is_parameter(own) {
            return Err(self.expected(&format!("the argument `{own}`")));
        }
        self.offset = self.text.len() - value.trim_ascii_start().len();
        Ok(())
    }

    pub(super) fn open_array(&mut self) -> Read {
        self.start_value()?;
        if !self.eat("[") {
            return Err(self.expected("`[`"));
        }
        self.depth += 1;
        self.needs_comma = false;
        Ok(())
    }

    pub(super) fn close_array(&mut self) -> Read {
        if !self.eat("]") {
            return Err(self.expected("`]`"));
        }
        self.depth -= 1;
        self.needs_comma = true;
        Ok(())
    }

    pub(super) fn json_array(&mut self, id: GroupId) -> Read {
        let group = &self.spec.groups[id];
        self.span = group.span;
        self.open_array()?;
        let mut place = 0usize;
        self.rows(id, self.offset - 1, 0, |reader, nodes| {
            if group.kind == GroupKind::BinaryTree {
                while reader.eat_null() {
                    place += 1;
                }
            }
            reader.skip_whitespace();
            if reader.rest().starts_with(']') {
                return Ok(false);
            }
            if reader.needs_comma && !reader.rest().starts_with(',') {
                return Err(reader.expected("`,` or `]`"));
            }
            if group.kind == GroupKind::BinaryTree {
                if place > 2 * nodes {
                    return Err(reader.refuse("the next node has no parent".to_owned()));
                }
                reader.input.numbers_mut(group.fields[0]).push(place.into());
                place += 1;
            }
            Ok(true)
        })?;
        self.close_array()
    }

    fn eat_null(&mut self) -> bool {
        let before = (self.offset, self.needs_comma);
        let found = self.start_value().is_ok() && self.eat("null");
        if !found {
            (self.offset, self.needs_comma) = before;
        }
        found
    }

    /// Returns where the value starts.
    pub(super) fn json_value(&mut self, id: FieldId) -> Read<usize> {
        self.start_value()?;
        let (start, rest) = (self.offset, self.rest());
        let field = &self.spec.fields[id];
        if let Domain::Number { format, .. } = field.domain {
            if format == Format::Places(0)
                && let Some((value, len)) = digits::read(rest.as_bytes())
                && matches!(rest.as_bytes()[len], b',' | b']')
            {
                self.input.numbers_mut(id).push(value.into());
                self.offset += len;
                return Ok(start);
            }
            let len = rest
                .bytes()
                .position(|byte| matches!(byte, b',' | b']') || byte.is_ascii_whitespace());
            self.store_number(id, format, &rest[..len.unwrap_or(rest.len())])?;
        } else {
            let text = self.string().ok_or_else(|| {
                self.expected(&format!("a string in double quotes for `{}`", field.name))
            })?;
            self.input.texts_mut(id).push(text);
        }
        Ok(start)
    }

    pub(super) fn json_word(&mut self, word: &str) -> Read {
        self.start_value()?;
        let start = self.offset;
        let text = self
            .string()
            .map(|text| serde_json::Value::from(text).to_string());
        if text.map_or_else(|| !self.eat(word), |text| text != word) {
            self.offset = start;
            return Err(self.expected(word));
        }
        Ok(())
    }

    fn string(&mut self) -> Option<String> {
        let mut strings = serde_json::Deserializer::from_str(self.rest()).into_iter::<String>();
        let text = strings.next()?.ok()?;
        self.offset += strings.byte_offset();
        Some(text)
    }
}
