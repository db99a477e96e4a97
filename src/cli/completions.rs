//! `upsolve completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;
use upsolve::problems;

use super::{Cli, Status};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(upsolve completions bash)     in ~/.bashrc
  source <(upsolve completions zsh)      in ~/.zshrc, after compinit
  upsolve completions fish | source      in ~/.config/fish/config.fish")]
pub struct Args {
    /// The shell to print the script for
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        io::stdout().write_all(script(self.shell)?.as_bytes())?;
        Ok(Status::Success)
    }
}

/// After `-p`, it offers both the built-in problems and folders.
fn script(shell: Shell) -> Result<String> {
    let names: Vec<_> = problems::ALL.iter().map(|it| it.about().name).collect();
    let offer_names = |arg: Arg| match arg.get_id().as_str() {
        "problem" => arg
            .value_parser(names.clone())
            .value_hint(ValueHint::DirPath),
        _ => arg,
    };
    let mut cli = Cli::command().mut_subcommands(|command| command.mut_args(offer_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "upsolve", &mut script);
    let script = String::from_utf8(script)?;

    // Only Bash's script adds folders to a list of values by itself.
    let names = names.join(" ");
    Ok(match shell {
        Shell::Zsh => script.replace(
            &format!("NAME|DIR:({names})"),
            &format!("NAME|DIR:{{compadd {names}; _files -/}}"),
        ),
        Shell::Fish => {
            let folders: String = script
                .lines()
                .filter_map(|line| line.split_once(" -l problem "))
                .map(|(flag, _)| format!("{flag} -l problem -xa '(__fish_complete_directories)'\n"))
                .collect();
            script + &folders
        }
        _ => script,
    })
}
