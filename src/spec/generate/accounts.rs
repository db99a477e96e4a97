//! Shares a quota, such as `sum(n) <= 2e5`, among the rows as they are drawn.

use super::draw::Draw;
use super::plan::{BUDGET, Interval, Share};
use crate::spec::model::{GroupId, Operator, ROOT};

/// The state of one quota.
#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    pub spent: i128,
    /// Where `spent` must lie at the end of the current row; `None` if it cannot fail to.
    pub window: Option<Interval>,
}

/// What the rows of one list or block may add to a quota.
pub(super) struct Allowance<'a> {
    share: &'a Share,
    /// Where the total must lie after the last row; `None` if it cannot fail to.
    window: Option<Interval>,
    row: Interval,
    outer: Option<Interval>,
}

impl<'a> Draw<'a> {
    pub(super) fn open_accounts(&mut self, group: GroupId, count: usize) -> Vec<Allowance<'a>> {
        let mut allowances = Vec::new();
        for share in &self.plan.groups[group].shares {
            let outer = self.accounts[share.quota].window.filter(|_| group != ROOT);
            let window = match &share.limit {
                Some((operator, limit)) => {
                    self.accounts[share.quota].spent = 0;
                    self.scope()
                        .number(limit)
                        .ok()
                        .map(|limit| Interval::satisfying(*operator, Interval::of(&limit)))
                }
                // What must at least be added is left to the outermost rows.
                None => outer.map(|outer| Interval {
                    lo: Interval::ANY.lo,
                    hi: outer.hi,
                }),
            };
            let Some(window) = window else { continue };
            let row = self.forecast(&share.row, Interval::ANY);
            let total = row
                .apply(Operator::Multiply, Interval::point(count as i128))
                .apply(
                    Operator::Add,
                    Interval::point(self.accounts[share.quota].spent),
                );
            let window = (total.lo < window.lo || total.hi > window.hi).then_some(window);
            self.accounts[share.quota].window = window;
            if window.is_some() || outer.is_some() {
                allowances.push(Allowance {
                    share,
                    window,
                    row,
                    outer,
                });
            }
        }
        allowances
    }

    /// Gives the next row its part of each quota, and keeps enough for those after it.
    pub(super) fn allot(&mut self, allowances: &[Allowance], rows_left: usize) {
        for allowance in allowances {
            let Some(window) = allowance.window else {
                continue;
            };
            let later = allowance
                .row
                .apply(Operator::Multiply, Interval::point(rows_left as i128 - 1));
            let mut allowed = window.apply(Operator::Subtract, later);
            let least = self.accounts[allowance.share.quota].spent + allowance.row.lo;
            if rows_left > 1 && allowed.hi > least && allowed.hi - least < BUDGET * BUDGET {
                let even = (allowed.hi - least) / rows_left as i128;
                let part = match self.shape {
                    Some(_) => even,
                    None if self.random.one_in(2 * rows_left) => allowed.hi - least,
                    None => self.random.within(0, 2 * even as usize + 1) as i128,
                };
                allowed.hi = allowed.hi.min((least + part).max(allowed.lo));
            }
            self.accounts[allowance.share.quota].window = Some(allowed);
        }
    }

    /// Books finished rows. Several are booked at once only if they all add the same.
    pub(super) fn charge(&mut self, allowances: &[Allowance], rows: usize) {
        for allowance in allowances {
            let own = self
                .scope()
                .number(&allowance.share.own)
                .map_or(0, |own| Interval::of(&own).lo);
            let spent = &mut self.accounts[allowance.share.quota].spent;
            *spent = Interval::point(spent.saturating_add(own.saturating_mul(rows as i128))).lo;
        }
    }

    pub(super) fn close_accounts(&mut self, allowances: &[Allowance]) {
        for allowance in allowances {
            self.accounts[allowance.share.quota].window = allowance.outer;
        }
    }
}
