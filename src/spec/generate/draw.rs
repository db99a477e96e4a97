//! Draws an input from front to back, and draws a row again when it cannot be completed.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::accounts::Account;
use super::plan::{Plan, Step};
use super::random::Random;
use super::shape::{Look, Shape};
use super::values::{Mood, Style};
use crate::spec::check::Rule;
use crate::spec::dimension::FieldCaps;
use crate::spec::eval::{Memo, Scope};
use crate::spec::int::Int;
use crate::spec::limits::MAX_VALUES;
use crate::spec::model::*;
use crate::spec::{Input, Spec};

/// The effort that one attempt may spend, and how much more for each value that it has kept.
pub(super) const PATIENCE: usize = 150_000;
const PATIENCE_PER_VALUE: usize = 100;
/// How many values one attempt may draw in vain, however many it has kept.
const MOST_WASTE: usize = 3_000_000;

/// Why a row could not be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Broken(Rule),
    TooLarge(Span),
}

pub(super) type Drawn<T = ()> = Result<T, Failure>;

/// A key, and the hashes of the rows so far.
type SeenKeys<'a> = (&'a (Vec<FieldId>, ConditionId), FxHashSet<u64>);

/// How a condition has fared.
#[derive(Clone, Copy, Default)]
pub(super) struct Trials {
    pub tested: usize,
    pub passed: usize,
}

impl Trials {
    pub fn record(&mut self, passed: bool) {
        self.tested += 1;
        self.passed += usize::from(passed);
    }
}

/// What was put into a field's column ahead of the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prefill {
    Nothing,
    /// First tries, which a row may replace.
    Suggested,
    /// Part of a graph or of distinct keys. A row that fails can only trade places with a later one.
    Fixed,
}

pub(super) struct Draw<'a> {
    pub spec: &'a Spec,
    pub plan: &'a Plan,
    pub caps: FieldCaps<'a>,
    /// Set for a largest input.
    pub shape: Option<Shape>,
    pub random: Random,
    pub input: Input,
    pub rows: Vec<usize>,
    pub memo: Memo,
    pub mood: Mood,
    pub styles: Vec<Option<Style>>,
    pub prefills: Vec<Prefill>,
    pub accounts: Vec<Account>,
    pub trials: Vec<Trials>,
    /// How often the current row or value has been tried already.
    pub retries: usize,
    /// How many times lengths are halved, because long inputs failed.
    pub halvings: u32,
    /// How many values this attempt has drawn, and how many of them in vain.
    pub work: usize,
    waste: usize,
    /// How many estimates it has evaluated.
    pub forecasts: Cell<usize>,
}

impl<'a> Draw<'a> {
    pub fn new(spec: &'a Spec, seed: u64, caps: FieldCaps<'a>, shape: Option<Shape>) -> Draw<'a> {
        let plan = spec.plan();
        Draw {
            spec,
            plan,
            caps,
            shape,
            random: Random::new(seed),
            input: Input {
                columns: Vec::new(),
                ends: Vec::new(),
            },
            rows: vec![0; spec.groups.len()],
            // A search would rather go without an input than wait long for its check.
            memo: Memo::new(!caps.each.is_empty()),
            mood: Mood::default(),
            styles: vec![None; spec.fields.len()],
            prefills: vec![Prefill::Nothing; spec.fields.len()],
            accounts: vec![Account::default(); plan.quota_count],
            trials: vec![Trials::default(); spec.conditions.len()],
            retries: 0,
            halvings: 0,
            work: 0,
            waste: 0,
            forecasts: Cell::new(0),
        }
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope::new(self.spec, &self.input, &self.rows).remembering(&self.memo)
    }

    pub fn look(&self) -> Option<Look> {
        self.shape.map(|shape| shape.look)
    }

    /// The current row's place among those of its list or block, and how many those are.
    pub fn place(&self, mut group: GroupId) -> (usize, usize) {
        while self.spec.groups[group].kind == GroupKind::Arm {
            group = self.spec.groups[group].parent;
        }
        let rows = self
            .input
            .rows(group, self.rows[self.spec.groups[group].parent]);
        (self.rows[group] - rows.start, rows.len())
    }

    /// One try at a whole input. Whatever it returns has been checked.
    pub fn attempt(&mut self) -> Drawn<Input> {
        self.input = Input::empty(self.spec);
        self.memo = Memo::new(self.memo.is_hurried);
        self.styles.fill(None);
        self.mood = Mood::new(&mut self.random, self.shape);
        (self.work, self.waste, self.retries) = (0, 0, 0);
        self.forecasts.set(0);
        let drawn = self.fill(ROOT, 0, 1);
        self.work += self.memo.steps.take();
        drawn?;
        self.memo.clear();
        let checked = self.spec.check_with(&self.input, &self.memo);
        let Err(violation) = checked else {
            self.trials
                .iter_mut()
                .for_each(|trials| trials.record(true));
            return Ok(std::mem::replace(
                &mut self.input,
                Input {
                    columns: Vec::new(),
                    ends: Vec::new(),
                },
            ));
        };
        self.work += 1 + self.memo.steps.get();
        if let Rule::Condition(condition) = violation.rule {
            self.trials[condition].record(false);
        }
        Err(Failure::Broken(violation.rule))
    }

    /// The time that this attempt has taken, in values drawn. Counting keeps a seed repeatable.
    pub fn effort(&self) -> usize {
        self.work + self.forecasts.get() / 2 + self.memo.toil.get()
    }

    fn is_stuck(&self) -> bool {
        self.waste > MOST_WASTE
            || self.effort() > PATIENCE + PATIENCE_PER_VALUE * (self.work - self.waste)
    }

    /// A condition that is only filtered by is met more often by short inputs.
    pub fn back_off(&mut self, attempt: usize, effort: usize) {
        if attempt >= 1 {
            self.shape = self.shape.map(Shape::at_random);
        }
        // Values at the top of their ranges may be what fails, whatever the lengths.
        if attempt >= 40 || effort > 15 * PATIENCE {
            self.shape = None;
        }
        if attempt < 3 || attempt < 12 && effort < 6 * PATIENCE {
            return;
        }
        self.halvings = match self.work {
            1000.. => self.halvings + 1,
            _ if attempt < 30 => self.halvings + (attempt % 2) as u32,
            _ => self.random.within(
                self.halvings.saturating_sub(2) as usize,
                self.halvings as usize + 1,
            ) as u32,
        }
        .min(40);
    }

    fn group(&mut self, id: GroupId) -> Drawn {
        let group = &self.spec.groups[id];
        let (lo, hi) = self
            .scope()
            .repetitions(&group.count)
            .ok_or(Failure::Broken(Rule::Count(id)))?;
        let count = if lo == hi {
            lo
        } else {
            let dimension = self.spec.fields.len() + id;
            self.choose_length(dimension, &self.plan.groups[id].demands, lo, hi)?
        };
        if count.saturating_add(self.work - self.waste) > MAX_VALUES * 4 || count > MAX_VALUES {
            return Err(Failure::TooLarge(group.span));
        }
        if self.mood.restyles {
            group
                .fields
                .iter()
                .for_each(|&field| self.styles[field] = None);
        }
        self.add_rows(id, count)
    }

    fn add_rows(&mut self, group: GroupId, count: usize) -> Drawn {
        let first = self.input.row_count(group);
        self.input.ends[group].push(first + count);
        if count == 0 {
            Ok(())
        } else {
            self.fill(group, first, count)
        }
    }

    fn fill(&mut self, group: GroupId, first: usize, count: usize) -> Drawn {
        self.rows[group] = first;
        let retries = self.retries;
        let allowances = self.open_accounts(group, count);
        let outcome = self.prefill(group, count).and_then(|met| {
            let plan = &self.plan.groups[group];
            let keys = plan.keys.iter().enumerate().filter(|(index, _)| met != Some(*index));
            let mut seen: Vec<_> = keys.map(|(_, key)| (key, FxHashSet::default())).collect();
            let is_done = |step: &Step| {
                matches!(*step, Step::Number(field) if self.prefills[field] != Prefill::Nothing && self.plan.fields[field].demands.is_empty())
            };
            if seen.is_empty() && plan.steps.iter().all(is_done) {
                self.charge(&allowances, count);
                return Ok(());
            }
            (0..count).try_for_each(|index| {
                self.rows[group] = first + index;
                self.allot(&allowances, count - index);
                self.row(group, index, count, &mut seen)?;
                self.charge(&allowances, 1);
                Ok(())
            })
        });
        self.close_accounts(&allowances);
        self.retries = retries;
        outcome
    }

    fn row(&mut self, group: GroupId, index: usize, count: usize, seen: &mut [SeenKeys]) -> Drawn {
        // A first row that keeps failing points to an earlier value; a late one is worth saving.
        let patience = if group == ROOT || self.spec.groups[group].kind == GroupKind::Arm {
            1
        } else {
            (10 + 20 * index).min(3000)
        };
        let is_watched = self.accounts.iter().any(|account| account.window.is_some());
        let (accounts, start) = (is_watched.then(|| self.accounts.clone()), self.work);
        for retries in 0.. {
            self.retries = retries;
            let (work, waste) = (self.work, self.waste);
            let outcome = self.plan.groups[group]
                .steps
                .iter()
                .try_for_each(|step| self.step(step))
                .and_then(|()| self.claim_keys(group, seen));
            let is_heavy = retries > 1 && self.work - start > PATIENCE;
            if outcome.is_ok() || retries + 1 >= patience || is_heavy || self.is_stuck() {
                return outcome;
            }
            self.work += 1;
            self.waste = waste + self.work - work;
            if let Some(accounts) = &accounts {
                self.accounts.copy_from_slice(accounts);
            }
            self.undo_row(group, count - index);
        }
        unreachable!("patience runs out")
    }

    fn undo_row(&mut self, group: GroupId, rows_left: usize) {
        let row = self.rows[group];
        for child in self.spec.children(group) {
            self.input.ends[child].truncate(row);
            self.input
                .truncate(self.spec, child, self.input.row_count(child));
        }
        for (id, field) in self.spec.fields.iter().enumerate() {
            if field.group != group && self.spec.is_within(field.group, group) {
                self.memo.forget(id);
                self.styles[id] = None;
            }
        }
        let other = row + self.random.below(rows_left);
        for &field in self.spec.groups[group]
            .fields
            .iter()
            .filter(|&&field| self.prefills[field] == Prefill::Fixed)
        {
            self.input.numbers_mut(field).swap(row, other);
        }
    }

    /// Rows are told apart by a hash. A collision only costs a retry.
    fn claim_keys(&self, group: GroupId, seen: &mut [SeenKeys]) -> Drawn {
        let hash = |fields: &[FieldId]| {
            let mut hasher = FxHasher::default();
            for &field in fields {
                let path = self.spec.path(group, self.spec.fields[field].group);
                let rows = self.scope().rows_along(self.rows[group], &path);
                (
                    self.input.numbers(field).get(rows.clone()),
                    self.input.texts(field).get(rows),
                )
                    .hash(&mut hasher);
            }
            hasher.finish()
        };
        if let Some(((_, condition), _)) = seen
            .iter()
            .find(|((fields, _), hashes)| hashes.contains(&hash(fields)))
        {
            return Err(Failure::Broken(Rule::Condition(*condition)));
        }
        for ((fields, _), hashes) in seen {
            hashes.insert(hash(fields));
        }
        Ok(())
    }

    fn step(&mut self, step: &'a Step) -> Drawn {
        match step {
            Step::Number(field) => self.number(*field),
            Step::Text(field) => self.text(*field),
            Step::Rows(group) => self.group(*group),
            Step::OneOf(arms) => {
                let taken = self.pick_arm(arms);
                arms.iter()
                    .try_for_each(|&arm| self.add_rows(arm, usize::from(arm == taken)))
            }
            Step::Check { tests, subject } => self.meet(tests, *subject),
        }
    }

    /// Sets the field's value in the current row.
    pub fn put_number(&mut self, field: FieldId, value: Int) {
        let row = self.scope().row_of(field);
        self.work += 1 + value.bits() as usize / 64;
        put(self.input.numbers_mut(field), row, value);
    }

    pub fn put_text(&mut self, field: FieldId, text: String) {
        let row = self.scope().row_of(field);
        self.work += 1 + text.len() / 4;
        put(self.input.texts_mut(field), row, text);
    }
}

fn put<T>(column: &mut Vec<T>, row: usize, value: T) {
    match column.get_mut(row) {
        Some(old) => *old = value,
        None => column.push(value),
    }
}
