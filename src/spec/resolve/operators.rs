//! What each operator takes and gives, and how many decimal places its result has.

use super::sorts::{Base, Sort, Typed, mismatch, rescale};
use super::{Resolved, Resolver, state};
use crate::spec::eval::Fault;
use crate::spec::int::Int;
use crate::spec::limits::MAX_EXPONENT;
use crate::spec::model::*;
use crate::spec::parse::syntax::{Range, Term};

impl Resolver {
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: &Term,
        right: &Term,
        span: Span,
    ) -> Resolved<Typed> {
        use Operator::*;
        let (a, b, base) = match operator {
            And | Or => (
                self.of_base(left, Base::Truth)?,
                self.of_base(right, Base::Truth)?,
                Base::Truth,
            ),
            BitAnd | BitOr | BitXor => {
                let whole = Base::Number(0);
                (
                    self.of_base(left, whole)?,
                    self.of_base(right, whole)?,
                    whole,
                )
            }
            Multiply => {
                let ((a, p), (b, q)) = (self.numeric(left)?, self.numeric(right)?);
                (a, b, Base::Number(p + q))
            }
            Divide => {
                let ((a, p), (b, q)) = (self.numeric(left)?, self.numeric(right)?);
                let sort = a.1;
                ((rescale(a, p.max(q) + q), sort), b, Base::Number(p.max(q)))
            }
            Power => {
                let ((a, places), (b, exponent_places)) =
                    (self.numeric(left)?, self.numeric(right)?);
                if exponent_places > 0 {
                    return Err(mismatch(right.span, "a whole number", b.1.base.at(0))
                        .help("for a root, raise the other side: `x <= y^2` for `x^0.5 <= y`"));
                }
                if let Some((term, _)) = [(left, &a), (right, &b)]
                    .iter()
                    .find(|(_, side)| side.1.base == Base::Truth)
                {
                    return Err(mismatch(term.span, "a number", Sort::TRUTH));
                }
                // A statement writes a small decimal as 10^-9.
                if let (0, Some(Int::Small(10)), Some(exponent)) =
                    (places, a.0.constant(), b.0.constant())
                    && (1..=MAX_EXPONENT).contains(&(-exponent).clamped())
                {
                    return Ok((
                        Expr::number(1),
                        Base::Number((-exponent).clamped() as u32).at(0),
                    ));
                }
                let times = match b.0.constant() {
                    Some(exponent) => exponent.clamped().min(MAX_EXPONENT + 1) as u32,
                    None if places == 0 => 0,
                    None => {
                        return Err(right.span.error("a decimal can only be raised to a fixed power, as in `x^2`")
                            .help("narrow the ranges until the condition always holds, or check it in a `validator.*` program"));
                    }
                };
                (a, b, Base::Number(places.saturating_mul(times)))
            }
            _ => {
                let (mut both, base) = self.alike(&[left, right])?;
                if base == Base::Text && !operator.is_comparison() {
                    return Err(mismatch(left.span, "a number", both[0].1));
                }
                let (b, a) = (both.remove(1), both.remove(0));
                (
                    a,
                    b,
                    if operator.is_comparison() {
                        Base::Truth
                    } else {
                        base
                    },
                )
            }
        };
        let fault = match (a.0.constant(), b.0.constant(), base) {
            (_, _, Base::Number(places)) if places as usize > MAX_EXPONENT => Some(Fault::TooLarge),
            (Some(x), Some(y), _) => operator.apply(x, y).err(),
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(span.error(format!("this has no value: {fault}")));
        }
        let sort = base.at(a.1.depth.max(b.1.depth));
        // `a[2..n] > 0` stays a `for`, which can be met row by row.
        Ok(match (a.0, b.0) {
            (Expr::For(range, each), single) if b.1.depth == 0 && single.children().is_empty() => (
                Expr::For(range, Expr::binary(operator, *each, single).into()),
                sort,
            ),
            (a, b) => (Expr::binary(operator, a, b), sort),
        })
    }

    pub(super) fn membership(&mut self, value: &Term, range: &Range) -> Resolved<Typed> {
        if let Some(hi) = &range.hi {
            let (typed, _) = self.alike(&[value, &range.lo, hi])?;
            let depth = typed.iter().map(|(_, sort)| sort.depth).max().unwrap_or(0);
            let [value, lo, hi] = [0, 1, 2].map(|index| typed[index].0.clone());
            if value.contains(&|expr| matches!(expr, Expr::Binary(Operator::And, ..))) {
                return Err(range.span().error("a condition cannot lie in a range"));
            }
            return Ok((value.within(RangeExpr { lo, hi }), Base::Truth.at(depth)));
        }
        if let Some(both) = state::search(self, value, &range.lo)? {
            return Ok((Expr::Call(Function::Member, both.into()), Sort::TRUTH));
        }
        let (mut both, base) = self.alike(&[value, &range.lo])?;
        let ((whole, outer), (part, inner)) = (both.remove(1), both.remove(0));
        let quoted = matches!(part, Expr::Text(_));
        Ok(match (base, outer.depth) {
            (Base::Text, 0) => (
                Expr::Call(Function::Substring, vec![part, whole]),
                Base::Truth.at(inner.depth),
            ),
            // As with `count`, quoted text is looked for inside each row of a grid.
            (Base::Text, _) if quoted => (
                Expr::Call(
                    Function::Any,
                    vec![Expr::Call(Function::Substring, vec![part, whole])],
                ),
                Sort::TRUTH,
            ),
            (_, 0) => return Err(mismatch(range.lo.span, "a list or a range", outer)),
            _ => (
                Expr::Call(Function::Member, vec![part, whole]),
                Base::Truth.at(inner.depth),
            ),
        })
    }
}
