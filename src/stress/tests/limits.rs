//! What a search makes of a reference that gives out, and of its own time.

use super::*;
use crate::judge::fake::{Act, HANG};
use crate::judge::{Doubt, Error, Verdict};
use Act::{Crash, Overflow, Print, Take};

const LIST: &str = "n: 1..2e5\na: [0..1e9; n]";

fn sum(input: &[i128]) -> i128 {
    input[1..].iter().sum()
}

fn against_brute(spec: &str, checks: Checks, solution: Function, brute: Function) -> SearchReport {
    Setting::new(spec, "brute", checks, &[])
        .search(solution, brute, for_seconds(10))
        .unwrap()
}

fn limits(report: &SearchReport) -> Vec<String> {
    report
        .coverage
        .reference_limits
        .iter()
        .map(|it| it.sizes.to_string())
        .collect()
}

fn found(report: &SearchReport) -> (Verdict, &str) {
    let input = report
        .finding
        .as_ref()
        .map(|it| &it.judgement.evidence.input[..]);
    (
        report.verdict,
        str::from_utf8(input.unwrap_or_default()).unwrap(),
    )
}

#[test]
fn quick_garbage_above_a_timeout_is_never_asked_for() {
    let masks = |input: &[i128]| match input[0] {
        n @ ..31 => Take(1 << ((n - 20).max(0) * 3), sum(input)),
        _ => Print(0),
    };
    let report = against_brute(LIST, Checks::None, &|it| Print(sum(it)), &masks);
    assert_eq!(
        (report.verdict, limits(&report)),
        (Verdict::Ok, vec!["n = 24".to_owned()])
    );
    assert_eq!(
        report.coverage.compared_sizes.to_string(),
        "n = 22, a = 10^9"
    );
}

#[test]
fn a_limit_on_one_field_leaves_the_others_free() {
    for gives_out in [Crash, HANG] {
        for (spec, smallest) in [
            (
                "n: 1..99\na: [0..0; n]\ns: /a{1,999}/",
                format!("1\n0\n{}\n", "a".repeat(300)),
            ),
            ("n k: 1..1e9", "1 300\n".to_owned()),
        ] {
            let last = |input: &[i128]| input[input.len() - 1];
            let brute = |it: &[i128]| {
                if it[0] > 10 {
                    gives_out.clone()
                } else {
                    Print(last(it))
                }
            };
            let report = against_brute(
                spec,
                Checks::Complete,
                &|it| Print(last(it).min(299)),
                &brute,
            );
            assert_eq!(found(&report), (Verdict::WrongAnswer, &*smallest));
        }
    }
}

#[test]
fn fields_that_are_too_much_together_grow_one_by_one() {
    let brute = |it: &[i128]| Take((it[0] * it[1] / 100) as u64, 1);
    let report = against_brute(
        "n m: 1..1000",
        Checks::Complete,
        &|it| Print(i128::from(it[1] < 900)),
        &brute,
    );
    assert_eq!(found(&report), (Verdict::WrongAnswer, "1 900\n"));
}

#[test]
fn an_overflow_is_a_limit_where_it_is_shown_and_a_doubt_where_it_is_not() {
    let narrow = |input: &[i128]| match (sum(input), i128::from(sum(input) as i32)) {
        (whole, cut) if whole == cut => Print(whole % 1000),
        (_, cut) => Overflow(cut % 1000),
    };
    let exact = |input: &[i128]| Print(sum(input) % 1000);
    let verdict = |checks, solution, brute| against_brute(LIST, checks, solution, brute).verdict;
    assert_eq!(verdict(Checks::Complete, &exact, &narrow), Verdict::Ok);
    assert_eq!(verdict(Checks::None, &exact, &narrow), Verdict::Undecided);
    assert_eq!(
        verdict(Checks::Partial, &narrow, &exact),
        Verdict::WrongAnswer
    );
}

#[test]
fn a_doubt_gives_way_to_a_certain_failure() {
    let brute = |it: &[i128]| Print((sum(it) as i32).into());
    let solution = |it: &[i128]| {
        if it[0] > 100_000 {
            Crash
        } else {
            Print(sum(it))
        }
    };
    assert_eq!(
        against_brute(LIST, Checks::Partial, &solution, &brute).verdict,
        Verdict::RuntimeError
    );
}

#[test]
fn one_sign_of_a_narrow_brute_force_puts_all_its_large_answers_in_doubt() {
    // Only the least failure shows that the answer is cut down.
    let brute = |it: &[i128]| Print(i128::from(sum(it) as i32) + i128::from(sum(it) > 1 << 31));
    let report = against_brute(LIST, Checks::Partial, &|it| Print(sum(it)), &brute);
    assert_eq!(
        report.finding.unwrap().judgement.doubt(),
        Some(&Doubt::CutDown("32 bits"))
    );
}

#[test]
fn a_crash_below_a_size_that_is_answered_is_a_bug() {
    let brute = |it: &[i128]| if it[1] == 7 { Crash } else { Print(sum(it)) };
    let setting = Setting::new(LIST, "brute", Checks::Complete, &[]);
    let Err(Error::Broken(broken)) = setting.search(&|it| Print(sum(it)), &brute, for_seconds(10))
    else {
        panic!("the brute force is broken");
    };
    assert_eq!(broken.evidence.input, b"1\n7\n");
}

#[test]
fn an_accepted_solution_is_compared_at_full_size_at_once() {
    let setting = Setting::new(LIST, "accepted", Checks::Complete, &[]);
    let accepted = |it: &[i128]| if it[1] == 2 { Crash } else { Take(50, 1) };
    let options = SearchOptions {
        shrink_time: Duration::ZERO,
        ..for_seconds(1)
    };
    let report = setting
        .search(&|it| Print(i128::from(it[0] < 200_000)), &accepted, options)
        .unwrap();
    assert_eq!(report.verdict, Verdict::WrongAnswer);

    let report = setting
        .search(&|_| Print(1), &accepted, for_seconds(10))
        .unwrap();
    assert!(
        report.verdict == Verdict::Ok && report.notes[0].contains("crashed on"),
        "{report:?}"
    );
    let report = setting
        .search(&accepted, &accepted, for_seconds(10))
        .unwrap();
    assert_eq!(found(&report), (Verdict::Undecided, "1\n2\n"));
}

#[test]
fn every_phase_keeps_its_time() {
    let slow = |answer: fn(&[i128]) -> i128| {
        move |it: &[i128]| Take(if it[0] > 5 { 700 } else { 1 }, answer(it))
    };
    let narrow = slow(|it| (sum(it) as i32).into());
    let long_only = slow(|it| sum(it) + i128::from(it[0] > 6));
    let erratic = |it: &[i128]| {
        if it[0] > 3 && sum(it) % 3 == 0 {
            HANG
        } else {
            Print(sum(it))
        }
    };
    let programs: [Function; 4] = [&slow(sum), &narrow, &long_only, &erratic];
    for (solution, brute) in programs.into_iter().flat_map(|a| programs.map(|b| (a, b))) {
        let seconds = against_brute(LIST, Checks::None, solution, brute).seconds;
        // Searching, shrinking, and then confirming.
        assert!(seconds < 10.0 + 10.0 + 6.0, "{seconds}");
    }
}
