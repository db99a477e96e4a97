//! Joins and splits inputs of the form `t: 1..100; repeat t { … }`.

use std::ops::Range;

use super::model::{Expr, FieldId, GroupId, GroupKind, ROOT};
use super::{Input, Spec};

impl Spec {
    /// The count and the block of test cases, if the input is just those and no case can depend on
    /// how many there are or on which it is.
    pub(super) fn test_cases(&self) -> Option<(FieldId, GroupId)> {
        let [count] = self.groups[ROOT].fields[..] else {
            return None;
        };
        let [cases] = self.groups[ROOT].children[..] else {
            return None;
        };
        let block = &self.groups[cases];
        let counted = matches!(block.kind, GroupKind::Repeat { .. })
            && block.count.exact() == Some(&Expr::Field(count));
        let ranges = self.fields.iter().filter_map(|field| field.range());
        let texts = self
            .fields
            .iter()
            .filter_map(|field| field.pattern())
            .flat_map(|pattern| pattern.counts());
        let lists = self.groups[cases + 1..].iter().map(|group| &group.count);
        let tied = |expr: &Expr| *expr == Expr::Field(count) || *expr == Expr::RowNumber(cases);
        let dependent = ranges
            .chain(texts)
            .chain(lists)
            .any(|range| range.contains(tied));
        (counted && !dependent && !self.changes_state(cases)).then_some((count, cases))
    }

    /// Whether the format is a count and that many test cases, so that [`Spec::pack`] can work.
    pub fn packs(&self) -> bool {
        self.most_test_cases() > 1
    }

    /// Whether the count's name says that the rows are test cases, as `t` does and `n` does not.
    pub(crate) fn names_test_cases(&self) -> bool {
        self.test_cases().is_some_and(|(count, _)| {
            let name = self.fields[count].name.to_lowercase();
            ["t", "tc", "q"].contains(&&*name)
                || ["test", "case", "quer"].iter().any(|it| name.contains(it))
        })
    }

    /// How many test cases one input may have; 1 if the format has none.
    pub fn most_test_cases(&self) -> usize {
        let most = |(count, _): (FieldId, _)| self.fields[count].range()?.hi.constant();
        self.test_cases()
            .and_then(most)
            .map_or(1, |most| most.clamped())
    }

    /// One input with the test cases of all these, in order. `None` if the format has no test
    /// cases, or if together they would break a limit.
    ///
    /// The spec cannot tell `t` test cases from `n` rows of one case; the answers can.
    pub fn pack(&self, inputs: &[Input]) -> Option<Input> {
        let (count, cases) = self.test_cases()?;
        let total: usize = inputs.iter().map(|input| input.row_count(cases)).sum();
        if total > self.most_test_cases() {
            return None;
        }
        let packed = self.gather(
            count,
            cases,
            inputs
                .iter()
                .map(|input| (input, 0..input.row_count(cases))),
        );
        self.accepts(&packed).then_some(packed)
    }

    /// One input for each test case. If the format has none, or one is not valid alone, the result
    /// is just the input itself.
    pub fn unpack(&self, input: &Input) -> Vec<Input> {
        let singles = self.test_cases().and_then(|(count, cases)| {
            let singles = (0..input.row_count(cases))
                .map(|case| self.gather(count, cases, [(input, case..case + 1)].into_iter()));
            singles
                .map(|single| self.accepts(&single).then_some(single))
                .collect::<Option<Vec<_>>>()
        });
        singles
            .filter(|singles| !singles.is_empty())
            .unwrap_or_else(|| vec![input.clone()])
    }

    fn gather<'a>(
        &self,
        count: FieldId,
        cases: GroupId,
        parts: impl Iterator<Item = (&'a Input, Range<usize>)>,
    ) -> Input {
        let mut gathered = Input::empty(self);
        let mut total = 0;
        for (input, rows) in parts {
            total += rows.len();
            gathered.append_rows(self, cases, input, rows);
        }
        gathered.ends[cases].push(total);
        gathered.numbers_mut(count).push(total.into());
        gathered
    }
}
