//! Input as people write it, and input that is wrong.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use upsolve::problems::{self, Error};

use crate::problem;

#[test]
fn layout_changes_nothing() {
    for problem in problems::ALL {
        let (input, _) = problem.about().samples[0];
        for line_break in ["\r\n", "\r", " \t\n", "\n\n \n", "\n  ", "\u{a0}\n\u{200b}"] {
            let changed = format!("\n{input}").replace('\n', line_break);
            assert_eq!(
                problem.answer(&changed),
                problem.answer(input),
                "{changed:?}"
            );
        }
        assert_eq!(problem.answer(input.trim_end()), problem.answer(input));
    }
}

#[test]
fn each_way_to_write_a_case_is_read() {
    for (name, input, answer) in [
        (
            "sum-game",
            "25??\n\"18??\"\nnum = \"1923????\"\nnum='5023'",
            "true\nfalse\ntrue\nfalse\n",
        ),
        ("game-of-names", "..b", "alice\n"),
        ("game-of-names", "2\n1 .\n2 ..", "alice\nbob\n"),
        (
            "dice",
            "dice = [\n [1, 2, 3, 4, 5, 6],\n [2, 2, 4, 4, 6, 6],\n]",
            "[2]\n",
        ),
        (
            "dice",
            "[[0,0,0,0,0,1000],[0,0,0,0,0,0]][[1,1,1,1,1,1],[1,1,1,1,1,1]]",
            "[1]\n[1]\n",
        ),
        ("foregone", "940", "Case #1: 930 10\n"),
        ("foregone", "1\n00940", "Case #1: 930 10\n"),
        (
            "foregone",
            "3\n2\n10\n350",
            "Case #1: 1 1\nCase #2: 5 5\nCase #3: 330 20\n",
        ),
        (
            "foregone",
            "44444444444444444444444",
            "Case #1: 33333333333333333333333 11111111111111111111111\n",
        ),
    ] {
        assert_eq!(
            problem(name).answer(input).as_deref(),
            Ok(answer),
            "{input}"
        );
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let too_many = format!("[{}]", ["[1,1,1,1,1,1]"; 26].join(",\n"));
    for (name, input, place, cause) in [
        ("sum-game", " \n", (1, 1), "the input is empty"),
        (
            "sum-game",
            "25??\r\n2x??",
            (2, 2),
            "expected a digit or '?', found 'x'",
        ),
        ("sum-game", "25??\r25？？", (2, 3), "found '？' (U+FF1F)"),
        (
            "sum-game",
            "\u{a0}\"25?\"",
            (1, 3),
            "length is 3, and must be even",
        ),
        (
            "sum-game",
            "25 ??",
            (1, 4),
            "expected the end of the line, found '?'",
        ),
        ("sum-game", "\"25??\n", (1, 6), "the closing quote"),
        ("sum-game", "\"\"", (1, 2), "expected a digit or '?'"),
        ("sum-game", "2\x1b", (1, 2), "found '\\u{1b}'"),
        ("game-of-names", "", (1, 1), "the input is empty"),
        ("game-of-names", "1\n4\n.bb.", (3, 3), "both hold 'b'"),
        ("game-of-names", "1\n3\n.A.", (3, 2), "found 'A'"),
        (
            "game-of-names",
            "1\n3\n....",
            (3, 4),
            "given as 3, but it has 4 cells",
        ),
        (
            "game-of-names",
            "1\n999999999\n.",
            (3, 2),
            "but it has 1 cell",
        ),
        (
            "game-of-names",
            "2\n1\n.\n",
            (4, 1),
            "promises 2 cases, but the input ends after 1",
        ),
        (
            "game-of-names",
            "1\n1\n.\n1\n.",
            (4, 1),
            "promises 1 case, but more follows",
        ),
        ("game-of-names", "0", (1, 1), "at least 1"),
        (
            "game-of-names",
            "99999999999999999999999\n1\n.",
            (1, 1),
            "1 GiB",
        ),
        (
            "game-of-names",
            "3\n...",
            (2, 1),
            "expected the row's length",
        ),
        (
            "game-of-names",
            "a.\n.b",
            (2, 1),
            "several rows need their number first",
        ),
        ("dice", "", (1, 1), "the input is empty"),
        ("dice", "[]", (1, 1), "the number of dice is 0"),
        ("dice", "[[1,2,3,4,5,6]]", (1, 1), "the number of dice is 1"),
        ("dice", "[[1,2,3,4,5]]", (1, 2), "has 5 faces"),
        ("dice", "[[1,2,3,4,5,6,7]]", (1, 15), "a seventh"),
        ("dice", "[[1,1001", (1, 5), "from 0 to 1000"),
        ("dice", "[[1,-1", (1, 5), "found '-'"),
        ("dice", "[[1.5", (1, 4), "expected ',' or ']', found '.'"),
        (
            "dice",
            "[[1,2,3,4,5,6]",
            (1, 15),
            "found the end of the input",
        ),
        ("dice", "[1,2,3,4,5,6]", (1, 2), "'[' to start a die"),
        ("dice", &too_many, (25, 1), "at most 24 dice"),
        ("foregone", "", (1, 1), "the input is empty"),
        ("foregone", "1", (1, 1), "at least 2"),
        ("foregone", "1\n000", (2, 1), "at least 2"),
        ("foregone", "1\n-4", (2, 1), "expected a digit, found '-'"),
        ("foregone", "1,444", (1, 2), "found ','"),
        ("foregone", "1 444", (1, 3), "expected the end of the line"),
        (
            "foregone",
            "4\n940\n4444\n",
            (4, 1),
            "promises 4 cases, but the input ends after 2",
        ),
    ] {
        let error = problem(name).answer(input).unwrap_err();
        assert!(error.cause.contains(cause), "{name}, {input:?}: {error}");
        assert_eq!(
            (error.line, error.column),
            place,
            "{name}, {input:?}: {error}"
        );
    }
}

#[test]
fn a_garbled_input_is_answered_in_full_or_not_at_all() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for problem in problems::ALL {
        for _ in 0..3000 {
            let mut input = problem.about().samples[0].0.as_bytes().to_vec();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..=input.len());
                let end = input.len().min(at + rng.random_range(0..3));
                let byte = b"0149?ab.[],\"= \n\r\0\xC2\xFF"
                    .choose(&mut rng)
                    .filter(|_| rng.random());
                input.splice(at..end, byte.copied());
            }
            let (mut output, mut explained) = (Vec::new(), 0);
            let solved = problem.solve(&input, &mut output);
            let read = problem.explain(&input, &mut |case| {
                explained += usize::from(!case.to_string().is_empty());
                Ok(())
            });
            assert_eq!(matches!(solved, Err(Error::Input(_))), output.is_empty());
            assert_eq!(solved.is_ok(), read.is_ok());
            assert_eq!(
                explained,
                output.iter().filter(|&&byte| byte == b'\n').count()
            );
        }
    }
}
