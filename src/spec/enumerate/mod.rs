//! Lists every valid input, smallest first.
//!
//! An input is a sequence of choices: a number, a count of rows, an arm, a letter. The search is
//! best-first over *branches*, each of which fixes the choices up to one and leaves that one a
//! range. A [walk](walk) takes the plainest option from there on and leaves new branches for the
//! rest, so the branches and finished inputs always partition what has not been listed. Each has a
//! [lower bound](least) on its size, and an input is listed only once no bound is below it.

mod least;
mod spelling;
mod walk;

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::analysis::{Interval, Quantity};
use super::int::Int;
use super::{Caps, Input, Size, Spec};
use spelling::Spellings;
use walk::Walk;

/// How much work may go unpaid. A unit is about one value placed.
const MOST_UNPAID_WORK: usize = 3_000_000;
/// What an input pays off, and each of its items. Finds that keep costing more end the search.
const WORK_FOR_INPUT: usize = 20_000;
const WORK_FOR_ITEM: usize = 200;
/// Keeps the memory under about 200 MiB.
const MOST_BRANCHES: usize = 2_000_000;

/// The iterator of [`Spec::enumerate`].
pub struct Enumeration<'a> {
    spec: &'a Spec,
    caps: Caps,
    /// Room for [`least`] to work in.
    scratch: Vec<(Quantity, Interval)>,
    spellings: Spellings,
    branches: BinaryHeap<Branch>,
    branches_made: u64,
    /// What the inputs so far have not paid off.
    work: usize,
    gave_up: bool,
}

/// The inputs that follow `decisions`, are plainest in every other choice before `position`, and
/// there take something in `range`.
struct Branch {
    least: Size,
    serial: u64,
    decisions: Option<Arc<Decision>>,
    position: usize,
    /// `None` is the choice's whole range.
    range: Option<(Int, Int)>,
}

/// A choice that need not be the plainest, after the earlier such choices.
struct Decision {
    earlier: Option<Arc<Decision>>,
    position: usize,
    value: Int,
}

impl Spec {
    /// Every valid input within the caps, once, in nondecreasing [`Size`].
    ///
    /// The iterator also ends after a fraction of a second with next to no finds, as when a condition
    /// leaves very few inputs. [`Enumeration::gave_up`] tells the two ends apart.
    pub fn enumerate(&self, caps: Caps) -> Enumeration<'_> {
        let everything = Branch {
            least: Size::default(),
            serial: 0,
            decisions: None,
            position: 0,
            range: None,
        };
        Enumeration {
            spec: self,
            caps,
            scratch: Vec::new(),
            spellings: Spellings::default(),
            branches: BinaryHeap::from([everything]),
            branches_made: 0,
            work: 0,
            gave_up: false,
        }
    }
}

impl Enumeration<'_> {
    /// Whether it ended although valid inputs may remain. None of those is smaller than the last
    /// one listed.
    pub fn gave_up(&self) -> bool {
        self.gave_up
    }

    fn postpone(
        &mut self,
        least: Size,
        decisions: Option<Arc<Decision>>,
        position: usize,
        range: Option<(Int, Int)>,
    ) {
        self.branches_made += 1;
        self.branches.push(Branch {
            least,
            serial: self.branches_made,
            decisions,
            position,
            range,
        });
    }

    fn is_spent(&self) -> bool {
        self.work > MOST_UNPAID_WORK || self.branches.len() > MOST_BRANCHES
    }
}

impl Iterator for Enumeration<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        while let Some(branch) = self.branches.pop() {
            if let Some((input, decisions)) = Walk::run(self, branch) {
                let size = self.spec.size(&input);
                if self.branches.peek().is_none_or(|next| size <= next.least) {
                    let pay = WORK_FOR_INPUT + WORK_FOR_ITEM * size.items;
                    self.work = self.work.saturating_sub(pay);
                    return Some(input);
                }
                self.postpone(size, decisions, usize::MAX, None);
            }
            if self.is_spent() {
                self.gave_up = true;
                self.branches = BinaryHeap::new();
            }
        }
        None
    }
}

/// The heap's greatest is the smallest and then the newest, so that ties are searched depth first.
impl Ord for Branch {
    fn cmp(&self, other: &Branch) -> Ordering {
        (other.least.cmp(&self.least)).then(self.serial.cmp(&other.serial))
    }
}

impl PartialOrd for Branch {
    fn partial_cmp(&self, other: &Branch) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Branch {
    fn eq(&self, other: &Branch) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Branch {}
