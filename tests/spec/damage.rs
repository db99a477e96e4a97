//! Damaged inputs are refused, and damaged specs never cause a panic.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use upsolve::spec::{Caps, Spec};

use crate::corpus::CORPUS;
use crate::parse;

const SMALL: Caps = Caps {
    length: 5,
    value: 20,
};

/// Runs of letters and digits, and each other character alone.
pub fn pieces(text: &str) -> Vec<&str> {
    let pattern = regex::Regex::new(r"(?s)\w+|\.\.|[<>=!]=|.").unwrap();
    pattern
        .find_iter(text)
        .map(|piece| piece.as_str())
        .collect()
}

/// Removes, repeats or replaces a few pieces.
pub fn damaged(pieces: &[&str], spare: &[&str], random: &mut Pcg64Mcg) -> String {
    let mut pieces = pieces.to_vec();
    for _ in 0..random.random_range(1..=2) {
        let (place, other) = (
            random.random_range(0..pieces.len()),
            spare[random.random_range(0..spare.len())],
        );
        match random.random_range(0..4) {
            0 => pieces[place] = "",
            1 => pieces.insert(place, other),
            _ => pieces[place] = other,
        }
    }
    pieces.concat()
}

#[test]
fn a_value_too_many_or_a_foreign_character_is_refused() {
    for (source, _) in CORPUS {
        let spec = parse(source);
        for seed in 0..10 {
            let text = spec.write(&spec.generate(seed, SMALL).unwrap());
            assert!(
                spec.read(&format!("{text}1 2 3 4\n")).is_err(),
                "{source}\n{text}"
            );
            for (place, _) in text.char_indices() {
                let foreign = format!("{}§{}", &text[..place], &text[place..]);
                assert!(spec.read(&foreign).is_err(), "{source}\n{foreign}");
            }
        }
    }
}

/// The spec against a validator written out by hand.
#[test]
fn a_damaged_tree_is_accepted_just_when_it_is_still_a_tree() {
    fn is_tree(text: &str) -> Option<()> {
        let number = |token: &str| {
            token
                .parse::<usize>()
                .ok()
                .filter(|number| number.to_string() == token)
        };
        let lines: Vec<Vec<usize>> = text
            .trim_end()
            .lines()
            .map(|line| line.split_whitespace().map(number).collect())
            .collect::<Option<_>>()?;
        let &[n @ 2..=6] = &lines.first()?[..] else {
            return None;
        };
        let mut parts: Vec<usize> = (0..=n).collect();
        for line in &lines[1..] {
            let &[u @ 1..=6, v @ 1..=6] = &line[..] else {
                return None;
            };
            let (a, b) = (*parts.get(u)?, *parts.get(v)?);
            parts
                .iter_mut()
                .filter(|part| **part == a)
                .for_each(|part| *part = b);
        }
        (lines.len() == n && parts[1..].iter().all(|&part| part == parts[1])).then_some(())
    }
    let spec = parse("n: 2..6; repeat n-1 { u v: 1..n } where tree(u, v)");
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut accepted = 0;
    for seed in 0..20_000 {
        let text = spec.write(&spec.generate(seed, Caps::NONE).unwrap());
        let characters: Vec<&str> = text.split_inclusive(|_| true).collect();
        let text = damaged(
            &characters,
            &["0", "1", "2", "3", "7", " ", "\n", "-"],
            &mut random,
        );
        assert_eq!(
            spec.read(&text).is_ok(),
            is_tree(&text).is_some(),
            "{text:?}"
        );
        accepted += usize::from(spec.read(&text).is_ok());
    }
    assert!(accepted > 500, "{accepted}");
}

/// The matcher against the `regex` crate, on every short text.
#[test]
fn patterns_match_as_regular_expressions_do() {
    for pattern in [
        "(a|ab){1,3}b?",
        "(a?){2,4}b{0,2}",
        "([ab]{1,2}c){0,2}[bc]{2}",
        "(a{0,2}|bc){3}",
        "((ab?){2}|c){1,2}",
    ] {
        let spec = parse(&format!("s: /{pattern}/"));
        let regex = regex::Regex::new(&format!("^(?:{pattern})$")).unwrap();
        let mut texts = vec![String::new()];
        for _ in 0..=7 {
            for text in &texts {
                assert_eq!(
                    spec.read(text).is_ok(),
                    regex.is_match(text),
                    "{pattern} on {text}"
                );
            }
            texts = texts
                .iter()
                .flat_map(|text| ['a', 'b', 'c'].map(|c| format!("{text}{c}")))
                .collect();
        }
    }
}

#[test]
fn a_damaged_spec_is_refused_or_works() {
    let all: Vec<Vec<&str>> = CORPUS.iter().map(|(source, _)| pieces(source)).collect();
    let spare = [all.concat(), vec!["≤", "⁵", "\\", "“", "\r", "'", "가"]].concat();
    let mut random = Pcg64Mcg::seed_from_u64(2);
    let mut working = 0;
    for own in all.iter().cycle().take(200 * all.len()) {
        let source = damaged(own, if random.random() { own } else { &spare }, &mut random);
        let outcome = std::panic::catch_unwind(|| match Spec::parse(&source) {
            Err(error) => assert!(error.render("input.spec").starts_with("error: ")),
            // Finding that nothing satisfies a spec is slow, so only the first are generated from.
            Ok(spec) if working < 60 => {
                for input in (0..5).map_while(|seed| spec.generate(seed, SMALL).ok()) {
                    let text = spec.write(&input);
                    assert_eq!(spec.read(&text).map(|read| spec.write(&read)), Ok(text));
                }
            }
            Ok(_) => {}
        });
        assert!(outcome.is_ok(), "{source}");
        working += usize::from(Spec::parse(&source).is_ok());
    }
    assert!(working > 500, "{working}");
}
