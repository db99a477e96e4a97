//! Turns an expression into an [`Estimate`], given what is drawn at one point of the input.

use std::cell::Cell;

use super::Choice;
use super::estimate::{Cap, Estimate, Interval};
use super::rows::per_row;
use crate::spec::Spec;
use crate::spec::model::{Operator::*, *};

/// Ranges that mention each other would make estimates grow exponentially, so they are cut off.
const MOST_NODES: usize = 300;

pub struct Viewpoint<'a> {
    pub spec: &'a Spec,
    /// The innermost group whose row is being drawn.
    pub group: GroupId,
    /// The first field, and the first group, that come later.
    pub next_field: FieldId,
    pub next_group: GroupId,
    pub choice: Option<Choice>,
    nodes: Cell<usize>,
}

impl<'a> Viewpoint<'a> {
    pub fn new(
        spec: &'a Spec,
        group: GroupId,
        next: (FieldId, GroupId),
        choice: Option<Choice>,
    ) -> Viewpoint<'a> {
        Viewpoint {
            spec,
            group,
            next_field: next.0,
            next_group: next.1,
            choice,
            nodes: Cell::new(0),
        }
    }

    /// Starts the count of nodes afresh.
    pub fn fresh(&self) -> &Self {
        self.nodes.set(0);
        self
    }

    pub fn is_open(&self, group: GroupId) -> bool {
        self.spec.is_within(self.group, group)
    }

    fn is_known(&self, expr: &Expr) -> bool {
        let drawn = |column: &ColumnRef| {
            let outermost = column.path[0];
            // Only a hint mentions a column from inside, and only its earlier rows.
            let earlier = if self.is_open(outermost) {
                column
                    .indices
                    .iter()
                    .any(|index| index.contains(|part| *part == Expr::RowNumber(outermost)))
            } else {
                outermost < self.next_group
            };
            earlier && self.is_open(self.spec.groups[outermost].parent)
        };
        !expr.contains(|part| match part {
            Expr::Field(field) => {
                *field >= self.next_field || !self.is_open(self.spec.fields[*field].group)
            }
            Expr::RowNumber(group) => !self.is_open(*group),
            Expr::Column(column) => !drawn(column),
            Expr::Graph { ends, .. } => !ends.iter().all(drawn),
            _ => false,
        })
    }

    pub fn estimate(&self, expr: &Expr) -> Estimate {
        self.nodes.set(self.nodes.get() + 1);
        let pair = |parts: &[Expr]| Box::new([self.estimate(&parts[0]), self.estimate(&parts[1])]);
        match expr {
            Expr::Number(value) => Estimate::Fixed(Interval::of(value)),
            _ if self.nodes.get() > MOST_NODES => Estimate::ANY,
            _ if self.is_known(expr) => Estimate::Known(expr.clone()),
            Expr::Field(field) if self.choice == Some(Choice::Number(*field)) => Estimate::Trial,
            Expr::Field(field) => self.range(*field),
            Expr::Column(column) if !self.is_open(column.path[0]) => self.range(column.field),
            Expr::RowNumber(group) => {
                Estimate::between(Estimate::number(1), self.count(*group), Cap::None)
            }
            Expr::Binary(operator, left, right) => {
                self.estimate(left).with(*operator, self.estimate(right))
            }
            Expr::Call(function, arguments) => match (function, &arguments[..]) {
                (Function::Not, [inner]) => self.estimate(inner).with(Equal, Estimate::number(0)),
                (Function::Abs, [inner]) => Estimate::Abs(Box::new(self.estimate(inner))),
                (Function::Min, [_, _]) => Estimate::Min(pair(arguments)),
                (Function::Max, [_, _]) => Estimate::Max(pair(arguments)),
                (Function::Min | Function::Max, [column @ Expr::Column(_)]) => {
                    self.estimate(column)
                }
                (Function::Len, [sequence]) => self.length(sequence),
                (Function::Sum, [list]) => self.total(list, |term| self.estimate(term)),
                (Function::Count, [text @ Expr::Field(_), _]) => self.up_to(self.length(text)),
                (Function::Count, [list @ Expr::Column(column), _]) => self.total(list, |term| {
                    self.up_to(if self.spec.fields[column.field].pattern().is_some() {
                        self.length(term)
                    } else {
                        Estimate::number(1)
                    })
                }),
                (Function::Member, [value, Expr::List(options)]) => {
                    let tests = options
                        .iter()
                        .map(|option| self.estimate(value).with(Equal, self.estimate(option)));
                    tests
                        .take(MOST_NODES)
                        .reduce(|a, b| a.with(Or, b))
                        .filter(|_| options.len() < MOST_NODES)
                        .unwrap_or(Estimate::ANY)
                }
                (Function::Prime, [value]) => self
                    .estimate(value)
                    .with(Greater, Estimate::number(1))
                    .with(And, Estimate::ANY),
                _ => Estimate::ANY,
            },
            _ => Estimate::ANY,
        }
    }

    fn up_to(&self, most: Estimate) -> Estimate {
        Estimate::between(Estimate::number(0), most, Cap::None)
    }

    fn between(&self, bounds: &Bounds, cap: Cap) -> Estimate {
        match bounds.exact() {
            Some(value) => self.estimate(value),
            None => Estimate::between(self.estimate(&bounds.lo), self.estimate(&bounds.hi), cap),
        }
    }

    /// What a field that is not drawn yet may be.
    pub fn range(&self, id: FieldId) -> Estimate {
        let field = &self.spec.fields[id];
        match (&field.domain, field.role) {
            (Domain::Text(_), _) => Estimate::ANY,
            (
                Domain::Number {
                    bounds,
                    format: Format::Bool,
                },
                _,
            )
            | (Domain::Number { bounds, .. }, Role::Index) => self.between(bounds, Cap::None),
            (Domain::Number { bounds, .. }, Role::Length) => self.between(bounds, Cap::Length(id)),
            (Domain::Number { bounds, .. }, Role::Value) => {
                self.between(bounds, Cap::Value(id, field.places()))
            }
        }
    }

    pub fn count(&self, id: GroupId) -> Estimate {
        let group = &self.spec.groups[id];
        match group.kind {
            _ if self.choice == Some(Choice::Rows(id)) => Estimate::Trial,
            GroupKind::Arm => self.between(&group.count, Cap::None),
            _ => self.between(&group.count, Cap::Length(self.spec.fields.len() + id)),
        }
    }

    pub fn length(&self, sequence: &Expr) -> Estimate {
        let text = |field: FieldId| match self.spec.fields[field].pattern() {
            Some(pattern) => {
                let length = self.text_length(&pattern.node);
                let fixed = pattern.counts().iter().all(|count| count.exact().is_some());
                Estimate::between(
                    length.clone(),
                    length,
                    if fixed { Cap::None } else { Cap::Length(field) },
                )
            }
            None => Estimate::ANY,
        };
        match sequence {
            _ if self.is_known(sequence) => {
                Estimate::Known(Expr::Call(Function::Len, vec![sequence.clone()]))
            }
            Expr::Field(field) if self.choice == Some(Choice::Letters(*field)) => Estimate::Trial,
            Expr::Field(field) => text(*field),
            // A group's length is settled before its rows are drawn.
            Expr::Column(ColumnRef { path, indices, .. })
                if path.len() == 1 && indices.is_empty() =>
            {
                if self.is_open(path[0]) {
                    Estimate::Known(Expr::Call(Function::Len, vec![sequence.clone()]))
                } else {
                    self.count(path[0])
                }
            }
            _ => Estimate::ANY,
        }
    }

    fn text_length(&self, node: &Node) -> Estimate {
        if let Some(width) = node.width() {
            return Estimate::number(width as i128);
        }
        self.nodes.set(self.nodes.get() + 1);
        match node {
            Node::Repeat(inner, count) => self
                .between(count, Cap::None)
                .with(Multiply, self.text_length(inner)),
            Node::Sequence(parts) if self.nodes.get() + parts.len() < MOST_NODES => {
                parts.iter().fold(Estimate::number(0), |sum, part| {
                    sum.with(Add, self.text_length(part))
                })
            }
            Node::Either(options)
                if let Some(widths) =
                    options.iter().map(Node::width).collect::<Option<Vec<_>>>() =>
            {
                let end = |width: Option<&usize>| width.map_or(0, |&width| width as i128);
                Estimate::Fixed(Interval::new(
                    end(widths.iter().min()),
                    end(widths.iter().max()),
                ))
            }
            _ => Estimate::Fixed(Interval::new(0, i128::MAX)),
        }
    }

    /// The sum of `each` over all rows of a list that is not begun.
    pub fn total(&self, list: &Expr, each: impl Fn(&Expr) -> Estimate) -> Estimate {
        match per_row(self.spec, list) {
            Some(rows) if rows.path[0] >= self.next_group && rows.guard.is_none() => {
                rows.path.iter().fold(each(&rows.term), |total, &group| {
                    total.with(Multiply, self.count(group))
                })
            }
            _ => Estimate::ANY,
        }
    }
}
