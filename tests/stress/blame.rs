//! A fault in anything but the solution is never held against the solution.

use crate::common::{Folder, have};
use crate::{LENIENT, READ, summing};

const SUM: &str = "print(sum(a))";
/// Keeps JavaScript from having a checked build.
const UNCHECKED: &str = "eval('');\n";

#[test]
fn a_spec_that_disagrees_with_a_sample_stops_the_search() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(SUM, SUM);
    folder.write("tests/1.in", "1\n-5\n");
    folder
        .upsolve("stress a.py")
        .expect(2, &["tests/1.in is not a valid input", "line 2"]);
}

#[test]
fn a_brute_force_that_fails_a_sample_is_broken() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(max(a))", SUM);
    folder.write("tests/1.in", "2\n1 2\n");
    folder.write("tests/1.out", "3\n");
    folder
        .upsolve("stress a.py")
        .expect(2, &["brute.py gets case 1 wrong"]);
}

#[test]
fn a_brute_force_that_crashes_within_its_sizes_is_broken() {
    if !have(&["python3"]) {
        return;
    }
    summing("print(sum(a) + 0 * a[1])", SUM)
        .upsolve("stress a.py")
        .expect(2, &["brute.py crashes", "IndexError"]);
    let folder = summing(
        "assert a[:5] != [a[0]] * 5 or n > 5 or a[0] < 9\nprint(sum(a))",
        SUM,
    );
    folder.write("tests/1.in", "6\n1 2 3 4 5 99\n");
    folder
        .upsolve("stress a.py --seed 1 --time 60 --set n=1..12")
        .expect(2, &["brute.py crashes", "9 9 9 9 9"]);
}

#[test]
fn a_brute_force_that_never_answers_is_no_pass() {
    if !have(&["python3"]) {
        return;
    }
    summing("while True: pass", SUM)
        .upsolve("stress a.py --time 0.2 -j 1")
        .expect(2, &["answered no input"]);
}

#[test]
fn a_brute_force_that_fails_only_on_larger_inputs_has_a_limit() {
    if !have(&["python3"]) {
        return;
    }
    for (brute, limit) in [
        ("assert n <= 6\nprint(sum(a))", "reached its limit at n = 7"),
        ("[0][max(a) // 1000]\nprint(sum(a))", "a = 1,000: crashes"),
        // Quick and wrong past the sizes at which it is too slow.
        (
            "while 9 <= n < 20: pass\nprint(sum(a) if n < 9 else 0)",
            "too slow",
        ),
    ] {
        summing(brute, SUM)
            .upsolve("stress a.py --cases 500 --time 24 --set n=1..500")
            .expect(0, &[limit]);
    }
}

#[test]
fn quiet_garbage_from_a_cpp_brute_force_is_not_believed() {
    if !have(&["python3", "g++"]) {
        return;
    }
    let folder = Folder::with(&[
        ("input.spec", "n: 1..50\na: [0..1e9; n]"),
        ("a.py", &format!("{READ}{SUM}")),
        (
            "brute.cpp",
            "#include <cstdio>\nint n, a[8], sum;\nint main() {\n scanf(\"%d\", &n);\n for (int i = 0; i < n; i++) scanf(\"%d\", &a[i]);\n for (int i = 0; i < n; i++) sum += a[i];\n printf(\"%d\\n\", sum);\n}",
        ),
    ]);
    folder
        .upsolve("stress a.py --cases 600 --time 60 --seed 1")
        .expect(0, &["reached its limit"]);
    folder.write("big.in", "3\n1000000000 1000000000 1000000000\n");
    folder
        .upsolve("stress a.py --from big.in --time 1")
        .expect(2, &["cannot answer an input this large"]);
}

#[test]
fn a_checker_that_crashes_is_shown_on_a_small_input() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(SUM, SUM);
    folder.write("checker.py", format!("{LENIENT}assert total < 100"));
    folder
        .upsolve("stress a.py")
        .expect(2, &["checker.py failed", "input     1\n            100\n"]);
}

#[test]
fn a_generator_that_crashes_or_breaks_the_spec_is_broken() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(SUM, SUM);
    for (generator, message) in [
        ("1 / 0", "gen.py failed for seed"),
        ("print(2, 1)", "an input that the spec rejects"),
    ] {
        folder.write("gen.py", generator);
        folder.upsolve("stress a.py").expect(2, &[message]);
    }
}

#[test]
fn a_crash_on_one_small_value_is_a_bug_but_one_short_table_is_a_limit() {
    if !have(&["python3"]) {
        return;
    }
    summing("print(sum(a) + 0 // (a[0] - 4))", SUM)
        .upsolve("stress a.py")
        .expect(2, &["brute.py crashes", "ZeroDivisionError"]);
    let read = "k, x = map(int, input().split())\n";
    let folder = Folder::with(&[
        ("brute.py", &format!("{read}print(([0] * 500)[k] + x)")),
        ("a.py", &format!("{read}print(x)")),
    ]);
    folder
        .upsolve("stress a.py --spec-text 'k x: 1..1e9' --cases 400 --time 60")
        .expect(0, &["reached its limit", "IndexError"]);
}

#[test]
fn a_mask_that_wraps_is_not_believed_although_it_stops_early() {
    if !have(&["python3", "node"]) {
        return;
    }
    let masks = "const [n, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
let found = false;
for (let mask = 1; mask < 1 << n && !found; mask++) found = a.reduce((sum, x, i) => sum + (mask >> i & 1) * x, 0) == 1;
console.log(found ? 'YES' : 'NO');";
    let folder = Folder::with(&[
        ("input.spec", "n: 1..100\na: [1..1000; n]"),
        ("brute.js", &format!("{UNCHECKED}{masks}")),
        ("a.py", &format!("{READ}print('YES' if 1 in a else 'NO')")),
        ("big.in", &format!("31\n{}", "1 ".repeat(31))),
    ]);
    folder
        .upsolve("stress a.py --from big.in --time 1")
        .expect(3, &["a bit mask in the brute force"]);
}

#[test]
fn an_answer_file_holds_where_the_brute_force_does_not() {
    if !have(&["python3", "g++"]) {
        return;
    }
    let folder = Folder::with(&[
        ("input.spec", "n: 0..60"),
        (
            "brute.cpp",
            "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 1 << n); }",
        ),
        ("a.py", "n = int(input())\nprint(2 ** n if n < 40 else 0)"),
        ("tests/1.in", "50"),
        ("tests/1.out", "1125899906842624"),
    ]);
    for flags in ["", "--from tests/1.in"] {
        folder
            .upsolve(&format!("stress a.py {flags}"))
            .expect(1, &["input     50", "expected  1125899906842624"]);
    }
}

#[test]
fn harmless_and_harmful_checks_of_compiled_brute_forces() {
    if !have(&["python3", "g++", "rustc"]) {
        return;
    }
    let empty_array = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); int a[n]; printf(\"%d\\n\", (int) sizeof a); }";
    let square = "fn main() { let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap(); println!(\"{}\", n * n); }";
    let folder = Folder::with(&[
        ("input.spec", "n: 0..1e5"),
        ("b.cpp", empty_array),
        ("b.rs", square),
        ("one.py", "print(1)"),
        ("square.py", "print(int(input()) ** 2)"),
    ]);
    folder
        .upsolve("stress one.py --brute b.cpp --no-save")
        .expect(1, &["input     0"]);
    folder
        .upsolve("stress square.py --brute b.rs --cases 300 --time 60")
        .expect(
            0,
            &["reached its limit at n = 46,341", "multiply with overflow"],
        );
}

#[test]
fn a_checker_that_is_slow_on_long_inputs_is_spared_them() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(SUM, SUM);
    folder.write(
        "checker.py",
        format!("{LENIENT}while os.path.getsize(sys.argv[1]) > 99999: pass"),
    );
    folder.write("tests/1.in", format!("50000\n{}", "10 ".repeat(50_000)));
    folder.write("tests/1.out", "500000");
    folder
        .upsolve("stress a.py --cases 5")
        .expect(0, &["the checker was too slow"]);
}

#[test]
fn a_limit_on_one_number_does_not_hide_a_fault_in_another() {
    if !have(&["python3"]) {
        return;
    }
    let read = "n, k = map(int, input().split())\n";
    let folder = Folder::with(&[
        ("input.spec", "n: 1..1e5, k: 1..1e9"),
        ("brute.py", &format!("{read}assert n <= 10\nprint(n * k)")),
        ("a.py", &format!("{read}print(n * k % 65536)")),
    ]);
    folder
        .upsolve("stress a.py --time 8 --seed 1")
        .expect(1, &["Wrong answer"]);
}

#[test]
fn an_answer_that_is_the_solutions_cut_to_32_bits_is_undecided_unless_checked() {
    if !have(&["python3", "node"]) {
        return;
    }
    let narrow = "console.log(require('fs').readFileSync(0, 'utf8') * 5 | 0)";
    let folder = Folder::with(&[
        ("input.spec", "n: 1..1e9"),
        ("brute.js", &format!("{UNCHECKED}{narrow}")),
        ("a.py", "print(int(input()) * 5)"),
    ]);
    folder
        .upsolve("stress a.py --cases 200 --time 60")
        .expect(3, &["input     429496730", "cut down to 32 bits"]);
    folder.write("brute.js", narrow);
    folder
        .upsolve("stress a.py --cases 200 --time 60")
        .expect(0, &["does not fit in 32 bits"]);
}
