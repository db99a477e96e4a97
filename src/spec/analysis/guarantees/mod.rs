//! The kinds of condition that are understood, and not just tested.
//!
//! To teach a new one, write a type that implements [`Guarantee`] and add it to [`ALL`].

mod arithmetic;
mod bits;
mod comparison;
mod distinct;
mod each_row;
mod element;
mod final_level;
mod graph;
mod letters;
mod member;
mod occurrences;
mod order;
mod passage;
mod places;
mod routes;
mod shuffle;
mod total;

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{Analysis, Bounds, Editor};
use crate::spec::Spec;
use crate::spec::model::{ColumnRef, ConditionId, Expr, GroupId};

pub trait Guarantee: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self>
    where
        Self: Sized;

    /// Adds what it says about fields and rows, so that they are built and cut to suit.
    fn add_facts(&self, _: &Spec, _: ConditionId, _: &mut Analysis) {}

    /// False only if the lengths and ranges rule it out.
    fn has_room(&self, _: &Bounds) -> bool {
        true
    }

    /// Changes as little as will do, towards making it hold. `None` if it could change nothing.
    fn repair(&self, _: &mut Editor) -> Option<()> {
        None
    }

    /// Draws its values anew for a largest input, where repaired ones would be no test of a solution.
    fn redraw(&self, _: &mut Editor, _is_path: bool) -> Option<()> {
        None
    }
}

type Recogniser = fn(&Spec, &Expr) -> Option<Box<dyn Guarantee>>;

/// A test may be an instance of several. Their repairs are tried in this order.
const ALL: &[Recogniser] = &[
    boxed::<comparison::Comparison>,
    boxed::<total::Total>,
    boxed::<element::Element>,
    boxed::<member::Member>,
    boxed::<distinct::Distinct>,
    boxed::<order::Order>,
    boxed::<order::PartInOrder>,
    boxed::<shuffle::Rearranged>,
    boxed::<shuffle::IfSorted>,
    boxed::<occurrences::Occurrences>,
    boxed::<graph::Graph>,
    boxed::<routes::Path>,
    boxed::<routes::ParentList>,
    boxed::<passage::Passage>,
    boxed::<bits::Bits>,
    boxed::<letters::Letters>,
    boxed::<arithmetic::Arithmetic>,
    boxed::<each_row::EachRow>,
    boxed::<final_level::FinalLevel>,
    boxed::<comparison::Nearby>,
];

fn boxed<G: Guarantee + 'static>(spec: &Spec, test: &Expr) -> Option<Box<dyn Guarantee>> {
    Some(Box::new(G::recognise(spec, test)?))
}

pub fn recognise(spec: &Spec, test: &Expr) -> Vec<Box<dyn Guarantee>> {
    ALL.iter().filter_map(|of| of(spec, test)).collect()
}

/// The group through whose rows these whole columns run, if the condition holds whenever it has any.
fn group_of<'a>(
    spec: &Spec,
    condition: ConditionId,
    columns: impl IntoIterator<Item = &'a ColumnRef>,
) -> Option<GroupId> {
    let groups = (columns.into_iter()).map(|it| it.indices.is_empty().then_some(it.path[0]));
    let group = groups.reduce(|a, b| a.filter(|_| a == b))??;
    (spec.groups[group].parent == spec.conditions[condition].group).then_some(group)
}
