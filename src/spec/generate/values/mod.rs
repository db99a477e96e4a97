//! What the values look like.
//!
//! Uniform values expose few faults, so each field of each input gets a [`Style`]: ties, bounds,
//! neighbours of powers, sorted runs, two-letter alphabets and so on.

mod columns;
mod graphs;
mod numbers;
mod special;
mod texts;

use columns::Order;
use numbers::Spread;
use texts::Texture;

use super::draw::Draw;
use super::random::Random;
use super::shape::{BALANCES, Balance, Look, Shape};
use crate::spec::model::{FieldId, GroupId, ROOT};

#[derive(Clone, Copy)]
pub(super) struct Style {
    spread: Spread,
    order: Order,
    texture: Texture,
    /// How many different letters are used, at most.
    letters: usize,
    /// Decides whatever must be the same for all the field's values, such as its few letters.
    salt: u64,
}

impl Style {
    const PLAIN: Style = Style {
        spread: Spread::Uniform,
        order: Order::AsDrawn,
        texture: Texture::Random,
        letters: usize::MAX,
        salt: 0,
    };

    fn new(random: &mut Random) -> Style {
        Style {
            spread: Spread::new(random),
            order: Order::new(random),
            texture: Texture::new(random),
            letters: random.weighted(&[(1, 1), (7, 2), (5, 3), (1, 5), (6, usize::MAX)]),
            salt: random.bits(),
        }
    }

    fn of(look: Look, salt: u64) -> Style {
        let plain = Style {
            salt,
            ..Style::PLAIN
        };
        match look {
            Look::Greatest => Style {
                spread: Spread::Top(0),
                texture: Texture::Last,
                ..plain
            },
            Look::Least => Style {
                spread: Spread::Bottom(0),
                texture: Texture::First,
                ..plain
            },
            Look::NearGreatest => Style {
                spread: Spread::Top(1000),
                texture: Texture::Outlier,
                ..plain
            },
            Look::Sorted => Style {
                order: Order::Ascending,
                texture: Texture::Ascending,
                ..plain
            },
            Look::Reversed => Style {
                order: Order::Descending,
                texture: Texture::Descending,
                ..plain
            },
            Look::FewValues => Style {
                spread: Spread::Palette(3),
                letters: 2,
                ..plain
            },
            Look::Alternating => Style {
                spread: Spread::Ends,
                order: Order::Zigzag,
                texture: Texture::Alternating,
                ..plain
            },
            Look::Random
            | Look::Path
            | Look::Star
            | Look::BinaryTree
            | Look::Caterpillar
            | Look::Dense => plain,
        }
    }
}

/// What holds for one whole input.
#[derive(Clone, Copy)]
pub(super) struct Mood {
    pub balance: Balance,
    /// Whether each list gets a style of its own, as test cases should, or all rows of a field
    /// share one, as those of a grid should.
    pub restyles: bool,
    /// A style for most fields, so that values of different fields meet.
    common: Option<Style>,
    /// Whether every length is near its top.
    is_full: bool,
    salt: u64,
}

impl Default for Mood {
    fn default() -> Mood {
        Mood {
            balance: Balance::Later,
            restyles: false,
            common: None,
            is_full: false,
            salt: 0,
        }
    }
}

impl Mood {
    pub fn new(random: &mut Random, shape: Option<Shape>) -> Mood {
        let salt = random.bits();
        match shape {
            Some(shape) => Mood {
                balance: shape.balance.unwrap_or(Balance::Earlier),
                salt,
                ..Mood::default()
            },
            None => Mood {
                balance: random.pick(&BALANCES),
                restyles: random.one_in(2),
                common: random.one_in(2).then(|| Style::new(random)),
                is_full: random.one_in(5),
                salt,
            },
        }
    }
}

impl Draw<'_> {
    /// A value that is being drawn again gives up its style, which may be what keeps failing.
    fn style(&mut self, field: FieldId) -> Style {
        match (self.retries, self.styles[field]) {
            (0, Some(style)) => style,
            (0, None) => {
                let style = match (self.look(), self.mood.common) {
                    (Some(look), _) => Style::of(look, self.random.bits()),
                    // In a block of test cases, one style for all would waste most of them.
                    (_, Some(common))
                        if !self.mood.restyles
                            || self.rows[self.spec.fields[field].group] == 0
                            || self.random.one_in(3) =>
                    {
                        Style {
                            order: Order::new(&mut self.random),
                            ..common
                        }
                    }
                    _ => Style::new(&mut self.random),
                };
                *self.styles[field].insert(style)
            }
            (retries, _) if retries % 2 == 0 && self.shape.is_none() => {
                Style::new(&mut self.random)
            }
            _ => Style::PLAIN,
        }
    }

    pub(super) fn length_between(&mut self, lo: usize, hi: usize) -> usize {
        let random = &mut self.random;
        let near_top = hi - (hi - lo) / 4;
        match (self.shape, self.retries) {
            _ if lo == hi => lo,
            (Some(_), 0..4) => hi,
            (Some(_), _) => random.within(lo, hi),
            _ if self.mood.is_full && self.retries == 0 => random.within(near_top, hi),
            _ => match random.below(20) {
                0..4 => hi,
                4..7 => random.within(near_top, hi),
                7..14 => random.within(lo, hi),
                14..17 => random.logarithmic(lo, hi),
                17 => ((1 << hi.ilog2()) + random.below(3) - 1).clamp(lo, hi),
                _ => random.within(lo, hi.min(lo + 2)),
            },
        }
    }

    /// Queries come evenly mixed, mostly of one kind, in phases, or in turn.
    pub(super) fn pick_arm(&mut self, arms: &[GroupId]) -> GroupId {
        let block = self.spec.groups[arms[0]].parent;
        let (index, count) = self.place(block);
        let outer_row = if self.mood.restyles {
            self.rows[self.spec.groups[block].parent]
        } else {
            0
        };
        let salt = scramble(self.mood.salt, outer_row as u64) as usize;
        let favourite = salt / 8 % arms.len();
        let arm = match salt % 8 {
            _ if self.retries > 0 || block == ROOT || self.look() == Some(Look::Random) => {
                self.random.below(arms.len())
            }
            0 | 1 if !self.random.one_in(5) => favourite,
            2 => favourite + index * arms.len() / count,
            3 => favourite + index,
            _ => self.random.below(arms.len()),
        };
        arms[arm % arms.len()]
    }
}

/// Random bits that depend only on the two arguments (the finalizer of SplitMix64).
fn scramble(salt: u64, index: u64) -> u64 {
    let bits = salt.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
