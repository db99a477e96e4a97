//! Specs that between them use every form and every guarantee.

/// Each with the fewest items that all its largest inputs must have under a length cap of 3,000.
pub const CORPUS: &[(&str, usize)] = &[
    ("n: 1..2e5, k: 1..n\na: [-1e9..1e9; n]", 3000),
    (
        "n: 2..1e5\nrepeat n-1 { u v: 1..n, w: 1..1e4 }\nwhere tree(u, v)",
        8000,
    ),
    (
        "n: 2..1e5, m: n-1..min(2e5, n*(n-1)/2)\nrepeat m { u v: 1..n }\nwhere simple(u, v) and connected(u, v)",
        6000,
    ),
    (
        "n m: 1..1e5; repeat m { u v: 1..n } where simple(u, v) and connected(u, v)",
        6000,
    ),
    (
        "n: 2..60, m: 0..n*(n-1)/2; repeat m { u: 1..n-1, v: u+1..n } where distinct(u, v)",
        3540,
    ),
    (
        "n: 1..50, m: 0..n*n; repeat m { u v: 1..n where u != v } where distinct(u, v)",
        4900,
    ),
    (
        "n: 1..1e5, m: 0..1e5; repeat m { u v: 1..n } where acyclic(u, v) and distinct(u, v)",
        6000,
    ),
    (
        "n: 1..1e5; repeat n-1 { p c: 1..n } where tree(p, c) and distinct(c)",
        5999,
    ),
    (
        "n: 2..1e5; repeat n-1 { u: 1..i, v = i+1 } where tree(u, v)",
        5999,
    ),
    ("n: 2..1e5\nparent: [1..i; n-1]", 3000),
    (
        "h w: 1..100\nrepeat h { row: /[.#S]{w}/ }\nwhere count(row, \"S\") == 1",
        10000,
    ),
    (
        "h w: 2..100; repeat h { row: /[.#SE]{w}/ } where count(row, \"S\") == 1 and count(row, \"E\") == 1",
        10000,
    ),
    (
        "h w: 2..100; repeat h { row: /[.#]{w}/ } where row[1][1] == \".\" and row[h][w] != \"#\" and \"#\" in row",
        10000,
    ),
    (
        "n m: 1..1e5 where n*m <= 2000; repeat n { a: [0..9; m] } where count(a, 0) == 1",
        1900,
    ),
    (
        "n: 1..50; a: [[1..n*n; n]; n] where distinct(flat(a))",
        2500,
    ),
    (
        "n q: 1..2e5\na: [0..1e9; n] where sorted(a)\nrepeat q {\n one of { \"1\", k: 1..n, x: 0..1e9 | \"2\", l: 1..n, r: l..n }\n}",
        12000,
    ),
    ("repeat 1..1000 { a b: 0..9 } until \"0 0\"", 2000),
    ("repeat 1..9 { n: 0..99, a: [1..9; n] } until \"0\"", 900),
    (
        "t: 1..2e5\nrepeat t {\n n: 1..2e5\n s: /[ab.]{n}/ where \"aa\" not in s and \"bb\" not in s\n}\nwhere sum(n) <= 3000",
        3000,
    ),
    (
        "t: 1..100; repeat t { n m: 1..1e3; a: [[0..1; m]; n] } where sum(n*m) <= 3000",
        2500,
    ),
    (
        "t: 1..100; repeat t { n: 1..1e3; repeat n { k: 1..1e3, a: [1..9; k] } } where sum(k) <= 3000",
        2500,
    ),
    (
        "n: 1..1e4, m: 1..n; repeat m { k: 1..n, a: [1..9; k] } where sum(k) == n",
        3000,
    ),
    (
        "t: 1..100\nrepeat t { n: 2..1e100-1 where \"4\" in str(n) }",
        100,
    ),
    ("n: 1..1e40 where \"0\" not in str(n)", 1),
    (
        "function sumGame\nnum: /[0-9?]{2,100000}/ where len(num) % 2 == 0",
        3000,
    ),
    (
        "function solution\nlet n: 2..10 where n % 2 == 0\ndice: [[1..100; 6]; n] where distinct(dice)",
        60,
    ),
    (
        "function countPaths\nn: 2..50\nroads: [(u v: 0..n-1, w: 1..1e9); n-1..n*(n-1)/2]\nwhere simple(u, v) and connected(u, v)",
        3675,
    ),
    (
        "function f\nroot: bintree[-1e4..1e4; 0..1e4] where distinct(root)\nhead: linked[0..9; 0..50] where sorted(head)\nb: bool, c: char /[01]/",
        3000,
    ),
    (
        "function f\nwords: [/[a-z]{1,30}/; 1..1e4] where distinct(words) and sum(len(w) for w in words) <= 9000\nw: /[a-z]{1,30}/ where w in words",
        4000,
    ),
    (
        "function f\nlet n: 1..1e4\nnums: [0..n; 2*n], s: /.{n}/",
        4500,
    ),
    ("n: 1..1e5; p: [1..n; n] where distinct(p)", 3000),
    (
        "n: 2..1e5; p: [1..n where p != i; n] where distinct(p)",
        3000,
    ),
    ("n: 1..1e5; a: [1..1e18; n] where increasing(a)", 3000),
    ("n: 1..1e5; a: [1..1e9; n] where increasing(-a)", 3000),
    (
        "n: 2..1e5, d: 1..1e9; a: [0..d; n] where increasing(a) and a[1] == 0 and a[n] == d",
        3000,
    ),
    (
        "n: 1..1e5; repeat n { x y: -50..50 } where distinct(x, y)",
        6000,
    ),
    (
        "n: 1..1e5; repeat n { l: 1..1e9, r: l..1e9 } where sorted(l)",
        6000,
    ),
    (
        "n: 1..1e5; repeat n { l r: 1..1e9 where l < r } where all(r[k] < l[k+1] for k in 1..n-1)",
        6000,
    ),
    (
        "n: 1..1e5; a: [1..3; n] where all(a[k] != a[k+1] for k in 1..n-1)",
        3000,
    ),
    ("n: 1..1e5; a b: [1..1e9; n] where a <= b", 6000),
    (
        "n: 1..1e5, s: 1..1e9; a: [1..1e6; n] where sum(a) == s",
        3000,
    ),
    (
        "n: 1..1e5; a: [0..1e9; n] where sum(a) <= 1e9 and sorted(a)",
        3000,
    ),
    (
        "n: 1..1e5; a: [-1e9..1e9; n] where sum(a) == 0 and a != 0",
        3000,
    ),
    (
        "n: 1..1e5, k: 0..n; a: [0..9; n] where count(a > 4) == k",
        3000,
    ),
    (
        "n: 1..1e5; a: [1..1e9; n] where sum(a) % 2 == 0; x: 1..1e9 where x in a",
        3000,
    ),
    (
        "n: 1..1e5; a: [1..1e3; n]; q: 1..1e5; repeat q { x: 1..sum(a) }",
        6000,
    ),
    ("n: 1..100; p: [0.00..1.00; n] where sum(p) == 1", 100),
    ("n: 1..1e3; a: [2..1e18; n] where prime(a)", 1000),
    (
        "a: 1..1e18, b: 1..1e18 where b % 1000003 == 7, d: 1..a where a % d == 0",
        3,
    ),
    ("n: 3..1e9, a b: 1..n, c = n - a - b where c >= 1", 4),
    (
        "a b c: 1..1e9 where a + b + c == 1e9 and distinct(a, b, c)",
        3,
    ),
    (
        "n: 1..1e5; a: [-1 or 1e6..1e9; n], k: 2 or 300 or 70000",
        3000,
    ),
    ("k: 0..20; a: [0..9; 2^k]", 2048),
    ("n: 1..1e5; s: /[()]{2*n}/ where balanced(s)", 3000),
    (
        "s: /[a-z]{1,1e5}/ where s == reversed(s) and \"abc\" not in s",
        3000,
    ),
    ("s: /[a-z]{1,1e5}/; t: /[a-z]{1,len(s)}/ where t in s", 6000),
    (
        "n: 1..1e5, k: 0..n; s: /[01]{n}/ where count(s, \"1\") == k",
        3000,
    ),
    (
        "s: /[a-z]{1,26}/ where distinct(s); t: /[a-z]{5,99}/ where \"needle\" in t",
        125,
    ),
    ("line: /[A-Z][a-z]{0,9}( [a-z]{1,10}){0,999}\\./", 2900),
    (
        "n: 1..1e4; repeat n { name: /[가-힣]{1,4}/, way: /IN|OUT/, at: /([01]\\d|2[0-3]):[0-5]\\d/ } where sorted(at)",
        30000,
    ),
    (
        "n: 1..1e4; repeat n { w: /[ab]{1,20}/ } where increasing(w)",
        20000,
    ),
    (
        "function f\nroot: bintree[0..1e5; 1..1e4] where increasing(inorder(root))",
        3000,
    ),
    (
        "q: 1..2e5\nkeep bag = []\nrepeat q { one of { \"+\", x: 1..1e9 then add(bag, x) | \"-\", y: from bag then remove(bag, y) | \"pop\" where len(bag) > 0 then pop_first(bag) } }",
        3000,
    ),
    (
        "q: 1..2e5; keep set = []; repeat q { one of { \"-\", y: 1..1e9 then remove(set, y) | \"+\", x: 1..1e9 where x not in set then add(set, x) | \"?\", z: 1..1e9 } }",
        6000,
    ),
    (
        "q: 1..2e5; keep balls = 0; repeat q { one of { \"1\", x c: 1..1e9 then balls += c | \"2\", d: 1..min(balls, 1e9) then balls = balls - d } }",
        6000,
    ),
    (
        "n: 2..1e5, q: 1..1e5; keep edges = []\nrepeat q { one of { \"link\", u v: 1..n where u < v and (u, v) not in edges then add(edges, (u, v)) | \"cut\", a b: from edges then remove(edges, (a, b)) } }",
        9000,
    ),
    (
        "q: 1..1e5; keep names = []\nrepeat q { one of { \"out\", t: from names where len(t) > 0 then remove(names, t) | \"in\", s: /[a-z]{1,8}/ where s not in names then add(names, s) } }",
        9000,
    ),
    (
        "n: 2..1e5 where n % 2 == 0; keep stack = []\nrepeat n { one of { \"push\", x: 1..9 then add(stack, x) | \"pop\" then pop_last(stack) } }\nwhere len(stack) == 0",
        4500,
    ),
    (
        "n: 1..1e5, q: 1..n; keep alive = 1..n; repeat q { x: from alive then remove(alive, x) }",
        3000,
    ),
    (
        "n: 1..1e5, q: 1..n; keep left = [2 for k in 1..n]\nrepeat q { one of { \"take\", x: 1..n where left[x] > 0 then left[x] -= 1 | \"fill\", y: 1..n then left[y] = 2 } }",
        3000,
    ),
    (
        "q: 1..1e5; keep now = 0; repeat q { one of { \"set\", t: now+1..1e9 then now = t | \"get\", at: 0..now } }",
        6000,
    ),
    (
        "q: 1..1e5; keep bag = [1]; repeat q { t: 1..1e9; one of { \"+\", x: 1..9 then add(bag, x) | \"min\" then remove(bag, min(bag)) } } where increasing(t)",
        6000,
    ),
    (
        "t: 1..100; repeat t { q: 1..1e5; keep size = 0; repeat q { one of { \"push\" then size += 1 | \"pop\" where size > 0 then size -= 1 } } } where sum(q) <= 3000",
        3000,
    ),
    (
        "n q: 1..1e5; a: [1..1e9; n]; repeat q { x: from a, k: from [2, 3, 5] }",
        9000,
    ),
    (
        "n q: 1..1e5; p: [(x y: 1..1e9); n]; repeat q { a b: from p }",
        12000,
    ),
    (
        "function f; keep seen = []; a: [1..1e9 where a not in seen then add(seen, a); 1..1e5]",
        3000,
    ),
    (
        "q: 1..1e5; repeat q { one of { \"+\", x: 1..1e9 | \"?\" } } where distinct(x)",
        3000,
    ),
    (
        "n m: 1..1e5; a: [1..1e4; n], b: [1..1e4; m], s: 1..1e9 where sum(a) + sum(b) == s",
        6000,
    ),
    (
        "s: 1..1e7, n m: 1..1e5; a: [1..1e3; n]; b: [1..1e4; m] where sum(a) + sum(b) == s",
        6000,
    ),
    ("n: 1..1e5; repeat n { x: /a{1,2}|b/ }", 3000),
    (
        "n: 1..1e5; d: [-1e6..1e6; n] where all(sum(d[j] for j in 1..k) in 0..1e6 for k in 1..n)",
        3000,
    ),
    (
        "n: 2..1e5; d: [-9..9; n] where all(sum(d[1..k]) >= 0 for k in 1..n) and sum(d) == 0",
        3000,
    ),
    (
        "n: 1..1e5; repeat n { a b: 0..99 } where all(sum(a[j] - b[j] for j in 1..k) >= 0 for k in 1..n)",
        6000,
    ),
    (
        "n: 1..1e5; op: [1..2; n] where all(count(op[1..k], 1) >= count(op[1..k], 2) for k in 1..n)",
        3000,
    ),
    (
        "n: 2..1e5; a: [1..1e9; n] where all(a[k] <= max(a[1..k-1]) + 1 for k in 2..n)",
        3000,
    ),
    (
        "n: 2..3e5, m: 1..3e5; repeat m { a b: 1..n } where all(count(a, v) + count(b, v) <= 3 for v in 1..n)",
        6000,
    ),
    (
        "n: 2..1e5; repeat n-1 { u v: 1..n } where tree(u, v) and all(count(u, x) + count(v, x) <= 3 for x in 1..n)",
        5999,
    ),
    (
        "n: 2..1e5, m: 1..2e5; repeat m { u v: 1..n } where simple(u, v) and all(count(u, x) + count(v, x) <= 2 for x in 1..n)",
        5900,
    ),
    (
        "n: 2..1e5; parent: [1..i; n-1] where all(count(parent, x) <= 2 for x in 1..n)",
        3000,
    ),
    (
        "n: 1..3e5, m: 1..n; b: [1..m; n] where all(k in b for k in 1..m)",
        3000,
    ),
    (
        "n: 1..1e5; a: [1..n; 2*n] where all(count(a, x) == 2 for x in 1..n)",
        3000,
    ),
    (
        "n: 1..1e5; a: [1..1e9; n] where all(count(a, x) == 3 for x in a)",
        2990,
    ),
    (
        "n m: 1..1e5; a: [1..50; n]; b: [1..50; m] where a in b",
        6000,
    ),
    ("s: /[a-e]{3,1e5}/ where all(c in s for c in \"abc\")", 3000),
    (
        "n: 1..1e5, r: 1..n; repeat n-1 { p c: 1..n } where rooted(p, c, r)",
        6000,
    ),
    (
        "n: 2..1e5; repeat n-1 { c p: 1..n } where rooted(p, c) and all(count(p, x) <= 2 for x in 1..n)",
        5999,
    ),
    ("n: 2..1e5; p: [1..n; n-1] where rooted(p)", 3000),
    (
        "function f; let n: 1..1e5; parent: [-1..n-1; n] where rooted(parent, -1) and parent[1] == -1",
        3000,
    ),
    (
        "n: 2..1e5, m: 1..2e5; repeat m { u v: 1..n } where reachable(u, v, 1) and distinct(u, v)",
        6000,
    ),
    (
        "n: 2..1e5, m: 1..2e5; repeat m { u v: 1..n where u < v } where reachable(u, v, 1, n)",
        6000,
    ),
    (
        "n: 2..1e5, m: 1..2e5; repeat m { u v: 1..n } where simple(u, v); s t: 1..n where connected(u, v, s, t)",
        6000,
    ),
    (
        "h w: 2..100; repeat h { row: /[.#SG]{w}/ } where count(row, \"S\") == 1 and count(row, \"G\") == 1 and reachable(row, \".\", \"S\", \"G\")",
        10000,
    ),
    (
        "h w: 1..60; a: [[0..1; w]; h] where reachable(a, 0, (1, 1), (h, w))",
        3600,
    ),
    (
        "function f; let h w: 1..60; g: [[char /[01]/; w]; h] where connected(g, \"1\")",
        3600,
    ),
    ("n: 1..1e5; a b: [1..1e9; n] where sort(a) == sort(b)", 6000),
    ("s t: /[a-z]{1,1e5}/ where sort(s) == sort(t)", 6000),
    (
        "n: 1..1e5; repeat n { l: 1..1e9, r: l..1e9 } where all(sort(r)[k] < sort(l)[k+1] for k in 1..n-1)",
        6000,
    ),
    (
        "n: 3..1e5, k: 2..n-1; a: [1..1e9; n] where increasing(a[1..k]) and increasing(-a[k..n])",
        3000,
    ),
    (
        "n: 2..1e5; a: [1..9; n] where a[2..n] > 1 and sum(a[1..2]) == 9",
        3000,
    ),
    (
        "n q: 1..1e5; a: [0..9; n] where a[1] > 0; repeat q { l: 1..n, r: l..n where sum(a[l..r]) > 0 }",
        9000,
    ),
    (
        "n: 1..1e5; repeat n { a b: 0..(1 << 30) - 1 where a & b == 0, c: 1..1e18 where popcount(c) == 3 }",
        9000,
    ),
    (
        "n: 2..1e5; a: [1..1e9; n] where xor(a) == 0; x: 1..1e9 where x & (x - 1) == 0",
        3000,
    ),
    ("n: 1..1e5; repeat n { \"D-\" ~ d: 1..365 }", 6000),
    ("n: 0..1e5; \"[\" ~ a: [-99..99; n] by \",\" ~ \"]\"", 3000),
    (
        "\"[\" ~ a: [(\"(\" ~ x: 0..9 ~ \",\" ~ y: 0.0..9.9 ~ \")\"); 0..1e5] by \", \" ~ \"]\", k: 1..9",
        9000,
    ),
    (
        "h w: 1..60; a: [[0..9; w] by \"\"; h]; file: /[a-h]/ ~ rank: 1..80, size: 1..99 ~ unit: /cm|m/",
        3600,
    ),
    (
        "repeat 1..1e5 { a: 0..99 ~ \":\" ~ b: 0..99 } until \"0:0\"",
        9000,
    ),
    (
        "function f; a: [1..1e9 or null; 1..1e5] where distinct(a) and sorted(a); b: [/[ab]{1,3}/ or null; 0..9]; c: [1..9; 2] or null",
        3000,
    ),
    (
        "n: 1..1e5; a: [-9..9 or null where a != 0; n], k: 1..9",
        3000,
    ),
    (
        "q: 1..2e5; keep open = 1..900; repeat q { one of { \"1\", road: from open then remove(open, road) | \"2\", x: 1..9 } } where len(road) <= 30",
        6000,
    ),
    (
        "q: 1..2e5; repeat q { one of { \"+\", x: 1..9 | ask = 30 | \"!\", y: 1..9 } } where len(ask) >= 1 and len(y) == 1",
        3000,
    ),
    (
        "t: 1..1e4; repeat t { n m: 1..1e5; a: [1..9; n]; b: [1..9; m] } where sum(n) + sum(m) <= 6000",
        6000,
    ),
    (
        "t: 1..100; repeat t { p: /[RD]{1,1e5}/; n: 0..1e5; x: [1..9; n] } where sum(len(s) for s in p) + sum(n) <= 6000",
        6000,
    ),
    (
        "function f; n: 1..1e5; head: 0..n-1; boss: [-1..n-1; n] where rooted(boss, -1) and boss[head+1] == -1",
        3000,
    ),
    (
        "function f; let n: 2..1e5; all: [/[a-z]{1,9}/; n]; keep left = all; some: [from left then remove(left, some); n-1]",
        6000,
    ),
    (
        "function f; a: [1..9 or null; 1..1e5]; b: [1..9; len(a)]",
        3000,
    ),
];
