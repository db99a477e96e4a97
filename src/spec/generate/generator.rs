//! One try at an input: draws it from front to back, and a row again when it cannot be completed.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashSet, FxHasher};

use super::attempts::{Effort, Settings, Trials};
use super::lookahead::Lookahead;
use super::plan::{Plan, Step};
use super::prefill::{Prefill, Prefiller};
use super::quotas::{Accounts, BUDGET};
use super::shape::Preset;
use super::values::{Style, related_text, spell, tree_place};
use super::weakness::Shortfall;
use super::{Drawn, Failure};
use crate::spec::analysis::{Direction, Editor, Goal, Key, Manner, Quantity, Test};
use crate::spec::check::Rule;
use crate::spec::eval::Value;
use crate::spec::int::Int;
use crate::spec::limits::MAX_VALUES;
use crate::spec::model::*;
use crate::spec::partial::PartialInput;
use crate::spec::random::Random;
use crate::spec::{Input, Spec};

/// How often the tests that stand together are repaired, or their subject drawn again.
const MOST_ROUNDS: usize = 8;

/// A key, and the hashes of the rows so far.
type SeenKeys<'a> = (&'a Key, FxHashSet<u64>);

pub struct Generator<'a> {
    spec: &'a Spec,
    plan: &'a Plan,
    settings: Settings<'a>,
    random: &'a mut Random,
    trials: &'a mut [Trials],
    shortfall: &'a mut Shortfall,
    partial: PartialInput<'a>,
    style: Style,
    prefills: Vec<Prefill>,
    accounts: Accounts,
    effort: Effort,
}

impl<'a> Generator<'a> {
    /// Whatever input it returns has been checked.
    pub fn run(
        spec: &'a Spec,
        settings: Settings<'a>,
        random: &'a mut Random,
        (trials, shortfall): (&'a mut [Trials], &'a mut Shortfall),
    ) -> (Drawn<Input>, Effort) {
        let mut generator = Generator {
            spec,
            plan: spec.plan(),
            settings,
            style: Style::new(spec.fields.len(), settings.shape, random),
            random,
            trials,
            shortfall,
            partial: PartialInput::new(spec),
            prefills: vec![Prefill::Nothing; spec.fields.len()],
            accounts: Accounts::new(&spec.plan().totals),
            effort: Effort::default(),
        };
        let drawn = generator.fill(ROOT, 0, 1);
        let mut effort = generator.effort();
        let Generator {
            partial, trials, ..
        } = generator;
        let checked = drawn.and_then(|()| {
            spec.check(&partial.input).map_err(|violation| {
                effort.steps += violation.cursor.steps.taken();
                if let Rule::Condition(condition) = violation.rule {
                    trials[condition].record(false);
                }
                Failure::Broken(violation.rule).at(&violation.cursor)
            })
        });
        let checked = checked.map_err(|failure| failure.at(&partial.cursor));
        let checked = checked.and_then(|()| {
            spec.misread_part(&partial.input)
                .map_or(Ok(()), |it| Err(Failure::Misread(it)))
        });
        (checked.map(|()| partial.input), effort)
    }

    fn effort(&self) -> Effort {
        let steps = self.partial.cursor.steps.taken();
        Effort {
            steps,
            ..self.effort
        }
    }

    fn lookahead(&self, choice: Quantity) -> Lookahead<'_> {
        lookahead(&self.partial, self.settings, &self.accounts, choice)
    }

    fn group(&mut self, id: GroupId) -> Drawn {
        let group = &self.spec.groups[id];
        let count = match self.partial.scope().repetitions(&group.count) {
            Some((lo, hi)) if lo == hi => lo,
            Some((lo, hi)) => self.length(Quantity::Rows(id), lo, hi)?,
            None => return Err(Failure::Broken(Rule::Count(id))),
        };
        if count > MAX_VALUES {
            return Err(Failure::TooLarge(group.span));
        }
        if self.style.restyles {
            group
                .fields
                .iter()
                .for_each(|&field| self.style.forget(field));
        }
        self.add_rows(id, count)?;
        let stays_sorted = self.style.preset == Some(Preset::Sorted);
        if !self.spec.analysis().groups[id].rules_if_sorted.is_empty() && !stays_sorted {
            let first = self.partial.input.row_count(id) - count;
            self.partial
                .input
                .reorder(self.spec, id, first, &self.random.order(count));
            self.partial.cursor.memo.forget(0);
        }
        Ok(())
    }

    fn add_rows(&mut self, group: GroupId, count: usize) -> Drawn {
        let first = self.partial.input.row_count(group);
        self.partial.input.ends[group].push(first + count);
        if count == 0 {
            Ok(())
        } else {
            self.fill(group, first, count)
        }
    }

    fn fill(&mut self, group: GroupId, first: usize, count: usize) -> Drawn {
        let (plan, retries, caps) = (self.plan, self.style.retries, self.settings.caps);
        self.partial.cursor.rows[group] = first;
        let allowances =
            (self.accounts).open(&plan.totals, (self.partial.scope(), caps), (group, count))?;
        let outcome = self.prefill(group, count).and_then(|met| {
            let keys = self.spec.analysis().groups[group].keys.iter().enumerate();
            let keys = keys.filter(|(index, _)| met != Some(*index));
            let mut seen: Vec<_> = keys.map(|(_, key)| (key, FxHashSet::default())).collect();
            let is_done = |step: &Step| {
                matches!(*step, Step::Field(field) if self.prefills[field] != Prefill::Nothing && plan.fields[field].demands.is_empty())
            };
            if seen.is_empty() && plan.groups[group].steps.iter().all(is_done) {
                self.accounts.charge(&allowances, self.partial.scope(), count);
                return Ok(());
            }
            (0..count).try_for_each(|index| {
                self.partial.cursor.rows[group] = first + index;
                let is_even = self.style.preset.is_some();
                self.accounts.allot(&allowances, count - index, is_even, self.random);
                self.row(group, index, count, &mut seen)?;
                self.accounts.charge(&allowances, self.partial.scope(), 1);
                // No row around this one is ever drawn again.
                if self.spec.groups[group].parent == ROOT {
                    self.partial.cursor.state.forget_history();
                }
                Ok(())
            })
        });
        self.accounts.close(&allowances);
        self.style.retries = retries;
        outcome
    }

    fn prefill(&mut self, group: GroupId, count: usize) -> Drawn<Option<usize>> {
        // The rows around may be being drawn again, but these values are new.
        if count > 1 {
            self.style.retries = 0;
        }
        let mut prefiller = Prefiller {
            partial: &mut self.partial,
            caps: self.settings.caps,
            style: &mut self.style,
            random: self.random,
            prefills: &mut self.prefills,
        };
        let met = prefiller.fill(group, count)?;
        let fields = self.spec.groups[group].fields.iter();
        self.effort.drawn += count
            * fields
                .filter(|&&it| self.prefills[it] != Prefill::Nothing)
                .count();
        Ok(met)
    }

    fn row(&mut self, group: GroupId, index: usize, count: usize, seen: &mut [SeenKeys]) -> Drawn {
        // A first row that keeps failing points to an earlier value; a late one is worth saving.
        let is_single = group == ROOT || self.spec.is_arm(group);
        let most_tries = if is_single {
            1
        } else {
            (10 + 20 * index).min(3000)
        };
        let accounts = (!self.accounts.is_idle()).then(|| self.accounts.clone());
        let (start, mark, mut tries) = (self.effort(), self.partial.cursor.state.mark(), 0);
        let lengths = *self.shortfall;
        loop {
            self.style.retries = tries;
            let mut steps = self.plan.groups[group].steps.iter();
            let outcome = (steps.try_for_each(|step| self.step(group, step)))
                .and_then(|()| self.claim_keys(group, seen));
            tries += 1;
            match outcome {
                Err(failure) if tries < most_tries => self.shortfall.go_back(lengths, failure),
                _ => return outcome,
            }
            self.effort = self.effort().wasted_since(start);
            if self.effort.is_stuck(start, tries) || self.partial.cursor.steps.is_spent() {
                return outcome;
            }
            if let Some(accounts) = &accounts {
                self.accounts.clone_from(accounts);
            }
            self.partial.cursor.state.undo(mark);
            self.undo_row(group, count - index);
        }
    }

    fn undo_row(&mut self, group: GroupId, rows_left: usize) {
        self.partial.clear_row(group);
        let row = self.partial.cursor.rows[group];
        let other = row + self.random.below(rows_left);
        for (id, field) in self.spec.fields.iter().enumerate() {
            if field.group == group && self.prefills[id] == Prefill::Fixed {
                self.partial.input.numbers_mut(id).swap(row, other);
            } else if field.group != group && self.spec.is_within(field.group, group) {
                self.style.forget(id);
            }
        }
    }

    /// Rows are told apart by a hash. A collision only costs a retry.
    fn claim_keys(&self, group: GroupId, seen: &mut [SeenKeys]) -> Drawn {
        let scope = self.partial.scope();
        // A row that has taken another alternative has no key.
        let hash = |key: &Key| {
            let mut hasher = FxHasher::default();
            for &field in &key.fields {
                let path = self.spec.path(group, self.spec.fields[field].group);
                let rows = scope.rows_along(scope.cursor.rows[group], &path);
                let is_arm = |&it: &GroupId| self.spec.is_arm(it);
                (!rows.is_empty() || !path.iter().all(is_arm)).then_some(())?;
                scope
                    .input
                    .numbers(field)
                    .get(rows.clone())
                    .hash(&mut hasher);
                scope.input.texts(field).get(rows).hash(&mut hasher);
            }
            Some(hasher.finish())
        };
        match seen
            .iter()
            .find(|(key, hashes)| hash(key).is_some_and(|it| hashes.contains(&it)))
        {
            Some((key, _)) => return Err(Failure::Broken(Rule::Condition(key.condition))),
            None => seen
                .iter_mut()
                .for_each(|(key, hashes)| hashes.extend(hash(key))),
        }
        Ok(())
    }

    fn step(&mut self, group: GroupId, step: &Step) -> Drawn {
        match step {
            Step::Field(field) => self.field(*field),
            Step::Rows(child) => self.group(*child),
            Step::OneOf(arms) => {
                let taken = self.arm(arms);
                self.effort.drawn += 1;
                (arms.iter()).try_for_each(|&arm| self.add_rows(arm, usize::from(arm == taken)))
            }
            Step::Do(action) => self.partial.perform(*action).map_err(Failure::Broken),
            Step::Check(tests, subject) => self.meet(group, tests, *subject),
        }
    }

    /// An alternative in the style's mix, whose first conditions and totals hold if those of any do.
    fn arm(&mut self, arms: &[GroupId]) -> GroupId {
        let scope = self.partial.scope();
        let is_open = |arm: &GroupId| {
            let is_barred = matches!(self.plan.groups[*arm].steps.first(), Some(Step::Check(tests, _)) if !tests.iter().all(|test| scope.holds(&test.expr)));
            !is_barred
                && self
                    .accounts
                    .admit(&self.plan.totals, (scope, self.settings.caps), *arm)
        };
        let styled = std::iter::repeat_with(|| self.style.arm(scope, arms, self.random)).take(3);
        { styled }.find(is_open).unwrap_or_else(|| {
            let others = arms
                .iter()
                .copied()
                .cycle()
                .skip(self.random.below(arms.len()));
            others.take(arms.len()).find(is_open).unwrap_or(arms[0])
        })
    }

    fn edit(&mut self, goal: Goal, test: &Test, group: GroupId) -> bool {
        let is_locked = |field: FieldId| {
            self.prefills[field] == Prefill::Fixed
                && self.spec.is_within(group, self.spec.fields[field].group)
        };
        let manner = Manner::Varied {
            habit: self.style.habit(test.condition, self.random),
            random: self.random,
            is_largest: self.style.preset.is_some(),
            is_locked: &is_locked,
        };
        Editor::edit(
            &mut self.partial,
            (test, group),
            self.settings.caps,
            (goal, manner),
        )
    }

    /// The last field of a `from` picks the element, for itself and for those before it.
    fn pick(&mut self, id: FieldId, condition: ConditionId) -> Drawn {
        let (field, test) = (
            &self.spec.fields[id],
            &self.spec.analysis().conditions[condition],
        );
        self.effort.drawn += 1;
        self.partial.put(
            id,
            field
                .pattern()
                .map_or(Int::ZERO.into(), |_| Value::text("")),
        );
        let is_last = self
            .spec
            .fields
            .get(id + 1)
            .is_none_or(|next| next.source != field.source);
        (!is_last || self.edit(Goal::Repair, test, field.group))
            .then_some(())
            .ok_or(Failure::Broken(Rule::Condition(condition)))
    }

    /// One repair may undo another, so all the tests are repeated after each.
    fn meet(&mut self, group: GroupId, tests: &[Arc<Test>], subject: Option<FieldId>) -> Drawn {
        let subject = subject.filter(|&field| self.prefills[field] != Prefill::Fixed);
        if let Some(preset @ (Preset::Random | Preset::Path)) = self.style.preset
            && self.plan.has_maze
        {
            let goal = Goal::Redraw {
                is_path: preset == Preset::Path,
            };
            tests
                .iter()
                .for_each(|test| _ = self.edit(goal, test, group));
        }
        let (retries, start, mut last_repaired) = (self.style.retries, self.effort(), None);
        for round in 1.. {
            let holds = |test: &Arc<Test>| self.partial.scope().holds(&test.expr);
            let Some(failed) = tests.iter().position(|test| !holds(test)) else {
                break;
            };
            let test = &tests[failed];
            let failure = Failure::Broken(Rule::Condition(test.condition));
            let spare_rounds = if self.effort().is_heavy(start) {
                1
            } else {
                MOST_ROUNDS
            };
            if round > 2 * tests.len() + spare_rounds || self.partial.cursor.steps.is_spent() {
                return Err(failure);
            }
            // A repair that did not help is tried again only if there is nothing to draw instead.
            let is_repaired = (last_repaired != Some(failed) || subject.is_none())
                && self.edit(Goal::Repair, test, group);
            last_repaired = is_repaired.then_some(failed);
            if !is_repaired {
                self.trials[test.condition].record(false);
                self.shortfall.failure = Some(failure);
                self.style.retries = retries + round;
                self.field(subject.ok_or(failure)?)?;
            }
        }
        tests
            .iter()
            .for_each(|test| self.trials[test.condition].record(true));
        self.style.retries = retries;
        Ok(())
    }

    /// A length in `lo..=hi`, within the caps.
    fn length(&mut self, choice: Quantity, lo: usize, hi: usize) -> Drawn<usize> {
        let caps = self.settings.caps.at(match choice {
            Quantity::Rows(group) | Quantity::RowNumber(group) => self.spec.fields.len() + group,
            Quantity::Field(field) | Quantity::Sum(field) => field,
        });
        let hi = caps.longest(lo, hi).min(i64::MAX as usize);
        let ahead = lookahead(&self.partial, self.settings, &self.accounts, choice);
        let (least, most) = ahead.trim(lo.min(hi).into(), hi.into())?;
        let least = least.clamped();
        let top = ahead.balanced(self.style.balance, least, most.clamped());
        let length =
            (self.style).length(least, least.max(top >> self.settings.halvings), self.random);
        let length = ahead.snap(length.into(), &most).clamped();
        self.shortfall.add_length(top, length);
        if self.style.preset.is_some() && most.clamped() < hi && self.shortfall.ruled_out.is_none()
        {
            self.shortfall.ruled_out = ahead.condition_against(hi).map(|rule| (hi, rule));
        }
        Ok(length)
    }

    fn field(&mut self, id: FieldId) -> Drawn {
        match &self.spec.fields[id].domain {
            _ if let Some(condition) = self.spec.fields[id].source => self.pick(id, condition)?,
            Domain::Text(pattern) => {
                let text = self.text(id, pattern)?;
                self.effort.drawn += 1 + text.len() / 4;
                self.partial.put_text(id, text);
            }
            _ if self.keeps_prefill(id) => {}
            _ => {
                let number = self.number(id)?;
                self.effort.drawn += 1 + number.bits() as usize / 64;
                self.partial.put_number(id, number);
            }
        }
        Ok(())
    }

    fn keeps_prefill(&self, id: FieldId) -> bool {
        let scope = self.partial.scope();
        match self.prefills[id] {
            Prefill::Suggested if self.style.retries == 0 => (self.lookahead(Quantity::Field(id)))
                .allows(&scope.input.numbers(id)[scope.row_of(id)]),
            prefill => prefill == Prefill::Fixed,
        }
    }

    fn number(&mut self, id: FieldId) -> Drawn<Int> {
        let (field, scope) = (&self.spec.fields[id], self.partial.scope());
        let (lo, hi) =
            (self.settings.caps.range(scope, id)).ok_or(Failure::Broken(Rule::Field(id)))?;
        if field.role == Role::Length
            && !lo.is_negative()
            && hi.small().is_some()
            && field.places() == 0
        {
            return Ok(self
                .length(Quantity::Field(id), lo.clamped(), hi.clamped())?
                .into());
        }
        let (style, random) = (&mut self.style, &mut *self.random);
        if field.visibility == Visibility::TreePlace {
            return Ok(tree_place(
                scope,
                id,
                style.preset,
                style.of(scope, id, random),
                random,
            ));
        }
        let ahead = lookahead(
            &self.partial,
            self.settings,
            &self.accounts,
            Quantity::Field(id),
        );
        let (value, trend) = (
            style.number(scope, id, (&lo, &hi), random),
            self.spec.analysis().fields[id].trend,
        );
        if trend.is_none() && ahead.allows(&value) {
            return Ok(value);
        }
        let (least, most) = ahead.trim(lo, hi)?;
        // Values that run one way through the rows leave room for those to come.
        let (index, count) = scope.place(field.group);
        let to_come = (count - index) * self.spec.groups[field.group].fields.len();
        let stride = (&most - &least).div_floor(&to_come.into());
        let (lo, hi) = match trend {
            Some(Direction::Up) => (least.clone(), least + &stride),
            Some(Direction::Down) => (&most - &stride, most.clone()),
            None => (least, most.clone()),
        };
        Ok(ahead.snap(style.number(scope, id, (&lo, &hi), random), &most))
    }

    fn text(&mut self, id: FieldId, pattern: &Pattern) -> Drawn<String> {
        let failure = Failure::Broken(Rule::Field(id));
        let (lo, hi) = self.partial.scope().lengths(&pattern.node).ok_or(failure)?;
        let lo = lo.max(usize::from(!pattern.may_be_empty));
        let len = match pattern.as_run() {
            _ if lo > hi => return Err(failure),
            _ if lo as i128 > BUDGET => return Err(Failure::TooLarge(self.spec.fields[id].span)),
            _ if lo == hi => lo,
            // Words such as `IN|OUT` are no lengths to be capped or stretched.
            None if pattern.counts().is_empty() => usize::MAX,
            _ => self.length(Quantity::Field(id), lo, hi.min(BUDGET as usize))?,
        };
        let is_free = lo < hi && self.lookahead(Quantity::Field(id)).is_idle();
        let (scope, longest) = (
            self.partial.scope(),
            if is_free {
                self.settings.caps.at(id).length
            } else {
                0
            },
        );
        if let Some(text) = related_text(scope, id, &self.style, (len, longest), self.random) {
            return Ok(text);
        }
        let text = spell(
            scope,
            pattern,
            self.style.of(scope, id, self.random),
            len,
            self.random,
        );
        (pattern.as_run().is_some() || scope.matches(pattern, &text))
            .then_some(text)
            .ok_or(failure)
    }
}

fn lookahead<'a>(
    partial: &'a PartialInput,
    settings: Settings<'a>,
    accounts: &'a Accounts,
    choice: Quantity,
) -> Lookahead<'a> {
    let plan = partial.spec.plan();
    Lookahead {
        scope: partial.scope(),
        caps: settings.caps,
        accounts,
        choice,
        demands: match choice {
            Quantity::Rows(group) | Quantity::RowNumber(group) => &plan.groups[group].demands,
            Quantity::Field(field) | Quantity::Sum(field) => &plan.fields[field].demands,
        },
    }
}
