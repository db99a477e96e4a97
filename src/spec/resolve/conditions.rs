//! Splits each `where` into conjuncts and places each as early and as deep as it can stand, so
//! that a generator or enumerator meets it right after the values that it is about.

use super::sorts::Base;
use super::{Resolved, Resolver};
use crate::spec::model::*;
use crate::spec::parse::syntax::{Shape, Term};
use crate::spec::read::parse_number;

impl Resolver {
    pub(super) fn condition(&mut self, term: &Term) -> Resolved<()> {
        if let Shape::Binary(Operator::And, left, right) = &*term.shape {
            return self.condition(left).and_then(|()| self.condition(right));
        }
        self.loop_labels.clear();
        let (test, sort) = self.of_base(term, Base::Truth)?;
        let (test, each) = match test {
            Expr::Call(Function::All, mut inner) => (inner.remove(0), true),
            test => (test, sort.depth > 0),
        };
        let last = test
            .fields()
            .last()
            .map(|&field| self.spec.fields[field].group)
            .filter(|_| each && !test.has_state());
        match last.and_then(|group| Some((group, self.spec.for_one_row(&test, self.group, group)?)))
        {
            Some((group, test)) if !self.spec.is_within(self.group, group) => {
                self.add_condition(group, test, term.span)
            }
            _ if each => {
                self.add_condition(self.group, Expr::Call(Function::All, vec![test]), term.span)
            }
            _ => self.add_condition(self.group, test, term.span),
        }
        Ok(())
    }

    /// Adds a condition that no `where` spells out, unless this row is known to meet it already.
    pub(super) fn require(&mut self, test: Expr, span: Span, complaint: String) -> ConditionId {
        let body = self.spec.groups[self.group].body.iter().rev();
        let mut unchanged = body.take_while(|item| self.spec.actions_in(item).next().is_none());
        if let Some(&Item::Where(id)) = unchanged
            .find(|item| matches!(item, Item::Where(id) if self.spec.conditions[*id].test == test))
        {
            return id;
        }
        self.add_condition(self.group, test, span);
        let id = self.spec.conditions.len() - 1;
        self.spec.conditions[id].complaint = Some(complaint);
        id
    }

    pub(super) fn add_condition(&mut self, group: GroupId, test: Expr, span: Span) {
        let mentioned = test.fields();
        let holds_mention = |outer: &GroupId| {
            mentioned
                .iter()
                .any(|&field| self.spec.is_within(self.spec.fields[field].group, *outer))
        };
        let body = &self.spec.groups[group].body;
        // The parts of one picked tuple come into being together.
        let sources: Vec<_> = mentioned
            .iter()
            .filter_map(|&it| self.spec.fields[it].source)
            .collect();
        let is_changed = |action: &Action| test.contains(&|part| *part == Expr::Kept(action.kept));
        let last = body.iter().rposition(|item| match item {
            _ if self.spec.actions_in(item).any(is_changed) => true,
            Item::Field(field) => {
                mentioned.contains(field)
                    || self.spec.fields[*field]
                        .source
                        .is_some_and(|it| sources.contains(&it))
            }
            Item::Group(child) => holds_mention(child),
            Item::OneOf(arms) => arms.iter().any(holds_mention),
            _ => false,
        });
        let after = last.map_or(0, |last| last + 1);
        let place = after
            + body[after..]
                .iter()
                .take_while(|item| matches!(item, Item::Where(_)))
                .count();
        self.spec.groups[group]
            .body
            .insert(place, Item::Where(self.spec.conditions.len()));
        let (complaint, loops) = (None, std::mem::take(&mut self.loop_labels));
        self.spec.conditions.push(Condition {
            test,
            group,
            span,
            complaint,
            loops,
        });
    }

    /// A row that starts with the `until` line would end the block, so none may.
    pub(super) fn exclude_sentinel(&mut self, group: GroupId, sentinel: &str) {
        let (mut rest, has_joins) = (sentinel, self.spec.has_joins());
        let mut differences = Vec::new();
        for item in self.spec.groups[group]
            .body
            .iter()
            .take_while(|item| **item != Item::EndLine)
        {
            let len = match item {
                Item::Field(id) if has_joins => self.spec.fields[*id].cut(rest).len(),
                Item::Word(word) if has_joins && rest.starts_with(word) => word.len(),
                _ => rest.find(' ').unwrap_or(rest.len()),
            };
            let (token, after) = (&rest[..len], rest[len..].trim_start());
            match item {
                Item::Field(id) if self.spec.fields[*id].is_printed() => {
                    let field = &self.spec.fields[*id];
                    let (value, after) = match field.pattern() {
                        Some(pattern) if pattern.alphabet.contains(' ') => {
                            (Expr::Text(rest.to_owned()), "")
                        }
                        Some(_) => (Expr::Text(token.to_owned()), after),
                        None => match parse_number(token, field.places()) {
                            Ok(number) => (Expr::Number(number), after),
                            Err(_) => return,
                        },
                    };
                    differences.push(Expr::binary(Operator::NotEqual, Expr::Field(*id), value));
                    rest = after;
                }
                Item::Word(word) if word == token => rest = after,
                Item::Word(_) | Item::OneOf(_) => return,
                // A list prints nothing only when it is empty, as after a count of 0.
                Item::Group(list) if rest.is_empty() => {
                    let Some(count) = self.spec.groups[*list].count.exact() else {
                        return;
                    };
                    differences.push(Expr::binary(
                        Operator::NotEqual,
                        count.clone(),
                        Expr::number(0),
                    ));
                }
                Item::Group(_) => return,
                _ => {}
            }
        }
        let test = differences
            .into_iter()
            .reduce(|a, b| Expr::binary(Operator::Or, a, b));
        if let Some(test) = test.filter(|_| rest.is_empty()) {
            self.add_condition(group, test, self.spec.groups[group].span);
        }
    }
}
