//! Lines and blocks.

use super::kinds::is_list_of_lists;
use super::{Resolved, Resolver, picks, state};
use crate::spec::model::*;
use crate::spec::parse::syntax::{Form, Name, Part, Statement};
use crate::spec::{Parameter, Type};

impl Resolver {
    /// It goes on after a mistake, which may come only of not knowing what a later `add` adds.
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Resolved<()> {
        let outcomes: Vec<_> = statements.iter().map(|it| self.statement(it)).collect();
        outcomes.into_iter().collect()
    }

    fn statement(&mut self, statement: &Statement) -> Resolved<()> {
        self.loops = 0;
        match statement {
            Statement::Line(parts) => self.line(parts)?,
            Statement::Keep(keep) => state::keep(self, keep)?,
            Statement::Assume(text) => self.spec.assumptions.push(text.clone()),
            Statement::Repeat { span, .. } | Statement::OneOf { span, .. }
                if self.is_function() =>
            {
                let error = span.error("a function's arguments have no blocks");
                return Err(error.help("write a list, as in `edges: [(u v: 1..n); m]`"));
            }
            Statement::Repeat {
                count,
                body,
                until,
                span,
            } => {
                let tidy = |line: &String| Vec::from_iter(line.split_whitespace()).join(" ");
                let sentinel = until.as_ref().map(tidy);
                let until = sentinel.clone();
                let header = (GroupKind::Repeat { until }, self.count(count)?, "", *span);
                let (group, ()) = self.in_group(header, |resolver| resolver.statements(body))?;
                self.emit(Item::Group(group));
                sentinel.inspect(|sentinel| self.exclude_sentinel(group, sentinel));
            }
            Statement::OneOf { arms, span } => {
                let arms = arms
                    .iter()
                    .map(|arm| self.arm(*span, |it| it.statements(arm)));
                let arms = Vec::from_iter(arms).into_iter().map(|arm| Ok(arm?.0));
                self.emit(Item::OneOf(arms.collect::<Resolved<_>>()?));
            }
        }
        Ok(())
    }

    pub(super) fn arm<T>(
        &mut self,
        span: Span,
        fill: impl FnOnce(&mut Self) -> Resolved<T>,
    ) -> Resolved<(GroupId, T)> {
        self.in_group(
            (GroupKind::Arm, RangeExpr::of_numbers(0, 1), "", span),
            fill,
        )
    }

    fn line(&mut self, parts: &[Part]) -> Resolved<()> {
        let prints =
            |part: &&Part| matches!(part, Part::Word(..) | Part::Fields { printed: true, .. });
        let printing: Vec<&Part> = parts.iter().filter(prints).collect();
        // Outside a function, a list of lists that has its line to itself is a matrix.
        let matrix = !self.is_function()
            && matches!(printing[..], [Part::Fields { names, kind, .. }] if names.len() == 1 && is_list_of_lists(kind));
        let (actions, others): (Vec<_>, Vec<_>) =
            parts.iter().partition(|it| matches!(it, Part::Then(_)));
        for part in others {
            match part {
                Part::Word(_, span) if self.is_function() => {
                    let error = span.error("a function's argument needs a name");
                    return Err(error.help("write `mode: /TEXT/`"));
                }
                Part::Fields {
                    names,
                    kind,
                    printed: true,
                } if self.is_function() => {
                    for name in names {
                        let kind = self.declare(name, kind, false)?;
                        self.emit(Item::EndLine);
                        let signature = self.spec.signature.as_mut().expect("it is a function");
                        let name = name.text.clone();
                        signature.parameters.push(Parameter { name, kind });
                    }
                }
                _ => drop(self.part(part, "", matrix)?),
            }
        }
        if !printing.is_empty() && !matrix && !self.is_function() {
            self.emit(Item::EndLine);
        }
        actions
            .into_iter()
            .try_for_each(|it| self.part(it, "", false).map(drop))
    }

    /// Returns the types of what it prints.
    pub(super) fn part(
        &mut self,
        part: &Part,
        list_name: &str,
        matrix: bool,
    ) -> Resolved<Vec<Type>> {
        match part {
            Part::Where(term) => self.condition(term).map(|()| Vec::new()),
            Part::Then(action) => state::action(self, action).map(|()| Vec::new()),
            Part::Join(span) if self.is_function() => Err(span.error("JSON has nothing to join")),
            Part::Join(_) => {
                self.emit(Item::Join);
                Ok(Vec::new())
            }
            Part::Word(word, _) => {
                if self.is_function() {
                    self.emit(Item::Word(serde_json::Value::from(&**word).to_string()));
                } else {
                    word.split_whitespace()
                        .for_each(|word| self.emit(Item::Word(word.to_owned())));
                }
                Ok(vec![Type::Text])
            }
            Part::Fields {
                names,
                kind,
                printed: false,
            } => names
                .iter()
                .try_for_each(|name| self.declare_let(name, kind))
                .map(|()| Vec::new()),
            Part::Fields { names, kind, .. } if names.is_empty() => {
                let (text, span) = (list_name.to_owned(), kind.span);
                Ok(vec![self.kind(&Name { text, span }, kind, false)?.0])
            }
            Part::Fields { names, kind, .. }
                if let Form::From(list) = &kind.form
                    && picks::width(self, list)? > 1 =>
            {
                let declared = picks::declare(self, names, list, kind.span)?
                    .into_iter()
                    .zip(names);
                declared
                    .map(|((kind, meaning), name)| self.bind(name, meaning).map(|()| kind))
                    .collect()
            }
            Part::Fields { names, kind, .. } => names
                .iter()
                .map(|name| self.declare(name, kind, matrix))
                .collect(),
        }
    }
}
