//! Declarations: what stands after a name's colon.

use super::{Binding, Meaning, Resolved, Resolver, picks};
use crate::spec::Type;
use crate::spec::model::*;
use crate::spec::parse::syntax::{Form, Kind, ListStyle, Name, Part, Range};

impl Resolver {
    pub(super) fn declare(&mut self, name: &Name, kind: &Kind, matrix: bool) -> Resolved<Type> {
        let (declared, meaning) = self.kind(name, kind, matrix)?;
        self.bind(name, meaning)?;
        Ok(declared)
    }

    pub(super) fn declare_let(&mut self, name: &Name, kind: &Kind) -> Resolved<()> {
        let Form::Number(ranges) = &kind.form else {
            return Err(kind.span.error("`let` declares a number"));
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

    pub(super) fn bind(&mut self, name: &Name, meaning: Meaning) -> Resolved<()> {
        if self
            .bindings
            .iter()
            .any(|binding| binding.name == name.text && binding.owner == self.group)
        {
            return Err(name
                .span
                .error(format!("`{}` is declared twice", name.text)));
        }
        self.bindings.push(Binding {
            name: name.text.clone(),
            meaning,
            owner: self.group,
        });
        Ok(())
    }

    pub(super) fn add_field(
        &mut self,
        name: &str,
        span: Span,
        domain: Domain,
    ) -> Resolved<FieldId> {
        let place = self.next_place(span)?;
        let (id, group) = (self.spec.fields.len(), self.group);
        let (role, visibility) = (Role::Value, Visibility::Printed);
        self.spec.fields.push(Field {
            name: name.to_owned(),
            span,
            group,
            place,
            domain,
            role,
            visibility,
            source: None,
        });
        self.spec.groups[group].fields.push(id);
        self.emit(Item::Field(id));
        Ok(id)
    }

    pub(super) fn kind(
        &mut self,
        name: &Name,
        kind: &Kind,
        matrix: bool,
    ) -> Resolved<(Type, Meaning)> {
        let (declared, domain) = match &kind.form {
            Form::Number(ranges) => return self.number_field(name, ranges, kind.span),
            Form::Bool => {
                let range = RangeExpr::of_numbers(0, 1);
                (
                    Type::Bool,
                    Domain::Number {
                        range,
                        format: Format::Bool,
                    },
                )
            }
            Form::Text(regex) => (Type::Text, Domain::Text(self.pattern(regex, kind.span)?)),
            Form::Char(regex) => {
                let pattern = self.pattern(regex, kind.span)?;
                if pattern.node.width() != Some(1) {
                    return Err(kind
                        .span
                        .error("a `char` is one character")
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
                let printed = |&field: &FieldId| self.spec.fields[field].is_printed();
                let fields = (first..self.spec.fields.len()).filter(printed).collect();
                return Ok((Type::Tuple(types.concat()), Meaning::Tuple(fields)));
            }
            Form::From(list) => {
                return Ok(
                    picks::declare(self, std::slice::from_ref(name), list, kind.span)?.remove(0),
                );
            }
            Form::OrNull(value) => return self.or_null(name, value, kind.span),
            Form::List { .. } => return self.list(name, kind, matrix),
        };
        Ok((
            declared,
            Meaning::Field(self.add_field(&name.text, name.span.to(kind.span), domain)?),
        ))
    }

    /// It is one of two alternatives, so its column has just the values that are there.
    fn or_null(&mut self, name: &Name, value: &Kind, span: Span) -> Resolved<(Type, Meaning)> {
        if !self.is_function() && matches!(value.form, Form::List { .. } | Form::Tuple(_)) {
            return Err(
                span.error("outside a function's arguments, only a single value can be `null`")
            );
        }
        let span = name.span.to(span);
        // The word comes first, since a pattern may match it too.
        let (absent, ()) = self.arm(span, |resolver| {
            resolver.emit(Item::Word("null".to_owned()));
            Ok(())
        })?;
        let (present, declared) = self.arm(span, |resolver| resolver.kind(name, value, false))?;
        self.emit(Item::OneOf(vec![absent, present]));
        Ok(declared)
    }

    /// `-1 or 1..n` becomes the range that spans both, and a condition.
    fn number_field(
        &mut self,
        name: &Name,
        ranges: &[Range],
        span: Span,
    ) -> Resolved<(Type, Meaning)> {
        let (choices, places) = self.ranges(ranges)?;
        let spanning = choices.iter().cloned().reduce(|a, b| {
            RangeExpr::new(
                Expr::extreme(Function::Min, a.lo, b.lo),
                Expr::extreme(Function::Max, a.hi, b.hi),
            )
        });
        let domain = Domain::Number {
            range: spanning.expect("a range was parsed"),
            format: Format::Places(places),
        };
        let field = self.add_field(&name.text, name.span.to(span), domain)?;
        if choices.len() > 1 {
            let tests = choices
                .into_iter()
                .map(|range| Expr::Field(field).within(range));
            let test = tests
                .reduce(|a, b| Expr::binary(Operator::Or, a, b))
                .expect("there are several");
            self.add_condition(self.group, test, name.span.to(span));
        }
        Ok((Type::number(places), Meaning::Field(field)))
    }

    fn list(&mut self, name: &Name, kind: &Kind, matrix: bool) -> Resolved<(Type, Meaning)> {
        let Form::List {
            style,
            element,
            tail,
            count,
            separator,
        } = &kind.form
        else {
            unreachable!("called for lists")
        };
        if *style != ListStyle::Plain && !self.is_function() {
            return Err(kind
                .span
                .error("`linked` and `bintree` are for a function's arguments")
                .help("start the spec with `function NAME`"));
        }
        if *style != ListStyle::Plain && matches!(element.form, Form::List { .. } | Form::Tuple(_))
        {
            return Err(element.span.error("a node holds one value"));
        }
        if *style != ListStyle::Plain && matches!(element.form, Form::OrNull(_)) {
            return Err(element.span.error("a node cannot be `null`"));
        }
        if separator.is_some() && self.is_function() {
            return Err(kind.span.error("JSON has its own separator"));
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
            resolver.element_tail(name, &declared.1, tail)?;
            Ok(declared)
        })?;
        self.spec.groups[group].separator.clone_from(separator);
        self.emit(Item::Group(group));
        let wrap = match style {
            ListStyle::Plain => Type::List,
            ListStyle::Linked => Type::Linked,
            ListStyle::BinaryTree => {
                let places = ColumnRef::whole(self.spec.groups[group].fields[0], vec![group]);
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
    fn element_tail(&mut self, name: &Name, meaning: &Meaning, tail: &[Part]) -> Resolved<()> {
        self.bindings.push(Binding {
            name: name.text.clone(),
            meaning: meaning.clone(),
            owner: self.group,
        });
        tail.iter()
            .try_for_each(|it| self.part(it, "", false).map(drop))?;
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
            range: RangeExpr { lo, hi },
            format: Format::Places(0),
        };
        let field = self.add_field(&format!("place in {}", name.text), name.span, domain)?;
        self.spec.fields[field].visibility = Visibility::TreePlace;
        Ok(())
    }
}

pub(super) fn is_list_of_lists(kind: &Kind) -> bool {
    matches!(&kind.form, Form::List { element, separator: None, .. } if matches!(element.form, Form::List { .. }))
}
