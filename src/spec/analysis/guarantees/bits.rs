//! Comparisons of bits, such as `a & b == 0`, `popcount(x) == k` and `xor(a) == 0`.

use super::Guarantee;
use super::comparison::nearest;
use crate::spec::Spec;
use crate::spec::analysis::Editor;
use crate::spec::analysis::cells::Cells;
use crate::spec::int::Int;
use crate::spec::model::{Function::*, Operator::*, *};

/// In how many rows of a column bits are flipped.
const MOST_ROWS: usize = 8;

#[derive(Debug)]
pub struct Bits {
    cells: Cells,
    side: Expr,
    goal: Expr,
    /// Whether it takes each bit to be right, and not just the amount.
    is_bitwise: bool,
}

impl Guarantee for Bits {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let of_bits = |it: &Expr| {
            matches!(
                it,
                Expr::Binary(BitAnd | BitOr | BitXor, ..) | Expr::Call(Xor | PopCount, _)
            )
        };
        let (side, operator, limit) = test.comparison(|side| side.contains(&of_bits))?;
        let (last, mut cells) = (*test.fields().last()?, None);
        test.walk(&mut |part| {
            cells = cells
                .take()
                .or_else(|| Cells::of(part).filter(|it| it.field == last))
        });
        spec.fields[last].range()?;
        Some(Self {
            cells: cells?,
            side: side.clone(),
            goal: nearest(operator, limit),
            is_bitwise: operator == Equal
                && of_bits(side)
                && !matches!(side, Expr::Call(PopCount, _)),
        })
    }

    /// Flips each bit that brings the two sides closer.
    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let distance = |editor: &Editor| {
            let (side, goal) = (editor.number(&self.side)?, editor.number(&self.goal)?);
            Some(if self.is_bitwise {
                side.xor(&goal).count_ones().into()
            } else {
                (side - &goal).abs()
            })
        };
        let (field, rows) = (self.cells.field, editor.claim_rows(&self.cells)?);
        let mut least: Int = distance(editor)?;
        for row in editor
            .manner
            .order(rows)
            .into_iter()
            .cycle()
            .take(MOST_ROWS)
        {
            editor.visit(field, row);
            let bits = editor.range(field)?.1.bits() as u32;
            for bit in editor.manner.order(0..bits) {
                let old = editor.get(field).into_number();
                if editor.set(field, old.xor(&Int::from(2).pow(bit))).is_none() {
                    continue;
                }
                match distance(editor).filter(|distance| *distance < least) {
                    Some(closer) if closer.is_zero() => return Some(()),
                    Some(closer) => least = closer,
                    None => editor.set(field, old)?,
                }
            }
        }
        Some(())
    }
}
