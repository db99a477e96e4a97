//! Draws whole columns ahead of their rows, so that they can have an order, be distinct or form a graph.

use super::plan::Step;
use super::values::{Graph, Style, column, distinct_columns, edge_columns, parent_column, room};
use super::{Drawn, Failure};
use crate::spec::check::Rule;
use crate::spec::dimension::FieldCaps;
use crate::spec::int::Int;
use crate::spec::model::{FieldId, GroupId};
use crate::spec::pages;
use crate::spec::partial::PartialInput;
use crate::spec::random::Random;

/// What was put into a field's column ahead of the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefill {
    Nothing,
    /// First tries, which a row may replace.
    Suggested,
    /// Part of a graph or of distinct keys. A row that fails can only trade places with a later one.
    Fixed,
}

pub struct Prefiller<'a, 's> {
    pub partial: &'a mut PartialInput<'s>,
    pub caps: FieldCaps<'a>,
    pub style: &'a mut Style,
    pub random: &'a mut Random,
    /// For each field.
    pub prefills: &'a mut [Prefill],
}

impl Prefiller<'_, '_> {
    /// Draws what it can of the group's next `count` rows. Returns which key that has met.
    pub fn fill(&mut self, group: GroupId, count: usize) -> Drawn<Option<usize>> {
        let (spec, plan) = (self.partial.spec, self.partial.spec.plan());
        let fields = &spec.groups[group].fields;
        for &field in fields {
            self.prefills[field] = Prefill::Nothing;
            if spec.fields[field].range().is_some() {
                pages::reserve(self.partial.input.numbers_mut(field), count);
            }
        }
        let met = match self.edges(group, count) {
            Some(()) => spec.analysis().groups[group].keys.iter().position(|key| {
                key.fields
                    .iter()
                    .all(|&field| self.prefills[field] == Prefill::Fixed)
            }),
            None if count > 1 => self.key(group, count)?,
            None => None,
        };
        self.parents(group, count);
        for &field in fields
            .iter()
            .filter(|&&it| count > 1 && plan.fields[it].is_steady)
        {
            if self.prefills[field] == Prefill::Nothing {
                let (lo, hi) = self.range(field)?;
                let style = self.style.of(self.partial.scope(), field, self.random);
                let (target, range) = (
                    (&mut self.partial.input, field),
                    (lo, hi, plan.fields[field].starts_range),
                );
                column(
                    target,
                    (self.style.preset, style),
                    range,
                    count,
                    self.random,
                );
                self.prefills[field] = Prefill::Suggested;
            }
        }
        Ok(met)
    }

    fn range(&self, field: FieldId) -> Drawn<(Int, Int)> {
        (self.caps.range(self.partial.scope(), field)).ok_or(Failure::Broken(Rule::Field(field)))
    }

    fn edges(&mut self, group: GroupId, count: usize) -> Option<()> {
        let (spec, scope) = (self.partial.spec, self.partial.scope());
        let rules = spec.plan().groups[group].edges.as_ref()?;
        let most_in = |fields: &[FieldId]| {
            let mut limits = spec.analysis().groups[group].most_repeats.iter();
            Some(
                scope
                    .number(&limits.find(|it| it.0 == fields)?.1)
                    .ok()?
                    .clamped(),
            )
        };
        let graph = Graph {
            rules,
            vertices: scope.range(&rules.vertices).ok()?,
            root: rules.root.as_ref().and_then(|root| scope.number(root).ok()),
            most_degree: most_in(&rules.ends),
            most_children: rules
                .child
                .and_then(|child| most_in(&[rules.ends[1 - child]])),
        };
        edge_columns(
            &mut self.partial.input,
            graph,
            self.style.preset,
            count,
            self.random,
        )
        .then_some(())?;
        for end in rules.ends {
            self.prefills[end] = if rules.is_stated() {
                Prefill::Fixed
            } else {
                Prefill::Suggested
            };
        }
        Some(())
    }

    fn parents(&mut self, group: GroupId, count: usize) -> Option<()> {
        let (spec, scope) = (self.partial.spec, self.partial.scope());
        let arguments = spec.analysis().groups[group].parents.as_ref()?;
        let field = arguments[0].column()?.field;
        (spec.plan().fields[field].is_steady && self.prefills[field] == Prefill::Nothing)
            .then_some(())?;
        let first = scope.number(&arguments[1]).ok()? - count as i64 + 1;
        let mark = arguments
            .get(2)
            .map(|it| scope.number(it))
            .transpose()
            .ok()?;
        let root = arguments
            .get(3)
            .and_then(|place| scope.number(place).ok()?.clamped().checked_sub(1));
        let (parents, (lo, hi)) = (
            parent_column((first, mark, root), self.style.preset, count, self.random),
            self.range(field).ok()?,
        );
        Int::all_within(&parents, &lo, &hi).then_some(())?;
        self.partial.input.numbers_mut(field).extend(parents);
        self.prefills[field] = Prefill::Suggested;
        Some(())
    }

    fn key(&mut self, group: GroupId, count: usize) -> Drawn<Option<usize>> {
        let (spec, plan) = (self.partial.spec, self.partial.spec.plan());
        let is_steady = |&it: &FieldId| plan.fields[it].is_steady && spec.fields[it].group == group;
        let mut keys = spec.analysis().groups[group].keys.iter().enumerate();
        let Some((index, key)) = keys.find(|(_, key)| key.fields.iter().all(is_steady)) else {
            return Ok(None);
        };
        let ranges: Vec<_> = key
            .fields
            .iter()
            .map(|&it| self.range(it))
            .collect::<Drawn<_>>()?;
        // Where rows have conditions of their own and room to spare, drawing them again does better.
        let is_picky = (plan.groups[group].steps.iter())
            .any(|step| matches!(step, Step::Check(..)))
            || key
                .fields
                .iter()
                .any(|&it| !plan.fields[it].demands.is_empty());
        if is_picky && room(&ranges) / 3 > count {
            return Ok(None);
        }
        let style = self
            .style
            .of(self.partial.scope(), key.fields[0], self.random);
        let columns = distinct_columns(style, ranges, count, self.random)
            .ok_or(Failure::Broken(Rule::Condition(key.condition)))?;
        for (&field, column) in key.fields.iter().zip(columns) {
            self.partial.input.numbers_mut(field).extend(column);
            self.prefills[field] = Prefill::Fixed;
        }
        Ok(Some(index))
    }
}
