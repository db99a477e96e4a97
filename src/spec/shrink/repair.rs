//! Turns a draft into a valid input that is close to it.
//!
//! A draft's columns fit its rows, but it may break any rule. Going through it in order, numbers
//! are clamped (which recomputes derived values), lists and texts are cut or padded, and a broken
//! condition is mended where one or a few values can do it.

use crate::spec::eval::{Memo, Scope};
use crate::spec::int::Int;
use crate::spec::model::*;
use crate::spec::size::plainest;
use crate::spec::{Input, Spec};

/// How far a value is moved each way in search of one that a condition accepts.
const NUDGE_REACH: i64 = 100;
/// How many rows and letters may be made up. More would hardly give a smaller input.
const MOST_PADDING: usize = 1000;

pub(super) fn repair(spec: &Spec, draft: &Input) -> Option<Input> {
    let first = Repair::run(spec, draft)?;
    if !first.is_mended {
        return Some(first.input);
    }
    // Mending changes values that other rules have already seen.
    let second = Repair::run(spec, &first.input)?;
    (!second.is_mended || spec.accepts(&second.input)).then_some(second.input)
}

struct Repair<'a> {
    spec: &'a Spec,
    draft: &'a Input,
    input: Input,
    rows: Vec<usize>,
    memo: Memo,
    padding_left: usize,
    is_mended: bool,
}

impl<'a> Repair<'a> {
    fn run(spec: &'a Spec, draft: &'a Input) -> Option<Repair<'a>> {
        let mut repair = Repair {
            spec,
            draft,
            input: Input::empty(spec),
            rows: vec![0; spec.groups.len()],
            memo: Memo::default(),
            padding_left: MOST_PADDING,
            is_mended: false,
        };
        repair.row(ROOT, Some(0))?;
        Some(repair)
    }

    fn scope(&self) -> Scope<'_> {
        Scope::new(self.spec, &self.input, &self.rows).remembering(&self.memo)
    }

    fn pad(&mut self, amount: usize) -> Option<()> {
        self.padding_left = self.padding_left.checked_sub(amount)?;
        Some(())
    }

    /// Builds a row after the draft's row `from`, or the plainest one.
    fn row(&mut self, group: GroupId, from: Option<usize>) -> Option<()> {
        let (spec, draft) = (self.spec, self.draft);
        let drafted = |child| from.map_or(0..0, |row| draft.rows(child, row));
        for item in &spec.groups[group].body {
            match item {
                Item::Field(field) => match &spec.fields[*field].domain {
                    Domain::Number { bounds, .. } => {
                        let (lo, hi) = self.range(bounds)?;
                        let value = match from {
                            Some(row) => draft.numbers(*field)[row].clone().clamp(lo, hi),
                            None => plainest(&lo, &hi),
                        };
                        self.input.numbers_mut(*field).push(value);
                    }
                    Domain::Text(pattern) => {
                        let text = from.map_or("", |row| &draft.texts(*field)[row]);
                        let text = self.text(pattern, text)?;
                        self.input.texts_mut(*field).push(text);
                    }
                },
                Item::Group(child) => {
                    let (lo, hi) = self.scope().repetitions(&spec.groups[*child].count)?;
                    let rows = drafted(*child);
                    self.group(*child, rows.len().clamp(lo, hi), rows)?;
                }
                Item::OneOf(arms) => {
                    let taken = arms.iter().find(|&&arm| !drafted(arm).is_empty());
                    for arm in arms {
                        let count = usize::from(arm == taken.unwrap_or(&arms[0]));
                        self.group(*arm, count, drafted(*arm))?;
                    }
                }
                Item::Where(id) if !self.scope().holds(&spec.conditions[*id].test) => {
                    self.is_mended = true;
                    self.mend(&spec.conditions[*id].test)?;
                }
                _ => {}
            }
        }
        Some(())
    }

    fn group(
        &mut self,
        group: GroupId,
        count: usize,
        mut from: std::ops::Range<usize>,
    ) -> Option<()> {
        self.pad(count.saturating_sub(from.len()))?;
        let first = self.input.row_count(group);
        for row in first..first + count {
            self.rows[group] = row;
            self.row(group, from.next())?;
        }
        self.input.ends[group].push(first + count);
        Some(())
    }

    fn range(&self, bounds: &Bounds) -> Option<(Int, Int)> {
        self.scope().bounds(bounds).ok().filter(|(lo, hi)| lo <= hi)
    }

    fn text(&mut self, pattern: &Pattern, text: &str) -> Option<String> {
        if self.scope().matches(pattern, text) {
            return Some(text.to_owned());
        }
        let mut fitted = String::new();
        self.fit(
            pattern,
            &pattern.node,
            &mut text.chars().peekable(),
            &mut fitted,
        )?;
        self.scope().matches(pattern, &fitted).then_some(fitted)
    }

    /// Follows the pattern greedily, taking the text's letters where they fit.
    fn fit(
        &mut self,
        pattern: &Pattern,
        node: &Node,
        text: &mut std::iter::Peekable<std::str::Chars>,
        out: &mut String,
    ) -> Option<()> {
        match node {
            Node::Class(class) => out.push(match text.next_if(|&c| class.contains(c)) {
                Some(c) => c,
                None => self.pad(1).and(pattern.ranking.plainest(class))?,
            }),
            Node::Sequence(nodes) => {
                for node in nodes {
                    self.fit(pattern, node, text, out)?;
                }
            }
            Node::Either(nodes) => {
                let fitting = nodes.iter().find(|node| can_start(node, text.peek()));
                self.fit(pattern, fitting.or(nodes.first())?, text, out)?;
            }
            Node::Repeat(inner, count) => {
                let (lo, hi) = self.scope().repetitions(count)?;
                for done in 0..hi {
                    if done >= lo && !can_start(inner, text.peek()) {
                        break;
                    }
                    let before = out.len();
                    self.fit(pattern, inner, text, out)?;
                    if out.len() == before {
                        break;
                    }
                }
            }
        }
        Some(())
    }

    /// Makes a false condition true.
    fn mend(&mut self, test: &Expr) -> Option<()> {
        if let Expr::Binary(operator, left, right) = test
            && operator.is_comparison()
            && *operator != Operator::NotEqual
        {
            let strict = i64::from(matches!(operator, Operator::Less | Operator::Greater));
            let margin = if *operator == Operator::Less {
                -strict
            } else {
                strict
            };
            let mut sides = [(left, right, margin), (right, left, -margin)];
            // One plain value is a smaller change than a sum.
            sides.sort_by_key(|(side, ..)| side.linear().is_none());
            for (side, other, margin) in sides {
                if self.assign(side, other, margin).is_some() && self.scope().holds(test) {
                    return Some(());
                }
            }
        }
        self.nudge(test)
    }

    fn is_free(&self, field: FieldId) -> bool {
        let field = &self.spec.fields[field];
        field.role != Role::Length && field.bounds().is_some_and(|b| b.exact().is_none())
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
        let scope = self.scope();
        let gap = scope.number(other).ok()? + margin - &scope.number(side).ok()?;
        let mut missing = gap.div_floor(&slope);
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

    fn range_at(&self, field: FieldId, row: usize) -> Option<(Int, Int)> {
        let mut rows = self.rows.clone();
        let mut group = self.spec.fields[field].group;
        let mut row = row;
        // Groups that are still open have no end yet, and their current row is the right one.
        while group != ROOT && row < self.input.row_count(group) {
            rows[group] = row;
            row = self.input.parent_row(group, row);
            group = self.spec.groups[group].parent;
        }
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
                // Each try costs a pass over the column.
                reach = 3;
                let row = self.scope().rows_of(column).ok().and_then(Iterator::last);
                let row = row.filter(|_| self.is_free(column.field));
                last = last.max(row.map(|row| (column.field, row)));
            }
            Expr::Column(column) if column.indices.is_empty() => reach = 3,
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

fn can_start(node: &Node, letter: Option<&char>) -> bool {
    match node {
        Node::Class(class) => letter.is_some_and(|&c| class.contains(c)),
        Node::Sequence(nodes) => nodes.first().is_some_and(|node| can_start(node, letter)),
        Node::Either(nodes) => nodes.iter().any(|node| can_start(node, letter)),
        Node::Repeat(inner, _) => can_start(inner, letter),
    }
}
