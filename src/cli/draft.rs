//! `upsolve draft`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use upsolve::judge::{Statement, is_piped};
use upsolve::statement::Draft;

use super::Status;
use super::terminal::{FAINT, NOTE, clip, counted, printable};

/// The spec has each sentence in full.
const SENTENCE_COLUMNS: usize = 160;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve draft problem.html                 see what is read from a saved page
  upsolve draft problem.html > input.spec    keep the spec, to edit it
  upsolve draft -                            paste a statement
  upsolve draft                              the folder's statement.*")]
pub struct Args {
    /// A saved page, text copied from one, Markdown or LaTeX; - is standard input [default: the folder's statement.*]
    statement: Option<PathBuf>,

    /// The problem folder, whose cases serve as samples if the statement shows none [default: the statement's, or else the current one]
    #[arg(short = 'p', long = "problem", value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,

    /// Print the spec, the unread sentences, the samples and the settings as one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.statement.as_deref().is_some_and(is_piped) && io::stdin().is_terminal() {
            anstream::eprintln!("{FAINT}Paste the statement, then press Ctrl-D.{FAINT:#}");
        }
        let statement = Statement::load(self.statement.as_deref(), self.folder.as_deref())?;
        let spec = statement.spec();
        if self.json {
            writeln!(io::stdout(), "{}", as_json(&statement))?;
        } else {
            if let Ok(spec) = &spec {
                io::stdout().write_all(printable(spec).as_bytes())?;
            }
            anstream::eprint!("{}", summary(&statement.draft));
        }
        Ok(spec.map_or_else(|error| super::trouble(&error.into()), |_| Status::Success))
    }
}

fn as_json(statement: &Statement) -> Value {
    let draft = &statement.draft;
    let mut object = match statement.spec() {
        Ok(spec) => json!({ "spec": spec }),
        Err(error) => super::as_json(&error.into()),
    };
    if let Err(obstacle) = &draft.spec {
        object["spec"] = Value::Null;
        object["cause"] = json!(obstacle.cause);
        object["read"] = json!(obstacle.read);
        object["sentence"] = json!(obstacle.sentence);
    }
    object["unread"] = json!(draft.unread);
    object["samples"] = json!(draft.samples);
    object["settings"] = json!(draft.settings);
    object
}

/// What was found beside the spec, and what was not understood.
pub fn summary(draft: &Draft) -> String {
    let rules = &draft.settings;
    let mut facts = vec![counted(draft.samples.len(), "sample")];
    facts.extend(rules.time_limit.map(|it| format!("{it} s")));
    facts.extend(rules.memory_limit.map(|it| format!("{it} MiB")));
    facts.extend(rules.tolerance.map(|it| format!("tolerance {it:e}")));
    facts.extend(rules.input_file.iter().map(|it| format!("input from {it}")));
    facts.extend(rules.output_file.iter().map(|it| format!("output to {it}")));
    let switches = [
        (rules.ignore_case, "any letter case"),
        (rules.any_order, "any order"),
        (rules.many_answers, "many right answers"),
        (rules.interactive, "interactive"),
    ];
    facts.extend(switches.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    let mut text = format!("{FAINT}Found {}.{FAINT:#}\n", printable(&facts.join(", ")));
    for sentence in draft.unread.iter().filter(|_| draft.spec.is_ok()) {
        let sentence = clip(&printable(sentence), SENTENCE_COLUMNS);
        text += &format!("{NOTE}unread:{NOTE:#} {sentence}\n");
    }
    text
}
