//! What the benchmarks share: choosing sections, timing side by side, and printing tables.

#![allow(dead_code, reason = "each benchmark uses a part of this")]

use std::fmt::Display;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Each contender runs at least this often, and goes on while the budget lasts.
const LEAST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 201;
const BUDGET: Duration = Duration::from_secs(2);

/// The binary under test.
pub const UPSOLVE: &str = env!("CARGO_BIN_EXE_upsolve");

/// Starts a Markdown table, unless `cargo bench -- WORD…` names only other sections.
pub fn section(name: &str, columns: &[&str]) -> bool {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_wanted = words.is_empty() || words.iter().any(|word| name.contains(word));
    if is_wanted {
        println!(
            "\n### {name}\n\n| {} |\n|{}",
            columns.join(" | "),
            "---|".repeat(columns.len())
        );
    }
    is_wanted
}

/// Prints a row of the table that [`section`] started.
pub fn row(cells: &[&dyn Display]) {
    let cells: Vec<_> = cells.iter().map(ToString::to_string).collect();
    println!("| {} |", cells.join(" | "));
}

/// The median time of each contender. They take turns, so that noise falls on all alike.
pub fn race<const N: usize>(mut contenders: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let mut times = [const { Vec::new() }; N];
    let start = Instant::now();
    for round in 0..MOST_ROUNDS {
        if round >= LEAST_ROUNDS && start.elapsed() > BUDGET {
            break;
        }
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            let start = Instant::now();
            contender();
            times.push(start.elapsed());
        }
    }
    times.map(|mut times| {
        times.sort();
        times[times.len() / 2]
    })
}

/// Runs a command that must succeed, and discards its output.
pub fn run(command: &mut Command) {
    let status = command.stdout(Stdio::null()).status();
    assert!(
        status.as_ref().is_ok_and(|status| status.success()),
        "{command:?}: {status:?}"
    );
}

/// A time to three significant digits.
pub fn shown(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() {
        seconds @ 1.0.. => (seconds, "s"),
        seconds @ 1e-3.. => (seconds * 1e3, "ms"),
        seconds @ 1e-6.. => (seconds * 1e6, "µs"),
        seconds => (seconds * 1e9, "ns"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

/// How many times as long `slow` is as `fast`.
pub fn ratio(slow: Duration, fast: Duration) -> String {
    let ratio = slow.div_duration_f64(fast);
    let decimals = usize::from(ratio < 20.0);
    format!("{ratio:.decimals$}x")
}
