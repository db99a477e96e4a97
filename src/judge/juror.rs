//! Running a problem's reference, validators and generator.

use std::ffi::OsString;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::as_text;
use super::audit::AuditedRunner;
use super::problem::Assistant;
use super::{Broken, Error, Evidence, Problem, Result, Role};
use crate::run::{End, Outcome, Request, Stdin};

impl Assistant {
    /// The error for this program having misbehaved on `input`.
    pub(super) fn broken(&self, what: &str, input: &[u8], outcome: Outcome) -> Box<Broken> {
        Broken::new(
            self.role,
            self.path.clone(),
            what,
            Evidence::of_run(input.to_vec(), outcome),
        )
    }
}

/// What the reference says to an input.
#[derive(Debug)]
pub enum Reply {
    /// A built-in problem's solver answered.
    Solved(Vec<u8>),
    /// The program ran to its end.
    Answer(Box<Outcome>),
    /// It crashed, or ran out of time or memory.
    Failed(Box<Outcome>),
    /// There is no reference.
    Absent,
}

/// Runs a jury's programs on one thread.
pub struct Juror<'j> {
    pub(super) problem: &'j Problem,
    pub(super) runners: Vec<(&'j Assistant, AuditedRunner<'j>)>,
    /// Once set, this ends whatever the juror is running.
    pub(crate) cancel: Option<&'j AtomicBool>,
    /// Replaces the usual time that a checker or validator may take.
    pub(crate) patience: Option<Duration>,
}

impl<'j> Juror<'j> {
    pub(super) fn in_role(
        &mut self,
        role: Role,
    ) -> impl Iterator<Item = &mut (&'j Assistant, AuditedRunner<'j>)> {
        self.runners
            .iter_mut()
            .filter(move |runner| runner.0.role == role)
    }

    pub(crate) fn request<'a>(&self, input: &'a [u8]) -> Request<'a>
    where
        'j: 'a,
    {
        Request {
            input: Stdin::Bytes(input),
            cancel: self.cancel,
            ..Request::default()
        }
    }

    pub(super) fn assistant_request<'a>(&self, input: &'a [u8]) -> Request<'a>
    where
        'j: 'a,
    {
        Request {
            time: self.patience,
            ..self.request(input)
        }
    }

    /// Asks the reference, allowing it `time`, or else several times the problem's limit.
    pub fn consult(&mut self, input: &[u8], time: Option<Duration>) -> Result<Reply> {
        let request = Request {
            time,
            ..self.request(input)
        };
        if let Some((_, runner)) = self.in_role(Role::Reference).next() {
            let outcome = Box::new(runner.run(&request)?);
            return Ok(match outcome.end {
                End::Exit(0) => Reply::Answer(outcome),
                _ => Reply::Failed(outcome),
            });
        }
        let Some(builtin) = self.problem.builtin else {
            return Ok(Reply::Absent);
        };
        let answer = builtin.answer(&as_text(input));
        let answer = answer.map_err(|error| {
            Error::Setup(format!("not an input of {}: {error}", self.problem.name))
        })?;
        Ok(Reply::Solved(answer.into_bytes()))
    }

    /// Checks an input against the spec as it is written and the validators. Returns any fault.
    pub fn fault_in_input(&mut self, input: &[u8]) -> Result<Option<String>> {
        let Some(spec) = &self.problem.full_spec else {
            return self.objection_to_input(input);
        };
        match spec.read(&as_text(input)) {
            Err(invalid) => Ok(Some(invalid.to_string())),
            Ok(value) if spec.signature().is_some() => {
                self.objection_to_input(spec.write(&value).as_bytes())
            }
            Ok(_) => self.objection_to_input(input),
        }
    }

    /// Checks the guarantees that a spec cannot state, and returns the reason if one is broken.
    pub fn objection_to_input(&mut self, input: &[u8]) -> Result<Option<String>> {
        if let Some(builtin) = self.problem.builtin
            && let Err(reason) = builtin.guarantees(&as_text(input))
        {
            return Ok(Some(reason));
        }
        let request = self.assistant_request(input);
        for (validator, runner) in self.in_role(Role::Validator) {
            let outcome = runner.run(&request)?;
            match outcome.end {
                End::Exit(42) => {}
                End::Exit(0) if !validator.packaged => {}
                // A failed assertion is the usual way to reject.
                End::Exit(_) | End::Signal(_) => {
                    let said = [&outcome.stdout[..], &outcome.stderr].concat();
                    let said = as_text(&said);
                    let reason =
                        format!("{} rejects it\n{}", validator.path.display(), said.trim());
                    return Ok(Some(reason.trim_end().to_owned()));
                }
                _ => return Err(validator.broken("did not finish", input, outcome).into()),
            }
        }
        Ok(None)
    }

    /// Runs the generator with `seed` as its argument. `None` if the problem has no generator.
    pub fn generate(&mut self, seed: u64) -> Result<Option<Vec<u8>>> {
        let arguments = [OsString::from(seed.to_string())];
        let request = Request {
            args: &arguments,
            ..self.request(b"")
        };
        let problem = self.problem;
        let Some((generator, runner)) = self.in_role(Role::Generator).next() else {
            return Ok(None);
        };
        let outcome = runner.run(&request)?;
        let what = match outcome.end {
            End::Exit(0) if outcome.stdout.is_empty() => format!("printed nothing for seed {seed}"),
            End::Exit(0) => match problem.canonical(&outcome.stdout) {
                Ok(input) => return Ok(Some(input)),
                Err(invalid) => {
                    format!("printed an input that the spec rejects, for seed {seed}:\n{invalid}")
                }
            },
            _ => format!("failed for seed {seed}"),
        };
        Err(generator.broken(&what, b"", outcome).into())
    }
}
