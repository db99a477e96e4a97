//! Judging a package's own submissions against their labels.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::Package;
use super::labels::{Label, Labels};
use crate::judge::files::{entries, file_name};
use crate::judge::{Case, Jury, Result, Solution, Suite, Verdict};
use crate::run::{self, BuildError, Limits, RunError, Start};

/// The most that an accepted submission may take while the time limit is being inferred.
const LONGEST_ACCEPTED: Duration = Duration::from_secs(60);

/// One of the programs under `submissions/`.
#[derive(Debug)]
pub struct Submission {
    /// Its folder and its own name, such as `accepted/a.cpp`.
    pub name: String,
    path: PathBuf,
    label: Label,
}

/// How a submission fared.
#[derive(Debug)]
pub enum Review {
    /// It cannot be built here, for this reason.
    Skipped(String),
    /// It was judged.
    Judged {
        /// The verdict on the first case that it failed.
        verdict: Verdict,
        /// That case's name, or the compiler's message.
        detail: String,
        /// Its greatest CPU time.
        slowest: Duration,
        /// Whether its verdicts are as labelled. `None` for a folder that means nothing standard.
        agrees: Option<bool>,
    },
}

impl Submission {
    fn is_accepted(&self) -> bool {
        self.name.starts_with("accepted/")
    }

    /// Builds and judges it. The first timeout ends that, once the label is met.
    pub fn review(
        &self,
        jury: &Jury,
        cases: &[Case],
        limits: Limits,
        jobs: usize,
    ) -> Result<Review> {
        let solution = match Solution::build(jury.problem, &self.path, false) {
            Ok(solution) => solution,
            Err(_) if run::interrupted() => return Err(RunError::Interrupted.into()),
            Err(BuildError::Compile { message: detail }) => {
                let agrees = self.label.is_met_by(&[]);
                return Ok(Review::Judged {
                    verdict: Verdict::CompileError,
                    detail,
                    slowest: Duration::ZERO,
                    agrees,
                });
            }
            Err(error) => return Ok(Review::Skipped(error.to_string())),
        };
        let mut verdicts = Vec::new();
        let mut slowest = Duration::ZERO;
        Suite {
            jury,
            solution: &solution,
            limits,
            jobs,
            start: Start::Cold,
        }
        .run(cases, |trial| {
            let verdict = trial.evidence.verdict;
            verdicts.push((trial.case.name.as_str(), verdict));
            slowest = slowest.max(trial.evidence.outcome.cpu);
            let settled = self.is_accepted() || self.label.is_met_by(&verdicts) != Some(false);
            if verdict == Verdict::TimeLimit && settled {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let failure = verdicts.iter().find(|(_, verdict)| *verdict != Verdict::Ok);
        let (case, verdict) = failure.copied().unwrap_or(("", Verdict::Ok));
        Ok(Review::Judged {
            verdict,
            detail: case.to_owned(),
            slowest,
            agrees: self.label.is_met_by(&verdicts),
        })
    }
}

impl Package {
    /// Every submission, the accepted ones first.
    pub fn submissions(&self) -> Result<Vec<Submission>> {
        let file = self.root.join("submissions/submissions.yaml");
        let labels = Labels::read(&file, self.is_legacy())?;
        let mut submissions = Vec::new();
        for folder in entries(&self.programs_root().join("submissions"))? {
            for path in entries(&folder)? {
                let (folder, name) = (file_name(&folder), file_name(&path));
                submissions.push(Submission {
                    label: labels.of(&folder, &name)?,
                    name: format!("{folder}/{name}"),
                    path,
                });
            }
        }
        submissions.sort_by_key(|submission| !submission.is_accepted());
        Ok(submissions)
    }

    /// The time limit that follows from the slowest accepted submission, as the format defines it.
    ///
    /// Also returns the reviews of the accepted submissions, in order, since they had to be run.
    pub fn infer_time_limit(
        &self,
        jury: &Jury,
        cases: &[Case],
        jobs: usize,
    ) -> Result<(Option<Duration>, Vec<Review>)> {
        let limits = Limits {
            time: LONGEST_ACCEPTED,
            ..jury.problem.limits
        };
        let accepted = self
            .submissions()?
            .into_iter()
            .filter(Submission::is_accepted);
        let reviews: Vec<_> = accepted
            .map(|it| it.review(jury, cases, limits, jobs))
            .collect::<Result<_>>()?;
        let times = reviews.iter().filter_map(|review| match review {
            Review::Judged {
                verdict: Verdict::Ok,
                slowest,
                ..
            } => Some(*slowest),
            _ => None,
        });

        let stated = self.metadata.limits.clone().unwrap_or_default();
        let margin = match self.is_legacy() {
            true => stated.time_multiplier.unwrap_or(5.0),
            false => stated
                .time_multipliers
                .get("ac_to_time_limit")
                .copied()
                .unwrap_or(2.0),
        };
        let step = stated.time_resolution.unwrap_or(1.0);
        let seconds = times
            .max()
            .map(|slowest| (slowest.as_secs_f64() * margin / step).ceil().max(1.0) * step);
        Ok((
            seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            reviews,
        ))
    }
}
