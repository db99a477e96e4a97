//! The built-in functions and predicates.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::steps::{BYTES_PER_STEP, ROWS_PER_STEP};
use super::{Fault, Scope, Value, graph};
use crate::spec::int::Int;
use crate::spec::model::{Expr, Function};

/// Why a predicate is false.
pub(in crate::spec) struct Flaw {
    /// The first element at fault, from 0, if one can be singled out.
    pub index: Option<usize>,
    pub reason: &'static str,
    /// Whether it would stay however many elements followed.
    pub lasts: bool,
}

impl Flaw {
    pub(super) fn at(index: Option<usize>, reason: &'static str) -> Option<Flaw> {
        index.map(|_| Flaw {
            index,
            reason,
            lasts: true,
        })
    }

    pub(super) fn of_the_whole(reason: &'static str, lasts: bool) -> Option<Flaw> {
        Some(Flaw {
            index: None,
            reason,
            lasts,
        })
    }
}

impl<'a> Scope<'a> {
    pub(super) fn compute<'e>(
        &self,
        function: Function,
        arguments: &'e [Expr],
    ) -> Result<Value<'e>, Fault>
    where
        'a: 'e,
    {
        use Function::*;
        match (function, &arguments[0]) {
            (All | Any, Expr::For(range, body)) => {
                let wanted = function == All;
                let unbroken =
                    self.each(range, body, |value| quantify(function, &value) == wanted)?;
                return Ok((unbroken == wanted).into());
            }
            (Distinct | Sorted | Increasing | Balanced | Graph(_) | Parents | Maze, _) => {
                return Ok(self.flaw_in(function, arguments)?.is_none().into());
            }
            (Len, Expr::Column(column)) => {
                if let (row, path @ [_, ..]) = self.select(column)? {
                    return Ok(Value::Number(self.descend(row, path).0.len().into()));
                }
            }
            _ => {}
        }
        let first = self.value(&arguments[0])?;
        let second = || self.value(&arguments[1]);
        if let Value::Text { text, ascii } = &first
            && !(*ascii && matches!(function, At | Len))
        {
            self.take_steps(text.len() / BYTES_PER_STEP)?;
        }
        match function {
            Not => first.map(&|truth| Ok(truth.as_number().is_zero().into())),
            Abs => first.map(&|number| Ok(Value::Number(number.as_number().abs()))),
            Str => first.map(&|number| Ok(Value::text(number.as_number().to_string()))),
            Prime => first.map(&|number| Ok(self.is_prime(number.as_number())?.into())),
            PopCount => {
                first.map(&|number| Ok(Value::Number(number.as_number().count_ones().into())))
            }
            Slice => {
                let (lo, hi) = (second()?.into_number(), self.number(&arguments[2])?);
                let (skipped, len) = (lo.clamped().wrapping_sub(1), (hi - &lo + 1).clamped());
                if len > 0 && skipped.saturating_add(len) > first.len() {
                    return Err(Fault::Index);
                }
                Ok(Vec::from_iter(first.as_text().chars().skip(skipped).take(len)).into())
            }
            Ordered => {
                self.take_steps(first.len())?;
                Ok(first.sorted())
            }
            Len => Ok(Value::Number(first.len().into())),
            All | Any => Ok(quantify(function, &first).into()),
            At => {
                let index = second()?.into_number().clamped().checked_sub(1);
                index
                    .and_then(|index| first.get(index))
                    .map(Value::into_owned)
                    .ok_or(Fault::Index)
            }
            Member => {
                let list = second()?;
                first.map(&|needle| {
                    self.take_steps(list.len() / ROWS_PER_STEP)?;
                    let mut found = false;
                    list.for_each_leaf(&mut |leaf| found |= leaf.order(needle).is_eq());
                    Ok(found.into())
                })
            }
            Substring => first.combine(&second()?, &|part, whole| {
                self.take_steps(whole.as_text().len() / BYTES_PER_STEP)?;
                Ok(whole.as_text().contains(part.as_text()).into())
            }),
            Count => {
                let (needle, mut count, mut bytes) = (second()?, 0, 0);
                first.for_each_leaf(&mut |leaf| {
                    count += occurrences(leaf, &needle);
                    if let Value::Text { text, .. } = leaf {
                        bytes += text.len();
                    }
                });
                self.take_steps(bytes / BYTES_PER_STEP)?;
                Ok(Value::Number(count.into()))
            }
            Sum | Min | Max | Gcd | Xor if arguments.len() == 1 => {
                let mut total = matches!(function, Sum | Gcd | Xor).then_some(Int::ZERO);
                first.for_each_leaf(&mut |leaf| {
                    let number = leaf.as_number();
                    total = Some(
                        total
                            .as_ref()
                            .map_or_else(|| number.clone(), |total| fold(function, total, number)),
                    );
                });
                total.map(Value::Number).ok_or(Fault::Empty)
            }
            Sum | Min | Max | Gcd | Xor => arguments[1..].iter().try_fold(first, |total, next| {
                total.combine(&self.value(next)?, &|a, b| {
                    Ok(Value::Number(fold(function, a.as_number(), b.as_number())))
                })
            }),
            Flat => {
                let mut leaves = Vec::new();
                first.for_each_leaf(&mut |leaf| leaves.push(Ok(leaf.clone().into_owned())));
                Value::list(leaves.into_iter())
            }
            InOrder => {
                let order = graph::in_order(&second()?.keys());
                Value::list(
                    order
                        .into_iter()
                        .map(|node| first.get(node).map(Value::into_owned).ok_or(Fault::Index)),
                )
            }
            Reversed => Ok(match first {
                Value::Text { text, .. } => Value::text(text.chars().rev().collect::<String>()),
                Value::Numbers(numbers) => Value::Numbers(numbers.iter().rev().cloned().collect()),
                Value::List(items) => Value::List(items.into_iter().rev().collect()),
                number @ Value::Number(_) => number,
            }),
            Distinct | Sorted | Increasing | Balanced | Graph(_) | Parents | Maze => {
                unreachable!("handled above")
            }
        }
    }

    /// Why `test` is false, if it is a predicate on sequences or graphs.
    pub fn flaw(&self, test: &Expr) -> Result<Option<Flaw>, Fault> {
        match test {
            Expr::Call(function, arguments) => self.flaw_in(*function, arguments),
            _ => Ok(None),
        }
    }

    fn flaw_in(&self, function: Function, arguments: &[Expr]) -> Result<Option<Flaw>, Fault> {
        use Function::*;
        if let (Graph(property), [from, to, lo, hi, named @ ..]) = (function, arguments) {
            let (from, to) = (self.value(from)?, self.value(to)?);
            if from.len() != to.len() {
                return Err(Fault::Lengths);
            }
            let vertices = (self.number(lo)?, self.number(hi)?);
            let named: Vec<_> = named
                .iter()
                .map(|it| self.number(it))
                .collect::<Result<_, _>>()?;
            self.take_steps(from.len() * named.len())?;
            return Ok(graph::flaw(
                property,
                [&from.keys(), &to.keys()],
                vertices,
                &named,
            ));
        }
        if let (Parents, [list, last, mark @ ..]) = (function, arguments) {
            let (list, mark) = (self.value(list)?, mark.first().map(|it| self.number(it)));
            return Ok(
                super::Parents::new(&list.keys(), &self.number(last)?, mark.transpose()?).flaw(),
            );
        }
        if function == Maze {
            return Ok(super::Maze::new(*self, arguments)?.flaw());
        }
        if function == Balanced {
            return Ok(unbalanced(self.value(&arguments[0])?.as_text()));
        }
        if !matches!(function, Distinct | Sorted | Increasing) {
            return Ok(None);
        }
        let values = arguments
            .iter()
            .map(|argument| self.value(argument))
            .collect::<Result<Vec<_>, _>>()?;
        let columns: Vec<_> = values.iter().map(Value::keys).collect();
        let len = columns[0].len();
        self.take_steps(len / ROWS_PER_STEP)?;
        if columns.iter().any(|column| column.len() != len) {
            return Err(Fault::Lengths);
        }
        let row = |index: usize| columns.iter().map(move |column| &column[index]);
        let order = |index: usize| row(index - 1).cmp(row(index));
        Ok(match function {
            Sorted => Flaw::at(
                (1..len).find(|&index| order(index).is_gt()),
                "this is out of order",
            ),
            Increasing => Flaw::at(
                (1..len).find(|&index| order(index).is_ge()),
                "this is out of order or equal to the one before",
            ),
            _ => {
                let repeat = match columns.as_slice() {
                    [only] => first_repeated_number(only),
                    [a, b] => first_repeat(a.iter().zip(b.iter())),
                    _ => first_repeat((0..len).map(|index| row(index).collect::<Vec<_>>())),
                };
                Flaw::at(repeat, "this occurs twice")
            }
        })
    }
}

fn quantify(function: Function, truths: &Value) -> bool {
    let (mut all, mut any) = (true, false);
    truths.for_each_leaf(&mut |truth| {
        if truth.as_number().is_zero() {
            all = false
        } else {
            any = true
        }
    });
    if function == Function::All { all } else { any }
}

pub(super) fn fold(function: Function, a: &Int, b: &Int) -> Int {
    match function {
        Function::Min => a.min(b).clone(),
        Function::Max => a.max(b).clone(),
        Function::Gcd => a.gcd(b),
        Function::Xor => a.xor(b),
        _ => a + b,
    }
}

fn occurrences(leaf: &Value, needle: &Value) -> usize {
    match (leaf, needle) {
        (Value::Number(a), Value::Number(b)) => usize::from(a == b),
        _ => match needle.as_text().as_bytes() {
            &[byte] => memchr::memchr_iter(byte, leaf.as_text().as_bytes()).count(),
            _ => leaf.as_text().matches(needle.as_text()).count(),
        },
    }
}

pub(super) fn first_repeat<T: Hash + Eq>(
    mut items: impl ExactSizeIterator<Item = T>,
) -> Option<usize> {
    let mut seen = FxHashSet::with_capacity_and_hasher(items.len(), Default::default());
    items.position(|item| !seen.insert(item))
}

/// Numbers that lie close together, as in a permutation, are ticked off in a table.
fn first_repeated_number(numbers: &[Int]) -> Option<usize> {
    let (least, most) = (numbers.iter().min()?, numbers.iter().max()?);
    let spread = (most - least).clamped();
    if spread / 16 > numbers.len() {
        return first_repeat(numbers.iter());
    }
    let mut seen = vec![false; spread + 1];
    numbers
        .iter()
        .position(|number| std::mem::replace(&mut seen[number.above(least)], true))
}

/// Characters other than `()[]{}` are ignored.
fn unbalanced(text: &str) -> Option<Flaw> {
    let mut expected = Vec::new();
    let stray = text.chars().any(|c| {
        if let Some(kind) = "([{".find(c) {
            expected.push(b")]}"[kind] as char);
        }
        ")]}".contains(c) && expected.pop() != Some(c)
    });
    Flaw::of_the_whole("a bracket has no partner", stray).filter(|_| stray || !expected.is_empty())
}
