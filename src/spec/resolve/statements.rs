//! Lines and blocks.

use super::kinds::is_list_of_lists;
use super::{Resolved, Resolver};
use crate::spec::model::*;
use crate::spec::parse::syntax::{Name, Part, Statement};
use crate::spec::{Parameter, Type};

impl Resolver {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Resolved<()> {
        for statement in statements {
            match statement {
                Statement::Line(parts) => self.line(parts)?,
                Statement::Repeat { span, .. } | Statement::OneOf { span, .. }
                    if self.is_function() =>
                {
                    return Err(span
                        .error("a function's arguments have no blocks")
                        .help("write a list, as in `edges: [(u v: 1..n); m]`"));
                }
                Statement::Repeat {
                    count,
                    body,
                    until,
                    span,
                } => {
                    let until = until
                        .as_ref()
                        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
                    let header = (
                        GroupKind::Repeat {
                            until: until.clone(),
                        },
                        self.count(count)?,
                        "",
                        *span,
                    );
                    let (group, ()) =
                        self.in_group(header, |resolver| resolver.statements(body))?;
                    self.emit(Item::Group(group));
                    if let Some(sentinel) = until {
                        self.exclude_sentinel(group, &sentinel);
                    }
                }
                Statement::OneOf { arms, span } => {
                    let mut groups = Vec::new();
                    for arm in arms {
                        let header = (GroupKind::Arm, RangeExpr::of_numbers(0, 1), "", *span);
                        groups.push(
                            self.in_group(header, |resolver| resolver.statements(arm))?
                                .0,
                        );
                    }
                    self.emit(Item::OneOf(groups));
                }
            }
        }
        Ok(())
    }

    fn line(&mut self, parts: &[Part]) -> Resolved<()> {
        let prints =
            |part: &&Part| matches!(part, Part::Word(..) | Part::Fields { printed: true, .. });
        let printing: Vec<&Part> = parts.iter().filter(prints).collect();
        // Outside a function, a list of lists that has its line to itself is a matrix.
        let matrix = !self.is_function()
            && matches!(printing[..], [Part::Fields { names, kind, .. }] if names.len() == 1 && is_list_of_lists(kind));
        for part in parts {
            match part {
                Part::Word(_, span) if self.is_function() => {
                    return Err(span
                        .error("a function's argument needs a name")
                        .help("write `mode: /TEXT/`"));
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
                        signature.parameters.push(Parameter {
                            name: name.text.clone(),
                            kind,
                        });
                    }
                }
                _ => drop(self.part(part, "", matrix)?),
            }
        }
        if !printing.is_empty() && !matrix && !self.is_function() {
            self.emit(Item::EndLine);
        }
        Ok(())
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
            Part::Word(word, _) => {
                if self.is_function() {
                    self.emit(Item::Word(word.clone()));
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
            Part::Fields { names, kind, .. } if names.is_empty() => Ok(vec![
                self.kind(
                    &Name {
                        text: list_name.to_owned(),
                        span: kind.span,
                    },
                    kind,
                    false,
                )?
                .0,
            ]),
            Part::Fields { names, kind, .. } => names
                .iter()
                .map(|name| self.declare(name, kind, matrix))
                .collect(),
        }
    }
}
