//! Nothing outlives the process that started it, however that ends.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Instant;

use rustix::process::{Pid, Signal, kill_process_group};
use upsolve::run::{CancelToken, RunError};

use super::*;

/// Leaves a child in a session of its own, names both processes in a file, and waits.
const LINGERING: &str = "import os, time
child = os.fork()
if child:
    open('draft', 'w').write(f'{os.getpid()} {child}')
    os.rename('draft', 'processes')
else:
    os.setsid()
time.sleep(999)";

/// Tells a copy of this test binary to be the process that is ended.
const START: &str = "UPSOLVE_TEST_START";

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(
            began.elapsed() < Duration::from_secs(60),
            "never saw {what}"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn nothing_is_left_after_ctrl_c_or_a_kill() {
    let Some(program) = program("a.py", LINGERING) else {
        return;
    };
    if let Ok(start) = std::env::var(START) {
        let cancel = CancelToken::on_ctrl_c().unwrap();
        let start = if start == "warm" {
            Start::Warm
        } else {
            Start::Cold
        };
        let result = Runner::new(&program, LIMITS, start).run(&Request {
            cancel: Some(&cancel),
            ..Request::default()
        });
        return assert!(matches!(result, Err(RunError::Cancelled)));
    }
    for (start, signal) in ["cold", "warm"]
        .into_iter()
        .flat_map(|start| [(start, Signal::INT), (start, Signal::KILL)])
    {
        let temporary = Folder::new();
        let folders = || fs::read_dir(temporary.path()).unwrap().flatten();
        let mut caller = Command::new(std::env::current_exe().unwrap())
            .args([
                "--exact",
                "interrupts::nothing_is_left_after_ctrl_c_or_a_kill",
            ])
            .env(START, start)
            .env("TMPDIR", temporary.path())
            .stdout(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        let processes = eventually("the program start", || {
            folders().find_map(|folder| fs::read_to_string(folder.path().join("processes")).ok())
        });
        kill_process_group(Pid::from_child(&caller), signal).unwrap();
        assert_eq!(caller.wait().unwrap().success(), signal == Signal::INT);
        eventually("the processes and the scratch folder go", || {
            let is_running = |id| Path::new("/proc").join(id).exists();
            (!processes.split(' ').any(is_running) && folders().count() == 0).then_some(())
        });
    }
}
