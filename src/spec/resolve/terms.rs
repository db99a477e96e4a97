//! Checks the types in an expression, and scales its decimals.

use super::sorts::{Base, Sort, Typed, mismatch, rescale};
use super::{Binding, Meaning, Resolved, Resolver};
use crate::spec::int::Int;
use crate::spec::model::*;
use crate::spec::parse::syntax::{Shape, Term};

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
            let error = mismatch(term.span, base.at(0).describe(), sort);
            let is_bare_list = base == Base::Truth && sort.depth > 0;
            return Err(if is_bare_list {
                error.help("compare it, or write `len(a) > 0`")
            } else {
                error
            });
        }
        Ok((expr, sort))
    }

    pub(super) fn whole_number(&mut self, term: &Term) -> Resolved<Expr> {
        match self.term(term)? {
            (expr, Sort::INTEGER) => Ok(expr),
            (_, sort) => Err(mismatch(term.span, "a whole number", sort)),
        }
    }

    pub(super) fn term(&mut self, term: &Term) -> Resolved<Typed> {
        Ok(match &*term.shape {
            Shape::Number { scaled, places } => {
                (Expr::Number(scaled.clone()), Base::Number(*places).at(0))
            }
            Shape::Text(text) => (Expr::Text(text.clone()), Base::Text.at(0)),
            Shape::Name(name) => self.name(name, term.span)?,
            Shape::Tuple(_) => {
                let error = term.span.error("a tuple cannot stand here");
                return Err(error.help("tuples serve for `in`, `count`, `add` and `remove`"));
            }
            Shape::List(items) if items.is_empty() => {
                let error = term.span.error("only `keep` and `then` take an empty list");
                return Err(error.help("state is declared as in `keep bag = []`"));
            }
            Shape::List(items)
                if items.len() == 1 && matches!(*items[0].shape, Shape::For { .. }) =>
            {
                self.term(&items[0])?
            }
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
                let position = self.whole_number(index)?;
                if position
                    .constant()
                    .is_some_and(|position| *position < Int::ONE)
                {
                    return Err(index.span.error("indices start at 1"));
                }
                element(self.term(list)?, position, list.span)?
            }
            Shape::Slice(list, range) => {
                let (range, counter) = (self.whole_range(range)?, Expr::Variable(self.loops));
                // Any `for` in the list lies inside the one that the slice is.
                self.loops += 1;
                let whole = self.term(list);
                self.loops -= 1;
                match whole? {
                    (text, sort) if sort == Base::Text.at(0) => {
                        let text = text.replace(&|part| match part {
                            Expr::Variable(depth) if *depth > self.loops => {
                                Some(Expr::Variable(depth - 1))
                            }
                            _ => None,
                        });
                        (
                            Expr::Call(Function::Slice, vec![text, range.lo, range.hi]),
                            sort,
                        )
                    }
                    whole => {
                        let (each, sort) = element(whole, counter, list.span)?;
                        (
                            Expr::For(range.into(), each.into()),
                            sort.base.at(sort.depth + 1),
                        )
                    }
                }
            }
            Shape::Shift(number, bits, is_left) => {
                let whole = Base::Number(0);
                let ((number, a), (bits, b)) =
                    (self.of_base(number, whole)?, self.of_base(bits, whole)?);
                let factor = Expr::binary(Operator::Power, Expr::number(2), bits);
                let operator = if *is_left {
                    Operator::Multiply
                } else {
                    Operator::Divide
                };
                (
                    Expr::binary(operator, number, factor),
                    whole.at(a.depth.max(b.depth)),
                )
            }
            Shape::Call(name, arguments) => self.call(name, arguments, term.span)?,
            Shape::For {
                body,
                variable,
                source,
            } => {
                let counter = Expr::Variable(self.loops);
                let (range, (alias, sort)) = if source.hi.is_some() {
                    (self.whole_range(source)?, (counter, Sort::INTEGER))
                } else if let Shape::Slice(..) = *source.lo.shape
                    && let (Expr::For(range, each), sort) = self.term(&source.lo)?
                    && each
                        .children()
                        .iter()
                        .all(|part| part.children().is_empty())
                {
                    (*range, (*each, sort.base.at(sort.depth - 1)))
                } else {
                    let list = self.term(&source.lo)?;
                    let range = RangeExpr::new(
                        Expr::number(1),
                        Expr::Call(Function::Len, vec![list.0.clone()]),
                    );
                    let is_declared = match &list.0 {
                        Expr::Column(column) => column
                            .indices
                            .iter()
                            .all(|index| index.children().is_empty()),
                        Expr::List(items) => items.iter().all(|item| item.children().is_empty()),
                        other => other.children().is_empty(),
                    };
                    if !is_declared {
                        return Err(source
                            .lo
                            .span
                            .error("`for` runs over a range or a declared list"));
                    }
                    (range, element(list, counter, source.lo.span)?)
                };
                self.bindings.push(Binding {
                    name: variable.text.clone(),
                    meaning: Meaning::Alias(alias, sort),
                    owner: self.group,
                });
                if self.loop_labels.len() == self.loops {
                    let by_name = source.hi.as_ref().map(|_| format!("{} = ", variable.text));
                    self.loop_labels
                        .push(by_name.unwrap_or("element ".to_owned()));
                }
                self.loops += 1;
                let (body, sort) = self.term(body)?;
                self.loops -= 1;
                self.bindings.pop();
                (
                    Expr::For(Box::new(range), Box::new(body)),
                    sort.base.at(sort.depth + 1),
                )
            }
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
