//! Inputs that depend on what came before them.

use std::collections::BTreeSet;

use upsolve::spec::Caps;

use crate::parse;

fn multiset(queries: &str, values: &str) -> String {
    format!(
        r#"q: {queries}
        keep bag = []
        repeat q {{
          one of {{
              "+", x: {values} then add(bag, x)
            | "-", y: from bag then remove(bag, y)
            | "first" where len(bag) > 0 then pop_first(bag)
            | "last" then pop_last(bag)
            | "min", z = min(bag)
          }}
        }}"#
    )
}

/// The size of the multiset after each query, unless one cannot be done.
fn sizes(text: &str) -> Option<Vec<usize>> {
    let mut bag: Vec<u32> = Vec::new();
    let run = |line: &str| {
        let (word, value) = line.split_once(' ').unwrap_or((line, "0"));
        let value = value.parse().unwrap();
        match word {
            "+" => bag.push(value),
            "-" => _ = bag.remove(bag.iter().position(|&it| it == value)?),
            "first" => _ = (!bag.is_empty()).then(|| bag.remove(0))?,
            "last" => _ = bag.pop()?,
            _ => _ = bag.iter().min().filter(|&&it| it == value)?,
        }
        Some(bag.len())
    };
    text.lines().skip(1).map(run).collect()
}

#[test]
fn what_is_read_and_listed_is_what_a_plain_list_can_do() {
    let lines = [
        "+ 1", "+ 2", "- 1", "- 2", "first", "last", "min 1", "min 2",
    ];
    let all = (0..5).fold(vec!["5\n".to_owned()], |texts, _| {
        let longer = |text| lines.map(|line| format!("{text}{line}\n"));
        texts.iter().flat_map(longer).collect()
    });
    let spec = parse(&multiset("5..5", "1..2"));
    for text in &all {
        assert_eq!(spec.read(text).is_ok(), sizes(text).is_some(), "{text}");
    }
    let valid: BTreeSet<_> = all.into_iter().filter(|it| sizes(it).is_some()).collect();
    let listed = spec.enumerate(Caps::NONE).map(|input| spec.write(&input));
    assert_eq!(listed.collect::<BTreeSet<_>>(), valid);
}

#[test]
fn the_largest_inputs_grow_stay_near_empty_churn_and_drain() {
    let spec = parse(&multiset("1..3000", "1..1e9"));
    let course = |name: &str| {
        let mut shapes = (0..spec.shape_count()).map(|seed| spec.largest(seed as u64, Caps::NONE));
        let is_named = |it: &(_, upsolve::spec::Shape)| it.1.to_string().contains(name);
        let (input, _) = shapes.find_map(|it| it.ok().filter(is_named)).unwrap();
        let sizes = sizes(&spec.write(&input)).unwrap();
        let removals = sizes.windows(2).filter(|it| it[1] < it[0]).count();
        (*sizes.iter().max().unwrap(), removals, sizes[2999])
    };
    assert!(matches!(course("grows"), (2900.., ..)));
    assert!(matches!(course("near empty"), (..30, 700.., _)));
    assert!(matches!(course("keeps changing"), (_, 700.., 700..)));
    assert!(matches!(course("fills and empties"), (1200.., _, ..300)));
}

#[test]
fn a_refusal_says_what_the_state_lacks() {
    let spec = parse(&multiset("1..9", "1..9"));
    for (text, line, cause) in [
        ("3\n+ 1\n- 1\n- 1", 4, "`bag` is empty"),
        ("2\n+ 1\n- 2", 3, "`bag`"),
        ("1\nfirst", 2, "`len(bag) > 0` does not hold"),
        ("1\nlast", 2, "`bag` is empty"),
    ] {
        let error = spec.read(text).expect_err(text);
        assert!(
            error.message.contains(cause) && error.line == line,
            "{error}"
        );
    }
}

#[test]
fn state_in_a_block_starts_afresh_in_each_row() {
    let spec = parse(
        "repeat 2 { keep seen = []; repeat 2 { x: 1..2 where x not in seen then add(seen, x) } }",
    );
    assert_eq!(spec.enumerate(Caps::NONE).count(), 4);
}

#[test]
fn lists_whose_length_is_state_may_differ_in_it() {
    let spec = parse("keep c = 3; a: [1..9; c] then c = 2; b: [1..9; c]; where a < b");
    assert!(spec.read("1 1 9\n2 2").is_err());
}

#[test]
fn a_pass_over_state_costs_by_what_is_left_in_it() {
    let spec = parse(
        r#"keep s = []; repeat 1e5 { one of { "+" then add(s, 1) | "-" then pop_last(s) }; where sorted(s) }"#,
    );
    assert!(spec.read(&"+\n-\n".repeat(50_000)).is_ok());
}

#[test]
fn keywords_are_still_names() {
    for (source, text) in [
        ("from to: 1..9", "1 2\n"),
        ("from: [1..9; 2]; k: from[1]..9", "3 4\n5\n"),
        ("keep x = 5", "5 5\n"),
        ("keep: 1..9; then: 1..keep", "4\n2\n"),
        ("assume: 1..9, by: 1..9", "1 2\n"),
        ("null: 7..9; x: 1..3 or null", "8\n8\n"),
        ("xor: 1..9 where xor > 1, sort: 1..xor", "3 2\n"),
    ] {
        let spec = parse(source);
        assert_eq!(spec.write(&spec.read(text).expect(source)), text);
    }
}
