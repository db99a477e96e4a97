//! What a name means where it stands.

use super::sorts::{Base, Sort, Typed};
use super::{Binding, Meaning, Resolved, Resolver};
use crate::spec::model::*;

impl Resolver {
    /// A name of an open block hides one of a block that has ended, and a later one an earlier.
    pub(super) fn lookup(&self, name: &str) -> Option<&Binding> {
        let mut named = self
            .bindings
            .iter()
            .rev()
            .filter(|binding| binding.name == name)
            // State ends with the block that keeps it.
            .filter(|it| {
                !matches!(it.meaning, Meaning::Kept(_)) || self.spec.is_within(self.group, it.owner)
            });
        named
            .clone()
            .find(|binding| self.spec.is_within(self.group, binding.owner))
            .or(named.next())
    }

    pub(super) fn name(&mut self, name: &str, span: Span) -> Resolved<Typed> {
        let binding = self.lookup(name);
        let in_open_block =
            binding.is_some_and(|binding| self.spec.is_within(self.group, binding.owner));
        let counted = self
            .spec
            .path(ROOT, self.group)
            .into_iter()
            .rfind(|&group| !self.spec.is_arm(group));
        if let Some(group) = counted.filter(|_| name == "i" && !in_open_block) {
            return Ok((Expr::RowNumber(group), Sort::INTEGER));
        }
        let Some(binding) = binding else {
            return self.undeclared(name, span);
        };
        let in_arm = |binding: &Binding| self.spec.is_arm(binding.owner);
        let sibling = |other: &&Binding| {
            other.name == name
                && in_arm(other)
                && self.spec.groups[other.owner].span == self.spec.groups[binding.owner].span
        };
        if !in_open_block && in_arm(binding) && self.bindings.iter().filter(sibling).count() > 1 {
            return Err(span
                .error(format!("several alternatives declare `{name}`"))
                .help("give each a name of its own"));
        }
        match &binding.meaning {
            Meaning::Field(field) => Ok(self.field(*field)),
            Meaning::Alias(expr, sort) => Ok((expr.clone(), *sort)),
            Meaning::Kept(id) => match self.types.of(*id) {
                [base] => Ok((Expr::Kept(*id), base.at(self.spec.kept[*id].is_list.into()))),
                _ => Err((span.error(format!("`{name}` holds tuples")))
                    .help("those serve for `len`, `count`, `in` and `from`")),
            },
            Meaning::Tuple(_) => Err(span
                .error(format!("`{name}` holds tuples"))
                .help("use the names inside the tuple, which are its columns")),
        }
    }

    fn undeclared(&self, name: &str, span: Span) -> Resolved<Typed> {
        let error = span.error(format!("unknown name `{name}`"));
        Err(match name {
            "true" | "false" => return Ok((Expr::number(name == "true"), Sort::TRUTH)),
            "i" => error.help("`i` is the index inside a list or a `repeat`; elsewhere write `all(… for i in 1..n)`"),
            "null" => error.help("it comes last, as in `1..9 or null`"),
            "int" | "long" | "integer" => error.help("write the range itself, as in `1..1e9`"),
            "float" | "double" | "real" => error.help("write the range with its places, as in `0.00..1.00`"),
            "string" | "str" | "text" | "word" => error.help("describe text by a pattern, as in `/[a-z]{1,50}/`"),
            _ => {
                let known = self.bindings.iter().rev().map(|binding| binding.name.as_str());
                let general = format!("declare it earlier, with `let {name}: 1..100` if the input does not print it");
                // Any single letter is one slip from any other, so only its case counts.
                error.help(general).suggest(name, known.filter(|known| name.len() > 1 || known.eq_ignore_ascii_case(name)))
            }
        })
    }

    /// A field as seen from the current group: its value, or its column if its block has ended.
    pub(super) fn field(&self, id: FieldId) -> Typed {
        let field = &self.spec.fields[id];
        let base = match field.format() {
            Some(Format::Places(places)) => Base::Number(places),
            Some(Format::Bool) => Base::Truth,
            None => Base::Text,
        };
        let mut path = self.spec.path(ROOT, field.group);
        path.retain(|&group| !self.spec.is_within(self.group, group));
        let Some((_, below)) = path.split_first() else {
            return (Expr::Field(id), base.at(0));
        };
        let depth = 1 + below
            .iter()
            .filter(|&&group| !self.spec.is_arm(group))
            .count();
        (Expr::Column(ColumnRef::whole(id, path)), base.at(depth))
    }
}
