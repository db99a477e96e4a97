//! Turning a job into inputs.

use std::sync::Mutex;

use super::plan::{Draw, Job, Kind};
use crate::judge::{Error, Result};
use crate::spec::{Caps, Enumeration, Input, Spec, Unsatisfiable};
use crate::stress::seen::fingerprint;
use crate::stress::{Origin, Session};

const TINY: Caps = Caps {
    length: 8,
    value: 2,
};

/// An input to be run.
#[derive(Clone)]
pub struct Candidate {
    pub text: Vec<u8>,
    /// For packed test cases, the greatest extent among them.
    pub extent: Caps,
    pub origin: Origin,
    /// How many inputs were packed into it.
    pub cases: usize,
}

/// Makes inputs from a spec.
pub struct Maker<'a> {
    session: &'a Session<'a>,
    pub spec: &'a Spec,
    smallest: Mutex<Enumeration<'a>>,
    tiny: Mutex<Enumeration<'a>>,
}

impl<'a> Maker<'a> {
    pub fn new(session: &'a Session<'a>, spec: &'a Spec) -> Self {
        let enumerate = |caps| Mutex::new(spec.enumerate(caps));
        Self {
            session,
            spec,
            smallest: enumerate(Caps::NONE),
            tiny: enumerate(TINY),
        }
    }

    /// Whether the smallest inputs, having run out, were all that there are.
    pub fn was_exhaustive(&self) -> bool {
        self.smallest
            .lock()
            .is_ok_and(|enumeration| !enumeration.gave_up())
    }

    /// The job's input, or `None` if its lane has run dry or no input could be drawn.
    pub fn make(&self, job: &Job) -> Option<Candidate> {
        let next = |enumeration: &Mutex<Enumeration>| enumeration.lock().ok()?.next();
        let shaped =
            |(input, shape): (Input, _)| self.candidate(&input, Origin::Shaped(format!("{shape}")));
        let random = |draw| Some(self.candidate(&self.draw_steered(draw)?, Origin::Random));
        match job.kind {
            Kind::Smallest => Some(self.candidate(&next(&self.smallest)?, Origin::Smallest)),
            Kind::Tiny => Some(self.candidate(&next(&self.tiny)?, Origin::Smallest)),
            Kind::Random(_) => random(*job.draws.first()?),
            Kind::Frontier => {
                // Some shapes use only the least values, and would not test the brute force.
                let probe = job.probe?;
                let tries = if probe.caps.length <= 64 { 3 } else { 1 };
                let seeds = (0..tries)
                    .map(|n| self.seed_for(probe.caps, u64::MAX - (probe.attempt * 3 + n) as u64));
                let inputs = seeds
                    .filter_map(|seed| self.spec.largest(seed, probe.caps).ok())
                    .map(shaped);
                inputs.max_by_key(|input| (input.extent.value, input.extent.length))
            }
            Kind::Largest => {
                // Consecutive seeds walk through the shapes. Once each has had its turn, every
                // other input is a random one of any size.
                let shapes = self.spec.shape_count() as u64;
                let later = job.number.saturating_sub(shapes);
                if later % 2 == 1 {
                    return random(Draw {
                        caps: Caps::NONE,
                        number: later,
                    });
                }
                let first = self.seed_for(Caps::NONE, 0) % u64::from(u32::MAX) * shapes;
                self.spec
                    .largest(first + job.number - later / 2, Caps::NONE)
                    .ok()
                    .map(shaped)
            }
            Kind::Generator => None,
        }
    }

    /// Fails if the spec allows no input at all.
    pub fn check_satisfiable(&self) -> Result<()> {
        let attempt = |caps| self.spec.generate(self.session.seed, caps).map(drop);
        let unsatisfiable = |cause: Unsatisfiable| Error::Setup(cause.to_string());
        attempt(TINY)
            .or_else(|_| attempt(Caps::NONE))
            .map_err(unsatisfiable)
    }

    pub fn draw(&self, draw: Draw) -> Option<(Input, u64)> {
        let seed = self.seed_for(draw.caps, draw.number);
        Some((self.spec.generate(seed, draw.caps).ok()?, seed))
    }

    fn seed_for(&self, caps: Caps, number: u64) -> u64 {
        let parts = [
            self.session.seed.into(),
            caps.length as u128,
            caps.value,
            number.into(),
        ];
        fingerprint(parts.map(u128::to_le_bytes).as_flattened()) as u64
    }

    pub fn candidate(&self, input: &Input, origin: Origin) -> Candidate {
        Candidate {
            text: self.spec.write(input).into_bytes(),
            extent: self.spec.extent(input),
            origin,
            cases: 1,
        }
    }

    /// Half of a built-in problem's random inputs are changed to have a rare answer.
    pub fn draw_steered(&self, draw: Draw) -> Option<Input> {
        let (plain, seed) = self.draw(draw)?;
        let builtin = self
            .session
            .problem
            .builtin
            .filter(|_| seed.is_multiple_of(2));
        let rare = builtin.and_then(|builtin| builtin.steer(&self.spec.write(&plain), seed));
        Some(
            rare.and_then(|rare| self.spec.read(&rare).ok())
                .unwrap_or(plain),
        )
    }
}
