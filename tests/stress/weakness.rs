//! A search that passes says what kept its largest inputs from being a real test.

use crate::common::have;
use crate::{LIST, READ, summing};

const SUM: &str = "print(sum(a))";
const SEARCH: &str = "stress a.py --accepted brute.py --time 3 --seed 1 --json";

#[test]
fn a_condition_is_named() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(SUM, SUM);
    folder.write("input.spec", "n: 1..2000\na: [1..9; n] where sum(a*a) < 30");
    let cause = folder.upsolve(SEARCH).json()["weak_largest"][0].to_string();
    assert!(cause.contains("`sum(a*a) < 30`"), "{cause}");
}

#[test]
fn a_validator_is_named() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing(SUM, SUM);
    folder.write("input.spec", LIST.replace("2e5", "2000"));
    assert!(folder.upsolve(SEARCH).json()["weak_largest"].is_null());
    folder.write("validator.py", format!("{READ}assert n < 50"));
    let cause = folder.upsolve(SEARCH).json()["weak_largest"][0].to_string();
    assert!(cause.contains("validator"), "{cause}");
}
