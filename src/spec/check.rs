//! Checks an input's values against its spec, without going through text.

use std::ops::Range;

use super::error::excerpt;
use super::eval::{Cursor, Scope};
use super::int::Int;
use super::model::{
    ConditionId, Domain, Expr, FieldId, GroupId, GroupKind, Item, ROOT, RangeExpr, Span,
};
use super::{Input, Spec};

/// A rule that an input breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    /// A field's range or pattern.
    Field(FieldId),
    /// A group's number of rows.
    Count(GroupId),
    Condition(ConditionId),
}

/// The first rule broken, and where.
pub(super) struct Violation {
    pub rule: Rule,
    pub cursor: Cursor,
}

/// Something in an input that has a place in its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Landmark {
    Value { field: FieldId, row: usize },
    Rows { group: GroupId, parent_row: usize },
}

impl Spec {
    /// The columns must fit `ends`: one value for each row of the field's group.
    pub(super) fn check(&self, input: &Input) -> Result<(), Box<Violation>> {
        let mut checker = Checker {
            spec: self,
            input,
            cursor: Cursor::new(self),
        };
        let checked = checker.check_rows(ROOT, 0..1);
        checked.map_err(|rule| {
            let cursor = checker.cursor;
            Box::new(Violation { rule, cursor })
        })
    }

    /// Whether the input keeps every rule of this spec, which may be narrower than the input's own.
    pub fn accepts(&self, input: &Input) -> bool {
        self.check(input).is_ok()
    }

    pub(super) fn span_of(&self, rule: Rule) -> Span {
        match rule {
            Rule::Field(field) => self.fields[field].span,
            Rule::Count(group) => self.groups[group].span,
            Rule::Condition(condition) => self.conditions[condition].span,
        }
    }
}

struct Checker<'a> {
    spec: &'a Spec,
    input: &'a Input,
    cursor: Cursor,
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
                    Item::Word(_) | Item::EndLine | Item::OpenTuple | Item::CloseTuple => {}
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
            Item::Where(_) | Item::Group(_) | Item::OneOf(_) => false,
            Item::Word(_) | Item::EndLine | Item::OpenTuple | Item::CloseTuple => true,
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

    /// Says how a rule is broken here, and what to point at.
    pub fn describe(&self, rule: Rule) -> (String, Option<Landmark>) {
        match rule {
            Rule::Field(field) => (self.describe_field(field), Some(self.landmark(field))),
            Rule::Count(id) => {
                let group = &self.spec.groups[id];
                let parent_row = self.cursor.rows[group.parent];
                let found = self.input.rows(id, parent_row).len();
                let subject = match group.kind {
                    GroupKind::Repeat { .. } if group.name.is_empty() => {
                        format!("the number of rows is {found}")
                    }
                    _ => format!("`{}` has length {found}", group.name),
                };
                (
                    format!("{subject}, {}", self.demand(&group.count, 0)),
                    Some(Landmark::Rows {
                        group: id,
                        parent_row,
                    }),
                )
            }
            Rule::Condition(condition) => self.describe_condition(condition),
        }
    }

    fn landmark(&self, field: FieldId) -> Landmark {
        Landmark::Value {
            field,
            row: self.row_of(field),
        }
    }

    fn demand(&self, range: &RangeExpr, places: u32) -> String {
        let show = |value: Int| excerpt(&value.decimal(places));
        match self.range(range) {
            Ok((lo, hi)) if lo == hi => format!("but must be {}", show(lo)),
            Ok((lo, hi)) => format!("but must be in {}..{}", show(lo), show(hi)),
            Err(fault) => format!("but its range has no value: {fault}"),
        }
    }

    fn show(&self, field: FieldId) -> String {
        let (declared, row) = (&self.spec.fields[field], self.row_of(field));
        match declared.domain {
            Domain::Number { .. } => {
                excerpt(&self.input.numbers(field)[row].decimal(declared.places()))
            }
            Domain::Text(_) => format!("\"{}\"", excerpt(&self.input.texts(field)[row])),
        }
    }

    fn describe_field(&self, id: FieldId) -> String {
        let field = &self.spec.fields[id];
        let name = &field.name;
        let pattern = match &field.domain {
            Domain::Number { range, .. } => {
                return format!(
                    "`{name}` is {}, {}",
                    self.show(id),
                    self.demand(range, field.places())
                );
            }
            Domain::Text(pattern) => pattern,
        };
        let text = &self.input.texts(id)[self.row_of(id)];
        if let Some((index, c)) = text
            .chars()
            .enumerate()
            .find(|&(_, c)| !pattern.alphabet.contains(c))
        {
            return format!(
                "character {} of `{name}` is {c:?}, which its pattern does not allow",
                index + 1
            );
        }
        match pattern.as_run() {
            Some((_, count)) => format!(
                "`{name}` has length {}, {}",
                text.chars().count(),
                self.demand(count, 0)
            ),
            None => format!(
                "`{name}` is {}, which does not match its pattern",
                self.show(id)
            ),
        }
    }

    fn describe_condition(&self, id: ConditionId) -> (String, Option<Landmark>) {
        let condition = &self.spec.conditions[id];
        let failed = format!("`{}` does not hold", self.spec.source_of(condition.span));
        let (mut singles, mut columns) = (Vec::new(), Vec::new());
        condition.test.walk(&mut |expr| match expr {
            Expr::Field(field) if !singles.contains(field) => singles.push(*field),
            Expr::Column(column) => columns.push(column),
            _ => {}
        });
        let flaw = self.flaw(&condition.test).ok().flatten();
        let in_column = columns.first().and_then(|column| {
            let index = flaw
                .as_ref()
                .and_then(|flaw| flaw.index)
                .filter(|_| column.path.len() == column.indices.len() + 1);
            let row = self.rows_of(column).ok()?.nth(index.unwrap_or(0))?;
            Some(Landmark::Value {
                field: column.field,
                row,
            })
        });
        let detail = match (self.number(&condition.test), flaw, &condition.test) {
            (Err(fault), ..) => fault.to_string(),
            (_, Some(flaw), _) => flaw.reason.to_owned(),
            (_, _, Expr::Binary(operator, left, _))
                if operator.is_comparison()
                    && matches!(**left, Expr::Call(..))
                    && condition
                        .test
                        .fields()
                        .iter()
                        .all(|&field| self.spec.fields[field].places() == 0)
                    && let Ok(super::eval::Value::Number(value)) = self.value(left) =>
            {
                format!("the left side is {}", excerpt(&value.to_string()))
            }
            _ => {
                let values = singles.iter().map(|&field| {
                    format!("{} = {}", self.spec.fields[field].name, self.show(field))
                });
                values.collect::<Vec<_>>().join(", ")
            }
        };
        let message = if detail.is_empty() {
            failed
        } else {
            format!("{failed}: {detail}")
        };
        (
            message,
            in_column.or(singles.iter().max().map(|&field| self.landmark(field))),
        )
    }
}
