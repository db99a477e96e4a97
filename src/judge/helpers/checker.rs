//! Judging an output where many are right, and making sure that the checker itself works.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Allowance;
use super::junk::junk_for;
use crate::judge::problem::HelperProgram;
use crate::judge::{Error, Problem, Result, Role, Rules, Runs, as_text};
use crate::run::{End, Outcome, Request};

pub struct Checker<'a> {
    problem: &'a Problem,
    pub allowance: Allowance,
    has_rejected_junk: AtomicBool,
}

/// What a checker makes of an output.
pub enum Checked {
    Accepted,
    /// With this message.
    Rejected(String),
    /// It is too slow for an input of this length.
    Spared,
}

/// An input, its rules and any answer.
type Question<'q> = (&'q [u8], &'q Rules, Option<&'q [u8]>);

/// The points that an output gets, and the run that gave the fewest. Infinite means accepted.
type Score<'a> = (f64, &'a HelperProgram, Outcome);

impl<'a> Checker<'a> {
    pub fn new(problem: &'a Problem, time: Option<Duration>) -> Self {
        Self {
            problem,
            allowance: Allowance::new(Role::Checker, time),
            has_rejected_junk: AtomicBool::new(false),
        }
    }

    /// Without an answer, only the output's validity is judged.
    pub fn check(&self, runs: &mut Runs, question: Question, output: &[u8]) -> Result<Checked> {
        let Some((points, _, outcome)) = self.score(runs, question, output)? else {
            return Ok(Checked::Spared);
        };
        if !self.is_enough(runs, question, points)? {
            return Ok(Checked::Rejected(message_of(&outcome)));
        }
        if !self.has_rejected_junk.load(Relaxed) {
            self.try_junk(runs, question, output)?;
        }
        Ok(Checked::Accepted)
    }

    /// A rejection means something only if the answer itself is accepted.
    pub fn try_answer(&self, runs: &mut Runs, question: Question) -> Result<()> {
        // A package's answer file may be notes for its validator rather than an output.
        let is_own = self
            .problem
            .helper(Role::Checker)
            .is_some_and(|it| !it.1.packaged);
        let (input, _, Some(answer)) = question else {
            return Ok(());
        };
        match is_own
            .then(|| self.score(runs, question, answer))
            .transpose()?
            .flatten()
        {
            Some((..0.0, checker, outcome)) => {
                let what =
                    "rejects the expected answer itself, so either it or that answer is wrong";
                Err(checker.broken(what, input, outcome).into())
            }
            _ => Ok(()),
        }
    }

    /// An acceptance means something only if junk is not accepted too. To crash on it will do.
    fn try_junk(
        &self,
        runs: &mut Runs,
        (input, rules, answer): Question,
        accepted: &[u8],
    ) -> Result<()> {
        let (question, mut first) = ((input, rules, answer.or(Some(accepted))), None);
        for junk in junk_for(input, accepted) {
            match self.score(runs, question, &junk) {
                Ok(Some((points, checker, outcome)))
                    if self.is_enough(runs, question, points)? =>
                {
                    first.get_or_insert((checker, outcome, junk));
                }
                Ok(_) | Err(Error::Broken(_)) => {
                    self.has_rejected_junk.store(true, Relaxed);
                    return Ok(());
                }
                Err(error) => return Err(error),
            }
        }
        let (checker, outcome, junk) = first.expect("there is always junk");
        let mut broken = checker.broken("accepts junk", input, outcome);
        broken.judged = Some(junk);
        broken.advice =
            "A checker is called as `checker INPUT OUTPUT ANSWER`, and rejects by exiting with 1.";
        Err(broken.into())
    }

    /// A partial score passes if the answer gets no more.
    fn is_enough(&self, runs: &mut Runs, question: Question, points: f64) -> Result<bool> {
        Ok(match question.2 {
            Some(answer) if points.is_finite() => self
                .score(runs, question, answer)?
                .is_some_and(|(full, ..)| points >= full),
            _ => points > 0.0,
        })
    }

    /// Runs each checker. `None` if they are spared this input.
    fn score(
        &self,
        runs: &mut Runs,
        question: Question,
        output: &[u8],
    ) -> Result<Option<Score<'a>>> {
        let (input, rules, answer) = question;
        // Against itself an output is as good as any.
        let files = [
            ("input", input),
            ("answer", answer.unwrap_or(output)),
            ("output", output),
        ];
        let mut least: Option<Score> = None;
        for (id, checker) in self.problem.helpers_in(Role::Checker) {
            let (words, own, request) = match checker.packaged {
                true => (
                    ["input", "answer", "./"],
                    &rules.checker_arguments[..],
                    Request {
                        files: &files[..2],
                        collect: Some("judgemessage.txt"),
                        ..Request::with_input(output)
                    },
                ),
                false => (
                    ["input", "output", "answer"],
                    &[][..],
                    Request {
                        files: &files,
                        ..Request::default()
                    },
                ),
            };
            let words = words.into_iter().chain(own.iter().map(String::as_str));
            let args: Vec<_> = words.map(OsString::from).collect();
            let request = Request {
                args: &args,
                ..request
            };
            let Some(outcome) = self.allowance.run(runs, id, request, input.len())? else {
                return Ok(None);
            };
            let Some(points) = points_of(&outcome, checker.packaged, answer.is_some()) else {
                let what = match outcome.end {
                    _ if outcome.uncaught_exception() => {
                        "failed with an uncaught exception".to_owned()
                    }
                    End::Exit(code) => format!("failed with exit code {code}"),
                    End::TimeLimit => "did not finish".to_owned(),
                    _ => "failed".to_owned(),
                };
                let mut broken = checker.broken(&what, input, outcome);
                broken.evidence.expected = answer.map(<[u8]>::to_vec);
                broken.judged = Some(output.to_vec());
                broken.advice = "There is no verdict. If that output is malformed, the checker should reject it, not crash.";
                return Err(broken.into());
            };
            if least.as_ref().is_none_or(|least| points < least.0) {
                least = Some((points, checker, outcome));
            }
        }
        Ok(least)
    }
}

/// Reads a checker's end as ICPC packages or testlib mean it. `None` if the checker has failed.
fn points_of(outcome: &Outcome, packaged: bool, has_answer: bool) -> Option<f64> {
    let End::Exit(code) = outcome.end else {
        return None;
    };
    // `_pc(N)` exits with N, so only its words tell it from a verdict.
    let said = as_text(&outcome.stderr);
    let after = |words| said.lines().find_map(|line| line.strip_prefix(words));
    let scored = after("partially correct (").or(after("points ").filter(|_| code == 7));
    let partial = scored.and_then(|rest| rest.split([' ', ')']).next()?.parse().ok());
    match (packaged, code) {
        (true, 42) => Some(f64::INFINITY),
        (true, 43) => Some(f64::NEG_INFINITY),
        (true, _) => None,
        // An uncaught exception also exits with 1.
        _ if outcome.uncaught_exception() => None,
        _ if partial.is_some() => partial,
        (_, 0) => Some(f64::INFINITY),
        (_, 1 | 2 | 4 | 8) => Some(f64::NEG_INFINITY),
        // 3 blames the answer, and the output stands in for a missing one.
        (_, 3) if !has_answer => Some(f64::NEG_INFINITY),
        _ => None,
    }
}

fn message_of(outcome: &Outcome) -> String {
    let said = [
        outcome.collected.as_deref().unwrap_or_default(),
        &outcome.stderr,
        &outcome.stdout,
    ];
    let message = said
        .into_iter()
        .map(<[u8]>::trim_ascii)
        .find(|text| !text.is_empty());
    as_text(message.unwrap_or_default()).into_owned()
}
