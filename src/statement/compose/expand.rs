//! Facts that are short for simpler ones.

use super::slots::Slots;
use crate::statement::formula::term::Term::{self, *};

/// The facts that one comes to, which are none if it says nothing. `None` if it is simple already.
pub fn expand(slots: &Slots, fact: &Term) -> Option<Vec<Term>> {
    let call = |head: &str, parts: &[&Term]| Term::call(head, parts.iter().copied().cloned());
    let between = |lo: &Term, value: &Term, hi: &Term| {
        vec![call("<=", &[lo, value]), call("<=", &[value, hi])]
    };
    Some(match fact.parts() {
        _ if fact.is_fact() && is_about_indices(slots, fact) => Vec::new(),
        ("==" | "<=", [a, b]) if a == b => Vec::new(),
        ("<=", [zero, size]) if size.head() == "abs" && zero.small() == Some(0) => Vec::new(),
        ("unpadded", [Slot(id, _)]) if !slots[*id].is_text() => {
            // A number is never padded, but a list of its digits can be.
            let is_of_digits = slots.running(*id) == 1
                && slots[*id].stated[1].iter().any(|it| it.small() == Some(9));
            let first = Slot(
                *id,
                vec![Term::integer(slots.innermost(*id).map_or(0, |it| it.first))],
            );
            Vec::from_iter(is_of_digits.then(|| call("!=", &[&first, &Term::integer(0)])))
        }
        // A `let` has tied them.
        ("alike", [length])
            if length
                .slots()
                .any(|id| slots[id].stated_values().next().is_some()) =>
        {
            Vec::new()
        }
        ("known", _) => Vec::new(),
        ("and", parts) => parts.to_vec(),
        ("implies", [premise, then])
            if premise
                .elements()
                .iter()
                .all(|it| is_about_indices(slots, it)) =>
        {
            vec![then.clone()]
        }
        (relation @ ("<=" | "<"), [size, bound]) if let ("abs", [value]) = size.parts() => {
            vec![
                call(relation, &[value, bound]),
                call(relation, &[&call("neg", &[bound]), value]),
            ]
        }
        ("<=" | "<", _) => vec![as_lengths(slots, fact)?],
        ("in", [value, set]) => match set.parts() {
            ("array" | "range", [lo, hi]) if !matches!(lo, Text(_)) => between(lo, value, hi),
            ("set" | "list" | "range", _) => vec![call("among", &[value, set])],
            _ => return None,
        },
        ("or", parts) if let Some(among) = alternatives(parts) => vec![among],
        // `x = -1 or 1 ≤ x ≤ n`
        ("or", [one, other]) => {
            let (mark, range) = if one.elements().len() == 2 {
                (other, one)
            } else {
                (one, other)
            };
            let among =
                alternatives(std::slice::from_ref(mark)).filter(|_| range.elements().len() == 2)?;
            vec![among, range.clone()]
        }
        ("permutes", [list, of]) => vec![match of.parts() {
            ("range" | "array", [lo, hi]) => call("permutation", &[list, lo, hi]),
            ("set" | "and", [inner]) | ("in", [_, inner]) => call("permutes", &[list, inner]),
            _ if depth(slots, of) < depth(slots, list) && !matches!(of, Text(_)) => {
                call("permutation", &[list])
            }
            _ => call("rearranges", &[list, of]),
        }],
        ("permutation", [Slot(id, _), ends @ ..]) if slots.running(*id) > 0 => {
            let (value, seen) = (Term::slot(*id), slots[*id].sizes().fold(1.0, f64::min));
            let lo = ends.first().cloned().unwrap_or(Term::integer(seen as i128));
            let hi = ends.get(1).cloned().unwrap_or(
                slots
                    .innermost(*id)?
                    .count
                    .plus(lo.small().unwrap_or(1) - 1),
            );
            [between(&lo, &value, &hi), vec![call("distinct", &[&value])]].concat()
        }
        ("trimmed", [text]) => {
            let text = text.without_picks();
            let ends = [Term::integer(1), call("len", &[&text])];
            ends.iter()
                .map(|end| call("!=", &[&call("at", &[&text, end]), &Text(" ".to_owned())]))
                .collect()
        }
        _ => return None,
    })
}

/// Whether a comparison says something of subscripts alone, as `1 ≤ i < j ≤ n` does, or of nothing.
fn is_about_indices(slots: &Slots, fact: &Term) -> bool {
    let is_single = |(id, picks): (usize, &[Term])| {
        let in_blocks = slots[id].path.iter().all(|&it| slots.groups[it].is_block);
        in_blocks
            && picks.is_empty()
            && slots[id]
                .names
                .iter()
                .all(|it| !it.subscripts().contains(&Dots))
    };
    let is_counter = fact.arguments().first().is_some_and(Term::is_index) && depth(slots, fact) < 2;
    fact.slots().next().is_none()
        || fact.contains(Term::is_index) && (fact.picks().all(is_single) || is_counter)
}

fn depth(slots: &Slots, term: &Term) -> usize {
    term.slots()
        .map(|it| slots[it].path.len())
        .max()
        .unwrap_or(0)
}

/// Programmers writes `1 ≤ s ≤ 20` for a length.
fn as_lengths(slots: &Slots, fact: &Term) -> Option<Term> {
    let lengths = fact.replace(&|part| match part {
        Slot(id, picks) if slots[*id].is_text() && !slots.is_letter(*id, picks) => {
            Some(Term::call("len", [part.clone()]))
        }
        _ => (part.head() == "len").then(|| part.clone()),
    });
    let is_meant = slots.is_function && fact.arguments().iter().any(|it| it.constant().is_some());
    (is_meant && lengths != *fact).then_some(lengths)
}

/// `among` for `t = 1 or t = 2`.
fn alternatives(parts: &[Term]) -> Option<Term> {
    let sides = parts
        .iter()
        .flat_map(Term::elements)
        .map(|it| match it.parts() {
            ("==", [value, literal]) if literal.slots().next().is_none() => {
                Some((value, literal.clone()))
            }
            _ => None,
        });
    let (values, literals): (Vec<&Term>, Vec<Term>) = sides.collect::<Option<_>>()?;
    values
        .iter()
        .all(|it| *it == values[0])
        .then(|| Term::call("among", [values[0].clone(), Term::call("set", literals)]))
}
