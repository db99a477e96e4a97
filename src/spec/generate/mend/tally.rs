//! Moves a sum or a count to where its condition wants it.

use crate::spec::eval::Value;
use crate::spec::generate::draw::Draw;
use crate::spec::generate::plan::{Counted, Tally};
use crate::spec::int::Int;
use crate::spec::model::{Expr, FieldId, GroupId, Item, Operator};

/// How many rows may refuse to change before any has, until the rest are taken to refuse too.
const MOST_REFUSALS: usize = 5000;

impl Draw<'_> {
    pub(super) fn shift_total(&mut self, tally: &Tally) -> Option<()> {
        let anchor = tally
            .path
            .first()
            .map_or(self.spec.fields[tally.field].group, |&outermost| {
                self.spec.groups[outermost].parent
            });
        let rows = self.scope().rows_along(self.rows[anchor], &tally.path);
        let limit = self.scope().number(&tally.limit).ok()?;
        let word: String = match &tally.counted {
            Counted::Word(word) => self.scope().value(word).ok()?.as_text().to_owned(),
            _ => String::new(),
        };
        let mut parts = Vec::with_capacity(rows.len());
        for row in rows.clone() {
            self.visit(&tally.path, row);
            parts.push(self.part(tally, &word)?);
        }
        self.work += rows.len();
        let total = parts
            .iter()
            .fold(Int::ZERO, |total, part| total + &part.value);
        let nearest = match tally.operator {
            _ if let Some(modulus) = &tally.modulus => {
                let modulus = self
                    .scope()
                    .number(modulus)
                    .ok()
                    .filter(|modulus| *modulus > Int::ZERO)?;
                let below = &total - &(&total - &limit).mod_floor(&modulus);
                let least = parts
                    .iter()
                    .fold(Int::ZERO, |least, part| least + &part.least);
                if below < least {
                    below + &modulus
                } else {
                    below
                }
            }
            Operator::Less => limit - 1,
            Operator::Greater | Operator::NotEqual => limit + 1,
            _ => limit,
        };
        let rises = nearest > total;
        let room = |part: &Part| {
            if rises {
                &part.most - &part.value
            } else {
                &part.value - &part.least
            }
        };
        let all_room = parts.iter().fold(Int::ZERO, |all, part| all + &room(part));
        let mut missing = (nearest - &total).abs();
        if missing > all_room {
            return None;
        }
        // Otherwise every mended input would sit exactly at an upper limit.
        if !rises
            && tally.operator != Operator::Equal
            && self.shape.is_none()
            && self.random.one_in(2)
        {
            missing = self.random.between(&missing, &all_room);
        }
        // Spreading the change in proportion keeps the values' shape; heaping it makes a few stand out.
        let (wanted, heaps) = (
            missing.clone(),
            self.shape.is_none() && self.random.one_in(4),
        );
        let order = self.random.order(parts.len());
        let mut tried = 0;
        for pass in usize::from(heaps) * 2..3 {
            for &index in &order {
                let room = room(&parts[index]).min(missing.clone());
                let step = match pass {
                    _ if room <= Int::ZERO => continue,
                    0 => (&room * &wanted).div_floor(&all_room),
                    1 => Int::ONE,
                    _ => room,
                };
                if !step.is_zero() {
                    self.visit(&tally.path, rows.start + index);
                    let moved = self.shift_part(tally, &word, if rises { step } else { -&step })?;
                    missing = missing - &(&moved.value - &parts[index].value).abs();
                    parts[index] = moved;
                    tried += 1;
                    if tried == MOST_REFUSALS && missing == wanted {
                        return None;
                    }
                }
            }
        }
        Some(())
    }

    fn part(&self, tally: &Tally, word: &str) -> Option<Part> {
        let row = self.scope().row_of(tally.field);
        Some(match &tally.counted {
            Counted::Values => {
                let (least, most) = self.range(tally.field).ok()?;
                Part {
                    value: self.input.numbers(tally.field)[row].clone(),
                    least,
                    most,
                }
            }
            Counted::Word(_) => {
                let text = &self.input.texts(tally.field)[row];
                let most = text.chars().count().checked_div(word.chars().count())?;
                Part {
                    value: text.matches(word).count().into(),
                    least: Int::ZERO,
                    most: most.into(),
                }
            }
            Counted::Rows(test) => Part {
                value: self.scope().holds(test).into(),
                least: Int::ZERO,
                most: Int::ONE,
            },
        })
    }

    /// Tries to change the current row's part by `step`, and leaves it be if the row would break.
    fn shift_part(&mut self, tally: &Tally, word: &str, step: Int) -> Option<Part> {
        let field = tally.field;
        let old = self
            .scope()
            .cell(field, self.scope().row_of(field))
            .into_owned();
        match &tally.counted {
            Counted::Values => self.put_number(field, old.as_number() + &step),
            Counted::Word(_) => self.change_occurrences(
                field,
                &word.chars().collect::<Vec<_>>(),
                step.abs().clamped(),
                !step.is_negative(),
            )?,
            Counted::Rows(test) => {
                if !self.flip(field, test, !step.is_negative()) {
                    self.put(field, old.clone());
                }
            }
        }
        // A single text's other conditions are mended in their turn.
        if !self.scope().allows(field)
            || !tally.path.is_empty() && !self.row_is_valid(self.spec.fields[field].group)
        {
            self.put(field, old);
        }
        self.part(tally, word)
    }

    /// Looks for a value that makes `test` come out as `wanted`: among those it names, then at random.
    fn flip(&mut self, field: FieldId, test: &Expr, wanted: bool) -> bool {
        let mut named = Vec::new();
        test.walk(&mut |part| {
            if let Expr::Binary(_, left, right) = part {
                let others = [left, right]
                    .into_iter()
                    .filter(|side| !side.fields().contains(&field));
                named.extend(
                    others.filter_map(|side| self.scope().value(side).ok().map(Value::into_owned)),
                );
            }
        });
        let range = self.range(field).ok();
        (0..12).any(|round| {
            let target = named
                .get(self.random.below(named.len()))
                .filter(|_| round % 2 == 1);
            match (&range, target) {
                (Some((lo, hi)), Some(Value::Number(target))) => {
                    let nudge = if round == 1 {
                        0
                    } else {
                        self.random.pick(&[-1, 1])
                    };
                    self.put_number(field, (target + nudge).clamp(lo.clone(), hi.clone()));
                }
                (Some((lo, hi)), _) => {
                    let value = self.random.between(lo, hi);
                    self.put_number(field, value);
                }
                (None, Some(text @ Value::Text { .. }))
                    if self.spec.fields[field].pattern().is_some() =>
                {
                    self.put(field, text.clone())
                }
                (None, _) => {
                    return self.spec.fields[field].pattern().is_some()
                        && self.text(field).is_ok()
                        && self.scope().holds(test) == wanted;
                }
            }
            self.scope().holds(test) == wanted
        })
    }

    pub(super) fn row_is_valid(&self, group: GroupId) -> bool {
        self.spec.groups[group].body.iter().all(|item| match item {
            Item::Field(field) => self.scope().allows(*field),
            Item::Where(condition) => self.scope().holds(&self.spec.conditions[*condition].test),
            _ => true,
        })
    }

    pub(super) fn put(&mut self, field: FieldId, value: Value) {
        match value {
            Value::Number(number) => self.put_number(field, number),
            text => self.put_text(field, text.as_text().to_owned()),
        }
    }
}

/// What one row adds to the total, and what it could.
struct Part {
    value: Int,
    least: Int,
    most: Int,
}
