//! The course of a search: exploring and minimising in turn, until one of them ends it.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use super::context::Context;
use super::explorer::{Explorer, Suspect};
use super::minimize::{minimize, minimize_checker_failure, review_pass};
use super::sources::{Candidate, Levels, stored_cases};
use super::tuning::{AFTER_TIMEOUT_SHARE, ENOUGH_CASES, HELPER_TIME_SHARE, LEAST_HELPER_TIME};
use super::{Ending, Finding, Origin, SearchEvent, SearchOptions, SearchReport};
use crate::judge::{
    AnswerCache, Basis, Case, CaseRunner, Clock, Error, Executor, Judge, Pace, Problem, ProgramId,
    Result, Role, Ruling, Trial, Verdict, check_samples, ever_prints, lock,
};
use crate::run::CancelToken;
use crate::spec::Caps;

pub fn run(
    problem: &Problem,
    machine: &(impl Executor + Clock),
    options: &SearchOptions,
    cancel: &CancelToken,
    events: mpsc::Sender<SearchEvent>,
) -> Result<SearchReport> {
    if !can_explore(problem) && options.from.is_none() {
        let message = "there is nothing to make inputs from: describe them in input.spec, or use --statement, --spec, --gen or -p";
        return Err(problem.lacks_spec(message));
    }
    if options.max_only && problem.spec.is_none() {
        return Err(problem.lacks_spec(
            "--max-only makes its inputs from a spec: write input.spec, or use --statement",
        ));
    }
    let solution = machine.facts(ProgramId::Solution);
    let reference = problem
        .reference()
        .filter(|it| options.keep_answers && machine.is_self_contained(it.0));
    let (cache, seed) = AnswerCache::open(
        reference.map(|it| machine.facts(it.0)),
        solution,
        options.seed,
    );
    let helper_time = (options.time / HELPER_TIME_SHARE).max(LEAST_HELPER_TIME);
    let judge = Judge::tuned(problem, machine, cache, Some(helper_time));
    let context = Context::new(&judge, options, seed, events);
    let levels = Levels::new(&context);
    let mut course = Course {
        levels: &levels,
        context: &context,
        runners: (0..options.run.jobs.max(1))
            .map(|_| CaseRunner::new(&judge, cancel))
            .collect(),
        cancel,
        finding: None,
        timeout: None,
    };
    let ending = match course.run() {
        Err(Error::Cancelled) => Ok(Ending::Cancelled),
        Err(Error::Broken(broken)) if broken.role == Role::Checker => Err(
            minimize_checker_failure(&context, &mut course.runners[0], broken),
        ),
        ending => ending,
    };
    let report = ending.map(|ending| course.into_report(ending));
    let has_passed = report.as_ref().is_ok_and(|it| it.verdict == Verdict::Ok);
    judge.reference.cache.close(has_passed.then_some(solution));
    report
}

fn can_explore(problem: &Problem) -> bool {
    problem.spec.is_some() || problem.has(Role::Generator)
}

struct Course<'a> {
    context: &'a Context<'a>,
    levels: &'a Levels<'a>,
    runners: Vec<CaseRunner<'a>>,
    cancel: &'a CancelToken,
    /// The failure, or else the first that is undecided.
    finding: Option<Finding>,
    /// A timeout, after which the search looks for a failure that tells more.
    timeout: Option<Finding>,
}

impl Course<'_> {
    fn run(&mut self) -> Result<Ending> {
        let context = self.context;
        if let Some(path) = &context.options.from {
            return self.start_from(path);
        }
        let ending = self.explore()?;
        if self.finding.is_none() {
            check_samples(&mut self.runners[0])?;
            context.judge.reference.check_answered(true)?;
            self.finding = lock(&context.statistics).objection_to_pass(context.must_compare())?;
        }
        if self.finding.is_none() {
            self.finding = review_pass(context, &mut self.runners[0])?.map(|finding| Finding {
                judgement: (finding.judgement).subject_to(context.problem.assumed_of(None)),
                ..finding
            });
        }
        Ok(ending)
    }

    /// Whatever ends the search after a timeout, that stands unless another failure does.
    fn explore(&mut self) -> Result<Ending> {
        let ending = self.follow_suspects();
        if self.timeout.is_none() || matches!(ending, Ok(Ending::Failure)) {
            return ending;
        }
        if let Err(error) = ending
            && !matches!(error, Error::Cancelled)
        {
            self.context
                .judge
                .note(format!("the search for a wrong answer stopped: {error}"));
        }
        self.finding = self.timeout.take();
        Ok(Ending::Failure)
    }

    fn follow_suspects(&mut self) -> Result<Ending> {
        if self.context.problem.assumed_of(None).is_some() && self.fails_a_known_case()? {
            return Ok(Ending::Failure);
        }
        let context = self.context;
        let explorer = Explorer::new(context, self.levels, &mut self.runners[0])?;
        loop {
            let has_doubt = self.finding.is_some() || self.timeout.is_some();
            let (suspects, ending) = explorer.run(&mut self.runners, self.cancel, has_doubt);
            let mut goes_on = false;
            for suspect in suspects {
                let is_timeout = suspect.attempt.verdict == Verdict::TimeLimit;
                if is_timeout && self.timeout.is_some() || self.follow(suspect)? != Ruling::Fail {
                    continue;
                }
                if !self.sets_timeout_aside() {
                    return Ok(Ending::Failure);
                }
                explorer.end_in(context.options.time / AFTER_TIMEOUT_SHARE);
                goes_on = true;
            }
            if let Some(ending) = ending?.filter(|_| !goes_on) {
                return Ok(ending);
            }
        }
    }

    /// A solution that is too slow is often wrong too, and making it faster would not help then.
    fn sets_timeout_aside(&mut self) -> bool {
        let context = self.context;
        let can_judge = context.problem.has_reference() || context.problem.has(Role::Checker);
        let is_first = can_judge && !context.options.max_only && self.timeout.is_none();
        let is_timeout =
            |it: &mut Finding| is_first && it.judgement.evidence.verdict == Verdict::TimeLimit;
        let Some(timeout) = self.finding.take_if(is_timeout) else {
            return false;
        };
        if timeout.judgement.ruling == Ruling::Fail {
            context.tell(SearchEvent::TimedOut {
                bytes: timeout.judgement.evidence.input.len(),
            });
        }
        context.has_timed_out.store(true, Relaxed);
        self.timeout = Some(timeout);
        true
    }

    /// Only these failures are certain under an assumption, so no other may end the search before them.
    fn fails_a_known_case(&mut self) -> Result<bool> {
        let context = self.context;
        for candidate in stored_cases(context, &mut self.runners[0])? {
            let trial = &candidate.trial;
            if context.problem.assumed_of(trial.case.as_ref()).is_none() {
                let attempt = self.runners[0].screen(trial, context.pace(trial, true))?;
                if attempt.verdict != Verdict::Ok
                    && self.follow(Suspect { candidate, attempt })? == Ruling::Fail
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn follow(&mut self, suspect: Suspect) -> Result<Ruling> {
        let is_in_reach = |sizes: &_| self.levels.has_reached(sizes);
        let assumed = (self.context.problem).assumed_of(suspect.candidate.trial.case.as_ref());
        let mut finding = minimize(self.context, &mut self.runners, suspect, &is_in_reach)?;
        // Under an assumption no further search could do better, so this failure ends it too.
        let ruling = finding.judgement.ruling.clone();
        finding.judgement = finding.judgement.subject_to(assumed);
        if ruling == Ruling::Fail
            || matches!(ruling, Ruling::Undecided(_)) && self.finding.is_none()
        {
            self.finding = Some(finding);
        }
        // What a cancel cut short is still worth showing.
        if ruling != Ruling::Fail {
            self.runners[0].runs.check_cancel()?;
        }
        Ok(ruling)
    }

    /// Shrinks a given input. If that cannot be judged, looks for a failure that can.
    fn start_from(&mut self, path: &Path) -> Result<Ending> {
        let (context, problem, runner) = (self.context, self.context.problem, &mut self.runners[0]);
        let case = Case::at(path);
        let trial = Trial::of_case(problem, &case)?;
        if let Some(cause) = context
            .judge
            .validators
            .fault_in(&mut runner.runs, &trial.input)?
        {
            return Err(case.invalid(cause));
        }
        let pace = Pace {
            solution_time: Duration::MAX,
            ..context.pace(&trial, false)
        };
        // A crash needs no answer, and the reference may take long to give up.
        let mut attempt = runner.screen(&trial, pace)?;
        if attempt.verdict == Verdict::Ok
            && attempt.reply.answer().is_none()
            && problem.has_reference()
        {
            let reference_time = Some(context.options.time.max(context.reference_time()));
            attempt = runner.screen(
                &trial,
                Pace {
                    reference_time,
                    ..pace
                },
            )?;
        }
        let candidate = Candidate::of_trial(problem, trial, Origin::Given);
        match self.follow(Suspect { candidate, attempt })? {
            Ruling::Fail | Ruling::Pass(Basis::Answer) => return Ok(Ending::Given),
            Ruling::Pass(Basis::Checker) if !problem.has_reference() => return Ok(Ending::Given),
            Ruling::Pass(Basis::EmptyAnswer) if ever_prints(&mut self.runners[0])? => {
                return Ok(Ending::Given);
            }
            Ruling::Pass(Basis::EmptyAnswer) => {
                self.finding =
                    lock(&context.statistics).objection_to_pass(context.must_compare())?;
                return Ok(Ending::Given);
            }
            Ruling::Pass(_) if !problem.has_reference() => {
                let message = "the solution runs to its end on this input, and there is no brute force to tell whether its answer is wrong";
                return Err(Error::Setup(message.to_owned()));
            }
            Ruling::Pass(_) | Ruling::Undecided(_) => {}
        }
        if can_explore(problem) && self.explore()? == Ending::Failure {
            context.judge.note("the reference could not settle the given input, so this failure comes from a search".to_owned());
            return Ok(Ending::Failure);
        }
        let message =
            "the reference cannot answer an input this large, and no smaller one was found to fail";
        self.finding
            .as_ref()
            .map(|_| Ending::Given)
            .ok_or_else(|| Error::Setup(message.to_owned()))
    }

    fn into_report(self, ending: Ending) -> SearchReport {
        let Context { judge, problem, .. } = self.context;
        let verdict = match &self.finding {
            Some(finding) => finding.judgement.verdict(),
            None if ending == Ending::Cancelled => Verdict::Undecided,
            None => Verdict::Ok,
        };
        let statistics = lock(&self.context.statistics);
        let (coverage, mut notes) = (statistics.coverage(judge), judge.notes());
        if self.finding.is_none() {
            notes.extend(statistics.notes());
            // Sampling takes a moment, which only a search that found nothing can spare.
            let sampled = problem
                .spec
                .as_ref()
                .filter(|_| matches!(ending, Ending::Time | Ending::Cases));
            let rejections = sampled.and_then(|spec| {
                spec.rejections(Caps {
                    length: 20,
                    ..Caps::NONE
                })
            });
            notes.extend(rejections.map(|it| it.to_string()));
            if coverage.unanswered > 0 && judge.executor.facts(ProgramId::Solution).has_debug_build
            {
                notes.push("an overflow on an input that was not compared goes unseen; --debug looks for those".to_owned());
            }
            if ending == Ending::Time && coverage.cases + coverage.unanswered < ENOUGH_CASES {
                notes.push("very few cases fitted into the time; raise --time".to_owned());
            }
        }
        SearchReport {
            seconds: self.context.now().as_secs_f64(),
            ending,
            exhaustive: ending == Ending::Exhausted && !problem.is_narrowed,
            coverage,
            finding: self.finding,
            timeout: self.timeout,
            notes,
            ..SearchReport::empty(verdict, self.context.seed)
        }
    }
}
