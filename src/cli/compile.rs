//! Building a solution beside the problem's programs, and reporting a compile error.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::json;
use upsolve::judge::{Jury, Problem, Role, Solution, Verdict};
use upsolve::run::BuildError;

use super::excerpt;
use super::progress::Meter;
use super::terminal::BAD;

/// The first errors are the ones that matter.
const MESSAGE_LINES: usize = 40;

/// The jury and the solution, or the compiler's message for the solution.
pub fn build_all<'p>(
    problem: &'p Problem,
    roles: &[Role],
    solution: &Path,
    debug: bool,
) -> Result<Result<(Jury<'p>, Solution), String>> {
    let _meter = Meter::new("Compiling");
    match Jury::assemble_beside(problem, roles, || Solution::build(problem, solution, debug)) {
        (_, Err(BuildError::Compile { message })) => Ok(Err(message)),
        (jury, solution) => {
            let solution = solution?;
            Ok(Ok((jury?, solution)))
        }
    }
}

/// Prints the `CE` verdict. With `json`, it is added to those keys.
pub fn report_error(message: &str, json: Option<serde_json::Value>) -> Result<()> {
    let mut out = anstream::stdout().lock();
    let verdict = Verdict::CompileError;
    if let Some(mut object) = json {
        (object["verdict"], object["message"]) = (json!(verdict), json!(message));
        return Ok(writeln!(out, "{object}")?);
    }
    writeln!(out, "{BAD}{} ({verdict}){BAD:#}\n", verdict.words())?;
    let lines: Vec<_> = message.lines().collect();
    for line in lines.iter().take(MESSAGE_LINES) {
        writeln!(out, "  {}", excerpt::fragment(line.as_bytes(), 300))?;
    }
    if lines.len() > MESSAGE_LINES {
        writeln!(out, "  ({} more lines)", lines.len() - MESSAGE_LINES)?;
    }
    Ok(())
}
