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
        let (test, sort) = self.of_base(term, Base::Truth)?;
        let (test, each) = match test {
            Expr::Call(Function::All, mut inner) => (inner.remove(0), true),
            test => (test, sort.depth > 0),
        };
        let last = test
            .fields()
            .last()
            .map(|&field| self.spec.fields[field].group)
            .filter(|_| each);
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

    pub(super) fn add_condition(&mut self, group: GroupId, test: Expr, span: Span) {
        let mentioned = test.fields();
        let holds_mention = |outer: &GroupId| {
            mentioned
                .iter()
                .any(|&field| self.spec.is_within(self.spec.fields[field].group, *outer))
        };
        let body = &self.spec.groups[group].body;
        let last = body.iter().rposition(|item| match item {
            Item::Field(field) => mentioned.contains(field),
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
        self.spec.conditions.push(Condition { test, group, span });
    }

    /// A row that starts with the `until` line would end the block, so none may.
    pub(super) fn exclude_sentinel(&mut self, group: GroupId, sentinel: &str) {
        let mut rest = sentinel;
        let mut differences = Vec::new();
        for item in self.spec.groups[group]
            .body
            .iter()
            .take_while(|item| **item != Item::EndLine)
        {
            let (token, after) = rest.split_once(' ').unwrap_or((rest, ""));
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
