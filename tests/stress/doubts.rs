//! Whose overflow it is, what is left undecided, and what a search says when it cannot judge.

use crate::common::{Folder, have, have_language};
use crate::{LIST, READ, summing};

const SUM: &str = "print(sum(a))";

fn java(total: &str) -> String {
    format!(
        "public class Main {{ public static void main(String[] arguments) {{
            var in = new java.util.Scanner(System.in);
            {total} total = 0;
            for (int n = in.nextInt(); n > 0; n--) total += in.nextInt();
            System.out.println(total % 1000);
        }} }}"
    )
}

fn cpp(total: &str) -> String {
    format!(
        "#include <bits/stdc++.h>\nint main() {{
            int n; std::cin >> n;
            std::vector<long long> a(n);
            for (auto &x : a) std::cin >> x;
            {total}
            std::cout << total % 1000;
        }}"
    )
}

#[test]
fn an_overflow_is_held_against_the_program_that_has_it() {
    if !have(&["python3", "javac", "java"]) {
        return;
    }
    let folder = Folder::with(&[
        ("input.spec", "n: 1..9\na: [0..1e9; n]"),
        ("Narrow.java", &java("int")),
        ("Wide.java", &java("long")),
        ("exact.py", &format!("{READ}print(sum(a) % 1000)")),
        (
            "float.py",
            &format!("{READ}print(int(sum(a) * 3 ** 20 / 1) // 3 ** 20 % 1000)"),
        ),
    ]);
    for (solution, brute, code, said) in [
        ("Wide.java", "Narrow.java", 0, "reached its limit"),
        ("Narrow.java", "Wide.java", 1, "Wrong answer"),
        ("exact.py", "float.py", 0, "reached its limit"),
        ("float.py", "exact.py", 1, "Wrong answer"),
    ] {
        folder
            .upsolve(&format!(
                "stress {solution} --brute {brute} --no-save --cases 400 --time 60 --seed 1"
            ))
            .expect(code, &[said]);
    }
}

#[test]
fn a_loss_that_no_sanitizer_sees_is_a_doubt() {
    if !have(&["python3"]) || !have_language("a.cpp") {
        return;
    }
    for (total, code, said) in [
        (
            "int total = 0; for (auto x : a) total += x;",
            3,
            "narrows one: brute.cpp:6",
        ),
        (
            "int total = std::accumulate(a.begin(), a.end(), 0);",
            3,
            "a call of accumulate",
        ),
        (
            "typedef unsigned U; U total = 0; for (U x : a) total += 3 * x;",
            3,
            "uses `U`",
        ),
        (
            "auto total = (long long) pow(a[0] + 77, 2);",
            3,
            "uses `pow`",
        ),
        (
            "using U = unsigned; auto total = a[0] + 1; // pow",
            1,
            "Wrong answer",
        ),
        (
            "auto total = std::accumulate(a.begin(), a.end(), 7LL);",
            1,
            "Wrong answer",
        ),
    ] {
        let folder = Folder::with(&[
            ("brute.cpp", &cpp(total)),
            ("a.py", &format!("{READ}print(sum(a) % 1000)")),
            ("tests/1.in", "3\n1000000000 1000000000 1000000000\n"),
        ]);
        folder.upsolve("test a.py").expect(code, &[said]);
    }
}

#[test]
fn a_short_table_is_a_limit_with_test_cases_and_with_a_generator() {
    if !have(&["python3", "g++"]) {
        return;
    }
    let table = "#include <cstdio>\nint cells[12], t, n;\nint main() { for (scanf(\"%d\", &t); t--; printf(\"%d\\n\", n < 12)) scanf(\"%d\", &n), cells[n < 12 ? n : 12] = 0; }";
    let folder = Folder::with(&[
        ("brute.cpp", table),
        (
            "a.py",
            "for _ in range(int(input())): print(int(input() != '11'))",
        ),
        ("tests/1.in", "1\n13"),
        ("tests/2.in", "1\n1"),
    ]);
    folder
        .upsolve("test a.py --spec-text 't: 1..9; repeat t { n: 1..99 }'")
        .expect(0, &["past its limit"]);
    folder.write(
        "gen.py",
        "import sys\nprint(1, 13 if sys.argv[1] < '2' else 11, sep='\\n')",
    );
    folder
        .upsolve("stress a.py --seed 1 -j 1 --cases 9 --time 60")
        .expect(1, &["expected  1"]);
}

#[test]
fn two_programs_that_overflow_alike_do_not_pass() {
    if !have(&["javac", "java"]) {
        return;
    }
    let folder = Folder::with(&[
        ("input.spec", "n: 1..9\na: [0..1e9; n]"),
        ("A.java", &java("int")),
        ("Brute.java", &java("int")),
    ]);
    for command in ["stress A.java --cases 400 --time 60", "test A.java"] {
        folder.upsolve(command).expect(3, &["overflows as you do"]);
    }
}

#[test]
fn a_brute_force_that_is_wrong_on_a_large_sample_is_believed_only_on_small_inputs() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(min(sum(a), 50))", SUM);
    let search = |solution| {
        folder.upsolve(&format!(
            "stress {solution} --cases 200 --time 60 --set n=1..9 --no-save"
        ))
    };
    folder.write("b.py", format!("{READ}print(sum(a) + (a == [0]))"));
    folder.write("tests/1.in", "2\n40 40");
    folder.write("tests/1.out", "80");
    search("b.py").expect(3, &["gets case 1 wrong"]);
    folder.write("tests/2.in", "1\n4");
    folder.write("tests/2.out", "4");
    search("b.py").expect(1, &["Wrong answer"]);
    search("a.py --set a=40..99").expect(3, &["gets case 1 wrong"]);
}

#[test]
fn a_brute_force_whose_builds_differ_is_in_doubt() {
    if !have(&["python3", "g++"]) {
        return;
    }
    let unset =
        cpp("int *cells = new int[99]; long long total = a[0] + ((volatile int *) cells)[50];");
    Folder::with(&[
        ("brute.cpp", &unset),
        ("a.py", "print(7)"),
        ("tests/1.in", "1\n1"),
    ])
    .upsolve("test a.py")
    .expect(3, &["checked build gives another answer"]);
}

#[test]
fn a_brute_force_that_prints_nothing_neither_passes_nor_fails_a_solution() {
    if !have(&["python3"]) {
        return;
    }
    for solution in ["pass", SUM] {
        let folder = summing("pass", solution);
        let ran = folder.upsolve("stress a.py --cases 40 --time 60 --set n=1..9 --json");
        let report = ran.expect(3, &["print to standard output"]).json();
        assert_eq!(report["verdict"], "UNDECIDED");
        assert!(!folder.path().join("tests/stress-1.in").exists());
    }
}

#[test]
fn with_no_reference_the_headline_says_so() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[("input.spec", LIST), ("a.py", "print(1)")]);
    let ran = folder.upsolve("stress a.py --cases 20 --set n=1..9");
    assert!(
        ran.expect(0, &[])
            .out
            .starts_with("No answers were checked"),
        "{ran:?}"
    );
}

#[test]
fn answers_are_not_kept_from_a_brute_force_that_reads_a_file() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("", "print(1)");
    let table = folder.write("table.txt", "1");
    folder.write("brute.py", format!("print(open({table:?}).read())"));
    let search = "stress a.py --cases 20 --seed 1 --set n=1..9 --no-save";
    folder.upsolve(search).expect(0, &[]);
    folder.write("table.txt", "2");
    folder.upsolve(search).expect(1, &["expected  2"]);
}

#[test]
fn json_has_errors_and_the_seed_of_a_generator() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("gen.py", "import sys\nprint(sys.argv[1])"),
        ("brute.py", "print(input())"),
        ("a.py", "print(min(int(input()), 6))"),
    ]);
    let report = folder
        .upsolve("stress a.py --json --seed 7 --cases 1 --no-save -j 1")
        .json();
    assert_eq!(
        (&report["input"], &report["generator_seed"]),
        (&"7\n".into(), &7.into())
    );

    folder.write("gen.py", "1 / 0");
    let ran = folder.upsolve("stress a.py --json --seed 7 -j 1");
    let report = ran.expect(2, &["ZeroDivisionError"]).json();
    assert_eq!(
        (&report["verdict"], &report["generator_seed"]),
        (&"ERROR".into(), &7.into())
    );
    assert_eq!(
        folder.upsolve("test absent.py --json").json()["verdict"],
        "ERROR"
    );
}
