//! A mistake in a spec is shown at its place, with what to write instead.

use upsolve::spec::{MAX_INPUT_BYTES, Spec};

use crate::parse;

#[test]
fn each_mistake_has_its_place_and_advice() {
    for (source, place, advice) in [
        (
            "count: 1..9\na: [1..9; cuont]",
            (2, 11),
            "did you mean `count`?",
        ),
        ("n: 1..9\na: [1..9; N]", (2, 11), "did you mean `n`?"),
        ("a: [1..9; n]", (1, 11), "`let n: 1..100`"),
        ("n: 1..9\na: [1..9, n]", (2, 9), "write `[1..9; n]`"),
        ("n: 1..9\na: [1..9 n]", (2, 10), "write `[1..9; n]`"),
        (
            "a b: 1..9 where 1 <= a <= b",
            (1, 19),
            "write `1 <= a and a <= b`",
        ),
        ("1 <= n <= 100", (1, 1), "write `n: 1..100`"),
        ("n, m: 1..9", (1, 1), "write `n m:`"),
        ("n: 1..9 m: 1..9", (1, 9), "separate the fields"),
        ("n: 1..9\nk: 1..2n", (2, 8), "`2*n`"),
        ("n: 1..9 where n = 3", (1, 17), "`==`"),
        ("n: 1..9\nn % 2 == 0", (2, 1), "write `where n % 2 == 0`"),
        (
            "n: 1..9\nrepaet n { a: 1..9 }",
            (2, 1),
            "did you mean `repeat`?",
        ),
        ("n: 1..9\nrepeat n {\n a: 1..9", (2, 10), "never closed"),
        (
            "x: 0.0..9.9, n: 1..9 where abs(x^n) <= 1e4",
            (1, 34),
            "`validator.*`",
        ),
        ("x: 1..9 where x^0.5 <= 2", (1, 17), "raise the other side"),
        ("n: 9..1", (1, 4), "empty"),
        ("n: int", (1, 4), "`1..1e9`"),
        ("n: 1..9; n: 1..9", (1, 10), "declared twice"),
        ("s: /[a-z]+/", (1, 10), "write `{1,100}`"),
        ("s: /[a-z]{1,}/", (1, 10), "upper bound"),
        ("s: /[z-a]/", (1, 6), "invalid character class range"),
        (
            "s: /[a-z ]{3}/, k: 1..9",
            (1, 1),
            "takes the rest of its line",
        ),
        ("a: [1..9; 3] where unique(a)", (1, 20), "`distinct`"),
        ("a: [1..9; 3] where sortd(a)", (1, 20), "`sorted`"),
        ("a: [1..9; 3] where a[0] > 1", (1, 22), "indices start at 1"),
        ("a: [1..9; 3]; k: 1..a", (1, 21), "`a[i]`"),
        (
            "repeat 3 { a: 1..9 where distinct(a) }",
            (1, 35),
            "after that block",
        ),
        (
            "repeat 1..9 { a: 1..9 }; k: 1..9",
            (1, 1),
            "end of the file",
        ),
        ("let n: 1..9; k: 1..n", (1, 5), "use it as a length"),
        ("function f\nrepeat 3 { a: 1..9 }", (2, 1), "write a list"),
        ("function f(a)\na: 1..9", (1, 11), "on a line below"),
        ("# nothing", (1, 1), "empty"),
        // State.
        ("x: 1..9 then add(bag, x)", (1, 18), "`keep bag = []`"),
        (
            "keep b = []; x: 1..9 then push(b, x)",
            (1, 27),
            "there are add, remove",
        ),
        ("keep b = []; x: 1..9 then add(b)", (1, 27), "`add(bag, x)`"),
        (
            "keep b = 0; x: 1..9 then add(b, x)",
            (1, 30),
            "`keep b = []`",
        ),
        ("keep b = []; x: from b", (1, 22), "`then add(b, x)`"),
        (
            "keep b = 0; x: 1..9 then b += x where b < 5",
            (1, 33),
            "`where` comes before",
        ),
        (
            "keep e = []; u v: 1..9 then add(e, (u, v)); w: from e",
            (1, 48),
            "`u v: from e`",
        ),
        ("keep b = [1]; s: /a/ then add(b, s)", (1, 34), "text"),
        (
            "repeat 3 { u v: 1..4 } where reachable(u, v)",
            (1, 30),
            "`where reachable(u, v, 1)`",
        ),
        (
            "keep b = [0]*5; x: 1..5 then b[x] = 1",
            (1, 10),
            "`[0 for k in 1..n]`",
        ),
        (
            "keep b = [0; 5]; x: 1..5 then b[x] = 1",
            (1, 12),
            "`[0 for k in 1..n]`",
        ),
        (
            "keep b = []; x: 1..5 then b += [x]",
            (1, 27),
            "`add(bag, x)`",
        ),
        ("keep b = {}", (1, 10), "`keep bag = []`"),
        ("let b = []", (1, 10), "`keep bag = []`"),
        (
            "keep b = []; x: 1..5 then add(b, 1); add(b, 2)",
            (1, 38),
            "commas",
        ),
        ("a: [1..5; 2]; y from a", (1, 23), "`y: from a`"),
        ("a: [1..5; 2] where a", (1, 20), "`len(a) > 0`"),
        ("a: [1..5; 2] where sorted(a[1:2])", (1, 30), "`a[l..r]`"),
        ("a: [one of { \"a\" }; 2]", (1, 5), "whole lines"),
        ("x: null or 1..9", (1, 4), "`1..9 or null`"),
        ("s: /[가-힣]{1,3}/ ~ \"님\"", (1, 1), "taken for more of it"),
        (
            "p: [1..3 or null; 3] where rooted(p)",
            (1, 35),
            "`rooted(p, -1)`",
        ),
        ("keep b = [1]; then b[1] = 1..5", (1, 27), "one value"),
        // Pasted from a statement.
        ("n: 1..100,000", (1, 7), "write `100000`"),
        ("n: 1..1 000 000", (1, 7), "write `1000000`"),
        ("s: /[a-z]{1,100,000}/", (1, 13), "write `100000`"),
        ("n: 1..9, m: 1..min(n, 200,000)", (1, 23), "write `200000`"),
        ("1 ≤ N, M ≤ 100,000", (1, 1), "write `N M: 1..100000`"),
        (
            "$1 \\le n \\le 2 \\cdot 10^{5}$",
            (1, 1),
            "write `n: 1..2 \\cdot 10^{5}`",
        ),
        (
            "0 <= nums[i] < 10^4",
            (1, 1),
            "write `nums: [0..10^4-1; n]`",
        ),
        ("1 <= s.length <= 500", (1, 1), "`s: /[a-z]{1,500}/`"),
        ("n: 1 ≤ n ≤ 100", (1, 6), "write a range as `1..100`"),
        ("n: 1~100", (1, 5), "write a range as `1..100`"),
        ("n: 1..2 x 10^5", (1, 9), "multiply with `*`"),
    ] {
        let error = Spec::parse(source).expect_err(source);
        assert!(error.to_string().contains(advice), "{source}: {error}");
        assert_eq!(error.position(), place, "{source}: {error}");
    }
}

#[test]
fn signs_pasted_from_a_statement_mean_what_they_say() {
    for source in [
        "n: −2×10^{5}..2⋅10⁵ where n ≠ 7",
        "n:\t-200_000 .. 2 \\times 10^5\twhere n \\ne 7\r\n\r\n",
        "n: –2e5…2*10**5 where n ≤ 6 || n ≥ 8  # not seven",
    ] {
        let spec = parse(source);
        let accepted =
            [-200_001, -200_000, 7, 8, 200_000, 200_001].map(|n| spec.read(&n.to_string()).is_ok());
        assert_eq!(
            accepted,
            [false, true, false, true, true, false],
            "{source}"
        );
    }
}

#[test]
fn the_place_is_underlined() {
    let shown = Spec::parse("size: 1..9\r\na: [1..9; szie]\r\n")
        .unwrap_err()
        .render("input.spec");
    let expected = "\
error: unknown name `szie`
 --> input.spec:2:11
  |
2 | a: [1..9; szie]
  |           ^^^^
  |
  = help: did you mean `size`?";
    assert_eq!(shown, expected);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let nested = |open: &str, middle: &str, close: &str| {
        format!("{}{middle}{}", open.repeat(2000), close.repeat(2000))
    };
    let doubling = (0..40).fold("x".to_owned(), |inner, _| {
        format!("count([{inner}] in 1..2)")
    });
    for (source, limit) in [
        (
            format!("n: {}", nested("(", "1", ")")),
            "nested more than 32",
        ),
        (
            format!("n: {}", nested("[", "1..2", "; 1]")),
            "nested more than 32",
        ),
        (nested("repeat 1 {", "n: 1..2", "}"), "nested more than 32"),
        (
            format!("n: {}", nested("-", "1", "")),
            "nested more than 32",
        ),
        (
            format!("n: 1..2 where {doubling} > 0"),
            "nested more than 32",
        ),
        (format!("s: /{}/", nested("(", "a", ")")), "nested"),
        (format!("n: {}", nested("1+", "1", "")), "200 operators"),
        (
            format!("a: {}1..2{}", "[(a b c d: ".repeat(15), "); 1]".repeat(15)),
            "at most 1000",
        ),
        ("n: 1..1e999999999999999999999".to_owned(), "10^10000"),
        ("n: 1..9^9^9".to_owned(), "10^10000"),
        ("# long\n".repeat(10_000), "64 KiB"),
    ] {
        let error = Spec::parse(&source).expect_err(limit).to_string();
        assert!(error.contains(limit), "{error}");
    }
    for (source, text, limit) in [
        (
            "n: 1..1e18; repeat n { a: [1..9; 0] }",
            "1000000000000000000".to_owned(),
            "50000000 values",
        ),
        (
            "n: 1..1e18 where all(k > 0 for k in 1..n)",
            "1000000000000".to_owned(),
            "30000000 steps",
        ),
        (
            "n: 1..1e18 where 2^n > 0",
            "1000000000000".to_owned(),
            "10^10000",
        ),
        ("n: 1..9", "7".repeat(1_000_000), "10^10000"),
        ("n: 1..9", "\0".repeat(MAX_INPUT_BYTES + 1), "256 MiB"),
    ] {
        let error = parse(source).read(&text).expect_err(limit);
        assert!(error.message.contains(limit), "{error}");
    }
}
