//! From [`syntax`](super::parse::syntax) to the [model](super::model): names, types and layout.

mod calls;
mod conditions;
mod kinds;
mod layout;
mod names;
mod narrow;
mod patterns;
mod roles;
mod sorts;
mod terms;

use kinds::is_list_of_lists;
use sorts::Sort;

use super::limits::MAX_DECLARATIONS;
use super::model::*;
use super::parse::syntax::{Document, Name, Part, Statement};
use super::{Parameter, Signature, Spec, SpecError, Type};

type Resolved<T> = Result<T, SpecError>;

/// What a name stands for.
#[derive(Clone)]
enum Meaning {
    Field(FieldId),
    /// A tuple or a list of tuples: its fields.
    Tuple(Vec<FieldId>),
    /// `let MOD = 1e9+7`, or the variable of a `for`.
    Alias(Expr, Sort),
}

#[derive(Clone)]
struct Binding {
    name: String,
    meaning: Meaning,
    /// The group whose line declared it.
    owner: GroupId,
}

struct Resolver {
    spec: Spec,
    /// The group being filled.
    group: GroupId,
    bindings: Vec<Binding>,
    /// How many `for`s are open.
    loops: usize,
}

pub(super) fn resolve(source: &str, document: &Document) -> Resolved<Spec> {
    let root = Group {
        parent: ROOT,
        kind: GroupKind::Root,
        count: Bounds::exactly(Expr::number(1)),
        body: Vec::new(),
        fields: Vec::new(),
        name: String::new(),
        span: Span::default(),
    };
    let signature = document.function.as_ref().map(|name| Signature {
        name: name.text.clone(),
        parameters: Vec::new(),
    });
    let mut resolver = Resolver::new(Spec::new(source, signature, root));
    resolver.statements(&document.body)?;
    let mut spec = resolver.spec;
    layout::check(&mut spec)?;
    roles::assign(&mut spec);
    Ok(spec)
}

impl Resolver {
    fn new(spec: Spec) -> Resolver {
        Resolver {
            spec,
            group: ROOT,
            bindings: Vec::new(),
            loops: 0,
        }
    }

    fn is_function(&self) -> bool {
        self.spec.signature.is_some()
    }

    fn emit(&mut self, item: Item) {
        self.spec.groups[self.group].body.push(item);
    }

    fn make_room(&self, span: Span) -> Resolved<()> {
        if self.spec.fields.len() + self.spec.groups.len() > MAX_DECLARATIONS {
            return Err(SpecError::new(
                span,
                format!("a spec may declare at most {MAX_DECLARATIONS} names, lists and blocks"),
            ));
        }
        Ok(())
    }

    /// Makes a group and runs `fill` inside it. The caller places it.
    fn in_group<T>(
        &mut self,
        (kind, count, name, span): (GroupKind, Bounds, &str, Span),
        fill: impl FnOnce(&mut Self) -> Resolved<T>,
    ) -> Resolved<(GroupId, T)> {
        self.make_room(span)?;
        let (id, parent) = (self.spec.groups.len(), self.group);
        self.spec.groups.push(Group {
            parent,
            kind,
            count,
            body: Vec::new(),
            fields: Vec::new(),
            name: name.to_owned(),
            span,
        });
        self.group = id;
        let filled = fill(self)?;
        self.group = parent;
        Ok((id, filled))
    }

    fn statements(&mut self, statements: &[Statement]) -> Resolved<()> {
        for statement in statements {
            match statement {
                Statement::Line(parts) => self.line(parts)?,
                Statement::Repeat { span, .. } | Statement::OneOf { span, .. }
                    if self.is_function() =>
                {
                    return Err(
                        SpecError::new(*span, "a function's arguments have no blocks")
                            .help("write a list, as in `edges: [(u v: 1..n); m]`"),
                    );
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
                        let header = (
                            GroupKind::Arm,
                            Bounds {
                                lo: Expr::number(0),
                                hi: Expr::number(1),
                            },
                            "",
                            *span,
                        );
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
                    return Err(SpecError::new(*span, "a function's argument needs a name")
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
    fn part(&mut self, part: &Part, list_name: &str, matrix: bool) -> Resolved<Vec<Type>> {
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
