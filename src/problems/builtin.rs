//! What every built-in problem offers.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use super::InputError;
use super::game::Game;

/// The facts of a problem.
#[derive(Debug)]
pub struct About {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its title on the judge.
    pub title: &'static str,
    /// Where it was set.
    pub source: &'static str,
    /// The task in a sentence.
    pub task: &'static str,
    /// The official limits, in words.
    pub limits: &'static str,
    /// The wider limits that [`Builtin::solve`] and [`Builtin::explain`] take, in words.
    pub beyond: &'static str,
    /// The time that a solution gets.
    pub time_limit: Duration,
    /// The memory that a solution gets.
    pub memory_mib: u64,
    /// The official input format, as the text of an `input.spec`.
    pub spec: &'static str,
    /// Inputs, each with a right answer.
    pub samples: &'static [(&'static str, &'static str)],
}

/// Why an input was not answered in full.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input is at fault. Nothing has been written.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The answers could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// The reason for one case's answer. It displays as whole lines of plain text that fit one screen,
/// however large the case is.
pub trait Explanation: Display {
    /// The reason in one line.
    fn gist(&self) -> String;

    /// Writes the facts as one JSON object, with no value shortened and no line break.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;
}

/// Receives the explanation of each case in turn.
pub type Reader<'a> = &'a mut dyn FnMut(&dyn Explanation) -> io::Result<()>;

/// A problem that upsolve can solve by itself.
///
/// Implementers check the whole input before they give out its first answer.
pub trait Builtin: Sync {
    /// Its name, source and limits.
    fn about(&self) -> &'static About;

    /// Writes the judge's output for a UTF-8 input, in large pieces: `out` needs no buffer.
    fn solve(&self, input: &[u8], out: &mut dyn Write) -> Result<(), Error>;

    /// Hands `reader` the explanation of each case of a UTF-8 input.
    fn explain(&self, input: &[u8], reader: Reader) -> Result<(), Error>;

    /// Checks what the statement promises of an input and the spec cannot state.
    fn guarantees(&self, _input: &str) -> Result<(), String> {
        Ok(())
    }

    /// Judges an output where many are right. `None` means: compare it with [`Self::answer`].
    fn check(&self, _input: &str, _output: &str) -> Option<Result<(), String>> {
        None
    }

    /// Turns a valid input into a valid one of the same size that chance would rarely draw, such
    /// as a near tie. The same seed gives the same result.
    fn steer(&self, input: &str, seed: u64) -> Option<String>;

    /// How to play it, if it is a game.
    fn game(&self) -> Option<&'static Game> {
        None
    }

    /// The judge's output. A small input starts no thread.
    fn answer(&self, input: &str) -> Result<String, InputError> {
        let mut out = Vec::new();
        in_memory(self.solve(input.as_bytes(), &mut out))?;
        Ok(String::from_utf8(out).expect("answers are ASCII"))
    }

    /// The explanation of every case as plain text, with a blank line between cases.
    fn explanation(&self, input: &str) -> Result<String, InputError> {
        Ok(each_case(self, input, |case| case.to_string())?.join("\n"))
    }

    /// The reason for each case's answer, in one line each.
    fn gists(&self, input: &str) -> Result<Vec<String>, InputError> {
        each_case(self, input, |case| case.gist())
    }
}

fn each_case(
    problem: &(impl Builtin + ?Sized),
    input: &str,
    describe: fn(&dyn Explanation) -> String,
) -> Result<Vec<String>, InputError> {
    let mut texts = Vec::new();
    in_memory(problem.explain(input.as_bytes(), &mut |case| {
        texts.push(describe(case));
        Ok(())
    }))?;
    Ok(texts)
}

/// The result of work that wrote to memory only, so that only its input can be at fault.
pub(super) fn in_memory(result: Result<(), Error>) -> Result<(), InputError> {
    result.map_err(|error| match error {
        Error::Input(error) => error,
        Error::Output(error) => unreachable!("writing to memory failed: {error}"),
    })
}
