//! A solution and its problem's programs, as real processes.

use std::path::Path;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use super::stopwatch::Stopwatch;
use super::warm::{WarmProgram, WarmRunner};
use super::{Clock, Executor, Facts, Mode, Processes, ProgramId, RunOptions};
use crate::judge::problem::HelperProgram;
use crate::judge::tuning::{CHECKED_SLOWDOWN, HELPER_LIMITS};
use crate::judge::{Error, Problem, Result, Role};
use crate::run::{
    BuildError, CancelToken, End, Limits, Outcome, Program, Request, RunError, Runner, Source,
    Start, Toolchain,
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
    /// What has taken the place of `plain` after a timeout, and its runtime's name.
    faster: OnceLock<Option<(WarmProgram, String)>>,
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
        };
        Ok(Self {
            id,
            source,
            facts,
            plain: WarmProgram::new(program, limits),
            checked: OnceLock::new(),
            conversion: OnceLock::new(),
            faster: OnceLock::new(),
        })
    }

    fn current(&self) -> &WarmProgram {
        self.faster
            .get()
            .and_then(Option::as_ref)
            .map_or(&self.plain, |it| &it.0)
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let path = self.source.path.display();
        let switched = self.faster.get().and_then(Option::as_ref).map(|(_, name)| {
            format!("{path} ran out of time, and was run with {name} from then on; it needs that on a judge too")
        });
        let distrusted = self.current().is_distrusted().then(|| {
            format!("warm and fresh runs of {path} disagreed, so it got fresh processes from then on; it may be flaky")
        });
        switched.into_iter().chain(distrusted)
    }
}

impl Executor for ProblemPrograms<'_> {
    fn open(&self) -> Box<dyn Processes + '_> {
        let runners = self.programs.iter().map(|it| it.plain.runner(self.start));
        Box::new(Runners {
            all: self,
            runners: runners.collect(),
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
        self.built(program).current().distrust();
    }

    fn notes(&self) -> Vec<String> {
        self.programs.iter().flat_map(BuiltProgram::notes).collect()
    }
}

struct Runners<'a> {
    all: &'a ProblemPrograms<'a>,
    runners: Vec<WarmRunner<'a>>,
}

impl Processes for Runners<'_> {
    fn run(&mut self, program: ProgramId, mode: Mode, request: &Request) -> Result<Outcome> {
        let index = self.all.index_of(program);
        let (current, runner) = (self.all.programs[index].current(), &mut self.runners[index]);
        if !std::ptr::eq(runner.program, current) {
            *runner = current.runner(self.all.start);
        }
        Ok(runner.run(mode, request)?)
    }

    fn run_faster(&mut self, program: ProgramId, request: &Request) -> Option<Outcome> {
        let (built, mut outcome) = (self.all.built(program), None);
        built.faster.get_or_init(|| {
            let (language, limits) = (built.plain.program.language_name(), built.facts.limits);
            let (faster, name) = self.all.toolchain.build_faster(&built.source, language)?;
            let run = Runner::new(&faster, limits, Start::Cold).run(request).ok();
            outcome = run.filter(|it| it.end == End::Exit(0));
            outcome
                .is_some()
                .then(|| (WarmProgram::new(faster, limits), name))
        });
        // Another thread may have made the try meanwhile.
        let was_slower = !std::ptr::eq(
            self.runners[self.all.index_of(program)].program,
            built.current(),
        );
        outcome.or_else(|| was_slower.then(|| self.run(program, Mode::Fresh, request).ok())?)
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
