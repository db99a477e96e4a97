//! Makes a condition true by changing what was drawn, as little as will do.

mod letters;
mod tally;

use super::draw::{Draw, Drawn, Failure, Prefill};
use super::plan::{Arithmetic, Assignment, Direction, Interval, Remedy, Test};
use crate::spec::Input;
use crate::spec::check::Rule;
use crate::spec::eval::{Value, in_order};
use crate::spec::input::Column;
use crate::spec::int::Int;
use crate::spec::model::{Expr, FieldId, GroupId};
use crate::spec::read::parse_number;

/// How often the conditions that stand together are mended, or their subject drawn again.
const ROUNDS: usize = 8;

impl Draw<'_> {
    /// One remedy may undo another, so all the tests are repeated after each.
    pub(super) fn meet(&mut self, tests: &[Test], subject: Option<FieldId>) -> Drawn {
        let subject = subject.filter(|&field| self.prefills[field] != Prefill::Fixed);
        let (retries, start) = (self.retries, self.work);
        let mut last_mended = None;
        for round in 1.. {
            let Some(failed) = tests.iter().position(|test| !self.passes(test)) else {
                break;
            };
            let test = &tests[failed];
            let failure = Failure::Broken(Rule::Condition(test.condition));
            if round > ROUNDS + 2 * tests.len()
                || round > 2 * tests.len() + 1 && self.work - start > 100_000
            {
                return Err(failure);
            }
            // A remedy that did not help is tried again only if there is nothing to draw instead.
            let is_mended = (last_mended != Some(failed) || subject.is_none())
                && test
                    .remedy
                    .as_ref()
                    .is_some_and(|remedy| self.mend(remedy).is_some());
            // Only a remedy for whole columns can change what the memo has seen.
            if subject.is_none() {
                self.memo.clear();
            }
            last_mended = is_mended.then_some(failed);
            if !is_mended || subject.is_some_and(|field| !self.scope().allows(field)) {
                let field = subject.ok_or(failure)?;
                self.retries = retries + round;
                if self.spec.fields[field].pattern().is_some() {
                    self.text(field)?
                } else {
                    self.number(field)?
                }
                last_mended = None;
            }
        }
        self.retries = retries;
        Ok(())
    }

    fn passes(&mut self, test: &Test) -> bool {
        let holds = self.scope().holds(&test.expr);
        self.work += self.memo.steps.take();
        if test.remedy.is_none() {
            self.trials[test.condition].record(holds);
        }
        holds
    }

    /// `None` if it could change nothing.
    fn mend(&mut self, remedy: &Remedy) -> Option<()> {
        self.work += 1;
        match remedy {
            Remedy::SortRows {
                group,
                keys,
                direction,
            } => self.sort_rows(*group, keys, *direction),
            Remedy::SortTree(values) => {
                let rows = self.scope().rows_of(values).ok()?;
                let nodes = in_order(
                    &self.input.numbers(self.spec.tree_places(values.field)?)[rows.clone()],
                );
                let values = &mut self.input.numbers_mut(values.field)[rows];
                let mut sorted = values.to_vec();
                sorted.sort_unstable();
                nodes
                    .into_iter()
                    .zip(sorted)
                    .for_each(|(node, value)| values[node] = value);
                Some(())
            }
            Remedy::Scatter(column) => {
                let rows = self.scope().rows_of(column).ok()?;
                let values = self.distinct_numbers(column.field, rows.len())?;
                self.input.numbers_mut(column.field)[rows].clone_from_slice(&values);
                Some(())
            }
            Remedy::Tally(tally) => self.elsewhere(|draw| draw.shift_total(tally)),
            Remedy::Assign(assignment) => self.elsewhere(|draw| draw.assign(assignment)),
            Remedy::Letters(field, spelling) => self.respell(*field, *spelling),
            Remedy::Number(field, _) | Remedy::Borrow(field, _)
                if self.prefills[*field] == Prefill::Fixed =>
            {
                None
            }
            Remedy::Number(field, arithmetic) => self.mend_number(*field, arithmetic),
            Remedy::Borrow(field, source) => self.borrow(*field, source),
        }
    }

    /// Runs a remedy that visits other rows, and comes back.
    fn elsewhere(&mut self, remedy: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let rows = self.rows.clone();
        let outcome = remedy(self);
        self.rows = rows;
        outcome
    }

    /// Makes `row` the current row of the path's last group, and sets those around it to match.
    fn visit(&mut self, path: &[GroupId], mut row: usize) {
        for (depth, &group) in path.iter().enumerate().rev() {
            self.rows[group] = row;
            if depth > 0 {
                row = self.input.ends[group].partition_point(|&end| end <= row);
            }
        }
    }

    fn assign(
        &mut self,
        Assignment {
            cell,
            letter,
            value,
        }: &Assignment,
    ) -> Option<()> {
        let field = cell.field;
        let value = value
            .as_ref()
            .map(|value| self.scope().value(value).map(Value::into_owned))
            .transpose()
            .ok()?;
        let letter = letter
            .as_ref()
            .map(|index| self.scope().number(index))
            .transpose()
            .ok()?;
        if !cell.path.is_empty() {
            let row = self.scope().rows_of(cell).ok()?.start;
            self.visit(&cell.path, row);
        }
        let old = self
            .scope()
            .cell(field, self.scope().row_of(field))
            .into_owned();
        match (letter, value) {
            (Some(index), value) => {
                let alphabet = &self.spec.fields[field].pattern()?.alphabet;
                let mut letters = self.letters(field);
                let any = alphabet.nth(self.random.below(alphabet.len()));
                *letters.get_mut(index.clamped().checked_sub(1)?)? =
                    value.map_or(Some(any), |value| value.as_text().chars().next())?;
                self.put_text(field, letters.into_iter().collect());
            }
            (None, Some(value)) => self.put(field, value),
            (None, None) => {
                let (lo, hi) = self.range(field).ok()?;
                let any = self.random.between(&lo, &hi);
                self.put_number(field, any);
            }
        }
        if !self.scope().allows(field)
            || !cell.path.is_empty() && !self.row_is_valid(self.spec.fields[field].group)
        {
            self.put(field, old);
        }
        Some(())
    }

    fn sort_rows(&mut self, group: GroupId, keys: &[Expr], direction: Direction) -> Option<()> {
        let rows = self
            .input
            .rows(group, self.rows[self.spec.groups[group].parent]);
        let lists = keys
            .iter()
            .map(|key| self.scope().value(key).ok())
            .collect::<Option<Vec<_>>>()?;
        let keys: Vec<_> = lists.iter().map(Value::keys).collect();
        if keys.iter().any(|key| key.len() != rows.len()) {
            return None;
        }
        let mut order: Vec<usize> = (0..rows.len()).collect();
        match &keys[..] {
            [key] => order.sort_by_cached_key(|&row| key[row].clone()),
            _ => order.sort_by(|&a, &b| {
                keys.iter()
                    .map(|key| &key[a])
                    .cmp(keys.iter().map(|key| &key[b]))
            }),
        }
        if direction == Direction::Down {
            order.reverse();
        }
        if self.spec.children(group).next().is_none() {
            for &field in &self.spec.groups[group].fields {
                match &mut self.input.columns[field] {
                    Column::Numbers(values) => reorder(&mut values[rows.clone()], &order),
                    Column::Texts(values) => reorder(&mut values[rows.clone()], &order),
                }
            }
            return Some(());
        }
        let mut unsorted = Input::empty(self.spec);
        unsorted.append_rows(self.spec, group, &self.input, rows.clone());
        self.input.truncate(self.spec, group, rows.start);
        order.into_iter().for_each(|row| {
            self.input
                .append_rows(self.spec, group, &unsorted, row..row + 1)
        });
        Some(())
    }

    fn mend_number(&mut self, field: FieldId, arithmetic: &Arithmetic) -> Option<()> {
        let (lo, hi) = self.range(field).ok()?;
        let value = self.input.numbers(field)[self.scope().row_of(field)].clone();
        let demands = &self.plan.fields[field].demands;
        let fits = |draw: &Self, value: &Int| {
            lo <= *value && *value <= hi && draw.obstacle(demands, Interval::of(value)).is_none()
        };
        let mended = match arithmetic {
            Arithmetic::Residue { modulus, remainder } => {
                let modulus = self
                    .scope()
                    .number(modulus)
                    .ok()
                    .filter(|modulus| !modulus.is_zero())?
                    .abs();
                let below =
                    &value - &(&value - &self.scope().number(remainder).ok()?).mod_floor(&modulus);
                [&below + &modulus, below]
                    .into_iter()
                    .rfind(|value| fits(self, value))?
            }
            Arithmetic::Divisor(whole) => {
                let whole = self.scope().number(whole).ok()?;
                let factor = (1..200)
                    .map(|step| whole.gcd(&(&value + step)))
                    .max()?
                    .max(Int::ONE);
                let mut divisors = [
                    whole.gcd(&value),
                    whole.div_floor(&factor),
                    factor,
                    whole.abs(),
                ];
                self.random.shuffle(&mut divisors);
                divisors.into_iter().find(|value| fits(self, value))?
            }
            Arithmetic::Prime => {
                // Gaps between primes stay well below the square of their length in bits.
                let gap = (value.bits() as i64).pow(2).clamp(4, 3000);
                let nearby = (1..gap)
                    .map(|step| &value - step)
                    .chain((1..gap).map(|step| &value + step));
                self.work += value.bits() as usize;
                nearby.into_iter().find(|value| {
                    lo <= *value
                        && *value <= hi
                        && self.scope().is_prime(value)
                        && fits(self, value)
                })?
            }
            Arithmetic::Digits { digits, wanted } => {
                let old = value.to_string();
                (0..ROUNDS).find_map(|_| {
                    let mut text = old.clone();
                    if *wanted {
                        let start = self
                            .random
                            .below((text.len() + 1).saturating_sub(digits.len()));
                        text.replace_range(start..text.len().min(start + digits.len()), digits);
                    } else {
                        let other = self.random.below(10).to_string();
                        text = text.replace(digits, &other.repeat(digits.len()));
                    }
                    parse_number(&text, 0)
                        .ok()
                        .filter(|value| fits(self, value))
                })?
            }
        };
        self.put_number(field, mended);
        Some(())
    }

    fn borrow(&mut self, field: FieldId, source: &Expr) -> Option<()> {
        let place = self.random.bits() as usize;
        let scope = self.scope();
        let taken = match source {
            Expr::Column(column) if column.path.len() > column.indices.len() => {
                let rows = scope.rows_of(column).ok().filter(|rows| !rows.is_empty())?;
                scope
                    .cell(column.field, rows.start + place % rows.len())
                    .into_owned()
            }
            _ => match scope.value(source).ok()? {
                Value::Text { text, .. } => {
                    let own = self.input.texts(field)[scope.row_of(field)].chars().count();
                    let start = place % (text.chars().count().saturating_sub(own) + 1);
                    Value::text(text.chars().skip(start).take(own).collect::<String>())
                }
                list => list.get(place % list.len().max(1))?.into_owned(),
            },
        };
        if taken.is_list() {
            return None;
        }
        self.put(field, taken);
        Some(())
    }
}

fn reorder<T: Default>(values: &mut [T], order: &[usize]) {
    let sorted: Vec<T> = order
        .iter()
        .map(|&row| std::mem::take(&mut values[row]))
        .collect();
    values
        .iter_mut()
        .zip(sorted)
        .for_each(|(value, new)| *value = new);
}
