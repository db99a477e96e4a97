//! A solution and its problem's programs, as real processes.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use super::stopwatch::Stopwatch;
use super::warm::{WarmProgram, WarmRunner};
use super::{Clock, Executor, Facts, Mode, Processes, ProgramId, RunOptions};
use crate::judge::problem::HelperProgram;
use crate::judge::tuning::{CHECKED_SLOWDOWN, HELPER_LIMITS, PLAIN_RUNTIME_SHARE};
use crate::judge::{Error, Problem, Result, Role, as_text};
use crate::run::{
    BuildError, CancelToken, End, Limits, Outcome, Program, Request, RunError, Runner, Source,
    Start, Stdin, Toolchain,
};
use crate::spec::Spec;

pub struct ProblemPrograms<'p> {
    toolchain: &'p Toolchain,
    programs: Vec<BuiltProgram>,
    start: Start,
    stopwatch: Stopwatch,
}

struct BuiltProgram {
    id: ProgramId,
    source: Source,
    facts: Facts,
    plain: WarmProgram,
    /// Both need the compiler again, and so wait until they are first asked for.
    checked: OnceLock<Option<Program>>,
    conversion: OnceLock<Option<String>>,
    faster: OnceLock<Faster>,
}

/// What came of trying a faster runtime.
enum Faster {
    /// It has taken the place of the plain program, on inputs from this size on. It starts more slowly.
    Taken {
        program: WarmProgram,
        name: String,
        cause: Cause,
        from_bytes: usize,
    },
    /// The name of one that is not installed.
    Missing(String),
    NoBetter,
}

/// Why it was tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Timeout,
    Module,
}

impl<'p> ProblemPrograms<'p> {
    /// Builds the solution, to run under `limits`, beside the helpers that are `wanted`.
    ///
    /// [`BuildError::Compile`] is returned for the solution only, and comes before other errors.
    pub fn build(
        problem: &'p Problem,
        solution: Option<(&Path, Limits)>,
        wanted: impl Fn(Role) -> bool,
        options: RunOptions,
        cancel: &CancelToken,
    ) -> Result<Self> {
        let source = |path: &Path, solves: bool, debug| Source {
            function: problem
                .spec
                .as_ref()
                .and_then(Spec::signature)
                .filter(|_| solves)
                .cloned(),
            debug,
            cancel: cancel.clone(),
            ..Source::new(path)
        };
        let build_helper = |id, HelperProgram { role, path, .. }: &HelperProgram| {
            let limits = match role.is_reference() {
                true => problem.reference_limits(),
                false => HELPER_LIMITS,
            };
            let source = source(path, role.is_reference(), false);
            BuiltProgram::new(id, &problem.toolchain, source, limits).map_err(|error| match error {
                BuildError::Compile { message } => Error::Setup(format!(
                    "the {role} {} does not compile:\n{message}",
                    path.display()
                )),
                other => other.into(),
            })
        };
        let programs: Result<_> = thread::scope(|scope| {
            let helpers: Vec<_> = problem
                .helpers()
                .filter(|(_, helper)| wanted(helper.role))
                .map(|(id, helper)| scope.spawn(move || build_helper(id, helper)))
                .collect();
            let solution = solution.map(|(path, limits)| {
                let source = source(path, true, options.debug);
                Ok(BuiltProgram::new(
                    ProgramId::Solution,
                    &problem.toolchain,
                    source,
                    limits,
                )?)
            });
            let helpers = helpers
                .into_iter()
                .map(|build| build.join().expect("a build does not panic"));
            solution.into_iter().chain(helpers).collect()
        });
        Ok(Self {
            toolchain: &problem.toolchain,
            programs: programs?,
            start: options.start,
            stopwatch: Stopwatch::start(),
        })
    }

    /// Builds only helpers.
    pub fn of_helpers(
        problem: &'p Problem,
        wanted: impl Fn(Role) -> bool,
        cancel: &CancelToken,
    ) -> Result<Self> {
        Self::build(problem, None, wanted, RunOptions::default(), cancel)
    }

    fn built(&self, id: ProgramId) -> &BuiltProgram {
        &self.programs[self.index_of(id)]
    }

    fn index_of(&self, id: ProgramId) -> usize {
        let index = self.programs.iter().position(|program| program.id == id);
        index.expect("whoever runs a program has had it built")
    }
}

impl BuiltProgram {
    fn new(
        id: ProgramId,
        toolchain: &Toolchain,
        source: Source,
        mut limits: Limits,
    ) -> Result<Self, BuildError> {
        let program = toolchain.build(&source)?;
        if source.debug && program.can_sanitize() {
            limits.time *= CHECKED_SLOWDOWN;
        }
        let has_debug_flags = program.can_sanitize() || program.language_name() == "rust";
        let facts = Facts {
            limits,
            checks: program.checks(),
            has_debug_build: has_debug_flags && !source.debug,
            fingerprint: program.fingerprint().to_owned(),
            language: program.language_name().to_owned(),
            source: match program.language_name() {
                "executable" => String::new(),
                _ => as_text(&fs::read(&source.path).unwrap_or_default()).into_owned(),
            },
        };
        Ok(Self {
            id,
            source,
            facts,
            plain: WarmProgram::new(program, limits, id == ProgramId::Solution),
            checked: OnceLock::new(),
            conversion: OnceLock::new(),
            faster: OnceLock::new(),
        })
    }

    fn current(&self) -> &WarmProgram {
        self.faster_for(usize::MAX).unwrap_or(&self.plain)
    }

    fn faster_for(&self, bytes: usize) -> Option<&WarmProgram> {
        match self.faster.get()? {
            Faster::Taken {
                program,
                from_bytes,
                ..
            } if bytes >= *from_bytes => Some(program),
            _ => None,
        }
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let path = self.source.path.display();
        let switched = match self.faster.get() {
            Some(Faster::Taken {
                name,
                cause: Cause::Timeout,
                ..
            }) => Some(format!(
                "{path} ran out of time, and was run with {name} from then on; it needs that on a judge too"
            )),
            Some(Faster::Taken {
                name,
                cause: Cause::Module,
                ..
            }) => Some(format!(
                "{path} imports a module that only {name} has, and was run with that"
            )),
            Some(Faster::Missing(name)) => Some(format!(
                "{path} ran out of time, but most judges also offer the faster {name}; install that, and upsolve tries it"
            )),
            _ => None,
        };
        let distrusted = self.current().is_distrusted().then(|| {
            format!("warm and fresh runs of {path} disagreed, so it got fresh processes from then on; it may be flaky")
        });
        switched.into_iter().chain(distrusted)
    }
}

impl Executor for ProblemPrograms<'_> {
    fn open(&self) -> Box<dyn Processes + '_> {
        let runners = self
            .programs
            .iter()
            .map(|it| (it.plain.runner(self.start), None));
        Box::new(Runners {
            all: self,
            runners: runners.collect(),
            used_faster: false,
        })
    }

    fn facts(&self, program: ProgramId) -> &Facts {
        &self.built(program).facts
    }

    fn is_self_contained(&self, program: ProgramId) -> bool {
        self.built(program).plain.program.is_self_contained()
    }

    fn unchecked_conversion(&self, program: ProgramId) -> Option<&str> {
        let BuiltProgram {
            plain, conversion, ..
        } = self.built(program);
        let find = || {
            self.stopwatch
                .paused(|| plain.program.unchecked_conversion())
        };
        conversion.get_or_init(find).as_deref()
    }

    fn unwatched_arithmetic(&self, program: ProgramId) -> Option<String> {
        self.built(program).plain.program.unwatched_arithmetic()
    }

    fn stop_quick_runs(&self, program: ProgramId) {
        let built = self.built(program);
        built.plain.distrust();
        built.current().distrust();
    }

    fn notes(&self) -> Vec<String> {
        self.programs.iter().flat_map(BuiltProgram::notes).collect()
    }
}

struct Runners<'a> {
    all: &'a ProblemPrograms<'a>,
    /// For each program, its plain runner and that of its faster runtime.
    runners: Vec<(WarmRunner<'a>, Option<WarmRunner<'a>>)>,
    /// Whether the last run was under a faster runtime.
    used_faster: bool,
}

impl Runners<'_> {
    fn try_faster(
        &mut self,
        program: ProgramId,
        request: &Request,
        cause: Cause,
    ) -> Option<Outcome> {
        let (built, mut outcome) = (self.all.built(program), None);
        built.faster.get_or_init(|| {
            let limits = built.facts.limits;
            let (faster, name) = match self
                .all
                .toolchain
                .build_faster(&built.source, &built.facts.language)
            {
                Some((Ok(faster), name)) => (faster, name),
                Some((Err(BuildError::MissingTool { .. }), name)) if cause == Cause::Timeout => {
                    return Faster::Missing(name);
                }
                _ => return Faster::NoBetter,
            };
            let run = Runner::new(&faster, limits, Start::Cold).run(request).ok();
            // A program that could not start before has gained whatever its run comes to.
            outcome = run.filter(|it| it.end == End::Exit(0) || cause == Cause::Module);
            match outcome {
                Some(_) => Faster::Taken {
                    program: WarmProgram::new(faster, limits, program == ProgramId::Solution),
                    name,
                    cause,
                    from_bytes: match (cause, request.input) {
                        (Cause::Timeout, Stdin::Bytes(input)) => input.len() / PLAIN_RUNTIME_SHARE,
                        _ => 0,
                    },
                },
                None => Faster::NoBetter,
            }
        });
        // Another thread may have made the try meanwhile, or the plain program has had this input.
        let was_slower = !self.used_faster && built.faster_for(usize::MAX).is_some();
        outcome.or_else(|| was_slower.then(|| self.run(program, Mode::Fresh, request).ok())?)
    }
}

impl Processes for Runners<'_> {
    fn run(&mut self, program: ProgramId, mode: Mode, request: &Request) -> Result<Outcome> {
        let index = self.all.index_of(program);
        let bytes = match (mode, request.input) {
            (Mode::Quick, Stdin::Bytes(input)) => input.len(),
            _ => usize::MAX,
        };
        let (chosen, (plain, faster)) = (
            self.all.programs[index].faster_for(bytes),
            &mut self.runners[index],
        );
        self.used_faster = chosen.is_some();
        let runner = chosen.map_or(plain, |it| {
            faster.get_or_insert_with(|| it.runner(self.all.start))
        });
        match runner.run(mode, request) {
            // Such as `pypyjit`.
            Err(lack @ RunError::Lacking(_)) => self
                .try_faster(program, request, Cause::Module)
                .ok_or(lack.into()),
            outcome => Ok(outcome?),
        }
    }

    fn run_faster(&mut self, program: ProgramId, request: &Request) -> Option<Outcome> {
        self.try_faster(program, request, Cause::Timeout)
    }

    fn run_checked(&mut self, program: ProgramId, request: &Request) -> Result<Option<Outcome>> {
        let all = self.all;
        let BuiltProgram {
            source,
            facts,
            checked,
            ..
        } = all.built(program);
        let build = || {
            all.stopwatch
                .paused(|| all.toolchain.build_checked(source).ok().flatten())
        };
        let Some(checked) = checked.get_or_init(build) else {
            return Ok(None);
        };
        match Runner::new(checked, facts.limits, Start::Cold).run(request) {
            // A sanitizer that cannot start has found nothing.
            Err(RunError::Lacking(_)) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }
}

impl Clock for ProblemPrograms<'_> {
    fn now(&self) -> Duration {
        self.stopwatch.read()
    }
}
