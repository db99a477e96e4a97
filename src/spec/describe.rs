//! Says how an input breaks a rule, and what to point at.

use super::check::Rule;
use super::error::excerpt;
use super::eval::{Fault, Scope, Value};
use super::int::Int;
use super::model::*;

/// Something in an input that has a place in its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Landmark {
    Value { field: FieldId, row: usize },
    Row { group: GroupId, row: usize },
    Rows { group: GroupId, parent_row: usize },
}

/// Looks at the place where a rule is broken.
pub(super) struct Describer<'a>(pub Scope<'a>);

impl Describer<'_> {
    pub fn describe(&self, rule: Rule) -> (String, Option<Landmark>) {
        match rule {
            _ if self.0.cursor.steps.is_spent() => {
                let text = self.0.spec.source_of(self.0.spec.span_of(rule));
                (
                    format!("`{text}` cannot be checked: {}", Fault::TooSlow),
                    None,
                )
            }
            Rule::Action(id, fault) => {
                let action = &self.0.spec.actions[id];
                let text = self.0.spec.source_of(action.span);
                (
                    format!("`{text}` cannot be done: {fault}"),
                    self.row_start(action.group),
                )
            }
            Rule::Field(field) => (self.describe_field(field), Some(self.landmark(field))),
            Rule::Count(id) => {
                let group = &self.0.spec.groups[id];
                let parent_row = self.0.cursor.rows[group.parent];
                let found = self.0.input.rows(id, parent_row).len();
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
            row: self.0.row_of(field),
        }
    }

    fn demand(&self, range: &RangeExpr, places: u32) -> String {
        let show = |value: Int| excerpt(&value.decimal(places));
        match self.0.range(range) {
            Ok((lo, hi)) if lo == hi => format!("but must be {}", show(lo)),
            Ok((lo, hi)) => format!("but must be in {}..{}", show(lo), show(hi)),
            Err(fault) => format!("but its range has no value: {fault}"),
        }
    }

    fn show(&self, field: FieldId) -> String {
        let (declared, row) = (&self.0.spec.fields[field], self.0.row_of(field));
        match declared.domain {
            Domain::Number { .. } => {
                excerpt(&self.0.input.numbers(field)[row].decimal(declared.places()))
            }
            Domain::Text(_) => format!("\"{}\"", excerpt(&self.0.input.texts(field)[row])),
        }
    }

    fn describe_field(&self, id: FieldId) -> String {
        let field = &self.0.spec.fields[id];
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
        let text = &self.0.input.texts(id)[self.0.row_of(id)];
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

    /// Where the current row of a group begins.
    fn row_start(&self, mut group: GroupId) -> Option<Landmark> {
        while self.0.spec.is_arm(group) {
            group = self.0.spec.groups[group].parent;
        }
        let row = self.0.cursor.rows[group];
        (group != ROOT).then_some(Landmark::Row { group, row })
    }

    /// The innermost false part of `all(… for …)`, with the values of the variables around it.
    fn counterexample<'e>(&self, mut test: &'e Expr) -> (&'e Expr, Vec<Int>) {
        let mut variables = Vec::new();
        loop {
            let list = match test {
                Expr::Call(Function::All, of) => &of[0],
                _ => test,
            };
            let Expr::For(range, body) = list else {
                return (test, variables);
            };
            let Ok((lo, hi)) = self.0.with_variables(&variables).range(range) else {
                return (test, variables);
            };
            let all = Expr::Call(Function::All, vec![Expr::clone(body)]);
            let turns =
                std::iter::successors(Some(lo), |turn| Some(turn + 1)).take_while(|it| *it <= hi);
            let mut turns = turns.map(|turn| [&variables[..], &[turn]].concat());
            match turns.find(|turn| !self.0.with_variables(turn).holds(&all)) {
                Some(turn) => (test, variables) = (body, turn),
                None => return (test, variables),
            }
        }
    }

    fn describe_condition(&self, id: ConditionId) -> (String, Option<Landmark>) {
        let (spec, condition) = (self.0.spec, &self.0.spec.conditions[id]);
        let (test, variables) = self.counterexample(&condition.test);
        let scope = self.0.with_variables(&variables);
        let (mut singles, mut columns, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        test.walk(&mut |expr| match expr {
            Expr::Field(field) if !singles.contains(field) => singles.push(*field),
            Expr::Column(column) => columns.push(column),
            Expr::Kept(id) if !spec.kept[*id].is_list && !kept.contains(id) => kept.push(*id),
            _ => {}
        });
        let flaw = scope.flaw(test).ok().flatten();
        let in_column = columns.first().and_then(|column| {
            let is_flat = column.path.len() == column.indices.len() + 1;
            let index = flaw
                .as_ref()
                .and_then(|flaw| flaw.index)
                .filter(|_| is_flat);
            let row = scope.rows_of(column).ok()?.nth(index.unwrap_or(0))?;
            Some(Landmark::Value {
                field: column.field,
                row,
            })
        });
        let is_whole = test
            .fields()
            .iter()
            .all(|&field| spec.fields[field].places() == 0);
        let turns = condition.loops.iter().zip(&variables);
        let mut details: Vec<_> = turns
            .map(|(label, turn)| format!("{label}{turn}"))
            .collect();
        match (scope.value(test), flaw, test) {
            (Err(fault), ..) => details.push(fault.to_string()),
            (_, Some(flaw), _) => details.push(flaw.reason.to_owned()),
            (_, _, Expr::Binary(operator, left, _))
                if operator.is_comparison()
                    && matches!(**left, Expr::Call(..) | Expr::Column(_))
                    && is_whole
                    && condition.complaint.is_none()
                    && let Ok(Value::Number(value)) = scope.value(left) =>
            {
                details.push(format!("the left side is {}", excerpt(&value.to_string())));
            }
            _ => {
                let fields = singles
                    .iter()
                    .map(|&it| (&spec.fields[it].name, self.show(it)));
                let kept = kept.iter().filter(|_| is_whole).filter_map(|&id| {
                    let Ok(Value::Number(value)) = scope.value(&Expr::Kept(id)) else {
                        return None;
                    };
                    Some((&spec.kept[id].name, excerpt(&value.to_string())))
                });
                details.extend(
                    fields
                        .chain(kept)
                        .map(|(name, value)| format!("{name} = {value}")),
                );
            }
        }
        let stated = || format!("`{}` does not hold", spec.source_of(condition.span));
        let mut message = condition.complaint.clone().unwrap_or_else(stated);
        if !details.is_empty() {
            message += &format!(": {}", details.join(", "));
        }
        let is_picked = singles.iter().any(|&it| spec.fields[it].source == Some(id));
        let single = singles.iter().max().map(|&field| self.landmark(field));
        (
            message,
            in_column
                .filter(|_| !is_picked)
                .or(single)
                .or(self.row_start(condition.group)),
        )
    }
}
