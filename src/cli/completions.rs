//! `upsolve completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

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
        // `generate` would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "upsolve", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Success)
    }
}
