//! Gets rid of a fact's subscripts, where a predicate or the rows themselves say the same.

use crate::statement::compose::slots::Slots;
use crate::statement::formula::term::Term::{self, *};

pub fn restated(slots: &Slots, fact: &Term) -> Term {
    let fact = with_levels(slots, fact);
    let simpler = as_distinct(&fact)
        .or_else(|| as_order(&fact))
        .or_else(|| row_by_row(slots, &fact));
    simpler.unwrap_or(fact)
}

/// Makes `sum(x, levels)` of each sum, with the number of lists that it runs through.
fn with_levels(slots: &Slots, term: &Term) -> Term {
    term.replace(&|part| {
        let (sum @ ("sum" | "total"), [body]) = part.parts() else {
            return None;
        };
        let (id, picks) = body.picks().max_by_key(|it| slots[it.0].path.len())?;
        let marked = picks.iter().filter(|it| **it == Dots).count();
        let levels = if marked > 0 {
            marked
        } else {
            slots.running(id).max(1)
        };
        let innermost = std::iter::successors(Some(body), |it| {
            it.arguments().first().filter(|_| it.head() == "sum")
        })
        .last()?;
        Some(Term::call(
            sum,
            [innermost.without_picks(), Term::integer(levels as i128)],
        ))
    })
}

/// `a_i ≠ a_j`, `{u_i, v_i} ≠ {u_j, v_j}` and `x_i ≠ x_j or y_i ≠ y_j`.
fn as_distinct(fact: &Term) -> Option<Term> {
    match fact.parts() {
        ("or", [a, b]) => {
            let [a, b] = [as_distinct(a)?, as_distinct(b)?];
            let both = Term::call("tuple", a.arguments().iter().chain(b.arguments()).cloned());
            (a.head() == "distinct" && b.head() == "distinct")
                .then(|| Term::call("distinct", [both]))
        }
        ("!=", [a, b]) if a != b && fact.picks().all(|it| it.1.iter().any(Term::is_index)) => {
            let (bare, other) = (a.without_picks(), b.without_picks());
            if let [u, v] = bare.arguments()
                && (a.head() == "set" || other.arguments() == [v.clone(), u.clone()])
            {
                return Some(Term::call("simple", [u.clone(), v.clone()]));
            }
            // Only the subscripts in which the two sides differ run.
            let theirs = b.picks().next().filter(|_| bare == other)?.1;
            let marked = |own: &[Term]| {
                own.iter()
                    .zip(theirs)
                    .map(|(a, b)| if a == b { a.clone() } else { Dots })
                    .collect()
            };
            Some(Term::call("distinct", [a.with_picks(|_, own| marked(own))]))
        }
        _ => None,
    }
}

/// `a_i < a_{i+1}`, and `a_i < a_j` for `i < j`.
fn as_order(fact: &Term) -> Option<Term> {
    let [Slot(id, from), Slot(other, to)] = fact.order()? else {
        return None;
    };
    let ((from, a), (to, b)) = (from.last()?.without_offset(), to.last()?.without_offset());
    let are_neighbours = from == to && (a - b).abs() == 1;
    (id == other && from.is_index() && (are_neighbours || from != to && to.is_index()))
        .then_some(())?;
    let rises = if are_neighbours {
        a < b
    } else {
        from.head() < to.head()
    };
    let column = if rises {
        Term::slot(*id)
    } else {
        Term::call("neg", [Term::slot(*id)])
    };
    Some(Term::call(
        if fact.head() == "<" {
            "increasing"
        } else {
            "sorted"
        },
        [column],
    ))
}

/// A comparison that holds within each row has the row's number for an index that stands alone.
fn row_by_row(slots: &Slots, fact: &Term) -> Option<Term> {
    let picked: Vec<_> = fact.picks().filter(|it| !it.1.is_empty()).collect();
    let is_own_row = |&(id, own): &(usize, &[Term])| {
        let agrees = |&(other, theirs): &(usize, &[Term])| match other == id {
            true => own == theirs,
            false => {
                own.starts_with(theirs)
                    || theirs.starts_with(own)
                    || slots[id].path == slots[other].path
            }
        };
        let is_any = own.iter().all(Term::is_index) && own.windows(2).all(|it| it[0] != it[1]);
        is_any && !slots.is_letter(id, own) && picked.iter().all(agrees)
    };
    // Only a range, or a block, has a row's number.
    let is_in_list = fact
        .slots()
        .any(|id| slots[id].path.iter().any(|&it| !slots.groups[it].is_block));
    let lacks_row = fact.contains(Term::is_index) && fact.order().is_none() && is_in_list;
    (fact.is_fact() && !lacks_row && picked.iter().all(is_own_row)).then_some(())?;
    let row = |index: &Term| {
        let (id, own) = picked.iter().find(|it| it.1.contains(index))?;
        let from_end = own.iter().rev().position(|it| it == index)?;
        let group = *slots[*id].path.iter().nth_back(from_end)?;
        Some(Term::row(group).plus(slots.groups[group].first - 1))
    };
    let bare = fact.replace(&|part| match part {
        Slot(id, _) => Some(Term::slot(*id)),
        _ if part.is_aggregate() => Some(part.clone()),
        _ => row(part),
    });
    // `i - 1` with `i` from 2 is the row's number.
    let is_shifted_row =
        |part: &Term| matches!(part.parts().0, "+" | "-") && part.contains(|it| it.head() == "row");
    Some(bare.replace(&|part| is_shifted_row(part).then(|| part.plus(0))))
}
