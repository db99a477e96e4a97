//! `upsolve man`

use std::io::{self, Write};

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::{Cli, Status};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve man | man -l -                               read it
  upsolve man > ~/.local/share/man/man1/upsolve.1      install it")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Status> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let man = Man::new(root.clone());
        let mut page = Vec::new();
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        page.extend(include_bytes!("man.roff"));
        for command in root.get_subcommands() {
            page.extend(section(command)?.bytes());
        }
        io::stdout().write_all(&page)?;
        Ok(Status::Success)
    }
}

/// What would be a command's own page, as one section of the whole.
fn section(command: &Command) -> Result<String> {
    let mut options = Vec::new();
    Man::new(command.clone()).render_options_section(&mut options)?;
    let options = String::from_utf8(options)?.replace("\n.SH ", "\n.SS ");

    let heading = format!("UPSOLVE {}", command.get_name().to_uppercase());
    let mut start = Roff::new();
    start.control("SH", [heading.as_str()]);
    let usage = command.clone().render_usage().to_string();
    start.text([bold(usage.trim_start_matches("Usage: "))]);
    start.control("PP", []);
    start.text([roman(command.get_about().unwrap_or_default().to_string())]);

    let mut examples = Roff::new();
    let after_help = command.get_after_help().unwrap_or_default().to_string();
    examples.control("SS", ["EXAMPLES"]).control("nf", []);
    for line in after_help
        .lines()
        .skip_while(|line| line.starts_with("Example"))
    {
        examples.text([roman(line.strip_prefix("  ").unwrap_or(line))]);
    }
    examples.control("fi", []);

    Ok(start.render() + &options + &examples.render())
}
