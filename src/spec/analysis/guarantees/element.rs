//! Conditions that one value can meet by being set.

use super::Guarantee;
use crate::spec::Spec;
use crate::spec::analysis::editor::{Cells, Editor};
use crate::spec::eval::Value;
use crate::spec::model::{
    Function::{At, Substring},
    *,
};

/// One element or one letter, as in `a[1] == 0` or `row[h][w] != "#"`.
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

/// A value that is taken from a list, or a text that is part of another: `x in a`.
#[derive(Debug)]
pub struct Member {
    field: FieldId,
    source: Expr,
}

impl Guarantee for Member {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        match test {
            Expr::Call(Function::Member | Substring, of)
                if let [Expr::Field(field), source] = &of[..] =>
            {
                let (field, source) = (*field, source.clone());
                Some(Self { field, source })
            }
            _ => None,
        }
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        editor.claim(self.field)?;
        let (place, scope) = (editor.manner.below(usize::MAX), editor.scope());
        let taken = match &self.source {
            Expr::Column(column) if column.path.len() > column.indices.len() => {
                let rows = scope.rows_of(column).ok()?;
                scope.cell(column.field, rows.start + place.checked_rem(rows.len())?)
            }
            source => match scope.value(source).ok()? {
                text @ Value::Text { .. } => {
                    let own = editor.get(self.field).len();
                    let start = place % (text.len().saturating_sub(own) + 1);
                    Vec::from_iter(text.as_text().chars().skip(start).take(own)).into()
                }
                list => list.get(place.checked_rem(list.len())?)?.into_owned(),
            },
        };
        editor.set(
            self.field,
            Some(taken.into_owned()).filter(|it| !it.is_list())?,
        )
    }
}
