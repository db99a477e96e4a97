//! Writes the loops that a statement leaves to its subscripts.

use super::scope::outside;
use crate::statement::compose::slots::{Slots, Sort};
use crate::statement::formula::term::Term::{self, *};

/// The variable of a loop over a column's elements.
pub const EACH: &str = "each";

fn each_of(body: Term, name: &Term, values: Term) -> Term {
    Term::call("for", [body, name.clone(), values])
}

/// Spells out what a column does not do element by element, such as having a length.
pub fn spelt_out(slots: &Slots, term: &Term, scope: &[usize]) -> Term {
    let spelt = term.replace(&|part| match part.parts() {
        ("sum" | "total", [body, ..]) => {
            let body = by_length_names(slots, &body.without_picks());
            Some(Term::call(
                "sum",
                [over_lengths(slots, &body, scope).unwrap_or(body)],
            ))
        }
        ("least", [of]) => Some(Term::call("min", [of.clone()])),
        ("greatest", [of]) => Some(Term::call("max", [of.clone()])),
        ("count", [equal]) if let ("==", sides) = equal.parts() => {
            Some(Term::call("count", sides.iter().map(Term::without_picks)))
        }
        ("count", parts) => Some(Term::call("count", parts.iter().map(Term::without_picks))),
        ("column", [of @ Slot(id, _)]) => Some(flat(slots, *id, of.clone(), scope)),
        ("occurs", [of]) => Some(Term::call("len", [of.clone()])),
        _ => None,
    });
    let is_loose = !term.contains(|it| matches!(it.head(), "sum" | "total" | "occurs" | "at"));
    match over_lengths(slots, &spelt, scope).filter(|_| is_loose) {
        Some(each) => Term::call("all", [each]),
        None => spelt,
    }
}

/// A length that has a name is summed by that name.
fn by_length_names(slots: &Slots, term: &Term) -> Term {
    term.replace(&|part| {
        let text = &slots[slots.measured(part).filter(|&it| slots[it].is_text())?];
        let is_beside = |it: &&Term| {
            it.constant().is_none() && it.slots().all(|other| slots[other].path == text.path)
        };
        text.stated_values().find(is_beside).cloned()
    })
}

/// The term for each text or inner list of a column, if it has the length of one.
fn over_lengths(slots: &Slots, term: &Term, scope: &[usize]) -> Option<Term> {
    let name = Term::name(EACH);
    term.all().into_iter().find_map(|part| {
        let (id, column) = match (part, part.parts()) {
            (_, ("len", [Slot(id, _)])) => (*id, *id),
            (Slot(id, _), _) if let Sort::Rows(group) = slots[*id].sort => (
                *id,
                slots
                    .ids()
                    .find(|&it| slots[it].path.last() == Some(&group))?,
            ),
            _ => return None,
        };
        let body = term.substitute(part, &Term::call("len", [name.clone()]));
        (!scope.starts_with(&slots[id].path))
            .then(|| each_of(body, &name, flat(slots, id, Term::slot(column), scope)))
    })
}

/// All of a slot's values as one list, however deep it lies below the scope.
fn flat(slots: &Slots, id: usize, column: Term, scope: &[usize]) -> Term {
    if outside(slots, id, 1).len() > scope.len() {
        Term::call("flat", [column])
    } else {
        column
    }
}

/// The term for each row of the one column that it has below the scope.
pub fn for_each_row(slots: &Slots, term: &Term, scope: &[usize]) -> Option<Term> {
    let mut below = term
        .slots()
        .filter(|&it| slots[it].path.len() > scope.len());
    let id = below.next()?;
    let (column, row) = (Term::slot(id), Term::name("row"));
    below.all(|it| it == id).then(|| {
        Term::call(
            "all",
            [each_of(term.substitute(&column, &row), &row, column)],
        )
    })
}

/// An index, and the rows in which all subscripts that have it are in range.
struct Loop<'a> {
    index: &'a Term,
    count: Term,
    /// The greatest and the least index at which one of them is at its first row.
    starts: [i128; 2],
}

/// Counts each pick from 1, and lets each index run over all the rows in which the fact has a meaning.
pub fn with_loops(slots: &Slots, term: &Term, scope: &[usize]) -> Option<Term> {
    let group = |id: usize, place: usize| {
        let below = slots[id]
            .path
            .iter()
            .skip(scope.len())
            .map(|&it| &slots.groups[it]);
        below.filter(|it| it.word.is_none()).nth(place)
    };
    // A function's text counts its letters from 0.
    let first = |id: usize, place: usize| {
        group(id, place).map_or(i128::from(!slots.is_function), |it| it.first)
    };
    let mut loops: Vec<Loop> = Vec::new();
    for (id, picks) in term.picks() {
        for (place, pick) in picks
            .iter()
            .enumerate()
            .filter(|it| it.1.names().next().is_some())
        {
            let (index, offset) = Some(pick.without_offset()).filter(|it| it.0.is_index())?;
            let count = group(id, place)
                .map(|it| &it.count)
                .or(slots[id].exact())
                .cloned();
            let count = count.or_else(|| (place == 0).then(|| slots.quantity(id)))?;
            let start = first(id, place) - offset;
            match loops.iter_mut().find(|it| it.index == index) {
                Some(Loop { starts, .. }) => *starts = [starts[0].max(start), starts[1].min(start)],
                None => loops.push(Loop {
                    index,
                    count,
                    starts: [start; 2],
                }),
            }
        }
    }
    // Two indices in one list come with a premise, which is not known here.
    let is_pairwise = loops.len() > term.picks().map(|it| it.1.len()).max().unwrap_or(0);
    let has_free_name = term
        .names()
        .any(|name| name.head() != EACH && loops.iter().all(|it| it.index != name));
    (!is_pairwise && !has_free_name).then_some(())?;
    let body = term.with_picks(|id, picks| {
        picks
            .iter()
            .enumerate()
            .map(|(place, it)| it.plus(1 - first(id, place)))
            .collect()
    });
    let looped = loops.iter().fold(
        body,
        |body,
         Loop {
             index,
             count,
             starts,
         }| {
            each_of(
                body,
                index,
                Term::call(
                    "range",
                    [Term::integer(starts[0]), count.plus(starts[1] - 1)],
                ),
            )
        },
    );
    Some(if loops.is_empty() {
        looped
    } else {
        Term::call("all", [looped])
    })
}
