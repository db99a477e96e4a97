//! `upsolve gen`

use std::io::{self, Write};
use std::mem::ManuallyDrop;

use anyhow::{Result, bail};
use upsolve::judge::{Jury, Problem, Role};
use upsolve::run::Start;
use upsolve::spec::{Caps, Spec};
use upsolve::stress::random_seed;

use super::Status;
use super::options::ProblemArgs;
use super::terminal::note;

/// How many inputs a validator may reject before it is taken to reject them all.
const MOST_ATTEMPTS: u64 = 2000;
/// Makes the attempts of one seed differ from those of the next.
const ATTEMPT_STRIDE: u64 = 1_000_003;
/// An input that can be read at a glance.
const READABLE_LENGTH: usize = 10;
/// Keeps the sample that looks for a rare condition quick.
const SAMPLE_LENGTH: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve gen --seed 7                a small input, the same every time
  upsolve gen --set n=1000            one with a given n
  upsolve gen --max -p dice > big.in  one at the limits")]
pub struct Args {
    /// The same seed gives the same input [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Print a largest input, in a shape that varies with the seed
    #[arg(long)]
    max: bool,

    /// Cap the length of every list and text [default: 10, or none with --max or --set]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,

    /// Cap the magnitude of every other number
    #[arg(long, value_name = "N")]
    max_value: Option<u128>,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let options = self.problem.options();
        let is_sized = self.max || !options.narrow.is_empty();
        let needs_spec = is_sized || self.max_length.is_some() || self.max_value.is_some();
        let caps = Caps {
            length: self.max_length.unwrap_or(if is_sized {
                usize::MAX
            } else {
                READABLE_LENGTH
            }),
            value: self.max_value.unwrap_or(u128::MAX),
        };
        let problem = Problem::load(options)?;
        let spec = problem
            .spec
            .as_ref()
            .filter(|_| needs_spec || !problem.has(Role::Generator));
        if spec.is_none() && (needs_spec || !problem.has(Role::Generator)) {
            let other = if needs_spec { "" } else { ", --gen" };
            bail!(
                "there is no spec to make an input from: write input.spec, or use --spec{other} or -p"
            );
        }
        let roles = [Role::Validator, Role::Generator];
        let jury = Jury::assemble(&problem, if spec.is_some() { &roles[..1] } else { &roles })?;
        let mut juror = jury.juror(Start::Warm);

        let first = self.seed.unwrap_or_else(random_seed);
        let draw = |spec: &Spec, seed| match self.max {
            true => spec.largest(seed, caps).map(|(input, _)| input),
            false => spec.generate(seed, caps),
        };
        let finish = || {
            let length = caps.length.min(SAMPLE_LENGTH);
            if let Some(rejections) = spec.and_then(|spec| spec.rejections(Caps { length, ..caps }))
            {
                note(&rejections.to_string());
            }
            Ok(Status::Success)
        };
        // Where nothing can object to an input, its text need not be held.
        if let Some(spec) = spec
            && problem.builtin.is_none()
            && !problem.has(Role::Validator)
        {
            // The process ends next, which frees millions of values faster.
            let input = ManuallyDrop::new(draw(spec, first)?);
            spec.write_to(&input, io::stdout().lock())?;
            return finish();
        }
        let mut objection = None;
        for seed in (0..MOST_ATTEMPTS).map(|attempt| first.wrapping_add(attempt * ATTEMPT_STRIDE)) {
            let input = match spec {
                Some(spec) => spec.write(&draw(spec, seed)?).into_bytes(),
                None => juror.generate(seed)?.unwrap_or_default(),
            };
            objection = juror.objection_to_input(&input)?;
            if objection.is_none() {
                io::stdout().write_all(&input)?;
                return finish();
            }
        }
        bail!(
            "none of {MOST_ATTEMPTS} inputs was valid. Of the last one: {}",
            objection.unwrap_or_default()
        )
    }
}
