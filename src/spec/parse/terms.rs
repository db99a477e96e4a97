//! Expressions, from the loosest binding to the tightest. Signs pasted from a statement work too.

use super::Parsed;
use super::scanner::Scanner;
use super::syntax::{Name, Range, Shape, Term};
use crate::spec::limits::MAX_OPERATORS;
use crate::spec::model::Operator::{self, *};

type Signs = [(Operator, &'static [&'static str])];

const MINUS: &[&str] = &["-", "−", "–"];
const SUMS: &Signs = &[(Add, &["+"]), (Subtract, MINUS)];
const PRODUCTS: &Signs = &[
    (Multiply, &["*", "×", "⋅", "·", "∗", "\\times", "\\cdot"]),
    (Divide, &["//", "/", "÷"]),
    (Remainder, &["%"]),
];
pub(super) const COMPARISONS: &Signs = &[
    (Equal, &["=="]),
    (NotEqual, &["!=", "≠", "\\neq", "\\ne"]),
    (LessOrEqual, &["<=", "≤", "≦", "⩽", "\\leq", "\\le"]),
    (GreaterOrEqual, &[">=", "≥", "≧", "⩾", "\\geq", "\\ge"]),
    (Less, &["<", "\\lt"]),
    (Greater, &[">", "\\gt"]),
];

impl Scanner<'_> {
    pub(super) fn range(&mut self) -> Parsed<Range> {
        self.operators = 0;
        self.in_arguments = false;
        self.inner_range()
    }

    pub(super) fn inner_range(&mut self) -> Parsed<Range> {
        let lo = self.number_term()?;
        self.rest_of_range(lo)
    }

    fn rest_of_range(&mut self, lo: Term) -> Parsed<Range> {
        let hi = self
            .eat_any(&["..=", "...", "..", "…"])
            .then(|| self.number_term())
            .transpose()?;
        Ok(Range { lo, hi })
    }

    pub(super) fn whole_term(&mut self) -> Parsed<Term> {
        self.operators = 0;
        self.in_arguments = false;
        self.term()
    }

    fn term(&mut self) -> Parsed<Term> {
        self.chain(&[(Or, &["or", "||"])], |scanner| {
            scanner.chain(&[(And, &["and", "&&"])], Self::negation)
        })
    }

    /// Counting operators bounds the depth of every later walk over the expression.
    fn finish(&mut self, start: usize, shape: Shape) -> Parsed<Term> {
        let span = self.since(start);
        self.operators += usize::from(!matches!(
            shape,
            Shape::Number { .. } | Shape::Text(_) | Shape::Name(_)
        ));
        if self.operators > MAX_OPERATORS {
            return Err(span.error(format!(
                "an expression may have at most {MAX_OPERATORS} operators"
            )));
        }
        Ok(Term {
            shape: Box::new(shape),
            span,
        })
    }

    pub(super) fn sign(&mut self, signs: &Signs) -> Option<Operator> {
        let ends_alternative = self.in_alternative && !self.in_brackets && self.sees("|");
        let is_other = ends_alternative || self.sees("||") || self.sees("&&");
        signs
            .iter()
            .filter(|(operator, _)| !(is_other && matches!(operator, BitOr | BitAnd)))
            .find(|(_, spellings)| self.eat_any(spellings))
            .map(|&(operator, _)| operator)
    }

    fn chain(&mut self, signs: &Signs, operand: fn(&mut Self) -> Parsed<Term>) -> Parsed<Term> {
        let mut left = operand(self)?;
        while let Some(operator) = self.sign(signs) {
            if matches!(operator, And | Or) {
                self.skip_line_ends();
            }
            let right = operand(self)?;
            left = self.finish(left.span.start, Shape::Binary(operator, left, right))?;
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed<Term> {
        let start = self.here();
        if self.eat_any(&["not", "!"]) {
            let inner = self.nested(Self::negation)?;
            return self.finish(start, Shape::Not(inner));
        }
        let left = self.number_term()?;
        let negated = self.eat("not");
        if negated || self.sees_keyword("in") {
            self.expect("in")?;
            let right = self.inner_range()?;
            let test = self.finish(start, Shape::In(left, right))?;
            return if negated {
                self.finish(start, Shape::Not(test))
            } else {
                Ok(test)
            };
        }
        let sign_start = self.here();
        let Some(operator) = self.sign(COMPARISONS) else {
            return Ok(left);
        };
        let right = self.number_term()?;
        self.refuse_chain(start, sign_start, right.span)?;
        self.finish(start, Shape::Binary(operator, left, right))
    }

    /// Anything that binds more tightly than a comparison. Bits bind as in Python.
    pub(super) fn number_term(&mut self) -> Parsed<Term> {
        self.chain(&[(BitOr, &["|"])], |scanner| {
            scanner.chain(&[(BitXor, &["xor", "⊕", "\\oplus"])], |it| {
                it.chain(&[(BitAnd, &["&"])], Self::shifted)
            })
        })
    }

    fn shifted(&mut self) -> Parsed<Term> {
        let mut left = self.sum()?;
        while let Some(sign) = ["<<", ">>"].into_iter().find(|sign| self.eat(sign)) {
            let right = self.sum()?;
            left = self.finish(left.span.start, Shape::Shift(left, right, sign == "<<"))?;
        }
        Ok(left)
    }

    fn sum(&mut self) -> Parsed<Term> {
        self.chain(SUMS, |scanner| scanner.chain(PRODUCTS, Self::signed))
    }

    fn signed(&mut self) -> Parsed<Term> {
        let start = self.here();
        if self.eat_any(MINUS) {
            let inner = self.nested(Self::signed)?;
            return self.finish(start, Shape::Negate(inner));
        }
        let base = self.indexed()?;
        let exponent_start = self.offset;
        let exponent = if let Some(shape) = self.superscript() {
            self.finish(exponent_start, shape)?
        } else if !self.eat_any(&["^", "**"]) {
            return Ok(base);
        } else if self.eat("{") {
            self.bracketed("}", Self::number_term)?
        } else {
            self.nested(Self::signed)?
        };
        self.finish(start, Shape::Binary(Power, base, exponent))
    }

    fn indexed(&mut self) -> Parsed<Term> {
        let mut term = self.atom()?;
        while self.eat("[") {
            let (start, index) = (term.span.start, self.bracketed("]", Self::index)?);
            let shape = match index.hi {
                Some(_) => Shape::Slice(term, index),
                None => Shape::Index(term, index.lo),
            };
            term = self.finish(start, shape)?;
        }
        Ok(term)
    }

    fn index(&mut self) -> Parsed<Range> {
        let lo = self.term()?;
        self.rest_of_range(lo)
    }

    fn atom(&mut self) -> Parsed<Term> {
        let start = self.here();
        let shape = if let Some(number) = self.number()? {
            number
        } else if let Some(text) = self.quoted()? {
            Shape::Text(text)
        } else if self.eat("(") {
            match self.arguments(")")? {
                mut one if one.len() == 1 => *one.remove(0).shape,
                several => Shape::Tuple(several),
            }
        } else if self.eat("[") {
            Shape::List(if self.eat("]") {
                Vec::new()
            } else {
                self.arguments("]")?
            })
        } else if let Some(name) = self.name() {
            if self.eat("(") {
                Shape::Call(name, self.arguments(")")?)
            } else {
                Shape::Name(name.text)
            }
        } else {
            return Err(self.expected("a number or a name"));
        };
        self.finish(start, shape)
    }

    pub(super) fn arguments(&mut self, close: &str) -> Parsed<Vec<Term>> {
        let outside = std::mem::replace(&mut self.in_arguments, true);
        let arguments = self.bracketed(close, |scanner| {
            let mut arguments = vec![scanner.argument()?];
            while scanner.eat(",") {
                arguments.push(scanner.argument()?);
            }
            Ok(arguments)
        });
        self.in_arguments = outside;
        arguments
    }

    fn argument(&mut self) -> Parsed<Term> {
        let mut term = self.term()?;
        let mut loops: Vec<(Name, Range)> = Vec::new();
        while self.eat("for") {
            let variable = self.name().ok_or_else(|| self.expected("a name"))?;
            self.expect("in")?;
            loops.push((variable, self.inner_range()?));
        }
        for (variable, source) in loops.into_iter().rev() {
            term = self.finish(
                term.span.start,
                Shape::For {
                    body: term,
                    variable,
                    source,
                },
            )?;
        }
        Ok(term)
    }
}
