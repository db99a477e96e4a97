//! Builds the plainest input of a branch, and leaves a branch for everything passed over.

use std::sync::Arc;

use super::least::{Frame, LeastCost, Subject};
use super::{Branch, Decision, Enumeration};
use crate::spec::analysis::Interval;
use crate::spec::dimension::FieldCaps;
use crate::spec::eval::Scope;
use crate::spec::int::Int;
use crate::spec::model::*;
use crate::spec::partial::PartialInput;
use crate::spec::size::{plainest, weight};
use crate::spec::{Input, Size};

/// The work of one item of the spec in a lower bound, in values placed.
const BOUND_WORK: usize = 2;

/// Its methods return `None` at a dead end, or after leaving the rest for later.
pub(super) struct Walk<'a, 'spec> {
    search: &'a mut Enumeration<'spec>,
    branch: Branch,
    /// The branch's decisions that are still ahead, the next one last.
    ahead: Vec<(usize, Int)>,
    /// How many choices are made.
    position: usize,
    partial: PartialInput<'spec>,
    spent: Size,
    frames: Vec<Frame>,
}

impl<'spec> Walk<'_, 'spec> {
    pub fn run(search: &mut Enumeration, branch: Branch) -> Option<(Input, Option<Arc<Decision>>)> {
        let spec = search.spec;
        let decisions =
            std::iter::successors(branch.decisions.as_ref(), |last| last.earlier.as_ref());
        let mut walk = Walk {
            ahead: decisions.map(|d| (d.position, d.value.clone())).collect(),
            position: 0,
            partial: PartialInput::new(spec),
            spent: Size::default(),
            frames: Vec::new(),
            search,
            branch,
        };
        walk.search.work += spec.fields.len() + spec.groups.len();
        walk.row(ROOT)?;
        spec.misread_part(&walk.partial.input)
            .is_none()
            .then_some(())?;
        Some((walk.partial.input, walk.branch.decisions))
    }

    fn scope(&self) -> Scope<'_> {
        self.partial.scope()
    }

    /// Whether an earlier walk has been here, and found nothing wrong.
    fn is_replaying(&self) -> bool {
        self.branch.range.is_some() && self.position <= self.branch.position
    }

    fn charge(&mut self, work: usize) -> Option<()> {
        self.search.work = self.search.work.saturating_add(work);
        (!self.search.is_spent()).then_some(())
    }

    fn row(&mut self, group: GroupId) -> Option<()> {
        let spec = self.search.spec;
        let (depth, items_before) = (self.frames.len(), self.spent.items);
        self.frames.push(Frame { group, item: 0 });
        self.charge(1)?;
        for (index, item) in spec.groups[group].body.iter().enumerate() {
            self.frames[depth].item = index;
            match item {
                Item::Field(field) => match &spec.fields[*field].domain {
                    Domain::Number { .. } => self.number(*field)?,
                    Domain::Text(pattern) => self.text(*field, pattern)?,
                },
                Item::Group(child) => {
                    let (lo, hi) = self.repetitions(&spec.groups[*child].count)?;
                    let count = self.choose_count(Subject::Rows(*child), lo, hi)?;
                    self.group(*child, count)?;
                }
                Item::OneOf(arms) => {
                    let taken = self.choose_count(Subject::Arm(arms), 0, arms.len() - 1)?;
                    for (place, &arm) in arms.iter().enumerate() {
                        self.group(arm, usize::from(place == taken))?;
                    }
                }
                Item::Where(id) if !self.is_replaying() => {
                    self.check(&spec.conditions[*id].test)?
                }
                Item::Do(action) => self.partial.perform(*action).ok()?,
                Item::Word(_) => self.spent.items += 1,
                _ => {}
            }
        }
        if !self.is_replaying() {
            (spec.analysis().groups[group].rules.iter())
                .try_for_each(|rule| self.check(&rule.expr))?;
        }
        if group != ROOT && self.spent.items == items_before {
            self.spent.items += 1;
        }
        self.frames.pop();
        Some(())
    }

    fn repetitions(&self, count: &RangeExpr) -> Option<(usize, usize)> {
        let (lo, hi) = self.scope().repetitions(count)?;
        Some((lo, self.search.caps.longest(lo, hi)))
    }

    fn check(&mut self, test: &Expr) -> Option<()> {
        let before = self.partial.cursor.steps.taken();
        let holds = self.scope().holds(test);
        self.charge(4 + self.partial.cursor.steps.taken() - before)?;
        holds.then_some(())
    }

    fn group(&mut self, group: GroupId, count: usize) -> Option<()> {
        let first = self.partial.input.row_count(group);
        self.partial.input.ends[group].push(first + count);
        for row in first..first + count {
            self.partial.cursor.rows[group] = row;
            self.row(group)?;
            if row + 1 < first + count && !self.is_replaying() {
                self.check_first_rows(group, row + 1 - first)?;
            }
        }
        Some(())
    }

    /// Fails if the rows so far have a flaw that no further row can remove.
    fn check_first_rows(&mut self, group: GroupId, count: usize) -> Option<()> {
        let spec = self.search.spec;
        let lasting = &spec.analysis().groups[group].lasting;
        self.charge(count * lasting.len())?;
        let done = self.partial.cursor.rows[group] + 1;
        let end = std::mem::replace(self.partial.input.ends[group].last_mut()?, done);
        let mut flaws = lasting
            .iter()
            .map(|&id| self.scope().flaw(&spec.conditions[id].test));
        let is_flawed = flaws.any(|flaw| matches!(flaw, Ok(Some(flaw)) if flaw.lasts));
        *self.partial.input.ends[group].last_mut()? = end;
        (!is_flawed).then_some(())
    }

    fn number(&mut self, id: FieldId) -> Option<()> {
        let (lo, hi) = FieldCaps::uniform(self.search.caps).range(self.scope(), id)?;
        let value = self.choose(Subject::Number(id), lo, hi, &weight)?;
        let is_printed = self.search.spec.fields[id].is_printed();
        self.spent.items += usize::from(is_printed);
        self.spent.weight = &self.spent.weight + &weight(&value);
        self.partial.put_number(id, value);
        Some(())
    }

    fn text(&mut self, id: FieldId, pattern: &Pattern) -> Option<()> {
        let (lo, hi) = pattern.node.lengths(|count| self.repetitions(count))?;
        let lo = lo.max(usize::from(!pattern.may_be_empty));
        let length = self.choose_count(Subject::Length(id), lo, hi)?;
        self.charge(length)?;
        let scope = self.partial.scope();
        let search = &mut *self.search;
        let table = (search.spellings).table(scope, (id, pattern), length, &mut search.work);
        let least_at = |place: usize| table.as_ref().map_or(Some(&0), |t| t[place].first());
        // The whole text is paid for at its least, and each letter then adds what it has above that.
        let least: usize = (0..length).map(least_at).sum::<Option<usize>>()?;
        self.spent.items += length;
        self.spent.weight = &self.spent.weight + least as i64;
        let mut letters = vec![None; length];
        let alphabet = pattern.ranking.len();
        for place in 0..=length {
            if pattern.as_run().is_none() && !self.is_replaying() {
                self.charge(8 + length)?;
                self.scope().can_match(pattern, &letters).then_some(())?;
            }
            if place < length {
                let ranks = table.as_ref().map(|table| &table[place]);
                let rank = |option: &Int| ranks.map_or(option.clamped(), |r| r[option.clamped()]);
                let extra = |option: &Int| Int::from(rank(option) - rank(&Int::ZERO));
                let last = Int::from(ranks.map_or(alphabet, Vec::len)) - 1;
                let option = self.choose(Subject::Letter(id, length), Int::ZERO, last, &extra)?;
                self.spent.weight = &self.spent.weight + &extra(&option);
                letters[place] = pattern.ranking.letter(rank(&option));
            }
        }
        self.partial
            .put_text(id, letters.into_iter().flatten().collect());
        Some(())
    }

    fn choose_count(&mut self, subject: Subject, lo: usize, hi: usize) -> Option<usize> {
        let count = self.choose(subject, lo.into(), hi.into(), &|_| Int::ZERO)?;
        Some(count.clamped())
    }

    /// Takes the option nearest to zero. `weigh` must not fall with the distance from zero.
    fn choose(
        &mut self,
        subject: Subject,
        lo: Int,
        hi: Int,
        weigh: &dyn Fn(&Int) -> Int,
    ) -> Option<Int> {
        if lo >= hi {
            return (lo == hi).then_some(lo);
        }
        let position = self.position;
        self.position += 1;
        if position < self.branch.position {
            let decision = self.ahead.pop_if(|(at, _)| *at == position);
            return Some(decision.map_or_else(|| plainest(&lo, &hi), |(_, value)| value));
        }
        let resumed = self.branch.range.take();
        let is_resumed = resumed.is_some();
        let (lo, hi) = resumed.unwrap_or((lo, hi));
        let value = plainest(&lo, &hi);
        for (lo, hi) in [(lo, &value - 1), (&value + 1, hi)] {
            // Halving lets the lower bound rule out a long stretch in few steps.
            let middle = match is_resumed && &hi - &lo > Int::Small(8) {
                true => (&lo + &hi).div_floor(&2.into()),
                false => hi.clone(),
            };
            for (lo, hi) in [(&middle + 1, hi), (lo, middle)] {
                if let Some(least) = self.least(subject, &lo, &hi, weigh) {
                    self.postpone(least, position, (lo, hi));
                }
            }
        }
        let shapes_the_rest = match subject {
            Subject::Number(field) => self.search.spec.fields[field].role == Role::Length,
            Subject::Letter(..) => false,
            _ => true,
        };
        if shapes_the_rest {
            let least = self.least(subject, &value, &value, weigh)?;
            if least.items > self.branch.least.items {
                self.postpone(least, position, (value.clone(), value));
                return None;
            }
        }
        if is_resumed {
            self.branch.decisions = Some(Arc::new(Decision {
                earlier: self.branch.decisions.take(),
                position,
                value: value.clone(),
            }));
        }
        self.charge(1).map(|()| value)
    }

    fn postpone(&mut self, least: Size, position: usize, range: (Int, Int)) {
        let least = least.max(self.branch.least.clone());
        let decisions = self.branch.decisions.clone();
        self.search
            .postpone(least, decisions, position, Some(range));
    }

    /// A lower bound on the inputs that take an option in this range, unless there is none.
    fn least(
        &mut self,
        subject: Subject,
        lo: &Int,
        hi: &Int,
        weigh: &dyn Fn(&Int) -> Int,
    ) -> Option<Size> {
        if lo > hi {
            return None;
        }
        let spec = self.search.spec;
        self.search.work += BOUND_WORK * (spec.fields.len() + spec.conditions.len() + 1);
        let (scope, scratch) = (self.partial.scope(), &mut self.search.scratch);
        let choice = (subject, Interval::between(lo, hi));
        let rest = LeastCost::of_rest(scope, &self.frames, choice, scratch)?;
        let mut least = rest.after(&self.spent);
        least.weight = least.weight + &weigh(&plainest(lo, hi));
        Some(least)
    }
}
