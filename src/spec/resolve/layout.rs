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
    separate_joined_lists(spec);
    for id in 0..spec.groups.len() {
        for (index, item) in spec.groups[id].body.clone().into_iter().enumerate() {
            match item {
                Item::Field(field) => check_text(spec, field, index)?,
                Item::Group(child) => check_group(spec, child, index)?,
                _ => {}
            }
            check_joins(spec, id, index)?;
        }
    }
    Ok(())
}

/// A list that is joined to something, or lies in one with a separator, has single spaces.
fn separate_joined_lists(spec: &mut Spec) {
    for id in 1..spec.groups.len() {
        let (parent, index) = (
            &spec.groups[spec.groups[id].parent],
            spec.index_in_parent(id),
        );
        let is_mark =
            |item: &&Item| spec.prints(item) || matches!(item, Item::Join | Item::EndLine);
        let beside = [
            parent.body[..index].iter().rfind(is_mark),
            parent.body[index + 1..].iter().find(is_mark),
        ];
        let is_joined = beside.contains(&Some(&Item::Join)) || parent.separator.is_some();
        if is_joined && spec.groups[id].kind == GroupKind::List {
            spec.groups[id].separator.get_or_insert(" ".to_owned());
        }
    }
}

/// Refuses a value or a list whose end could not be told from what is joined to it.
fn check_joins(spec: &Spec, id: GroupId, index: usize) -> Resolved<()> {
    let letters = || (' '..='~').chain(spec.source.chars().filter(|it| !it.is_ascii()));
    let clashes = |is_own: &dyn Fn(char) -> bool| {
        letters().any(|c| is_own(c) && spec.may_follow(id, index, c))
    };
    let (span, is_unclear) = match spec.groups[id].body[index] {
        Item::Field(field) if spec.fields[field].is_printed() => (
            spec.fields[field].span,
            clashes(&|c| spec.fields[field].may_go_on(c)),
        ),
        Item::Group(list) if let Some(separator) = &spec.groups[list].separator => {
            let (list, is_last) = (
                &spec.groups[list],
                spec.rest_of_line(id, index).next().is_none(),
            );
            let is_joined = clashes(&|_| true);
            let is_let = |&field: &FieldId| !spec.fields[field].is_printed();
            let is_stated = list
                .count
                .exact()
                .is_some_and(|it| !it.fields().iter().any(is_let));
            let runs_on = separator.starts_with(' ')
                && !is_joined
                && !(is_last && spec.groups[id].kind != GroupKind::List);
            (
                list.span,
                !is_stated
                    && (runs_on
                        || clashes(&|c| separator.starts_with(c) || spec.may_start(&list.body, c))),
            )
        }
        _ => return Ok(()),
    };
    match is_unclear {
        true => Err(
            (span.error("what follows this could be taken for more of it"))
                .help("put other punctuation after it, or give it a fixed length"),
        ),
        false => Ok(()),
    }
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
            _ if self.signature.is_some()
                || group.fields.is_empty()
                || group.separator.is_some() =>
            {
                None
            }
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
    let ends_line = spec.groups[group].body[index..].contains(&Item::EndLine)
        && spec.rest_of_line(group, index).next().is_none();
    let is_joined = spec.groups[group].body[..index].last() == Some(&Item::Join);
    let field = &mut spec.fields[id];
    let Domain::Text(pattern) = &mut field.domain else {
        return Ok(());
    };
    if pattern.alphabet.contains(' ') && (!ends_line || is_joined) {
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
        _ if group.count.exact().is_some() || group.separator.is_some() => return Ok(()),
        GroupKind::List
            if parent.kind == GroupKind::List
                || spec
                    .rest_of_line(group.parent, index)
                    .any(|item| matches!(item, Item::Group(_)))
                || parent.body[index..]
                    .iter()
                    .take_while(|it| **it != Item::EndLine)
                    .any(|it| *it == Item::Join) =>
        {
            "a list of unstated length cannot share its line with a later list or joined values"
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
