//! Sharing the budget between kinds of input.
//!
//! Each kind is a lane with a clock that advances by what its cases cost, divided by its share.
//! The lane whose clock is furthest behind goes next, so a slow case delays only its own kind.
//! Within a lane, the rungs that the brute force has climbed take turns in the same way.

use std::time::Duration;

use crate::spec::Caps;
use crate::stress::reach::{Probe, QUICK, Reach};

/// This many of the smallest inputs come before anything else.
const HEAD_START: usize = 32;
/// The largest inputs wait for about this many cases, since a small failure is worth more.
const CASES_BEFORE_LARGEST: usize = 400;
/// For this many jobs, every quick one is taken to cost the same, so that a seed repeats.
const STEADY_JOBS: usize = 2000;
const NOMINAL: Duration = Duration::from_millis(1);
/// A lane that had nothing to do may catch up by this many seconds, and no more.
const CATCH_UP: f64 = 0.02;
const MOST_DRAWS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Every input, in order of size.
    Smallest,
    /// Every input with tiny values, which gets to longer ones sooner.
    Tiny,
    /// The next step up for the brute force.
    Frontier,
    /// Random inputs of at most this length that the brute force can answer.
    Random(usize),
    /// Inputs of any size, up to the largest.
    Largest,
    /// The user's generator.
    Generator,
}

const SHARES: [(Kind, f64); 8] = [
    (Kind::Smallest, 0.4),
    (Kind::Tiny, 0.6),
    (Kind::Frontier, 1.5),
    (Kind::Random(8), 3.0),
    (Kind::Random(64), 2.5),
    (Kind::Random(usize::MAX), 0.7),
    (Kind::Largest, 1.5),
    (Kind::Generator, 8.0),
];

struct Lane {
    kind: Kind,
    share: f64,
    clock: f64,
    issued: u64,
    busy: usize,
    /// How many draws go into one run.
    batch: usize,
    /// Its rungs, each with a clock of its own and a count of its draws.
    rungs: Vec<(usize, f64, u64)>,
}

/// One random input to be made. The same rung gives the same series whatever the timing.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub caps: Caps,
    pub number: u64,
}

/// Something for a thread to do.
pub struct Job {
    pub kind: Kind,
    /// How many jobs of this kind came before it.
    pub number: u64,
    pub probe: Option<Probe>,
    pub draws: Vec<Draw>,
}

pub struct Plan {
    lanes: Vec<Lane>,
    now: f64,
    jobs_done: usize,
    head_start: usize,
    rungs_known: usize,
    /// How many threads may be on slow work at once.
    slow_threads: usize,
    quickest_job: Duration,
    shapes: u64,
    /// Whether a run may hold many test cases.
    pub packs: bool,
}

impl Plan {
    /// `shapes` is how many shapes the largest inputs have, if there is a spec.
    pub fn new(
        shapes: Option<usize>,
        has_generator: bool,
        cases: Option<usize>,
        threads: usize,
    ) -> Self {
        let cases = cases.unwrap_or(usize::MAX);
        let shares = SHARES.iter().filter(|(kind, _)| {
            if *kind == Kind::Generator {
                has_generator
            } else {
                shapes.is_some()
            }
        });
        let total: f64 = shares.clone().map(|(_, share)| share).sum();
        let delay = CASES_BEFORE_LARGEST.min(cases / 2) as f64 * NOMINAL.as_secs_f64() / total;
        let lanes = shares.map(|&(kind, share)| {
            let clock = if kind == Kind::Largest { delay } else { 0.0 };
            Lane {
                kind,
                share,
                clock,
                issued: 0,
                busy: 0,
                batch: 1,
                rungs: Vec::new(),
            }
        });
        Self {
            lanes: lanes.collect(),
            now: 0.0,
            jobs_done: 0,
            head_start: HEAD_START.min(cases / 8),
            rungs_known: 0,
            slow_threads: threads.div_ceil(3),
            quickest_job: Duration::MAX,
            shapes: shapes.unwrap_or(0) as u64,
            packs: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lanes.is_empty()
    }

    pub fn stop_packing(&mut self) {
        self.packs = false;
        self.lanes.iter_mut().for_each(|lane| lane.batch = 1);
    }

    /// Removes a lane that has nothing more to give.
    pub fn close(&mut self, kind: Kind) {
        self.lanes.retain(|lane| lane.kind != kind);
    }

    /// The next job. `None` if all that is left waits for another thread.
    pub fn next(&mut self, reach: &mut Reach) -> Option<Job> {
        self.adopt_rungs(reach);
        let is_ready = |lane: &&mut Lane| match lane.kind {
            Kind::Frontier => reach.can_probe(),
            Kind::Random(_) => !lane.rungs.is_empty(),
            Kind::Largest => lane.busy < self.slow_threads,
            _ => true,
        };
        let urgency = |lane: &Lane| match lane.kind {
            Kind::Smallest if lane.issued < self.head_start as u64 => f64::MIN,
            _ => lane.clock,
        };
        let lane = self
            .lanes
            .iter_mut()
            .filter(is_ready)
            .min_by(|a, b| urgency(a).total_cmp(&urgency(b)))?;
        if lane.kind != Kind::Largest && urgency(lane) >= 0.0 {
            self.now = self.now.max(lane.clock);
        }
        lane.clock = lane.clock.max(self.now - CATCH_UP / lane.share);
        lane.busy += 1;
        lane.issued += 1;

        let probe = if lane.kind == Kind::Frontier {
            reach.probe()
        } else {
            None
        };
        let draws = (0..lane.batch).filter_map(|_| lane.draw(reach)).collect();
        Some(Job {
            kind: lane.kind,
            number: lane.issued - 1,
            probe,
            draws,
        })
    }

    /// Hands newly climbed rungs to the random lanes, and takes away those that a limit has cut off.
    fn adopt_rungs(&mut self, reach: &Reach) {
        for (index, rung) in reach.rungs().iter().enumerate().skip(self.rungs_known) {
            let fits = |lane: &&mut Lane| matches!(lane.kind, Kind::Random(most) if rung.caps.length <= most);
            if let Some(lane) = self.lanes.iter_mut().find(fits) {
                let now = lane
                    .rungs
                    .iter()
                    .map(|rung| rung.1)
                    .min_by(f64::total_cmp)
                    .unwrap_or(0.0);
                lane.rungs.push((index, now, 0));
            }
        }
        self.rungs_known = reach.rungs().len();
        if !reach.limits().is_empty() {
            for lane in &mut self.lanes {
                lane.rungs
                    .retain(|rung| reach.is_usable(&reach.rungs()[rung.0]));
            }
        }
    }

    /// Charges a job to its lane. `ran` is false if it made only inputs that were not worth a run.
    pub fn charge(&mut self, job: &Job, cost: Duration, ran: bool) {
        self.jobs_done += 1;
        if ran {
            self.quickest_job = self.quickest_job.min(cost);
        }
        let Some(lane) = self.lanes.iter_mut().find(|lane| lane.kind == job.kind) else {
            return;
        };
        lane.busy -= 1;
        let is_quick = cost < self.quickest_job.saturating_mul(2).saturating_add(QUICK);
        let charged = match (is_quick && self.jobs_done < STEADY_JOBS, ran) {
            (true, true) => NOMINAL,
            (true, false) => NOMINAL / 10,
            (false, _) => cost,
        };
        let discount = match job.kind {
            // Quick probes come first: each one opens up inputs for the other lanes.
            Kind::Frontier if is_quick => 0.2,
            // So does a first round of the shapes, since a solution is often slow on just one.
            Kind::Largest if job.number < self.shapes => 0.15,
            _ => 1.0,
        };
        lane.clock += charged.as_secs_f64() * discount / lane.share;

        if self.packs && matches!(job.kind, Kind::Random(..=64)) {
            let batch = job.draws.len();
            lane.batch = match (ran, is_quick) {
                // Where single cases are few, what is left to try is their combinations.
                (false, _) => 1,
                (true, true) => (batch * 2).clamp(1, MOST_DRAWS),
                (true, false) => (batch * 3 / 4).max(1),
            };
        }
    }
}

impl Lane {
    fn draw(&mut self, reach: &Reach) -> Option<Draw> {
        let (index, clock, count) = self.rungs.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let rung = &reach.rungs()[*index];
        // Many rungs hold short inputs and differ only in their values, so each gets less. The
        // ladder with the largest values gets more, since its draws have small values too.
        let weight = match (rung.is_short, rung.caps.value) {
            (true, _) => 0.3,
            (false, 1001..) => 2.0,
            (false, _) => 1.0,
        };
        let cost = if rung.cost < QUICK {
            NOMINAL
        } else {
            rung.cost
        };
        *clock += cost.as_secs_f64() / weight;
        *count += 1;
        Some(Draw {
            caps: rung.caps,
            number: *count,
        })
    }
}
