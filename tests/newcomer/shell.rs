//! Completions, the man page and `--help`.

use std::path::Path;

use crate::common::command::{Ran, command, upsolve};
use crate::common::have;

/// The commands that `--help` lists.
fn commands() -> Vec<String> {
    let help = upsolve(Path::new("/"), "--help").out;
    let list = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let names = list.lines().filter_map(|line| line[2..].split(' ').next());
    let names: Vec<_> = names
        .filter(|name| !["", "help"].contains(name))
        .map(str::to_owned)
        .collect();
    assert!(names.len() > 10, "{help}");
    names
}

#[test]
fn bash_completes_commands_flags_and_values() {
    if !have(&["bash"]) {
        return;
    }
    for (typed, completed) in [
        ("str", "stress"),
        ("stress --wa", "--watch"),
        ("stress -p sum", "sum-game"),
        ("new --lang py", "python"),
    ] {
        let script = format!(
            "source <(upsolve completions bash); COMP_WORDS=(upsolve {typed})
             COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _upsolve upsolve ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let run = Ran::of(command("bash", Path::new("/")).args(["-c", &script]));
        assert_eq!(run.out.trim_end(), completed, "{run:?}");
    }
}

#[test]
fn every_command_has_an_example_and_a_section_of_the_man_page() {
    let page = upsolve(Path::new("/"), "man").out;
    assert_eq!(page.matches("\n.TH ").count(), 1);
    for name in commands() {
        let help = upsolve(Path::new("/"), &format!("{name} --help")).out;
        let examples = help.split_once("Example").unwrap_or_default().1;
        assert!(examples.contains(&format!("upsolve {name}")), "{help}");

        let heading = format!("\"UPSOLVE {}\"", name.to_uppercase());
        let section = page.split("\n.SH ").find(|it| it.starts_with(&heading));
        let examples = section.unwrap().split_once(".SS EXAMPLES").unwrap().1;
        assert!(examples.contains(&format!("upsolve {name}")), "{examples}");
    }
}
