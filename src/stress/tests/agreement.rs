//! `test` and `stress` give one verdict, whatever the programs do.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::judge::fake::{Act, HANG};
use crate::judge::{Judge, TestReport, Verdict};

const SPEC: &str = "n: 1..1e12";
const SIZES: [i128; 7] = [3, 9, 31, 40, 50_000, 3_000_000_000, 1_000_000_000_000];
const KINDS: usize = 9;

/// A program that prints `5n` below a size, and from there on acts in one of several ways.
fn program((kind, from): (usize, i128)) -> impl Fn(&[i128]) -> Act + Sync {
    move |input| {
        let right = input[0] * 5;
        let acts: [_; KINDS] = [
            Act::Print(right),
            Act::Take(1500, right),
            Act::Print(right + 1),
            Act::Overflow(right % 7),
            Act::Print((right as i32).into()),
            Act::PrintNothing,
            Act::Crash,
            Act::Take(3000, right),
            HANG,
        ];
        acts[if input[0] < from { 0 } else { kind }].clone()
    }
}

fn programs() -> impl Strategy<Value = (usize, i128)> {
    (0..KINDS, select(&SIZES[..]))
}

fn references() -> impl Strategy<Value = (&'static str, Checks)> {
    (
        select(&["brute", "accepted", "none"][..]),
        select(&[Checks::Complete, Checks::Partial, Checks::None][..]),
    )
}

/// The verdict of `test`, or `None` for an error.
fn test(setting: &Setting, solution: Function, reference: Function) -> Option<Verdict> {
    let problem = &setting.problem;
    let fake = Fake::new(problem, solution, reference, setting.checks);
    let (judge, cases) = (Judge::new(problem, &fake), problem.cases().unwrap());
    TestReport::of_cases(&judge, &cases, 1, &CancelToken::new(), &mut drop)
        .ok()
        .map(|it| it.verdict)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn both_commands_rule_alike_on_any_case(
        solution in programs(),
        reference in programs(),
        (role, checks) in references(),
        n in select(&SIZES[..]),
        has_answer: bool,
    ) {
        let mut files = vec![("tests/1.in", "1".to_owned()), ("tests/2.in", n.to_string())];
        files.extend(has_answer.then(|| ("tests/2.out", (n * 5).to_string())));
        let setting = Setting::new(SPEC, role, checks, &files);
        let (solution, reference) = (program(solution), program(reference));
        // With no case to spare and no time to shrink, a search judges just the stored ones.
        let options = SearchOptions { cases: Some(0), shrink_time: Duration::ZERO, ..for_seconds(20) };
        let searched = setting.search(&solution, &reference, options).ok().map(|it| it.verdict);
        prop_assert_eq!(test(&setting, &solution, &reference), searched);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_a_search_finds_is_found_again_by_test(solution in programs(), reference in programs(), (role, checks) in references()) {
        let (solution, reference) = (program(solution), program(reference));
        let report = Setting::new(SPEC, role, checks, &[]).search(&solution, &reference, for_seconds(3));
        if let Ok(SearchReport { verdict, finding: Some(finding), .. }) = report {
            let input = String::from_utf8(finding.judgement.evidence.input).unwrap();
            let setting = Setting::new(SPEC, role, checks, &[("tests/1.in", input)]);
            prop_assert_eq!(test(&setting, &solution, &reference), Some(verdict));
        }
    }
}
