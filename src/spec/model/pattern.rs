//! Regular expressions whose counts are expressions.

use super::ranking::Ranking;
use super::{FieldId, RangeExpr};
use crate::spec::int::Int;

#[derive(Clone, Debug)]
pub(in crate::spec) struct Pattern {
    pub node: Node,
    /// Every character that a match can hold.
    pub alphabet: Class,
    pub ranking: Box<Ranking>,
    /// False where an empty text would vanish from its line.
    pub may_be_empty: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::spec) enum Node {
    /// One character.
    Class(Class),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat(Box<Node>, RangeExpr),
}

/// A set of characters, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::spec) struct Class {
    ranges: Vec<(char, char)>,
    ascii: u128,
}

impl Pattern {
    pub fn new(node: Node) -> Pattern {
        let mut ranges = Vec::new();
        node.walk(&mut |node| {
            if let Node::Class(class) = node {
                ranges.extend(&class.ranges);
            }
        });
        let alphabet = Class::new(ranges);
        Pattern {
            node,
            ranking: Box::new(Ranking::new(&alphabet)),
            alphabet,
            may_be_empty: true,
        }
    }

    /// The class and the count, if the pattern is just `[class]{count}`.
    pub fn as_run(&self) -> Option<(&Class, &RangeExpr)> {
        self.node.as_run()
    }

    /// Reads the length of every match as `slope * field + offset`.
    pub fn linear_length(&self) -> Option<(FieldId, Int, Int)> {
        let parts = match &self.node {
            Node::Sequence(nodes) => nodes.as_slice(),
            node => std::slice::from_ref(node),
        };
        let mut varying = parts.iter().filter(|part| part.width().is_none());
        let (Some(Node::Repeat(inner, count)), None) = (varying.next(), varying.next()) else {
            return None;
        };
        let width = Int::from(inner.width().filter(|&width| width > 0)?);
        let (field, slope, offset) = count.exact()?.linear()?;
        let fixed = parts
            .iter()
            .filter_map(Node::width)
            .fold(0, usize::saturating_add);
        Some((field, slope * &width, offset * &width + &fixed.into()))
    }

    pub fn counts(&self) -> Vec<&RangeExpr> {
        let mut counts = Vec::new();
        self.node.walk(&mut |node| {
            if let Node::Repeat(_, count) = node {
                counts.push(count);
            }
        });
        counts
    }
}

impl Node {
    pub fn as_run(&self) -> Option<(&Class, &RangeExpr)> {
        match self {
            Node::Repeat(inner, count) => match &**inner {
                Node::Class(class) => Some((class, count)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The least and the greatest total of a match, unless there is no match. `letter` gives those
    /// of one character, and `count` the fewest and most repetitions.
    pub fn totals(
        &self,
        letter: &impl Fn(&Class) -> (usize, usize),
        count: &impl Fn(&RangeExpr) -> Option<(usize, usize)>,
    ) -> Option<(usize, usize)> {
        let of = |node: &Node| node.totals(letter, count);
        match self {
            Node::Class(class) => Some(letter(class)),
            Node::Sequence(nodes) => nodes.iter().try_fold((0, 0), |(lo, hi), node| {
                of(node).map(|next| (next.0.saturating_add(lo), next.1.saturating_add(hi)))
            }),
            Node::Either(nodes) => {
                (nodes.iter().filter_map(of)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            }
            Node::Repeat(inner, range) => {
                let (fewest, most) = count(range)?;
                let (lo, hi) = of(inner).or((fewest == 0).then_some((0, 0)))?;
                Some((lo.saturating_mul(fewest), hi.saturating_mul(most)))
            }
        }
    }

    /// The lengths of the shortest and the longest match.
    pub fn lengths(
        &self,
        count: impl Fn(&RangeExpr) -> Option<(usize, usize)>,
    ) -> Option<(usize, usize)> {
        self.totals(&|_| (1, 1), &count)
    }

    /// The length of every match, if the pattern alone fixes it.
    pub fn width(&self) -> Option<usize> {
        let fixed = |count: &RangeExpr| Some(count.exact()?.constant()?.clamped());
        let (lo, hi) =
            self.lengths(|count| Some(fixed(count).map_or((0, usize::MAX), |it| (it, it))))?;
        (lo == hi && hi < usize::MAX).then_some(lo)
    }

    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        match self {
            Node::Class(_) => {}
            Node::Sequence(nodes) | Node::Either(nodes) => {
                nodes.iter().for_each(|node| node.walk(visit))
            }
            Node::Repeat(inner, _) => inner.walk(visit),
        }
    }
}

impl Class {
    pub fn new(mut unsorted: Vec<(char, char)>) -> Class {
        unsorted.sort_unstable();
        let mut ranges: Vec<(char, char)> = Vec::new();
        for (lo, hi) in unsorted {
            match ranges.last_mut() {
                Some(last) if lo as u32 <= last.1 as u32 + 1 => last.1 = last.1.max(hi),
                _ => ranges.push((lo, hi)),
            }
        }
        let codes = ranges
            .iter()
            .flat_map(|&(lo, hi)| lo as u32..=(hi as u32).min(127));
        Class {
            ascii: codes.fold(0, |set, code| set | 1 << code),
            ranges,
        }
    }

    #[inline]
    pub fn contains(&self, c: char) -> bool {
        if c.is_ascii() {
            self.ascii >> c as u32 & 1 == 1
        } else {
            self.ranges.iter().any(|&(lo, hi)| lo <= c && c <= hi)
        }
    }

    /// Whether it has every character of the text.
    pub fn covers(&self, text: &str) -> bool {
        if !self.is_ascii() || self.ranges.len() > 8 {
            return text.chars().all(|c| self.contains(c));
        }
        // The ranges are disjoint, so their counts add up. Counting in bytes compiles to vector code.
        text.as_bytes().chunks(224).all(|chunk| {
            let count = |&(lo, hi): &(char, char)| {
                chunk.iter().fold(0u8, |count, byte| {
                    count.wrapping_add(u8::from(byte.wrapping_sub(lo as u8) <= hi as u8 - lo as u8))
                })
            };
            usize::from(self.ranges.iter().map(count).sum::<u8>()) == chunk.len()
        })
    }

    pub fn ranges(&self) -> &[(char, char)] {
        &self.ranges
    }

    pub fn is_ascii(&self) -> bool {
        self.ranges.last().is_none_or(|&(_, hi)| hi.is_ascii())
    }

    pub fn len(&self) -> usize {
        self.ranges.iter().map(|&(lo, hi)| (lo..=hi).count()).sum()
    }

    pub fn chars(&self) -> impl Iterator<Item = char> + '_ {
        self.ranges.iter().flat_map(|&(lo, hi)| lo..=hi)
    }

    /// The character that has this many before it.
    pub fn nth(&self, rank: usize) -> char {
        self.chars()
            .nth(rank)
            .expect("the rank is below the length")
    }

    /// How many of its characters come before `c`.
    pub fn rank(&self, c: char) -> usize {
        if c.is_ascii() {
            return (self.ascii & ((1 << c as u32) - 1)).count_ones() as usize;
        }
        let below = |&(lo, hi): &(char, char)| {
            if hi < c {
                (lo..=hi).count()
            } else {
                (lo..c).count()
            }
        };
        self.ranges.iter().map(below).sum()
    }
}
