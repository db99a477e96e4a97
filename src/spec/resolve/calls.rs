//! The types of the built-in functions and predicates.

use super::sorts::{Base, Sort, Typed, mismatch};
use super::{Meaning, Resolved, Resolver, routes, state};
use crate::spec::SpecError;
use crate::spec::model::*;
use crate::spec::parse::syntax::{Name, Shape, Term};

const FUNCTIONS: [(&str, Function); 21] = [
    ("len", Function::Len),
    ("sum", Function::Sum),
    ("min", Function::Min),
    ("max", Function::Max),
    ("gcd", Function::Gcd),
    ("xor", Function::Xor),
    ("popcount", Function::PopCount),
    ("abs", Function::Abs),
    ("count", Function::Count),
    ("str", Function::Str),
    ("flat", Function::Flat),
    ("inorder", Function::InOrder),
    ("reversed", Function::Reversed),
    ("distinct", Function::Distinct),
    ("sorted", Function::Sorted),
    ("sort", Function::Ordered),
    ("increasing", Function::Increasing),
    ("balanced", Function::Balanced),
    ("prime", Function::Prime),
    ("all", Function::All),
    ("any", Function::Any),
];

impl Resolver {
    pub(super) fn call(&mut self, name: &Name, arguments: &[Term], span: Span) -> Resolved<Typed> {
        use Function::*;
        if let Some(&(_, property)) = routes::PREDICATES
            .iter()
            .find(|(known, _)| *known == name.text)
        {
            return routes::predicate(self, property, name, arguments, span);
        }
        let Some(&(_, function)) = FUNCTIONS.iter().find(|(known, _)| *known == name.text) else {
            return Err(unknown_function(name));
        };
        let call = |argument: Expr, sort: Sort| Ok((Expr::Call(function, vec![argument]), sort));
        match (function, arguments) {
            (Distinct | Sorted | Increasing, _) => self.sequence_predicate(function, arguments),
            (Len, [list]) => {
                let (expr, sorts) = state::parts(self, list)?;
                require_sequence(sorts[0], list.span)?;
                match expr {
                    Expr::Tuple(columns) => {
                        let has_nulls =
                            |it: &Expr| it.column().is_some_and(|it| self.spec.is_of_arm(it));
                        let whole = columns.iter().find(|it| !has_nulls(it));
                        call(whole.unwrap_or(&columns[0]).clone(), Sort::INTEGER)
                    }
                    _ => call(expr, Sort::INTEGER),
                }
            }
            (Sum | Min | Max | Gcd, [list]) => {
                let ((expr, sort), places) = self.numeric(list)?;
                require_list(sort, list.span)?;
                call(expr, Base::Number(places).at(0))
            }
            (Sum | Min | Max | Gcd, _) => {
                self.numeric(&arguments[0])?;
                let (typed, base) = self.alike(&arguments.iter().collect::<Vec<_>>())?;
                let sort = base.at(typed.iter().map(|(_, sort)| sort.depth).max().unwrap_or(0));
                let exprs: Vec<Expr> = typed.into_iter().map(|(expr, _)| expr).collect();
                Ok(match (function, &exprs[..]) {
                    (Min | Max, [a, b]) => (Expr::extreme(function, a.clone(), b.clone()), sort),
                    _ => (Expr::Call(function, exprs), sort),
                })
            }
            (Abs, [number]) => self
                .numeric(number)
                .and_then(|((expr, sort), _)| call(expr, sort)),
            (Xor | PopCount, [number]) => {
                let (expr, sort) = self.of_base(number, Base::Number(0))?;
                if function == PopCount {
                    return call(expr, sort);
                }
                require_list(sort, number.span).and_then(|()| call(expr, Sort::INTEGER))
            }
            (Str | Prime, [number]) => {
                let (expr, sort) = self.of_base(number, Base::Number(0))?;
                call(
                    expr,
                    if function == Str {
                        Base::Text
                    } else {
                        Base::Truth
                    }
                    .at(sort.depth),
                )
            }
            (Count, [truths]) => {
                let (expr, sort) = self
                    .of_base(truths, Base::Truth)
                    .map_err(|error| error.help("write `count(a, 0)` or `count(a > 0)`"))?;
                require_list(sort, truths.span)?;
                Ok((Expr::Call(Sum, vec![expr]), Sort::INTEGER))
            }
            (Count, [list, needle])
                if let Some([needle, list]) = state::search(self, needle, list)? =>
            {
                Ok((Expr::Call(Count, vec![list, needle]), Sort::INTEGER))
            }
            (Count, [list, needle]) => {
                let (mut both, _) = self.alike(&[list, needle])?;
                require_sequence(both[0].1, list.span)?;
                if both[1].1.depth > 0 {
                    return Err(mismatch(needle.span, "one value", both[1].1));
                }
                let ((needle, _), (list, sort)) = (both.remove(1), both.remove(0));
                Ok((count(list, sort, needle, self.loops), Sort::INTEGER))
            }
            (Flat, [list]) => {
                let (expr, sort) = self.term(list)?;
                require_list(sort, list.span)?;
                call(expr, sort.base.at(1))
            }
            (InOrder, [tree]) => match self.term(tree)? {
                (Expr::Column(values), sort)
                    if sort.depth == 1
                        && let Some(field) = self.spec.tree_places(values.field) =>
                {
                    let places = Expr::Column(ColumnRef {
                        field,
                        ..values.clone()
                    });
                    Ok((
                        Expr::Call(InOrder, vec![Expr::Column(values), places]),
                        sort,
                    ))
                }
                (_, sort) => Err(mismatch(tree.span, "a `bintree`", sort)),
            },
            (Reversed | Function::Ordered, [list]) => {
                let (expr, sort) = self.term(list)?;
                require_sequence(sort, list.span)?;
                call(expr, sort)
            }
            (Balanced, [text]) => match self.of_base(text, Base::Text)? {
                (expr, Sort { depth: 0, .. }) => call(expr, Sort::TRUTH),
                (_, sort) => Err(mismatch(text.span, "one text", sort)),
            },
            (All | Any, [truths]) => self
                .of_base(truths, Base::Truth)
                .and_then(|(expr, _)| call(expr, Sort::TRUTH)),
            _ => Err(span.error(format!(
                "`{}` takes {}",
                name.text,
                if function == Count {
                    "one or two arguments"
                } else {
                    "one argument"
                }
            ))),
        }
    }

    /// An argument, or the columns of a list of tuples.
    pub(super) fn columns(&mut self, term: &Term) -> Resolved<Vec<Typed>> {
        if let Shape::Name(name) = &*term.shape
            && let Some(Meaning::Tuple(fields)) = self.lookup(name).map(|binding| &binding.meaning)
            && !fields.is_empty()
        {
            return Ok(fields.iter().map(|&field| self.field(field)).collect());
        }
        Ok(vec![self.term(term)?])
    }

    fn sequence_predicate(&mut self, function: Function, arguments: &[Term]) -> Resolved<Typed> {
        let mut columns = Vec::new();
        for argument in arguments {
            columns.extend(
                self.columns(argument)?
                    .into_iter()
                    .map(|typed| (typed, argument.span)),
            );
        }
        // `distinct(a, b, c)` on single values compares those values.
        if arguments.len() > 1 && columns.iter().all(|((_, sort), _)| sort.depth == 0) {
            let values = self
                .alike(&arguments.iter().collect::<Vec<_>>())?
                .0
                .into_iter()
                .map(|(expr, _)| expr);
            return Ok((
                Expr::Call(function, vec![Expr::List(values.collect())]),
                Sort::TRUTH,
            ));
        }
        let checked = columns
            .into_iter()
            .map(|((expr, sort), span)| require_sequence(sort, span).map(|()| expr));
        Ok((
            Expr::Call(function, checked.collect::<Resolved<_>>()?),
            Sort::TRUTH,
        ))
    }
}

/// A count in a slice becomes a sum, for which running totals are kept.
fn count(list: Expr, sort: Sort, needle: Expr, depth: usize) -> Expr {
    let (range, element) = match (&list, &needle) {
        (_, needle) if !needle.children().is_empty() => (None, None),
        (Expr::For(range, body), _) if sort.base != Base::Text => {
            (Some(RangeExpr::clone(range)), Some(Expr::clone(body)))
        }
        (Expr::Call(Function::Slice, of), Expr::Text(letter))
            if letter.chars().count() == 1 && of[0].children().is_empty() =>
        {
            let letter = Expr::Call(Function::At, vec![of[0].clone(), Expr::Variable(depth)]);
            (
                Some(RangeExpr::new(of[1].clone(), of[2].clone())),
                Some(letter),
            )
        }
        _ => (None, None),
    };
    let Some((range, element)) = range.zip(element) else {
        return Expr::Call(Function::Count, vec![list, needle]);
    };
    let is_it = Expr::binary(Operator::Equal, element, needle);
    Expr::Call(Function::Sum, vec![Expr::For(range.into(), is_it.into())])
}

fn require_list(sort: Sort, span: Span) -> Resolved<()> {
    if sort.depth == 0 {
        return Err(mismatch(span, "a list", sort).help(
            "a name declared in a block means its whole column after that block; \
             for the total length of a column of texts, write `sum(len(x) for x in s)`",
        ));
    }
    Ok(())
}

fn require_sequence(sort: Sort, span: Span) -> Resolved<()> {
    if sort.base == Base::Text {
        Ok(())
    } else {
        require_list(sort, span)
    }
}

fn unknown_function(name: &Name) -> SpecError {
    let known = FUNCTIONS
        .iter()
        .map(|(name, _)| *name)
        .chain(routes::PREDICATES.iter().map(|(name, _)| *name));
    let error = name.span.error(format!("unknown function `{}`", name.text));
    match name.text.as_str() {
        "unique" | "different" => error.help("did you mean `distinct`?"),
        "length" | "size" => error.help("did you mean `len`?"),
        "bst" => error.help("a search tree is `increasing(inorder(root))`"),
        "palindrome" => error.help("write `s == reversed(s)`"),
        "dag" => error.help("did you mean `acyclic`?"),
        "permutation" | "perm" => error.help("a permutation is `p: [1..n; n] where distinct(p)`"),
        "even" | "odd" => error.help("write `n % 2 == 0` or `n % 2 == 1`"),
        "decreasing" | "descending" => {
            error.help("write `increasing(-a)`, or `sorted(-a)` to allow ties")
        }
        "degree" | "deg" => error.help("the degree of `x` is `count(u, x) + count(v, x)`"),
        "shuffle" | "shuffled" | "anagram" => error.help("write `sort(b) == sort(a)`"),
        "first" | "last" | "front" | "back" | "top" => error.help("write `a[1]` or `a[len(a)]`"),
        "pow" => error.help("write `2^n`"),
        _ => error
            .help(format!(
                "there are {}",
                known.clone().collect::<Vec<_>>().join(", ")
            ))
            .suggest(&name.text, known),
    }
}
