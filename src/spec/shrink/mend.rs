//! Makes a broken condition hold again, where changing one value or a few can do it.

use rustc_hash::FxHashSet;

use super::repair::Repair;
use crate::spec::eval::Scope;
use crate::spec::int::Int;
use crate::spec::model::*;
use crate::spec::size::plainest;

/// How far a value is moved each way in search of one that a condition accepts.
const NUDGE_REACH: i64 = 100;
/// The same, where each try takes a pass over a column.
const COSTLY_REACH: i64 = 3;

impl Repair<'_> {
    /// Makes a false condition true.
    pub fn mend(&mut self, test: &Expr) -> Option<()> {
        match test {
            Expr::Call(Function::Balanced, of) if let [Expr::Field(field)] = of[..] => {
                let row = self.scope().row_of(field);
                let text = &mut self.input.texts_mut(field)[row];
                *text = balanced(text);
            }
            Expr::Call(Function::Distinct, of) if let [list] = &of[..] => self.separate(list)?,
            Expr::Call(Function::Member, of)
                if let [Expr::Field(field), Expr::Column(list)] = &of[..] =>
            {
                self.adopt(*field, list)?;
            }
            Expr::Binary(operator, left, right) if self.compare(test, *operator, left, right) => {}
            _ => self.nudge(test)?,
        }
        self.scope().holds(test).then_some(())
    }

    /// Moves one side of a comparison to the other. Returns whether that was enough.
    fn compare(&mut self, test: &Expr, operator: Operator, left: &Expr, right: &Expr) -> bool {
        let margin = match operator {
            Operator::Less => -1,
            Operator::Greater => 1,
            Operator::Equal | Operator::LessOrEqual | Operator::GreaterOrEqual => 0,
            _ => return false,
        };
        let mut sides = [(left, right, margin), (right, left, -margin)];
        // One plain value is a smaller change than a sum.
        sides.sort_by_key(|(side, ..)| side.linear().is_none());
        sides.into_iter().any(|(side, other, margin)| {
            let changed = match side {
                Expr::Call(Function::Count, of) => self.respell(of, side, other, margin),
                _ => self.assign(side, other, margin),
            };
            changed.is_some() && self.scope().holds(test)
        })
    }

    /// Gives each repeated number the first unused value from its floor up.
    fn separate(&mut self, list: &Expr) -> Option<()> {
        let column = match list {
            Expr::Call(Function::Flat, of) => of[0].column()?,
            _ => list.column().filter(|column| column.path.len() == 1)?,
        };
        self.is_free(column.field).then_some(())?;
        let rows = self.scope().rows_of(column).ok()?;
        let (lo, hi) = self.range_at(column.field, rows.start)?;
        let mut used = FxHashSet::default();
        let values = self.input.numbers_mut(column.field)[rows].iter_mut();
        let repeats: Vec<_> = values
            .filter(|value| !used.insert(Int::clone(value)))
            .collect();
        let upward = std::iter::successors(Some(plainest(&lo, &hi)), |value| Some(value + 1));
        for (repeat, unused) in repeats
            .into_iter()
            .zip(upward.filter(|v| !used.contains(v)))
        {
            *repeat = unused;
        }
        self.memo.clear();
        Some(())
    }

    /// Replaces a value that has to be in a list by the list's first.
    fn adopt(&mut self, field: FieldId, list: &ColumnRef) -> Option<()> {
        let row = self.scope().row_of(field);
        let first = self.scope().rows_of(list).ok()?.next()?;
        if self.is_free(field) {
            self.set(field, row, self.input.numbers(list.field)[first].clone());
        } else {
            let word = self.input.texts(list.field).get(first)?.clone();
            self.input.texts_mut(field)[row] = word;
        }
        Some(())
    }

    fn is_free(&self, field: FieldId) -> bool {
        let field = &self.spec.fields[field];
        field.role != Role::Length && field.bounds().is_some() && !field.is_derived()
    }

    fn set(&mut self, field: FieldId, row: usize, value: Int) {
        self.input.numbers_mut(field)[row] = value;
        self.memo.clear();
    }

    /// Brings a number, or the sum of a column, to `other + margin` as far as its range allows.
    fn assign(&mut self, side: &Expr, other: &Expr, margin: i64) -> Option<()> {
        let (field, rows, slope) = match side {
            Expr::Call(Function::Sum, of) if let [Expr::Column(column)] = &of[..] => {
                (column.field, self.scope().rows_of(column).ok()?, Int::ONE)
            }
            _ => {
                let (field, slope, _) = side.linear()?;
                let row = self.scope().row_of(field);
                (field, row..row + 1, slope)
            }
        };
        self.is_free(field).then_some(())?;
        let mut missing = self.gap(side, other, margin)?.div_floor(&slope);
        for row in rows.rev() {
            if missing.is_zero() {
                break;
            }
            let (lo, hi) = self.range_at(field, row)?;
            let old = self.input.numbers(field)[row].clone();
            let new = (&old + &missing).clamp(lo, hi);
            missing = missing + &old - &new;
            self.set(field, row, new);
        }
        Some(())
    }

    fn gap(&self, side: &Expr, other: &Expr, margin: i64) -> Option<Int> {
        Some(self.scope().number(other).ok()? + margin - &self.scope().number(side).ok()?)
    }

    /// Brings the count of a letter to `other + margin`, by changing the last letters that can.
    fn respell(&mut self, of: &[Expr], side: &Expr, other: &Expr, margin: i64) -> Option<()> {
        let (field, rows) = match &of[0] {
            Expr::Field(field) => {
                let row = self.scope().row_of(*field);
                (*field, row..row + 1)
            }
            Expr::Column(column) => (column.field, self.scope().rows_of(column).ok()?),
            _ => return None,
        };
        let Expr::Text(counted) = &of[1] else {
            return None;
        };
        let counted: char = counted.parse().ok()?;
        let ranking = &self.spec.fields[field].pattern()?.ranking;
        let filler = ranking.letter(usize::from(ranking.letter(0) == Some(counted)))?;
        let gap = self.gap(side, other, margin)?;
        // Against another count, as of the zeros against the ones, each change moves both sides.
        let is_mutual = matches!(other, Expr::Call(Function::Count, _)) && ranking.len() == 2;
        let mut left = gap.abs().clamped() >> u8::from(is_mutual);
        let (old, new) = if gap.is_negative() {
            (counted, filler)
        } else {
            (filler, counted)
        };
        for text in self.input.texts_mut(field)[rows].iter_mut().rev() {
            let mut letters: Vec<char> = text.chars().collect();
            for letter in letters.iter_mut().rev().filter(|c| **c == old).take(left) {
                (*letter, left) = (new, left - 1);
            }
            *text = letters.into_iter().collect();
        }
        Some(())
    }

    fn range_at(&self, field: FieldId, row: usize) -> Option<(Int, Int)> {
        let mut rows = self.rows.clone();
        let group = self.spec.fields[field].group;
        self.input.locate(self.spec, group, row, &mut rows);
        let scope = Scope::new(self.spec, &self.input, &rows).remembering(&self.memo);
        let range = scope.bounds(self.spec.fields[field].bounds()?);
        range.ok().filter(|(lo, hi)| lo <= hi)
    }

    /// Moves the last value that the condition mentions, towards zero first, until it holds.
    fn nudge(&mut self, test: &Expr) -> Option<()> {
        let (mut last, mut reach) = (None, NUDGE_REACH);
        test.walk(&mut |expr| match expr {
            Expr::Field(field) if self.is_free(*field) => {
                last = last.max(Some((*field, self.scope().row_of(*field))));
            }
            Expr::Call(Function::Sum, of) if let [Expr::Column(column)] = &of[..] => {
                reach = COSTLY_REACH;
                let row = self.scope().rows_of(column).ok().and_then(Iterator::last);
                let row = row.filter(|_| self.is_free(column.field));
                last = last.max(row.map(|row| (column.field, row)));
            }
            Expr::Column(column) if column.indices.is_empty() => reach = COSTLY_REACH,
            Expr::For(..) => reach = COSTLY_REACH,
            _ => {}
        });
        let (field, row) = last?;
        let (lo, hi) = self.range_at(field, row)?;
        let start = self.input.numbers(field)[row].clone();
        let outward = if start.is_negative() { -1 } else { 1 };
        for step in (1..=reach).map(|step| -step).chain(1..=reach) {
            let value = &start + step * outward;
            if lo <= value && value <= hi {
                self.set(field, row, value);
                if self.scope().holds(test) {
                    return Some(());
                }
            }
        }
        None
    }
}

/// The text with as few brackets turned round as it takes to balance them, if their number is even.
fn balanced(text: &str) -> String {
    let kind = |c| "()[]{}".find(c).map(|place| (place / 2, place % 2 == 0));
    let mut left = text.chars().filter_map(kind).count();
    let mut open = Vec::new();
    let turn = |c| {
        let Some((kind, opens)) = kind(c) else {
            return c;
        };
        left -= 1;
        let must_close = !opens || open.len() > left;
        open.pop_if(|_| must_close).unwrap_or_else(|| {
            open.push([')', ']', '}'][kind]);
            ['(', '[', '{'][kind]
        })
    };
    text.chars().map(turn).collect()
}
