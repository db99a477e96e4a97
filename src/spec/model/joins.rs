//! Values that stand against punctuation, as in `D-30` or `[1,2,3]`, and so end without a blank.

use super::*;

impl Field {
    /// Whether its text can start with this character.
    fn may_start(&self, c: char) -> bool {
        match (self.pattern(), self.format()) {
            (Some(pattern), _) => pattern.alphabet.contains(c),
            (_, Some(Format::Bool)) => "tf".contains(c),
            _ => c.is_ascii_digit() || c == '-',
        }
    }

    /// Whether this character, right after a value, could be taken for more of it.
    pub fn may_go_on(&self, c: char) -> bool {
        match (self.pattern(), self.format()) {
            _ if self.width().is_some() => false,
            (Some(pattern), _) => pattern.alphabet.contains(c),
            (_, Some(Format::Bool)) => c.is_ascii_lowercase(),
            _ => c.is_ascii_digit() || c == '.' && self.places() > 0,
        }
    }

    /// How many characters every value has, if that is fixed.
    fn width(&self) -> Option<usize> {
        let is_digit = |end: &Expr| {
            end.constant()
                .is_some_and(|it| !it.is_negative() && it.clamped() < 10)
        };
        match &self.domain {
            Domain::Text(pattern) => pattern.node.width(),
            Domain::Number { range, format } => {
                (*format == Format::Places(0) && is_digit(&range.lo) && is_digit(&range.hi))
                    .then_some(1)
            }
        }
    }

    /// The start of the text that would be its value.
    pub fn cut<'t>(&self, text: &'t str) -> &'t str {
        let is_past = |(index, &(_, c)): (usize, &(usize, char))| match self.width() {
            Some(width) => index == width || c.is_ascii_whitespace(),
            None => !self.may_go_on(c) && (index > 0 || !self.may_start(c)),
        };
        let end = text
            .char_indices()
            .enumerate()
            .find(|(index, it)| is_past((*index, it)));
        &text[..end.map_or(text.len(), |(_, (offset, _))| offset)]
    }
}

impl Spec {
    pub(in crate::spec) fn has_joins(&self) -> bool {
        (self.groups.iter())
            .any(|group| group.separator.is_some() || group.body.contains(&Item::Join))
    }

    /// Whether the first of these items that prints anything can start with this character.
    pub(in crate::spec) fn may_start(&self, items: &[Item], c: char) -> bool {
        let of_group = |&group: &GroupId| self.may_start(&self.groups[group].body, c);
        match items.iter().find(|item| self.prints(item)) {
            Some(Item::Field(field)) => self.fields[*field].may_start(c),
            Some(Item::Word(word)) => word.starts_with(c),
            Some(Item::Group(group)) => of_group(group),
            Some(Item::OneOf(arms)) => arms.iter().any(of_group),
            _ => false,
        }
    }

    /// Whether this character can come right after the item at `index` in a group.
    pub(in crate::spec) fn may_follow(&self, id: GroupId, index: usize, c: char) -> bool {
        let group = &self.groups[id];
        let is_next = |item: &Item| self.prints(item) || matches!(item, Item::Join | Item::EndLine);
        let next = |from: usize| Some(from + group.body[from..].iter().position(is_next)?);
        match next(index + 1) {
            Some(join) if group.body[join] == Item::Join => {
                // A list may be empty.
                let list = next(join + 1).filter(|&it| matches!(group.body[it], Item::Group(_)));
                self.may_start(&group.body[join..], c)
                    || list.is_some_and(|it| self.may_follow(id, it, c))
            }
            None if id != ROOT => {
                let between = match group.separator.as_deref() {
                    Some("") => self.may_start(&group.body, c),
                    separator => separator.is_some_and(|it| it.starts_with(c)),
                };
                between || self.may_follow(group.parent, self.index_in_parent(id), c)
            }
            _ => false,
        }
    }

    pub(in crate::spec) fn index_in_parent(&self, id: GroupId) -> usize {
        let holds = |item: &Item| {
            *item == Item::Group(id) || matches!(item, Item::OneOf(arms) if arms.contains(&id))
        };
        self.groups[self.groups[id].parent]
            .body
            .iter()
            .position(holds)
            .expect("it was placed")
    }
}
