//! Wrong data structures, whose inputs are valid only if each removal has its insertion.

use super::{Challenge, lines};

const MULTISET: &str = r#"q: 1..2e5
keep bag = []
repeat q {
  one of {
      "1", x: 1..1e9 then add(bag, x)
    | "2", y: from bag then remove(bag, y)
    | "3" where len(bag) > 0
  }
}"#;

/// The least value at each question, where `erase` does the removals.
fn minima(text: &str, erase: fn(&mut Vec<i64>, i64)) -> Vec<Option<i64>> {
    let (mut bag, mut answers) = (Vec::new(), Vec::new());
    for query in &lines(text)[1..] {
        match query[..] {
            [1, value] => bag.push(value),
            [2, value] => erase(&mut bag, value),
            _ => answers.push(bag.iter().min().copied()),
        }
    }
    answers
}

fn erase_one(bag: &mut Vec<i64>, value: i64) {
    bag.remove(bag.iter().position(|&it| it == value).unwrap());
}

pub const ALL: &[Challenge] = &[
    Challenge {
        name: "multiset: erasing takes every copy",
        spec: MULTISET,
        length: 100,
        fails: |text| minima(text, erase_one) != minima(text, |bag, x| bag.retain(|&it| it != x)),
        smallest: "4\n1 1\n1 1\n2 1\n3",
    },
    Challenge {
        name: "multiset: erasing takes the oldest",
        spec: MULTISET,
        length: 100,
        fails: |text| minima(text, erase_one) != minima(text, |bag, _| _ = bag.remove(0)),
        smallest: "4\n1 2\n1 1\n2 1\n3",
    },
    Challenge {
        name: "queue: a ring of four slots",
        spec: r#"q: 1..2e5; keep queue = []
            repeat q { one of { "1", x: 1..1e9 then add(queue, x) | "2" then pop_first(queue) } }"#,
        length: 100,
        fails: |text| {
            let (mut all, mut ring, mut head) = (Vec::new(), [0; 4], 0);
            lines(text)[1..].iter().any(|query| {
                if let [_, value] = query[..] {
                    ring[all.len() % 4] = value;
                    all.push(value);
                    return false;
                }
                head += 1;
                ring[(head - 1) % 4] != all[head - 1]
            })
        },
        smallest: "6\n1 1\n1 1\n1 1\n1 1\n1 2\n2",
    },
    Challenge {
        name: "edges: a cut isolates both ends",
        spec: r#"n: 2..1e5, q: 1..1e5; keep edges = []
            repeat q { one of {
                "1", u v: 1..n where u < v and (u, v) not in edges then add(edges, (u, v))
              | "2", a b: from edges then remove(edges, (a, b))
            } }"#,
        length: 40,
        fails: |text| {
            let mut edges = Vec::new();
            lines(text)[1..].iter().any(|query| {
                let ends = [query[1], query[2]];
                edges.retain(|&it| it != ends);
                edges.extend((query[0] == 1).then_some(ends));
                query[0] == 2 && edges.iter().flatten().any(|it| ends.contains(it))
            })
        },
        smallest: "3 3\n1 1 2\n1 1 3\n2 1 2",
    },
];
