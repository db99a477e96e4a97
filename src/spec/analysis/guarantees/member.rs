//! A value or a tuple that is taken from a list, or a text that is part of another: `x in a`.

use super::Guarantee;
use crate::spec::Spec;
use crate::spec::analysis::{Bounds, Editor, Interval};
use crate::spec::eval::{Element, Value};
use crate::spec::model::*;

#[derive(Debug)]
pub struct Member {
    fields: Vec<FieldId>,
    source: Expr,
    is_substring: bool,
}

impl Guarantee for Member {
    fn recognise(_: &Spec, test: &Expr) -> Option<Self> {
        let Expr::Call(function @ (Function::Member | Function::Substring), of) = test else {
            return None;
        };
        let parts = if let Expr::Tuple(parts) = &of[0] {
            &parts[..]
        } else {
            &of[..1]
        };
        let field = |part: &Expr| {
            if let Expr::Field(field) = part {
                Some(*field)
            } else {
                None
            }
        };
        Some(Self {
            fields: parts.iter().map(field).collect::<Option<_>>()?,
            source: of[1].clone(),
            is_substring: *function == Function::Substring,
        })
    }

    fn has_room(&self, bounds: &Bounds) -> bool {
        let own: Vec<Interval> = self.fields.iter().map(|&it| bounds.field(it)).collect();
        let may_be = |(part, own): (&Element, &Interval)| match part.value() {
            Value::Number(number) => own.meets(Interval::of(&number)),
            text => own.meets(Interval::point(text.len() as i128)),
        };
        let fits = |element: &Element| element.parts().iter().zip(&own).all(may_be);
        self.is_substring
            || bounds
                .elements(&self.source)
                .is_none_or(|all| all.iter().any(fits))
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        editor.claim(*self.fields.iter().max()?)?;
        let (place, habit) = (editor.manner.below(usize::MAX), editor.manner.habit());
        let scope = editor.scope();
        let pick = |list: &Expr| match list {
            Expr::Kept(id) => {
                let list = scope.cursor.state.list(*id);
                match habit % 8 {
                    0 => list.least(),
                    1 => list.greatest(),
                    2 => list.get(0),
                    3 => list.get(list.len().checked_sub(1)?),
                    _ => list.get(place.checked_rem(list.len())?),
                }
                .cloned()
            }
            Expr::Column(column) => {
                let rows = scope.rows_of(column).ok()?;
                Some(Element::of(&scope.cell(
                    column.field,
                    rows.start + place.checked_rem(rows.len())?,
                )))
            }
            _ => scope
                .elements(list)
                .ok()
                .and_then(|all| all.get(place.checked_rem(all.len())?).cloned()),
        };
        let taken = match &self.source {
            text if self.is_substring => {
                let text = scope.value(text).ok().filter(|it| !it.is_list())?;
                let own = editor.get(self.fields[0]).len();
                let start = place % (text.len().saturating_sub(own) + 1);
                Element::Text(
                    String::from_iter(text.as_text().chars().skip(start).take(own)).into(),
                )
            }
            Expr::Tuple(columns) => {
                Element::Tuple(columns.iter().map(pick).collect::<Option<_>>()?)
            }
            list => pick(list)?,
        };
        (self.fields.iter().zip(taken.parts()))
            .try_for_each(|(&field, part)| editor.set(field, part.value()))
    }
}
