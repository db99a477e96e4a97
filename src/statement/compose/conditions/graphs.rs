//! Finds the edges that "the graph is a tree" is about.

use crate::statement::compose::slots::{Slots, Sort};
use crate::statement::formula::term::Term;

/// Whether a fact is about the input's graph, and so does not name its edges.
pub fn is_property(fact: &Term) -> bool {
    matches!(fact.head(), "graph" | "reaches")
}

/// The facts about slots that a property comes to. `None` if the input has nothing that it can be about.
pub fn facts(slots: &Slots, property: &Term, is_directed: bool) -> Option<Vec<Term>> {
    let edges = edges(slots);
    let of = |head: &str, id: usize| Term::call(head, [Term::slot(id), Term::slot(id + 1)]);
    let name = match property.parts() {
        ("graph", [Term::Text(name)]) => name,
        (name, _) => name,
    };
    if name == "tree" {
        let trees: Vec<Term> = edges
            .iter()
            .filter(|&&it| is_one_short(slots, it))
            .map(|&it| of("tree", it))
            .collect();
        return if trees.is_empty() {
            tree_without_edges(slots, &edges)
        } else {
            Some(trees)
        };
    }
    // A tree is simple anyway, so that is said of some other list, which may as well be queries.
    let id = *edges.first().filter(|&&it| {
        edges.len() == 1
            || !is_one_short(slots, it)
            || !matches!(name, "simple" | "single" | "unrepeated")
    })?;
    let unrepeated = Term::call("distinct", [of("tuple", id)]);
    Some(match (name, is_directed) {
        ("loopless", _) => vec![of("!=", id)],
        ("unrepeated", true) => vec![unrepeated],
        ("simple", true) => vec![of("!=", id), unrepeated],
        ("unrepeated", false) | ("single", _) => vec![of("simple", id)],
        ("acyclic", false) if is_one_short(slots, id) => vec![of("tree", id)],
        // The spec's predicate is about directions.
        ("acyclic", false) => return None,
        // Between any two, along directions: a ring of paths, which no predicate says.
        ("mutual", true) => return None,
        ("mutual", false) => vec![of("connected", id)],
        ("reaches", _) => {
            let parts = [of("", id).arguments(), property.arguments()].concat();
            vec![Term::call(
                if is_directed {
                    "reachable"
                } else {
                    "connected"
                },
                parts,
            )]
        }
        (same, _) => vec![of(same, id)],
    })
}

/// A list of parents, or a function's binary tree.
fn tree_without_edges(slots: &Slots, edges: &[usize]) -> Option<Vec<Term>> {
    let is_parent = |&id: &usize| {
        is_vertex(slots, id) && (is_one_short(slots, id) || slots[id].name.starts_with(['p', 'P']))
    };
    match slots.ids().find(is_parent) {
        // A parent that comes before its child makes a tree by itself.
        Some(id) if upper_bound(slots, id)?.contains(|it| it.head() == "row") => Some(Vec::new()),
        Some(id) if !edges.contains(&id) => {
            let mark = slots[id]
                .sizes()
                .reduce(f64::min)
                .filter(|_| !is_one_short(slots, id));
            let parts =
                std::iter::once(Term::slot(id)).chain(mark.map(|it| Term::integer(it as i128)));
            Some(vec![Term::call("rooted", parts)])
        }
        _ => slots.all.iter().any(|it| it.is_node()).then(Vec::new),
    }
}

/// The first end of each list of edges.
fn edges(slots: &Slots) -> Vec<usize> {
    let is_edge = |&id: &usize| {
        is_vertex(slots, id)
            && is_vertex(slots, id + 1)
            && slots[id].path == slots[id + 1].path
            && slots.arm(id).is_none()
    };
    let mut edges: Vec<usize> = (0..slots.all.len().saturating_sub(1))
        .filter(is_edge)
        .collect();
    edges.dedup_by(|a, b| slots[*a].path == slots[*b].path);
    edges
}

fn upper_bound(slots: &Slots, id: usize) -> Option<&Term> {
    slots[id].range.as_ref().map(|it| &it[1])
}

/// A column of numbers whose bound is no constant.
fn is_vertex(slots: &Slots, id: usize) -> bool {
    slots[id].is_number()
        && slots.running(id) > 0
        && upper_bound(slots, id).is_some_and(|it| it.constant().is_none())
}

/// Whether its list has `n - 1` rows.
fn is_one_short(slots: &Slots, id: usize) -> bool {
    slots.innermost(id).is_some_and(|group| {
        let own = slots
            .measured(&group.count)
            .filter(|&it| matches!(slots[it].sort, Sort::Rows(_)));
        own.and_then(|it| upper_bound(slots, it))
            .unwrap_or(&group.count)
            .without_offset()
            .1
            == -1
    })
}
