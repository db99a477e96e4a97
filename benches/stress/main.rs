//! `stress` and `test` beside other tools, and the wait after an edit.
//!
//! The other tools are used if they are on `PATH`: `cargo install stressed` and
//! `pip install online-judge-tools setuptools`.

#[path = "../common/mod.rs"]
mod common;
mod workshop;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use common::{UPSOLVE, race, ratio, row, run, section, shown};
use workshop::Workshop;

const SHORT_LIST: &str = "n: 1..20\na: [-1000..1000; n]\n";
const SHORT_LISTS: &str = "t: 1..1e4\nrepeat t {\n n: 1..20\n a: [-1000..1000; n]\n}\n";
const LONG_LIST: &str = "n: 1..2e5\na: [-1e9..1e9; n]\n";

fn main() {
    if section(
        "stress rates",
        &[
            "Cases a second",
            "upsolve",
            "stressed",
            "oj",
            "two loops",
            "Ratio to the best",
        ],
    ) {
        rates(
            "C++ and C++",
            ["kadane.cpp", "brute.cpp", "gen.cpp"],
            1500,
            false,
        );
        rates(
            "Python and Python",
            ["kadane.py", "brute.py", "gen.py"],
            160,
            false,
        );
        rates(
            "Java and C++",
            ["Kadane.java", "brute.cpp", "gen.cpp"],
            160,
            false,
        );
        rates(
            "JavaScript and C++",
            ["kadane.js", "brute.cpp", "gen.cpp"],
            200,
            false,
        );
        rates(
            "C++ and C++, packed",
            ["kadane.cpp", "brute.cpp", "gen.cpp"],
            1500,
            true,
        );
    }
    if section(
        "stress waits",
        &[
            "Solution",
            "First run",
            "After an edit",
            "Unchanged",
            "From 200,000 numbers",
        ],
    ) {
        [
            "kadane.cpp",
            "kadane.rs",
            "kadane.py",
            "Kadane.java",
            "kadane.js",
        ]
        .into_iter()
        .for_each(waits);
    }
    if section(
        "test against oj",
        &["Work", "upsolve test", "oj test -j 2", "Ratio"],
    ) && is_installed("oj")
    {
        judging("200 small cases, C++", "kadane.cpp", 200, 20);
        judging("200 small cases, Python", "kadane.py", 200, 20);
        judging(
            "20 inputs of 10 MB, copied to the output",
            "copy.cpp",
            20,
            1_000_000,
        );
        judging(
            "20 inputs of 10 MB, read with cin",
            "kadane.cpp",
            20,
            1_000_000,
        );
    }
    if section(
        "test overhead",
        &["Three samples", "upsolve test -j 1", "The programs alone"],
    ) {
        ["kadane.cpp", "kadane.py", "Kadane.java", "kadane.js"]
            .into_iter()
            .for_each(overhead);
    }
}

fn is_installed(tool: &str) -> bool {
    which::which(tool)
        .inspect_err(|_| eprintln!("`{tool}` is not on PATH"))
        .is_ok()
}

/// Cases a second when these commands, run at once, share `cases`.
fn rate(cases: usize, commands: impl IntoIterator<Item = Command>) -> f64 {
    let started = Instant::now();
    let spawn = |mut command: Command| {
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut child in commands.into_iter().map(spawn).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    cases as f64 / started.elapsed().as_secs_f64()
}

fn rates(label: &str, sources: [&str; 3], cases: usize, packed: bool) {
    let shop = Workshop::new();
    let [solution, brute, generator] = sources.map(|name| {
        shop.add(name, "NONE");
        shop.executable(name)
    });
    let copies = |count: usize, program: &str, arguments: &str| {
        let arguments = arguments.replace("CASES", &(cases / count).to_string());
        rate(
            cases,
            (0..count)
                .map(|copy| shop.command(program, &arguments.replace("COPY", &copy.to_string()))),
        )
    };
    let stressed = is_installed("stressed").then(|| {
        let arguments = format!("--no-progress -n CASES -s {generator} -c {brute} {solution}");
        copies(1, "stressed", &arguments).max(copies(2, "stressed", &arguments))
    });
    let oj = is_installed("oj").then(|| oj_rate(&shop, [&solution, &brute, &generator]));
    let body = format!(
        "{generator} COPY$i >inCOPY; {solution} <inCOPY >aCOPY; {brute} <inCOPY >bCOPY; cmp aCOPY bCOPY || exit 1"
    );
    let loops = copies(
        2,
        "bash",
        &format!("-c 'for ((i = 0; i < CASES; i++)); do {body}; done'"),
    );

    // upsolve gets a folder of its own, where there is no generator to find.
    let shop = Workshop::new();
    for name in &sources[..2] {
        shop.add(name, if packed { "PACKED" } else { "NONE" });
    }
    shop.write("input.spec", if packed { SHORT_LISTS } else { SHORT_LIST });
    let report = shop.stress(&format!("{} --no-keep --time 5", sources[0]), "OK");
    let own = report["cases"].as_f64().unwrap() / report["seconds"].as_f64().unwrap();

    let best = [stressed, oj].into_iter().flatten().fold(loops, f64::max);
    let cell = |rate: Option<f64>| rate.map_or("-".to_owned(), |rate| format!("{rate:.0}"));
    row(&[
        &label,
        &cell(Some(own)),
        &cell(stressed),
        &cell(oj),
        &cell(Some(loops)),
        &format!("{:.1}x", own / best),
    ]);
}

/// `oj` hacks until it succeeds, so it is stopped, and the attempts in its log are counted.
fn oj_rate(shop: &Workshop, [solution, brute, generator]: [&str; 3]) -> f64 {
    const SECONDS: f64 = 4.0;
    let arguments = format!(
        "-s KILL {SECONDS} oj generate-input -j 2 --hack-actual {solution} --hack-expected {brute} {generator}"
    );
    let output = shop
        .command("timeout", &arguments)
        .env("PYTHONUNBUFFERED", "1")
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    log.matches("-th attempt").count() as f64 / SECONDS
}

/// Wall time to the final report on a wrong solution, compiling included.
fn waits(name: &str) {
    let shop = Workshop::new();
    shop.write("input.spec", LONG_LIST);
    let comment = |name: &str| {
        format!(
            "{} {:?}\n",
            if name.ends_with("py") { "#" } else { "//" },
            SystemTime::now()
        )
    };
    let edit = |name: &str| drop(shop.write(name, shop.add(name, "FAULT") + &comment(name)));
    let stress = |flags: &str| drop(shop.stress(&format!("{name} {flags}"), "WA"));
    let [first, edited, unchanged] = race([
        &mut || {
            edit("brute.py");
            edit(name);
            stress("");
        },
        &mut || {
            edit(name);
            stress("");
        },
        &mut || stress(""),
    ]);
    shop.write("big.in", list(1, 200_000));
    shop.write("right.cpp", Workshop::new().add("kadane.cpp", "NONE"));
    let [shrinking] = race([&mut || stress("--from big.in --brute right.cpp")]);
    row(&[
        &name,
        &shown(first),
        &shown(edited),
        &shown(unchanged),
        &shown(shrinking),
    ]);
}

fn list(seed: u64, length: usize) -> String {
    let value =
        |index| ((index + 1) * (seed * 2 + 0x9e37_79b9) % 2_000_000_001) as i64 - 1_000_000_000;
    let values: Vec<_> = (0..length as u64)
        .map(|index| value(index).to_string())
        .collect();
    format!("{length}\n{}\n", values.join(" "))
}

/// A folder with a solution and its own answers to `count` lists. Also returns its executable.
fn with_cases(name: &str, count: u64, length: usize) -> (Workshop, String) {
    let shop = Workshop::new();
    shop.add(name, "NONE");
    let program = shop.executable(name);
    for case in 0..count {
        shop.write(&format!("test/{case}.in"), list(case, length));
        run(&mut shop.command(
            "sh",
            &format!("-c '{program} <test/{case}.in >test/{case}.out'"),
        ));
    }
    run(&mut shop.command(UPSOLVE, &format!("test {name}")));
    (shop, program)
}

fn judging(label: &str, name: &str, count: u64, length: usize) {
    let (shop, program) = with_cases(name, count, length);
    let [own, oj] = race([
        &mut || run(&mut shop.command(UPSOLVE, &format!("test {name}"))),
        &mut || {
            run(shop
                .command("oj", &format!("test -j 2 --silent -c {program}"))
                .stderr(Stdio::null()))
        },
    ]);
    row(&[&label, &shown(own), &shown(oj), &ratio(oj, own)]);
}

fn overhead(name: &str) {
    let (shop, program) = with_cases(name, 3, 20);
    let [own, alone]: [Duration; 2] = race([
        &mut || run(&mut shop.command(UPSOLVE, &format!("test -j 1 {name}"))),
        &mut || {
            run(&mut shop.command(
                "sh",
                &format!("-c 'for i in 0 1 2; do {program} <test/$i.in; done'"),
            ))
        },
    ]);
    row(&[&name, &shown(own), &shown(alone)]);
}
