//! From [`syntax`](super::parse::syntax) to the [model](super::model): names, types and layout.

mod calls;
mod conditions;
mod kinds;
mod layout;
mod names;
mod narrow;
mod operators;
mod patterns;
mod picks;
mod ranges;
mod roles;
mod routes;
mod sorts;
mod state;
mod statements;
mod terms;

use sorts::Sort;

use super::limits::MAX_DECLARATIONS;
use super::model::*;
use super::parse::syntax::Document;
use super::{Signature, Spec, SpecError};

type Resolved<T> = Result<T, SpecError>;

/// What a name stands for.
#[derive(Clone)]
enum Meaning {
    Field(FieldId),
    /// A tuple or a list of tuples: its fields.
    Tuple(Vec<FieldId>),
    /// `let MOD = 1e9+7`, or the variable of a `for`.
    Alias(Expr, Sort),
    Kept(KeptId),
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
    /// For [`Condition::loops`].
    loop_labels: Vec<String>,
    types: state::ElementTypes,
}

pub(super) fn resolve(source: &str, document: &Document) -> Resolved<Spec> {
    let root = Group {
        parent: ROOT,
        place: 0,
        kind: GroupKind::Root,
        count: RangeExpr::of_numbers(1, 1),
        body: Vec::new(),
        fields: Vec::new(),
        children: Vec::new(),
        separator: None,
        name: String::new(),
        span: Span::default(),
    };
    let signature = document.function.as_ref().map(|name| Signature {
        name: name.text.clone(),
        parameters: Vec::new(),
    });
    let mut types = state::ElementTypes::default();
    let mut spec = loop {
        let mut resolver = Resolver::new(Spec::new(source, signature.clone(), root.clone()));
        let known = types.restart();
        resolver.types = types;
        let outcome = resolver.statements(&document.body);
        types = resolver.types;
        if types.restart() == known {
            break outcome.map(|()| resolver.spec)?;
        }
    };
    picks::complete(&mut spec);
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
            loop_labels: Vec::new(),
            types: Default::default(),
        }
    }

    fn is_function(&self) -> bool {
        self.spec.signature.is_some()
    }

    fn emit(&mut self, item: Item) {
        self.spec.groups[self.group].body.push(item);
    }

    fn next_place(&self, span: Span) -> Resolved<Place> {
        let place = self.spec.fields.len() + self.spec.groups.len();
        if place > MAX_DECLARATIONS {
            return Err(span.error(format!(
                "a spec may declare at most {MAX_DECLARATIONS} names, lists and blocks"
            )));
        }
        Ok(place)
    }

    /// Makes a group and runs `fill` inside it. The caller places it.
    fn in_group<T>(
        &mut self,
        (kind, count, name, span): (GroupKind, RangeExpr, &str, Span),
        fill: impl FnOnce(&mut Self) -> Resolved<T>,
    ) -> Resolved<(GroupId, T)> {
        let place = self.next_place(span)?;
        let (id, parent) = (self.spec.groups.len(), self.group);
        self.spec.groups[parent].children.push(id);
        self.spec.groups.push(Group {
            parent,
            place,
            kind,
            count,
            body: Vec::new(),
            fields: Vec::new(),
            children: Vec::new(),
            separator: None,
            name: name.to_owned(),
            span,
        });
        self.group = id;
        let filled = fill(self);
        self.group = parent;
        Ok((id, filled?))
    }
}
