//! Ruling on a run: by comparison, or by a checker where many answers are right.

use std::ffi::OsString;

use super::as_text;
use super::{Comparison, Difference, Juror, Result, Role, Rules, Verdict};
use crate::run::{End, Outcome, Request};

/// Why an output was rejected.
#[derive(Clone, Debug)]
pub enum Objection {
    /// It differs from the answer under these rules.
    Differs(Difference, Comparison),
    /// A checker rejected it with this message.
    Rejected(String),
}

/// All that is known about one run of a program.
#[derive(Debug)]
pub struct Evidence {
    /// The verdict on the run.
    pub verdict: Verdict,
    /// What the solution was given.
    pub input: Vec<u8>,
    /// A right answer, if one is known.
    pub expected: Option<Vec<u8>>,
    /// What the solution did.
    pub outcome: Outcome,
    /// What is wrong with its output, for a wrong answer.
    pub objection: Option<Objection>,
}

impl Evidence {
    /// A run whose output is not judged.
    pub(crate) fn of_run(input: Vec<u8>, outcome: Outcome) -> Self {
        Self {
            verdict: Verdict::of_end(&outcome.end),
            input,
            expected: None,
            outcome,
            objection: None,
        }
    }
}

impl Juror<'_> {
    /// Whether outputs can be judged without an answer, at least for being valid.
    pub(crate) fn has_checker(&self) -> bool {
        self.problem.has(Role::Checker)
    }

    /// Judges one run. Without an answer or a checker, only how it ended is judged.
    pub fn rule(
        &mut self,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        outcome: Outcome,
        rules: &Rules,
    ) -> Result<Evidence> {
        let mut verdict = Verdict::of_end(&outcome.end);
        let mut objection = None;
        if verdict == Verdict::Ok {
            objection = self.objection(&input, expected.as_deref(), &outcome.stdout, rules)?;
            verdict = objection.as_ref().map_or(verdict, |_| Verdict::WrongAnswer);
        }
        Ok(Evidence {
            verdict,
            input,
            expected,
            outcome,
            objection,
        })
    }

    pub(crate) fn objection(
        &mut self,
        input: &[u8],
        answer: Option<&[u8]>,
        output: &[u8],
        rules: &Rules,
    ) -> Result<Option<Objection>> {
        if self.has_checker() {
            // Against itself an output is as good as any, so only its validity is judged.
            let rejection = self.check(input, answer.unwrap_or(output), output, rules)?;
            return Ok(rejection.map(|(message, _)| Objection::Rejected(message)));
        }

        if let Some(ruling) = self
            .problem
            .builtin
            .and_then(|builtin| builtin.check(&as_text(input), &as_text(output)))
        {
            return Ok(ruling.err().map(Objection::Rejected));
        }
        let difference = answer.and_then(|answer| rules.comparison.difference(answer, output));
        Ok(difference.map(|difference| Objection::Differs(difference, rules.comparison)))
    }

    /// Makes sure that a checker's rejection means something: it must accept the answer itself.
    pub(crate) fn verify_checker(&mut self, evidence: &Evidence, rules: &Rules) -> Result<()> {
        // A package's answer file may be notes for its validator rather than an output.
        let own = self
            .in_role(Role::Checker)
            .next()
            .filter(|checker| !checker.0.packaged)
            .map(|checker| checker.0);
        let (Some(checker), Some(answer), Some(_)) = (own, &evidence.expected, &evidence.objection)
        else {
            return Ok(());
        };
        match self.check(&evidence.input, answer, answer, rules)? {
            None => Ok(()),
            Some((_, outcome)) => {
                let what =
                    "rejects the expected answer itself, so either it or that answer is wrong";
                Err(checker.broken(what, &evidence.input, outcome).into())
            }
        }
    }

    /// Runs each checker, and returns the message and the run of the first that rejects.
    fn check(
        &mut self,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
        rules: &Rules,
    ) -> Result<Option<(String, Outcome)>> {
        let (nothing, piped) = (self.assistant_request(b""), self.assistant_request(output));
        let files = [("input", input), ("answer", answer), ("output", output)];
        for (checker, runner) in self.in_role(Role::Checker) {
            let outcome = if checker.packaged {
                let own = rules.checker_arguments.iter().map(String::as_str);
                let args: Vec<_> = ["input", "answer", "./"]
                    .into_iter()
                    .chain(own)
                    .map(OsString::from)
                    .collect();
                runner.run(&Request {
                    args: &args,
                    files: &files[..2],
                    collect: Some("judgemessage.txt"),
                    ..piped
                })?
            } else {
                let args = ["input", "output", "answer"].map(OsString::from);
                runner.run(&Request {
                    args: &args,
                    files: &files,
                    ..nothing
                })?
            };
            match (checker.packaged, &outcome.end) {
                (true, End::Exit(42)) | (false, End::Exit(0)) => continue,
                (true, End::Exit(43)) => {}
                // An uncaught exception also exits with 1, which is testlib's "wrong answer".
                (false, End::Exit(1 | 2 | 4 | 8)) if !outcome.uncaught_exception() => {}
                _ => {
                    let what = match outcome.end {
                        End::Exit(code) => format!("failed with exit code {code}"),
                        End::TimeLimit => "did not finish".to_owned(),
                        _ => "failed".to_owned(),
                    };
                    let mut broken = checker.broken(&what, input, outcome);
                    broken.evidence.expected =
                        Some(answer.to_vec()).filter(|answer| answer != output);
                    broken.judged = Some(output.to_vec());
                    return Err(broken.into());
                }
            }
            let said = [
                outcome.collected.as_deref().unwrap_or_default(),
                &outcome.stderr,
                &outcome.stdout,
            ];
            let message = said
                .into_iter()
                .map(<[u8]>::trim_ascii)
                .find(|text| !text.is_empty())
                .unwrap_or_default();
            return Ok(Some((as_text(message).into_owned(), outcome)));
        }
        Ok(None)
    }
}
