//! The challenges described at <https://github.com/jlink/shrinking-challenge>.

use super::{Challenge, Node, different, lines, numbers, tree};

const LIST: &str = "function f; a: [-2^31..2^31-1; 0..100]";
const LISTS: &str = "function f; a: [[-2^31..2^31-1; 0..100]; 0..100]";
const PAIR: &str = "a b: 1..2^31-1";

pub const ALL: &[Challenge] = &[
    Challenge {
        name: "binheap",
        spec: "function f; rises: bintree[0..1e9; 1..100]",
        length: 20,
        fails: |text| !heap_listed_wrongly(&tree(text)).is_sorted(),
        smallest: "[0,0,1,0]",
    },
    Challenge {
        name: "bound5",
        spec: "function f; a b c d e: [-2^15..2^15-1; 0..10]",
        length: 10,
        fails: |text| {
            let sum = |values: &[i64]| values.iter().sum::<i64>() as i16;
            lines(text).iter().all(|list| sum(list) < 256) && sum(&numbers(text)) >= 5 * 256
        },
        smallest: "[-32768]\n[-1]\n[]\n[]\n[]",
    },
    Challenge {
        name: "calculator",
        spec: "function f; term: bintree[-1e9..1e9; 1..100]",
        length: 30,
        fails: |text| {
            let nodes = tree(text);
            !divides_by_literal_zero(&nodes, 0) && evaluate(&nodes, 0).is_none()
        },
        smallest: "[1,0,0,null,null,0,0]",
    },
    Challenge {
        name: "coupling",
        spec: "function f; let n: 0..100; a: [0..n-1; n]",
        length: 100,
        fails: |text| {
            let a = numbers(text);
            (0..).zip(&a).any(|(i, &j)| i != j && a[j as usize] == i)
        },
        smallest: "[1,0]",
    },
    Challenge {
        name: "deletion",
        spec: "function f; a: [-2^31..2^31-1; 1..100]; k: 0..len(a)-1",
        length: 100,
        fails: |text| {
            let [a, k] = &lines(text)[..] else { panic!() };
            a.iter().filter(|&&x| x == a[k[0] as usize]).count() > 1
        },
        smallest: "[0,0]\n0",
    },
    Challenge {
        name: "difference: zero",
        spec: PAIR,
        length: 1,
        fails: |text| difference(text) == Some(0),
        smallest: "10 10",
    },
    Challenge {
        name: "difference: small",
        spec: PAIR,
        length: 1,
        fails: |text| matches!(difference(text), Some(1..=4)),
        smallest: "10 6",
    },
    Challenge {
        name: "difference: one",
        spec: PAIR,
        length: 1,
        fails: |text| difference(text) == Some(1),
        smallest: "10 9",
    },
    Challenge {
        name: "distinct",
        spec: LIST,
        length: 100,
        fails: |text| different(&numbers(text)) >= 3,
        smallest: "[0,1,-1]",
    },
    Challenge {
        name: "large union list",
        spec: LISTS,
        length: 20,
        fails: |text| different(&numbers(text)) >= 5,
        smallest: "[[0,1,-1,2,-2]]",
    },
    Challenge {
        name: "length list",
        spec: "n: 1..100\na: [0..1000; n]",
        length: 100,
        fails: |text| lines(text)[1].iter().any(|&x| x >= 900),
        smallest: "1\n900",
    },
    Challenge {
        name: "nested lists",
        spec: LISTS,
        length: 20,
        fails: |text| numbers(text).len() > 10,
        smallest: "[[0,0,0,0,0,0,0,0,0,0,0]]",
    },
    Challenge {
        name: "reverse",
        spec: LIST,
        length: 100,
        fails: |text| !numbers(text).iter().rev().eq(&numbers(text)),
        smallest: "[0,1]",
    },
];

fn difference(text: &str) -> Option<u64> {
    let [a, b] = numbers(text)[..] else { panic!() };
    (a >= 10).then(|| a.abs_diff(b))
}

/// A node with two children divides if its value is odd, and else adds. Any other is a literal.
fn operands(node: &Node) -> Option<(usize, usize)> {
    node.children[0].zip(node.children[1])
}

fn evaluate(nodes: &[Node], at: usize) -> Option<i64> {
    let Some((left, right)) = operands(&nodes[at]) else {
        return Some(nodes[at].value);
    };
    let (left, right) = (evaluate(nodes, left)?, evaluate(nodes, right)?);
    match nodes[at].value % 2 {
        0 => Some(left + right),
        _ => left.checked_div(right),
    }
}

fn divides_by_literal_zero(nodes: &[Node], at: usize) -> bool {
    operands(&nodes[at]).is_some_and(|(left, right)| {
        let is_zero = nodes[right].value == 0 && operands(&nodes[right]).is_none();
        nodes[at].value % 2 != 0 && is_zero
            || divides_by_literal_zero(nodes, left)
            || divides_by_literal_zero(nodes, right)
    })
}

type Heap = Option<Box<Top>>;

struct Top {
    key: i64,
    children: [Heap; 2],
}

/// Each node holds how far its key rises above its parent's, so that every tree is a heap.
fn heap(nodes: &[Node], at: Option<usize>, above: i64) -> Heap {
    let key = above + nodes[at?].value;
    let children = nodes[at?].children.map(|child| heap(nodes, child, key));
    Some(Box::new(Top { key, children }))
}

fn meld(a: Heap, b: Heap) -> Heap {
    let (mut low, high) = match (a, b) {
        (Some(a), Some(b)) if a.key <= b.key => (a, b),
        (Some(a), Some(b)) => (b, a),
        (a, b) => return a.or(b),
    };
    let [left, right] = low.children;
    low.children = [meld(right, Some(high)), left];
    Some(low)
}

/// Takes the least key out properly, but then merely walks the rest.
fn heap_listed_wrongly(nodes: &[Node]) -> Vec<i64> {
    let root = heap(nodes, Some(0), 0).unwrap();
    let [left, right] = root.children;
    let (mut keys, mut stack) = (vec![root.key], vec![meld(left, right)]);
    while let Some(next) = stack.pop() {
        if let Some(top) = next {
            keys.push(top.key);
            stack.extend(top.children.into_iter().rev());
        }
    }
    keys
}
