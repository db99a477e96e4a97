//! From [`syntax`](super::parse::syntax) to the [model](super::model): names, types and layout.

mod calls;
mod conditions;
mod layout;
mod narrow;
mod patterns;
mod roles;
mod terms;

use terms::Sort;

use super::limits::MAX_DECLARATIONS;
use super::model::*;
use super::parse::syntax::{Document, Form, Kind, ListStyle, Name, Part, Range, Statement, Term};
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

    fn declare(&mut self, name: &Name, kind: &Kind, matrix: bool) -> Resolved<Type> {
        let (declared, meaning) = self.kind(name, kind, matrix)?;
        self.bind(name, meaning)?;
        Ok(declared)
    }

    fn declare_let(&mut self, name: &Name, kind: &Kind) -> Resolved<()> {
        let Form::Number(ranges) = &kind.form else {
            return Err(SpecError::new(kind.span, "`let` declares a number"));
        };
        if let [Range { lo, hi: None }] = &ranges[..]
            && let (constant @ Expr::Number(_), sort) = self.term(lo)?
        {
            return self.bind(name, Meaning::Alias(constant, sort));
        }
        self.declare(name, kind, false)?;
        self.spec
            .fields
            .last_mut()
            .expect("just declared")
            .visibility = Visibility::Let;
        Ok(())
    }

    fn bind(&mut self, name: &Name, meaning: Meaning) -> Resolved<()> {
        if self
            .bindings
            .iter()
            .any(|binding| binding.name == name.text && binding.owner == self.group)
        {
            return Err(SpecError::new(
                name.span,
                format!("`{}` is declared twice", name.text),
            ));
        }
        self.bindings.push(Binding {
            name: name.text.clone(),
            meaning,
            owner: self.group,
        });
        Ok(())
    }

    fn add_field(&mut self, name: &str, span: Span, domain: Domain) -> Resolved<FieldId> {
        self.make_room(span)?;
        let (id, group) = (self.spec.fields.len(), self.group);
        let (role, visibility) = (Role::Value, Visibility::Printed);
        self.spec.fields.push(Field {
            name: name.to_owned(),
            span,
            group,
            domain,
            role,
            visibility,
        });
        self.spec.groups[group].fields.push(id);
        self.emit(Item::Field(id));
        Ok(id)
    }

    fn kind(&mut self, name: &Name, kind: &Kind, matrix: bool) -> Resolved<(Type, Meaning)> {
        let (declared, domain) = match &kind.form {
            Form::Number(ranges) => return self.number_field(name, ranges, kind.span),
            Form::Bool => {
                let bounds = Bounds {
                    lo: Expr::number(0),
                    hi: Expr::number(1),
                };
                (
                    Type::Bool,
                    Domain::Number {
                        bounds,
                        format: Format::Bool,
                    },
                )
            }
            Form::Text(regex) => (Type::Text, Domain::Text(self.pattern(regex, kind.span)?)),
            Form::Char(regex) => {
                let pattern = self.pattern(regex, kind.span)?;
                if pattern.node.width() != Some(1) {
                    return Err(SpecError::new(kind.span, "a `char` is one character")
                        .help("leave out `char` for longer text"));
                }
                (Type::Char, Domain::Text(pattern))
            }
            Form::Tuple(parts) => {
                let first = self.spec.fields.len();
                self.emit(Item::OpenTuple);
                let types = parts
                    .iter()
                    .map(|part| self.part(part, &name.text, false))
                    .collect::<Resolved<Vec<_>>>()?;
                self.emit(Item::CloseTuple);
                let printed =
                    |&field: &FieldId| self.spec.fields[field].visibility == Visibility::Printed;
                let fields = (first..self.spec.fields.len()).filter(printed).collect();
                return Ok((Type::Tuple(types.concat()), Meaning::Tuple(fields)));
            }
            Form::List { .. } => return self.list(name, kind, matrix),
        };
        Ok((
            declared,
            Meaning::Field(self.add_field(&name.text, name.span.to(kind.span), domain)?),
        ))
    }

    /// `-1 or 1..n` becomes the range that spans both, and a condition.
    fn number_field(
        &mut self,
        name: &Name,
        ranges: &[Range],
        span: Span,
    ) -> Resolved<(Type, Meaning)> {
        let (choices, places) = self.ranges(ranges)?;
        let spanning = choices.iter().cloned().reduce(|a, b| Bounds {
            lo: Expr::extreme(Function::Min, a.lo, b.lo),
            hi: Expr::extreme(Function::Max, a.hi, b.hi),
        });
        let domain = Domain::Number {
            bounds: spanning.expect("a range was parsed"),
            format: Format::Places(places),
        };
        let field = self.add_field(&name.text, name.span.to(span), domain)?;
        if choices.len() > 1 {
            let tests = choices
                .into_iter()
                .map(|bounds| Expr::Field(field).within(bounds));
            let test = tests
                .reduce(|a, b| Expr::binary(Operator::Or, a, b))
                .expect("there are several");
            self.add_condition(self.group, test, name.span.to(span));
        }
        Ok((
            if places == 0 {
                Type::Integer
            } else {
                Type::Decimal
            },
            Meaning::Field(field),
        ))
    }

    fn list(&mut self, name: &Name, kind: &Kind, matrix: bool) -> Resolved<(Type, Meaning)> {
        let Form::List {
            style,
            element,
            condition,
            count,
        } = &kind.form
        else {
            unreachable!("called for lists")
        };
        if *style != ListStyle::Plain && !self.is_function() {
            return Err(SpecError::new(
                kind.span,
                "`linked` and `bintree` are for a function's arguments",
            )
            .help("start the spec with `function NAME`"));
        }
        if *style != ListStyle::Plain && matches!(element.form, Form::List { .. } | Form::Tuple(_))
        {
            return Err(SpecError::new(element.span, "a node holds one value"));
        }
        let group_kind = match style {
            ListStyle::BinaryTree => GroupKind::BinaryTree,
            _ if matrix => GroupKind::Repeat { until: None },
            _ => GroupKind::List,
        };
        let header = (
            group_kind,
            self.count(count)?,
            name.text.as_str(),
            name.span.to(kind.span),
        );
        let (group, (inner, meaning)) = self.in_group(header, |resolver| {
            if *style == ListStyle::BinaryTree {
                resolver.add_tree_place(name)?;
            }
            let deeper = matrix && is_list_of_lists(element);
            let declared = resolver.kind(name, element, deeper)?;
            if matrix && !deeper {
                resolver.emit(Item::EndLine);
            }
            resolver.element_condition(name, &declared.1, condition.as_ref())?;
            Ok(declared)
        })?;
        self.emit(Item::Group(group));
        let wrap = match style {
            ListStyle::Plain => Type::List,
            ListStyle::Linked => Type::Linked,
            ListStyle::BinaryTree => {
                let places = ColumnRef {
                    field: self.spec.groups[group].fields[0],
                    path: vec![group],
                    indices: Vec::new(),
                };
                self.add_condition(
                    self.group,
                    Expr::Call(Function::Increasing, vec![Expr::Column(places)]),
                    kind.span,
                );
                Type::BinaryTree
            }
        };
        Ok((wrap(Box::new(inner)), meaning))
    }

    /// In `a: [0..9 where a != i; n]` the list's name stands for the current element.
    fn element_condition(
        &mut self,
        name: &Name,
        meaning: &Meaning,
        condition: Option<&Term>,
    ) -> Resolved<()> {
        let Some(condition) = condition else {
            return Ok(());
        };
        self.bindings.push(Binding {
            name: name.text.clone(),
            meaning: meaning.clone(),
            owner: self.group,
        });
        self.condition(condition)?;
        self.bindings.pop();
        Ok(())
    }

    fn add_tree_place(&mut self, name: &Name) -> Resolved<()> {
        let lo = Expr::binary(
            Operator::Subtract,
            Expr::RowNumber(self.group),
            Expr::number(1),
        );
        let hi = Expr::binary(Operator::Multiply, lo.clone(), Expr::number(2));
        let domain = Domain::Number {
            bounds: Bounds { lo, hi },
            format: Format::Places(0),
        };
        let field = self.add_field(&format!("place in {}", name.text), name.span, domain)?;
        self.spec.fields[field].visibility = Visibility::TreePlace;
        Ok(())
    }
}

fn is_list_of_lists(kind: &Kind) -> bool {
    matches!(&kind.form, Form::List { element, .. } if matches!(element.form, Form::List { .. }))
}
