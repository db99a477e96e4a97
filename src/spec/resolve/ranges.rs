//! The ranges of values and of lengths.

use super::sorts::{Base, mismatch};
use super::{Resolved, Resolver};
use crate::spec::int::Int;
use crate::spec::model::RangeExpr;
use crate::spec::parse::syntax::{Range, Term};

impl Resolver {
    /// Ranges of single numbers, and the places that they share.
    pub(super) fn ranges(&mut self, ranges: &[Range]) -> Resolved<(Vec<RangeExpr>, u32)> {
        let terms: Vec<&Term> = ranges
            .iter()
            .flat_map(|range| [&range.lo, range.hi.as_ref().unwrap_or(&range.lo)])
            .collect();
        let (ends, base) = self.alike(&terms)?;
        let Base::Number(places) = base else {
            return Err(mismatch(terms[0].span, "a number", ends[0].1)
                .help("describe text by a pattern, as in `/[a-z]{1,9}/` or `/YES|NO/`"));
        };
        if let Some(list) = ends.iter().position(|(_, sort)| sort.depth > 0) {
            return Err(mismatch(terms[list].span, "one number", ends[list].1).help(
                "pick one as in `a[i]` or `x: from a`, or use `len`, `sum`, `min` or `max`",
            ));
        }
        let all: Vec<RangeExpr> = ends
            .chunks(2)
            .map(|pair| RangeExpr::new(pair[0].0.clone(), pair[1].0.clone()))
            .collect();
        for (bounds, range) in all.iter().zip(ranges) {
            if bounds
                .lo
                .constant()
                .zip(bounds.hi.constant())
                .is_some_and(|(lo, hi)| lo > hi)
            {
                return Err(range
                    .span()
                    .error("this range is empty")
                    .help("the smaller end comes first"));
            }
        }
        Ok((all, places))
    }

    /// A range of whole numbers.
    pub(super) fn whole_range(&mut self, range: &Range) -> Resolved<RangeExpr> {
        match self.ranges(std::slice::from_ref(range))? {
            (mut bounds, 0) => Ok(bounds.remove(0)),
            (_, places) => Err(mismatch(
                range.span(),
                "a whole number",
                Base::Number(places).at(0),
            )),
        }
    }

    pub(super) fn count(&mut self, range: &Range) -> Resolved<RangeExpr> {
        let bounds = self.whole_range(range)?;
        if bounds.lo.constant().is_some_and(Int::is_negative) {
            return Err(range.lo.span.error("a length cannot be negative"));
        }
        Ok(bounds)
    }
}
