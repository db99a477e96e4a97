//! Which field a name in a sentence means.

use crate::statement::formula::sequences::split_name;
use crate::statement::formula::term::Term::{self, *};

/// How well a name in a sentence fits a field's, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// As `a` fits `a_1`.
    Family,
    /// As `a_1` fits `a_i`.
    Element,
    /// As `ai` fits `a_i`.
    Unmarked,
    OtherCase,
}

/// Whether a name stands for the values that a sentence is about without naming them. `#2` means
/// those of the third line that the sentences describe, and `no_value` things that are only counted.
pub fn is_implied(name: &Term) -> bool {
    name.head().starts_with('#')
        || matches!(
            name.head(),
            "last_values" | "no_value" | "all_numbers" | "all_texts" | "all_places"
        )
}

/// The name with dots for each subscript that is an index, as a field has it.
pub fn running(name: &Term) -> Term {
    match split_name(name).filter(|_| !name.subscripts().is_empty()) {
        Some((base, subscripts)) => Name(
            base,
            subscripts
                .into_iter()
                .map(|it| if it.is_index() { Dots } else { it })
                .collect(),
        ),
        None => name.clone(),
    }
}

/// `n * m` for `nm`, if its letters are names.
pub fn factors(name: &Term, is_name: impl Fn(&Term) -> bool) -> Option<Term> {
    let letters: Vec<Term> = name
        .head()
        .chars()
        .map(|it| Term::name(&it.to_string()))
        .collect();
    let is_product = matches!(name, Name(_, none) if none.is_empty())
        && (2..=3).contains(&letters.len())
        && letters.iter().all(is_name);
    letters
        .into_iter()
        .reduce(|a, b| Term::call("*", [a, b]))
        .filter(|_| is_product)
}

/// How `used` fits `declared`, and those of its subscripts that pick a row or a letter.
pub fn refers(used: &Term, declared: &Term) -> Option<(Fit, Vec<Term>)> {
    let (Name(name, subscripts), Name(own, pattern)) = (used, declared) else {
        return None;
    };
    let graded = |fit: Fit, subscripts: &[Term]| Some((fit, picks(subscripts, pattern)?.1));
    if name == own {
        // `a_{ij}` may be `a_{i,j}`, and may be a name of its own.
        let parted = split_name(used).filter(|_| subscripts != pattern && !subscripts.is_empty());
        return picks(parted.as_ref().map_or(subscripts, |it| &it.1), pattern);
    }
    if name.eq_ignore_ascii_case(own) {
        return graded(Fit::OtherCase, subscripts);
    }
    match (subscripts.is_empty(), pattern.is_empty()) {
        (true, false) => graded(
            Fit::Unmarked,
            &split_name(used).filter(|it| it.0 == *own)?.1,
        ),
        (false, true) => split_name(declared)
            .filter(|it| it.0 == *name && it.1 == *subscripts)
            .map(|_| (Fit::Unmarked, Vec::new())),
        _ => None,
    }
}

fn picks(subscripts: &[Term], pattern: &[Term]) -> Option<(Fit, Vec<Term>)> {
    let (mut fit, mut picks) = (Fit::Exact, Vec::new());
    for place in 0..subscripts.len().max(pattern.len()) {
        match (subscripts.get(place), pattern.get(place)) {
            (used, Some(Dots) | None) => {
                if used.is_some_and(|it| *it != Dots && !it.contains(Term::is_index)) {
                    fit = Fit::Element;
                }
                picks.extend(used.cloned());
            }
            (Some(used), own) if Some(used) == own || used.is_index() || *used == Dots => {}
            // `g_X` for `g_A` and `g_B`
            (Some(Name(..)), Some(Name(..)))
                if subscripts[place].head().eq_ignore_ascii_case("x") =>
            {
                fit = fit.max(Fit::Family)
            }
            (None, _) => fit = fit.max(Fit::Family),
            _ => return None,
        }
    }
    Some((fit, picks))
}
