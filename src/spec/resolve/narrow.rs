//! `--set n=1..8`: the same spec with a tighter range.

use super::sorts::{Base, rescale};
use super::{Resolved, Resolver};
use crate::spec::model::*;
use crate::spec::{Spec, SpecError, parse};

impl Spec {
    /// Narrows a range, as in `n=1..8` or `k=3`. For a list it is the elements' range, and for text
    /// the length; `len(a)=1..8` is the length of either. The result is never wider than this spec,
    /// and the two can be used on each other's inputs.
    pub fn narrow(&self, setting: &str) -> Result<Spec, SpecError> {
        narrow(self, setting).map_err(|error| error.within(setting))
    }
}

fn narrow(spec: &Spec, setting: &str) -> Resolved<Spec> {
    let (name, length, range) = parse::setting(setting)?;
    let mut resolver = Resolver::new(Spec {
        analysis: Default::default(),
        plan: Default::default(),
        ..spec.clone()
    });
    let (wanted, places) = resolver
        .ranges(std::slice::from_ref(&range))
        .map(|(mut all, places)| (all.remove(0), places))?;
    let mut spec = resolver.spec;
    let list = spec
        .groups
        .iter()
        .position(|group| group.name == name.text)
        .filter(|_| length);
    let named: Vec<FieldId> = (0..spec.fields.len())
        .filter(|&field| spec.fields[field].name == name.text)
        .collect();
    if named.is_empty() && list.is_none() {
        let known = spec
            .fields
            .iter()
            .filter(|field| field.visibility != Visibility::TreePlace)
            .map(|field| field.name.as_str());
        let error = name
            .span
            .error(format!("the spec has no value named `{}`", name.text));
        return Err(error
            .help(format!(
                "it has {}",
                known.clone().collect::<Vec<_>>().join(", ")
            ))
            .suggest(&name.text, known.filter(|_| name.text.len() > 1)));
    }
    let tighten = |bounds: &mut RangeExpr, own_places: u32| {
        if places > own_places {
            return Err(range
                .span()
                .error(format!("`{}` has fewer decimal places", name.text)));
        }
        let scaled = |end: &Expr| rescale((end.clone(), Base::Number(places).at(0)), own_places);
        let lo = Expr::extreme(Function::Max, bounds.lo.clone(), scaled(&wanted.lo));
        let hi = Expr::extreme(Function::Min, bounds.hi.clone(), scaled(&wanted.hi));
        if lo
            .constant()
            .zip(hi.constant())
            .is_some_and(|(lo, hi)| lo > hi)
        {
            return Err(range
                .span()
                .error(format!(
                    "this is outside the spec's range for `{}`",
                    name.text
                ))
                .help("a range can only be narrowed"));
        }
        *bounds = RangeExpr { lo, hi };
        Ok(())
    };
    // A count such as `n` must stay as it is, since the reader relies on it.
    let tighten_count = |count: &mut RangeExpr| match count.exact() {
        Some(_) => Err(name
            .span
            .error(format!(
                "the length of `{}` follows from the spec",
                name.text
            ))
            .help("narrow the number that counts it")),
        None => tighten(count, 0),
    };
    if let Some(list) = list {
        tighten_count(&mut spec.groups[list].count)?;
        return Ok(spec);
    }
    for id in named {
        let own_places = spec.fields[id].places();
        let field = &mut spec.fields[id];
        match &mut field.domain {
            Domain::Number { .. } if length => {
                return Err(name
                    .span
                    .error(format!("`{}` is neither a list nor text", name.text)));
            }
            Domain::Number { range: bounds, .. }
                if bounds.exact().is_some() && bounds.lo.constant().is_none() =>
            {
                return Err(name
                    .span
                    .error(format!("`{}` follows from other values", name.text))
                    .help("narrow those instead"));
            }
            Domain::Number { range: bounds, .. } => tighten(bounds, own_places)?,
            Domain::Text(Pattern {
                node: Node::Repeat(inner, count),
                ..
            }) if inner.width() == Some(1) => tighten_count(count)?,
            Domain::Text(_) => {
                let test = Expr::Call(Function::Len, vec![Expr::Field(id)]).within(wanted.clone());
                let (group, span) = (field.group, field.span);
                let mut resolver = Resolver::new(spec);
                resolver.add_condition(group, test, span);
                spec = resolver.spec;
            }
        }
    }
    Ok(spec)
}
