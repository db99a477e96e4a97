//! A sum or a count that must compare to a limit: `sum(a) == s`, `count(row, "S") == 1`, `x in a`.

use super::comparison::nearest;
use super::{Guarantee, letters};
use crate::spec::Spec;
use crate::spec::analysis::cells::Cells;
use crate::spec::analysis::rows::{as_one_sum, per_row};
use crate::spec::analysis::{Analysis, Editor, Quota};
use crate::spec::eval::Value;
use crate::spec::int::Int;
use crate::spec::model::{Function::*, Operator::*, *};

/// How many rows may refuse to change before any has, until the rest are taken to refuse too.
const MOST_REFUSALS: usize = 5000;
/// How many values are tried in a row, to make it count or not.
const MOST_TRIES: usize = 12;

#[derive(Debug)]
pub struct Total {
    cells: Cells,
    counted: Counted,
    /// False in the rows that a slice leaves out.
    guard: Option<Expr>,
    operator: Operator,
    limit: Expr,
    /// If set, the total need only equal the limit modulo this.
    modulus: Option<Expr>,
}

#[derive(Debug)]
enum Counted {
    Values,
    /// Occurrences of a substring.
    Word(Expr),
    /// Rows in which this is true.
    Rows(Expr),
    /// Any other term, such as `n*m`, which cannot be repaired.
    Term(Expr),
}

/// What one row adds to the total, and what it could.
struct Part {
    value: Int,
    least: Int,
    most: Int,
}

impl Guarantee for Total {
    fn recognise(spec: &Spec, test: &Expr) -> Option<Self> {
        let count = |parts: &[Expr]| Expr::Call(Count, vec![parts[1].clone(), parts[0].clone()]);
        let at_least_once = |total| Total::new(spec, &total, GreaterOrEqual, Expr::number(1));
        match test {
            Expr::Call(Not, inner) if matches!(inner[0], Expr::Call(Member | Any, _)) => {
                Some(Total {
                    operator: LessOrEqual,
                    limit: Expr::number(0),
                    ..Total::recognise(spec, &inner[0])?
                })
            }
            Expr::Call(Substring | Member, parts) => at_least_once(count(parts)),
            Expr::Call(Any, inner) => at_least_once(match &inner[0] {
                Expr::Call(Substring, parts) if matches!(parts[0], Expr::Text(_)) => count(parts),
                truths => Expr::Call(Sum, vec![truths.clone()]),
            }),
            _ => {
                let last = *test.fields().last()?;
                let is_total = |it: &Expr| {
                    let is_total = match it {
                        Expr::Call(Len, of) => of[0].column().is_some_and(|it| spec.is_of_arm(it)),
                        _ => matches!(it, Expr::Call(Sum | Count | Min | Max, _)),
                    };
                    is_total && it.fields().contains(&last)
                };
                let (side, operator, limit) = test.comparison(|side| side.contains(&is_total))?;
                // Lengths cannot be repaired, so `sum(n) + sum(m)` is shared out as `sum(n + m)` is.
                let is_length = |&id: &FieldId| {
                    spec.fields[id].role == Role::Length || spec.fields[id].pattern().is_some()
                };
                if let Expr::Binary(..) = side
                    && side.fields().iter().any(is_length)
                    && let Some(rows) = as_one_sum(spec, side)
                {
                    return Some(Total {
                        cells: Cells::of(&Expr::Column(rows.column))?,
                        counted: Counted::Term(rows.term),
                        guard: None,
                        operator,
                        limit: limit.clone(),
                        modulus: None,
                    });
                }
                match isolate(side, operator, limit.clone(), &is_total) {
                    (Expr::Binary(Remainder, total, modulus), Equal, limit) => Some(Total {
                        modulus: Some(Expr::clone(modulus)),
                        ..Total::new(spec, total, Equal, limit)?
                    }),
                    (total, operator, limit) => Total::new(spec, total, operator, limit),
                }
            }
        }
    }

    fn add_facts(&self, spec: &Spec, condition: ConditionId, analysis: &mut Analysis) {
        let field = self.cells.field;
        let term = match &self.counted {
            Counted::Word(Expr::Text(word)) => {
                return analysis.fields[field].counted.extend(word.chars().take(1));
            }
            Counted::Values => Expr::Field(field),
            Counted::Term(term) => term.clone(),
            _ => return,
        };
        let is_repairable = term == Expr::Field(field) && spec.fields[field].role != Role::Length;
        if let Some(ColumnRef { path, .. }) = &self.cells.column
            && self.guard.is_none()
            && self.modulus.is_none()
            && !term.has_state()
            && self.operator != NotEqual
            && spec.precedes(&self.limit, path[0])
        {
            analysis.groups[path[0]].quotas.push(Quota {
                path: path.clone(),
                term,
                operator: self.operator,
                limit: self.limit.clone(),
                condition,
                is_repairable,
            });
        }
    }

    fn repair(&self, editor: &mut Editor) -> Option<()> {
        let (field, rows) = (self.cells.field, editor.claim_rows(&self.cells)?);
        let limit = editor.number(&nearest(self.operator, &self.limit))?;
        let word = match &self.counted {
            Counted::Word(word) => editor.scope().value(word).ok()?.as_text().to_owned(),
            _ => String::new(),
        };
        let mut parts = Vec::with_capacity(rows.len());
        for row in rows.clone() {
            editor.visit(field, row);
            parts.push(self.part(editor, &word)?);
        }
        let sum = |of: &dyn Fn(&Part) -> Int| parts.iter().fold(Int::ZERO, |sum, it| sum + &of(it));
        let total = sum(&|part| part.value.clone());
        let goal = match (&self.modulus, &self.limit) {
            (Some(modulus), _) => {
                let modulus = editor.number(modulus).filter(|it| *it > Int::ZERO)?;
                let below = &total - &(&total - &limit).mod_floor(&modulus);
                let is_too_low = below < sum(&|part| part.least.clone());
                below + &(modulus * i64::from(is_too_low))
            }
            // Against another count, as of the zeros against the ones, each change moves both sides.
            (_, Expr::Call(Count, of)) if of[0].fields() == [field] => {
                (&total + &limit + i64::from(limit > total)).div_floor(&2.into())
            }
            _ => limit,
        };
        let rises = goal > total;
        let room = |part: &Part| match rises {
            true => &part.most - &part.value,
            false => &part.value - &part.least,
        };
        let all_room = sum(&room);
        let mut missing = Some((goal - &total).abs()).filter(|missing| *missing <= all_room)?;
        // Otherwise every repaired input would sit exactly at an upper limit.
        if !rises && self.operator != Equal && editor.manner.strays(2) {
            missing = editor.manner.between(&missing, &all_room);
        }
        // Spreading the change in proportion keeps the values' shape; heaping it makes a few stand out.
        let (wanted, heaps) = (
            missing.clone(),
            editor.manner.is_plain() || editor.manner.strays(4),
        );
        let (order, mut tried) = (editor.manner.order(0..parts.len()), 0);
        for pass in usize::from(heaps) * 2..3 {
            for &index in &order {
                let room = room(&parts[index]).min(missing.clone());
                let step = match pass {
                    _ if room <= Int::ZERO => continue,
                    0 => (&room * &wanted).div_floor(&all_room),
                    1 => Int::ONE,
                    _ => room,
                };
                if !step.is_zero() {
                    editor.visit(field, rows.start + index);
                    self.shift(editor, &word, if rises { step } else { -&step }, &rows);
                    let moved = self.part(editor, &word)?;
                    missing = missing - &(&moved.value - &parts[index].value).abs();
                    parts[index] = moved;
                    tried += 1;
                    (tried != MOST_REFUSALS || missing != wanted).then_some(())?;
                }
            }
        }
        Some(())
    }
}

/// Moves what is added to the total over to the limit's side.
fn isolate<'a>(
    side: &'a Expr,
    operator: Operator,
    limit: Expr,
    is_total: &impl Fn(&Expr) -> bool,
) -> (&'a Expr, Operator, Expr) {
    let Expr::Binary(sign @ (Add | Subtract), left, right) = side else {
        return (side, operator, limit);
    };
    let (a, b) = (Expr::clone(left), Expr::clone(right));
    let (side, operator, limit) = match (left.contains(is_total), sign) {
        (true, Add) => (left, operator, Expr::binary(Subtract, limit, b)),
        (true, _) => (left, operator, Expr::binary(Add, limit, b)),
        (false, Add) => (right, operator, Expr::binary(Subtract, limit, a)),
        (false, _) => (
            right,
            operator.mirrored().unwrap_or(operator),
            Expr::binary(Subtract, a, limit),
        ),
    };
    isolate(side, operator, limit, is_total)
}

impl Total {
    fn new(spec: &Spec, total: &Expr, operator: Operator, limit: Expr) -> Option<Total> {
        let Expr::Call(function, arguments) = total else {
            return None;
        };
        let (cells, term, guard) = match &arguments[0] {
            text @ Expr::Field(_) if *function == Count => (Cells::of(text)?, text.clone(), None),
            list => {
                let rows = per_row(spec, list)?;
                (
                    Cells::of(&Expr::Column(rows.column))?,
                    rows.term,
                    rows.guard,
                )
            }
        };
        let field = &spec.fields[cells.field];
        // In `x in a` with `a` there first, it is `x` that gives way.
        if (arguments[1..].iter().flat_map(Expr::fields)).any(|needle| needle >= cells.field) {
            return None;
        }
        let is_plain = term == Expr::Field(cells.field);
        let is_flat = (arguments[0].column())
            .is_some_and(|it| it.path.iter().skip(1).all(|&it| spec.is_arm(it)));
        let compare = |operator, other: &Expr| Expr::binary(operator, term.clone(), other.clone());
        let (zero, one) = (Expr::number(0), Expr::number(1));
        let (counted, operator, limit) = match (function, &arguments[1..], operator) {
            (Count, [word], _) if is_plain && field.pattern().is_some() => {
                (Counted::Word(word.clone()), operator, limit)
            }
            (Count, [value], _) => (Counted::Rows(compare(Equal, value)), operator, limit),
            // How often an alternative is taken.
            (Len, [], _) if is_plain && is_flat => (Counted::Term(one), operator, limit),
            (Sum, [], _) if is_plain => (Counted::Values, operator, limit),
            (Sum, [], _) if term.is_test() => (Counted::Rows(term), operator, limit),
            (Sum, [], _) => (Counted::Term(term), operator, limit),
            // `max(a) >= k` needs one such row, and `max(a) <= k` needs none of the other kind.
            (Max, [], Greater | GreaterOrEqual) | (Min, [], Less | LessOrEqual) => (
                Counted::Rows(compare(operator, &limit)),
                GreaterOrEqual,
                one,
            ),
            (Min | Max, [], Less | LessOrEqual | Greater | GreaterOrEqual) => {
                let breaks = Expr::Call(Not, vec![compare(operator, &limit)]);
                (Counted::Rows(breaks), LessOrEqual, zero)
            }
            _ => return None,
        };
        Some(Total {
            cells,
            counted,
            guard,
            operator,
            limit,
            modulus: None,
        })
    }

    fn part(&self, editor: &Editor, word: &str) -> Option<Part> {
        let (field, scope) = (self.cells.field, editor.scope());
        let cell = scope.cell(field, scope.row_of(field));
        let (value, (least, most)) = match &self.counted {
            _ if self.guard.as_ref().is_some_and(|it| !scope.holds(it)) => Default::default(),
            Counted::Values => (cell.into_number(), editor.range(field)?),
            Counted::Word(_) => {
                let most = cell.len().checked_div(word.chars().count())?;
                (
                    cell.as_text().matches(word).count().into(),
                    (Int::ZERO, most.into()),
                )
            }
            Counted::Rows(test) => (scope.holds(test).into(), (Int::ZERO, Int::ONE)),
            Counted::Term(_) => return None,
        };
        Some(Part { value, least, most })
    }

    /// Tries to change the current row's part by `step`.
    fn shift(&self, editor: &mut Editor, word: &str, step: Int, rows: &std::ops::Range<usize>) {
        let field = self.cells.field;
        let old = editor.get(field);
        match &self.counted {
            Counted::Word(_) => drop(letters::change_occurrences(editor, field, word, &step)),
            Counted::Rows(test) => {
                let is_done = (0..MOST_TRIES).any(|round| {
                    let value = candidate(editor, field, test, round, rows);
                    value.is_some_and(|value| editor.set(field, value).is_some())
                        && editor.scope().holds(test) != step.is_negative()
                });
                if !is_done {
                    editor.set(field, old);
                }
            }
            _ => drop(editor.set(field, old.into_number() + &step)),
        }
    }
}

/// By turns: any value, and one at or beside what the test compares the field to.
fn candidate(
    editor: &mut Editor,
    field: FieldId,
    test: &Expr,
    round: usize,
    rows: &std::ops::Range<usize>,
) -> Option<Value<'static>> {
    let mut named = Vec::new();
    test.walk(&mut |part| {
        if let Some((_, _, other)) = part.comparison(|side| *side == Expr::Field(field)) {
            named.push(other);
        }
    });
    let target = named
        .get(editor.manner.below(named.len()))
        .filter(|_| round % 2 == 1);
    let target = target.and_then(|target| editor.scope().value(target).ok().map(Value::into_owned));
    Some(match (editor.range(field), target) {
        (Some((lo, hi)), Some(target)) => (target.into_number() + [0, -1, 1][round / 2 % 3])
            .clamp(lo, hi)
            .into(),
        (Some((lo, hi)), None) => editor.manner.between(&lo, &hi).into(),
        (None, Some(text)) => text,
        (None, None) => {
            let row = rows.start + (round + editor.manner.below(rows.len())) % rows.len();
            editor.scope().cell(field, row).into_owned()
        }
    })
}
