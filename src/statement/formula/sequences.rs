//! Subscripts, and the dots between them.

use super::term::Term::{self, *};

/// The indices that are given to subscripts which have none, the outermost first.
pub const INDICES: [&str; 4] = ["i", "j", "k", "l"];

/// Makes `sequence(a_i, first, last)` of `a_1, a_2, …, a_n`, and `range(1, n)` of `1, 2, …, n`.
pub fn without_dots(terms: &[Term]) -> Vec<Term> {
    let Some(dots) = terms.iter().position(|it| *it == Dots) else {
        return terms.to_vec();
    };
    let (before, after) = (&terms[..dots], &terms[dots + 1..]);
    let Some(base) = before.last().map(base_of) else {
        return without_dots(after);
    };
    let is_alike = |it: &&Term| base_of(it) == base && !matches!(it, Text(_) | Dots);
    let start = dots - before.iter().rev().take_while(is_alike).count().max(1);
    let end = after
        .iter()
        .take_while(|it| is_alike(it) || base.is_none())
        .count();
    match after[..end]
        .last()
        .and_then(|last| from_ends(&before[start], last))
    {
        Some(whole) => [&before[..start], &[whole], &without_dots(&after[end..])].concat(),
        None => [before, &without_dots(after)].concat(),
    }
}

fn from_ends(first: &Term, last: &Term) -> Option<Term> {
    let Some((base, mut subscripts)) = split_name(first) else {
        return Some(Term::call("range", [first.clone(), last.clone()]));
    };
    let (_, ends) = split_name(last)?;
    let place = (0..subscripts.len())
        .rfind(|&it| subscripts.get(it) != ends.get(it))
        .unwrap_or(0);
    let index = Term::name(INDICES[usize::from(subscripts.len() > 1)]);
    let start = std::mem::replace(&mut subscripts[place], index);
    let end = ends.get(place).or(ends.last())?.clone();
    Some(Term::call("sequence", [Name(base, subscripts), start, end]))
}

pub fn base_of(term: &Term) -> Option<String> {
    split_name(term).map(|it| it.0)
}

/// The name and the subscripts of `a_1`, and of `A1` and `An`, which have lost their markup.
pub fn split_name(term: &Term) -> Option<(String, Vec<Term>)> {
    let Name(name, subscripts) = term else {
        return None;
    };
    let piece = |text: &str| {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            Number(text.to_owned())
        } else {
            Term::name(text)
        }
    };
    let is_two = |both: &str| {
        both.len() == 2
            && both.is_ascii()
            && both != "10"
            && (both.starts_with(['i', 'j']) || !both.starts_with(char::is_lowercase))
    };
    let parted = match &subscripts[..] {
        [] => {
            let (base, subscript) = name
                .split_at_checked(1)
                .filter(|it| it.1.len() == 1 && it.1 != "'")?;
            return Some((base.to_owned(), vec![piece(subscript)]));
        }
        // `a_{1W}`
        [product]
            if let ("*", [one, _]) = product.parts()
                && one.small() == Some(1) =>
        {
            product.arguments().to_vec()
        }
        // `a_{ij}`, `a_{11}` and `a_{HW}`
        [Name(both, _) | Number(both)] if is_two(both) => {
            vec![piece(&both[..1]), piece(&both[1..])]
        }
        _ => subscripts.clone(),
    };
    Some((name.clone(), parted))
}

/// "The elements of a" is `a_i`.
pub fn with_elements(term: &Term) -> Term {
    let deeper = |name: &Term| match name {
        Name(name, own) => Some(Name(
            name.clone(),
            [&own[..], &[Term::name(INDICES[own.len() % INDICES.len()])]].concat(),
        )),
        _ => None,
    };
    term.replace(&|part| match part.parts() {
        ("element", [whole]) => Some(with_elements(whole).replace(&deeper)),
        // "The i-th letter" is any.
        ("at", [whole, place]) if place.is_index() => Some(whole.clone()),
        _ => None,
    })
}
