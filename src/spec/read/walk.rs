//! Follows the spec's rows, fields and alternatives, in plain text and JSON alike.

use super::{Read, Reader, Refusal};
use crate::spec::check::Rule;
use crate::spec::describe::{Describer, Landmark};
use crate::spec::limits::MAX_VALUES;
use crate::spec::model::*;

impl Reader<'_> {
    pub(super) fn row(&mut self, id: GroupId, row: usize) -> Read {
        let group = &self.spec.groups[id];
        self.cursor.rows[id] = row;
        self.work += group.fields.len().max(1);
        if self.work > MAX_VALUES {
            return Err(self.refuse(format!("an input may have at most {MAX_VALUES} values")));
        }
        self.note(Landmark::Row { group: id, row }, self.offset);
        // A false condition counts only once the rest of an alternative fits, so that it is blamed.
        let (start, mut broken) = (self.offset, None);
        for (index, item) in group.body.iter().enumerate() {
            match item {
                Item::Field(field) => self.field(*field)?,
                Item::Group(child) if self.json => self.json_array(*child)?,
                Item::Group(child) => self.plain_group(*child, index)?,
                Item::OneOf(arms) => self.one_of(arms)?,
                Item::Word(word) if self.json => self.json_word(word)?,
                Item::Word(word) => self.plain_word(word)?,
                Item::Join => self.is_joined = true,
                Item::EndLine if self.json => self.end_argument(),
                Item::EndLine => self.end_line()?,
                Item::OpenTuple if self.json => self.open_array()?,
                Item::CloseTuple if self.json => self.close_array()?,
                Item::Where(_) | Item::Do(_) if broken.is_some() => {}
                Item::Where(id)
                    if self.trying > 0
                        && self.can_tell(|| self.spec.conditions[*id].test.has_state()) =>
                {
                    let holds = self.scope().holds(&self.spec.conditions[*id].test);
                    broken = (!holds).then(|| self.broken(Rule::Condition(*id), start));
                }
                // Outside an alternative, the check afterwards finds what is first at fault.
                Item::Do(id) => {
                    let is_unknown =
                        |expr: &Expr| expr.fields().iter().any(|it| self.unknown.contains(it));
                    self.is_state_unknown |= !self.unknown.is_empty()
                        && self.spec.actions[*id].change.mentions(is_unknown);
                    let failure = self.cursor.perform(self.spec, &self.input, *id).err();
                    broken = failure
                        .filter(|_| self.trying > 0 && !self.is_state_unknown)
                        .map(|it| self.broken(it, start));
                }
                Item::Where(_) | Item::OpenTuple | Item::CloseTuple => {}
            }
        }
        if !self.unknown.is_empty() {
            self.settle_lets(id);
        }
        if self.trying == 0 {
            self.cursor.state.forget_history();
        }
        broken.map_or(Ok(()), Err)
    }

    /// Whether a rule can be tested before the whole input is there.
    fn can_tell(&self, has_state: impl FnOnce() -> bool) -> bool {
        self.unknown.is_empty() && !(self.is_state_unknown && has_state())
    }

    fn broken(&self, rule: Rule, offset: usize) -> Box<Refusal> {
        let mut refusal = self.refuse(Describer(self.scope()).describe(rule).0);
        (refusal.offset, refusal.span) = (offset, self.spec.span_of(rule));
        refusal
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
                row: self.cursor.rows[field.group],
            },
            start,
        );
        // A wrong count is the cause of whatever would be misread after it.
        if (field.role == Role::Length || self.trying > 0)
            && self.can_tell(|| field.range().is_some_and(|it| it.contains(Expr::has_state)))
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
    pub(super) fn rows(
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
                parent_row: self.cursor.rows[group.parent],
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
    /// In JSON the first is `null`, which says least.
    fn one_of(&mut self, arms: &[GroupId]) -> Read {
        if !self.is_joined {
            self.skip_blanks();
        }
        let (start, unknown) = (self.offset, self.unknown.clone());
        let flags = (self.is_joined, self.needs_comma, self.depth);
        let mark = self.cursor.state.mark();
        let mut furthest: Option<(usize, Box<Refusal>)> = None;
        for &arm in arms {
            if (self.spec.first_word(arm))
                .is_some_and(|word| !self.json && word != self.peek_word(word))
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
            let place = self.spec.groups[arm].place;
            (self.cursor.memo).forget(self.spec.fields.partition_point(|it| it.place < place));
            self.cursor.state.undo(mark);
            let reached = self.offset;
            furthest = furthest
                .filter(|known| known.0 > reached || known.0 == reached && !self.json)
                .or(Some((reached, refusal)));
            (self.offset, self.unknown) = (start, unknown.clone());
            (self.is_joined, self.needs_comma, self.depth) = flags;
        }
        self.span = self.spec.groups[arms[0]].span;
        Err(furthest.map(|it| it.1).unwrap_or_else(|| {
            let words: Vec<String> = arms
                .iter()
                .filter_map(|&arm| Some(format!("`{}`", self.spec.first_word(arm)?)))
                .collect();
            self.expected(&words.join(" or "))
        }))
    }
}
