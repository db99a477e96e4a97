//! Conditions that few numbers meet, but that one near the given number does.

use super::Guarantee;
use crate::spec::Spec;
use crate::spec::analysis::Editor;
use crate::spec::int::Int;
use crate::spec::model::{Function::*, Operator::*, *};
use crate::spec::read::parse_number;

/// How many ways to change a number's digits are tried.
const MOST_TRIES: usize = 8;

#[derive(Debug)]
pub struct Arithmetic {
    field: FieldId,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Residue { modulus: Expr, remainder: Expr },
    Divisor(Expr),
    Prime,
    Digits { digits: String, is_wanted: bool },
}

impl Guarantee for Arithmetic {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let field = *test.fields().last()?;
        let is_it = |expr: &Expr| *expr == Expr::Field(field);
        let digits = |call: &Expr, is_wanted| match call {
            Expr::Call(Substring, of)
                if let [Expr::Text(digits), Expr::Call(Str, number)] = &of[..]
                    && is_it(&number[0]) =>
            {
                let digits = digits.clone();
                Some(Kind::Digits { digits, is_wanted })
            }
            _ => None,
        };
        let kind = match test {
            Expr::Call(Prime, of) if is_it(&of[0]) => Kind::Prime,
            Expr::Call(Not, of) => digits(&of[0], false)?,
            Expr::Call(..) => digits(test, true)?,
            _ => match test.comparison(|side| matches!(side, Expr::Binary(Remainder, ..)))? {
                (Expr::Binary(_, left, right), Equal, remainder) if is_it(left) => Kind::Residue {
                    modulus: Expr::clone(right),
                    remainder: remainder.clone(),
                },
                (Expr::Binary(_, left, right), Equal, _) if is_it(right) => {
                    Kind::Divisor(Expr::clone(left))
                }
                _ => return None,
            },
        };
        Some(Self { field, kind })
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        editor.claim(self.field)?;
        let ((lo, hi), value) = (
            editor.range(self.field)?,
            editor.get(self.field).into_number(),
        );
        let fits = |value: &Int| lo <= *value && *value <= hi;
        let repaired = match &self.kind {
            Kind::Residue { modulus, remainder } => {
                let modulus = editor.number(modulus).filter(|it| !it.is_zero())?.abs();
                let below = &value - &(&value - &editor.number(remainder)?).mod_floor(&modulus);
                [&below + &modulus, below].into_iter().rfind(fits)?
            }
            Kind::Divisor(whole) => {
                let whole = editor.number(whole)?;
                editor
                    .scope()
                    .take_steps((whole.bits() as usize).pow(2) / 16)
                    .ok()?;
                let factor = (1..200)
                    .map(|step| whole.gcd(&(&value + step)))
                    .max()?
                    .max(Int::ONE);
                let divisors = [
                    whole.abs(),
                    whole.div_floor(&factor),
                    factor,
                    whole.gcd(&value),
                ];
                editor.manner.order(divisors).into_iter().find(fits)?
            }
            Kind::Prime => {
                // Gaps between primes stay well below the square of their length in bits.
                let gap = (value.bits() as i64).pow(2).clamp(4, 30_000);
                let nearby = (1..gap)
                    .map(|step| -step)
                    .chain(1..gap)
                    .map(|step| &value + step);
                let tested = nearby
                    .filter(fits)
                    .map(|it| (editor.scope().is_prime(&it), it));
                tested
                    .take_while(|(it, _)| it.is_ok())
                    .find(|(it, _)| *it == Ok(true))?
                    .1
            }
            Kind::Digits { digits, is_wanted } => (0..MOST_TRIES).find_map(|round| {
                let mut text = value.to_string();
                if *is_wanted {
                    let places = (text.len() + 1).saturating_sub(digits.len()).max(1);
                    let start = places - 1 - editor.manner.below(places);
                    text.replace_range(start..text.len().min(start + digits.len()), digits);
                } else {
                    let other = ((round + editor.manner.below(10)) % 10).to_string();
                    text = text.replace(digits, &other.repeat(digits.len()));
                }
                parse_number(&text, 0)
                    .ok()
                    .filter(|it| fits(it) && *it != value)
            })?,
        };
        editor.set(self.field, repaired)
    }
}
