//! Evaluates expressions over values that are not all chosen yet.

use super::interval::Interval;
use super::outlook::Outlook;
use crate::spec::model::*;

impl Outlook<'_> {
    pub fn vertices_beyond_one(&self, vertices: &Bounds) -> Interval {
        self.estimate(&vertices.hi)
            .minus(self.estimate(&vertices.lo))
    }

    pub fn range(&self, bounds: &Bounds) -> Interval {
        Interval::new(self.estimate(&bounds.lo).lo, self.estimate(&bounds.hi).hi)
    }

    fn is_number(&self, field: FieldId) -> bool {
        self.spec().fields[field].pattern().is_none()
    }

    /// Holds the value of a number, or every element of a list. Text gives [`Interval::ANY`].
    pub fn estimate(&self, expr: &Expr) -> Interval {
        match expr {
            Expr::Number(value) => Interval::between(value, value),
            Expr::Field(field) if self.is_number(*field) => self.known.fields[*field],
            Expr::RowNumber(group) => Interval::new(1, self.known.counts[*group].hi),
            Expr::Binary(operator, left, right) => {
                self.estimate(left).apply(*operator, self.estimate(right))
            }
            Expr::Column(column)
                if column.field >= self.settled && self.is_number(column.field) =>
            {
                self.known.fields[column.field]
            }
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Graph {
                property,
                ends,
                vertices,
            } => {
                let one = Interval::point(1);
                let others = self.vertices_beyond_one(vertices);
                let edges = self.length(&ends[0]);
                match property {
                    GraphProperty::Tree | GraphProperty::Connected => {
                        edges.apply(Operator::GreaterOrEqual, others)
                    }
                    GraphProperty::Simple => (edges.plus(edges))
                        .apply(Operator::LessOrEqual, others.times(others.plus(one))),
                    GraphProperty::Acyclic => Interval::MAYBE,
                }
                .join(Interval::FALSE)
            }
            _ => Interval::ANY,
        }
    }

    /// How many values a column of one level has.
    fn length(&self, column: &ColumnRef) -> Interval {
        match column.path[..] {
            [group] if column.indices.is_empty() => self.known.counts[group],
            _ => Interval::NATURAL,
        }
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Interval {
        use Function::*;
        let each = || arguments.iter().map(|argument| self.estimate(argument));
        match (function, arguments) {
            (Len, [Expr::Field(text)]) => self.known.fields[*text],
            (Len, [Expr::Column(column)]) => self.length(column),
            (Sum | Min | Max, [list @ Expr::Column(column)]) if column.indices.is_empty() => {
                if column.field < self.settled {
                    let total = self.scope.number(&Expr::Call(function, vec![list.clone()]));
                    total.map_or(Interval::ANY, |total| Interval::between(&total, &total))
                } else if function == Sum {
                    let started = self.known.sums[column.field].filter(|_| column.path.len() == 1);
                    started.unwrap_or_else(|| self.estimate(list).times(self.length(column)))
                } else {
                    self.estimate(list)
                }
            }
            (Distinct | Increasing, [list @ Expr::Column(column)]) => {
                let range = self.estimate(list);
                let room = range.minus(range).plus(Interval::point(1));
                let fits = self.length(column).lo <= room.hi.max(0);
                Interval::new(0, fits.into())
            }
            (Min, [_, _, ..]) => each().reduce(Interval::min).unwrap_or(Interval::ANY),
            (Max, [_, _, ..]) => each().reduce(Interval::max).unwrap_or(Interval::ANY),
            (Abs, [number]) => self.estimate(number).abs(),
            (Not, [truth]) => self.estimate(truth).meet(Interval::MAYBE).not(),
            (Len | Count, _) => Interval::NATURAL,
            _ => Interval::ANY,
        }
    }
}
