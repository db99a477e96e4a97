//! Turns a draft into a valid input that is close to it.
//!
//! A draft's columns fit its rows, but it may break any rule. Going through it in order, numbers
//! are clamped (which recomputes derived values), lists and texts are cut or padded, and a broken
//! condition is repaired as its guarantee knows how to. A row that the state no longer allows is dropped.

use crate::spec::analysis::{Editor, Goal, Manner};
use crate::spec::dimension::FieldCaps;
use crate::spec::model::*;
use crate::spec::partial::PartialInput;
use crate::spec::size::plainest;
use crate::spec::{Caps, Input, Spec};

/// How many rows and letters may be made up. More would hardly give a smaller input.
const MOST_PADDING: usize = 1000;

#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    /// An arm of `one of`, and the row of its parent in which it replaces whatever arm the draft has.
    pub switch: Option<(GroupId, usize)>,
    /// Whether a row that the state no longer allows is dropped at once, and not edited first.
    pub drops: bool,
}

pub(super) fn repair(spec: &Spec, draft: &Input, options: Options) -> Option<Input> {
    let first = Repair::run(spec, draft, options)?;
    if !first.is_edited {
        return Some(first.partial.input).filter(|it| spec.misread_part(it).is_none());
    }
    // An edit changes values that other rules have already seen.
    let second = Repair::run(spec, &first.partial.input, Options::default())?;
    Some(second.partial.input).filter(|it| {
        (!second.is_edited || spec.check(it).is_ok()) && spec.misread_part(it).is_none()
    })
}

struct Repair<'a> {
    draft: &'a Input,
    options: Options,
    partial: PartialInput<'a>,
    padding_left: usize,
    is_edited: bool,
}

impl<'a> Repair<'a> {
    fn run(spec: &'a Spec, draft: &'a Input, options: Options) -> Option<Repair<'a>> {
        let mut repair = Repair {
            draft,
            options,
            partial: PartialInput::new(spec),
            padding_left: MOST_PADDING,
            is_edited: false,
        };
        repair.row(ROOT, Some(0))?;
        Some(repair)
    }

    fn pad(&mut self, amount: usize) -> Option<()> {
        self.padding_left = self.padding_left.checked_sub(amount)?;
        Some(())
    }

    /// Builds a row after the draft's row `from`, or the plainest one.
    fn row(&mut self, group: GroupId, from: Option<usize>) -> Option<()> {
        let (spec, draft) = (self.partial.spec, self.draft);
        let drafted = |child| from.map_or(0..0, |row| draft.rows(child, row));
        for item in &spec.groups[group].body {
            match item {
                Item::Field(field) => match &spec.fields[*field].domain {
                    Domain::Number { range, .. } => {
                        let (lo, hi) = self
                            .partial
                            .scope()
                            .range(range)
                            .ok()
                            .filter(|(lo, hi)| lo <= hi)?;
                        let value = match from {
                            Some(row) => draft.numbers(*field)[row].clone().clamp(lo, hi),
                            None => plainest(&lo, &hi),
                        };
                        self.partial.put_number(*field, value);
                    }
                    Domain::Text(pattern) => {
                        let text = from.map_or("", |row| &draft.texts(*field)[row]);
                        let text = self.text(pattern, text)?;
                        self.partial.put_text(*field, text);
                    }
                },
                Item::Group(child) => {
                    let (lo, hi) = self
                        .partial
                        .scope()
                        .repetitions(&spec.groups[*child].count)?;
                    let rows = drafted(*child);
                    self.group(*child, rows.len().clamp(lo, hi), rows)?;
                }
                Item::OneOf(arms) => {
                    let switched = |&&arm: &&GroupId| {
                        from.is_some_and(|row| self.options.switch == Some((arm, row)))
                    };
                    let taken = (arms.iter().find(switched))
                        .or_else(|| arms.iter().find(|&&arm| !drafted(arm).is_empty()));
                    for arm in arms {
                        let count = usize::from(arm == taken.unwrap_or(&arms[0]));
                        self.group(*arm, count, drafted(*arm))?;
                    }
                }
                Item::Where(id) if !self.partial.scope().holds(&spec.conditions[*id].test) => {
                    self.is_edited = true;
                    (!self.options.drops || !spec.conditions[*id].test.has_state()).then_some(())?;
                    let (test, caps) = (
                        &spec.analysis().conditions[*id],
                        FieldCaps::uniform(Caps::NONE),
                    );
                    Editor::edit(
                        &mut self.partial,
                        (test, group),
                        caps,
                        (Goal::Repair, Manner::Plain),
                    )
                    .then_some(())?;
                    self.partial.scope().holds(&test.expr).then_some(())?;
                }
                Item::Do(action) => self.partial.perform(*action).ok()?,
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
        let (spec, first) = (self.partial.spec, self.partial.input.row_count(group));
        let may_drop = spec.analysis().groups[group].changes_state && !spec.is_arm(group);
        let mut end = first;
        for _ in 0..count {
            self.partial.cursor.rows[group] = end;
            let mark = self.partial.cursor.state.mark();
            if self.row(group, from.next()).is_some() {
                end += 1;
                continue;
            }
            (may_drop && !self.partial.cursor.steps.is_spent()).then_some(())?;
            self.partial.cursor.state.undo(mark);
            self.partial.clear_row(group);
            self.partial.input.truncate(spec, group, end);
        }
        self.partial.input.ends[group].push(end);
        if end < first + count {
            let parent = self.partial.cursor.rows[spec.groups[group].parent];
            self.partial.input.recount(spec, group, parent..parent + 1);
            self.is_edited = true;
        }
        Some(())
    }

    fn text(&mut self, pattern: &Pattern, text: &str) -> Option<String> {
        if self.partial.scope().matches(pattern, text) {
            return Some(text.to_owned());
        }
        let mut fitted = String::new();
        self.fit(
            pattern,
            &pattern.node,
            &mut text.chars().peekable(),
            &mut fitted,
        )?;
        self.partial
            .scope()
            .matches(pattern, &fitted)
            .then_some(fitted)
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
            Node::Class(class) => out.push(match text.next().filter(|&c| class.contains(c)) {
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
                let (lo, hi) = self.partial.scope().repetitions(count)?;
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
}

fn can_start(node: &Node, letter: Option<&char>) -> bool {
    match node {
        Node::Class(class) => letter.is_some_and(|&c| class.contains(c)),
        Node::Sequence(nodes) => nodes.first().is_some_and(|node| can_start(node, letter)),
        Node::Either(nodes) => nodes.iter().any(|node| can_start(node, letter)),
        Node::Repeat(inner, _) => can_start(inner, letter),
    }
}
