//! How large an input is, and caps on how large one may be.

use super::int::Int;
use super::model::{Field, Format, GroupId, GroupKind, Item, ROOT, Role};
use super::{Input, Spec};

/// Orders inputs: fewer values and characters first, then smaller magnitudes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    /// How many numbers, fixed words and characters of text are printed. A row with none of
    /// these, such as an empty list in a list, counts as one.
    pub items: usize,
    /// The sum of each number's [`weight`] and each character's rank in its pattern's alphabet.
    pub(super) weight: Int,
}

impl Size {
    /// About the sum of the numbers' magnitudes, saturating. It never falls as `Size` grows
    /// at equal `items`.
    pub fn magnitude(&self) -> u128 {
        self.weight.magnitude().div_ceil(2)
    }
}

/// A number's place in 0, 1, −1, 2, −2, …
pub(super) fn weight(value: &Int) -> Int {
    value.abs() * 2 - i64::from(*value > Int::ZERO)
}

/// The value of least [`weight`] in a range that is not empty.
pub(super) fn plainest(lo: &Int, hi: &Int) -> Int {
    (&Int::ZERO).clamp(lo, hi).clone()
}

/// Bounds on an input, on top of those in its spec.
///
/// Where the spec's least exceeds a cap, values stay as close to that least as the cap would keep
/// them to zero: `1000..1e9` under a cap of 3 is `1000..1003`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Caps {
    /// Caps every list, `repeat` and text, and the numbers that count or index them.
    pub length: usize,
    /// Caps the magnitude of every other number. `u128::MAX` is no cap.
    pub value: u128,
}

impl Caps {
    /// Only the spec's own bounds apply.
    pub const NONE: Caps = Caps {
        length: usize::MAX,
        value: u128::MAX,
    };

    /// The cap on a number's magnitude, in its last decimal place, unless it has none.
    pub(super) fn magnitude(self, field: &Field) -> Option<u128> {
        match field.role {
            _ if field.format() == Some(Format::Bool) || field.source.is_some() => None,
            Role::Index => None,
            Role::Length => Some(self.length.min(i64::MAX as usize / 2) as u128),
            Role::Value if self.value == u128::MAX => None,
            Role::Value => self.value.checked_mul(10u128.checked_pow(field.places())?),
        }
    }

    /// The part of a field's range that is within the caps. Not empty unless the range is.
    pub(super) fn range(self, field: &Field, lo: Int, hi: Int) -> (Int, Int) {
        let Some(cap) = self.magnitude(field).map(Int::from) else {
            return (lo, hi);
        };
        if lo > cap {
            let most = hi.min(&lo + &cap);
            (lo, most)
        } else if hi < -&cap {
            (lo.max(&hi - &cap), hi)
        } else {
            (lo.max(-&cap), hi.min(cap))
        }
    }

    /// The greatest length within the caps, for a count of `lo..hi`.
    pub(super) fn longest(self, lo: usize, hi: usize) -> usize {
        hi.min(if lo > self.length {
            lo.saturating_add(self.length)
        } else {
            self.length
        })
    }
}

impl Spec {
    /// The measure by which inputs are enumerated and shrunk.
    pub fn size(&self, input: &Input) -> Size {
        let mut size = Size::default();
        for (id, group) in self.groups.iter().enumerate() {
            let words = group
                .body
                .iter()
                .filter(|item| matches!(item, Item::Word(_)))
                .count();
            size.items += words * input.row_count(id) + self.blank_rows(input, id);
        }
        for (id, field) in self.fields.iter().enumerate() {
            if field.is_printed() {
                size.items += input.numbers(id).len();
            }
            size.weight = input
                .numbers(id)
                .iter()
                .fold(size.weight, |sum, value| sum + &weight(value));
            if let Some(pattern) = field.pattern() {
                for c in input.texts(id).iter().flat_map(|text| text.chars()) {
                    size.items += 1;
                    size.weight = size.weight + pattern.ranking.rank(c) as i64;
                }
            }
        }
        size
    }

    fn blank_rows(&self, input: &Input, id: GroupId) -> usize {
        let group = &self.groups[id];
        let always_prints = |item: &Item| match item {
            Item::Field(field) => self.fields[*field].pattern().is_none() && self.prints(item),
            _ => matches!(item, Item::Word(_) | Item::OneOf(_)),
        };
        if id == ROOT || group.body.iter().any(always_prints) {
            return 0;
        }
        let is_blank = |&row: &usize| {
            group.body.iter().all(|item| match item {
                Item::Field(field) => input.texts(*field).get(row).is_none_or(String::is_empty),
                Item::Group(child) => input.rows(*child, row).is_empty(),
                _ => true,
            })
        };
        (0..input.row_count(id)).filter(is_blank).count()
    }

    /// Whether in no field `a` has more values than `b`, or a greater one, or a greater total.
    pub(crate) fn is_no_larger(&self, a: &Input, b: &Input) -> bool {
        let measure = |input: &Input, field| {
            let lengths = input.texts(field).iter().map(|text| text.len() as u128);
            let sizes = input
                .numbers(field)
                .iter()
                .map(Int::magnitude)
                .chain(lengths);
            sizes.fold([0; 3], |[count, most, total]: [u128; 3], size| {
                [count + 1, most.max(size), total.saturating_add(size)]
            })
        };
        (0..self.fields.len())
            .all(|field| std::iter::zip(measure(a, field), measure(b, field)).all(|(a, b)| a <= b))
    }

    /// The input's longest list, `repeat` or text, and its largest other number.
    pub fn extent(&self, input: &Input) -> Caps {
        let (mut length, mut value) = (0, 0);
        for index in 0..self.fields.len() + self.groups.len() {
            let most = match self.fields.get(index) {
                Some(field) if field.role == Role::Index => continue,
                Some(field) if field.role == Role::Value && field.range().is_some() => &mut value,
                None if [GroupKind::Root, GroupKind::Arm]
                    .contains(&self.groups[index - self.fields.len()].kind) =>
                {
                    continue;
                }
                _ => &mut length,
            };
            *most = self.greatest(input, index).max(*most);
        }
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        Caps { length, value }
    }

    /// The greatest magnitude or length in a field, or past the fields the most rows of a group.
    pub(super) fn greatest(&self, input: &Input, index: usize) -> u128 {
        let Some(field) = self.fields.get(index) else {
            let group = index - self.fields.len();
            let lengths = (0..input.ends[group].len()).map(|row| input.rows(group, row).len());
            return lengths.max().unwrap_or(0) as u128;
        };
        let longest = input
            .texts(index)
            .iter()
            .map(|text| text.chars().count())
            .max();
        let largest = input
            .numbers(index)
            .iter()
            .map(Int::abs)
            .max()
            .unwrap_or_default();
        let rounded_up = (-&largest).div_floor(&Int::power_of_ten(field.places()));
        rounded_up.magnitude().max(longest.unwrap_or(0) as u128)
    }
}
