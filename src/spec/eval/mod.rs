//! Evaluates expressions against an input, which may be only partly built.

mod functions;
mod graph;
mod kept_list;
mod matching;
mod memo;
mod prime;
mod routes;
mod running;
mod state;
mod steps;
mod value;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use graph::{Children, children, in_order};
pub(super) use kept_list::Element;
pub(super) use memo::Memo;
pub(super) use routes::{End, Maze, Parents, reached};
pub(super) use state::State;
pub(super) use steps::Steps;
pub(super) use value::Value;

use super::int::Int;
use super::limits::{MAX_EXPONENT, MAX_STEPS};
use super::model::{ColumnRef, Expr, FieldId, GroupId, Operator, ROOT, RangeExpr};
use super::{Input, Spec};
use steps::{ROWS_PER_STEP, STEPS_PER_TEXT};

/// Why an expression has no value. The input is then invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub(super) enum Fault {
    #[error("it divides by zero")]
    DivisionByZero,
    #[error("an index is out of range")]
    Index,
    #[error("a list is empty")]
    Empty,
    #[error("two lists differ in length")]
    Lengths,
    #[error("an exponent is negative")]
    NegativeExponent,
    #[error("a number is beyond the limit of 10^{MAX_EXPONENT}")]
    TooLarge,
    #[error("it takes more than the {MAX_STEPS} steps that are allowed")]
    TooSlow,
}

/// A place in an input, and what was learnt on the way there.
pub(super) struct Cursor {
    /// The current row of each group. Only those around an expression matter to it.
    pub rows: Vec<usize>,
    pub state: State,
    pub memo: Memo,
    pub steps: Steps,
}

impl Cursor {
    pub fn new(spec: &Spec) -> Cursor {
        Cursor {
            rows: vec![0; spec.groups.len()],
            state: State::new(spec),
            memo: Memo::default(),
            steps: Steps::default(),
        }
    }
}

/// Evaluates expressions at a cursor.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub spec: &'a Spec,
    pub input: &'a Input,
    pub cursor: &'a Cursor,
    variables: &'a [Int],
}

impl<'a> Scope<'a> {
    pub fn new(spec: &'a Spec, input: &'a Input, cursor: &'a Cursor) -> Scope<'a> {
        Scope {
            spec,
            input,
            cursor,
            variables: &[],
        }
    }

    /// Inside `for`s whose variables have these values.
    pub fn with_variables(self, variables: &'a [Int]) -> Scope<'a> {
        Scope { variables, ..self }
    }

    /// Fails once the work on this input is past its limit.
    #[inline]
    pub fn take_steps(&self, count: usize) -> Result<(), Fault> {
        self.cursor.steps.take(count, self.input)
    }

    /// The value of an expression that the resolver typed as one number.
    #[inline]
    pub fn number(&self, expr: &Expr) -> Result<Int, Fault> {
        match expr {
            Expr::Number(value) => Ok(value.clone()),
            Expr::Field(field) => Ok(self.input.numbers(*field)[self.row_of(*field)].clone()),
            _ => self.value(expr).map(Value::into_number),
        }
    }

    #[inline]
    pub fn range(&self, range: &RangeExpr) -> Result<(Int, Int), Fault> {
        Ok((self.number(&range.lo)?, self.number(&range.hi)?))
    }

    /// Whether a condition is true. One that has no value is not.
    pub fn holds(&self, test: &Expr) -> bool {
        self.number(test).is_ok_and(|truth| !truth.is_zero())
    }

    #[inline]
    pub fn row_of(&self, field: FieldId) -> usize {
        self.cursor.rows[self.spec.fields[field].group]
    }

    /// The current row's place among those of its list or block, and how many those are.
    pub fn place(&self, mut group: GroupId) -> (usize, usize) {
        while self.spec.is_arm(group) {
            group = self.spec.groups[group].parent;
        }
        let rows = &self.cursor.rows;
        let own = self.input.rows(group, rows[self.spec.groups[group].parent]);
        (rows[group] - own.start, own.len())
    }

    pub fn value<'e>(&self, expr: &'e Expr) -> Result<Value<'e>, Fault>
    where
        'a: 'e,
    {
        Ok(match expr {
            Expr::Number(value) => Value::Number(value.clone()),
            Expr::Text(text) => Value::text(text.as_str()),
            Expr::Field(field) => self.cell(*field, self.row_of(*field)),
            Expr::Column(column) => {
                let (rows, path) = self.select(column)?;
                if !path.is_empty() {
                    let count = self.rows_along(rows, path).len();
                    self.take_steps(match self.spec.fields[column.field].pattern() {
                        Some(_) => count * STEPS_PER_TEXT,
                        None => count / ROWS_PER_STEP,
                    })?;
                }
                self.nest(column.field, rows, path)
            }
            Expr::RowNumber(group) => {
                let first = self
                    .input
                    .start(*group, self.cursor.rows[self.spec.groups[*group].parent]);
                Value::Number((self.cursor.rows[*group] - first + 1).into())
            }
            Expr::Variable(depth) => self
                .variables
                .get(*depth)
                .ok_or(Fault::Index)?
                .clone()
                .into(),
            Expr::Kept(id) => self.kept(*id)?,
            Expr::Tuple(_) => self.element(expr)?.value().into_owned(),
            Expr::List(items) => Value::list(items.iter().map(|item| self.value(item)))?,
            Expr::For(range, body) => {
                let mut values = Vec::new();
                self.each(range, body, |value| {
                    values.push(Ok(value.into_owned()));
                    true
                })?;
                Value::list(values.into_iter())?
            }
            Expr::Binary(operator, left, right) => match (operator, self.value(left)?) {
                (Operator::And, Value::Number(Int::Small(0))) => false.into(),
                (Operator::Or, Value::Number(Int::Small(1))) => true.into(),
                (_, Value::Number(left)) if let Some(right) = right.constant() => {
                    Value::Number(self.apply(*operator, &left, right)?)
                }
                (_, left) => left.combine(&self.value(right)?, &|a, b| match (a, b) {
                    (Value::Number(a), Value::Number(b)) => {
                        self.apply(*operator, a, b).map(Value::Number)
                    }
                    _ => Ok(operator.compares(a.as_text(), b.as_text()).into()),
                })?,
            },
            Expr::Call(function, arguments) => match self.ask_kept(*function, arguments)? {
                Some(value) => value,
                None => self.call(*function, arguments)?,
            },
        })
    }

    /// Long numbers cost steps by their words, and a product or a quotient by those of both sides.
    #[inline]
    fn apply(&self, operator: Operator, a: &Int, b: &Int) -> Result<Int, Fault> {
        let result = operator.apply(a, b)?;
        if a.small().and(b.small()).and(result.small()).is_none() {
            let words = a.bits().max(b.bits()).max(result.bits()) as usize / 64;
            self.take_steps(1 + words * words / 64)?;
        }
        Ok(result)
    }

    /// Gives `visit` the body's value for each number in the range. False if it asked to stop.
    fn each(
        &self,
        range: &RangeExpr,
        body: &Expr,
        mut visit: impl FnMut(Value) -> bool,
    ) -> Result<bool, Fault> {
        let (lo, hi) = self.range(range)?;
        let count = (hi - &lo + 1).clamped();
        self.take_steps(count)?;
        let mut variables = [self.variables, &[lo]].concat();
        for _ in 0..count {
            if !visit(self.with_variables(&variables).value(body)?) {
                return Ok(false);
            }
            variables[self.variables.len()] = &variables[self.variables.len()] + 1;
        }
        Ok(true)
    }

    pub fn cell(&self, field: FieldId, row: usize) -> Value<'a> {
        match self.spec.fields[field].pattern() {
            None => Value::Number(self.input.numbers(field)[row].clone()),
            Some(pattern) => Value::Text {
                text: Cow::Borrowed(&self.input.texts(field)[row]),
                ascii: pattern.alphabet.is_ascii(),
            },
        }
    }

    /// Applies a column's indices: the row that they pick, and the groups still below it.
    fn select<'c>(&self, column: &'c ColumnRef) -> Result<(usize, &'c [GroupId]), Fault> {
        let mut path = column.path.as_slice();
        let mut row = self.cursor.rows[self.spec.groups[*path.first().unwrap_or(&ROOT)].parent];
        for index in &column.indices {
            let (rows, rest) = self.descend(row, path);
            let offset = self.number(index)?.clamped().checked_sub(1);
            row = rows.start
                + offset
                    .filter(|&offset| offset < rows.len())
                    .ok_or(Fault::Index)?;
            path = rest;
        }
        Ok((row, path))
    }

    /// Goes down one level of nesting. Arms add none: their rows join those of the block around.
    fn descend<'c>(&self, row: usize, path: &'c [GroupId]) -> (Range<usize>, &'c [GroupId]) {
        let is_arm = |group: &&GroupId| self.spec.is_arm(**group);
        let (level, rest) = path.split_at(1 + path[1..].iter().take_while(is_arm).count());
        (self.rows_along(row, level), rest)
    }

    /// The rows that lie under `row` at the end of a path of groups.
    pub fn rows_along(&self, row: usize, path: &[GroupId]) -> Range<usize> {
        path.iter().fold(row..row + 1, |rows, &group| {
            self.input.rows_under(group, rows)
        })
    }

    /// The rows of its field that a column covers, however deeply it nests.
    pub fn rows_of(&self, column: &ColumnRef) -> Result<Range<usize>, Fault> {
        let (row, path) = self.select(column)?;
        Ok(self.rows_along(row, path))
    }

    fn nest(&self, field: FieldId, row: usize, path: &[GroupId]) -> Value<'a> {
        if path.is_empty() {
            return self.cell(field, row);
        }
        let (rows, rest) = self.descend(row, path);
        if rest.is_empty() && self.spec.fields[field].pattern().is_none() {
            return Value::Numbers(Cow::Borrowed(&self.input.numbers(field)[rows]));
        }
        Value::List(rows.map(|row| self.nest(field, row, rest)).collect())
    }
}

impl Operator {
    pub fn apply(self, a: &Int, b: &Int) -> Result<Int, Fault> {
        const MAX_BITS: u64 = MAX_EXPONENT as u64 * 10 / 3 + 64;
        Ok(match self {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply if a.bits() + b.bits() > MAX_BITS => return Err(Fault::TooLarge),
            Operator::Multiply => a * b,
            Operator::Divide | Operator::Remainder if b.is_zero() => {
                return Err(Fault::DivisionByZero);
            }
            Operator::Divide => a.div_floor(b),
            Operator::Remainder => a.mod_floor(b),
            Operator::Power if b.is_negative() => return Err(Fault::NegativeExponent),
            Operator::Power if a.bits() <= 1 && !b.is_zero() => {
                a.pow(2 - b.mod_floor(&2.into()).clamped() as u32)
            }
            Operator::Power => {
                let least_bits = a
                    .bits()
                    .saturating_sub(1)
                    .saturating_mul(b.clamped() as u64);
                let power = (least_bits <= MAX_BITS).then(|| a.pow(b.clamped() as u32));
                power
                    .filter(|power| power.bits() <= MAX_BITS)
                    .ok_or(Fault::TooLarge)?
            }
            Operator::BitAnd => a.bitwise(b, |a, b| a & b, |a, b| a & b),
            Operator::BitOr => a.bitwise(b, |a, b| a | b, |a, b| a | b),
            Operator::BitXor => a.xor(b),
            Operator::And => (!a.is_zero() && !b.is_zero()).into(),
            Operator::Or => (!a.is_zero() || !b.is_zero()).into(),
            _ => self.compares(a, b).into(),
        })
    }

    fn compares<T: Ord + ?Sized>(self, a: &T, b: &T) -> bool {
        match self {
            Operator::Equal => a == b,
            Operator::NotEqual => a != b,
            Operator::Less => a < b,
            Operator::LessOrEqual => a <= b,
            Operator::Greater => a > b,
            Operator::GreaterOrEqual => a >= b,
            _ => unreachable!("not a comparison"),
        }
    }
}
