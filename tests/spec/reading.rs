//! Each form reads what it should, writes it back, and points at what it refuses.

use upsolve::spec::{Caps, Type};

use crate::parse;

const TREE: &str = "n: 2..1e5\nrepeat n-1 { u v: 1..n, w: 1..1e4 }\nwhere tree(u, v)";
const GRID: &str = "h w: 1..1000\nrepeat h { row: /[.#S]{w}/ }\nwhere count(row, \"S\") == 1";
const QUERIES: &str =
    r#"n q: 1..9; repeat q { one of { "1", k: 1..n, x: 0..1e9 | "2", l: 1..n, r: l..n } }"#;
const DICE: &str = "function solution\nlet n: 2..10 where n % 2 == 0\ndice: [[1..100; 2]; n]";
const BINARY_TREE: &str = "function f\nroot: bintree[0..9; 0..9]";
const CASES: &str = "t: 1..3\nrepeat t { n: 1..5\n a: [1..9; n] }\nwhere sum(n) <= 5";

#[test]
fn canonical_text_is_read_and_written_back() {
    for (source, text) in [
        (
            "n: 1..2e5, k: 1..n\na: [-1e9..1e9; n]",
            "3 2\n-5 0 1000000000\n",
        ),
        ("n: 0..3; a: [1..9; n]; k: 1..9", "0\n\n4\n"),
        ("n: 1..3, a: [1..9; n], k: 1..9", "2 7 8 4\n"),
        ("a: [1..9; 0..5], \"0\"", "3 4 0\n"),
        ("x: 0.00..1.00, y: -1.5..x", "0.25 -0.50\n"),
        ("n: 1..1e30", "999999999999999999999999999999\n"),
        ("n: 3..9, a b: 1..3, c = n - a - b", "9 1 2 6\n"),
        ("k: 1..9, s: /[a-z ]{1,20}/", "3 two  words\n"),
        ("s: /(IN|OUT)-\\d{2}/", "OUT-07\n"),
        ("n: 1..9; s: /[가-힣]{2*n-2}/", "2\n가힣\n"),
        ("let n: 1..9; a: [1..n; n]; b: [1..n; n]", "2 1\n1 1\n"),
        ("let h w: 1..9; repeat h { row: /[.#]{w}/ }", "..#\n#..\n"),
        ("n m: 1..3; a: [[0..9; m]; n]", "2 3\n1 2 3\n4 5 6\n"),
        ("n: 2..1e5\nparent: [1..i; n-1]", "4\n1 2 2\n"),
        (
            "repeat 1..1000 { a b: 0..9 } until \"0 0\"",
            "1 0\n3 4\n0 0\n",
        ),
        ("repeat 1..9 { a b: 0..9 }", "1 0\n3 4\n"),
        ("repeat 1..9 { s: /[a-z]{0,3}/ }", "ab\n\n\n"),
        ("repeat 1..9 { s: /[a-z]{0,3}/ }", "\n"),
        ("repeat 1..9 { a: [1..9; 0..3] }", "1 2\n\n"),
        ("let h: 1..9; repeat h { row: /[ #]{2}/ }", " #\n  \n"),
        ("x y: 0.0..1.0 where x^2 + y^2 == 1", "0.6 0.8\n"),
        ("x: -2.0..2.0 where x^3 == -3.375 and x^0 == 1", "-1.5\n"),
        ("x: -1 or 5..9", "-1\n"),
        ("n: 2..1e100-1 where \"4\" in str(n)", "940\n"),
        (
            "n: 1..9; a: [1..9; n] where all(a[k] != a[k+1] for k in 1..n-1)",
            "3\n1 2 1\n",
        ),
        ("p: 1..1e30 where prime(p)", "618970019642690137449562111\n"),
        (
            "\"D-\" ~ d: 1..365, x: -9..9 ~ \"-\" ~ y: -9..9",
            "D-30 -1--2\n",
        ),
        ("\"[\" ~ a: [1..99; 0..3] by \",\" ~ \"]\"", "[1,22,3]\n"),
        ("\"[\" ~ a: [1..99; 0..3] by \",\" ~ \"]\"", "[]\n"),
        ("a: [[0..9; 3] by \"\"; 2]", "012\n900\n"),
        (
            "function f\na: [1..9 or null; 1..4] where sum(a) == 3",
            "[null,1,null,2]\n",
        ),
        (
            "let n: 1..9; keep left = n; a: [1..9; n]; repeat 2 { one of { \"-\" where left > 0 then left -= 1 | \"?\" } }",
            "1 2 3\n-\n-\n",
        ),
        (
            "e: [(u: 1..9 or null, v: 1..9); 2] where len(e) == 2",
            "null 1 2 3\n",
        ),
        (
            "a: [1..9; 2]; repeat 1 { u v: 1..sum(a[1..2]) } where all(connected(u, v, 1, k) for k in 1..1)",
            "1 2\n1 3\n",
        ),
        (
            "n: 1..20 where sum(sum(j for j in 1..2) for k in 1..n) == 3*n and all(sum(sum(k for j in 1..2) for k in 1..n) == n*(n+1) for z in 1..1)",
            "10\n",
        ),
        (
            "repeat 2 { l: 1..1e9 where sum(k % 2 for k in l..l+9) == 5 }",
            "1\n900000000\n",
        ),
        (
            "s: [/[a-z]{2}/ or null; 3] by \",\" where len(s) == 1",
            "null,bb,null\n",
        ),
        (TREE, "3\n1 2 5\n3 2 7\n"),
        (GRID, "2 2\n.S\n##\n"),
        (QUERIES, "3 2\n2 1 3\n1 3 0\n"),
        (DICE, "[[1,2],[3,4]]\n"),
        (BINARY_TREE, "[1,null,2,3]\n"),
        (BINARY_TREE, "[]\n"),
        (
            "function f\ns: /.{0,9}/, b: bool, c: char /[01]/, l: linked[0..9; 0..3]",
            "\"a\\\" b\"\ntrue\n\"0\"\n[1,2]\n",
        ),
        (
            "function f\nn: 2..9\ne: [(u v: 0..n-1, w: 1..9); n-1..9] where simple(e) and connected(u, v)",
            "3\n[[0,1,4],[2,1,5]]\n",
        ),
    ] {
        let spec = parse(source);
        let input = spec
            .read(text)
            .unwrap_or_else(|error| panic!("{source}: {error}"));
        assert_eq!(spec.write(&input), text, "{source}");
    }
}

#[test]
fn a_stream_gets_the_same_text_and_may_fail() {
    for source in [
        TREE,
        GRID,
        "a: [-1e9..1e9; 5e4], \"end\"",
        "function f\na: [1..999; 5e4]",
    ] {
        let spec = parse(source);
        let (input, _) = spec.largest(0, Caps::NONE).unwrap();
        let mut streamed = Vec::new();
        spec.write_to(&input, &mut streamed).unwrap();
        assert!(streamed == spec.write(&input).as_bytes(), "{source}");
        assert!(spec.write_to(&input, &mut [0; 100][..]).is_err());
    }
}

#[test]
fn text_as_people_save_it_gives_the_same_input() {
    let pair = "function f\ns: /[a-z]{1,9}/\nk: 1..9";
    for (source, text, clean) in [
        (TREE, "2 \r\n1\t2  5 \r\n\r\n\r\n", "2\n1 2 5\n"),
        (GRID, "1 2\r\n.S", "1 2\n.S\n"),
        ("n: 0..3; a: [1..9; n]", "0", "0\n\n"),
        ("s: /[a-z]( ?[a-z]){0,9}/", "a b  \r\n", "a b\n"),
        (
            "repeat 2 { row: /[ #]{3}/ }",
            " # \r\n   \r\n",
            " # \n   \n",
        ),
        ("repeat 1..9 { a: [1..9; 1..3] }", "1 2\n\n\n", "1 2\n"),
        ("repeat 1..2 { s: /[a-z]{0,3}/ }", "a\nb\n\n", "a\nb\n"),
        ("x: 0.00..9.00", "3.5", "3.50\n"),
        (pair, "s = \"abc\", k = 2", "\"abc\"\n2\n"),
        (pair, "Input: word =\n\"abc\"\nk =\n2\n", "\"abc\"\n2\n"),
        (
            DICE,
            "dice = [\r\n  [1, 2],\r\n  [3, 4]\r\n]\r\n",
            "[[1,2],[3,4]]\n",
        ),
        (BINARY_TREE, "[1, 2, null, null]", "[1,2]\n"),
    ] {
        let spec = parse(source);
        let input = spec
            .read(text)
            .unwrap_or_else(|error| panic!("{source}: {error}"));
        assert_eq!(spec.write(&input), clean, "{source}");
    }
}

#[test]
fn a_refusal_names_its_place_its_cause_and_the_spec_line() {
    for (source, text, place, cause) in [
        (TREE, "1\n", (1, 1, 1), "`n` is 1, but must be in 2..100000"),
        (
            TREE,
            "3\n1 2 5\n3 4 7\n",
            (3, 3, 2),
            "`v` is 4, but must be in 1..3",
        ),
        (
            TREE,
            "3\n1 2 5\n2 1 7\n",
            (3, 1, 3),
            "this edge closes a cycle",
        ),
        (
            TREE,
            "3\n1 2 5\n",
            (3, 1, 2),
            "expected an integer for `u`, found the end of the input",
        ),
        (TREE, "2\n1 2\n5\n", (2, 4, 2), "found the end of the line"),
        (
            TREE,
            "2\n1 2 5 6\n",
            (2, 7, 2),
            "expected the end of the line, found `6`",
        ),
        (
            TREE,
            "2\n1 2 5\n\n6\n",
            (4, 1, 2),
            "expected the end of the input",
        ),
        (TREE, "02\n", (1, 1, 1), "without leading zeros"),
        (
            GRID,
            "2 2\n.S\n#\n",
            (3, 1, 2),
            "`row` has length 1, but must be 2",
        ),
        (GRID, "1 2\nSx\n", (2, 1, 2), "character 2 of `row` is 'x'"),
        (GRID, "1 2\nSS\n", (2, 1, 3), "the left side is 2"),
        (
            QUERIES,
            "3 1\n3 1 1\n",
            (2, 1, 1),
            "expected `1` or `2`, found `3`",
        ),
        (
            QUERIES,
            "3 1\n2 3 1\n",
            (2, 5, 1),
            "`r` is 1, but must be 3",
        ),
        (
            CASES,
            "1\n3\n1 2\n",
            (3, 4, 3),
            "`a` has length 2, but must have 3",
        ),
        (
            CASES,
            "2\n3\n1 2 3\n3\n1 2 3\n",
            (2, 1, 4),
            "the left side is 6",
        ),
        (
            DICE,
            "[[1,2],[3,4],[5,6]]",
            (1, 1, 2),
            "`n % 2 == 0` does not hold: n = 3",
        ),
        (
            DICE,
            "[[1,2],\n [3]]",
            (2, 2, 3),
            "`dice` has length 1, but must be 2",
        ),
        (DICE, "[[1,2],[3,4],]", (1, 14, 3), "expected `[`"),
        (BINARY_TREE, "[1,null,null,2]", (1, 13, 2), "has no parent"),
        (
            "a: [1..9; 4] where distinct(a)",
            "1 2 3 2",
            (1, 7, 1),
            "this occurs twice",
        ),
        ("a: [1..9; 3] where a != 5", "1 5 3", (1, 3, 1), "a = 5"),
        (
            "function f; a: [1..9 or null; 2]",
            "[1,x]",
            (1, 4, 1),
            "integer",
        ),
        (
            "a: [1..9; 3] where all(a[k] != a[k+1] for k in 1..2)",
            "1 5 5",
            (1, 3, 1),
            "k = 2",
        ),
        ("\"D-\" ~ d: 1..365", "D- 30", (1, 3, 1), "`d`"),
        (
            "repeat 1..9 { a: 1..9 } until \"0\"",
            "1\n",
            (2, 1, 1),
            "expected the line `0`",
        ),
        (
            "a b: 0..9 where a % b == 0",
            "4 0",
            (1, 3, 1),
            "divides by zero",
        ),
        (
            "p: 1..1e19 where prime(p)",
            "3825123056546413051",
            (1, 1, 1),
            "`prime(p)` does not hold",
        ),
    ] {
        let error = parse(source).read(text).expect_err(text);
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(
            (error.line, error.column, error.spec_line),
            place,
            "{error}"
        );
    }
}

#[test]
fn what_is_remembered_of_one_test_case_is_not_used_for_the_next() {
    let spec = parse("a: [1..9; 40]; repeat 2 { b: [1..9; 40]; x y: 1..9 where (x, y) in (a, b) }");
    let [ones, twos] = ["1 ", "2 "].map(|it| it.repeat(40));
    let is_valid = |last| {
        spec.read(&format!("{ones}\n{ones}\n1 1\n{twos}\n{last}"))
            .is_ok()
    };
    assert_eq!(["1 1", "1 2"].map(is_valid), [false, true]);
}

#[test]
fn a_function_has_a_signature() {
    let spec = parse("function f\nlet n: 1..9\ne: [(u: 1..n, x: 0.0..1.0); n], c: char /[01]/");
    let signature = spec.signature().unwrap();
    let types: Vec<_> = signature
        .parameters
        .iter()
        .map(|parameter| (parameter.name.as_str(), parameter.kind.clone()))
        .collect();
    assert_eq!(signature.name, "f");
    assert_eq!(
        types,
        [
            (
                "e",
                Type::List(Box::new(Type::Tuple(vec![Type::Integer, Type::Decimal])))
            ),
            ("c", Type::Char)
        ]
    );
}

#[test]
fn size_counts_values_before_magnitudes() {
    let spec = parse("n: 1..9, k: 1..n; a: [-99..99; n]");
    let [a, b, c] = ["1 1\n99", "2 1\n0 1", "2 1\n0 -1"].map(|text| spec.read(text).unwrap());
    assert!(spec.size(&a) < spec.size(&b) && spec.size(&b) < spec.size(&c));
    assert_eq!(spec.size(&b).items, 4);
    assert_eq!(
        spec.extent(&a),
        Caps {
            length: 1,
            value: 99
        }
    );
}

#[test]
fn test_cases_are_packed_within_the_limits_and_unpacked() {
    let spec = parse(CASES);
    let singles = ["1\n2\n1 2\n", "1\n3\n3 4 5\n"].map(|text| spec.read(text).unwrap());
    let packed = spec.pack(&singles).unwrap();
    assert_eq!(spec.write(&packed), "2\n2\n1 2\n3\n3 4 5\n");
    assert_eq!(spec.unpack(&packed), singles);
    assert_eq!(spec.pack(&[packed.clone(), packed]), None);
    let tree = parse(TREE);
    assert_eq!(tree.pack(&[tree.read("2\n1 2 5").unwrap()]), None);
}

#[test]
fn narrowing_never_widens() {
    let spec = parse("n: 2..9; a: [1..9; n]; s: /[a-z]{1,9}/");
    let narrow = spec
        .narrow("n=1..3")
        .unwrap()
        .narrow("a=5..99")
        .unwrap()
        .narrow("s=2")
        .unwrap();
    assert!(narrow.read("2\n5 9\nab").is_ok());
    for text in [
        "1\n5\nab",
        "4\n5 5 5 5\nab",
        "2\n4 5\nab",
        "2\n5 10\nab",
        "2\n5 5\nabc",
    ] {
        assert!(narrow.read(text).is_err(), "{text}");
    }
    for (setting, cause) in [
        ("m=1..3", "it has n, a, s"),
        ("n=10..20", "outside"),
        ("len(a)=2", "follows from"),
        ("n", "`n=1..8`"),
    ] {
        let error = spec.narrow(setting).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Long runs of plain integers take a faster path, which must hand over anything unusual.
#[test]
fn a_fault_anywhere_in_a_long_column_is_found_at_its_place() {
    let spec = parse("a: [-1e18..1e18; 30], \"end\"; repeat 15 { u v: -1e18..1e18 }");
    let text = |odd: usize, replacement: &str| {
        let piece = |index: usize| {
            let number = ((-2i64).pow(index as u32)).to_string();
            let after = if index == 29 {
                " end\n"
            } else if index > 29 && index % 2 == 1 {
                "\n"
            } else {
                " "
            };
            (if index == odd {
                replacement.replace('#', &number)
            } else {
                number
            }) + after
        };
        (0..60).map(piece).collect::<String>()
    };
    let clean = spec.read(&text(0, "#")).unwrap();
    assert_eq!(spec.write(&clean), text(0, "#"));
    for odd in 0..60 {
        assert_eq!(spec.read(&text(odd, " #\t")).as_ref(), Ok(&clean));
        let before = text(odd, "@").split('@').next().unwrap().to_owned();
        let place = (
            before.split('\n').count(),
            before.rsplit('\n').next().unwrap().len() + 1,
        );
        for fault in ["007", "#x", "-0", "1.5", "1000000000000000001"] {
            let error = spec.read(&text(odd, fault)).unwrap_err();
            assert_eq!((error.line, error.column), place, "{error}");
        }
    }
}
