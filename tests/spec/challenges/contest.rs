//! Mistakes of the kinds that contest solutions make, on the inputs that contests have.

use super::{Challenge, different, lines, numbers, tree};

const TREE: &str = "n: 1..2e5\nrepeat n-1 { u v: 1..n }\nwhere tree(u, v)";
const GRAPH: &str = "n: 2..1e5, m: n-1..min(2e5, n*(n-1)/2)
    repeat m { u v: 1..n, w: 1..1e9 }
    where simple(u, v) and connected(u, v)";
const PERMUTATION: &str = "n: 1..2e5\np: [1..n; n] where distinct(p)";
const CASES: &str = "t: 1..1e4\nrepeat t {\nn: 1..2e5\na: [1..1e9; n]\n}\nwhere sum(n) <= 2e5";

pub const ALL: &[Challenge] = &[
    Challenge {
        name: "tree: a vertex of degree 4",
        spec: TREE,
        length: 200,
        fails: |text| {
            let mut ends = numbers(text).split_off(1);
            ends.sort_unstable();
            ends.windows(4).any(|run| run[0] == run[3])
        },
        smallest: "5\n1 2\n1 3\n1 4\n1 5",
    },
    Challenge {
        name: "tree: 4 edges deep",
        spec: TREE,
        length: 200,
        fails: |text| distances(text, |_| 1, true).contains(&4),
        smallest: "5\n1 2\n2 3\n3 4\n4 5",
    },
    Challenge {
        name: "tree: parents, a fork below the root",
        spec: "n: 2..2e5\np: [1..i; n-1]",
        length: 200,
        fails: |text| {
            let inner: Vec<i64> = numbers(text)
                .into_iter()
                .skip(1)
                .filter(|&p| p > 1)
                .collect();
            different(&inner) < inner.len()
        },
        smallest: "4\n1 2 2",
    },
    Challenge {
        name: "binary tree: only children are checked for order",
        spec: "function f; root: bintree[0..1e4; 1..1e4]",
        length: 30,
        fails: |text| {
            let nodes = tree(text);
            nodes.iter().any(|top| {
                let left = top.children[0].map(|at| &nodes[at]);
                let turn = left.filter(|left| left.value < top.value);
                let below = turn.and_then(|left| left.children[1]);
                below.is_some_and(|at| nodes[at].value > top.value)
            })
        },
        smallest: "[1,0,null,null,2]",
    },
    Challenge {
        name: "graph: fewest edges taken for shortest",
        spec: GRAPH,
        length: 40,
        fails: |text| {
            let shortest = distances(text, |edge| edge[2], true);
            let by_hops = distances(text, |edge| edge[2] + (1 << 40), true);
            (shortest.iter().zip(by_hops)).any(|(&a, b)| a != b % (1 << 40))
        },
        smallest: "3 3\n1 2 1\n2 3 1\n1 3 3",
    },
    Challenge {
        name: "graph: edges read as one-way",
        spec: GRAPH,
        length: 40,
        fails: |text| distances(text, |_| 1, true) != distances(text, |_| 1, false),
        smallest: "2 1\n2 1 1",
    },
    Challenge {
        name: "graph: two routes to a vertex taken for a cycle",
        spec: "n: 1..1e5, m: 0..1e5\nrepeat m { u v: 1..n }\nwhere acyclic(u, v) and distinct(u, v)",
        length: 40,
        fails: |text| {
            let reach = distances(text, |_| 1, false);
            let edges = lines(text).split_off(1);
            let reached = edges.iter().filter(|e| reach[e[0] as usize - 1] < i64::MAX);
            let heads: Vec<i64> = reached.map(|edge| edge[1]).collect();
            different(&heads) < heads.len()
        },
        smallest: "3 3\n1 2\n1 3\n2 3",
    },
    Challenge {
        name: "grid: walls that touch at a corner",
        spec: "h w: 1..1000\nrepeat h { row: /[.#]{w}/ }",
        length: 40,
        fails: |text| {
            let rows: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
            rows.windows(2).any(|pair| {
                let mut blocks = pair[0].windows(2).zip(pair[1].windows(2));
                blocks.any(|(upper, lower)| upper == b"#." && lower == b".#")
            })
        },
        smallest: "2 2\n#.\n.#",
    },
    Challenge {
        name: "grid: a wall two to the left of the start",
        spec: "h w: 1..1000\nrepeat h { row: /[.#S]{w}/ }\nwhere count(row, \"S\") == 1",
        length: 40,
        fails: |text| text.contains("#.S") || text.contains("##S"),
        smallest: "1 3\n#.S",
    },
    Challenge {
        name: "grid: a square matrix taken for symmetric",
        spec: "n: 1..500\na: [[0..1e9; n]; n]",
        length: 30,
        fails: |text| {
            let a = lines(text).split_off(1);
            (0..a.len()).any(|r| (0..r).any(|c| a[r][c] != a[c][r]))
        },
        smallest: "2\n0 0\n1 0",
    },
    Challenge {
        name: "permutation: the pattern 2 4 1 3",
        spec: PERMUTATION,
        length: 30,
        fails: |text| {
            let p = &lines(text)[1];
            (0..p.len()).any(|c| {
                let ends = |a: usize, b: usize| p[c + 1..].iter().any(|&d| p[a] < d && d < p[b]);
                (0..c).any(|a| p[c] < p[a] && (a + 1..c).any(|b| ends(a, b)))
            })
        },
        smallest: "4\n2 4 1 3",
    },
    Challenge {
        name: "permutation: a cycle of 5",
        spec: PERMUTATION,
        length: 200,
        fails: |text| {
            let p = numbers(text);
            (1..p.len()).any(|start| {
                let walk = std::iter::successors(Some(start), |&at| Some(p[at] as usize));
                walk.skip(1).take(4).all(|at| at != start)
            })
        },
        smallest: "5\n2 3 4 5 1",
    },
    Challenge {
        name: "queries: an update that is not seen",
        spec: "n q: 1..2e5\na: [0..1e9; n]
            repeat q { one of { \"1\", k: 1..n, x: 0..1e9 | \"2\", l: 1..n, r: l..n } }",
        length: 200,
        fails: |text| {
            let lines = lines(text);
            let (stale, mut fresh) = (&lines[1], lines[1].clone());
            lines[2..].iter().any(|query| {
                let (first, last) = (query[1] as usize - 1, query[2] as usize);
                if query[0] == 1 {
                    fresh[first] = query[2];
                }
                query[0] == 2 && stale[first..last] != fresh[first..last]
            })
        },
        smallest: "1 2\n0\n1 1 1\n2 1 1",
    },
    Challenge {
        name: "queries: a range's least is not at an end",
        spec: "n q: 1..2e5\na: [1..1e9; n]\nrepeat q { l: 1..n, r: l..n }",
        length: 200,
        fails: |text| {
            let lines = lines(text);
            lines[2..].iter().any(|query| {
                let range = &lines[1][query[0] as usize - 1..query[1] as usize];
                (range.iter()).any(|&x| x < range[0].min(range[range.len() - 1]))
            })
        },
        smallest: "3 1\n2 1 2\n1 3",
    },
    Challenge {
        name: "cases: one is not sorted",
        spec: CASES,
        length: 50,
        fails: |text| lines(text).iter().any(|line| !line.is_sorted()),
        smallest: "1\n2\n2 1",
    },
    Challenge {
        name: "cases: a maximum is not reset",
        spec: CASES,
        length: 50,
        fails: |text| {
            let lists = lines(text).into_iter().skip(2).step_by(2);
            !lists.map(|list| list.into_iter().max()).is_sorted()
        },
        smallest: "2\n1\n2\n1\n1",
    },
    Challenge {
        name: "sum: overflows 32 bits",
        spec: "n: 1..2e5\na: [1..1e9; n]",
        length: 200,
        fails: |text| lines(text)[1].iter().sum::<i64>() > i32::MAX.into(),
        smallest: "3\n147483648 1000000000 1000000000",
    },
    Challenge {
        name: "sum: stated, with three different parts",
        spec: "n: 1..1e5, s: 1..1e9\na: [1..1e6; n] where sum(a) == s",
        length: 200,
        fails: |text| different(&lines(text)[1]) >= 3,
        smallest: "3 6\n1 2 3",
    },
    Challenge {
        name: "knapsack: the largest first",
        spec: "n: 1..100, room: 1..1e4\nw: [1..1e4; n]",
        length: 10,
        fails: |text| {
            let [head, weights] = &mut lines(text)[..] else {
                panic!()
            };
            weights.sort_unstable();
            let take = |load: i64, &w: &i64| if load + w <= head[1] { load + w } else { load };
            let loads = weights.iter().fold(vec![0], |loads, w| {
                loads
                    .iter()
                    .flat_map(|&load| [load, take(load, w)])
                    .collect()
            });
            loads.into_iter().max() != Some(weights.iter().rev().fold(0, take))
        },
        smallest: "3 4\n2 2 3",
    },
    Challenge {
        name: "text: even length, a ? in each half",
        spec: "function f; num: /[0-9?]{2,100000}/ where len(num) % 2 == 0",
        length: 200,
        fails: |text| {
            let (left, right) = text.split_at(text.len() / 2);
            left.contains('?') && right.contains('?')
        },
        smallest: "\"??\"",
    },
    Challenge {
        name: "text: brackets three deep",
        spec: "n: 1..1e5\ns: /[()]{2*n}/ where balanced(s)",
        length: 200,
        fails: |text| {
            let steps = text
                .matches(['(', ')'])
                .map(|c| if c == "(" { 1 } else { -1 });
            steps
                .fold((0, 0), |(at, most), step| (at + step, most.max(at)))
                .1
                >= 3
        },
        smallest: "3\n((()))",
    },
    Challenge {
        name: "text: a word comes twice",
        spec: "line: /[A-Z][a-z]{0,9}( [a-z]{1,10}){0,999}\\./",
        length: 100,
        fails: |text| {
            let words: Vec<&str> = text.split([' ', '.']).collect();
            (0..words.len()).any(|at| words[..at].contains(&words[at]))
        },
        smallest: "A a a.",
    },
    Challenge {
        name: "big integer: a 7 after a 4",
        spec: "n: 2..1e100-1 where \"4\" in str(n)",
        length: 1,
        fails: |text| {
            text.split_once('4')
                .is_some_and(|(_, rest)| rest.contains('7'))
        },
        smallest: "47",
    },
    Challenge {
        name: "decimals: a price is truncated",
        spec: "n: 1..100\np: [0.00..1000.00; n]",
        length: 100,
        fails: |text| {
            let mut prices = text.split_whitespace().skip(1);
            prices.any(|price| {
                let cents = price.parse::<f64>().unwrap() * 100.0;
                cents.floor() != cents.round()
            })
        },
        smallest: "1\n0.29",
    },
    Challenge {
        name: "dice: no two alike, and a higher total that wins less",
        spec: "function f; let n: 2..10 where n % 2 == 0; dice: [[1..100; 6]; n]",
        length: 10,
        fails: |text| {
            let mut dice: Vec<Vec<i64>> = serde_json::from_str(text).unwrap();
            dice.iter_mut().for_each(|die| die.sort_unstable());
            let wins = |a: &[i64], b: &[i64]| -> usize {
                a.iter().map(|x| b.partition_point(|y| y < x)).sum()
            };
            let total = |die: &[i64]| die.iter().sum::<i64>();
            let is_legal = (0..dice.len()).all(|at| !dice[..at].contains(&dice[at]));
            let upsets = |a: &[i64], b: &[i64]| total(a) > total(b) && wins(a, b) < wins(b, a);
            is_legal && dice.iter().any(|a| dice.iter().any(|b| upsets(a, b)))
        },
        smallest: "[[1,1,1,1,1,4],[1,1,1,1,2,2]]",
    },
];

/// From vertex 1 to each vertex, or `i64::MAX`. The text starts with n, and has an edge a line.
fn distances(text: &str, length: fn(&[i64]) -> i64, is_two_way: bool) -> Vec<i64> {
    let lines = lines(text);
    let mut distances = vec![i64::MAX; lines[0][0] as usize];
    distances[0] = 0;
    loop {
        let before = distances.clone();
        for edge in &lines[1..] {
            let [u, v] = [edge[0] as usize - 1, edge[1] as usize - 1];
            for (from, to) in [(u, v), (v, u)]
                .into_iter()
                .take(1 + usize::from(is_two_way))
            {
                distances[to] = distances[to].min(distances[from].saturating_add(length(edge)));
            }
        }
        if distances == before {
            return distances;
        }
    }
}
