//! Any text gives an obstacle, or a spec that accepts its samples.

use rand::prelude::*;
use rand_pcg::Pcg64;
use upsolve::spec::Spec;
use upsolve::statement::{MAX_PROSE_BYTES, draft};

use crate::statements::{function, pictured, told};

const PIECES: &str = "N M K i j A A_i A_1 A_N A_{i,j} A_{i+1} S |S| S_i 0 1 2 10^9 2^N -1 0.5 ≤ < ≥ = ≠ \\in + - * / ^ _ ( ) [ ] { } , . ; … \\sum \\frac \
    $ $ `a` `#` is are and or not of the each all sum length distinct tree permutation sorted first next line lines integers contains \
    string if between at most exactly test cases numbered from to character 첫째 줄에 개의 이상 이하 길이 는 주어진다 nums.length nums[i] nums[0]";

#[test]
fn words_in_any_order() {
    let pieces: Vec<&str> = PIECES.split_whitespace().collect();
    let mut random = Pcg64::seed_from_u64(1);
    for round in 0..3000 {
        let mut words = || {
            let len = random.random_range(1..12);
            let each = (0..len).map(|_| *pieces.choose(&mut random).unwrap());
            each.collect::<Vec<_>>().join(" ")
        };
        let sample = "2 3\n1 2\nab#\nba.";
        let statement = match round % 4 {
            0 => pictured(
                "N M\nA_1 … A_N\nS_1\n:\nS_N",
                &format!("${}$\n{}", words(), words()),
                sample,
            ),
            1 => pictured(&format!("N M\n{}\n{}", words(), words()), &words(), sample),
            2 => told(
                &format!(
                    "The first line contains $N$ and $M$. {}. {}.",
                    words(),
                    words()
                ),
                sample,
            ),
            _ => function(
                &words(),
                &format!("`{}`\n{}", words(), words()),
                &["nums = [[1,2],[3,4]], S = \"a\""],
            ),
        };
        let draft = std::panic::catch_unwind(|| draft(&statement))
            .unwrap_or_else(|_| panic!("{statement}"));
        if let Ok(text) = &draft.spec {
            let spec = Spec::parse(text).unwrap();
            assert!(
                draft.samples.iter().all(|it| spec.read(&it.input).is_ok()),
                "{statement}"
            );
        }
    }
}

#[test]
fn too_much_prose_is_refused() {
    let sentence = "The first line contains an integer $n$. ";
    let obstacle = draft(&told(&sentence.repeat(MAX_PROSE_BYTES / 30), "1"))
        .spec
        .unwrap_err();
    assert!(obstacle.cause.contains("bytes of prose"));
}

#[test]
fn the_end_of_an_endless_sentence_is_unread() {
    let input = format!(
        "The only line contains an integer $n$ ($1 ≤ n ≤ 9$){}.",
        " and so on".repeat(500)
    );
    assert_eq!(draft(&told(&input, "1")).unread.len(), 1);
}
