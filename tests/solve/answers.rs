//! Dice and Foregone against their brute forces, and what the judge and the search ask of a problem.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use upsolve::problems::{self, dice, foregone};
use upsolve::spec::{Caps, Spec};

use crate::{facts, problem};

#[test]
fn samples_get_their_answers() {
    for problem in problems::ALL {
        for (input, expected) in problem.about().samples {
            let answer = problem.answer(input).unwrap();
            match problem.check(input, &answer) {
                None => assert_eq!(answer, *expected),
                Some(verdict) => {
                    assert_eq!(verdict.and(problem.check(input, expected).unwrap()), Ok(()))
                }
            }
            assert_eq!(problem.guarantees(input), Ok(()));
        }
    }
}

#[test]
fn small_dice_with_many_ties() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let (mut input, mut expected) = (String::new(), String::new());
    // More sets than one batch holds.
    for round in 0..5000 {
        let count = if round % 100 == 0 {
            6
        } else {
            2 + round % 2 * 2
        };
        let largest = rng.random_range(1..=4);
        let set: Vec<_> = (0..count)
            .map(|_| [(); 6].map(|()| rng.random_range(0..=largest)))
            .collect();
        let wins = dice::brute::wins(&set);
        let (best, _) = wins
            .iter()
            .min_by_key(|(_, wins)| std::cmp::Reverse(wins))
            .unwrap();
        assert_eq!(dice::best_choice(&set).as_ref(), Ok(best), "{set:?}");
        input += &format!("{set:?}\n");
        expected += &format!("{best:?}\n").replace(' ', "");
    }
    assert!(problem("dice").answer(&input).unwrap() == expected);
}

#[test]
fn a_sum_that_beats_nothing_earns_no_win() {
    let input = "[[2,2,2,2,2,2],[1,2,2,2,2,2]] [[1,2,2,2,2,2],[2,2,2,2,2,2]]";
    assert_eq!(problem("dice").answer(input).unwrap(), "[1]\n[2]\n");
}

#[test]
fn dice_past_the_limits_are_refused() {
    use dice::InvalidDice::{Count, Face};
    assert_eq!(dice::best_choice(&[]), Err(Count(0)));
    assert_eq!(dice::best_choice(&[[1; 6]; 26]), Err(Count(26)));
    assert_eq!(dice::best_choice(&[[1; 6], [1001; 6]]), Err(Face));
}

#[test]
fn dice_must_differ_and_have_one_best_choice() {
    let fault = |input| problem("dice").guarantees(input).unwrap_err();
    assert_eq!(
        fault("[[9,9,9,9,9,9],[1,2,3,4,5,6],[1,1,1,1,1,1],[6,5,4,3,2,1]]"),
        "dice 2 and 4 have the same faces"
    );
    assert_eq!(
        fault("[[1,1,1,3,3,3],[2,2,2,2,2,2]]"),
        "the best choice must be unique, but [1] and [2] tie"
    );
}

#[test]
fn every_number_below_100_000_is_split() {
    let is_right = |n: u64, (a, b): (u64, u64)| {
        a > 0 && b > 0 && a + b == n && !format!("{a}{b}").contains('4')
    };
    let numbers = 2..100_000;
    let input = numbers
        .clone()
        .fold("99998\n".to_owned(), |text, n| text + &format!("{n}\n"));
    let output = problem("foregone").answer(&input).unwrap();
    assert_eq!(output.lines().count(), 99_998);
    for (n, line) in numbers.zip(output.lines()) {
        let (a, b) = foregone::split(&n.to_string()).unwrap();
        let pair = (a.parse().unwrap(), b.parse().unwrap());
        assert_eq!(line, format!("Case #{}: {} {}", n - 1, pair.0, pair.1));
        assert!(is_right(n, pair), "{line}");
        assert!(is_right(n, foregone::brute::split(n).unwrap()), "{n}");
    }
    assert_eq!(foregone::brute::split(1), None);
}

#[test]
fn the_foregone_checker_is_as_lenient_and_as_strict_as_the_judge() {
    let check = |output| problem("foregone").check("2\n4\n940\n", output).unwrap();
    for output in [
        "Case #1: 2 2\nCase #2: 852 88",
        "cASE #1: 01 +3\r\n\r\n  case\t#2:  1  0939 \r\n\n",
        "Case #1: 3 1\rCase #2: 930 10\r",
    ] {
        assert_eq!(check(output), Ok(()), "{output}");
    }
    for (output, fault) in [
        ("", "the output ends after 0 of 2 cases"),
        ("Case #1: 2 2\n", "the output ends after 1 of 2 cases"),
        (
            "Case #1: 2 2\nCase #2: 1 939\nCase #3: 1 1",
            "goes on after 2 cases",
        ),
        ("Case #1: 2 2\nCase #2: 900 40", "case 2: B = 40 has a 4"),
        ("Case #1: 2 2\nCase #2: 999 1", "A + B is 1000, not 940"),
        ("Case #1: 0 4", "A = 0 is not a positive"),
        ("Case #1: 5 -1", "B = -1 is not a positive"),
        ("Case #1: 2.0 2", "A = 2.0 is not a positive"),
        ("Case #1: 2\n2", "found 1 value"),
        ("Case #1: 2\r2", "found 1 value"),
        ("Case #1: 2 1 1", "found 3 values"),
        ("Case #0: 2 2", "must start with \"Case #1: \""),
        ("Case #01: 2 2", "must start with"),
        ("Case #1:2 2", "must start with"),
        ("Case 1: 2 2", "must start with"),
        ("2 2", "must start with"),
    ] {
        assert!(
            check(output).unwrap_err().contains(fault),
            "{output}: {:?}",
            check(output)
        );
    }
}

/// Steers an input with many seeds, and checks that its size stays.
fn steered(name: &str, input: &str) -> Vec<String> {
    let steer = |seed| {
        let steered = problem(name).steer(input, seed).unwrap();
        assert_eq!(Some(&steered), problem(name).steer(input, seed).as_ref());
        assert_eq!(steered.len(), input.len());
        assert_eq!(problem(name).guarantees(&steered), Ok(()));
        steered
    };
    (0..100).map(steer).collect()
}

#[test]
fn steered_games_are_won_by_both_sides() {
    for (name, input) in [
        (
            "sum-game",
            format!("\"{}{}\"\n", "98?".repeat(100), "012".repeat(100)),
        ),
        ("sum-game", "\"?9\"\n".to_owned()),
        (
            "game-of-names",
            format!("1\n600\n{}\n", "b..bab".repeat(100).replace("bb", "b.")),
        ),
    ] {
        let values: Vec<_> = steered(name, &input)
            .iter()
            .map(|it| facts(name, it).remove(0))
            .collect();
        let bob_wins = values
            .iter()
            .filter(|facts| facts["winner"] == "bob")
            .count();
        assert!((20..=80).contains(&bob_wins), "{name}: {bob_wins}");
    }
}

#[test]
fn steered_dice_are_nearly_tied() {
    let margin = |input: &String| {
        let ranking = &facts("dice", input)[0]["ranking"];
        ranking[0]["wins"].as_u64().unwrap() - ranking[1]["wins"].as_u64().unwrap()
    };
    let input = "[[9,9,8,7,9,9],[1,2,3,4,5,6],[7,8,9,5,6,8],[1,1,2,2,3,3]]\n".to_owned();
    let mut margins: Vec<_> = steered("dice", &input).iter().map(margin).collect();
    margins.sort();
    assert!(margins[50] * 10 < margin(&input), "{margins:?}");
}

#[test]
fn steered_numbers_keep_their_fours() {
    for input in steered("foregone", "2\n4\n1234567\n") {
        assert!(
            input.starts_with("2\n4\n") && &input[7..8] == "4" && &input[4..5] != "0",
            "{input}"
        );
    }
}

#[test]
fn samples_and_steered_inputs_follow_the_spec() {
    for problem in problems::ALL {
        let spec = Spec::parse(problem.about().spec).unwrap();
        for (input, _) in problem.about().samples {
            assert_eq!(spec.write(&spec.read(input).unwrap()), *input);
        }
        for seed in 0..200 {
            let caps = Caps {
                length: 2 + seed as usize % 9,
                value: 4 << (seed % 40),
            };
            let input = spec.write(&spec.generate(seed, caps).unwrap());
            assert!(problem.answer(&input).is_ok(), "{input}");
            if let Some(steered) = problem.steer(&input, seed) {
                assert_eq!(spec.write(&spec.read(&steered).unwrap()), steered);
                assert_eq!(problem.guarantees(&steered), Ok(()));
            }
        }
    }
}
