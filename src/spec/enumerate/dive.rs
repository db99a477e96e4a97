//! Builds the plainest input of a branch, and leaves a branch for everything passed over.

use std::sync::Arc;

use super::interval::Interval;
use super::outlook::{Cost, Frame, Knowledge, Outlook, Subject};
use super::spelling::lengths;
use super::{Branch, Detour, Enumeration};
use crate::spec::eval::Scope;
use crate::spec::int::Int;
use crate::spec::model::*;
use crate::spec::size::{plainest, weight};
use crate::spec::{Input, Size};

/// The work of one item of the spec in an outlook, in values placed.
const OUTLOOK_WORK: usize = 2;

/// Its methods return `None` at a dead end, or after leaving the rest for later.
pub(super) struct Dive<'a, 'spec> {
    search: &'a mut Enumeration<'spec>,
    branch: Branch,
    /// The branch's detours that are still ahead, the next one last.
    ahead: Vec<(usize, Int)>,
    /// How many choices are made.
    position: usize,
    input: Input,
    spent: Size,
    rows: Vec<usize>,
    frames: Vec<Frame>,
    known: Knowledge,
    scratch: Knowledge,
}

impl<'spec> Dive<'_, 'spec> {
    pub fn run(search: &mut Enumeration, branch: Branch) -> Option<(Input, Option<Arc<Detour>>)> {
        let spec = search.spec;
        let detours = std::iter::successors(branch.detours.as_ref(), |last| last.earlier.as_ref());
        let mut dive = Dive {
            ahead: detours.map(|d| (d.position, d.value.clone())).collect(),
            position: 0,
            input: Input::empty(spec),
            spent: Size::default(),
            rows: vec![0; spec.groups.len()],
            frames: Vec::new(),
            known: Knowledge {
                fields: vec![Interval::ANY; spec.fields.len()],
                counts: vec![Interval::NATURAL; spec.groups.len()],
                sums: Vec::new(),
            },
            scratch: Knowledge::default(),
            search,
            branch,
        };
        dive.search.work += spec.fields.len() + spec.groups.len();
        dive.row(ROOT, 1, 0)?;
        Some((dive.input, dive.branch.detours))
    }

    fn scope(&self) -> Scope<'_> {
        Scope::new(self.search.spec, &self.input, &self.rows)
    }

    /// Whether an earlier dive has been here, and found nothing wrong.
    fn is_replaying(&self) -> bool {
        self.branch.range.is_some() && self.position <= self.branch.position
    }

    fn charge(&mut self, work: usize) -> Option<()> {
        self.search.work = self.search.work.saturating_add(work);
        (!self.search.is_spent()).then_some(())
    }

    fn row(&mut self, group: GroupId, count: usize, left: usize) -> Option<()> {
        let spec = self.search.spec;
        let (depth, items_before) = (self.frames.len(), self.spent.items);
        self.frames.push(Frame {
            group,
            item: 0,
            count,
            left,
        });
        self.charge(1)?;
        for (index, item) in spec.groups[group].body.iter().enumerate() {
            self.frames[depth].item = index;
            match item {
                Item::Field(field) => match &spec.fields[*field].domain {
                    Domain::Number { bounds, .. } => self.number(*field, bounds)?,
                    Domain::Text(pattern) => self.text(*field, pattern)?,
                },
                Item::Group(child) => {
                    let (lo, hi) = self.scope().repetitions(&spec.groups[*child].count)?;
                    let hi = self.search.caps.longest(lo, hi);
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
                    self.charge(4 + self.spent.items - items_before)?;
                    (self.scope().holds(&spec.conditions[*id].test)).then_some(())?;
                }
                Item::Word(_) => self.spent.items += 1,
                _ => {}
            }
        }
        if group != ROOT && self.spent.items == items_before {
            self.spent.items += 1;
        }
        self.frames.pop();
        Some(())
    }

    fn group(&mut self, group: GroupId, count: usize) -> Option<()> {
        let (first, parent_row) = (self.input.row_count(group), self.input.ends[group].len());
        self.input.ends[group].push(first);
        self.known.counts[group] = Interval::point(count);
        for done in 1..=count {
            self.rows[group] = first + done - 1;
            self.row(group, count, count - done)?;
            self.input.ends[group][parent_row] += 1;
            if done < count && !self.is_replaying() {
                self.charge(done * self.search.facts[group].lasting.len())?;
                (!self.is_flawed(group)).then_some(())?;
            }
        }
        Some(())
    }

    fn is_flawed(&self, group: GroupId) -> bool {
        self.search.facts[group].lasting.iter().any(|&id| {
            let test = &self.search.spec.conditions[id].test;
            let any_flaw_lasts = matches!(test, Expr::Graph { property, .. } if *property == GraphProperty::Acyclic);
            matches!(self.scope().flaw(test), Ok(Some(flaw)) if any_flaw_lasts || flaw.index.is_some())
        })
    }

    fn number(&mut self, id: FieldId, bounds: &Bounds) -> Option<()> {
        let field = &self.search.spec.fields[id];
        let (lo, hi) = self.scope().bounds(bounds).ok()?;
        let (lo, hi) = self.search.caps.range(field, lo, hi);
        let value = self.choose(Subject::Number(id), lo, hi, &weight)?;
        self.spent.items += usize::from(field.visibility == Visibility::Printed);
        self.spent.weight = &self.spent.weight + &weight(&value);
        self.known.fields[id] = Interval::between(&value, &value);
        self.input.numbers_mut(id).push(value);
        Some(())
    }

    fn text(&mut self, id: FieldId, pattern: &Pattern) -> Option<()> {
        let (lo, hi) = lengths(self.scope(), &pattern.node, self.search.caps)?;
        let lo = lo.max(usize::from(!pattern.may_be_empty));
        let length = self.choose_count(Subject::Length(id), lo, hi)?;
        self.charge(length)?;
        self.known.fields[id] = Interval::point(length);
        let scope = Scope::new(self.search.spec, &self.input, &self.rows);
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
                let option = self.choose(Subject::Letter, Int::ZERO, last, &extra)?;
                self.spent.weight = &self.spent.weight + &extra(&option);
                letters[place] = pattern.ranking.letter(rank(&option));
            }
        }
        (self.input.texts_mut(id)).push(letters.into_iter().flatten().collect());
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
            let detour = self.ahead.pop_if(|(at, _)| *at == position);
            return Some(detour.map_or_else(|| plainest(&lo, &hi), |(_, value)| value));
        }
        let resumed = self.branch.range.take();
        let is_resumed = resumed.is_some();
        let (lo, hi) = resumed.unwrap_or((lo, hi));
        let value = plainest(&lo, &hi);
        for (lo, hi) in [(lo, &value - 1), (&value + 1, hi)] {
            // Halving lets the outlook rule out a long stretch in few steps.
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
            Subject::Letter => false,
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
            self.branch.detours = Some(Arc::new(Detour {
                earlier: self.branch.detours.take(),
                position,
                value: value.clone(),
            }));
        }
        self.charge(1).map(|()| value)
    }

    fn postpone(&mut self, least: Size, position: usize, range: (Int, Int)) {
        let least = least.max(self.branch.least.clone());
        let detours = self.branch.detours.clone();
        self.search.postpone(least, detours, position, Some(range));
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
        self.search.work += OUTLOOK_WORK * (spec.fields.len() + spec.conditions.len() + 1);
        self.scratch.fields.clone_from(&self.known.fields);
        self.scratch.counts.clone_from(&self.known.counts);
        self.scratch.sums.clear();
        self.scratch.sums.resize(spec.fields.len(), None);
        let frame = self.frames.last()?;
        let mut outlook = Outlook {
            scope: Scope::new(spec, &self.input, &self.rows),
            facts: &self.search.facts,
            known: &mut self.scratch,
            settled: match &spec.groups[frame.group].body[frame.item] {
                Item::Field(field) => *field,
                Item::Group(group) => spec.first_field(*group),
                _ => usize::MAX,
            },
        };
        let rest: Cost = outlook.rest(&self.frames, subject, Interval::between(lo, hi))?;
        let mut least = rest.after(&self.spent);
        least.weight = least.weight + &weigh(&plainest(lo, hi));
        Some(least)
    }
}
