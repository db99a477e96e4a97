//! Layouts that a statement tells in words.

use crate::statements::{check_all, told};

#[test]
fn lines_lists_and_rows() {
    let cases = [
        (
            "The first line contains one integer $n$ ($1 ≤ n ≤ 50$) — the number of elements in $a$.\n\n\
             The second line contains $n$ integers $a_1, a_2, …, a_n$ ($0 ≤ a_i ≤ 9$).",
            "3\n4 0 4",
            "n: 1..50; a: [0..9; n]",
        ),
        (
            "The first line contains an integer $n$ ($1 ≤ n ≤ 50$). The next $n$ lines describe the lamps. \
             The $i$-th line contains two integers $x_i$ and $y_i$ ($|x_i|, |y_i| ≤ 70$).",
            "2\n1 -5\n0 3",
            "n: 1..50; repeat n { x y: -70..70 }",
        ),
        (
            "The only line contains three integers: $l$, $r$ and $x$ ($1 ≤ l ≤ r ≤ 99$, $0 ≤ x ≤ 5$).",
            "2 7 0",
            "l: 1..99, r: l..99, x: 0..5",
        ),
        (
            "The first line contains two integers $n$ and $m$ ($1 ≤ n, m ≤ 99$; $nm ≤ 500$). \
             Each of the next $n$ lines contains $m$ characters, each of them `o` or `x`.",
            "2 3\noxo\nxxx",
            "n m: 1..99; repeat n { s: /[ox]{m}/ }; where n*m <= 500",
        ),
        (
            "The first line contains an integer $n$ ($1 ≤ n ≤ 9$). The next line contains $n$ positive integers not exceeding $40$.",
            "3\n7 8 40",
            "n: 1..9; a: [1..40; n]",
        ),
    ];
    check_all(cases.map(|(input, samples, spec)| (told(input, samples), spec)));
}

#[test]
fn test_cases() {
    let first = "The first line contains the number of test cases $t$ ($1 ≤ t ≤ 99$). ";
    let cases = [
        (
            "Each test case consists of two lines. The first line contains an integer $n$ ($1 ≤ n ≤ 50$) — the number of boxes. \
             The second line contains $n$ integers $w_i$ ($1 ≤ w_i ≤ n$). \
             It is guaranteed that the total number of boxes over all test cases does not exceed $200$.",
            "2\n2\n1 1\n3\n2 2 1",
            "t: 1..99; repeat t { n: 1..50; w: [1..n; n] }; where sum(n) <= 200",
        ),
        (
            "Each test case contains one integer $d$ ($0 ≤ d ≤ 1000$).",
            "1\n5",
            "t: 1..99; repeat t { d: 0..1000 }",
        ),
        (
            "The only line of each test case contains two integers $n$ and $m$ ($1 ≤ n, m ≤ 50$). \
             The sum of $n$ and $m$ over all test cases does not exceed $300$.",
            "2\n5 6\n1 1",
            "t: 1..99; repeat t { n m: 1..50 }; where sum(n)+sum(m) <= 300",
        ),
        (
            "Each test case is preceded by an empty line. The first line of each test case contains an integer $k$ ($1 ≤ k ≤ 9$). \
             The second line contains $k$ integers $b_i$ ($0 ≤ b_i ≤ 3$).",
            "2\n\n2\n0 3\n\n1\n1",
            "t: 1..99; repeat t { \"\"; k: 1..9; b: [0..3; k] }",
        ),
    ];
    check_all(
        cases.map(|(input, samples, spec)| (told(&format!("{first}{input}"), samples), spec)),
    );
}

#[test]
fn a_graph_is_not_the_pair_on_a_test_cases_first_line() {
    let input = "The first line contains the number of test cases $t$ ($1 ≤ t ≤ 9$). \
        The first line of each test case contains four integers $n$, $m$, $a$ and $b$ ($2 ≤ n ≤ 50$, $1 ≤ m ≤ 99$, $1 ≤ a, b ≤ n$). \
        Each of the next $m$ lines contains two integers $u$ and $v$ ($1 ≤ u, v ≤ n$). The graph is connected.";
    let spec = "t: 1..9; repeat t { n: 2..50, m: 1..99, a b: 1..n; repeat m { u v: 1..n }; where connected(u, v) }";
    check_all([(told(input, "1\n3 2 1 1\n1 2\n2 3"), spec)]);
}

#[test]
fn a_name_may_be_used_again_on_a_later_line() {
    let input = "The first line contains an integer $n$ ($2 ≤ n ≤ 50$). \
        Each of the next $n - 1$ lines contains two integers $x$ and $y$ ($1 ≤ x, y ≤ n$). \
        The last line contains one integer $x$ ($0 ≤ x ≤ 999$).";
    let spec = "n: 2..50; repeat n-1 { x y: 1..n }; x2: 0..999";
    check_all([(told(input, "3\n1 2\n2 3\n700"), spec)]);
}

#[test]
fn what_is_said_of_things_that_are_counted_is_not_said_of_their_number() {
    let input = "The only line contains two integers $n$ and $k$ ($2 ≤ n, k ≤ 50$) — the number of different prime factors, and the limit.";
    check_all([(told(input, "3 5"), "n k: 2..50")]);
}

#[test]
fn the_samples_show_that_a_number_is_the_length_of_a_text() {
    let input = "The first line contains an integer $n$ ($1 ≤ n ≤ 50$). The second line contains a string $s$ of lowercase English letters.";
    check_all([(told(input, "4\nabca|1\nz"), "n: 1..50; s: /[a-z]{n}/")]);
}

#[test]
fn what_a_number_counts_does_not_bound_it() {
    let input = "The first line contains an integer $n$ ($2 ≤ n ≤ 80$) — the number of digits. The second line contains $n$ digits.";
    check_all([(told(input, "3\n042"), "n: 2..80; s: /[0-9]{n}/")]);
}

#[test]
fn a_trait_before_the_purpose_of_nameless_values_is_theirs() {
    let input = "The first line contains $n$ and $m$, $1 ≤ n, m ≤ 9$. The second line contains $n$ distinct integers from $1$ to $m$ — the numbers of the rooms.";
    check_all([(
        told(input, "2 5\n4 1"),
        "n m: 1..9; a: [1..m; n]; where distinct(a)",
    )]);
}

#[test]
fn a_bound_on_a_sum_is_read_or_unread() {
    let statement = |rule: &str| {
        let input = "The first line contains the number of test cases $t$ ($1 ≤ t ≤ 9$). Each test case contains an integer $n$ ($1 ≤ n ≤ 50$).";
        told(&format!("{input} {rule}"), "2\n4\n7")
    };
    let spec = "t: 1..9; repeat t { n: 1..50 }; where sum(n) <= 99";
    check_all(
        [
            "The sum of $n$ values over all $t$ test cases does not exceed $99$.",
            "It is guaranteed that the sum of $n$ for all input data sets is at most $99$.",
        ]
        .map(|rule| (statement(rule), spec)),
    );
    for rule in [
        "It is guaranteed that the sum of n numbers of each test case is at most 99.",
        "The values are in the order of increasing of n.",
    ] {
        assert_eq!(upsolve::statement::draft(&statement(rule)).unread, [rule]);
    }
}

#[test]
fn a_later_sum_bounds_a_number() {
    let input = "The first line contains $n$ and $k$ ($1 ≤ n ≤ 9$). The second line contains $a_1, …, a_n$ ($1 ≤ a_i ≤ 50$). It is guaranteed that $1 ≤ k ≤ a_1 + … + a_n$.";
    check_all([(
        told(input, "2 5\n4 1"),
        "n: 1..9, k: 1..50*n; a: [1..50; n]; where k <= sum(a)",
    )]);
}
