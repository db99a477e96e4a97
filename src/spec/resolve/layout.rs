//! Refuses specs whose text could not be read back.

use super::Resolved;
use crate::spec::Spec;
use crate::spec::model::*;

pub(super) fn check(spec: &mut Spec) -> Resolved<()> {
    for (id, field) in spec.fields.iter().enumerate() {
        if field.visibility == Visibility::Let && !field.is_derived() && !is_measured(spec, id) {
            return Err(field
                .span
                .error(format!(
                    "nothing in the input shows the value of `{}`",
                    field.name
                ))
                .help(format!(
                    "use it as a length, as in `[1..9; {0}]` or `/[a-z]{{{0}}}/`",
                    field.name
                )));
        }
    }
    if spec.signature.is_some() {
        return Ok(());
    }
    for id in 0..spec.groups.len() {
        for (index, item) in spec.groups[id].body.clone().into_iter().enumerate() {
            match item {
                Item::Field(field) => check_text(spec, field, index)?,
                Item::Group(child) => check_group(spec, child, index)?,
                _ => {}
            }
        }
    }
    Ok(())
}

fn is_measured(spec: &Spec, field: FieldId) -> bool {
    let lists = spec
        .groups
        .iter()
        .filter_map(|group| group.count.exact()?.linear());
    let texts = spec
        .fields
        .iter()
        .filter_map(|text| text.pattern()?.linear_length());
    lists.chain(texts).any(|(measured, ..)| measured == field)
}

impl Spec {
    /// Whether an item stands for something in the text, other than the end of a line.
    pub(in crate::spec) fn prints(&self, item: &Item) -> bool {
        match item {
            Item::Field(field) => self.fields[*field].is_printed(),
            Item::Group(_) | Item::OneOf(_) | Item::Word(_) => true,
            _ => false,
        }
    }

    /// If a row of this group is just integers on one line, the byte between two rows.
    pub(in crate::spec) fn integer_row_end(&self, id: GroupId) -> Option<u8> {
        let group = &self.groups[id];
        let is_integer = |field: &Field| {
            field.format() == Some(Format::Places(0))
                && field.is_printed()
                && field.role != Role::Length
        };
        let mut rest = group
            .body
            .iter()
            .filter(|item| !matches!(item, Item::Where(_) | Item::OpenTuple | Item::CloseTuple))
            .skip_while(
                |item| matches!(item, Item::Field(field) if is_integer(&self.fields[*field])),
            );
        match (&group.kind, rest.next(), rest.next()) {
            _ if self.signature.is_some() || group.fields.is_empty() => None,
            (GroupKind::List, None, _) => Some(b' '),
            (GroupKind::Repeat { until: None }, Some(Item::EndLine), None) => Some(b'\n'),
            _ => None,
        }
    }

    /// What is printed after the item at `index`, up to the end of its line.
    pub(in crate::spec) fn rest_of_line(
        &self,
        group: GroupId,
        index: usize,
    ) -> impl Iterator<Item = &Item> {
        let rest = self.groups[group].body[index + 1..].iter();
        rest.take_while(|item| **item != Item::EndLine)
            .filter(|item| self.prints(item))
    }
}

fn check_text(spec: &mut Spec, id: FieldId, index: usize) -> Resolved<()> {
    let group = spec.fields[id].group;
    let ends_line = spec.groups[group].kind != GroupKind::List
        && spec.rest_of_line(group, index).next().is_none();
    let field = &mut spec.fields[id];
    let Domain::Text(pattern) = &mut field.domain else {
        return Ok(());
    };
    if pattern.alphabet.contains(' ') && !ends_line {
        return Err(field.span.error("text that may hold spaces takes the rest of its line")
            .help("put it last on a line, or leave spaces out of the pattern: `\\S` is any other character, and `\\.` a dot"));
    }
    pattern.may_be_empty = ends_line;
    Ok(())
}

fn check_group(spec: &Spec, id: GroupId, index: usize) -> Resolved<()> {
    let group = &spec.groups[id];
    let parent = &spec.groups[group.parent];
    if !group
        .body
        .iter()
        .any(|item| spec.prints(item) || *item == Item::EndLine)
    {
        return Err(group.span.error("this prints nothing"));
    }
    let problem = match group.kind {
        _ if group.count.exact().is_some() => return Ok(()),
        GroupKind::List
            if parent.kind == GroupKind::List
                || spec
                    .rest_of_line(group.parent, index)
                    .any(|item| matches!(item, Item::Group(_))) =>
        {
            "a list of unstated length cannot share its line with a later list"
        }
        GroupKind::Repeat { until: None }
            if group.parent != ROOT
                || parent.body[index + 1..]
                    .iter()
                    .any(|item| spec.prints(item)) =>
        {
            "these rows run to the end of the file, so nothing can follow them"
        }
        _ => return Ok(()),
    };
    Err(group
        .span
        .error(problem)
        .help("give the count a name, or end a block with `until \"0\"`"))
}
