//! What a spec implies. Generating, enumerating and shrinking all ask here, and none of them looks
//! into a condition itself.
//!
//! - [`Bounds`] says what an expression can still come to, when a part of the input is there.
//! - A [guarantee](guarantees) is a kind of condition that is recognised. It adds to the facts about
//!   fields and groups, says what room it needs, and can repair an input through an [`Editor`].

mod ambiguity;
mod bounds;
mod cells;
mod edges;
mod editor;
mod guarantees;
mod interval;
mod rows;
mod state;

pub(super) use bounds::{Bounds, Point, Quantity};
pub(super) use edges::Edges;
pub(super) use editor::{Editor, Goal, Manner};
pub(super) use interval::Interval;
pub(super) use state::level_after;

use std::sync::Arc;

use super::Spec;
use super::model::{ConditionId, Expr, FieldId, Function, GroupId, Operator, Span};
use guarantees::Guarantee;

#[derive(Debug, Default)]
pub(super) struct Analysis {
    pub conditions: Vec<Arc<Test>>,
    pub fields: Vec<FieldFacts>,
    pub groups: Vec<GroupFacts>,
    /// Whether some grid must have a way through it.
    pub has_maze: bool,
    ambiguous: Option<Span>,
}

/// Something that must be true, with the guarantees that it is an instance of.
#[derive(Debug)]
pub(super) struct Test {
    pub expr: Expr,
    /// The condition that it is, or that it follows from.
    pub condition: ConditionId,
    last_field: Option<FieldId>,
    guarantees: Vec<Box<dyn Guarantee>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Down,
}

#[derive(Debug, Default)]
pub(super) struct FieldFacts {
    /// The way in which a rule makes it run from row to row.
    pub trend: Option<Direction>,
    /// Whether a condition mentions the sum of its column.
    pub is_summed: bool,
    /// Whether it reads the same backwards.
    pub is_palindrome: bool,
    pub is_balanced: bool,
    /// Substrings that it must not have.
    forbidden: Vec<Vec<char>>,
    /// Characters whose number some condition is about.
    counted: Vec<char>,
}

#[derive(Debug, Default)]
pub(super) struct GroupFacts {
    /// What conditions on its whole columns ask of each row, given the rows before.
    pub rules: Vec<Arc<Test>>,
    /// What conditions on `sort(a)` would ask if the rows came in order. They need not.
    pub rules_if_sorted: Vec<Arc<Test>>,
    pub keys: Vec<Key>,
    /// The most rows in which one value may stand, in one or the other of these fields.
    pub most_repeats: Vec<(Vec<FieldId>, Expr)>,
    /// The arguments of a [`Function::Parents`] on its column, and the root's place if that is stated.
    pub parents: Option<Vec<Expr>>,
    pub edges: Option<Edges>,
    /// The conditions that no further row can make true, once the first rows have a flaw.
    pub lasting: Vec<ConditionId>,
    /// The totals over its rows that are best shared out as the rows are built.
    pub quotas: Vec<Quota>,
    /// Whether a row changes state that outlives it, and which way that moves the state's level.
    pub changes_state: bool,
    pub growth: Option<Direction>,
}

/// Fields in which no two rows agree.
#[derive(Debug)]
pub(super) struct Key {
    pub fields: Vec<FieldId>,
    pub condition: ConditionId,
}

/// `sum(term) operator limit`, where the limit is known before the first row.
#[derive(Clone, Debug)]
pub(super) struct Quota {
    /// The groups that the sum runs through, outermost first.
    pub path: Vec<GroupId>,
    /// What one row of the last of them adds.
    pub term: Expr,
    pub operator: Operator,
    pub limit: Expr,
    pub condition: ConditionId,
    /// Whether a repair could also meet it afterwards.
    pub is_repairable: bool,
}

impl GroupFacts {
    /// For whoever builds the rows in order and shuffles them afterwards.
    pub fn all_rules(&self) -> impl Iterator<Item = &Arc<Test>> {
        self.rules.iter().chain(&self.rules_if_sorted)
    }
}

impl Test {
    fn new(spec: &Spec, expr: Expr, condition: ConditionId) -> Arc<Test> {
        Arc::new(Test {
            guarantees: guarantees::recognise(spec, &expr),
            last_field: expr.fields().pop(),
            expr,
            condition,
        })
    }
}

impl Analysis {
    fn new(spec: &Spec) -> Analysis {
        let mut analysis = Analysis {
            conditions: Vec::new(),
            has_maze: false,
            ambiguous: ambiguity::first_part(spec),
            fields: spec.fields.iter().map(|_| FieldFacts::default()).collect(),
            groups: spec.groups.iter().map(|_| GroupFacts::default()).collect(),
        };
        state::add_facts(spec, &mut analysis);
        for (id, condition) in spec.conditions.iter().enumerate() {
            let test = Test::new(spec, condition.test.clone(), id);
            for guarantee in &test.guarantees {
                guarantee.add_facts(spec, id, &mut analysis);
            }
            test.expr.walk(&mut |expr| {
                if let Expr::Call(Function::Sum, of) = expr
                    && let [Expr::Column(column)] = &of[..]
                {
                    analysis.fields[column.field].is_summed = true;
                }
            });
            analysis.conditions.push(test);
        }
        for (id, facts) in analysis.groups.iter_mut().enumerate().skip(1) {
            edges::complete(spec, id, facts);
        }
        analysis
    }

    /// Whether no two rows of its group have the same value in this field.
    pub fn is_distinct(&self, spec: &Spec, field: FieldId) -> bool {
        let keys = &self.groups[spec.fields[field].group].keys;
        keys.iter().any(|key| key.fields == [field])
    }
}

impl Spec {
    pub(super) fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::new(self).into())
    }
}
