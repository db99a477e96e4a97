//! One element or one letter, as in `a[1] == 0` or `row[h][w] != "#"`.

use super::Guarantee;
use crate::spec::Spec;
use crate::spec::analysis::Editor;
use crate::spec::analysis::cells::Cells;
use crate::spec::eval::Value;
use crate::spec::model::{Function::At, *};

#[derive(Debug)]
pub struct Element {
    cell: Cells,
    letter: Option<Expr>,
    /// `None` if another value may do.
    value: Option<Expr>,
}

impl Guarantee for Element {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let last = *test.fields().last()?;
        let place = |side: &Expr| {
            let (whole, letter) = match side {
                Expr::Call(At, parts) if !matches!(parts[0], Expr::Call(..)) => {
                    (&parts[0], Some(parts[1].clone()))
                }
                Expr::Column(_) => (side, None),
                _ => return None,
            };
            Some((Cells::of(whole).filter(|cell| cell.field == last)?, letter))
        };
        let (side, operator, value) = test.comparison(|side| place(side).is_some())?;
        let (cell, letter) = place(side)?;
        let value = (operator == Operator::Equal).then(|| value.clone());
        Some(Self {
            cell,
            letter,
            value,
        })
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let (field, row) = (self.cell.field, editor.claim_rows(&self.cell)?.next()?);
        let scope = editor.scope();
        let evaluate = |expr: &Option<Expr>| {
            let value = expr
                .as_ref()
                .map(|it| scope.value(it).map(Value::into_owned));
            value.transpose().ok()
        };
        let (letter, value) = (evaluate(&self.letter)?, evaluate(&self.value)?);
        editor.visit(field, row);
        let value = match (letter, value) {
            (Some(index), value) => {
                let (pattern, mut letters) =
                    (editor.spec.fields[field].pattern()?, editor.letters(field));
                let letter = letters.get_mut(index.into_number().clamped().checked_sub(1)?)?;
                *letter = match value {
                    Some(value) => value.as_text().chars().next()?,
                    None => editor.manner.letter(pattern, |c| c != *letter)?,
                };
                letters.into()
            }
            (None, Some(value)) => value,
            (None, None) => {
                let (lo, hi) = editor.range(field)?;
                editor.manner.between(&lo, &hi).into()
            }
        };
        editor.set(field, value)
    }
}
