//! Trees and graphs: a skeleton, further edges, and then names for the vertices.

use rustc_hash::FxHashSet;

use crate::spec::analysis::{Direction, Edges};
use crate::spec::generate::shape::Preset;
use crate::spec::int::Int;
use crate::spec::random::Random;
use crate::spec::{Input, pages};

/// There are at most about twice as many vertices as values in an input, so 32 bits hold each.
type Edge = (u32, u32);

/// How each vertex of a tree picks its parent among those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skeleton {
    /// Any: a shallow tree.
    Random,
    /// One of the last few: a deep one.
    Deep(usize),
    /// One of the first few.
    Hubs(usize),
    /// Each vertex has this many children.
    Complete(usize),
    Caterpillar,
    /// A path that ends in a star.
    Broom,
    /// This many paths from one centre.
    Spider(usize),
}

/// Where the edges beyond the skeleton go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extras {
    Anywhere,
    /// Between near neighbours, which keeps a deep graph deep and gives it many equal routes.
    Local,
    /// Among as few vertices as can hold them.
    Core,
    /// Between odd and even vertices.
    Bipartite,
}

impl Skeleton {
    fn parent(self, vertex: usize, vertices: usize, random: &mut Random) -> usize {
        match self {
            Skeleton::Random => random.below(vertex),
            Skeleton::Deep(reach) => vertex - 1 - random.below(reach.min(vertex)),
            Skeleton::Hubs(hubs) => random.below(hubs.min(vertex)),
            Skeleton::Complete(children) => (vertex - 1) / children,
            Skeleton::Caterpillar => (vertex - 1) / 2 * 2,
            Skeleton::Broom => (vertex - 1).min(vertices / 2),
            Skeleton::Spider(legs) => vertex.saturating_sub(legs),
        }
    }
}

/// The rules for some edges, with what they come to in the current row.
pub struct Graph<'a> {
    pub rules: &'a Edges,
    pub vertices: (Int, Int),
    pub root: Option<Int>,
    /// The most edges at one vertex, and the most that lead from it to its children.
    pub most_degree: Option<usize>,
    pub most_children: Option<usize>,
}

/// How many more edges each vertex may have. Empty if there is no limit.
struct Degrees(Vec<u32>);

impl Degrees {
    fn new(graph: &Graph, vertices: usize) -> Degrees {
        let limit = |has_parent: bool| {
            let by_children = graph
                .most_children
                .map(|most| most.saturating_add(has_parent.into()));
            Some(
                by_children
                    .into_iter()
                    .chain(graph.most_degree)
                    .min()?
                    .min(u32::MAX as usize) as u32,
            )
        };
        Degrees(
            (0..vertices)
                .map_while(|vertex| limit(vertex > 0))
                .collect(),
        )
    }

    fn has_room(&self, vertex: usize) -> bool {
        self.0.get(vertex) != Some(&0)
    }

    fn allow(&self, (u, v): Edge) -> bool {
        self.0.is_empty() || self.0[u as usize] > u32::from(u == v) && self.has_room(v as usize)
    }

    fn take(&mut self, (u, v): Edge) {
        for end in [u, v] {
            self.0
                .get_mut(end as usize)
                .into_iter()
                .for_each(|room| *room = room.saturating_sub(1));
        }
    }
}

/// The parents of all vertices from `first` on, or with a mark of `count` vertices of which one is the root,
/// perhaps at a given place.
pub fn parent_column(
    (first, mark, root): (Int, Option<Int>, Option<usize>),
    preset: Option<Preset>,
    count: usize,
    random: &mut Random,
) -> Vec<Int> {
    let (unlisted, (skeleton, _)) = (usize::from(mark.is_none()), layout(preset, random));
    let mut names: Vec<usize> = (0..count + unlisted).collect();
    let keeps_root = unlisted == 1 || preset.is_some() || random.one_in(2);
    if !random.one_in(5) {
        random.shuffle(&mut names[usize::from(keeps_root)..]);
    }
    if let Some(place) = names.iter().position(|&name| Some(name) == root) {
        names.swap(0, place);
    }
    let mut parents = vec![mark.unwrap_or_default(); names.len()];
    for vertex in 1..names.len() {
        parents[names[vertex]] =
            first.plus(names[skeleton.parent(vertex, names.len(), random)]) - unlisted as i64;
    }
    parents.split_off(unlisted)
}

/// Appends `count` edges to the two columns of their ends, unless they are better drawn one by one.
pub fn edge_columns(
    input: &mut Input,
    graph: Graph,
    preset: Option<Preset>,
    count: usize,
    random: &mut Random,
) -> bool {
    let (rules, (lo, hi)) = (graph.rules, &graph.vertices);
    let is_graph_preset = preset.is_some_and(Preset::is_for_graphs);
    if !rules.is_stated() && !preset.map_or_else(|| random.one_in(2), |_| is_graph_preset) {
        return false;
    }
    let declared = (hi - lo + 1).clamped();
    // Far more vertices than ends of edges would only be isolated.
    let vertices = declared.min(2 * count + 1);
    if count > capacity(rules, vertices) || rules.connected && count + 1 < declared {
        return false;
    }
    let (skeleton, extras) = layout(preset, random);
    let mut edges = build(
        rules,
        vertices,
        count,
        (skeleton, extras),
        Degrees::new(&graph, vertices),
        random,
    );
    if edges.len() < count {
        return false;
    }
    let mut names = Vec::new();
    pages::reserve(&mut names, vertices);
    names.extend(0..vertices as u32);
    // Solutions start at the first vertex, so a largest input keeps it as the root.
    match random.below(5) {
        _ if rules.order.is_some() && (rules.child.is_some() || preset.is_some()) => {}
        0 => {}
        1 if preset.is_none() => names.reverse(),
        2 | 3 if preset.is_none() => random.shuffle(&mut names),
        _ => random.shuffle(&mut names[1..]),
    }
    if let Some(root) = graph
        .root
        .as_ref()
        .and_then(|root| names.iter().position(|&it| lo.plus(it as usize) == *root))
    {
        names.swap(0, root);
    }
    if !random.one_in(4) {
        random.shuffle(&mut edges);
    }
    let (flips_all, flips_some) = (
        preset.is_none() && random.one_in(6),
        !is_graph_preset && !random.one_in(3),
    );
    for edge in &mut edges {
        let (from, to) = (names[edge.0 as usize], names[edge.1 as usize]);
        let flips = match (rules.order, rules.child) {
            (Some(direction), _) => (from > to) == (direction == Direction::Up),
            (_, Some(child)) => child == 0,
            _ => {
                flips_all
                    != (flips_some && !rules.acyclic && !rules.antiparallel && random.one_in(2))
            }
        };
        *edge = std::hint::select_unpredictable(flips, (to, from), (from, to));
    }
    // Fewer vertices than were declared are spread over the whole range.
    let stride = declared.saturating_sub(1) / vertices.saturating_sub(1).max(1);
    let number = |name: u32| {
        let name = name as usize;
        let offset = if name + 1 == vertices {
            declared - 1
        } else {
            name * stride
        };
        lo.plus(offset)
    };
    for (end, is_first) in rules.ends.into_iter().zip([true, false]) {
        let vertices = edges
            .iter()
            .map(|&(from, to)| number(if is_first { from } else { to }));
        input.numbers_mut(end).extend(vertices);
    }
    true
}

fn layout(preset: Option<Preset>, random: &mut Random) -> (Skeleton, Extras) {
    use Skeleton::*;
    match preset {
        Some(Preset::Path) => (Deep(1), Extras::Local),
        Some(Preset::Star) => (Hubs(1), Extras::Anywhere),
        Some(Preset::BinaryTree) => (Complete(2), Extras::Local),
        Some(Preset::Caterpillar) => (Caterpillar, Extras::Local),
        Some(Preset::Dense) => (Deep(1), Extras::Core),
        Some(Preset::Random) => (Random, Extras::Anywhere),
        Some(_) => (
            random.pick(&[Random, Deep(1), Deep(3), Broom]),
            Extras::Anywhere,
        ),
        None => {
            let few = random.within(2, 4);
            let skeletons = [
                (7, Random),
                (3, Deep(1)),
                (3, Deep(few)),
                (2, Hubs(1)),
                (1, Hubs(few)),
                (1, Complete(2)),
                (1, Complete(few)),
                (1, Caterpillar),
                (1, Broom),
                (1, Spider(few)),
            ];
            (
                random.weighted(&skeletons),
                random.weighted(&[
                    (5, Extras::Anywhere),
                    (2, Extras::Local),
                    (2, Extras::Core),
                    (1, Extras::Bipartite),
                ]),
            )
        }
    }
}

/// The most edges that the rules allow on so many vertices.
fn capacity(rules: &Edges, vertices: usize) -> usize {
    let pairs = vertices.saturating_mul(vertices.saturating_sub(1)) / 2;
    let kinds = pairs
        .saturating_mul(1 + usize::from(rules.antiparallel))
        .saturating_add(if rules.loops { vertices } else { 0 });
    if rules.parallel && kinds > 0 {
        usize::MAX
    } else {
        kinds
    }
}

/// Unless an edge may also occur reversed, each leads to a later vertex, so there is no cycle.
fn build(
    rules: &Edges,
    vertices: usize,
    count: usize,
    (skeleton, extras): (Skeleton, Extras),
    mut degrees: Degrees,
    random: &mut Random,
) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::new();
    pages::reserve(&mut edges, count);
    let (unused, mut first_with_room) = (Degrees(degrees.0.clone()), 0);
    edges.extend((1..vertices).map(|vertex| {
        let mut parent = skeleton.parent(vertex, vertices, random);
        if !degrees.0.is_empty() {
            // The first vertex with room takes over, which turns a star into a full tree.
            first_with_room += (first_with_room..vertex - 1)
                .take_while(|&it| !degrees.has_room(it))
                .count();
            parent = if degrees.has_room(parent) {
                parent
            } else {
                first_with_room
            };
            degrees.take((parent as u32, vertex as u32));
        }
        (parent as u32, vertex as u32)
    }));
    if !rules.connected {
        // A forest, one tree among isolated vertices, or no skeleton at all.
        match random.below(4) {
            _ if skeleton != Skeleton::Random && !random.one_in(4) => {}
            0 | 1 => edges.clear(),
            _ => edges.retain(|_| !random.one_in(3)),
        }
        edges.truncate(count);
        if !degrees.0.is_empty() {
            degrees = unused;
            edges.retain(|&edge| {
                degrees.allow(edge) && {
                    degrees.take(edge);
                    true
                }
            });
        }
    }
    if edges.len() == count {
        return edges;
    }
    // Where repeats and loops are allowed, half the graphs still do without.
    let tidy = Edges {
        parallel: false,
        loops: false,
        ..rules.clone()
    };
    let rules = if count <= capacity(&tidy, vertices) && random.one_in(2) {
        &tidy
    } else {
        rules
    };
    let mut seen: FxHashSet<Edge> = if rules.parallel {
        FxHashSet::default()
    } else {
        edges.iter().copied().collect()
    };
    let mut add = |edges: &mut Vec<Edge>, degrees: &mut Degrees, (u, v): (usize, usize)| {
        let (u, v) = (u as u32, v as u32);
        let edge = if rules.antiparallel {
            (u, v)
        } else {
            (u.min(v), u.max(v))
        };
        let is_wanted = edges.len() < count && (rules.loops || u != v) && degrees.allow(edge);
        if is_wanted && (rules.parallel || seen.insert(edge)) {
            degrees.take(edge);
            edges.push(edge);
        }
    };
    // An edge back to the root makes a path a cycle.
    if random.one_in(3) {
        add(&mut edges, &mut degrees, (vertices - 1, 0));
    }
    let core = (2..vertices)
        .find(|&core| capacity(&tidy, core) >= count)
        .unwrap_or(vertices);
    let reach = count / vertices + 2;
    for _ in 0..2 * count {
        if edges.len() == count {
            return edges;
        }
        let (u, v) = (random.below(vertices), random.below(vertices));
        let near = (u + random.within(1, reach)).min(vertices - 1);
        let edge = match extras {
            Extras::Anywhere => (u, v),
            Extras::Local => {
                if random.one_in(4) {
                    (near, u)
                } else {
                    (u, near)
                }
            }
            Extras::Core => (u % core, v % core),
            Extras::Bipartite => (u & !1, (v | 1).min(vertices - 1)),
        };
        add(&mut edges, &mut degrees, edge);
    }
    if !degrees.0.is_empty() {
        // The vertices that have room are paired off, for as long as that gets anywhere.
        let (mut roomy, mut idle_rounds): (Vec<usize>, _) = ((0..vertices).collect(), 0);
        while edges.len() < count && idle_rounds < 20 {
            let before = edges.len();
            roomy.retain(|&vertex| degrees.has_room(vertex));
            random.shuffle(&mut roomy);
            roomy
                .chunks_exact(2)
                .for_each(|pair| add(&mut edges, &mut degrees, (pair[0], pair[1])));
            idle_rounds += usize::from(edges.len() == before);
        }
        return edges;
    }
    // Random pairs are slow to find the last free ones, so a dense graph goes through them all.
    let among = if extras == Extras::Core {
        core
    } else {
        vertices
    };
    if among * among / 8 <= count {
        for code in random.order(among * among) {
            add(&mut edges, &mut degrees, (code / among, code % among));
        }
    }
    while edges.len() < count {
        let u = random.below(vertices);
        let v = if extras == Extras::Local && !random.one_in(50) {
            (u + random.within(1, 2 * reach)) % vertices
        } else {
            random.below(vertices)
        };
        add(&mut edges, &mut degrees, (u, v));
    }
    edges
}
