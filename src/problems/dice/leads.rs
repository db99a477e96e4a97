//! For each way to deal half of the dice, how many rolls give each lead.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::{Choice, Die};

/// Rows are padded with zeros to a multiple of this many entries.
const LANES: usize = 16;

/// One half of the list of dice.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// With the set's smallest face taken from every face.
    pub dice: &'a [Die],
    /// The largest face that is then left in the set.
    pub span: usize,
    pub side: Side,
}

/// Which half, and so whose lead its rows count.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// Entry x counts the rolls in which A's lead is x.
    Front,
    /// Entry x counts the rolls in which B's lead is less than x.
    Back,
}

impl Part<'_> {
    /// The length of a row.
    pub fn width(self) -> usize {
        (self.dice.len() * self.span + 1).next_multiple_of(LANES)
    }
}

/// One row for each deal.
///
/// A die of the leader adds its face to the lead, and a die of the other side adds `span - face`.
/// That keeps every index positive, and moves the front's and the back's leads by the same amount.
#[derive(Default)]
pub struct Table {
    pub rows: Vec<u32>,
    /// The counts after each number of dice, between margins of zeros.
    stack: Vec<u32>,
}

impl Table {
    /// Replaces the rows by those of `deals`. Each keeps the counts for the dice that it deals as
    /// the one before it did.
    pub fn fill(&mut self, level: Level, part: Part, deals: &[Choice]) {
        let (count, stride) = (part.dice.len(), part.span + part.width());
        let first_die = if part.side == Side::Front { 0 } else { count };
        self.rows.clear();
        self.stack.clear();
        self.stack.resize((count + 1) * stride, 0);
        self.stack[part.span] = 1;

        let mut previous = None;
        for &deal in deals {
            let before = previous.replace(deal);
            let kept = before.map_or(0, |before| deal.first_difference(before) - first_die);
            for dealt in kept..count {
                let to_leader = deal.has(first_die + dealt) == (part.side == Side::Front);
                let faces = part.dice[dealt].map(usize::from);
                let starts = faces.map(|face| if to_leader { part.span - face } else { face });
                let (before, after) = self.stack[dealt * stride..].split_at_mut(stride);
                let reach = ((dealt + 1) * part.span + 1).next_multiple_of(LANES);
                let after = &mut after[part.span..][..reach];
                dispatch!(level, simd => roll(simd, before, starts, after));
            }
            let counts = &self.stack[count * stride + part.span..];
            match part.side {
                Side::Front => self.rows.extend_from_slice(counts),
                Side::Back => {
                    let mut total = 0;
                    self.rows.extend(counts.iter().map(move |count| {
                        total += count;
                        total - count
                    }));
                }
            }
        }
    }
}

/// Adds one die: `after` is the sum of six views of `before`, one for each face.
#[inline(always)]
fn roll<S: Simd>(simd: S, before: &[u32], starts: [usize; 6], after: &mut [u32]) {
    let views = starts.map(|start| before[start..][..after.len()].as_chunks::<LANES>().0);
    for (at, counts) in after.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let mut sum = u32x16::splat(simd, 0);
        for view in views {
            sum += u32x16::from_slice(simd, &view[at]);
        }
        sum.store_slice(counts);
    }
}
