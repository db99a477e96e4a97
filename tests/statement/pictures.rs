//! Layouts that a statement draws.

use crate::statements::{check_all, pictured, program};

#[test]
fn lists_rows_and_matrices() {
    let cases = [
        (
            "N K\nA_1 A_2 \\ldots A_N",
            "$1 \\le K \\le N \\le 2 \\times 10^5$\n$|A_i| \\le 10^9$",
            "3 2\n5 -1 7",
            "N: 1..2e5, K: 1..N; A: [-1e9..1e9; N]",
        ),
        (
            "N\nA_0 A_1 … A_{N-1}",
            "$1 ≤ N ≤ 100$\n$0 ≤ A_i ≤ i$",
            "3\n0 1 1",
            "N: 1..100; A: [0..i-1; N]",
        ),
        (
            "N\nP_2 P_3 … P_N",
            "$2 ≤ N ≤ 100$\n$1 ≤ P_i < i$",
            "4\n1 1 3",
            "N: 2..100; P: [1..i; N-1]",
        ),
        (
            "Q\nL_1 R_1\n\\vdots\nL_Q R_Q",
            "$1 ≤ Q ≤ 50$\n$1 ≤ L_i < R_i ≤ 99$",
            "2\n1 4\n2 3",
            "Q: 1..50; repeat Q { L: 1..98, R: L+1..99 }",
        ),
        (
            "H W\nA_{1,1} … A_{1,W}\n:\nA_{H,1} … A_{H,W}",
            "$1 ≤ H, W ≤ 9$\n$0 ≤ A_{i,j} ≤ 5$",
            "2 3\n1 2 3\n4 5 0",
            "H W: 1..9; repeat H { A: [0..5; W] }",
        ),
        (
            "H W\nC_{11} … C_{1W}\n:\nC_{H1} … C_{HW}",
            "$1 ≤ H, W ≤ 9$\n$C_{ij}$ is `.` or `#`.",
            "2 3\n.#.\n##.",
            "H W: 1..9; repeat H { C: /[#.]{W}/ }",
        ),
        (
            "C_1 C_2 … C_{12}",
            "$0 ≤ C_i ≤ 9$",
            "1 2 3 4 5 6 7 8 9 0 1 2",
            "C: [0..9; 12]",
        ),
        (
            "N\nD_{1,2} D_{1,3} … D_{1,N}\n:\nD_{N-1,N}",
            "$2 ≤ N ≤ 9$\n$1 ≤ D_{i,j} ≤ 50$",
            "4\n1 2 3\n4 5\n6",
            "N: 2..9; repeat N-1 { D: [1..50; N-i] }",
        ),
        (
            "N\nK_1 B_{1,1} … B_{1,K_1}\n:\nK_N B_{N,1} … B_{N,K_N}",
            "$1 ≤ N ≤ 9$\n$1 ≤ K_i ≤ 5$\n$1 ≤ B_{i,j} ≤ N$\n$\\sum_{i=1}^N K_i ≤ 20$",
            "2\n1 2\n3 1 2 2",
            "N: 1..9; repeat N { K: 1..5, B: [1..N; K] }; where sum(K) <= 20",
        ),
    ];
    check_all(cases.map(|(picture, constraints, samples, spec)| {
        (pictured(picture, constraints, samples), spec)
    }));
}

#[test]
fn test_cases_that_are_drawn_apart() {
    let input =
        "```\nT\ncase_1\n⋮\ncase_T\n```\n\nEach case is given as follows.\n\n```\nN\nS\n```";
    let constraints = "$1 ≤ T ≤ 100$\n$1 ≤ N ≤ 1000$\n$S$ is a string of length $N$ consisting of `a` and `b`.\n\
        The sum of $N$ over all test cases is at most $2000$.";
    let spec = "T: 1..100; repeat T { N: 1..1000; S: /[ab]{N}/ }; where sum(N) <= 2000";
    check_all([(
        program("Solve it.", input, constraints, "2\n3\naba\n1\nb"),
        spec,
    )]);
}

#[test]
fn kinds_of_query() {
    let input = "```\nQ\nquery_1\n⋮\nquery_Q\n```\n\nEach query is in one of the following formats.\n\n```\n1 x\n```\n\n```\n2\n```";
    let constraints = "$1 ≤ Q ≤ 100$\nIn a query of the first type, $1 ≤ x ≤ 50$.\nThere is at least one query of type $2$.";
    let spec =
        "Q: 1..100; repeat Q { one of { \"1\", x: 1..50 | kind = 2 } }; where len(kind) >= 1";
    check_all([(
        program("Solve it.", input, constraints, "3\n1 5\n2\n1 7"),
        spec,
    )]);
}
