//! Text that matches a pattern.

use super::columns::Order;
use super::{FieldStyle, Style, scramble};
use crate::spec::eval::Scope;
use crate::spec::model::{Class, FieldId, Node, Pattern};
use crate::spec::random::Random;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Texture {
    Random,
    /// One letter is far more common than the others, as floor is in a maze.
    Skewed,
    /// One letter, but for a single place.
    Outlier,
    Runs,
    Periodic,
    Palindrome,
    Ascending,
    Descending,
    Alternating,
    /// The Fibonacci word, which has the most repeats without being periodic.
    Fibonacci,
    /// Only the first or the last letter of the class.
    First,
    Last,
}

impl Texture {
    pub fn new(random: &mut Random) -> Texture {
        use Texture::*;
        let weights = [
            (18, Random),
            (8, Skewed),
            (2, Outlier),
            (4, Runs),
            (3, Periodic),
            (3, Palindrome),
            (1, Ascending),
            (1, Descending),
            (1, Alternating),
            (1, Fibonacci),
            (1, First),
            (1, Last),
        ];
        random.weighted(&weights)
    }
}

impl FieldStyle {
    /// The `index`th of the few letters that this style takes from a class.
    fn letter(&self, class: &Class, size: usize, index: usize) -> char {
        // Faults gather at the ends of an alphabet, so the few are often its first or its last.
        let rank = match self.salt % 8 {
            0..3 => index,
            3 => size - 1 - index % size,
            4 | 5 => {
                if index.is_multiple_of(2) {
                    index / 2
                } else {
                    size - 1 - index / 2 % size
                }
            }
            6 => (self.salt >> 8) as usize % size + index,
            _ => scramble(self.salt, index as u64) as usize,
        };
        class.nth(rank % size)
    }

    /// Appends `len` characters of a class.
    fn run(&self, class: &Class, len: usize, random: &mut Random, out: &mut Vec<char>) {
        let size = class.len();
        let used = self.letters.min(size);
        let letter = |index: usize| {
            if used == size {
                class.nth(index)
            } else {
                self.letter(class, size, index)
            }
        };
        let common = (self.salt >> 32) as usize % used;
        let start = out.len();
        match self.texture {
            Texture::First => out.resize(start + len, class.nth(0)),
            Texture::Last => out.resize(start + len, class.nth(size - 1)),
            Texture::Outlier => {
                out.resize(start + len, letter(common));
                if len > 0 {
                    let anywhere = random.below(len);
                    out[start + random.pick(&[0, len - 1, len / 2, anywhere])] =
                        letter((common + 1) % used);
                }
            }
            Texture::Alternating => {
                out.extend((0..len).map(|index| letter((common + index % 2) % used)))
            }
            // A place has the second letter when its Zeckendorf form ends in 1.
            Texture::Fibonacci => out.extend((0..len as u128).map(|index| {
                let floor = |n: u128| (n * 0x61c8_8646_80b5_83ea) >> 64;
                letter((floor(index + 2) - floor(index + 1)) as usize % used)
            })),
            Texture::Skewed => {
                let odds = 2 + (self.salt >> 16) as usize % 7;
                out.extend((0..len).map(|_| {
                    letter(if random.one_in(odds) {
                        random.below(used)
                    } else {
                        common
                    })
                }));
            }
            _ if len > used => {
                let letters: Vec<char> = (0..used).map(letter).collect();
                out.resize(start + len, letters[0]);
                random.fill(&mut out[start..], &letters);
            }
            _ => out.extend((0..len).map(|_| letter(random.below(used)))),
        }
        let order = match self.texture {
            Texture::Runs => Order::Plateaus,
            Texture::Periodic => Order::Periodic,
            Texture::Palindrome => Order::Palindrome,
            Texture::Ascending => Order::Ascending,
            Texture::Descending => Order::Descending,
            _ => return,
        };
        order.apply(&mut out[start..], random);
        // Almost a palindrome, or almost periodic, is where shortcuts fail.
        if len > 0 && self.salt >> 60 < 5 && matches!(order, Order::Periodic | Order::Palindrome) {
            out[start + random.below(len)] = letter(random.below(used));
        }
    }
}

/// Now and then a text is made from an earlier one: the same, a part, an anagram or a near miss. It
/// has `len` characters, or perhaps any number up to `longest`.
pub fn related_text(
    scope: Scope,
    id: FieldId,
    style: &Style,
    (len, longest): (usize, usize),
    random: &mut Random,
) -> Option<String> {
    let (pattern, odds) = (
        scope.spec.fields[id].pattern()?,
        [2, 3, 8, 50][(style.salt >> 8) as usize % 4],
    );
    if style.preset.is_some() || style.retries > 0 || len == usize::MAX || !random.one_in(odds) {
        return None;
    }
    let earlier = (0..3)
        .map(|_| scope.input.texts(random.within(id.saturating_sub(3), id)))
        .find(|texts| !texts.is_empty())?;
    let source = &earlier[earlier.len() - 1 - random.logarithmic(0, earlier.len() - 1)];
    if source.is_empty() || source.len() / 64 > len + 16 {
        return None;
    }
    let mut letters: Vec<char> = source.chars().collect();
    let (a, b) = (random.below(letters.len()), random.below(letters.len()));
    match random.below(10) {
        0 => letters.reverse(),
        1 => random.shuffle(&mut letters),
        2 => letters.rotate_left(a),
        3 => letters[a] = pattern.alphabet.nth(random.below(pattern.alphabet.len())),
        4 => letters.swap(a, b),
        5 => drop(letters.drain(..a)),
        6 if letters.len() > 1 => drop(letters.remove(a)),
        _ => {}
    }
    let keeps_length = letters.len() <= longest && random.one_in(2);
    let len = if keeps_length { letters.len() } else { len };
    let text: String = letters.iter().cycle().take(len).collect();
    scope.matches(pattern, &text).then_some(text)
}

/// A match that is as near to `len` characters as it easily can be. `usize::MAX` means any length.
pub fn spell(
    scope: Scope,
    pattern: &Pattern,
    style: FieldStyle,
    len: usize,
    random: &mut Random,
) -> String {
    let mut letters = Vec::new();
    Speller {
        scope,
        style,
        random,
    }
    .append(&pattern.node, len, &mut letters);
    match pattern.alphabet.is_ascii() {
        true => String::from_utf8(letters.iter().map(|&letter| letter as u8).collect())
            .expect("it is ASCII"),
        false => letters.into_iter().collect(),
    }
}

struct Speller<'a> {
    scope: Scope<'a>,
    style: FieldStyle,
    random: &'a mut Random,
}

impl Speller<'_> {
    fn append(&mut self, node: &Node, len: usize, out: &mut Vec<char>) {
        let (style, end) = (self.style, out.len().saturating_add(len));
        match node {
            Node::Class(class) => {
                let texture = if matches!(
                    style.texture,
                    Texture::First | Texture::Last | Texture::Skewed
                ) {
                    style.texture
                } else {
                    Texture::Random
                };
                FieldStyle { texture, ..style }.run(class, 1, self.random, out);
            }
            Node::Sequence(parts) => {
                let lengths: Vec<_> = parts
                    .iter()
                    .map(|part| self.scope.lengths(part).unwrap_or_default())
                    .collect();
                let mut later = self.scope.lengths(node).unwrap_or_default();
                for (part, own) in parts.iter().zip(lengths) {
                    later = (later.0.saturating_sub(own.0), later.1.saturating_sub(own.1));
                    let len = if len == usize::MAX {
                        len
                    } else {
                        self.portion(end.saturating_sub(out.len()), own, later)
                    };
                    self.append(part, len, out);
                }
            }
            Node::Either(options) => {
                let miss = |(lo, hi): (usize, usize)| {
                    if len == usize::MAX {
                        0
                    } else {
                        lo.saturating_sub(len).max(len.saturating_sub(hi))
                    }
                };
                let misses: Vec<_> = options
                    .iter()
                    .map(|option| self.scope.lengths(option).map_or(usize::MAX, miss))
                    .collect();
                let nearest = misses.iter().min();
                let fitting: Vec<_> = options
                    .iter()
                    .zip(&misses)
                    .filter(|(_, miss)| Some(*miss) == nearest)
                    .collect();
                let favourite = (style.texture == Texture::Skewed && !self.random.one_in(3))
                    .then_some(style.salt as usize % fitting.len());
                let (option, _) =
                    fitting[favourite.unwrap_or_else(|| self.random.below(fitting.len()))];
                self.append(option, len, out);
            }
            Node::Repeat(inner, count) => {
                let (Some((fewest, most)), Some(own @ (lo, hi @ 1..))) =
                    (self.scope.repetitions(count), self.scope.lengths(inner))
                else {
                    return;
                };
                if let Node::Class(class) = &**inner {
                    return style.run(class, len.clamp(fewest, most), self.random, out);
                }
                let least = len.div_ceil(hi).clamp(fewest, most);
                let times = self
                    .random
                    .within(least, (len / lo.max(1)).clamp(least, most));
                // Beyond one repetition for each character, the rest must be empty.
                for later in (0..if lo == 0 { times.min(len) } else { times }).rev() {
                    let left = end.saturating_sub(out.len());
                    let fair = (
                        lo,
                        hi.min((2 * left.div_ceil(later + 1)).saturating_sub(lo).max(own.0)),
                    );
                    let len = self.portion(
                        left,
                        fair,
                        (lo.saturating_mul(later), hi.saturating_mul(later)),
                    );
                    self.append(inner, len, out);
                }
            }
        }
    }

    /// How many of the `left` characters one part takes, so that the later ones can take the rest.
    fn portion(&mut self, left: usize, own: (usize, usize), later: (usize, usize)) -> usize {
        let least = left.saturating_sub(later.1).clamp(own.0, own.1);
        self.random
            .within(least, left.saturating_sub(later.0).clamp(least, own.1))
    }
}
