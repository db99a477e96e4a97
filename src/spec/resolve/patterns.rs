//! From a parsed regular expression to a [`Pattern`].

use regex_syntax::hir::{self, Hir, HirKind};

use super::{Resolved, Resolver};
use crate::spec::model::{Class, Expr, Node, Pattern, RangeExpr, Span};
use crate::spec::parse::syntax::Regex;

impl Resolver {
    pub(super) fn pattern(&mut self, regex: &Regex, span: Span) -> Resolved<Pattern> {
        let counts = regex
            .counts
            .iter()
            .map(|count| self.count(count))
            .collect::<Resolved<Vec<_>>>()?;
        node(&regex.hir, &counts)
            .map(Pattern::new)
            .map_err(|message| span.error(message))
    }
}

fn node(hir: &Hir, counts: &[RangeExpr]) -> Result<Node, &'static str> {
    let nodes = |parts: &[Hir]| {
        parts
            .iter()
            .map(|part| node(part, counts))
            .collect::<Result<Vec<_>, _>>()
    };
    Ok(match hir.kind() {
        HirKind::Empty | HirKind::Look(hir::Look::Start | hir::Look::End) => {
            Node::Sequence(Vec::new())
        }
        HirKind::Look(_) => return Err("a pattern cannot look around, as `\\b` does"),
        HirKind::Literal(literal) => {
            let text = String::from_utf8_lossy(&literal.0);
            sequence(
                text.chars()
                    .map(|c| class(vec![(c, c)]))
                    .collect::<Result<_, _>>()?,
            )
        }
        HirKind::Class(hir::Class::Unicode(set)) => class(
            set.iter()
                .map(|range| (range.start(), range.end()))
                .collect(),
        )?,
        HirKind::Class(hir::Class::Bytes(set)) => class(
            set.iter()
                .map(|range| (range.start().into(), range.end().into()))
                .collect(),
        )?,
        HirKind::Capture(capture) => node(&capture.sub, counts)?,
        HirKind::Concat(parts) => sequence(nodes(parts)?),
        HirKind::Alternation(parts) => Node::Either(nodes(parts)?),
        HirKind::Repetition(repetition) => {
            let count = match repetition.min.checked_sub(Regex::FIRST_COUNT) {
                Some(index) => counts
                    .get(index as usize)
                    .ok_or("a count is out of place")?
                    .clone(),
                None => RangeExpr::new(Expr::number(u64::from(repetition.min)), Expr::number(1)),
            };
            Node::Repeat(Box::new(node(&repetition.sub, counts)?), count)
        }
    })
}

/// Flattens nested sequences, so that `^[ab]{n}$` is seen to be a plain run.
fn sequence(parts: Vec<Node>) -> Node {
    let mut flat = Vec::new();
    for part in parts {
        match part {
            Node::Sequence(inner) => flat.extend(inner),
            other => flat.push(other),
        }
    }
    if flat.len() == 1 {
        flat.remove(0)
    } else {
        Node::Sequence(flat)
    }
}

/// `.` and negated classes stand for printable ASCII. No class holds a control character.
fn class(ranges: Vec<(char, char)>) -> Result<Node, &'static str> {
    let last = if ranges.last().is_some_and(|&(_, hi)| hi == char::MAX) {
        '~'
    } else {
        char::MAX
    };
    let printable: Vec<_> = ranges
        .into_iter()
        .map(|(lo, hi)| (lo.max(' '), hi.min(last)))
        .filter(|(lo, hi)| lo <= hi)
        .collect();
    if printable.is_empty() {
        return Err("part of this pattern matches no printable character");
    }
    Ok(Node::Class(Class::new(printable)))
}
