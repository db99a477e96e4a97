//! A problem's programs, built and ready to be asked.

use std::path::Path;
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use super::audit::Audited;
use super::problem::Assistant;
use super::solution::{build, with_sanitizers};
use super::{Broken, Case, Error, Evidence, Juror, Problem, Result, Role, Solution};
use crate::run::{BuildError, End, Limits, Outcome, Request, Runner, Start};

/// For checkers, validators and generators, which no statement gives limits for.
const ASSISTANT_LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory_mib: 2048,
};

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
            patience: None,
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

    /// Runs a C, C++ or Rust reference with its checks on, and returns the run if they object.
    ///
    /// Past its size such a program often prints garbage and exits with 0, which would be blamed
    /// on the solution. `time` is what the plain build needs at most.
    pub(crate) fn sanitizer_finding(
        &self,
        input: &[u8],
        time: Duration,
    ) -> Result<Option<Outcome>> {
        let Some(brute) = self
            .member(Role::Reference)
            .filter(|brute| brute.has_checked_build())
        else {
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
        let request = Request::with_input(input);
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
        Broken::new(role, path, what, evidence).into()
    }
}
