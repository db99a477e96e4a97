//! Times `upsolve gen` and `upsolve validate` against C++ with iostream. Needs `g++`.

#[path = "../common/mod.rs"]
mod common;

use std::fs::{self, File};
use std::hint::black_box;
use std::process::Command;

use common::{UPSOLVE, race, ratio, row, run, section, shown};
use tempfile::TempDir;
use upsolve::problems;
use upsolve::spec::{Caps, Spec};

/// Each with its usual size, about ten times as much, and a spec in which `SIZE` stands for either.
const KINDS: [(&str, [usize; 2], &str); 4] = [
    (
        "list",
        [1_000_000, 10_000_000],
        "n: 1..SIZE; a: [-1e9..1e9; n]",
    ),
    (
        "tree",
        [200_000, 2_000_000],
        "n: 1..SIZE; repeat n-1 { u v: 1..n } where tree(u, v)",
    ),
    (
        "grid",
        [1000, 3162],
        "h w: 1..SIZE; repeat h { row: /[.#]{w}/ }",
    ),
    (
        "multiset",
        [200_000, 2_000_000],
        r#"q: 1..SIZE; keep bag = []
        repeat q { one of { "+", x: 1..1e9 then add(bag, x) | "-", y: from bag then remove(bag, y) } }"#,
    ),
];

fn main() {
    large_inputs();
    small_inputs();
}

fn large_inputs() {
    let columns = [
        "Input",
        "Size",
        "`gen --max`",
        "C++",
        "Gain",
        "`validate`",
        "C++",
        "Gain",
    ];
    if !section("spec: large inputs", &columns) {
        return;
    }
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [baseline, input] = ["baseline", "input"].map(|name| folder.path().join(name));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/spec/baseline.cpp");
    run(Command::new("g++")
        .args(["-std=c++17", "-O2", source, "-o"])
        .arg(&baseline));
    for (kind, sizes, spec) in KINDS {
        for size in sizes.map(|size| size.to_string()) {
            let ours = |verb: &str| {
                let mut command = Command::new(UPSOLVE);
                command.current_dir(&folder).args([
                    verb,
                    "--spec-text",
                    &spec.replace("SIZE", &size),
                ]);
                command
            };
            let theirs = |verb: &str| {
                let mut command = Command::new(&baseline);
                command.args([verb, kind, &size]);
                command
            };
            // The baseline makes the random shape, or a large state that keeps changing.
            let largest = [
                "--max",
                "--seed",
                if kind == "multiset" { "3" } else { "0" },
            ];
            fs::write(&input, ours("gen").args(largest).output().unwrap().stdout).unwrap();
            let [generate, cpp_generate, validate, cpp_validate] = race([
                &mut || run(ours("gen").args(largest)),
                &mut || run(&mut theirs("gen")),
                &mut || run(ours("validate").arg(&input)),
                &mut || run(theirs("validate").stdin(File::open(&input).unwrap())),
            ]);
            row(&[
                &kind,
                &size,
                &shown(generate),
                &shown(cpp_generate),
                &ratio(cpp_generate, generate),
                &shown(validate),
                &shown(cpp_validate),
                &ratio(cpp_validate, validate),
            ]);
        }
    }
}

fn small_inputs() {
    const BATCH: u64 = 5000;
    if !section("spec: small inputs", &["Spec", "Thousands a second"]) {
        return;
    }
    let kinds = KINDS.map(|(kind, _, spec)| (kind, spec.replace("SIZE", "1000")));
    let builtins = problems::ALL
        .iter()
        .map(|problem| (problem.about().name, problem.about().spec.to_owned()));
    for (name, source) in kinds.into_iter().chain(builtins) {
        let spec = Spec::parse(&source).unwrap();
        let caps = Caps {
            length: 8,
            ..Caps::NONE
        };
        let [time] = race([&mut || {
            for seed in 0..BATCH {
                black_box(spec.write(&spec.generate(seed, caps).unwrap()));
            }
        }]);
        row(&[
            &name,
            &format!("{:.0}", BATCH as f64 / time.as_secs_f64() / 1e3),
        ]);
    }
}
