//! Recognises the conditions that can be made true by changing what was drawn.

use super::rows::per_row;
use super::structures::ordered_columns;
use super::{Direction, Plan};
use crate::spec::Spec;
use crate::spec::model::{Function::*, Operator::*, *};

#[derive(Clone, Debug)]
pub enum Remedy {
    /// Reorder the rows of a group by these lists.
    SortRows {
        group: GroupId,
        keys: Vec<Expr>,
        direction: Direction,
    },
    /// Rearrange the values of a binary tree into a search tree.
    SortTree(ColumnRef),
    /// Refill a nested column with distinct numbers.
    Scatter(ColumnRef),
    Tally(Box<Tally>),
    /// The rest change one field in the current row.
    Letters(FieldId, Spelling),
    Number(FieldId, Arithmetic),
    /// Take a value from this list, or a part of this text.
    Borrow(FieldId, Expr),
    /// Set one element or one letter, as in `a[1] == 0` or `row[h][w] != "#"`.
    Assign(Box<Assignment>),
}

#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    /// Remove the field's forbidden substrings.
    Censor,
    Sort,
    Distinct,
    Balance,
    Mirror,
}

#[derive(Clone, Debug)]
pub enum Arithmetic {
    Residue { modulus: Expr, remainder: Expr },
    Divisor(Expr),
    Prime,
    Digits { digits: String, wanted: bool },
}

#[derive(Clone, Debug)]
pub struct Assignment {
    /// With all its indices; an empty path means the current row.
    pub cell: ColumnRef,
    pub letter: Option<Expr>,
    /// `None` if any other value may do.
    pub value: Option<Expr>,
}

/// A total over a field's rows that must compare to a limit.
#[derive(Clone, Debug)]
pub struct Tally {
    pub field: FieldId,
    /// The groups whose rows it runs through; none for a single text.
    pub path: Vec<GroupId>,
    pub counted: Counted,
    pub operator: Operator,
    pub limit: Expr,
    /// If set, the total need only equal the limit modulo this.
    pub modulus: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Counted {
    Values,
    /// Occurrences of a substring.
    Word(Expr),
    /// Rows in which this is true.
    Rows(Expr),
}

impl Plan {
    pub(super) fn remedy(&mut self, spec: &Spec, test: &Expr) -> Option<Remedy> {
        if let Some(tally) =
            tally(spec, test).filter(|tally| spec.fields[tally.field].role != Role::Length)
        {
            if let Counted::Word(Expr::Text(word)) = &tally.counted {
                self.fields[tally.field]
                    .counted
                    .extend(word.chars().take(1));
            }
            return Some(Remedy::Tally(Box::new(tally)));
        }
        if let Some(assignment) = assignment(spec, test) {
            return Some(Remedy::Assign(Box::new(assignment)));
        }
        let last = *test.fields().last()?;
        let is_last = |expr: &Expr| *expr == Expr::Field(last);
        let is_text = spec.fields[last].pattern().is_some();
        let digits = |call: &Expr, wanted| match call {
            Expr::Call(Substring, parts)
                if let [Expr::Text(digits), Expr::Call(Str, number)] = &parts[..]
                    && is_last(&number[0]) =>
            {
                Some(Remedy::Number(
                    last,
                    Arithmetic::Digits {
                        digits: digits.clone(),
                        wanted,
                    },
                ))
            }
            _ => None,
        };
        match test {
            Expr::Call(function, arguments) => match (function, &arguments[..]) {
                (Sorted, [text]) if is_last(text) => Some(Remedy::Letters(last, Spelling::Sort)),
                (Distinct | Increasing, [text]) if is_last(text) => {
                    Some(Remedy::Letters(last, Spelling::Distinct))
                }
                (Balanced, [text]) if is_last(text) => {
                    Some(Remedy::Letters(last, Spelling::Balance))
                }
                (Prime, [number]) if is_last(number) => {
                    Some(Remedy::Number(last, Arithmetic::Prime))
                }
                (Member | Substring, [value, source]) if is_last(value) => {
                    Some(Remedy::Borrow(last, source.clone()))
                }
                (Sorted | Increasing, [Expr::Call(InOrder, tree)])
                    if let Expr::Column(values) = &tree[0]
                        && !is_text =>
                {
                    Some(Remedy::SortTree(values.clone()))
                }
                (Sorted | Increasing, lists) => {
                    let (columns, direction) = ordered_columns(lists)?;
                    let unreversed = |list: &Expr| {
                        list.replace(&|part| match part {
                            Expr::Call(Reversed, inner) => Some(inner[0].clone()),
                            _ => None,
                        })
                    };
                    Some(Remedy::SortRows {
                        group: columns[0].path[0],
                        keys: lists.iter().map(unreversed).collect(),
                        direction,
                    })
                }
                (Distinct, [Expr::Call(Flat, inner)]) if let Expr::Column(column) = &inner[0] => {
                    let field = &spec.fields[column.field];
                    (field.role != Role::Length && spec.is_steady(field.bounds()?, column.path[0]))
                        .then(|| Remedy::Scatter(column.clone()))
                }
                (Not, [Expr::Call(Substring, parts)])
                    if let [Expr::Text(word), text] = &parts[..]
                        && is_last(text) =>
                {
                    self.fields[last].forbidden.push(word.clone());
                    Some(Remedy::Letters(last, Spelling::Censor))
                }
                (Not, [inner]) => digits(inner, false),
                _ => digits(test, true),
            },
            _ if is_text => match test.comparison(is_last)? {
                (_, Equal, Expr::Call(Reversed, inner)) if is_last(&inner[0]) => {
                    Some(Remedy::Letters(last, Spelling::Mirror))
                }
                _ => None,
            },
            _ => match test.comparison(|side| matches!(side, Expr::Binary(Remainder, ..)))? {
                (Expr::Binary(_, left, right), Equal, remainder) if is_last(left) => {
                    Some(Remedy::Number(
                        last,
                        Arithmetic::Residue {
                            modulus: (**right).clone(),
                            remainder: remainder.clone(),
                        },
                    ))
                }
                (Expr::Binary(_, left, right), Equal, _) if is_last(right) => {
                    Some(Remedy::Number(last, Arithmetic::Divisor((**left).clone())))
                }
                _ => None,
            },
        }
    }
}

fn assignment(spec: &Spec, test: &Expr) -> Option<Assignment> {
    let last = *test.fields().last()?;
    let place = |side: &Expr| {
        let (whole, letter) = match side {
            Expr::Call(At, parts) => (&parts[0], Some(parts[1].clone())),
            other => (other, None),
        };
        let cell = match whole {
            Expr::Column(column) => column.clone(),
            Expr::Field(field) if letter.is_some() => ColumnRef {
                field: *field,
                path: Vec::new(),
                indices: Vec::new(),
            },
            _ => return None,
        };
        (cell.field == last && spec.fields[last].role != Role::Length).then_some((cell, letter))
    };
    let (side, operator, value) = test.comparison(|side| place(side).is_some())?;
    let (cell, letter) = place(side)?;
    Some(Assignment {
        cell,
        letter,
        value: (operator == Equal).then(|| value.clone()),
    })
}

fn tally(spec: &Spec, test: &Expr) -> Option<Tally> {
    let (zero, one) = (Expr::number(0), Expr::number(1));
    let call = |function, a: &Expr, b: &Expr| Expr::Call(function, vec![a.clone(), b.clone()]);
    let at_least_once = |count: Expr| tally_of(spec, &count, GreaterOrEqual, &one);
    match test {
        Expr::Call(Not, inner)
            if !matches!(inner[0], Expr::Call(Substring | Not, _))
                && matches!(inner[0], Expr::Call(..)) =>
        {
            Some(Tally {
                operator: LessOrEqual,
                limit: zero,
                ..tally(spec, &inner[0])?
            })
        }
        Expr::Call(Substring | Member, parts) => at_least_once(call(Count, &parts[1], &parts[0])),
        Expr::Call(Any, inner) => match &inner[0] {
            Expr::Call(Substring, parts) if matches!(parts[0], Expr::Text(_)) => {
                at_least_once(call(Count, &parts[1], &parts[0]))
            }
            truths => at_least_once(Expr::Call(Sum, vec![truths.clone()])),
        },
        _ => {
            let last = *test.fields().last()?;
            let is_total = |side: &Expr| {
                matches!(side, Expr::Call(Sum | Count | Min | Max, _))
                    && side.fields().contains(&last)
            };
            let is_residue =
                |side: &Expr| matches!(side, Expr::Binary(Remainder, total, _) if is_total(total));
            if let Some((Expr::Binary(_, total, modulus), Equal, remainder)) =
                test.comparison(is_residue)
            {
                return Some(Tally {
                    modulus: Some((**modulus).clone()),
                    ..tally_of(spec, total, Equal, remainder)?
                });
            }
            let (total, operator, limit) = test.comparison(is_total)?;
            tally_of(spec, total, operator, limit)
        }
    }
}

fn tally_of(spec: &Spec, total: &Expr, operator: Operator, limit: &Expr) -> Option<Tally> {
    let Expr::Call(function, arguments) = total else {
        return None;
    };
    if let (Count, [Expr::Field(field), word]) = (function, &arguments[..]) {
        let tally = Tally {
            field: *field,
            path: Vec::new(),
            counted: Counted::Word(word.clone()),
            operator,
            limit: limit.clone(),
            modulus: None,
        };
        return word
            .fields()
            .iter()
            .all(|other| other < field)
            .then_some(tally);
    }
    let rows = per_row(spec, &arguments[0]).filter(|rows| rows.guard.is_none())?;
    // In `x in a` with `a` drawn first, it is `x` that gives way.
    if arguments[1..]
        .iter()
        .any(|needle| !spec.precedes(needle, rows.path[0]))
    {
        return None;
    }
    let is_plain = rows.term == Expr::Field(rows.field);
    let is_text = spec.fields[rows.field].pattern().is_some();
    let compare = |operator, other: &Expr| {
        Counted::Rows(Expr::binary(operator, rows.term.clone(), other.clone()))
    };
    let (counted, operator, limit) = match (function, &arguments[1..]) {
        (Count, [word]) if is_plain && is_text => {
            (Counted::Word(word.clone()), operator, limit.clone())
        }
        (Count, [value]) => (compare(Equal, value), operator, limit.clone()),
        (Sum, []) if is_plain => (Counted::Values, operator, limit.clone()),
        (Sum, [])
            if matches!(&rows.term, Expr::Binary(operator, ..) if operator.is_comparison())
                || matches!(rows.term, Expr::Call(Prime | Not, _)) =>
        {
            (Counted::Rows(rows.term.clone()), operator, limit.clone())
        }
        // `max(a) >= k` needs one such row, and `max(a) <= k` needs none of the other kind.
        (Max, []) if matches!(operator, Greater | GreaterOrEqual) => {
            (compare(operator, limit), GreaterOrEqual, Expr::number(1))
        }
        (Min, []) if matches!(operator, Less | LessOrEqual) => {
            (compare(operator, limit), GreaterOrEqual, Expr::number(1))
        }
        (Min | Max, []) if !matches!(operator, Equal | NotEqual) => {
            let breaks = Expr::Call(
                Not,
                vec![Expr::binary(operator, rows.term.clone(), limit.clone())],
            );
            (Counted::Rows(breaks), LessOrEqual, Expr::number(0))
        }
        _ => return None,
    };
    Some(Tally {
        field: rows.field,
        path: rows.path,
        counted,
        operator,
        limit,
        modulus: None,
    })
}
