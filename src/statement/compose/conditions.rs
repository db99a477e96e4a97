//! Facts that no range can hold: what they are in the spec's terms, and in which block they stand.

use super::slots::{Slots, Sort};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::is_index;
use crate::statement::sentence::kind;

/// A fact that can be written, and the groups that it stands in.
pub struct Condition {
    pub term: Term,
    pub scope: Vec<usize>,
}

/// Whether the term says something of subscripts alone, as `1 ≤ i < j ≤ n` does.
pub fn is_about_indices(slots: &Slots, fact: &Term) -> bool {
    let is_single = |id: usize| {
        slots.all[id]
            .path
            .iter()
            .all(|&it| slots.groups[it].is_block)
            && slots.all[id]
                .names
                .iter()
                .all(|it| !matches!(it, Name(_, own) if own.contains(&Dots)))
    };
    let has_picks = fact
        .all()
        .iter()
        .any(|it| matches!(it, Slot(_, picks) if !picks.is_empty()));
    fact.names().any(is_index)
        && (fact.slots().all(is_single) && !has_picks
            || fact.parts().1.first().is_some_and(is_index)
                && fact.slots().all(|it| slots.all[it].path.len() < 2))
}

fn picks(term: &Term) -> impl Iterator<Item = (usize, &[Term])> {
    term.all().into_iter().filter_map(|it| match it {
        Slot(id, picks) => Some((*id, &picks[..])),
        _ => None,
    })
}

pub fn without_picks(term: &Term) -> Term {
    term.replace(&|part| match part {
        Slot(id, _) => Some(Slot(*id, Vec::new())),
        _ => None,
    })
}

/// Restates the usual ways to say that values differ or are in order. A fact that holds row by row
/// loses its subscripts, and has the row's number for an index that stands alone.
pub fn simplified(slots: &Slots, fact: &Term) -> Term {
    let fact = &with_levels(slots, fact);
    let [first, second] = [0, 1].map(|it| fact.parts().1.get(it));
    let is_mirrored = |a: &Term, b: &Term| {
        a != b
            && without_picks(a) == without_picks(b)
            && picks(a).chain(picks(b)).all(|it| it.1.iter().any(is_index))
    };
    match (kind(fact), first, second) {
        ("!=", Some(a), Some(b)) if is_mirrored(a, b) && kind(a) != "set" => {
            // Only the subscripts in which the two sides differ run.
            let others = picks(b).next().map_or(&[][..], |it| it.1);
            let mark = |own: &[Term]| {
                own.iter()
                    .zip(others)
                    .map(|(a, b)| if a == b { a.clone() } else { Dots })
                    .collect()
            };
            return Term::call(
                "distinct",
                [a.replace(&|it| {
                    if let Slot(id, own) = it {
                        Some(Slot(*id, mark(own)))
                    } else {
                        None
                    }
                })],
            );
        }
        ("!=", Some(a), Some(b))
            if let [u, v] = without_picks(a).parts().1
                && (kind(a) == "set" || without_picks(b).parts().1 == [v.clone(), u.clone()])
                && picks(a).all(|it| !it.1.is_empty()) =>
        {
            return Term::call("simple", [u.clone(), v.clone()]);
        }
        ("or", Some(a), Some(b))
            if let ([("distinct", [a]), ("distinct", [b])], _) = (
                [&simplified(slots, a), &simplified(slots, b)].map(Term::parts),
                (),
            ) =>
        {
            return Term::call("distinct", [Term::call("tuple", [a.clone(), b.clone()])]);
        }
        ("<" | "<=", Some(a @ Slot(id, from)), Some(Slot(other, to)))
            if id == other
                && let ([.., from], [.., to]) = (&from[..], &to[..])
                && from != to
                && from.without_offset().0.names().all(is_index)
                && from.names().any(is_index) =>
        {
            let ((from, a_offset), (to, b_offset)) = (from.without_offset(), to.without_offset());
            let rises = if from == to {
                a_offset < b_offset
            } else {
                kind(from) < kind(to)
            };
            let column = if rises {
                without_picks(a)
            } else {
                Term::call("neg", [without_picks(a)])
            };
            if from != to || (a_offset - b_offset).abs() == 1 {
                return Term::call(
                    if kind(fact) == "<" {
                        "increasing"
                    } else {
                        "sorted"
                    },
                    [column],
                );
            }
        }
        _ => {}
    }
    let all: Vec<_> = picks(fact).filter(|it| !it.1.is_empty()).collect();
    let is_row_by_row = all.iter().all(|&(id, own)| {
        let agrees = |&(other, theirs): &(usize, &[Term])| {
            if other == id {
                own == theirs
            } else {
                own.starts_with(theirs)
                    || theirs.starts_with(own)
                    || slots.all[id].path == slots.all[other].path
            }
        };
        own.iter().all(is_index)
            && own.windows(2).all(|it| it[0] != it[1])
            && all.iter().all(agrees)
            && !is_letter(slots, id, own)
    });
    // Only a range, or a block, has a row's number.
    let needs_row = fact.names().any(is_index)
        && !matches!(kind(fact), "<" | "<=")
        && fact.slots().any(|id| {
            slots.all[id]
                .path
                .iter()
                .any(|&it| !slots.groups[it].is_block)
        });
    if !is_row_by_row || needs_row || !fact.is_fact() {
        return fact.clone();
    }
    let row = |index: &Term| {
        let (id, own) = all.iter().find(|it| it.1.contains(index))?;
        let path = &slots.all[*id].path;
        let group = *path
            .get((path.len() + own.iter().position(|it| it == index)?).checked_sub(own.len())?)?;
        Some(Term::call("row", [Term::integer(group as i128)]).plus(slots.groups[group].first - 1))
    };
    let bare = fact.replace(&|part| match part.parts() {
        ("sum" | "total", _) => Some(part.clone()),
        _ if let Slot(id, _) = part => Some(Slot(*id, Vec::new())),
        _ => row(part),
    });
    // `i - 1` with `i` from 2 is the row's number.
    bare.replace(&|part| {
        matches!(part.parts().0, "+" | "-")
            .then(|| part.plus(0))
            .filter(|it| it.all().iter().any(|it| kind(it) == "row"))
    })
}

/// Makes `sum(x, levels)` of each sum, with the number of lists that it runs through.
fn with_levels(slots: &Slots, term: &Term) -> Term {
    term.replace(&|part| {
        let (sum @ ("sum" | "total"), [body]) = part.parts() else {
            return None;
        };
        let (id, own) = picks(body).max_by_key(|it| slots.all[it.0].path.len())?;
        let marked = own.iter().filter(|it| **it == Dots).count();
        let levels = if marked > 0 {
            marked
        } else {
            running(slots, id).max(1)
        };
        let mut body = body;
        while let ("sum", [inner]) = body.parts() {
            body = inner;
        }
        Some(Term::call(
            sum,
            [without_picks(body), Term::integer(levels as i128)],
        ))
    })
}

/// Whether the last pick is of a letter in a text.
pub fn is_letter(slots: &Slots, id: usize, picks: &[Term]) -> bool {
    slots.all[id].is_text() && picks.len() > running(slots, id)
}

/// How many subscripts run in the statement's name for a slot.
pub fn running(slots: &Slots, id: usize) -> usize {
    let slot = &slots.all[id];
    let declared = slot.names.first().map_or(0, |name| {
        if let Name(_, own) = name {
            own.iter().filter(|it| **it == Dots).count()
        } else {
            0
        }
    });
    let is_cases = |group: &&usize| {
        slot.path.first() == Some(group)
            && slots.all.iter().any(|it| {
                it.path.len() > 1
                    && it.path[0] == **group
                    && it.path.iter().all(|&it| slots.groups[it].word.is_none())
            })
    };
    declared.max(
        slot.path
            .iter()
            .filter(|it| slots.groups[**it].word.is_none() && !is_cases(it))
            .count(),
    )
}

/// The groups around a slot, less the innermost `levels` and the alternatives among them.
fn outside(slots: &Slots, id: usize, mut levels: usize) -> Vec<usize> {
    let mut path = slots.all[id].path.clone();
    while levels > 0
        && let Some(group) = path.pop()
    {
        levels -= usize::from(slots.groups[group].word.is_none());
    }
    path
}

/// For each slot in the term, the groups that must be open where it stands.
fn scopes(slots: &Slots, term: &Term) -> Vec<Vec<usize>> {
    let deepest = picks(term).max_by_key(|it| slots.all[it.0].path.len());
    match (term, kind(term), deepest) {
        (_, "total", _) => vec![Vec::new()],
        (_, "sum", Some((id, _))) => vec![outside(
            slots,
            id,
            term.parts().1.get(1).and_then(Term::small).unwrap_or(1) as usize,
        )],
        (
            _,
            "distinct" | "sorted" | "increasing" | "flat" | "tree" | "simple" | "connected"
            | "acyclic" | "rooted" | "sort" | "count" | "least" | "greatest" | "occurs",
            Some((id, own)),
        ) if !matches!(term.parts().1, [list] if kind(list) == "list") => {
            let levels = if kind(term) == "count" || term.all().iter().any(|it| kind(it) == "flat")
            {
                running(slots, id).max(own.len())
            } else {
                1
            };
            let is_of_letters = slots.all[id].is_text()
                && running(slots, id) == 0
                && !term.all().iter().any(|it| kind(it) == "len");
            vec![outside(
                slots,
                id,
                if is_of_letters { 0 } else { levels.max(1) },
            )]
        }
        (Slot(id, own), ..) => vec![outside(slots, *id, own.len().min(running(slots, *id)))],
        _ => term
            .parts()
            .1
            .iter()
            .flat_map(|it| scopes(slots, it))
            .collect(),
    }
}

pub fn condition(slots: &Slots, fact: &Term) -> Option<Condition> {
    let fact = predicate(slots, fact)?;
    let all = scopes(slots, &fact);
    let is_whole = fact
        .all()
        .iter()
        .any(|it| matches!(kind(it), "sum" | "total" | "count" | "least" | "greatest"));
    let longest = all.iter().max_by_key(|it| it.len())?;
    let shared = |other: &Vec<usize>| {
        if longest.starts_with(other) && !is_whole {
            longest.len()
        } else {
            longest
                .iter()
                .zip(other)
                .take_while(|it| it.0 == it.1)
                .count()
        }
    };
    let scope: Vec<usize> = longest[..all.iter().map(shared).min()?]
        .iter()
        .copied()
        .take_while(|&it| slots.groups[it].is_block)
        .collect();
    let term = quantified(slots, &over_columns(slots, &fact, &scope), &scope)?;
    // What holds for each row of a list cannot be said of its whole column.
    let is_inner = longest.len() > scope.len()
        && (is_whole || !fact.is_fact() || fact.all().iter().any(|it| kind(it) == "at"));
    let first = term.slots().next();
    let term = match first.filter(|_| {
        is_inner
            && all
                .iter()
                .all(|it| it == longest || it.len() <= scope.len())
    }) {
        Some(id)
            if longest.len() == scope.len() + 1
                && term
                    .slots()
                    .all(|it| it == id || slots.all[it].path.len() <= scope.len()) =>
        {
            let (column, row) = (Slot(id, Vec::new()), Term::name("row"));
            Term::call(
                "all",
                [Term::call(
                    "for",
                    [term.substitute(&column, &row), row, column],
                )],
            )
        }
        Some(_) => return None,
        None => term,
    };
    let is_open = term.all().iter().all(|it| {
        it.parts().0 != "row" || scope.last().map(|&it| it as i128) == it.parts().1[0].small()
    });
    is_open.then_some(Condition { term, scope })
}

/// The statement's predicates in the spec's words.
fn predicate(slots: &Slots, fact: &Term) -> Option<Term> {
    let is_column = |id: usize| running(slots, id) > 0;
    Some(match fact.parts() {
        ("implies", [premise, then]) => {
            Term::call("or", [Term::call("not", [premise.clone()]), then.clone()])
        }
        ("unpadded", [text @ Slot(id, _)]) => {
            let first = Term::call(
                "!=",
                [
                    Term::call("at", [without_picks(text), Term::integer(1)]),
                    Text("0".to_owned()),
                ],
            );
            let is_zero = slots.all[*id]
                .seen
                .iter()
                .any(|it| it == "0")
                .then(|| Term::call("==", [without_picks(text), Text("0".to_owned())]));
            is_zero.map_or(first.clone(), |it| Term::call("or", [first, it]))
        }
        ("palindrome", [text]) => {
            Term::call("==", [text.clone(), Term::call("reversed", [text.clone()])])
        }
        ("rearranges", [a, b]) => Term::call(
            "==",
            [a, b].map(|it| Term::call("sort", [without_picks(it)])),
        ),
        ("search", [values]) => Term::call(
            "increasing",
            [Term::call("inorder", [without_picks(values)])],
        ),
        ("!=", [a, b]) if kind(a) == "tuple" && kind(b) == "tuple" => Term::call(
            "or",
            a.parts()
                .1
                .iter()
                .zip(b.parts().1)
                .map(|(a, b)| Term::call("!=", [a.clone(), b.clone()])),
        ),
        // Two lists, and any two of their rows.
        (relation @ ("!=" | "<" | "<="), [a @ Slot(one, from), b @ Slot(other, to)])
            if one != other
                && from.len() == 1
                && to.len() == 1
                && from != to
                && is_index(&from[0])
                && is_index(&to[0]) =>
        {
            match relation {
                "!=" if one < other => Term::call("outside", [b, a].map(without_picks)),
                "!=" => Term::call("outside", [a, b].map(without_picks)),
                _ => Term::call(
                    relation,
                    [
                        Term::call("greatest", [without_picks(a)]),
                        Term::call("least", [without_picks(b)]),
                    ],
                ),
            }
        }
        (order @ ("distinct" | "sorted" | "increasing"), [of]) => {
            let bare = without_picks(of);
            let parts = if matches!(kind(of), "tuple" | "list") {
                bare.parts().1
            } else {
                std::slice::from_ref(&bare)
            };
            let id = of.slots().next()?;
            let is_one_row = of
                .slots()
                .all(|it| slots.all[it].path == slots.all[id].path);
            match kind(of) {
                "list" | "tuple"
                    if !of.slots().all(is_column)
                        || kind(of) == "list"
                            && is_one_row
                            && slots.groups[*slots.all[id].path.last()?].is_block =>
                {
                    match parts {
                        [_, _] if order == "distinct" => Term::call("!=", parts.to_vec()),
                        _ => Term::call(order, [Term::call("list", parts.to_vec())]),
                    }
                }
                "list" => Term::call(
                    "and",
                    parts.iter().map(|it| Term::call(order, [it.clone()])),
                ),
                _ if !is_column(id) && !slots.all[id].is_text() => return None,
                _ if order == "distinct"
                    && running(slots, id) > 1
                    && parts.len() == 1
                    && picks(of).all(|it| it.1.iter().filter(|it| **it == Dots).count() != 1) =>
                {
                    Term::call(order, [Term::call("flat", [bare.clone()])])
                }
                _ => Term::call(order, parts.to_vec()),
            }
        }
        ("in", [value, set])
            if kind(set) == "array"
                && let [lo, hi] = set.parts().1 =>
        {
            Term::call(
                "in",
                [value.clone(), Term::call("range", [lo.clone(), hi.clone()])],
            )
        }
        _ => fact.clone(),
    })
}

/// Spells out what a column does not do element by element.
fn over_columns(slots: &Slots, term: &Term, scope: &[usize]) -> Term {
    let text_column = |term: &Term| {
        term.all().into_iter().find_map(|it| match it.parts() {
            ("len", [text @ Slot(id, _)]) if !scope.starts_with(&slots.all[*id].path) => {
                Some(text.clone())
            }
            _ => None,
        })
    };
    let each = |body: &Term, column: Term| {
        let (id, name) = (column.slots().next().unwrap_or(0), Term::name("each"));
        let whole = without_picks(&column);
        let whole = if outside(slots, id, 1).len() > scope.len() {
            Term::call("flat", [whole])
        } else {
            whole
        };
        Term::call("for", [body.substitute(&column, &name), name, whole])
    };
    let summed = term.replace(&|part| match part.parts() {
        ("sum" | "total", [body, ..]) => {
            let body = without_picks(body);
            // A length that has a name is summed by that name.
            let body = body.replace(&|it| {
                it.slots()
                    .next()
                    .filter(|&id| slots.quantity(id) == *it && it.parts().0 == "len")
                    .and_then(|id| {
                        slots.all[id].stated[0]
                            .iter()
                            .find(|it| {
                                slots.all[id].stated[1].contains(it)
                                    && it
                                        .slots()
                                        .all(|other| slots.all[other].path == slots.all[id].path)
                                    && it.slots().next().is_some()
                            })
                            .cloned()
                    })
            });
            Some(Term::call(
                "sum",
                [text_column(&body).map_or(body.clone(), |column| each(&body, column))],
            ))
        }
        ("least" | "greatest", [of]) => Some(Term::call(
            if kind(part) == "least" { "min" } else { "max" },
            [of.clone()],
        )),
        ("count", [of, value]) => Some(Term::call("count", [without_picks(of), value.clone()])),
        ("occurs", [of]) => Some(Term::call("len", [of.clone()])),
        _ => None,
    });
    let is_loose = !term
        .all()
        .iter()
        .any(|it| matches!(kind(it), "sum" | "total" | "occurs"));
    match text_column(&summed).filter(|_| is_loose) {
        Some(column) => Term::call("all", [each(&summed, column)]),
        None => summed,
    }
}

/// Counts each pick from 1, and lets each index run over all the rows in which the fact has a meaning.
fn quantified(slots: &Slots, term: &Term, scope: &[usize]) -> Option<Term> {
    let group = |id: usize, place: usize| {
        slots.all[id]
            .path
            .iter()
            .skip(scope.len())
            .filter(|&&it| slots.groups[it].word.is_none())
            .nth(place)
            .map(|&it| &slots.groups[it])
    };
    let first = |id: usize, place: usize| {
        group(id, place).map_or(i128::from(!slots.is_function), |it| it.first)
    };
    let mut loops: Vec<(&Term, Term, [i128; 2])> = Vec::new();
    for (id, own) in picks(term) {
        for (place, pick) in own
            .iter()
            .enumerate()
            .filter(|it| it.1.names().next().is_some())
        {
            let (index, offset) = Some(pick.without_offset()).filter(|it| is_index(it.0))?;
            let count = group(id, place).map_or_else(
                || {
                    slots.all[id].range[1]
                        .clone()
                        .filter(|it| Some(it) == slots.all[id].range[0].as_ref())
                },
                |it| Some(it.count.clone()),
            );
            let count = count.or_else(|| (place == 0).then(|| slots.quantity(id)))?;
            let start = first(id, place) - offset;
            match loops.iter_mut().find(|it| it.0 == index) {
                Some((_, _, ends)) => *ends = [ends[0].max(start), ends[1].min(start)],
                None => loops.push((index, count, [start; 2])),
            }
        }
    }
    // Two indices in one list come with a premise, which is not known here.
    let is_pairwise = loops.len() > picks(term).map(|it| it.1.len()).max().unwrap_or(0);
    let is_free = |name: &Term| kind(name) != "each" && loops.iter().all(|it| it.0 != name);
    (!is_pairwise
        && !term.names().any(is_free)
        && term.slots().all(|it| {
            !matches!(slots.all[it].sort, Sort::Rows(_)) || slots.all[it].path.len() <= scope.len()
        }))
    .then_some(())?;
    let body = term.replace(&|part| match part {
        Slot(id, own) => Some(Slot(
            *id,
            own.iter()
                .enumerate()
                .map(|(place, it)| it.plus(1 - first(*id, place)))
                .collect(),
        )),
        _ => None,
    });
    let looped = loops.iter().fold(body, |body, (index, count, [from, to])| {
        Term::call(
            "for",
            [
                body,
                (*index).clone(),
                Term::call("range", [Term::integer(*from), count.plus(to - 1)]),
            ],
        )
    });
    Some(if loops.is_empty() {
        looped
    } else {
        Term::call("all", [looped])
    })
}
