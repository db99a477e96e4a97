//! `keep` and `then`: the types of what is kept, and what each action takes for granted.

use super::sorts::{Base, Sort, mismatch, rescale};
use super::{Meaning, Resolved, Resolver};
use crate::spec::model::*;
use crate::spec::parse::syntax::{self, ActionForm, Range, Shape, Term};

const ACTIONS: [&str; 4] = ["add", "remove", "pop_first", "pop_last"];

/// An expression that may be a tuple or a list of tuples, and the type of each part.
pub(super) type Parts = (Expr, Vec<Sort>);

/// What the elements of each kept list are, by where its name stands in the source.
///
/// `keep bag = []` leaves that to the first `add` or search, which may come after a use. So a spec is
/// resolved again for as long as more of these are learnt.
#[derive(Default)]
pub(super) struct ElementTypes {
    known: Vec<(Span, Vec<Base>)>,
    /// Where each [`Kept`] of this round is declared.
    declared: Vec<Span>,
}

impl ElementTypes {
    /// Begins a round, and says how much is known.
    pub fn restart(&mut self) -> usize {
        self.declared.clear();
        self.known.len()
    }

    pub fn get(&self, id: KeptId) -> Option<&[Base]> {
        let known = self.known.iter().find(|known| known.0 == self.declared[id]);
        known.map(|known| &known.1[..])
    }

    /// Those of a list that nothing has been added to are numbers.
    pub fn of(&self, id: KeptId) -> &[Base] {
        self.get(id).unwrap_or(&[Base::Number(0)])
    }

    fn learn(&mut self, id: KeptId, parts: &[Sort]) {
        if self.get(id).is_none() {
            (self.known).push((self.declared[id], parts.iter().map(|it| it.base).collect()));
        }
    }
}

pub(super) fn keep(resolver: &mut Resolver, keep: &syntax::Action) -> Resolved<()> {
    let ActionForm::Assign(_, value) = &keep.form else {
        unreachable!("parsed as an assignment")
    };
    let (id, first) = (resolver.spec.kept.len(), whole(resolver, value)?);
    resolver.spec.kept.push(Kept {
        name: keep.name.text.clone(),
        group: resolver.group,
        is_list: first.as_ref().is_none_or(|(_, sorts)| sorts[0].depth > 0),
    });
    resolver.types.declared.push(keep.name.span);
    let change = Change::Set(new_value(resolver, id, first, value.span())?);
    resolver.bind(&keep.name, Meaning::Kept(id))?;
    emit(resolver, id, change, keep.span);
    Ok(())
}

pub(super) fn action(resolver: &mut Resolver, action: &syntax::Action) -> Resolved<()> {
    let (name, span) = (&action.name, action.span);
    let (id, change) = match &action.form {
        ActionForm::Call(arguments) => call(resolver, name, arguments, span)?,
        ActionForm::Assign(None, value) => {
            let (id, new) = (
                target(resolver, &name.text, name.span)?,
                whole(resolver, value)?,
            );
            (id, Change::Set(new_value(resolver, id, new, value.span())?))
        }
        ActionForm::Assign(Some(index), value) => {
            let id = list(resolver, &name.text, name.span)?;
            let index = resolver.whole_number(index)?;
            if value.hi.is_some() {
                return Err(mismatch(value.span(), "one value", Base::Number(0).at(1)));
            }
            (id, Change::SetAt(index, element(resolver, id, &value.lo)?))
        }
    };
    emit(resolver, id, change, span);
    Ok(())
}

fn call(
    resolver: &mut Resolver,
    name: &syntax::Name,
    arguments: &[Term],
    span: Span,
) -> Resolved<(KeptId, Change)> {
    if !ACTIONS.contains(&&*name.text) {
        let error = name.span.error(format!("unknown action `{}`", name.text));
        return Err(error.help(format!("there are {}, and `x = …`", ACTIONS.join(", "))));
    }
    let Shape::Name(first) = &*arguments[0].shape else {
        return Err(arguments[0].span.error("expected the name of a kept list"));
    };
    let id = list(resolver, first, arguments[0].span)?;
    let (pick, times) = match (&*name.text, &arguments[1..]) {
        ("add", [value]) => return Ok((id, Change::Add(element(resolver, id, value)?))),
        ("remove", [value, times @ ..]) if times.len() < 2 => {
            (Pick::Equal(element(resolver, id, value)?), times)
        }
        ("pop_first", times @ ([] | [_])) => (Pick::First, times),
        ("pop_last", times @ ([] | [_])) => (Pick::Last, times),
        _ => {
            let usage =
                "write `add(bag, x)`, `add(bag, (x, y))`, `remove(bag, x)` or `pop_first(bag)`";
            return Err(span
                .error(format!("`{}` does not take these arguments", name.text))
                .help(usage));
        }
    };
    let times = times
        .first()
        .map_or(Ok(Expr::number(1)), |it| resolver.whole_number(it))?;
    let at_least = |function, of| {
        Expr::binary(
            Operator::GreaterOrEqual,
            Expr::Call(function, of),
            times.clone(),
        )
    };
    let (test, lack) = match (&pick, times == Expr::number(1)) {
        (Pick::Equal(value), true) => (
            Expr::Call(Function::Member, vec![value.clone(), Expr::Kept(id)]),
            "has no such element",
        ),
        (Pick::Equal(value), false) => (
            at_least(Function::Count, vec![Expr::Kept(id), value.clone()]),
            "has too few such elements",
        ),
        (_, is_one) => (
            at_least(Function::Len, vec![Expr::Kept(id)]),
            if is_one { "is empty" } else { "is too short" },
        ),
    };
    resolver.require(test, span, format!("`{first}` {lack}"));
    Ok((id, Change::Remove(pick, times)))
}

fn emit(resolver: &mut Resolver, kept: KeptId, change: Change, span: Span) {
    resolver.emit(Item::Do(resolver.spec.actions.len()));
    let group = resolver.group;
    resolver.spec.actions.push(Action {
        kept,
        change,
        group,
        span,
    });
}

fn target(resolver: &mut Resolver, name: &str, span: Span) -> Resolved<KeptId> {
    match resolver.lookup(name).map(|binding| &binding.meaning) {
        Some(Meaning::Kept(id)) => Ok(*id),
        _ => Err(
            (span.error(format!("`{name}` is not kept, so it cannot change"))).help(format!(
                "declare it before the block, as in `keep {name} = []` or `keep {name} = 0`"
            )),
        ),
    }
}

fn list(resolver: &mut Resolver, name: &str, span: Span) -> Resolved<KeptId> {
    let id = target(resolver, name, span)?;
    let error = || {
        span.error(format!("`{name}` is not a list"))
            .help(format!("declare it as `keep {name} = []`"))
    };
    resolver.spec.kept[id]
        .is_list
        .then_some(id)
        .ok_or_else(error)
}

/// What stands after `=`. `lo..hi` is a list, and `None` is `[]`.
fn whole(resolver: &mut Resolver, value: &Range) -> Resolved<Option<Parts>> {
    match (&*value.lo.shape, &value.hi) {
        (_, Some(_)) => {
            let numbers = Expr::For(
                resolver.whole_range(value)?.into(),
                Expr::Variable(0).into(),
            );
            Ok(Some((numbers, vec![Base::Number(0).at(1)])))
        }
        (Shape::List(items), _) if items.is_empty() => Ok(None),
        // Python's forms would work element by element here, which nobody means.
        (Shape::Binary(operator, left, right), _)
            if [left, right]
                .iter()
                .any(|it| matches!(&*it.shape, Shape::List(items) if items.len() == 1)) =>
        {
            let error = value
                .span()
                .error("arithmetic neither repeats nor joins lists");
            Err(error.help(match operator {
                Operator::Multiply => "write `[0 for k in 1..n]`",
                _ => "append with `add(bag, x)`",
            }))
        }
        _ => parts(resolver, &value.lo).map(Some),
    }
}

fn new_value(
    resolver: &mut Resolver,
    id: KeptId,
    value: Option<Parts>,
    span: Span,
) -> Resolved<Expr> {
    let depth = usize::from(resolver.spec.kept[id].is_list);
    match value {
        None if depth == 1 => Ok(Expr::List(Vec::new())),
        None => Err(mismatch(span, "one value", Base::Number(0).at(1))),
        Some((_, sorts)) if depth == 0 && sorts.len() > 1 => {
            Err(span.error("only a list can hold tuples"))
        }
        Some(value) => {
            resolver.types.learn(id, &value.1);
            fitted(value, (resolver.types.of(id), depth), span)
        }
    }
}

/// A value for a kept list.
fn element(resolver: &mut Resolver, id: KeptId, term: &Term) -> Resolved<Expr> {
    let value = parts(resolver, term)?;
    resolver.types.learn(id, &value.1);
    fitted(value, (resolver.types.of(id), 0), term.span)
}

/// Checks that each part has the wanted type, and gives it the wanted places.
pub(super) fn fitted(
    (expr, sorts): Parts,
    (wanted, depth): (&[Base], usize),
    span: Span,
) -> Resolved<Expr> {
    let shape = |len: usize| {
        if len == 1 {
            "one value".to_owned()
        } else {
            format!("a tuple of {len}")
        }
    };
    if sorts.len() != wanted.len() {
        return Err(span.error(format!(
            "expected {}, but this is {}",
            shape(wanted.len()),
            shape(sorts.len())
        )));
    }
    let fit = |expr: Expr, sort: Sort, wanted: Base| {
        let (wanted, error) = (wanted.at(depth), || {
            mismatch(span, wanted.at(depth).describe(), sort)
        });
        match (sort.places(), wanted.places()) {
            _ if sort.depth != depth || wanted.base == Base::Truth && sort.base != Base::Truth => {
                Err(error())
            }
            (None, None) => Ok(expr),
            (Some(own), Some(places)) if own <= places => Ok(rescale((expr, sort), places)),
            (Some(_), Some(_)) => Err(span
                .error("this has more decimal places than what is kept")
                .help("the first value decides the places, as in `keep total = 0.00`")),
            _ => Err(error()),
        }
    };
    match expr {
        Expr::Tuple(parts) => {
            let all = parts.into_iter().zip(sorts).zip(wanted);
            all.map(|((part, sort), base)| fit(part, sort, *base))
                .collect::<Resolved<_>>()
                .map(Expr::Tuple)
        }
        _ if sorts.len() == 1 => fit(expr, sorts[0], wanted[0]),
        _ if depth == 1 && sorts.iter().map(|it| &it.base).eq(wanted) => Ok(expr),
        _ => Err(span.error("these tuples are of another type")),
    }
}

/// Like [`Resolver::term`], but this may be a tuple, or a list of them.
pub(super) fn parts(resolver: &mut Resolver, term: &Term) -> Resolved<Parts> {
    let typed = match &*term.shape {
        Shape::Tuple(terms) => terms
            .iter()
            .map(|it| resolver.term(it))
            .collect::<Resolved<_>>()?,
        Shape::Name(name)
            if let Some(Meaning::Kept(id)) = resolver.lookup(name).map(|it| &it.meaning) =>
        {
            let depth = usize::from(resolver.spec.kept[*id].is_list);
            return Ok((
                Expr::Kept(*id),
                resolver
                    .types
                    .of(*id)
                    .iter()
                    .map(|it| it.at(depth))
                    .collect(),
            ));
        }
        _ => resolver.columns(term)?,
    };
    let (mut exprs, sorts): (Vec<_>, Vec<_>) = typed.into_iter().unzip();
    if let Some(odd) = sorts.iter().find(|sort| sort.depth != sorts[0].depth) {
        return Err(mismatch(term.span, "single values or lists alike", *odd));
    }
    Ok((
        if exprs.len() == 1 {
            exprs.remove(0)
        } else {
            Expr::Tuple(exprs)
        },
        sorts,
    ))
}

/// The arguments of `value in list` or `count(list, value)`, if the list is kept or holds tuples.
pub(super) fn search(
    resolver: &mut Resolver,
    value: &Term,
    list: &Term,
) -> Resolved<Option<[Expr; 2]>> {
    let is_kept = |name: &str| matches!(resolver.lookup(name).map(|it| &it.meaning), Some(Meaning::Kept(id)) if resolver.spec.kept[*id].is_list);
    let is_tuple = matches!(*value.shape, Shape::Tuple(_));
    if !is_tuple && !matches!(&*list.shape, Shape::Name(name) if is_kept(name)) {
        return Ok(None);
    }
    let own = parts(resolver, value)?;
    if let (Expr::Kept(id), _) = parts(resolver, list)? {
        resolver.types.learn(id, &own.1);
    }
    let (whole, sorts) = parts(resolver, list)?;
    if sorts[0].depth == 0 {
        return Err(mismatch(list.span, "a list", sorts[0]));
    }
    if !is_tuple && own.1[0].depth > 0 {
        return Ok(None);
    }
    let bases: Vec<Base> = sorts.iter().map(|sort| sort.base).collect();
    Ok(Some([fitted(own, (&bases, 0), value.span)?, whole]))
}
