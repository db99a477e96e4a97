//! English sentences and formulas, each with what it adds to a spec.

use crate::statements::{check_all, pictured};

/// Each case is a constraint, and the spec with it.
#[track_caller]
fn check(picture: &str, given: &str, sample: &str, cases: &[(&str, &str)]) {
    let statement = |constraint| pictured(picture, &format!("{given}\n{constraint}"), sample);
    check_all(
        cases
            .iter()
            .map(|(constraint, spec)| (statement(constraint), *spec)),
    );
}

#[test]
fn bounds() {
    check(
        "N",
        "$N$ is an integer.",
        "6",
        &[
            ("$1 \\leqq N \\lt 10^{9}$", "N: 1..1e9-1"),
            ("$2 ≤ N ≤ 200\\,000$", "N: 2..2e5"),
            ("1 <= N <= 1,500", "N: 1..1500"),
            ("$0 ≤ N < 2^{30}$", "N: 0..2^30-1"),
            ("$|N| ≤ 2.5 \\cdot 10^5$", "N: -2.5e5..2.5e5"),
            ("$N$ is between $3$ and $70$, inclusive.", "N: 3..70"),
            ("$N$ is a positive integer not exceeding $80$.", "N: 1..80"),
            ("$N$ is at least $4$ and at most $9$.", "N: 4..9"),
            ("$N \\in \\{2, 3, 6\\}$", "N: 2..3 or 6"),
            ("$N = -1$ or $1 ≤ N ≤ 9$", "N: -1 or 1..9"),
            ("$N$ is a digit.\n$2 ≤ N ≤ 7$", "N: 2..7"),
            ("$1 ≤ N ≤ 99$\n$N$ has no leading 0s.", "N: 1..99"),
            (
                "$1 ≤ N ≤ 99$\nThe constraints guarantee that the answer is small.",
                "N: 1..99",
            ),
            ("$-3 \\cdot 10^5 ≤ N ≤ 9$", "N: -3e5..9"),
            ("$1 ≤ N ≤ 10^{100000}$", "N: /[1-9][0-9]{0,99999}/"),
        ],
    );
}

#[test]
fn numbers() {
    let spec = |condition| format!("A B: 1..99; where {condition}");
    let cases = [
        ("$A$ is even.", "A % 2 == 0"),
        ("$B$ is an odd number.", "B % 2 == 1"),
        ("$A$ is a multiple of $4$.", "A % 4 == 0"),
        ("$A$ is not divisible by $B$.", "A % B != 0"),
        ("$B$ is a prime.", "prime(B)"),
        ("$A$ is a power of two.", "popcount(A) == 1"),
        ("$A$ and $B$ are coprime.", "gcd(A, B) == 1"),
        ("$A$ and $B$ are different.", "A != B"),
        ("$(A, B) \\neq (1, 1)$", "A != 1 or B != 1"),
        ("$A B ≤ 500$", "A*B <= 500"),
        ("If $A = 1$, then $B ≤ 5$.", "A != 1 or B <= 5"),
    ]
    .map(|(constraint, condition)| (constraint, spec(condition)));
    check(
        "A B",
        "$1 ≤ A, B ≤ 99$",
        "8 3",
        &cases.each_ref().map(|it| (it.0, &*it.1)),
    );
}

#[test]
fn lists() {
    let spec = |condition| format!("N: 1..9; A: [1..99; N]; where {condition}");
    let cases = [
        ("All $A_i$ are distinct.", "distinct(A)"),
        ("$A_i \\neq A_j$ if $i \\neq j$.", "distinct(A)"),
        ("$A_x \\neq A_y$ ($1 ≤ x < y ≤ N$)", "distinct(A)"),
        ("$A_1, A_2, …, A_N$ are pairwise different.", "distinct(A)"),
        ("$A_1 < A_2 < \\dots < A_N$", "increasing(A)"),
        (
            "$A$ is strictly increasing.\nAll $A_i$ are distinct.",
            "increasing(A)",
        ),
        (
            "Every integer between $1$ and $2$, inclusive, appears at least once in $A$.",
            "all(each in A for each in 1..2)",
        ),
        ("$A_i ≤ A_{i+1}$ ($1 ≤ i < N$)", "sorted(A)"),
        ("$A$ is sorted in non-decreasing order.", "sorted(A)"),
        (
            "$1 = A_1 < A_2 < … < A_N$",
            "increasing(A); where A[1] == 1",
        ),
        ("$A_1 + A_2 + … + A_N ≤ 500$", "sum(A) <= 500"),
        ("The sum of $A_i$ is odd.", "sum(A) % 2 == 1"),
        (
            "$A_{i+1}$ is a multiple of $A_i$.",
            "all(A[i+1] % A[i] == 0 for i in 1..N-1)",
        ),
        ("There exists $i$ such that $A_i = 2$.", "count(A, 2) >= 1"),
        (
            "At most $2$ indices $i$ satisfy $A_i = 4$.",
            "count(A, 4) <= 2",
        ),
        (
            "$A$ is strictly increasing, that is, no step goes down or stays.",
            "increasing(A)",
        ),
    ]
    .map(|(constraint, condition)| (constraint, spec(condition)));
    let given = "$1 ≤ N ≤ 9$\n$1 ≤ A_i ≤ 99$";
    check(
        "N\nA_1 … A_N",
        given,
        "3\n1 2 4",
        &cases.each_ref().map(|it| (it.0, &*it.1)),
    );
    check(
        "N\nP_1 … P_N",
        "$1 ≤ N ≤ 9$",
        "3\n2 3 1",
        &[(
            "$P$ is a permutation of $(1, 2, …, N)$.",
            "N: 1..9; P: [1..N; N]; where distinct(P)",
        )],
    );
}

#[test]
fn texts() {
    check(
        "S",
        "$1 ≤ |S| ≤ 50$",
        "abba",
        &[
            (
                "$S$ consists of lowercase English letters.",
                "S: /[a-z]{1,50}/",
            ),
            (
                "$S$ consists of lowercase English letters (`a`-`z`).",
                "S: /[a-z]{1,50}/",
            ),
            (
                "$S$ consists of uppercase and lowercase English letters and digits.",
                "S: /[a-zA-Z0-9]{1,50}/",
            ),
            (
                "Each character of $S$ is `a`, `b` or `?`.",
                "S: /[ab?]{1,50}/",
            ),
            (
                "$S$ consists of lowercase letters `a`, `b` and `c`.",
                "S: /[abc]{1,50}/",
            ),
            (
                "$S$ is a string of lowercase English letters with a length of $4$.",
                "S: /[a-z]{4}/",
            ),
            (
                "$S$ is a string of lowercase English letters whose length is at least $2$.",
                "S: /[a-z]{2,50}/",
            ),
            (
                "$S$ consists of `a` and `b`.\n$S$ contains $2$ occurrences of `a` and $2$ occurrences of `b`.",
                "S: /[ab]{1,50}/; where count(S, \"a\") == 2; where count(S, \"b\") == 2",
            ),
            (
                "$S$ consists of lowercase English letters and question marks.",
                "S: /[a-z?]{1,50}/",
            ),
            ("$S$ is `abba` or `baab`.", "S: /abba|baab/"),
            (
                "$S$ is a palindrome consisting of `a` and `b`.",
                "S: /[ab]{1,50}/; where S == reversed(S)",
            ),
            (
                "$S$ consists of `a` and `b`.\nThe last character of $S$ is `a`.",
                "S: /[ab]{1,50}/; where S[len(S)] == \"a\"",
            ),
            (
                "$S$ consists of `a` and `b`.\nThe $2$-nd character of $S$ is `b`.",
                "S: /[ab]{1,50}/; where S[2] == \"b\"",
            ),
            (
                "$S$ consists of `a` and `b`.\n$S$ contains exactly two `b`s.",
                "S: /[ab]{1,50}/; where count(S, \"b\") == 2",
            ),
        ],
    );
    check(
        "S\nT",
        "$S$ and $T$ consist of digits from `1` through `9`.",
        "12\n39",
        &[
            (
                "The length of $S$ is between $1$ and $9$.\n$S$ and $T$ have the same length.",
                "S: /[1-9]{1,9}/; T: /[1-9]{len(S)}/",
            ),
            (
                "The lengths of $S$ and $T$ are equal and between $1$ and $9$.",
                "S: /[1-9]{1,9}/; T: /[1-9]{len(S)}/",
            ),
            (
                "$1 ≤ |S| ≤ 9$\nThe length of $T$ is at most that of $S$.",
                "S: /[1-9]{1,9}/; T: /[1-9]{1,len(S)}/",
            ),
        ],
    );
    check(
        "N\nS_1\n:\nS_N",
        "$1 ≤ N ≤ 9$\n$S_i$ is a string of length $N$.",
        "2\n-o\nx-",
        &[(
            "$S_{i,j}$ is `o`, `x` or `-`.\n$S_{i,i}$ is `-`.",
            "N: 1..9; repeat N { S: /[ox\\-]{N}/ }; where all(S[i][i] == \"-\" for i in 1..N)",
        )],
    );
}

#[test]
fn graphs() {
    let spec =
        |condition| format!("N: 2..9, M: 1..20; repeat M {{ u v: 1..N }}; where {condition}");
    let cases = [
        (
            "The given graph is simple and connected.",
            "simple(u, v); where connected(u, v)",
        ),
        (
            "The graph has no self-loops or multi-edges.",
            "simple(u, v)",
        ),
        (
            "There is at most one road between any two towns.",
            "simple(u, v)",
        ),
        (
            "One can travel from any town to any other town using the roads.",
            "connected(u, v)",
        ),
        (
            "Any two towns are connected by a sequence of roads.",
            "connected(u, v)",
        ),
        (
            "The graph won't contain any self-loops or multiple edges.",
            "simple(u, v)",
        ),
        (
            "Town $N$ can be reached from town $1$.",
            "connected(u, v, 1, N)",
        ),
        (
            "The graph is directed.\nVertex $N$ is reachable from vertex $1$.",
            "reachable(u, v, 1, N)",
        ),
        ("The graph is a directed acyclic graph.", "acyclic(u, v)"),
        (
            "$(u_i, v_i) \\neq (u_j, v_j)$ for $i \\neq j$",
            "distinct(u, v)",
        ),
        (
            "$u_i \\neq u_j$ or $v_i \\neq v_j$, if $i \\neq j$.",
            "distinct(u, v)",
        ),
    ]
    .map(|(constraint, condition)| (constraint, spec(condition)));
    let given = "$2 ≤ N ≤ 9$\n$1 ≤ M ≤ 20$\n$1 ≤ u_i, v_i ≤ N$";
    check(
        "N M\nu_1 v_1\n:\nu_M v_M",
        given,
        "3 2\n1 2\n2 3",
        &cases.each_ref().map(|it| (it.0, &*it.1)),
    );
    check(
        "N\nu_1 v_1\n:\nu_{N-1} v_{N-1}",
        "$2 ≤ N ≤ 9$\n$1 ≤ u_i, v_i ≤ N$",
        "3\n1 2\n2 3",
        &[(
            "The edges form a tree.",
            "N: 2..9; repeat N-1 { u v: 1..N }; where tree(u, v)",
        )],
    );
}

#[test]
fn places() {
    let given = "$1 ≤ N ≤ 9$\n$0 ≤ x_i, h_i ≤ 50$";
    check(
        "N\nx_1 h_1\n:\nx_N h_N",
        given,
        "2\n1 5\n2 5",
        &[(
            "No two towers are at the same position.",
            "N: 1..9; repeat N { x h: 0..50 }; where distinct(x)",
        )],
    );
}
