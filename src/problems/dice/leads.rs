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
    /// The dice that A gets in each deal.
    pub deals: Vec<Choice>,
    pub rows: Vec<u32>,
    /// The counts after each number of dice, between margins of zeros.
    stack: Vec<u32>,
}

impl Table {
    /// Replaces the rows by those of the deals that give the leader `share` dice.
    pub fn fill(&mut self, level: Level, part: Part, share: usize) {
        let stride = part.span + part.width();
        self.deals.clear();
        self.rows.clear();
        self.stack.clear();
        self.stack.resize((part.dice.len() + 1) * stride, 0);
        self.stack[part.span] = 1;
        self.deal(level, part, 0, share, Choice::default());
    }

    fn deal(&mut self, level: Level, part: Part, dealt: usize, share: usize, choice: Choice) {
        let stride = part.span + part.width();
        let Some(die) = part.dice.get(dealt) else {
            let counts = &self.stack[dealt * stride + part.span..];
            match part.side {
                Side::Front => self.rows.extend_from_slice(counts),
                Side::Back => {
                    let mut below = 0;
                    self.rows.extend(counts.iter().map(|count| {
                        below += count;
                        below - count
                    }));
                }
            }
            return self.deals.push(choice);
        };
        let undealt = part.dice.len() - dealt;
        for (to_leader, is_possible) in [(true, share > 0), (false, share < undealt)] {
            if !is_possible {
                continue;
            }
            let faces = die.map(usize::from);
            let starts = faces.map(|face| if to_leader { part.span - face } else { face });
            let (before, after) = self.stack[dealt * stride..].split_at_mut(stride);
            let reach = ((dealt + 1) * part.span + 1).next_multiple_of(LANES);
            let after = &mut after[part.span..][..reach];
            dispatch!(level, simd => roll(simd, before, starts, after));

            let choice = match (part.side, to_leader) {
                (Side::Front, true) => choice.with(dealt),
                (Side::Back, false) => choice.with(part.dice.len() + dealt),
                _ => choice,
            };
            self.deal(
                level,
                part,
                dealt + 1,
                share - usize::from(to_leader),
                choice,
            );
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
