//! Lists such as `a_1, …, a_n`, and chains of comparisons such as `1 ≤ l ≤ r ≤ n, 1 ≤ x, y ≤ 9`.

use super::term::Term::{self, *};
use super::tokens::Token;

/// No sentence has more. It bounds the work, and the depth of a fact.
const LONGEST: usize = 60;

fn sign(token: Option<&Token>) -> &str {
    match token {
        Some(Token::Sign(sign)) => sign,
        _ => "",
    }
}

fn relation(token: Option<&Token>) -> Option<&str> {
    Some(sign(token)).filter(|it| ["<=", "<", ">=", ">", "==", "!=", "in"].contains(it))
}

fn is_or(token: &Token) -> bool {
    matches!(token, Token::Word(word) if word == "or") || sign(Some(token)) == "∨"
}

/// The values at the start, with commas between them, and how many tokens they take.
fn operands(tokens: &[Token]) -> (Vec<Term>, usize) {
    let (mut terms, mut len) = (Vec::new(), 0);
    loop {
        let is_separator = |it: &&Token| is_or(it) || matches!(sign(Some(it)), "," | "&");
        let at = len
            + tokens[len..]
                .iter()
                .take(2 * terms.len().min(1))
                .take_while(is_separator)
                .count();
        let is_separated = at > len;
        match tokens.get(at) {
            Some(Token::Term(term))
                if !term.is_fact()
                    && terms.len() < LONGEST
                    && (is_separated
                        || terms.last().is_none_or(|last| *last == Dots)
                        || *term == Dots) =>
            {
                terms.push(term.clone());
                len = at + 1;
            }
            _ => return (terms, len),
        }
    }
}

/// Makes `sequence(a_i, first, last)` of `a_1, a_2, …, a_n`, and `range(1, n)` of `1, 2, …, n`.
pub fn without_dots(terms: &[Term]) -> Vec<Term> {
    let Some(dots) = terms.iter().position(|it| *it == Dots) else {
        return terms.to_vec();
    };
    let (before, after) = (&terms[..dots], &terms[dots + 1..]);
    let Some(pattern) = before.last().map(split_name) else {
        return without_dots(after);
    };
    let is_alike = |it: &&Term| {
        split_name(it).map(|it| it.0) == pattern.as_ref().map(|it| it.0.clone())
            && !matches!(it, Text(_) | Dots)
    };
    let (taken, more) = (
        before.iter().rev().take_while(is_alike).count(),
        after
            .iter()
            .take_while(|it| is_alike(it) || pattern.is_none())
            .count(),
    );
    let (first, last) = (&before[dots - taken.max(1)], after.get(more.max(1) - 1));
    let whole = match (split_name(first), last) {
        (Some((base, mut subscripts)), Some(last))
            if more > 0
                && let Some((_, ends)) = split_name(last) =>
        {
            let place = (0..subscripts.len())
                .rfind(|&it| subscripts.get(it) != ends.get(it))
                .unwrap_or(0);
            let running = Term::name(if subscripts.len() > 1 { "j" } else { "i" });
            let start = std::mem::replace(&mut subscripts[place], running);
            let end = ends.get(place).or(ends.last()).cloned();
            Term::call(
                "sequence",
                [Name(base, subscripts), start].into_iter().chain(end),
            )
        }
        (None, Some(last)) => Term::call("range", [first.clone(), last.clone()]),
        _ => return [before, &without_dots(after)].concat(),
    };
    [
        &before[..dots - taken.max(1)],
        &[whole],
        &without_dots(&after[more.max(1)..]),
    ]
    .concat()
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
    match &subscripts[..] {
        [] => name
            .split_at_checked(1)
            .filter(|(_, rest)| rest.len() == 1)
            .map(|(base, rest)| (base.to_owned(), vec![piece(rest)])),
        // `a_{ij}`, `a_{11}`, `a_{HW}` and `a_{1W}`
        [product]
            if let ("*", [one, second]) = product.parts()
                && one.small() == Some(1) =>
        {
            Some((name.clone(), vec![one.clone(), second.clone()]))
        }
        [Name(both, _) | Number(both)]
            if both.len() == 2
                && both.is_ascii()
                && both != "10"
                && (both.starts_with(['i', 'j']) || !both.starts_with(char::is_lowercase)) =>
        {
            Some((name.clone(), vec![piece(&both[..1]), piece(&both[1..])]))
        }
        _ => Some((name.clone(), subscripts.clone())),
    }
}

/// A `list` stands for each of its elements, and a `set` for any.
fn listed(terms: &[Term], tokens: &[Token]) -> Term {
    match <[Term; 1]>::try_from(without_dots(terms)) {
        Ok([only]) => only,
        Err(several) => Term::call(
            if tokens.iter().any(is_or) {
                "set"
            } else {
                "list"
            },
            several,
        ),
    }
}

/// Makes one term of each list that is not part of a comparison.
pub fn lists(tokens: &[Token]) -> Vec<Token> {
    let (mut at, mut all) = (0, Vec::new());
    while at < tokens.len() {
        let (mut terms, mut len) = operands(&tokens[at..]);
        let is_compared = relation(all.last())
            .or(relation(tokens.get(at + len)))
            .is_some();
        // In `n, m, 3 integers` the number starts something else.
        if let Some(place) = terms
            .windows(2)
            .position(|it| matches!(it, [Name(..), Number(_)]))
            .filter(|_| !terms.contains(&Dots) && !is_compared)
        {
            let ends = (1..=len).filter(|&it| matches!(tokens[at + it - 1], Token::Term(_)));
            (terms, len) = (terms[..=place].to_vec(), { ends }.nth(place).unwrap_or(len));
        }
        match terms.len() > 1 && !is_compared {
            true => all.push(Token::Term(listed(&terms, &tokens[at..at + len]))),
            false => all.extend_from_slice(&tokens[at..at + len.max(1)]),
        }
        at += len.max(1);
    }
    all
}

/// Makes a fact of each chain. One that starts with its sign, as `at most 5` does, is about `it`.
pub fn comparisons(tokens: &[Token]) -> Vec<Token> {
    let (mut at, mut all) = (0, Vec::new());
    while at < tokens.len() {
        let (first, mut len) = operands(&tokens[at..]);
        let (mut sides, mut signs) = (vec![first], Vec::new());
        while let Some(sign) = relation(tokens.get(at + len)).filter(|_| signs.len() < LONGEST)
            && let (side, more @ 1..) = operands(&tokens[at + len + 1..])
        {
            let (opens, closes) = (&signs[..], relation(tokens.get(at + len + 1 + more)));
            let is_last = relation(tokens.get(
                at + len + 2 + more + operands(tokens.get(at + len + 2 + more..).unwrap_or(&[])).1,
            ))
            .is_none();
            let own = &tokens[at + len + 1..][..more];
            let is_parted = own
                .iter()
                .any(|it| is_or(it) || self::sign(Some(it)) == "&");
            let is_whole = side.len() == 1
                || match closes {
                    Some(next) => {
                        !is_parted
                            && is_shared(&sides[0], opens.len(), [sign, next], &side, is_last)
                    }
                    None => {
                        side.contains(&Dots)
                            || opens.is_empty()
                                && side
                                    .iter()
                                    .all(|it| matches!(it, Name(..)) == matches!(side[0], Name(..)))
                                && !(is_parted && sides[0].is_empty())
                    }
                };
            signs.push(sign);
            if !is_whole {
                sides.push(side[..1].to_vec());
                len += 2;
                break;
            }
            sides.push(if own.iter().any(is_or) {
                vec![listed(&side, own)]
            } else {
                side
            });
            len += 1 + more;
        }
        match signs.is_empty() {
            true => all.extend_from_slice(&tokens[at..at + len.max(1)]),
            false => all.push(Token::Term(chain(sides, signs))),
        }
        at += len.max(1);
    }
    all
}

/// Whether all of the list between two signs belongs to both, as in `1 ≤ n, m ≤ 9`, and does not
/// end one chain and start the next, as in `1 ≤ a ≤ n, 1 ≤ b ≤ m`.
fn is_shared(
    start: &[Term],
    signs_before: usize,
    signs: [&str; 2],
    list: &[Term],
    is_last: bool,
) -> bool {
    let is_rising = signs.iter().all(|it| matches!(*it, "<=" | "<"));
    let starts_with_name = start.is_empty() || matches!(start, [Name(..), ..]) && signs_before == 0;
    let has_constant = list.iter().any(|it| it.constant().is_some());
    is_rising && !has_constant && !starts_with_name && (signs_before == 0 || is_last)
}

fn chain(mut sides: Vec<Vec<Term>>, mut signs: Vec<&str>) -> Term {
    let mut facts = Vec::new();
    if sides[0].is_empty() {
        sides[0].push(Term::name("it"));
    }
    // `a_1 < a_2 < … < a_n` is an order, and one side for the bounds around it.
    if let Some(dots) = sides
        .iter()
        .position(|it| it[..] == [Dots])
        .filter(|it| (1..sides.len() - 1).contains(it))
    {
        let base = |side: &Vec<Term>| split_name(&side[0]).map(|it| it.0);
        let own = base(&sides[dots - 1]);
        let from = dots
            - sides[..dots]
                .iter()
                .rev()
                .take_while(|it| base(it) == own)
                .count();
        let to = dots
            + sides[dots + 1..]
                .iter()
                .take_while(|it| base(it) == own)
                .count();
        if let [sequence] = &without_dots(&sides[from..=to].concat())[..]
            && let ("sequence", [element, ..]) = sequence.parts()
        {
            let order = if signs[dots].ends_with('=') {
                "sorted"
            } else {
                "increasing"
            };
            let ordered = if signs[dots].starts_with('>') {
                Term::call("neg", [element.clone()])
            } else {
                element.clone()
            };
            facts.push(Term::call(order, [ordered]));
            sides.splice(from..=to, [vec![element.clone()]]);
            signs.drain(from..to);
        }
    }
    for (pair, sign) in sides.windows(2).zip(signs) {
        let [left, right] = [&pair[0], &pair[1]].map(|it| listed(it, &[]));
        facts.push(match sign {
            ">=" => Term::call("<=", [right, left]),
            ">" => Term::call("<", [right, left]),
            "==" if matches!(right.parts().0, "list" | "set" | "range") => {
                Term::call("in", [left, right])
            }
            // In `P = (P_1, …, P_N)` the name is what counts.
            "==" if right.parts().0 == "sequence" => Term::call("subject", [right]),
            _ => Term::call(sign, [left, right]),
        });
    }
    Term::call("and", facts)
}

/// "The elements of a" is `a_i`.
pub fn with_elements(term: &Term) -> Term {
    term.replace(&|part| match part.parts() {
        ("element", [whole]) => Some(with_elements(whole).replace(&|name| {
            match name {
                Name(name, subscripts) => Some(Name(
                    name.clone(),
                    [
                        &subscripts[..],
                        &[Term::name(["i", "j", "k"][subscripts.len().min(2)])],
                    ]
                    .concat(),
                )),
                _ => None,
            }
        })),
        _ => None,
    })
}
