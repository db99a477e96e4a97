//! `y: from bag` is an ordinary field, with the condition that it is in the list.

use super::sorts::{Base, mismatch};
use super::{Meaning, Resolved, Resolver, state};
use crate::spec::analysis::{Bounds, Interval};
use crate::spec::int::Int;
use crate::spec::limits::{MAX_EXPONENT, MAX_INPUT_BYTES};
use crate::spec::model::*;
use crate::spec::parse::syntax::{Name, Term};
use crate::spec::{Spec, Type};

/// How many names one element of the list takes.
pub(super) fn width(resolver: &mut Resolver, list: &Term) -> Resolved<usize> {
    Ok(state::parts(resolver, list)?.1.len())
}

/// Declares a field for each part of one element. Their ranges and patterns follow in [`complete`].
pub(super) fn declare(
    resolver: &mut Resolver,
    names: &[Name],
    list: &Term,
    span: Span,
) -> Resolved<Vec<(Type, Meaning)>> {
    let ((whole, sorts), source) = (
        state::parts(resolver, list)?,
        resolver.spec.source_of(list.span).to_owned(),
    );
    if sorts[0].depth == 0 {
        return Err(mismatch(list.span, "a list", sorts[0])
            .help("for a part of a text, write `where c in s`"));
    }
    if matches!(whole, Expr::Kept(id) if resolver.types.get(id).is_none()) {
        let error = list
            .span
            .error(format!("nothing is ever added to `{source}`"));
        return Err(error.help(format!("end a line with `then add({source}, x)`")));
    }
    if names.len() != sorts.len() {
        let error = span.error(format!(
            "each element of `{source}` has {} values",
            sorts.len()
        ));
        return Err(error.help(format!("give each a name, as in `u v: from {source}`")));
    }
    let first = if let Expr::Tuple(columns) = &whole {
        &columns[0]
    } else {
        &whole
    };
    let has_any = Expr::binary(
        Operator::GreaterOrEqual,
        Expr::Call(Function::Len, vec![first.clone()]),
        Expr::number(1),
    );
    resolver.require(has_any, span, format!("`{source}` is empty"));
    let (mut declared, mut fields) = (Vec::new(), Vec::new());
    for (name, sort) in names.iter().zip(sorts) {
        let far = Int::power_of_ten(2 * MAX_EXPONENT as u32);
        let range = RangeExpr::new(Expr::Number(-&far), Expr::Number(far));
        let (kind, domain) = match sort.base {
            Base::Text => (
                Type::Text,
                Domain::Text(Pattern::new(Node::Sequence(Vec::new()))),
            ),
            Base::Truth => (
                Type::Bool,
                Domain::Number {
                    range,
                    format: Format::Bool,
                },
            ),
            Base::Number(places) => (
                Type::number(places),
                Domain::Number {
                    range,
                    format: Format::Places(places),
                },
            ),
        };
        let field = resolver.add_field(&name.text, name.span.to(span), domain)?;
        declared.push((kind, Meaning::Field(field)));
        fields.push(field);
    }
    let picked = match fields[..] {
        [field] => Expr::Field(field),
        _ => Expr::Tuple(fields.iter().map(|&field| Expr::Field(field)).collect()),
    };
    let test = Expr::Call(Function::Member, vec![picked, whole]);
    let condition = resolver.require(test, span, format!("`{source}` has no such element"));
    (fields.iter()).for_each(|&field| resolver.spec.fields[field].source = Some(condition));
    Ok(declared)
}

/// The expressions that the values of a picked field come from.
pub(super) fn origins(spec: &Spec, field: FieldId) -> Vec<&Expr> {
    let Some(Expr::Call(_, of)) = spec.fields[field]
        .source
        .map(|id| &spec.conditions[id].test)
    else {
        return Vec::new();
    };
    let part = field - of[0].fields()[0];
    let (mut origins, mut waiting, mut seen) = (Vec::new(), vec![&of[1]], Vec::new());
    while let Some(expr) = waiting.pop() {
        match expr {
            Expr::Tuple(parts) => origins.extend(parts.get(part)),
            Expr::List(items) => origins.extend(items),
            Expr::Kept(id) if spec.kept[*id].is_list && !seen.contains(id) => {
                seen.push(*id);
                let changes = spec.actions.iter().filter(|it| it.kept == *id);
                waiting.extend(changes.filter_map(|action| match &action.change {
                    Change::Set(value) | Change::SetAt(_, value) | Change::Add(value) => {
                        Some(value)
                    }
                    Change::Remove(..) => None,
                }));
            }
            Expr::Kept(id) if spec.kept[*id].is_list => {}
            _ => origins.push(expr),
        }
    }
    origins
}

/// Gives each picked field a range or a pattern that holds whatever its list may.
pub(super) fn complete(spec: &mut Spec) {
    let picked: Vec<FieldId> = (0..spec.fields.len())
        .filter(|&it| spec.fields[it].source.is_some())
        .collect();
    for &id in &picked {
        let origins = origins(spec, id);
        let domain = match spec.fields[id].format() {
            Some(format) => {
                let all = origins.iter().map(|it| Bounds::at_start(spec).of(it));
                let all = all.reduce(Interval::join).unwrap_or(Interval::MAYBE);
                if !all.is_bounded() {
                    continue;
                }
                // It must stay a choice, even where there is but one value to be had.
                let range =
                    RangeExpr::new(Expr::number(all.lo), Expr::number(all.hi.max(all.lo + 1)));
                Domain::Number { range, format }
            }
            None => Domain::Text(text_pattern(spec, &origins)),
        };
        spec.fields[id].domain = domain;
    }
}

fn text_pattern(spec: &Spec, origins: &[&Expr]) -> Pattern {
    let is_declared = |field: FieldId| spec.fields[field].source.is_none();
    let (mut letters, mut longest) = (Vec::new(), 0);
    let mut add = |text: &Expr| match text {
        Expr::Text(text) => {
            letters.extend(text.chars().map(|c| (c, c)));
            longest = longest.max(text.chars().count() as i128);
        }
        Expr::Call(Function::Str, _) => {
            letters.extend([('0', '9'), ('-', '-')]);
            longest = longest.max(2 * MAX_EXPONENT as i128);
        }
        Expr::Field(field) | Expr::Column(ColumnRef { field, .. }) => {
            let pattern = spec.fields[*field].pattern();
            letters.extend(pattern.iter().flat_map(|it| it.alphabet.ranges()));
            longest = longest.max(pattern.map_or(0, |_| Bounds::at_start(spec).field(*field).hi));
        }
        _ => {}
    };
    let is_plain = |it: &&Expr| match it {
        Expr::Field(field) | Expr::Column(ColumnRef { field, .. }) => is_declared(*field),
        _ => matches!(it, Expr::Text(_)),
    };
    origins.iter().for_each(|it| it.walk(&mut add));
    // What has passed through other lists or picks may be any text of the spec.
    if !origins.iter().all(is_plain) {
        (0..spec.fields.len())
            .filter(|&it| is_declared(it))
            .for_each(|it| add(&Expr::Field(it)));
        for action in &spec.actions {
            if let Change::Set(value) | Change::SetAt(_, value) | Change::Add(value) =
                &action.change
            {
                value.walk(&mut add);
            }
        }
    }
    letters.extend(letters.is_empty().then_some(('a', 'a')));
    let count = RangeExpr::of_numbers(0, longest.clamp(1, MAX_INPUT_BYTES as i128) as i64);
    Pattern::new(Node::Repeat(Node::Class(Class::new(letters)).into(), count))
}
