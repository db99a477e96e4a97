//! Each limit in each language. The programs are in `programs/`, and do what their input says.

use upsolve::run::{CancelToken, OUTPUT_LIMIT, RunError};

use super::*;

pub const MISBEHAVING: [(&str, &str); 4] = [
    ("misbehave.c", include_str!("programs/misbehave.c")),
    ("misbehave.py", include_str!("programs/misbehave.py")),
    ("Misbehave.java", include_str!("programs/Misbehave.java")),
    ("misbehave.js", include_str!("programs/misbehave.js")),
];

/// Calls `check` for each language, and then sees that the next run is none the worse.
fn in_each_language(check: impl Fn(&str, &mut Both) + Sync) {
    std::thread::scope(|scope| {
        for (name, source) in MISBEHAVING {
            let Some(program) = program(name, source) else {
                continue;
            };
            let check = &check;
            let thread = std::thread::Builder::new().name(name.to_owned());
            let test = move || {
                let mut both = Both::new(&program);
                check(name, &mut both);
                assert_eq!(both.output("exit 0"), "bye\n");
            };
            thread.spawn_scoped(scope, test).unwrap();
        }
    });
}

fn in_c() -> Option<Program> {
    program(MISBEHAVING[0].0, MISBEHAVING[0].1)
}

fn hurried(input: &str) -> Request<'_> {
    Request {
        time: Some(Duration::from_millis(300)),
        ..Request::with_input(input.as_bytes())
    }
}

#[track_caller]
fn assert_cause(outcome: &Outcome, expected: &str) {
    let cause = outcome.likely_cause().unwrap_or_default();
    assert!(
        cause.contains(expected),
        "{:?}, {cause:?}: {:.2000}",
        outcome.end,
        text(&outcome.stderr)
    );
}

#[test]
fn an_endless_loop_meets_the_time_limit() {
    in_each_language(|_, both| {
        let outcome = both.request(&hurried("spin 0"));
        assert_eq!(outcome.end, End::TimeLimit);
        assert!(outcome.cpu >= Duration::from_millis(300));
    });
}

#[test]
fn a_run_can_be_cancelled() {
    in_each_language(|_, both| {
        let cancel = CancelToken::new();
        let timer = cancel.clone();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            timer.cancel();
        });
        let request = Request {
            cancel: Some(&cancel),
            ..Request::with_input(b"spin 0")
        };
        for runner in [&mut both.cold, &mut both.warm] {
            assert!(matches!(runner.run(&request), Err(RunError::Cancelled)));
        }
    });
}

#[test]
fn sleeping_costs_no_time_until_the_backstop() {
    in_each_language(|name, both| {
        if name == "misbehave.c" {
            assert_eq!(both.request(&hurried("sleep 400")).end, End::Exit(0));
        }
        let outcome = both.request(&Request {
            time: Some(Duration::from_millis(400)),
            ..hurried("sleep 999000")
        });
        assert_eq!(outcome.end, End::TimeLimit);
        assert_cause(&outcome, "sleeping");
    });
}

#[test]
fn memory_is_judged_by_the_peak() {
    in_each_language(|_, both| {
        // Together these exceed the limit, so a run must not pay for an earlier one.
        for _ in 0..3 {
            assert_eq!(both.output("hold 100"), "held\n");
        }
        let peak = both
            .cold
            .run(&Request::with_input(b"hold 100"))
            .unwrap()
            .memory_bytes
            >> 20;
        assert!((100..200).contains(&peak), "{peak} MiB");
        assert_eq!(both.run("hold 270").end, End::MemoryLimit);
        assert_eq!(both.run("hold 999999").end, End::MemoryLimit);
    });
}

#[test]
fn a_small_program_is_not_charged_for_its_caller() {
    let Some(program) = in_c() else { return };
    let held = std::hint::black_box(vec![1_u8; 300 << 20]);
    for start in [Start::Cold, Start::Warm] {
        let outcome = Runner::new(&program, LIMITS, start)
            .run(&Request::with_input(b"exit 0"))
            .unwrap();
        assert!(outcome.memory_bytes < 8 << 20, "{}", outcome.memory_bytes);
    }
    drop(held);
}

#[test]
fn recursion_goes_deep_but_not_for_ever() {
    in_each_language(|name, both| {
        let depth = if name == "misbehave.py" { 900 } else { 500_000 };
        assert_eq!(
            both.output(&format!("recurse {depth}")),
            format!("{depth}\n")
        );
        let outcome = both.run("recurse -1");
        assert!(
            matches!(outcome.end, End::Exit(1) | End::Signal(libc::SIGSEGV)),
            "{:?}",
            outcome.end
        );
        assert_cause(&outcome, "the recursion is endless");
        assert!(outcome.overflowed_stack());
    });
}

#[test]
fn output_is_limited_and_standard_error_is_only_cut() {
    in_each_language(|_, both| {
        assert_eq!(both.run("print 999999").end, End::OutputLimit);
        let outcome = both.run("complain 70");
        assert_eq!(outcome.end, End::Exit(0));
        assert!(outcome.stderr.len() < 1 << 20 && outcome.stderr.ends_with(b"last words\n"));
    });
    let Some(program) = in_c() else { return };
    let mut both = Both::new(&program);
    assert_eq!(both.output("print 64").len() as u64, OUTPUT_LIMIT);
    assert_eq!(both.run("print 65").end, End::OutputLimit);
}

#[test]
fn exit_codes_and_signals_come_through() {
    in_each_language(|_, both| {
        for code in [42, 0, 3] {
            let outcome = both.run(&format!("exit {code}"));
            assert_eq!((outcome.end, outcome.warm), (End::Exit(code), true));
            assert!(!outcome.uncaught_exception());
        }
        assert_cause(&both.run("open 0"), "open a local file");
    });
    let Some(program) = in_c() else { return };
    let mut both = Both::new(&program);
    for (signal, name) in [
        (libc::SIGSEGV, "SIGSEGV"),
        (libc::SIGFPE, "SIGFPE"),
        (libc::SIGABRT, "SIGABRT"),
    ] {
        let outcome = both.run(&format!("raise {signal}"));
        assert_eq!(outcome.end, End::Signal(signal));
        assert_cause(&outcome, name);
    }
}

#[test]
fn a_silent_attempt_to_read_a_local_file_is_named() {
    let open = "freopen(\"input.txt\", \"r\", stdin);";
    for (body, is_named) in [
        (open.to_owned(), true),
        (
            format!("#ifndef ONLINE_JUDGE\n{open}\n#endif\n// {open}"),
            false,
        ),
    ] {
        let Some(program) = program(
            "a.c",
            format!("#include <stdio.h>\nint main() {{\n{body}\n}}"),
        ) else {
            return;
        };
        let cause = Both::new(&program).run("").likely_cause();
        assert_eq!(
            cause.is_some_and(|cause| cause.contains("local file")),
            is_named
        );
    }
}

#[test]
fn each_run_has_its_own_files_and_arguments() {
    in_each_language(|_, both| {
        for (from, contents) in [("a", "one"), ("두 번째", "two"), ("a", "")] {
            let outcome = both.request(&Request {
                args: &[from.into(), "feedback/copy".into()],
                files: &[(from, contents.as_bytes()), ("feedback/", b"")],
                collect: Some("feedback/copy"),
                ..Request::with_input(b"copy 0")
            });
            assert_eq!(
                outcome.collected.as_deref(),
                Some(contents.as_bytes()),
                "{}",
                text(&outcome.stderr)
            );
        }
        let request = Request {
            collect: Some("feedback/copy"),
            ..Request::with_input(b"exit 0")
        };
        assert_eq!(both.request(&request).collected, None);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn writes_outside_the_scratch_folder_fail() {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if rules.handle_access(AccessFs::WriteFile).is_err() {
        return eprintln!("this kernel has no Landlock");
    }
    in_each_language(|_, both| {
        let folder = Folder::new();
        let precious = folder.write("precious", "mine");
        let args = ["a".into(), precious.clone().into()];
        let outcome = both.request(&Request {
            args: &args,
            files: &[("a", b"x")],
            ..Request::with_input(b"copy 0")
        });
        assert_cause(&outcome, "write outside");
        assert_eq!(std::fs::read(precious).unwrap(), b"mine");
    });
}

#[cfg(target_os = "linux")]
#[test]
fn an_orphan_in_its_own_session_is_ended() {
    for (name, source) in &MISBEHAVING[..2] {
        let Some(program) = program(name, source) else {
            continue;
        };
        for start in [Start::Cold, Start::Warm] {
            let mut runner = Runner::new(&program, LIMITS, start);
            for (input, end) in [("orphan 0", End::Exit(0)), ("orphan 1", End::TimeLimit)] {
                let outcome = runner.run(&hurried(input)).unwrap();
                assert_eq!(outcome.end, end);
                let orphan: u32 = text(&outcome.stdout).trim().parse().unwrap();
                assert!(!Path::new(&format!("/proc/{orphan}")).exists());
            }
        }
    }
}
