//! What an expression can still come to, when only a part of the input is there.
//!
//! Every bound is true, since the enumeration relies on them to prove that nothing is smaller.

use std::cell::Cell;

use super::{Interval, Test};
use crate::spec::dimension::FieldCaps;
use crate::spec::eval::{Element, Scope, Value};
use crate::spec::model::{Function::*, Operator::*, *};
use crate::spec::{Caps, Spec};

/// Ranges that mention each other would take exponential time to follow, so they are cut off.
const MOST_NODES: usize = 2000;
const SHORT_LIST: i128 = 32;

/// A number that an input has, printed or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// A number's value, or a text's length.
    Field(FieldId),
    /// A group's number of rows.
    Rows(GroupId),
    /// The sum of a column.
    Sum(FieldId),
    /// `i` in a row that is not begun.
    RowNumber(GroupId),
}

/// A point in building an input: the innermost open group, and the first thing not begun.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub group: GroupId,
    pub place: Place,
}

impl Point {
    pub fn before(spec: &Spec, quantity: Quantity) -> Point {
        let (group, place) = match quantity {
            Quantity::Field(id) | Quantity::Sum(id) => {
                (spec.fields[id].group, spec.fields[id].place)
            }
            Quantity::Rows(id) | Quantity::RowNumber(id) => {
                (spec.groups[id].parent, spec.groups[id].place)
            }
        };
        Point { group, place }
    }
}

/// What the answers so far have rested on.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub assumption: bool,
    /// A length that is chosen after the point.
    pub later_length: bool,
    nodes: usize,
    /// How many `for`s are open. Their variables have no value.
    loops: usize,
    /// How many declarations are being followed. The state is not theirs.
    declarations: usize,
}

pub struct Bounds<'a> {
    pub spec: &'a Spec,
    scope: Option<Scope<'a>>,
    pub point: Point,
    pub caps: FieldCaps<'a>,
    assumed: &'a [(Quantity, Interval)],
    /// The levels of what is kept, where the state is no longer that of the scope.
    levels: Option<&'a [Interval]>,
    uses: Cell<Uses>,
}

impl<'a> Bounds<'a> {
    /// The bounds that hold for every input within the caps.
    pub fn new(spec: &'a Spec, point: Point, caps: FieldCaps<'a>) -> Self {
        Self {
            spec,
            scope: None,
            point,
            caps,
            assumed: &[],
            levels: None,
            uses: Cell::default(),
        }
    }

    /// The bounds that hold for every input.
    pub fn at_start(spec: &'a Spec) -> Self {
        let start = Point::before(spec, Quantity::Rows(ROOT));
        Bounds::new(spec, start, FieldCaps::uniform(Caps::NONE))
    }

    /// The bounds that hold given what is there before the point.
    pub fn after(scope: Scope<'a>, point: Point, caps: FieldCaps<'a>) -> Self {
        Self {
            scope: Some(scope),
            ..Self::new(scope.spec, point, caps)
        }
    }

    /// Takes these for granted of things that are not there yet. The last entry for each counts.
    pub fn assuming(self, assumed: &'a [(Quantity, Interval)]) -> Self {
        Self { assumed, ..self }
    }

    /// For a place after some action. Of a level past the end of these, nothing is known.
    pub fn with_levels(self, levels: Option<&'a [Interval]>) -> Self {
        Self { levels, ..self }
    }

    /// A kept list's length, or a kept number's value.
    pub fn level(&self, id: KeptId) -> Interval {
        let is_list = self.spec.kept[id].is_list;
        let known = match self.scope.filter(|_| self.has_state()) {
            Some(scope) if is_list => {
                Some(Interval::point(scope.cursor.state.list(id).len() as i128))
            }
            Some(_) => self.exact(&Expr::Kept(id)),
            None if self.uses().declarations > 0 => None,
            None => self.levels.and_then(|levels| levels.get(id).copied()),
        };
        known.unwrap_or(if is_list {
            Interval::NATURAL
        } else {
            Interval::ANY
        })
    }

    /// The elements of a list that is there and short.
    pub fn elements(&self, list: &Expr) -> Option<Vec<Element>> {
        let first = if let Expr::Tuple(columns) = list {
            &columns[0]
        } else {
            list
        };
        let scope = self.scope.filter(|_| self.is_there(list))?;
        let size = match first {
            Expr::Column(column) => scope.rows_of(column).ok()?.len() as i128,
            _ => self.size(first)?.hi,
        };
        (size <= SHORT_LIST).then(|| scope.elements(list).ok())?
    }

    pub fn uses(&self) -> Uses {
        self.uses.get()
    }

    /// Holds the value of a number, or every element of a list. Text gives [`Interval::ANY`].
    pub fn of(&self, expr: &Expr) -> Interval {
        if let Expr::Number(value) = expr {
            return Interval::of(value);
        }
        if self.note(|uses| uses.nodes += 1).nodes > MOST_NODES {
            return Interval::ANY;
        }
        match expr {
            Expr::Field(field) => self.number(*field),
            Expr::Binary(operator, left, right) => {
                let (a, b) = (self.of(left), self.of(right));
                let is_text = a == Interval::ANY && b == Interval::ANY;
                let exact = is_text.then(|| self.exact(expr)).flatten();
                exact.unwrap_or_else(|| a.apply(*operator, b))
            }
            _ if let Some(exact) = self.exact(expr) => exact,
            _ if let Some(field) = self.field_of(expr) => self.number(field),
            Expr::RowNumber(group) => (self.assumption(Quantity::RowNumber(*group)))
                .unwrap_or_else(|| Interval::new(1, self.rows(*group).hi.max(1))),
            Expr::Kept(id) if !self.spec.kept[*id].is_list => self.level(*id),
            Expr::For(_, body) => self.of_any_turn(body),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            _ => Interval::ANY,
        }
    }

    /// The same for a part of a `for`, whatever its variable is.
    pub fn of_any_turn(&self, expr: &Expr) -> Interval {
        self.inside(|uses| &mut uses.loops, || self.of(expr))
    }

    /// Whether a condition may be true, by its own value and by the room that its guarantees need.
    pub fn truth(&self, test: &Test) -> Interval {
        let has_room = (test.guarantees.iter()).all(|guarantee| guarantee.has_room(self));
        (self.of(&test.expr)).apply(And, Interval::point(has_room.into()))
    }

    /// The values of `field` for which `expr` may lie in `wanted`, as far as that takes no search.
    pub fn solve(&self, expr: &Expr, field: FieldId, wanted: Interval) -> Interval {
        let Expr::Binary(operator, left, right) = expr else {
            let is_it = *expr == Expr::Field(field);
            return if is_it { wanted } else { Interval::ANY };
        };
        let is_true = wanted == Interval::ONE;
        let side = |own: &Expr, other: &Expr, is_left: bool| {
            if !own.contains(&|part| *part == Expr::Field(field)) {
                return Interval::ANY;
            }
            let wanted = match (*operator, operator.mirrored()) {
                (And, _) if is_true => wanted,
                (Or, _) if is_true && self.of(other).hi <= 0 => wanted,
                (Add, _) => wanted.minus(self.of(other)),
                (Subtract, _) if is_left => wanted.plus(self.of(other)),
                (Subtract, _) => self.of(other).minus(wanted),
                (own, Some(mirrored)) if is_true => {
                    Interval::satisfying(if is_left { own } else { mirrored }, self.of(other))
                }
                _ => return Interval::ANY,
            };
            self.solve(own, field, wanted)
        };
        side(left, right, true).meet(side(right, left, false))
    }

    /// From the least that the lower end can be to the most that the upper can. It may be empty.
    pub fn range(&self, range: &RangeExpr) -> Interval {
        let (lo, hi) = (self.of(&range.lo).lo, self.of(&range.hi).hi);
        Interval { lo, hi }
    }

    /// A number's value, or a text's length.
    pub fn field(&self, id: FieldId) -> Interval {
        if let Some(scope) = self.scope.filter(|_| self.has_field(id)) {
            let value = scope.cell(id, scope.row_of(id));
            return match value {
                Value::Number(number) => Interval::of(&number),
                text => Interval::point(text.len() as i128),
            };
        }
        if let Some(assumed) = self.assumption(Quantity::Field(id)) {
            return assumed;
        }
        self.inside(|uses| &mut uses.declarations, || self.declared(id))
    }

    fn declared(&self, id: FieldId) -> Interval {
        let field = &self.spec.fields[id];
        match (&field.domain, field.role) {
            (Domain::Number { range, .. }, _) if field.is_derived() => self.of(&range.lo),
            (Domain::Number { range, .. }, role) => {
                let cap = self.caps.at(id).magnitude(field);
                self.chosen(
                    self.ends(range),
                    cap,
                    (role == Role::Length).then_some(field.place),
                )
            }
            (Domain::Text(pattern), _) => {
                let is_free = Cell::new(false);
                let lengths = pattern.node.lengths(|count| {
                    is_free.update(|is_free| is_free || count.exact().is_none());
                    self.range(count).lengths()
                });
                let lengths = lengths.map_or(Interval::ZERO, Interval::of_lengths);
                let cap = Some(self.caps.at(id).length as u128);
                match is_free.get() {
                    true => self.chosen([lengths; 2], cap, Some(field.place)),
                    false => lengths,
                }
            }
        }
    }

    /// A group's number of rows in one row of its parent.
    pub fn rows(&self, id: GroupId) -> Interval {
        let group = &self.spec.groups[id];
        let rows = || match (self.assumption(Quantity::Rows(id)), group.count.exact()) {
            (Some(assumed), _) => assumed,
            _ if group.kind == GroupKind::Arm => Interval::MAYBE,
            _ if let Some(scope) = self.scope.filter(|_| self.is_open(id)) => {
                Interval::point(scope.place(id).1 as i128)
            }
            (_, Some(count)) => self.of(count),
            _ => {
                let cap = self.caps.at(self.spec.fields.len() + id).length as u128;
                self.chosen(self.ends(&group.count), Some(cap), Some(group.place))
            }
        };
        self.inside(|uses| &mut uses.declarations, rows)
            .max(Interval::ZERO)
    }

    /// How many numbers or texts a list has, however deeply it nests. `None` for a single one.
    pub fn size(&self, list: &Expr) -> Option<Interval> {
        match list {
            Expr::Number(_) | Expr::Text(_) | Expr::Field(_) => None,
            Expr::RowNumber(_) | Expr::Variable(_) => None,
            Expr::Kept(id) => self.spec.kept[*id].is_list.then(|| self.level(*id)),
            Expr::List(items) => Some(Interval::point(items.len() as i128)),
            Expr::Column(column) if column.indices.len() >= column.path.len() => None,
            Expr::Column(column) if column.path.len() > 1 && self.is_open(column.path[0]) => {
                Some(Interval::NATURAL)
            }
            Expr::Column(column) if column.indices.is_empty() => {
                let counts = column.path.iter().map(|&group| self.rows(group));
                counts.reduce(Interval::times)
            }
            Expr::For(range, body) => {
                let turns = self.of(&range.hi).minus(self.of(&range.lo));
                let turns = turns.plus(Interval::ONE).max(Interval::ZERO);
                Some(
                    turns.times(
                        self.inside(|uses| &mut uses.loops, || self.size(body))
                            .unwrap_or(Interval::ONE),
                    ),
                )
            }
            // It has the size of the deeper side.
            Expr::Binary(_, left, right) => [left, right]
                .into_iter()
                .filter_map(|side| self.size(side))
                .reduce(Interval::join),
            Expr::Call(Not | Abs | PopCount | Prime | Flat | Reversed | Ordered | InOrder, of) => {
                self.size(&of[0])
            }
            Expr::Call(Len | Count, _) => None,
            _ => Some(Interval::NATURAL),
        }
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Interval {
        let each = || arguments.iter().map(|argument| self.of(argument));
        let size = |list| self.size(list).unwrap_or(Interval::ONE);
        match (function, arguments) {
            (Not, [truth]) => self.of(truth).apply(Equal, Interval::ZERO),
            (Abs, [number]) => self.of(number).abs(),
            (Min, _) => each().reduce(Interval::min).unwrap_or(Interval::ANY),
            (Max, _) => each().reduce(Interval::max).unwrap_or(Interval::ANY),
            (Len, [sequence]) => self.length(sequence),
            (Sum, [Expr::Column(column)])
                if column.path.len() == 1
                    && let Some(started) = self.assumption(Quantity::Sum(column.field)) =>
            {
                started
            }
            (Sum, [list]) => self.of(list).times(size(list)),
            (Count, [list, what]) if let Some(field) = self.field_of(list) => {
                // An empty text occurs once more than there are characters.
                let in_each = match (self.spec.fields[field].pattern(), what) {
                    (None, _) => Interval::ONE,
                    (_, Expr::Text(word)) if !word.is_empty() => self.field(field),
                    _ => self.field(field).plus(Interval::ONE),
                };
                in_each.times(size(list)).join(Interval::ZERO)
            }
            (Member, [value, Expr::List(options)]) => {
                let value = self.of(value);
                let tests = options.iter().map(|it| value.apply(Equal, self.of(it)));
                tests.fold(Interval::ZERO, |any, test| any.apply(Or, test))
            }
            (Prime, [number]) => Interval::new(0, (self.of(number).hi > 1).into()),
            (Count, [Expr::Kept(id), _]) if self.spec.kept[*id].is_list => {
                self.level(*id).join(Interval::ZERO)
            }
            (Count | Gcd, _) => Interval::NATURAL,
            (PopCount, [number]) => match self.of(number).abs() {
                number if number.lo == number.hi => Interval::point(number.lo.count_ones().into()),
                number if number.is_bounded() => {
                    Interval::new((number.lo > 0).into(), (number.hi + 1).ilog2().into())
                }
                _ => Interval::NATURAL,
            },
            (Ordered | Flat | Reversed, [list]) => self.of(list),
            (At, [Expr::Call(Ordered, list), _]) => self.of(&list[0]),
            (Sum | Xor | At | Slice | Str | InOrder, _) => Interval::ANY,
            _ => Interval::MAYBE,
        }
    }

    pub fn length(&self, sequence: &Expr) -> Interval {
        match (sequence, self.field_of(sequence)) {
            (Expr::Column(ColumnRef { path, indices, .. }), _) if path.len() > indices.len() => {
                if path.len() == 1 {
                    self.rows(path[0])
                } else {
                    Interval::NATURAL
                }
            }
            (_, Some(text)) => self.field(text),
            (Expr::Call(Ordered | Reversed, of), _) => self.length(&of[0]),
            (Expr::Kept(id), _) if self.spec.kept[*id].is_list => self.level(*id),
            _ => Interval::NATURAL,
        }
    }

    /// The field whose bounds hold for every value that the expression names.
    fn field_of(&self, expr: &Expr) -> Option<FieldId> {
        match expr {
            Expr::Field(field) => Some(*field),
            // What is known of one particular row does not hold for the others.
            Expr::Column(ColumnRef { field, path, .. }) => {
                let is_in_row = self
                    .assumed
                    .iter()
                    .any(|it| it.0 == Quantity::RowNumber(path[0]));
                (!is_in_row && !self.is_open(path[0])).then_some(*field)
            }
            _ => None,
        }
    }

    fn number(&self, field: FieldId) -> Interval {
        match self.spec.fields[field].domain {
            Domain::Number { .. } => self.field(field),
            Domain::Text(_) => Interval::ANY,
        }
    }

    fn ends(&self, range: &RangeExpr) -> [Interval; 2] {
        [self.of(&range.lo), self.of(&range.hi)]
    }

    /// Something to be chosen between two ends. As in `Caps::range`, a range that lies beyond the
    /// cap keeps its nearest part.
    fn chosen(
        &self,
        [lo, hi]: [Interval; 2],
        cap: Option<u128>,
        length: Option<Place>,
    ) -> Interval {
        self.note(|uses| uses.later_length |= length >= Some(self.point.place));
        let (mut least, mut most) = (lo.lo, hi.hi);
        if let Some(cap) = cap.filter(|&cap| cap < 1 << 120).map(|cap| cap as i128) {
            least = least.max(if hi.lo < -cap { hi.lo - cap } else { -cap });
            most = most.min(if lo.hi > cap { lo.hi + cap } else { cap });
        }
        Interval::new(least, most.max(least))
    }

    fn note(&self, change: impl FnOnce(&mut Uses)) -> Uses {
        let mut uses = self.uses.get();
        change(&mut uses);
        self.uses.set(uses);
        uses
    }

    fn inside<T>(&self, depth: fn(&mut Uses) -> &mut usize, work: impl FnOnce() -> T) -> T {
        self.note(|uses| *depth(uses) += 1);
        let result = work();
        self.note(|uses| *depth(uses) -= 1);
        result
    }

    fn assumption(&self, quantity: Quantity) -> Option<Interval> {
        let (_, interval) = self.assumed.iter().rfind(|(of, _)| *of == quantity)?;
        self.note(|uses| uses.assumption = true);
        Some(*interval)
    }

    pub fn is_open(&self, group: GroupId) -> bool {
        self.spec.is_within(self.point.group, group)
    }

    fn has_field(&self, id: FieldId) -> bool {
        let field = &self.spec.fields[id];
        field.place < self.point.place && self.is_open(field.group)
    }

    fn has_column(&self, column: &ColumnRef) -> bool {
        let outermost = &self.spec.groups[column.path[0]];
        match self.is_open(column.path[0]) {
            // Only a rule for rows mentions a column from inside, and only its earlier rows.
            true => !column.indices.is_empty(),
            false => outermost.place < self.point.place && self.is_open(outermost.parent),
        }
    }

    fn has_state(&self) -> bool {
        self.levels.is_none() && self.uses().declarations == 0
    }

    fn is_there(&self, expr: &Expr) -> bool {
        !expr.contains(&|part| match part {
            Expr::Field(field) => !self.has_field(*field),
            Expr::RowNumber(group) => !self.is_open(*group),
            Expr::Column(column) => !self.has_column(column),
            Expr::Variable(_) => self.uses().loops > 0,
            Expr::Kept(_) => !self.has_state(),
            _ => false,
        })
    }

    /// The value of an expression that mentions only what is there.
    fn exact(&self, expr: &Expr) -> Option<Interval> {
        match self.scope.filter(|_| self.is_there(expr))?.value(expr) {
            Ok(Value::Number(value)) => Some(Interval::of(&value)),
            _ => None,
        }
    }
}
