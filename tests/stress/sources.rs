//! Generators, validators and given inputs.

use crate::common::{Folder, have};
use crate::summing;

const GENERATOR: &str = "import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 9)
print(n)
print(*(random.randint(10, 99) for _ in range(n)))
";
const WRONG_FROM_THREE: &str = "print(sum(a[:2]))";

fn without_spec(folder: Folder) -> Folder {
    std::fs::remove_file(folder.path().join("input.spec")).unwrap();
    folder
}

#[test]
fn a_generator_alone_gives_its_shortest_failure() {
    if !have(&["python3"]) {
        return;
    }
    let folder = without_spec(summing("print(sum(a))", WRONG_FROM_THREE));
    folder
        .upsolve("stress a.py")
        .expect(2, &["nothing to make inputs from"]);
    folder.write("gen.py", GENERATOR);
    let report = folder
        .upsolve("stress a.py --seed 1 --json")
        .expect(1, &[])
        .json();
    assert!(
        report["input"].as_str().unwrap().starts_with("3\n"),
        "{report}"
    );
    assert_eq!(report["minimal"], "no");
}

#[test]
fn a_generator_that_never_varies_gets_a_warning() {
    if !have(&["python3"]) {
        return;
    }
    let folder = without_spec(summing("print(sum(a))", "print(sum(a))"));
    folder.write("gen.py", "print('1\\n1')");
    folder
        .upsolve("stress a.py")
        .expect(0, &["in 1 case", "never varies"]);
}

#[test]
fn a_validator_holds_while_searching_and_shrinking() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(sum(a))", "print(sum(a) + (min(a) == 0 or n > 2))");
    folder.write("validator.py", format!("{}exit(min(a) == 0)", crate::READ));
    assert_eq!(
        folder.upsolve("stress a.py --seed 1 --json").json()["input"],
        "3\n1 1 1\n"
    );
    folder.write("validator.py", "exit(1)");
    folder
        .upsolve("stress a.py --time 0.5")
        .expect(2, &["no input was valid"]);
}

#[test]
fn a_large_given_input_is_shrunk() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(sum(a))", "print(sum(a) + (4242 in a))");
    let values: Vec<_> = (0..20_000).map(|value| value.to_string()).collect();
    folder.write("big.in", format!("20000\r\n{}\r\n", values.join(" ")));
    assert_eq!(
        folder.upsolve("stress a.py --from big.in --json").json()["input"],
        "1\n4242\n"
    );
    folder
        .upsolve("stress brute.py --brute brute.py --from big.in")
        .expect(0, &["No failure on the given input"]);
    folder.write("big.in", "2\n1\n");
    folder
        .upsolve("stress a.py --from big.in")
        .expect(2, &["not a valid input"]);
    folder.write("big.in", "1\n1\n");
    std::fs::remove_file(folder.path().join("brute.py")).unwrap();
    folder
        .upsolve("stress a.py --from big.in")
        .expect(2, &["no brute force"]);
}

#[test]
fn a_given_input_beyond_the_brute_force_leads_to_a_search() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("assert n < 9\nprint(sum(a))", WRONG_FROM_THREE);
    folder.write("big.in", format!("99\n{}", "1 ".repeat(99)));
    folder
        .upsolve("stress a.py --from big.in")
        .expect(1, &["0 0 1\n", "comes from a search"]);
}

#[test]
fn only_inputs_that_were_valid_and_answered_count_as_cases() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("assert n < 6\nprint(sum(a))", "print(sum(a))");
    folder.write("validator.py", format!("{}exit(a[0] % 2)", crate::READ));
    folder.write("checker.py", crate::LENIENT);
    folder
        .upsolve("stress a.py --cases 150 --time 60 --set n=1..99")
        .expect(0, &["150 answers, up to n = 5,"]);
}
