//! The parts of a line that no blanks set apart. See [`model::joins`](crate::spec::model).

use super::{Read, Reader};
use crate::spec::model::GroupId;

/// Passes the blanks before a value. After `~` there are none, and otherwise there must be some.
pub fn start_value(reader: &mut Reader) -> Read {
    if std::mem::take(&mut reader.is_joined) {
        return Ok(());
    }
    reader.skip_blanks();
    let before = reader.text[..reader.offset].chars().next_back();
    match before.zip(reader.rest().chars().next()) {
        Some((before, next)) if !before.is_ascii_whitespace() && next != '\n' => {
            Err(reader.expected("a blank"))
        }
        _ => Ok(()),
    }
}

/// A list with a separator. `count` is its length, if the spec states that.
pub fn list(reader: &mut Reader, id: GroupId, separator: &str, count: Option<usize>) -> Read {
    let (spec, group) = (reader.spec, &reader.spec.groups[id]);
    start_value(reader)?;
    reader.rows(id, reader.offset, 0, |reader, found| {
        let before = if found == 0 { "" } else { separator };
        let starts_row = |rest: &str| rest.starts_with(|c| spec.may_start(&group.body, c));
        let has_more = reader.rest().strip_prefix(before).is_some_and(starts_row);
        match count {
            Some(count) if found == count => return Ok(false),
            Some(count) if !has_more => {
                reader.span = group.span;
                return Err(reader.refuse(format!(
                    "`{}` has length {found}, but must have {count}",
                    group.name
                )));
            }
            _ if !has_more => return Ok(false),
            _ => {}
        }
        (reader.offset, reader.is_joined) = (reader.offset + before.len(), true);
        Ok(true)
    })
}
