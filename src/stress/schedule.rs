//! Sharing the time between sources of inputs.
//!
//! Each source has a clock that advances by what its turns cost, divided by its share. The one
//! whose clock is furthest behind goes next, so a slow input delays only its own kind.

use std::time::Duration;

use super::sources::{Source, Turn};
use super::tuning::{CATCH_UP, NOMINAL_COST, QUICK, STEADY_TURNS};

struct Account {
    share: f64,
    clock: f64,
    turns: u64,
    is_dry: bool,
}

pub struct Schedule {
    /// One for each source, in their order.
    accounts: Vec<Account>,
    now: f64,
    turns_done: usize,
    quickest_turn: Duration,
}

impl Schedule {
    pub fn new(sources: &[Box<dyn Source + '_>]) -> Self {
        let accounts = sources.iter().map(|source| Account {
            share: source.share(),
            clock: 0.0,
            turns: 0,
            is_dry: false,
        });
        Self {
            accounts: accounts.collect(),
            now: 0.0,
            turns_done: 0,
            quickest_turn: Duration::MAX,
        }
    }

    pub fn is_dry(&self) -> bool {
        self.accounts.iter().all(|account| account.is_dry)
    }

    /// The source to take a turn, and how many it has had. `None` if all wait for another thread.
    pub fn next(&mut self, sources: &[Box<dyn Source + '_>]) -> Option<(usize, u64)> {
        let open = self
            .accounts
            .iter_mut()
            .enumerate()
            .filter(|(index, it)| !it.is_dry && sources[*index].is_ready());
        let urgency = |(index, account): &(usize, &mut Account)| match account.turns
            < sources[*index].head_start()
        {
            true => f64::MIN,
            false => account.clock,
        };
        let chosen = open.min_by(|a, b| urgency(a).total_cmp(&urgency(b)))?;
        self.now = self.now.max(urgency(&chosen));
        let (index, account) = chosen;
        account.clock = account
            .clock
            .max(self.now - CATCH_UP.as_secs_f64() / account.share);
        account.turns += 1;
        Some((index, account.turns - 1))
    }

    /// Whether a turn of this cost is about as quick as the programs can be.
    pub fn is_quick(&self, cost: Duration) -> bool {
        cost < self.quickest_turn.saturating_mul(2).saturating_add(QUICK)
    }

    /// `ran` is false if the turn made only inputs that were not worth a run.
    pub fn charge(&mut self, source: usize, turn: Turn, cost: Duration, ran: bool) {
        self.turns_done += 1;
        if ran {
            self.quickest_turn = self.quickest_turn.min(cost);
        }
        let charged = match (self.is_quick(cost) && self.turns_done < STEADY_TURNS, ran) {
            (true, true) => NOMINAL_COST,
            (true, false) => NOMINAL_COST / 10,
            (false, _) => cost,
        };
        let account = &mut self.accounts[source];
        match turn {
            Turn::Charged(part) => account.clock += charged.as_secs_f64() * part / account.share,
            Turn::Dry => account.is_dry = true,
        }
    }
}
