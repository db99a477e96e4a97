//! `upsolve stress`: what it blames, what it saves and what it says. The gallery tests what it finds.

#[path = "../common/mod.rs"]
mod common;

mod accepted;
mod assumptions;
mod blame;
mod doubts;
mod failures;
mod library;
mod sources;
mod speedups;
mod statements;
mod weakness;

use common::Folder;

const LIST: &str = "n: 1..2e5\na: [0..1e9; n]\n";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";
/// A checker that accepts any sum that could be one.
const LENIENT: &str =
    "import os, sys\ntotal = int(open(sys.argv[2]).read())\nif total < 0: exit(1)\n";

/// The problem of summing a list, with Python programs that start by reading `n` and `a`.
fn summing(brute: &str, solution: &str) -> Folder {
    Folder::with(&[
        ("input.spec", LIST),
        ("brute.py", &format!("{READ}{brute}")),
        ("a.py", &format!("{READ}{solution}")),
    ])
}
