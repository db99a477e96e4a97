//! A problem's programs, built and ready to be asked.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use super::audit::{Audited, AuditedRunner};
use super::problem::Assistant;
use super::{Broken, Case, Error, Evidence, Problem, Result, Role};
use crate::run::{BuildError, End, Limits, Outcome, Request, Runner, Source, Start, Stdin};
use crate::spec::Spec;

/// For checkers, validators and generators, which no statement gives limits for.
const ASSISTANT_LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory_mib: 2048,
};
/// How many times slower a sanitized build is allowed to be.
const SANITIZER_SLOWDOWN: u32 = 8;

/// A solution that has compiled.
pub struct Solution {
    pub(crate) audited: Audited,
    sanitized: bool,
}

impl Solution {
    /// Builds a solution. With `debug`, C and C++ get sanitizers and checked containers.
    pub fn build(problem: &Problem, path: &Path, debug: bool) -> Result<Self, BuildError> {
        let audited = build(problem, path, true, debug)?;
        Ok(Self {
            sanitized: debug && audited.program.can_sanitize(),
            audited,
        })
    }

    /// The limits that it runs under: the problem's, with room for any sanitizers.
    pub fn limits(&self, problem: Limits) -> Limits {
        if self.sanitized {
            with_sanitizers(problem)
        } else {
            problem
        }
    }

    /// The name of its language.
    pub fn language(&self) -> &str {
        self.audited.program.language_name()
    }
}

fn with_sanitizers(limits: Limits) -> Limits {
    Limits {
        time: limits.time * SANITIZER_SLOWDOWN,
        ..limits
    }
}

fn build(problem: &Problem, path: &Path, solves: bool, debug: bool) -> Result<Audited, BuildError> {
    let function = problem
        .spec
        .as_ref()
        .and_then(Spec::signature)
        .filter(|_| solves)
        .cloned();
    let program = problem.toolchain.build(&Source {
        path: path.to_owned(),
        function,
        debug,
    })?;
    Ok(Audited::new(path.to_owned(), program))
}

/// A problem with its programs built. It is shared between threads.
pub struct Jury<'p> {
    /// The problem that it judges.
    pub problem: &'p Problem,
    members: Vec<(&'p Assistant, Audited)>,
    /// The brute force under sanitizers, and how long that took to build.
    sanitized: OnceLock<(Option<Audited>, Duration)>,
}

impl<'p> Jury<'p> {
    /// Builds the programs in the given roles, side by side.
    pub fn assemble(problem: &'p Problem, roles: &[Role]) -> Result<Self> {
        Self::assemble_beside(problem, roles, || ()).0
    }

    /// Like [`Jury::assemble`], while `other` builds something else.
    pub fn assemble_beside<T>(
        problem: &'p Problem,
        roles: &[Role],
        other: impl FnOnce() -> T,
    ) -> (Result<Self>, T) {
        let build_member = |assistant: &'p Assistant| {
            let Assistant { role, path, .. } = assistant;
            match build(problem, path, *role == Role::Reference, false) {
                Ok(audited) => Ok((assistant, audited)),
                Err(BuildError::Compile { message }) => Err(Error::Setup(format!(
                    "the {role} {} does not compile:\n{message}",
                    path.display()
                ))),
                Err(error) => Err(error.into()),
            }
        };
        thread::scope(|scope| {
            let wanted = problem
                .assistants
                .iter()
                .filter(|assistant| roles.contains(&assistant.role));
            let builds: Vec<_> = wanted
                .map(|assistant| scope.spawn(move || build_member(assistant)))
                .collect();
            let other = other();
            let members = builds
                .into_iter()
                .map(|build| build.join().expect("a build does not panic"));
            let members: Result<_> = members.collect();
            (
                members.map(|members| Self {
                    problem,
                    members,
                    sanitized: OnceLock::new(),
                }),
                other,
            )
        })
    }

    /// Runners for one thread.
    pub fn juror(&self, start: Start) -> Juror<'_> {
        let runners = self.members.iter().map(|(assistant, audited)| {
            let limits = match assistant.role {
                Role::Reference => self.reference_limits(),
                _ => ASSISTANT_LIMITS,
            };
            (*assistant, audited.runner(limits, start))
        });
        Juror {
            problem: self.problem,
            runners: runners.collect(),
            cancel: None,
        }
    }

    /// The reference may be slower and larger than a solution.
    fn reference_limits(&self) -> Limits {
        let Limits { time, memory_mib } = self.problem.limits;
        Limits {
            time: (time * 5).max(Duration::from_secs(10)),
            memory_mib: memory_mib.max(1024),
        }
    }

    pub(crate) fn member(&self, role: Role) -> Option<&Audited> {
        self.members
            .iter()
            .find(|member| member.0.role == role)
            .map(|member| &member.1)
    }

    /// Takes out the saved cases that a corrected spec or validator no longer accepts.
    pub fn remove_stale(&self, cases: &mut Vec<Case>) -> Result<Vec<Case>> {
        let mut juror = self.juror(Start::Cold);
        let mut stale = Vec::new();
        for case in std::mem::take(cases) {
            let is_stale = case.is_saved() && juror.fault_in_input(&case.input.read()?)?.is_some();
            if is_stale {
                stale.push(case)
            } else {
                cases.push(case)
            }
        }
        Ok(stale)
    }

    /// The programs whose warm runs disagreed with fresh ones.
    pub fn distrusted<'a>(&'a self, solution: &'a Solution) -> impl Iterator<Item = &'a Path> {
        let all = self
            .members
            .iter()
            .map(|member| &member.1)
            .chain([&solution.audited]);
        all.filter(|audited| audited.is_distrusted())
            .map(|audited| audited.path.as_path())
    }

    /// Runs a C or C++ brute force under sanitizers, and returns the run if they object.
    ///
    /// Past its size such a program often prints garbage and exits with 0, which would be blamed
    /// on the solution. `time` is what the plain build needs at most.
    pub(crate) fn sanitizer_finding(
        &self,
        input: &[u8],
        time: Duration,
    ) -> Result<Option<Outcome>> {
        let brute = self
            .member(Role::Reference)
            .filter(|_| self.problem.has_brute_force());
        let Some(brute) = brute.filter(|brute| brute.program.can_sanitize()) else {
            return Ok(None);
        };
        let (sanitized, _) = self.sanitized.get_or_init(|| {
            let started = Instant::now();
            (
                build(self.problem, &brute.path, true, true).ok(),
                started.elapsed(),
            )
        });
        let Some(sanitized) = sanitized else {
            return Ok(None);
        };
        let limits = with_sanitizers(Limits {
            time,
            ..self.reference_limits()
        });
        let request = Request {
            input: Stdin::Bytes(input),
            ..Request::default()
        };
        let outcome = Runner::new(&sanitized.program, limits, Start::Cold).run(&request)?;
        Ok(matches!(outcome.end, End::Signal(_) | End::Exit(1..)).then_some(outcome))
    }

    /// The time spent building since the jury was assembled.
    pub(crate) fn late_build_time(&self) -> Duration {
        self.sanitized.get().map_or(Duration::ZERO, |built| built.1)
    }

    /// Whether the brute force needed a sanitized build, and the compiler could not make one.
    pub(crate) fn lacks_sanitizers(&self) -> bool {
        self.sanitized.get().is_some_and(|built| built.0.is_none())
    }

    /// The error for the program in `role` having misbehaved on `input`.
    pub fn blame(&self, role: Role, what: &str, input: &[u8], outcome: Outcome) -> Error {
        self.blame_for(role, what, Evidence::of_run(input.to_vec(), outcome))
    }

    pub(crate) fn blame_for(&self, role: Role, what: &str, evidence: Evidence) -> Error {
        let path = self
            .member(role)
            .map(|member| member.path.clone())
            .unwrap_or_default();
        Error::Broken(Box::new(Broken {
            role,
            path,
            what: what.to_owned(),
            evidence,
        }))
    }
}

impl Assistant {
    /// The error for this program having misbehaved on `input`.
    pub(super) fn broken(&self, what: &str, input: &[u8], outcome: Outcome) -> Error {
        let evidence = Evidence::of_run(input.to_vec(), outcome);
        Error::Broken(Box::new(Broken {
            role: self.role,
            path: self.path.clone(),
            what: what.to_owned(),
            evidence,
        }))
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
        let answer = builtin.answer(&String::from_utf8_lossy(input));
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
        match spec.read(&String::from_utf8_lossy(input)) {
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
            && let Err(reason) = builtin.guarantees(&String::from_utf8_lossy(input))
        {
            return Ok(Some(reason));
        }
        let request = self.request(input);
        for (validator, runner) in self.in_role(Role::Validator) {
            let outcome = runner.run(&request)?;
            match outcome.end {
                End::Exit(42) => {}
                End::Exit(0) if !validator.packaged => {}
                // A failed assertion is the usual way to reject.
                End::Exit(_) | End::Signal(_) => {
                    let said = [&outcome.stdout[..], &outcome.stderr].concat();
                    let said = String::from_utf8_lossy(&said);
                    let reason =
                        format!("{} rejects it\n{}", validator.path.display(), said.trim());
                    return Ok(Some(reason.trim_end().to_owned()));
                }
                _ => return Err(validator.broken("did not finish", input, outcome)),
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
        Err(generator.broken(&what, b"", outcome))
    }
}
