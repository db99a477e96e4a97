//! Comparing in any order where an input holds many test cases: each answer stays with its own.

use std::ops::Range;

use super::tuning::{MOST_SEPARATE_CASES, SEPARATING_TIME};
use super::{CaseRunner, Comparison, Difference, Leniency, Mode, ProgramId, Result, Rules};

/// Where a program's `actual` output departs from `expected` under the case's rules.
pub fn difference(
    runner: &mut CaseRunner,
    program: ProgramId,
    (input, rules): (&[u8], &Rules),
    expected: &[u8],
    actual: &[u8],
) -> Result<Option<Difference>> {
    let comparison = rules.comparison;
    let in_order = Comparison {
        any_order: false,
        ..comparison
    };
    let difference = in_order.difference(expected, actual);
    if difference.is_none() || !comparison.any_order {
        return Ok(difference);
    }
    let read = runner
        .judge
        .problem
        .read(input)
        .filter(|(spec, _)| spec.names_test_cases());
    let singles = read.map(|(spec, input)| (spec, spec.unpack(&input)));
    let Some((spec, singles)) = singles.filter(|(_, singles)| singles.len() > 1) else {
        return Ok(comparison.difference(expected, actual));
    };

    let texts = [expected, actual];
    if lines(expected).count() == singles.len() {
        let difference = by_parts(comparison, texts, &vec![1; singles.len() - 1], comparison);
        if difference.is_none() || singles.len() > MOST_SEPARATE_CASES {
            return Ok(difference);
        }
    }
    // The program itself shows how many lines it gives to each.
    let (mut counts, deadline) = (Vec::new(), runner.judge.clock.now() + SEPARATING_TIME);
    for single in singles
        .iter()
        .take(MOST_SEPARATE_CASES.min(singles.len() - 1))
    {
        let single = spec.write(single).into_bytes();
        let alone = runner
            .runs
            .solve(program, Mode::Quick, (&single, rules), None)?;
        counts.push(lines(&alone.stdout).count());
        if runner.judge.clock.now() >= deadline {
            break;
        }
    }
    let rest = match counts.len() + 1 < singles.len() {
        true => comparison.with(Leniency::InnerOrder),
        false => comparison,
    };
    Ok(by_parts(comparison, texts, &counts, rest))
}

/// Compares parts of these many lines each, and then what is left under the rules for the `rest`.
fn by_parts(
    comparison: Comparison,
    texts: [&[u8]; 2],
    counts: &[usize],
    rest: Comparison,
) -> Option<Difference> {
    let mut remaining = texts.map(lines);
    let parts = counts.iter().map(|&count| (count, comparison));
    parts
        .chain([(usize::MAX, rest)])
        .find_map(|(count, comparison)| {
            let [wanted, given] = [0, 1].map(|side| {
                let part = remaining[side]
                    .by_ref()
                    .take(count)
                    .reduce(|a, b| a.start..b.end);
                part.unwrap_or(texts[side].len()..texts[side].len())
            });
            let found =
                comparison.difference(&texts[0][wanted.clone()], &texts[1][given.clone()])?;
            let moved =
                |token: Option<Range<usize>>, by| token.map(|it| it.start + by..it.end + by);
            Some(Difference {
                expected: moved(found.expected, wanted.start),
                actual: moved(found.actual, given.start),
                ..found
            })
        })
}

/// The lines that are not blank.
fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let all = text
        .split_inclusive(|&byte| byte == b'\n')
        .scan(0, |end, line| {
            *end += line.len();
            Some(*end - line.len()..*end)
        });
    all.filter(|line| !text[line.clone()].trim_ascii().is_empty())
}
