//! The predicates on graphs. Each takes time linear in the edges, however many vertices there are.

use rustc_hash::FxHashMap;

use super::functions::{Flaw, first_repeat};
use super::routes::reached;
use crate::spec::int::Int;
use crate::spec::model::GraphProperty;
use crate::spec::pages;

/// Disjoint sets of vertices.
struct Components {
    /// A vertex's parent, or minus the size of its set.
    links: Vec<i32>,
}

impl Components {
    fn new(vertices: usize) -> Components {
        let mut links = Vec::new();
        pages::reserve(&mut links, vertices);
        links.resize(vertices, -1);
        Components { links }
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.links[vertex]) {
            let Ok(grandparent) = usize::try_from(self.links[parent]) else {
                return parent;
            };
            self.links[vertex] = grandparent as i32;
            vertex = grandparent;
        }
        vertex
    }

    /// False if the two were joined already.
    #[inline]
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        let (large, small) =
            std::hint::select_unpredictable(self.links[a] <= self.links[b], (a, b), (b, a));
        if a != b {
            self.links[large] += self.links[small];
            self.links[small] = large as i32;
        }
        a != b
    }
}

pub(super) fn flaw(
    property: GraphProperty,
    [from, to]: [&[Int]; 2],
    (lo, hi): (Int, Int),
    named: &[Int],
) -> Option<Flaw> {
    if !Int::all_within(from, &lo, &hi) || !Int::all_within(to, &lo, &hi) {
        return Flaw::of_the_whole("an edge ends outside the vertices", true);
    }
    let declared = (&hi - &lo + 1).clamped();
    if !Int::all_within(named, &lo, &hi) {
        return Flaw::of_the_whole("there is no such vertex", true);
    }
    if let (GraphProperty::Connected | GraphProperty::Reachable, [start, goal @ ..]) =
        (property, named)
    {
        let reached = reached([from, to], start, property == GraphProperty::Reachable);
        let (is_met, reason) = match goal {
            [goal] => (
                reached.iter().any(|it| it.0 == goal),
                "there is no path to the goal",
            ),
            _ => (reached.len() == declared, "some vertices cannot be reached"),
        };
        return Flaw::of_the_whole(reason, false).filter(|_| !is_met);
    }
    // A tree in which no vertex is entered twice has one that is not entered, and leads away from it.
    if property == GraphProperty::Rooted {
        return Flaw::at(
            first_repeat(to.iter()),
            "this edge gives a vertex a second parent",
        )
        .or_else(|| {
            Flaw::at(
                to.iter().position(|it| named.contains(it)),
                "this edge leads into the root",
            )
        })
        .or_else(|| flaw(GraphProperty::Tree, [from, to], (lo, hi), &[]));
    }
    let ends = from.iter().zip(to);
    if declared / 4 <= from.len() {
        let edges = ends.map(|(u, v)| (u.above(&lo) as u32, v.above(&lo) as u32));
        return flaw_in_edges(property, edges, declared, declared);
    }
    // Among far more vertices than edges, only those that occur get a number.
    let mut numbers = FxHashMap::default();
    let mut number = |end| {
        let next = numbers.len() as u32;
        *numbers.entry(end).or_insert(next)
    };
    let edges: Vec<_> = ends.map(|(u, v)| (number(u), number(v))).collect();
    flaw_in_edges(property, edges.iter().copied(), numbers.len(), declared)
}

/// The ends are below `vertices`. Any further declared vertices are isolated.
fn flaw_in_edges(
    property: GraphProperty,
    edges: impl ExactSizeIterator<Item = (u32, u32)> + Clone,
    vertices: usize,
    declared: usize,
) -> Option<Flaw> {
    match property {
        GraphProperty::Simple => {
            let first_loop = edges.clone().position(|(u, v)| u == v);
            let pairs = edges.map(|(u, v)| u64::from(u.min(v)) << 32 | u64::from(u.max(v)));
            Flaw::at(first_loop, "this edge is a loop")
                .or_else(|| Flaw::at(first_repeat(pairs), "this edge occurs twice"))
        }
        GraphProperty::Acyclic => Flaw::of_the_whole("the edges form a cycle", true)
            .filter(|_| has_cycle(vertices, &edges.collect::<Vec<_>>())),
        _ => {
            let mut components = Components::new(vertices);
            let mut parts = declared;
            for (index, (u, v)) in edges.enumerate() {
                if components.join(u as usize, v as usize) {
                    parts -= 1;
                } else if property == GraphProperty::Tree {
                    return Flaw::at(Some(index), "this edge closes a cycle");
                }
            }
            Flaw::of_the_whole("some vertices cannot be reached", false).filter(|_| parts > 1)
        }
    }
}

/// The left and the right child of each node of a binary tree.
pub(in crate::spec) type Children = Vec<[Option<usize>; 2]>;

/// From the nodes' [places](crate::spec::model::Visibility::TreePlace).
pub(in crate::spec) fn children(places: &[Int]) -> Children {
    let mut children = vec![[None; 2]; places.len()];
    for (node, place) in places.iter().enumerate().skip(1) {
        // A node in a draft may have no parent before it.
        if let Some(slot) = place
            .clamped()
            .checked_sub(1)
            .filter(|slot| slot / 2 < node)
        {
            children[slot / 2][slot % 2] = Some(node);
        }
    }
    children
}

/// The nodes of a binary tree from left to right.
pub(in crate::spec) fn in_order(places: &[Int]) -> Vec<usize> {
    let children = children(places);
    let (mut order, mut ancestors) = (Vec::with_capacity(places.len()), Vec::new());
    let mut next = (!places.is_empty()).then_some(0);
    loop {
        ancestors.extend(std::iter::successors(next, |&node| children[node][0]));
        let Some(node) = ancestors.pop() else {
            return order;
        };
        order.push(node);
        next = children[node][1];
    }
}

/// Removes vertices that no edge enters; what remains lies on or behind a cycle.
fn has_cycle(vertices: usize, edges: &[(u32, u32)]) -> bool {
    let mut entering = vec![0u32; vertices];
    let mut last_edge = vec![usize::MAX; vertices];
    let mut edge_before = Vec::with_capacity(edges.len());
    for (index, &(u, v)) in edges.iter().enumerate() {
        entering[v as usize] += 1;
        edge_before.push(std::mem::replace(&mut last_edge[u as usize], index));
    }
    let mut free: Vec<usize> = (0..vertices)
        .filter(|&vertex| entering[vertex] == 0)
        .collect();
    while let Some(vertex) = free.pop() {
        let mut index = last_edge[vertex];
        while let Some(&(_, v)) = edges.get(index) {
            entering[v as usize] -= 1;
            if entering[v as usize] == 0 {
                free.push(v as usize);
            }
            index = edge_before[index];
        }
    }
    entering.iter().any(|&count| count > 0)
}
