//! Finds the edges that "the graph is a tree" is about.

use super::slots::{Slots, Sort};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::Kind;
use crate::statement::sentence::kind;

pub const PROPERTIES: [&str; 6] = [
    "tree",
    "connected",
    "simple",
    "acyclic",
    "loopless",
    "unrepeated",
];

/// The facts about slots that a property comes to. `None` if the input has nothing that it can be about.
pub fn facts(slots: &Slots, property: &str, is_directed: bool) -> Option<Vec<Term>> {
    let is_vertex = |id: usize| {
        let slot = &slots.all[id];
        slot.sort == Sort::Value(Kind::Number)
            && !slot.path.is_empty()
            && slot.range[1].iter().any(|it| {
                it.slots().next().is_some() || it.all().iter().any(|it| kind(it) == "row")
            })
    };
    let group = |id: usize| &slots.groups[slots.all[id].path[slots.all[id].path.len() - 1]];
    let is_edge = |&id: &usize| {
        is_vertex(id)
            && is_vertex(id + 1)
            && slots.all[id].path == slots.all[id + 1].path
            && group(id).word.is_none()
    };
    let mut pairs: Vec<usize> = (0..slots.all.len().saturating_sub(1))
        .filter(is_edge)
        .collect();
    pairs.dedup_by(|a, b| slots.all[*a].path == slots.all[*b].path);
    let is_one_short = |id: usize| {
        let count = &group(id).count;
        let own = count
            .slots()
            .next()
            .filter(|&it| matches!(slots.all[it].sort, Sort::Rows(_)))
            .and_then(|it| slots.all[it].range[1].as_ref());
        own.unwrap_or(count).without_offset().1 == -1
    };
    let ends = |id: usize| [id, id + 1].map(|it| Slot(it, Vec::new()));
    if property == "tree" {
        let trees: Vec<Term> = pairs
            .iter()
            .filter(|&&it| is_one_short(it))
            .map(|&it| Term::call("tree", ends(it)))
            .collect();
        let parents = (0..slots.all.len()).find(|&id| {
            is_vertex(id)
                && (is_one_short(id) || kind(&slots.all[id].names[0]).starts_with(['p', 'P']))
        });
        return match (parents, &pairs[..]) {
            _ if !trees.is_empty() => Some(trees),
            (Some(id), _)
                if slots.all[id].range[1]
                    .iter()
                    .flat_map(Term::all)
                    .any(|it| kind(it) == "row") =>
            {
                Some(Vec::new())
            }
            (Some(id), _) if !pairs.contains(&id) => {
                let mark = slots.all[id]
                    .sizes()
                    .reduce(f64::min)
                    .filter(|_| !is_one_short(id));
                Some(vec![Term::call(
                    "rooted",
                    [Slot(id, Vec::new())]
                        .into_iter()
                        .chain(mark.map(|it| Term::integer(it as i128))),
                )])
            }
            _ => slots
                .all
                .iter()
                .flat_map(|it| &it.names)
                .any(|it| kind(it) == "node")
                .then(Vec::new),
        };
    }
    let [u, v] = ends(*pairs.first()?);
    let (loopless, unrepeated) = (
        Term::call("!=", [u.clone(), v.clone()]),
        Term::call("distinct", [Term::call("tuple", [u.clone(), v.clone()])]),
    );
    Some(match (property, is_directed) {
        ("loopless", _) => vec![loopless],
        ("unrepeated", true) => vec![unrepeated],
        ("simple", true) => vec![loopless, unrepeated],
        ("unrepeated", false) => vec![Term::call("simple", [u, v])],
        ("acyclic", false) if is_one_short(pairs[0]) => vec![Term::call("tree", [u, v])],
        // The spec's predicate is about directions.
        ("acyclic", false) => return None,
        _ => vec![Term::call(property, [u, v])],
    })
}
