//! An input's size in each field, and inputs with a cap for each field.

use super::eval::Scope;
use super::generate::{Shape, Unsatisfiable};
use super::int::Int;
use super::model::{Domain, Field, FieldId, Format, Group, GroupKind, Role, Visibility};
use super::{Caps, Input, Spec};

/// A number, text or list that can grow by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dimension {
    /// Its place in [`Sizes`]. The fields come first, and then the groups.
    pub index: usize,
    /// Such as `n` or `len(s)`.
    pub name: String,
    /// Whether it is a length, and not the magnitude of a value.
    pub is_length: bool,
}

/// The greatest magnitude or length in each [`Dimension`], or a cap on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sizes(pub Vec<u128>);

impl Sizes {
    /// `size` in each of `dimensions`.
    pub fn of(dimensions: &[Dimension], mut size: impl FnMut(&Dimension) -> u128) -> Self {
        let mut sizes = vec![0; dimensions.last().map_or(0, |last| last.index + 1)];
        for dimension in dimensions {
            sizes[dimension.index] = size(dimension);
        }
        Self(sizes)
    }

    /// Whether it is larger than `outer` in no dimension.
    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.iter().zip(&outer.0).all(|(own, most)| own <= most)
    }

    /// Grows to hold `other`.
    pub fn raise(&mut self, other: &Self) {
        self.0.resize(other.0.len(), 0);
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own = (*own).max(*other);
        }
    }
}

impl std::ops::Index<&Dimension> for Sizes {
    type Output = u128;

    fn index(&self, dimension: &Dimension) -> &u128 {
        &self.0[dimension.index]
    }
}

impl std::ops::IndexMut<&Dimension> for Sizes {
    fn index_mut(&mut self, dimension: &Dimension) -> &mut u128 {
        &mut self.0[dimension.index]
    }
}

/// The same caps for all fields, and lower ones for some.
#[derive(Clone, Copy)]
pub(super) struct FieldCaps<'a> {
    pub all: Caps,
    /// By [`Dimension::index`]. A field past the end has none.
    pub each: &'a [u128],
}

impl FieldCaps<'_> {
    pub fn uniform(all: Caps) -> Self {
        Self { all, each: &[] }
    }

    /// The field's range in the current row, within the caps, unless it is empty.
    #[inline]
    pub fn range(self, scope: Scope, id: FieldId) -> Option<(Int, Int)> {
        let field = &scope.spec.fields[id];
        let (lo, hi) = scope.range(field.range()?).ok()?;
        (lo <= hi).then(|| self.at(id).range(field, lo, hi))
    }

    pub fn at(self, index: usize) -> Caps {
        match self.each.get(index) {
            Some(&cap) => Caps {
                length: usize::try_from(cap).unwrap_or(usize::MAX),
                value: cap.min(self.all.value),
            },
            None => self.all,
        }
    }
}

impl Spec {
    /// All that can grow by itself. An index, or a list whose length is `n`, follows from `n`.
    pub(crate) fn dimensions(&self) -> Vec<Dimension> {
        let of_field = |field: &Field| match &field.domain {
            Domain::Text(pattern) => {
                let varies = pattern.counts().iter().any(|count| count.exact().is_none());
                varies.then(|| (format!("len({})", field.name), true))
            }
            Domain::Number { format, .. } => {
                let is_free =
                    *format != Format::Bool && field.role != Role::Index && !field.is_derived();
                is_free.then(|| (field.name.clone(), field.role == Role::Length))
            }
        };
        let of_group = |group: &Group| match group.kind {
            GroupKind::Root | GroupKind::Arm => None,
            _ if group.count.exact().is_some() => None,
            _ if group.name.is_empty() => Some(("rows".to_owned(), true)),
            _ => Some((format!("len({})", group.name), true)),
        };
        let fields = self.fields.iter().map(|field| {
            of_field(field)
                .filter(|_| field.visibility != Visibility::TreePlace && field.source.is_none())
        });
        let all = fields.chain(self.groups.iter().map(of_group)).enumerate();
        all.filter_map(|(index, found)| {
            found.map(|(name, is_length)| Dimension {
                index,
                name,
                is_length,
            })
        })
        .collect()
    }

    /// Measures an input.
    pub(crate) fn sizes(&self, dimensions: &[Dimension], input: &Input) -> Sizes {
        Sizes::of(dimensions, |it| self.greatest(input, it.index))
    }

    /// [`Spec::generate`] with a cap for each dimension.
    pub(crate) fn generate_within(
        &self,
        seed: u64,
        dimensions: &[Dimension],
        caps: &Sizes,
    ) -> Result<Input, Unsatisfiable> {
        let (all, each) = self.field_caps(dimensions, caps);
        self.generate_under(seed, FieldCaps { all, each: &each })
    }

    /// [`Spec::largest`] with a cap for each dimension.
    pub(crate) fn largest_within(
        &self,
        seed: u64,
        dimensions: &[Dimension],
        caps: &Sizes,
    ) -> Result<(Input, Shape), Unsatisfiable> {
        let (all, each) = self.field_caps(dimensions, caps);
        self.largest_under(seed, FieldCaps { all, each: &each })
    }

    /// The greatest cap of each kind, and every field's own.
    fn field_caps(&self, dimensions: &[Dimension], caps: &Sizes) -> (Caps, Vec<u128>) {
        let mut each = vec![u128::MAX; self.fields.len() + self.groups.len()];
        let mut most = [None; 2];
        for dimension in dimensions {
            each[dimension.index] = caps[dimension];
            let most = &mut most[usize::from(dimension.is_length)];
            *most = (*most).max(Some(caps[dimension]));
        }
        let [value, length] = most.map(|most| most.unwrap_or(u128::MAX));
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        (Caps { length, value }, each)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_keeps_to_its_own_cap() {
        let source =
            "n: 1..1e5, k: 1..n, x: 0..1e9\na: [0..1e9; n]\ns: /[ab]{1,999}/\nb: [0..9; 1..500]";
        let spec = Spec::parse(source).unwrap();
        let dimensions = spec.dimensions();
        let names: Vec<_> = dimensions.iter().map(|it| it.name.as_str()).collect();
        assert_eq!(names, ["n", "x", "a", "len(s)", "b", "len(b)"]);

        let mut wanted = [5, 1000, 7, 300, 2, 40].into_iter();
        let caps = Sizes::of(&dimensions, |_| wanted.next().unwrap());
        let mut reached = Sizes::default();
        for seed in 0..20 {
            let random = spec.generate_within(seed, &dimensions, &caps).unwrap();
            let (largest, _) = spec.largest_within(seed, &dimensions, &caps).unwrap();
            reached.raise(&spec.sizes(&dimensions, &random));
            reached.raise(&spec.sizes(&dimensions, &largest));
        }
        assert_eq!(reached, caps);
    }

    #[test]
    fn a_check_of_many_minutes_makes_inputs_shorter_and_counting_is_not_one() {
        let largest = |condition| {
            let spec = Spec::parse(&format!("n: 1..2e5\na: [1..n; n] where {condition}")).unwrap();
            let dimensions = spec.dimensions();
            let caps = Sizes::of(&dimensions, |_| u128::MAX);
            let found = spec.largest_within(0, &dimensions, &caps).ok();
            found.map(|(input, _)| spec.sizes(&dimensions, &input)[&dimensions[0]])
        };
        assert_eq!(
            largest("sum(count(a, v) for v in 1..n) == n"),
            Some(200_000)
        );
        let shorter = largest("all(sum(a + v) > 0 for v in 1..n)");
        assert!((Some(500)..Some(20_000)).contains(&shorter), "{shorter:?}");
    }
}
