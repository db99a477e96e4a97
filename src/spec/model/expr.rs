//! Expressions, typed and resolved. Truth values are the numbers 0 and 1, and decimals are scaled.

use super::{FieldId, GroupId, KeptId, RangeExpr};
use crate::spec::int::Int;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::spec) enum Expr {
    Number(Int),
    Text(String),
    /// The field's value in the current row of its group.
    Field(FieldId),
    /// A field of a list or block that has ended.
    Column(ColumnRef),
    /// `i`: the current row's place in this group, from 1.
    RowNumber(GroupId),
    /// The variable of an enclosing `for`; the outermost is 0.
    Variable(usize),
    Kept(KeptId),
    List(Vec<Expr>),
    /// Single values that are one element together, or lists whose elements go together.
    Tuple(Vec<Expr>),
    /// The body's value for each number in the range.
    For(Box<RangeExpr>, Box<Expr>),
    /// Element-wise on lists.
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::spec) struct ColumnRef {
    pub field: FieldId,
    /// The groups that have ended, outermost first. The last is the field's own.
    pub path: Vec<GroupId>,
    /// Indices already applied, as in `grid[r][c]`.
    pub indices: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::spec) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::spec) enum Function {
    Not,
    /// `list[index]` or `text[index]`.
    At,
    /// `value in list`, by equality.
    Member,
    /// `text in text`, element-wise.
    Substring,
    Len,
    Sum,
    /// Of one list, or element-wise of several arguments; so too `Max` and `Gcd`.
    Min,
    Max,
    Gcd,
    /// Of one list.
    Xor,
    PopCount,
    Abs,
    /// `text[lo..hi]`. A slice of a list is a `for`.
    Slice,
    /// `sort(a)`: the same elements or letters in ascending order.
    Ordered,
    /// How often the second argument occurs in the first: as a number, or as a substring.
    Count,
    Str,
    Flat,
    /// The values of a binary tree from left to right, given its values and its places.
    InOrder,
    Distinct,
    Sorted,
    Increasing,
    Reversed,
    Balanced,
    Prime,
    All,
    Any,
    /// Of the edges from one column to another, and the least and the greatest vertex, and any
    /// vertices that the predicate names.
    Graph(GraphProperty),
    /// `rooted` of a list of parents, given the greatest vertex and perhaps the root's mark.
    Parents,
    /// `connected` or `reachable` of a grid, given what is open and perhaps a start and a goal.
    Maze,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::spec) enum GraphProperty {
    Tree,
    Simple,
    Connected,
    Acyclic,
    Rooted,
    Reachable,
}

impl ColumnRef {
    pub fn whole(field: FieldId, path: Vec<GroupId>) -> ColumnRef {
        let indices = Vec::new();
        ColumnRef {
            field,
            path,
            indices,
        }
    }
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        self.mirrored().is_some()
    }

    /// The comparison that says the same with its sides swapped.
    pub fn mirrored(self) -> Option<Operator> {
        use Operator::*;
        match self {
            Less => Some(Greater),
            LessOrEqual => Some(GreaterOrEqual),
            Greater => Some(Less),
            GreaterOrEqual => Some(LessOrEqual),
            Equal | NotEqual => Some(self),
            _ => None,
        }
    }
}

impl Expr {
    pub fn number(value: impl Into<Int>) -> Expr {
        Expr::Number(value.into())
    }

    /// Folds constants, unless that fails.
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        if let (Expr::Number(a), Expr::Number(b)) = (&left, &right)
            && let Ok(value) = operator.apply(a, b)
        {
            return Expr::Number(value);
        }
        Expr::Binary(operator, Box::new(left), Box::new(right))
    }

    /// `Min` or `Max` of two numbers, folded where that is plain.
    pub fn extreme(function: Function, a: Expr, b: Expr) -> Expr {
        match (&a, &b) {
            (Expr::Number(x), Expr::Number(y)) if (x < y) == (function == Function::Min) => a,
            (Expr::Number(_), Expr::Number(_)) => b,
            _ if a == b => a,
            _ => Expr::Call(function, vec![a, b]),
        }
    }

    /// The test that this lies in the range.
    pub fn within(self, range: RangeExpr) -> Expr {
        if range.exact().is_some() {
            return Expr::binary(Operator::Equal, self, range.lo);
        }
        let above = Expr::binary(Operator::GreaterOrEqual, self.clone(), range.lo);
        Expr::binary(
            Operator::And,
            above,
            Expr::binary(Operator::LessOrEqual, self, range.hi),
        )
    }

    /// Reads a comparison with the side that `is_subject` picks on the left.
    pub fn comparison(
        &self,
        is_subject: impl Fn(&Expr) -> bool,
    ) -> Option<(&Expr, Operator, &Expr)> {
        let Expr::Binary(operator, left, right) = self else {
            return None;
        };
        let mirrored = operator.mirrored()?;
        [(&**left, *operator, &**right), (right, mirrored, left)]
            .into_iter()
            .find(|(side, ..)| is_subject(side))
    }

    /// A copy in which the outermost parts for which `change` has a replacement are replaced.
    pub fn replace(&self, change: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
        let all = |parts: &[Expr]| parts.iter().map(|part| part.replace(change)).collect();
        change(self).unwrap_or_else(|| match self {
            Expr::Column(column) => Expr::Column(ColumnRef {
                indices: all(&column.indices),
                ..column.clone()
            }),
            Expr::List(items) => Expr::List(all(items)),
            Expr::Tuple(items) => Expr::Tuple(all(items)),
            Expr::Call(function, arguments) => Expr::Call(*function, all(arguments)),
            Expr::Binary(operator, left, right) => {
                Expr::binary(*operator, left.replace(change), right.replace(change))
            }
            Expr::For(range, body) => {
                let range = RangeExpr::new(range.lo.replace(change), range.hi.replace(change));
                Expr::For(Box::new(range), Box::new(body.replace(change)))
            }
            other => other.clone(),
        })
    }

    pub fn constant(&self) -> Option<&Int> {
        match self {
            Expr::Number(value) => Some(value),
            _ => None,
        }
    }

    /// Whether it is plainly true or false, and not just any number.
    pub fn is_test(&self) -> bool {
        use Function::*;
        match self {
            Expr::Binary(operator, ..) => {
                operator.is_comparison() || matches!(operator, Operator::And | Operator::Or)
            }
            _ => matches!(self, Expr::Call(Not | Member | Substring | Prime, _)),
        }
    }

    pub fn column(&self) -> Option<&ColumnRef> {
        match self {
            Expr::Column(column) => Some(column),
            _ => None,
        }
    }

    /// Whether something directly inside this expression passes the test.
    fn any_child<'a>(&'a self, test: &mut impl FnMut(&'a Expr) -> bool) -> bool {
        match self {
            Expr::Number(_) | Expr::Text(_) | Expr::Field(_) => false,
            Expr::RowNumber(_) | Expr::Variable(_) | Expr::Kept(_) => false,
            Expr::Column(column) => column.indices.iter().any(test),
            Expr::List(items) | Expr::Tuple(items) | Expr::Call(_, items) => items.iter().any(test),
            Expr::For(range, body) => test(&range.lo) || test(&range.hi) || test(body),
            Expr::Binary(_, left, right) => test(left) || test(right),
        }
    }

    pub fn children(&self) -> Vec<&Expr> {
        let mut children = Vec::new();
        self.any_child(&mut |child| {
            children.push(child);
            false
        });
        children
    }

    /// Visits this expression and everything in it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.any_child(&mut |child| {
            child.walk(visit);
            false
        });
    }

    /// Whether this expression or anything in it passes the test.
    pub fn contains(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.any_child(&mut |child| child.contains(test))
    }

    pub fn has_state(&self) -> bool {
        self.contains(&|part| matches!(part, Expr::Kept(_)))
    }

    /// Every field mentioned, singly or as a column, in ascending order.
    pub fn fields(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.walk(&mut |expr| match expr {
            Expr::Field(field) => fields.push(*field),
            Expr::Column(column) => fields.push(column.field),
            _ => {}
        });
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    /// Reads the expression as `slope * field + offset`, with a slope that is not zero.
    pub fn linear(&self) -> Option<(FieldId, Int, Int)> {
        let Expr::Binary(operator, left, right) = self else {
            return match self {
                Expr::Field(field) => Some((*field, Int::ONE, Int::ZERO)),
                _ => None,
            };
        };
        let (inner, constant) = match (left.constant(), right.constant()) {
            (_, Some(constant)) => (left, constant),
            (Some(constant), _) => (right, constant),
            _ => return None,
        };
        let (field, slope, offset) = inner.linear()?;
        match operator {
            Operator::Add => Some((field, slope, offset + constant)),
            Operator::Subtract if right.constant().is_some() => {
                Some((field, slope, offset - constant))
            }
            Operator::Subtract => Some((field, -&slope, constant - &offset)),
            Operator::Multiply if !constant.is_zero() => {
                Some((field, slope * constant, offset * constant))
            }
            _ => None,
        }
    }
}
