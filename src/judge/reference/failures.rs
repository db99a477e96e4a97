//! Telling a brute force's limit from its bug, and finding which fields the limit is on.

use std::ops::ControlFlow::Continue;
use std::time::Duration;

use super::overflow::is_overflow;
use crate::judge::tuning::{
    LARGER_TRIES, PROBE_TIME, PROBING_TIME, QUICK_ANSWER, SMALLEST_SIZE, SMALLEST_TRIES,
};
use crate::judge::{CaseRunner, Mode, Reply, Result, Role, lock, ran_out, shrink};
use crate::run::{End, Outcome};
use crate::spec::Sizes;

/// How the reference gave out, and so how to see whether it does on another input.
#[derive(Clone, Copy)]
enum Symptom {
    Timeout,
    Crash,
    /// Its checked build objects, where its plain one needs at most this long.
    Finding(Duration),
}

/// An input on which the reference gives out, and that run unless it is a timeout.
struct Failure {
    input: Vec<u8>,
    outcome: Option<Outcome>,
}

/// Learns from a reply without an answer. It is an error if that shows the brute force to be broken.
pub fn explain_failure(runner: &mut CaseRunner, input: &[u8], reply: &Reply) -> Result<()> {
    let judge = runner.judge;
    let (symptom, outcome) = match reply {
        Reply::TooSlow => (Symptom::Timeout, None),
        // That is how a brute force says that an input breaks what the spec assumes.
        Reply::Failed(outcome) if !ran_out(outcome) && judge.problem.assumed_of(None).is_some() => {
            let role = judge.reference.program().1.role;
            judge.note(format!("the {role} crashes on some inputs, which may break what the spec assumes; no answers were compared there"));
            return Ok(());
        }
        Reply::Failed(outcome) if judge.reference.has_limits_by_field() => {
            (Symptom::Crash, Some((**outcome).clone()))
        }
        _ => return Ok(()),
    };
    let (id, brute) = judge.reference.program();
    // An accepted solution that hangs on a small input has met one that the judge never gave it.
    let failure = match brute.role == Role::Accepted && judge.problem.is_modest(input) {
        true => Some(Failure {
            input: input.to_vec(),
            outcome,
        }),
        false => Prober { runner, symptom }.bug(input, outcome)?,
    };
    let Some(Failure { input, outcome }) = failure else {
        return Ok(());
    };
    let Some(outcome) = outcome else {
        let role = brute.role;
        judge.note(format!(
            "the {role} does not finish on a small input, where no answers were compared"
        ));
        return Ok(());
    };
    match runner.ask(
        &input,
        Mode::Fresh,
        judge.reference.beyond_start(PROBE_TIME),
    )? {
        Reply::Failed(fresh) => Err(brute.broken("crashes", &input, *fresh).into()),
        _ if outcome.warm => {
            judge.executor.stop_quick_runs(id);
            Ok(())
        }
        _ => Err(brute.broken("crashes now and then", &input, outcome).into()),
    }
}

/// Whether what the checked build found is shown to be a limit: it answers smaller inputs cleanly.
pub(super) fn is_limit(
    runner: &mut CaseRunner,
    input: &[u8],
    finding: &Outcome,
    time: Duration,
) -> Result<bool> {
    let mut prober = Prober {
        runner,
        symptom: Symptom::Finding(time),
    };
    // With a spec they are smaller in each field, though several test cases may make a longer text.
    let has_spec = prober.runner.judge.problem.full_spec.is_some();
    let mut is_clean_below = false;
    for smaller in small_inputs(prober.runner)?
        .iter()
        .filter(|it| (has_spec || it.len() <= input.len()) && *it != input)
    {
        is_clean_below = is_clean_below || prober.probe(smaller)?.is_none();
    }
    Ok(is_clean_below && prober.bug(input, Some(finding.clone()))?.is_none())
}

/// The smallest inputs in a few shapes or, with no spec, the shortest that are known.
pub(super) fn small_inputs(runner: &mut CaseRunner) -> Result<Vec<Vec<u8>>> {
    let (problem, reference) = (runner.judge.problem, &runner.judge.reference);
    let smallest = problem.measure.each(|_| SMALLEST_SIZE);
    let mut inputs = largest_within(runner, &smallest, 0..SMALLEST_TRIES)?;
    if problem.full_spec.is_none() {
        inputs.extend(lock(&reference.history).shortest_answered.clone());
        let mut stored = problem.first_cases()?;
        stored.sort_by_cached_key(|case| case.input.bytes());
        for case in stored.iter().take(SMALLEST_TRIES as usize) {
            inputs.push(problem.input_of(case)?.into_owned());
        }
    }
    Ok(inputs)
}

/// The valid ones among the largest inputs that these seeds give within `caps`.
pub(super) fn largest_within(
    runner: &mut CaseRunner,
    caps: &Sizes,
    seeds: std::ops::Range<u64>,
) -> Result<Vec<Vec<u8>>> {
    let (problem, mut inputs) = (runner.judge.problem, Vec::new());
    for (spec, seed) in seeds.filter_map(|seed| Some((problem.full_spec.as_ref()?, seed))) {
        if let Ok((input, _)) = spec.largest_within(seed, &problem.measure.dimensions, caps) {
            let input = spec.write(&input).into_bytes();
            if !inputs.contains(&input) && runner.is_valid(&input)? {
                inputs.push(input);
            }
        }
    }
    Ok(inputs)
}

/// Tries the reference on inputs around one on which it gave out.
struct Prober<'r, 'a> {
    runner: &'r mut CaseRunner<'a>,
    symptom: Symptom,
}

impl Prober<'_, '_> {
    /// A small failure that size does not explain. If there is none, the limit is noted.
    fn bug(&mut self, input: &[u8], outcome: Option<Outcome>) -> Result<Option<Failure>> {
        let judge = self.runner.judge;
        let (measure, limits) = (&judge.problem.measure, &judge.reference.limits);
        let sizes = measure.of_text(input);
        if limits.bars(&sizes) {
            return Ok(None);
        }
        let ran_out = outcome
            .as_ref()
            .is_none_or(|it| ran_out(it) || is_overflow(it));
        let mut least = Failure {
            input: input.to_vec(),
            outcome,
        };
        let causes = match ran_out {
            true => self.lower_fields(sizes.clone(), &mut least)?,
            false => self.shrink(&mut least)?,
        };

        let mut smallest = measure.each(|_| 0);
        if judge.problem.full_spec.is_some() {
            for input in small_inputs(self.runner)? {
                smallest.raise(&measure.of_text(&input));
            }
        }
        if causes.is_within(&smallest) || !ran_out && self.answers_larger(&least.input)? {
            return Ok(Some(least));
        }
        let causes = measure.each(|it| {
            if causes[it] > smallest[it] {
                causes[it]
            } else {
                0
            }
        });
        limits.add(causes, least.outcome.as_ref());
        // Shrinking may have traded one field for another.
        limits.add(sizes, least.outcome.as_ref());
        Ok(None)
    }

    /// Lowers one field after another, and leaves at 0 each that the failure does not need.
    ///
    /// This takes a run for each field, where shrinking would wait for hundreds of timeouts.
    fn lower_fields(&mut self, mut caps: Sizes, least: &mut Failure) -> Result<Sizes> {
        let (judge, mut causes) = (self.runner.judge, caps.clone());
        let deadline = judge.clock.now() + PROBING_TIME;
        // Values are the less likely cause, and the time may not last for all.
        let mut dimensions: Vec<_> = judge.problem.measure.dimensions.iter().collect();
        dimensions.sort_by_key(|dimension| dimension.is_length);
        for dimension in dimensions {
            let size = caps[dimension];
            if size <= SMALLEST_SIZE || judge.clock.now() >= deadline {
                continue;
            }
            caps[dimension] = SMALLEST_SIZE;
            let mut found = None;
            for input in largest_within(self.runner, &caps, 0..2)? {
                if found.is_none() && judge.problem.measure.of_text(&input)[dimension] < size {
                    found = self.probe(&input)?;
                }
            }
            match found {
                Some(failure) => (*least, causes[dimension]) = (failure, 0),
                None => caps[dimension] = size,
            }
        }
        Ok(causes)
    }

    fn shrink(&mut self, least: &mut Failure) -> Result<Sizes> {
        let (judge, symptom) = (self.runner.judge, self.symptom);
        let deadline = judge.clock.now() + PROBING_TIME;
        shrink(
            self.runner,
            &least.input.clone(),
            deadline,
            |runner, _, text| {
                let failure = Prober { runner, symptom }.probe(&text)?;
                Ok(Continue(failure.map(|failure| *least = failure).is_some()))
            },
        )?;
        Ok(judge.problem.measure.of_text(&least.input))
    }

    /// Whether the brute force cleanly answers an input that is as large in every field.
    fn answers_larger(&mut self, text: &[u8]) -> Result<bool> {
        let judge = self.runner.judge;
        let Some((spec, failing)) = judge.problem.read(text) else {
            return Ok(false);
        };
        let (measure, deadline) = (&judge.problem.measure, judge.clock.now() + PROBING_TIME);
        let sizes = measure.of(&failing);
        let time = judge.reference.beyond_start(PROBE_TIME);
        for longer in [0, 1] {
            let caps = measure.each(|it| match it.is_length {
                true => sizes[it] + longer,
                false => sizes[it].saturating_mul(2).saturating_add(SMALLEST_SIZE),
            });
            for input in largest_within(self.runner, &caps, 0..LARGER_TRIES / 2)? {
                let is_larger = judge
                    .problem
                    .read(&input)
                    .is_some_and(|it| spec.is_no_larger(&failing, &it.1));
                // Writing past a small array may go unnoticed for a few sizes.
                if is_larger
                    && judge.clock.now() < deadline
                    && self
                        .runner
                        .ask(&input, Mode::Quick, time)?
                        .answer()
                        .is_some()
                    && finding(self.runner, &input, time)?.is_none()
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The failure on this input, if it shows the same symptom.
    fn probe(&mut self, input: &[u8]) -> Result<Option<Failure>> {
        let reference = &self.runner.judge.reference;
        let outcome = match self.symptom {
            Symptom::Finding(time) => finding(self.runner, input, time)?.map(Some),
            Symptom::Timeout => {
                let time = QUICK_ANSWER + reference.quickest().unwrap_or_default() * 2;
                matches!(self.runner.ask(input, Mode::Quick, time)?, Reply::TooSlow).then_some(None)
            }
            Symptom::Crash => {
                match self
                    .runner
                    .ask(input, Mode::Quick, reference.beyond_start(PROBE_TIME))?
                {
                    Reply::Failed(outcome) => Some(Some(*outcome)),
                    _ => None,
                }
            }
        };
        Ok(outcome.map(|outcome| Failure {
            input: input.to_vec(),
            outcome,
        }))
    }
}

/// The run of the reference's checked build, if that objects.
pub(super) fn finding(
    runner: &mut CaseRunner,
    input: &[u8],
    time: Duration,
) -> Result<Option<Outcome>> {
    let judge = runner.judge;
    let (id, question) = (judge.reference.program().0, (input, &judge.problem.rules));
    Ok(runner
        .runs
        .solve_checked(id, question, time)?
        .filter(objects))
}

pub(super) fn objects(checked: &Outcome) -> bool {
    matches!(checked.end, End::Signal(_) | End::Exit(1..))
}
