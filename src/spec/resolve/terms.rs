//! Checks the types in an expression, and scales its decimals.

use super::sorts::{Base, Sort, Typed, mismatch, rescale};
use super::{Binding, Meaning, Resolved, Resolver};
use crate::spec::SpecError;
use crate::spec::eval::Fault;
use crate::spec::int::Int;
use crate::spec::limits::MAX_EXPONENT;
use crate::spec::model::*;
use crate::spec::parse::syntax::{Range, Shape, Term};

impl Resolver {
    /// Gives values that are all numbers the same places, or checks that all are text.
    pub(super) fn alike(&mut self, terms: &[&Term]) -> Resolved<(Vec<Typed>, Base)> {
        let typed = terms
            .iter()
            .map(|term| self.term(term))
            .collect::<Resolved<Vec<_>>>()?;
        let is_text = |sort: Sort| sort.base == Base::Text;
        if let Some(odd) = typed
            .iter()
            .position(|(_, sort)| is_text(*sort) != is_text(typed[0].1))
        {
            let (expected, help) = if is_text(typed[0].1) {
                ("text", "put text in quotes")
            } else {
                ("a number", "`str(x)` turns a number into text")
            };
            return Err(mismatch(terms[odd].span, expected, typed[odd].1).help(help));
        }
        let places = typed.iter().filter_map(|(_, sort)| sort.places()).max();
        let base = places.map_or(Base::Text, Base::Number);
        let aligned = typed.into_iter().map(|typed| {
            let sort = base.at(typed.1.depth);
            (rescale(typed, places.unwrap_or(0)), sort)
        });
        Ok((aligned.collect(), base))
    }

    /// Ranges of single numbers, and the places that they share.
    pub(super) fn ranges(&mut self, ranges: &[Range]) -> Resolved<(Vec<Bounds>, u32)> {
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
            return Err(mismatch(terms[list].span, "one number", ends[list].1)
                .help("pick one as in `a[i]`, or use `len`, `sum`, `min` or `max`"));
        }
        let all: Vec<Bounds> = ends
            .chunks(2)
            .map(|pair| Bounds {
                lo: pair[0].0.clone(),
                hi: pair[1].0.clone(),
            })
            .collect();
        for (bounds, range) in all.iter().zip(ranges) {
            if bounds
                .lo
                .constant()
                .zip(bounds.hi.constant())
                .is_some_and(|(lo, hi)| lo > hi)
            {
                return Err(SpecError::new(range.span(), "this range is empty")
                    .help("the smaller end comes first"));
            }
        }
        Ok((all, places))
    }

    /// A range of whole numbers.
    pub(super) fn whole_range(&mut self, range: &Range) -> Resolved<Bounds> {
        match self.ranges(std::slice::from_ref(range))? {
            (mut bounds, 0) => Ok(bounds.remove(0)),
            (_, places) => Err(mismatch(
                range.span(),
                "a whole number",
                Base::Number(places).at(0),
            )),
        }
    }

    pub(super) fn count(&mut self, range: &Range) -> Resolved<Bounds> {
        let bounds = self.whole_range(range)?;
        if bounds.lo.constant().is_some_and(Int::is_negative) {
            return Err(SpecError::new(range.lo.span, "a length cannot be negative"));
        }
        Ok(bounds)
    }

    pub(super) fn numeric(&mut self, term: &Term) -> Resolved<(Typed, u32)> {
        let typed = self.term(term)?;
        let places = typed.1.places().ok_or_else(|| {
            mismatch(term.span, "a number", typed.1).help("`len(s)` is a text's length")
        })?;
        Ok((typed, places))
    }

    pub(super) fn of_base(&mut self, term: &Term, base: Base) -> Resolved<Typed> {
        let (expr, sort) = self.term(term)?;
        if sort.base != base {
            return Err(mismatch(term.span, base.at(0).describe(), sort.base.at(0)));
        }
        Ok((expr, sort))
    }

    pub(super) fn term(&mut self, term: &Term) -> Resolved<Typed> {
        Ok(match &*term.shape {
            Shape::Number { scaled, places } => {
                (Expr::Number(scaled.clone()), Base::Number(*places).at(0))
            }
            Shape::Text(text) => (Expr::Text(text.clone()), Base::Text.at(0)),
            Shape::Name(name) => self.name(name, term.span)?,
            Shape::List(items) => {
                let (typed, base) = self.alike(&items.iter().collect::<Vec<_>>())?;
                if let Some(list) = typed.iter().position(|(_, sort)| sort.depth > 0) {
                    return Err(mismatch(items[list].span, "one value", typed[list].1));
                }
                (
                    Expr::List(typed.into_iter().map(|(expr, _)| expr).collect()),
                    base.at(1),
                )
            }
            Shape::Negate(inner) => {
                let ((expr, sort), places) = self.numeric(inner)?;
                (
                    Expr::binary(Operator::Subtract, Expr::number(0), expr),
                    Base::Number(places).at(sort.depth),
                )
            }
            Shape::Not(inner) => {
                let (expr, sort) = self.of_base(inner, Base::Truth)?;
                (Expr::Call(Function::Not, vec![expr]), sort)
            }
            Shape::Binary(operator, left, right) => {
                self.binary(*operator, left, right, term.span)?
            }
            Shape::In(value, range) => self.membership(value, range)?,
            Shape::Index(list, index) => {
                let (position, sort) = self.term(index)?;
                if sort != Sort::INTEGER {
                    return Err(mismatch(index.span, "a whole number", sort));
                }
                if position
                    .constant()
                    .is_some_and(|position| *position < Int::ONE)
                {
                    return Err(SpecError::new(index.span, "indices start at 1"));
                }
                element(self.term(list)?, position, list.span)?
            }
            Shape::Call(name, arguments) => self.call(name, arguments, term.span)?,
            Shape::For {
                body,
                variable,
                source,
            } => {
                let counter = Expr::Variable(self.loops);
                let (bounds, (alias, sort)) = if source.hi.is_some() {
                    (self.whole_range(source)?, (counter, Sort::INTEGER))
                } else {
                    let list = self.term(&source.lo)?;
                    let bounds = Bounds {
                        lo: Expr::number(1),
                        hi: Expr::Call(Function::Len, vec![list.0.clone()]),
                    };
                    let is_declared = match &list.0 {
                        Expr::Column(column) => column
                            .indices
                            .iter()
                            .all(|index| index.children().is_empty()),
                        Expr::List(items) => items.iter().all(|item| item.children().is_empty()),
                        other => other.children().is_empty(),
                    };
                    if !is_declared {
                        return Err(SpecError::new(
                            source.lo.span,
                            "`for` runs over a range or a declared list",
                        ));
                    }
                    (bounds, element(list, counter, source.lo.span)?)
                };
                self.bindings.push(Binding {
                    name: variable.text.clone(),
                    meaning: Meaning::Alias(alias, sort),
                    owner: self.group,
                });
                self.loops += 1;
                let (body, sort) = self.term(body)?;
                self.loops -= 1;
                self.bindings.pop();
                (
                    Expr::For(Box::new(bounds), Box::new(body)),
                    sort.base.at(sort.depth + 1),
                )
            }
        })
    }

    fn binary(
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
                let (a, b) = (
                    self.of_base(left, Base::Number(0))?,
                    self.of_base(right, Base::Number(0))?,
                );
                // A statement writes a small decimal as 10^-9.
                if let (Some(Int::Small(10)), Some(exponent)) = (a.0.constant(), b.0.constant())
                    && (1..=MAX_EXPONENT).contains(&(-exponent).clamped())
                {
                    return Ok((
                        Expr::number(1),
                        Base::Number((-exponent).clamped() as u32).at(0),
                    ));
                }
                (a, b, Base::Number(0))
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
            return Err(SpecError::new(span, format!("this has no value: {fault}")));
        }
        Ok((
            Expr::binary(operator, a.0, b.0),
            base.at(a.1.depth.max(b.1.depth)),
        ))
    }

    fn membership(&mut self, value: &Term, range: &Range) -> Resolved<Typed> {
        if let Some(hi) = &range.hi {
            let (typed, _) = self.alike(&[value, &range.lo, hi])?;
            let depth = typed.iter().map(|(_, sort)| sort.depth).max().unwrap_or(0);
            let [value, lo, hi] = [0, 1, 2].map(|index| typed[index].0.clone());
            if value.contains(|expr| matches!(expr, Expr::Binary(Operator::And, ..))) {
                return Err(SpecError::new(
                    range.span(),
                    "a condition cannot lie in a range",
                ));
            }
            return Ok((value.within(Bounds { lo, hi }), Base::Truth.at(depth)));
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

fn element((list, sort): Typed, index: Expr, span: Span) -> Resolved<Typed> {
    let inner = sort.base.at(sort.depth.saturating_sub(1));
    match list {
        Expr::Column(mut column) if sort.depth > 0 => {
            column.indices.push(index);
            Ok((Expr::Column(column), inner))
        }
        _ if sort.depth > 0 || sort.base == Base::Text => {
            Ok((Expr::Call(Function::At, vec![list, index]), inner))
        }
        _ => Err(mismatch(span, "a list or text", sort)
            .help("inside its own block a name is one value; after the block it is the column")),
    }
}
