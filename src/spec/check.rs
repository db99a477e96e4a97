//! Checks an input's values against its spec, without going through text.

use std::ops::Range;

use super::eval::{Cursor, Fault, Scope};
use super::int::Int;
use super::model::*;
use super::{Input, Spec};

/// A rule that an input breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    /// A field's range or pattern.
    Field(FieldId),
    /// A group's number of rows.
    Count(GroupId),
    Condition(ConditionId),
    Action(ActionId, Fault),
}

/// The first rule broken, and where.
pub(super) struct Violation {
    pub rule: Rule,
    pub cursor: Cursor,
}

impl Spec {
    /// The columns must fit `ends`: one value for each row of the field's group.
    pub(super) fn check(&self, input: &Input) -> Result<(), Box<Violation>> {
        self.walk_through(input, false).map(drop)
    }

    /// The cursor at the end of a valid input. The state's history may be far larger than the input.
    pub(super) fn walk_through(
        &self,
        input: &Input,
        keeps_history: bool,
    ) -> Result<Cursor, Box<Violation>> {
        let mut checker = Checker {
            keeps_history,
            spec: self,
            input,
            cursor: Cursor::new(self),
        };
        match (checker.check_rows(ROOT, 0..1), checker.cursor) {
            (Ok(()), cursor) => Ok(cursor),
            (Err(rule), cursor) => Err(Box::new(Violation { rule, cursor })),
        }
    }

    /// Whether the input keeps every rule of this spec, which may be narrower than the input's own.
    pub fn accepts(&self, input: &Input) -> bool {
        self.check(input).is_ok() && self.misread_part(input).is_none()
    }

    pub(super) fn span_of(&self, rule: Rule) -> Span {
        match rule {
            Rule::Field(field) => self.fields[field].span,
            Rule::Count(group) => self.groups[group].span,
            Rule::Condition(condition) => self.conditions[condition].span,
            Rule::Action(action, _) => self.actions[action].span,
        }
    }
}

struct Checker<'a> {
    spec: &'a Spec,
    input: &'a Input,
    cursor: Cursor,
    keeps_history: bool,
}

impl Checker<'_> {
    fn scope(&self) -> Scope<'_> {
        Scope::new(self.spec, self.input, &self.cursor)
    }

    fn check_rows(&mut self, group: GroupId, rows: Range<usize>) -> Result<(), Rule> {
        let body = &self.spec.groups[group].body;
        if rows.len() > 2
            && body
                .iter()
                .all(|item| self.passes_at_once(item, group, &rows))
        {
            return Ok(());
        }
        for row in rows {
            self.cursor.rows[group] = row;
            for item in body {
                match item {
                    Item::Field(field) => {
                        require(self.scope().allows(*field), Rule::Field(*field))?
                    }
                    Item::Where(id) => require(
                        self.scope().holds(&self.spec.conditions[*id].test),
                        Rule::Condition(*id),
                    )?,
                    Item::Do(id) => {
                        self.cursor.perform(self.spec, self.input, *id)?;
                        if !self.keeps_history {
                            self.cursor.state.forget_history();
                        }
                    }
                    Item::Group(child) => {
                        let rows = self.input.rows(*child, row);
                        require(
                            self.scope()
                                .within(&self.spec.groups[*child].count, &rows.len().into()),
                            Rule::Count(*child),
                        )?;
                        self.check_rows(*child, rows)?;
                    }
                    Item::OneOf(arms) => {
                        let taken: usize = arms
                            .iter()
                            .map(|&arm| self.input.rows(arm, row).len())
                            .sum();
                        require(taken == 1, Rule::Count(arms[0]))?;
                        for &arm in arms {
                            self.check_rows(arm, self.input.rows(arm, row))?;
                        }
                    }
                    Item::Word(_)
                    | Item::Join
                    | Item::EndLine
                    | Item::OpenTuple
                    | Item::CloseTuple => {}
                }
            }
        }
        Ok(())
    }

    /// The fast path: a column with steady bounds is checked in one tight loop.
    fn passes_at_once(&self, item: &Item, group: GroupId, rows: &Range<usize>) -> bool {
        match item {
            Item::Field(field) => self.spec.fields[*field].range().is_some_and(|range| {
                self.spec.is_steady(range, group)
                    && self.scope().range(range).is_ok_and(|(lo, hi)| {
                        Int::all_within(&self.input.numbers(*field)[rows.clone()], &lo, &hi)
                    })
            }),
            Item::Where(_) | Item::Do(_) | Item::Group(_) | Item::OneOf(_) => false,
            Item::Word(_) | Item::Join | Item::EndLine | Item::OpenTuple | Item::CloseTuple => true,
        }
    }
}

fn require(kept: bool, rule: Rule) -> Result<(), Rule> {
    if kept { Ok(()) } else { Err(rule) }
}

impl Scope<'_> {
    /// Whether the field's current value is in its range or matches its pattern.
    pub fn allows(&self, field: FieldId) -> bool {
        let row = self.row_of(field);
        match &self.spec.fields[field].domain {
            Domain::Number { range, .. } => self.within(range, &self.input.numbers(field)[row]),
            Domain::Text(pattern) => self.matches(pattern, &self.input.texts(field)[row]),
        }
    }

    fn within(&self, range: &RangeExpr, value: &Int) -> bool {
        self.range(range)
            .is_ok_and(|(lo, hi)| lo <= *value && *value <= hi)
    }
}
