//! Times `upsolve solve` against C++ built for this very machine. Needs `g++`.

#[path = "../common/mod.rs"]
mod common;
mod inputs;

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::{UPSOLVE, race, ratio, row, run, section, shown};
use tempfile::TempDir;
use upsolve::problems::{self, dice, foregone, game_of_names, sum_game};

const TEXT_PROBLEMS: [&str; 3] = ["sum-game", "game-of-names", "foregone"];
const LARGE: usize = 200_000_000;

fn main() {
    let bench = Bench(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    bench.large_inputs();
    bench.small_pages();
    bench.pipes();
    bench.short_cases();
    bench.dice();
    bench.official_sizes();
    library_calls();
}

/// A scratch folder for the current input and the C++ programs.
struct Bench(TempDir);

impl Bench {
    fn large_inputs(&self) {
        let columns = [
            "Problem",
            "Cases",
            "upsolve",
            "C++",
            "Gain",
            "Time over `cat`'s",
            "Memory",
        ];
        if !section("solve: 200 MB", &columns) {
            return;
        }
        for (problem, official) in TEXT_PROBLEMS.into_iter().zip([100_000, 200_000, 100]) {
            for length in [LARGE, official] {
                let cases = LARGE / length;
                self.store(inputs::text(problem, cases, length..=length));
                let mut baseline = self.checked_baseline(problem, problem);
                let [ours, theirs, cat] = race([
                    &mut || run(&mut self.solve(problem)),
                    &mut || run(&mut baseline),
                    &mut || run(Command::new("cat").arg(self.input())),
                ]);
                let (gain, floor) = (ratio(theirs, ours), ratio(ours, cat));
                let memory = self.peak_memory(problem);
                row(&[
                    &problem,
                    &cases,
                    &shown(ours),
                    &shown(theirs),
                    &gain,
                    &floor,
                    &memory,
                ]);
            }
        }
    }

    /// The system caches a file in pieces as large as the writes that made it.
    fn small_pages(&self) {
        if section(
            "solve: small pages",
            &["Problem", "upsolve", "C++", "Gain", "Memory"],
        ) {
            for problem in TEXT_PROBLEMS {
                self.store_in_pieces(&inputs::text(problem, 1, LARGE..=LARGE), 4096);
                self.compare(problem, problem, Some(problem));
            }
        }
    }

    fn pipes(&self) {
        if !section(
            "solve: pipes",
            &[
                "Problem",
                "`cat` into upsolve",
                "`cat` into `cat`",
                "upsolve into `cat`",
            ],
        ) {
            return;
        }
        let cat_file = || {
            let mut command = Command::new("cat");
            command.arg(self.input());
            command
        };
        for problem in TEXT_PROBLEMS {
            self.store(inputs::text(problem, 1, LARGE..=LARGE));
            let [reading, floor, writing] = race([
                &mut || {
                    pipe(
                        &mut cat_file(),
                        Command::new(UPSOLVE).args(["solve", problem]),
                    )
                },
                &mut || pipe(&mut cat_file(), &mut Command::new("cat")),
                &mut || pipe(&mut self.solve(problem), &mut Command::new("cat")),
            ]);
            row(&[&problem, &shown(reading), &shown(floor), &shown(writing)]);
        }
    }

    fn short_cases(&self) {
        if section(
            "solve: two million short cases",
            &["Problem", "upsolve", "C++", "Gain", "Memory"],
        ) {
            for problem in TEXT_PROBLEMS {
                self.store(inputs::text(problem, 2_000_000, 2..=20));
                self.compare(problem, problem, Some(problem));
            }
        }
    }

    fn dice(&self) {
        if !section(
            "solve: dice",
            &["Input", "upsolve", "C++", "Gain", "Memory"],
        ) {
            return;
        }
        let (by_subset, by_split) = (Some("dice-by-subset"), Some("dice-by-split"));
        for (name, input, baseline) in [
            ("2,000 sets, n = 10", inputs::dice(2000, 10, 100), by_subset),
            ("n = 20", inputs::dice(1, 20, 100), by_split),
            (
                "n = 20, nearly equal",
                inputs::nearly_equal_dice(20, 100),
                by_split,
            ),
            ("n = 24", inputs::dice(1, 24, 100), None),
            (
                "n = 24, nearly equal",
                inputs::nearly_equal_dice(24, 100),
                None,
            ),
            ("n = 24, faces to 1,000", inputs::dice(1, 24, 1000), None),
            (
                "n = 24, faces to 1,000, nearly equal",
                inputs::nearly_equal_dice(24, 1000),
                None,
            ),
            ("n = 20, all equal", inputs::equal_dice(20, 100), by_split),
            (
                "n = 24, faces to 1,000, all equal",
                inputs::equal_dice(24, 1000),
                None,
            ),
        ] {
            self.store(input);
            self.compare(name, "dice", baseline);
        }
    }

    fn official_sizes(&self) {
        if section(
            "solve: official sizes",
            &["Problem", "upsolve", "C++", "Gain", "Memory"],
        ) {
            for (problem, input) in official_inputs() {
                self.store(input);
                let baseline = if problem == "dice" {
                    "dice-by-subset"
                } else {
                    problem
                };
                self.compare(problem, problem, Some(baseline));
            }
        }
    }

    /// Prints a row for the stored input.
    fn compare(&self, name: &str, problem: &str, baseline: Option<&str>) {
        let mut solve = || run(&mut self.solve(problem));
        let memory = self.peak_memory(problem);
        let Some(baseline) = baseline else {
            return row(&[&name, &shown(race([&mut solve])[0]), &"", &"", &memory]);
        };
        let mut baseline = self.checked_baseline(problem, baseline);
        let [ours, theirs] = race([&mut solve, &mut || run(&mut baseline)]);
        row(&[
            &name,
            &shown(ours),
            &shown(theirs),
            &ratio(theirs, ours),
            &memory,
        ]);
    }

    fn input(&self) -> PathBuf {
        self.0.path().join("input")
    }

    fn store(&self, input: Vec<u8>) {
        self.store_in_pieces(&input, input.len());
    }

    fn store_in_pieces(&self, input: &[u8], piece: usize) {
        let mut file = File::create(self.input()).unwrap();
        input
            .chunks(piece)
            .for_each(|piece| file.write_all(piece).unwrap());
        // Otherwise the disk would catch up in the middle of a measurement.
        file.sync_all().unwrap();
    }

    fn solve(&self, problem: &str) -> Command {
        let mut command = Command::new(UPSOLVE);
        command.args(["solve", problem]).arg(self.input());
        command
    }

    fn cpp(&self, name: &str) -> Command {
        let program = self.0.path().join(name);
        if !program.exists() {
            let source =
                Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/solve/cpp/{name}.cpp"));
            let flags = ["-std=c++17", "-O3", "-march=native", "-o"];
            run(Command::new("g++").args(flags).arg(&program).arg(source));
        }
        Command::new(program)
    }

    /// A baseline on the stored input, once it has printed the same answers as upsolve.
    fn checked_baseline(&self, problem: &str, name: &str) -> Command {
        let mut baseline = self.cpp(name);
        let theirs = baseline.arg(self.input()).output().unwrap().stdout;
        let ours = self.solve(problem).output().unwrap().stdout;
        assert!(
            !ours.is_empty() && ours == theirs,
            "upsolve and {name}.cpp disagree"
        );
        baseline
    }

    fn peak_memory(&self, problem: &str) -> String {
        let mut meter = self.cpp("peak-memory");
        let output = meter
            .arg(UPSOLVE)
            .args(self.solve(problem).get_args())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        let kib: u64 = str::from_utf8(&output.stdout).unwrap().parse().unwrap();
        format!("{} MiB", kib.div_ceil(1024))
    }
}

fn pipe(writer: &mut Command, reader: &mut Command) {
    let mut writer = writer.stdout(Stdio::piped()).spawn().unwrap();
    run(reader.stdin(writer.stdout.take().unwrap()));
    assert!(writer.wait().unwrap().success());
}

/// The largest input that each judge allows.
fn official_inputs() -> [(&'static str, Vec<u8>); 4] {
    let text = |problem, cases, length| (problem, inputs::text(problem, cases, length..=length));
    [
        text("sum-game", 1, 100_000),
        text("game-of-names", 1, 200_000),
        ("dice", inputs::dice(1, 10, 100)),
        text("foregone", 100, 100),
    ]
}

fn library_calls() {
    let columns = [
        "Problem",
        "Its function, one case",
        "`solve`, whole input",
        "`explanation`",
    ];
    if !section("solve: library calls", &columns) {
        return;
    }
    for (name, input) in official_inputs() {
        let problem = problems::find(name).unwrap();
        let input = String::from_utf8(input).unwrap();
        let case = input.lines().last().unwrap();
        let set: Vec<dice::Die> = serde_json::from_str(case).unwrap_or_default();
        let mut function = || {
            assert!(match name {
                "sum-game" => black_box(sum_game::winner(case)).is_ok(),
                "game-of-names" => black_box(game_of_names::winner(case)).is_ok(),
                "dice" => black_box(dice::best_choice(&set)).is_ok(),
                _ => black_box(foregone::split(case)).is_ok(),
            });
        };
        let [function] = race([&mut function]).map(shown);
        let [solve] =
            race([&mut || problem.solve(input.as_bytes(), &mut io::sink()).unwrap()]).map(shown);
        let [explain] = race([&mut || drop(black_box(problem.explanation(&input)))]).map(shown);
        row(&[&name, &function, &solve, &explain]);
    }
}
