//! Conditions on single numbers. The generator meets these by its bounds; a shrunk input needs repair.

use super::Guarantee;
use crate::spec::Spec;
use crate::spec::analysis::Editor;
use crate::spec::analysis::cells::Cells;
use crate::spec::int::Int;
use crate::spec::model::{Function::Sum, Operator::*, *};

/// `slope * field + offset`, compared to anything, as in `k <= sum(a)`.
#[derive(Debug)]
pub struct Comparison {
    /// Each side that is linear in a field, and the nearest value that it may have.
    sides: Vec<(Expr, Expr)>,
}

/// The value nearest to `limit` that compares to it in this way.
pub fn nearest(operator: Operator, limit: &Expr) -> Expr {
    match operator {
        Less => Expr::binary(Subtract, limit.clone(), Expr::number(1)),
        Greater | NotEqual => Expr::binary(Add, limit.clone(), Expr::number(1)),
        _ => limit.clone(),
    }
}

impl Guarantee for Comparison {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Binary(operator, left, right) = test else {
            return None;
        };
        let mirrored = operator.mirrored().filter(|&it| it != NotEqual)?;
        let sides = [(left, *operator, right), (right, mirrored, left)].into_iter();
        let sides = sides
            .filter(|(side, ..)| side.linear().is_some())
            .map(|(side, operator, other)| (Expr::clone(side), nearest(operator, other)));
        Some(Self {
            sides: sides.collect(),
        })
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        editor.manner.is_plain().then_some(())?;
        self.sides.iter().find_map(|(side, goal)| {
            let (field, slope, offset) = side.linear()?;
            editor.claim(field)?;
            let (lo, hi) = editor.range(field)?;
            let value = (editor.number(goal)? - &offset).div_floor(&slope);
            editor.set(field, value.clamp(lo, hi))?;
            editor.holds().then_some(())
        })
    }
}

/// Any other condition on numbers, which may hold a few steps away.
#[derive(Debug)]
pub struct Nearby {
    /// The numbers and the summed columns that it mentions, in the order of the input.
    cells: Vec<Cells>,
    /// How far a value is moved each way: less where each try takes a pass over a column.
    reach: i64,
}

impl Guarantee for Nearby {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let (mut cells, mut reach) = (Vec::new(), 100);
        test.walk(&mut |expr| match expr {
            Expr::Field(_) => cells.extend(Cells::of(expr)),
            Expr::Call(Sum, of) if of[0].column().is_some() => cells.extend(Cells::of(&of[0])),
            Expr::Column(column) if column.indices.is_empty() => reach = 3,
            Expr::For(..) => reach = 3,
            _ => {}
        });
        cells.retain(|cells| spec.fields[cells.field].range().is_some());
        cells.sort_by_key(|cells| cells.field);
        Some(Self { cells, reach })
    }

    /// Moves the last value that it may, towards zero first.
    fn repair(&self, editor: &mut Editor) -> Option<()> {
        editor.manner.is_plain().then_some(())?;
        let (field, row) = (self.cells.iter().rev())
            .find_map(|cells| Some((cells.field, editor.claim_rows(cells)?.next_back()?)))?;
        editor.visit(field, row);
        let start: Int = editor.get(field).into_number();
        let outward = if start.is_negative() { -1 } else { 1 };
        let mut steps = (1..=self.reach).map(|step| -step).chain(1..=self.reach);
        steps
            .any(|step| editor.set(field, &start + step * outward).is_some() && editor.holds())
            .then_some(())
    }
}
