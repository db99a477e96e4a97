//! The statement's predicates in the spec's words.

use super::columns::EACH;
use crate::statement::compose::slots::Slots;
use crate::statement::formula::term::Term::{self, *};

/// `None` if the predicate cannot be about what it names.
pub fn in_spec_words(slots: &Slots, fact: &Term) -> Option<Term> {
    let of = |function: &str, list: &Term| Term::call(function, [list.without_picks()]);
    Some(match fact.parts() {
        _ if fact.contains(|it| counts_letters(slots, it)) => return None,
        ("implies", [premise, then]) => {
            let otherwise = match premise.parts() {
                ("==", sides) => Term::call("!=", sides.to_vec()),
                _ => Term::call("not", [premise.clone()]),
            };
            Term::call("or", [otherwise, then.clone()])
        }
        ("unpadded", [Slot(id, _)]) => {
            let (text, zero) = (Term::slot(*id), Text("0".to_owned()));
            let mut ways = vec![Term::call(
                "!=",
                [
                    Term::call("at", [text.clone(), Term::integer(1)]),
                    zero.clone(),
                ],
            )];
            ways.extend(
                slots[*id]
                    .seen
                    .iter()
                    .any(|it| it == "0")
                    .then(|| Term::call("==", [text, zero])),
            );
            Term::one_or("or", ways)
        }
        ("lacks", [text @ Slot(id, _), part @ Text(_)]) => {
            let text = if slots[*id].is_text() {
                text.without_picks()
            } else {
                of("str", text)
            };
            Term::call("outside", [part.clone(), text])
        }
        ("covers", [list, values]) => {
            let ends = values
                .all()
                .into_iter()
                .find(|it| matches!(it.parts().0, "array" | "range"))?;
            let (each, column) = (Term::name(EACH), of("column", list));
            let occurs = Term::call("in", [each.clone(), column]);
            Term::call(
                "all",
                [Term::call(
                    "for",
                    [occurs, each, Term::call("range", ends.arguments().to_vec())],
                )],
            )
        }
        ("palindrome", [text]) => {
            Term::call("==", [text.clone(), Term::call("reversed", [text.clone()])])
        }
        ("rearranges", [a, b]) => Term::call("==", [of("sort", a), of("sort", b)]),
        ("search", [values]) => Term::call("increasing", [of("inorder", values)]),
        ("!=", [a, b]) if a.head() == "tuple" && b.head() == "tuple" => {
            let parts = a.arguments().iter().zip(b.arguments());
            Term::call(
                "or",
                parts.map(|(a, b)| Term::call("!=", [a.clone(), b.clone()])),
            )
        }
        // Two lists, and any two of their rows.
        (relation @ ("!=" | "<" | "<="), [a @ Slot(one, from), b @ Slot(other, to)])
            if one != other && are_two_indices(from, to) =>
        {
            match relation {
                "!=" => Term::call(
                    "outside",
                    [one.max(other), one.min(other)].map(|&it| Term::slot(it)),
                ),
                _ => Term::call(relation, [of("greatest", a), of("least", b)]),
            }
        }
        (order @ ("distinct" | "sorted" | "increasing"), [values]) => {
            of_values(slots, order, values)?
        }
        ("in", [value, set]) if let ("array", ends @ [_, _]) = set.parts() => {
            Term::call("in", [value.clone(), Term::call("range", ends.to_vec())])
        }
        _ => fact.clone(),
    })
}

/// A spec compares texts whole, so it can count only a fixed letter in them.
fn counts_letters(slots: &Slots, term: &Term) -> bool {
    let ("count", [test]) = term.parts() else {
        return false;
    };
    let is_fixed = matches!(test.parts(), ("==", [_, letter]) if letter.is_literal());
    test.slots().any(|id| slots[id].is_text()) && !is_fixed
}

fn are_two_indices(from: &[Term], to: &[Term]) -> bool {
    matches!((from, to), ([from], [to]) if from != to && from.is_index() && to.is_index())
}

/// `distinct` or an order, of a column, of tuples, of several columns or of the values on one line.
fn of_values(slots: &Slots, order: &str, values: &Term) -> Option<Term> {
    let (bare, id) = (values.without_picks(), values.slots().next()?);
    let is_several = matches!(values.head(), "list" | "tuple" | "array");
    let parts = if is_several {
        bare.arguments().to_vec()
    } else {
        vec![bare]
    };
    let is_column = |id: usize| slots.running(id) > 0;
    let is_one_row = values.slots().all(|it| slots[it].path == slots[id].path)
        && slots.innermost(id).is_some_and(|it| it.is_block);
    let is_one_line =
        is_several && (!values.slots().all(is_column) || values.head() == "list" && is_one_row);
    let is_row_by_row = values
        .picks()
        .any(|it| it.1.iter().filter(|it| **it == Dots).count() == 1);
    Some(match &parts[..] {
        [_, _] if is_one_line && order == "distinct" => Term::call("!=", parts),
        _ if is_one_line => Term::call(order, [Term::call("list", parts)]),
        _ if values.head() == "list" => {
            Term::call("and", parts.into_iter().map(|it| Term::call(order, [it])))
        }
        _ if !is_column(id) && !slots[id].is_text() => return None,
        [_] if order == "distinct" && slots.running(id) > 1 && !is_row_by_row => {
            Term::call(order, [Term::call("flat", parts)])
        }
        _ => Term::call(order, parts),
    })
}
