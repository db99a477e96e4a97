//! Draws specs from the grammar, with ranges so small that their inputs can be listed.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Stands around each condition and action, so that a spec can also be had without them.
const OPTIONAL: [char; 2] = ['«', '»'];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Text,
    List,
    Texts,
    Matrix,
    Counter,
    Bag,
}

use Kind::*;

pub struct Drawn(String);

impl Drawn {
    pub fn source(&self) -> String {
        self.0.replace(OPTIONAL, "")
    }

    /// The same layout with no conditions. Its inputs reach every check of the whole spec.
    pub fn without_conditions(&self) -> String {
        self.0.split(OPTIONAL).step_by(2).collect()
    }
}

pub fn draw(seed: u64) -> Drawn {
    let mut drawer = Drawer {
        random: Pcg64Mcg::seed_from_u64(seed),
        names: Vec::new(),
        declared: 0,
        is_function: seed.is_multiple_of(6),
    };
    let header = if drawer.is_function {
        "function f\n"
    } else {
        ""
    };
    Drawn(format!("{header}{}", drawer.block(0, 4)))
}

struct Drawer {
    random: Pcg64Mcg,
    names: Vec<(String, Kind)>,
    declared: usize,
    is_function: bool,
}

/// In a template, `N` is a number, `L` a list, `T` a text and `C` a condition. A small letter after `$` is a name
/// of that kind, `$1` and `$2` are the two latest lists, and `K` a small constant.
const NUMBERS: &[&str] = &[
    "K",
    "K",
    "$n",
    "$n",
    "$n",
    "$c",
    "(N + N)",
    "(N - N)",
    "N * K",
    "N / N",
    "N % K",
    "abs(N)",
    "min(N, N)",
    "max(L)",
    "min(L)",
    "sum(L)",
    "sum(L)",
    "len(L)",
    "len(T)",
    "count(L, N)",
    "count(T, \"a\")",
    "$l[N]",
    "$m[K][K]",
    "sum($m)",
    "(N & N)",
    "(N | N)",
    "(N xor N)",
    "(N << K)",
    "popcount(N)",
    "xor(L)",
    "gcd(L)",
    "N ^ 2",
    "count(L > N)",
    "len($b)",
    "len($b)",
    "sum($b)",
    "min($b)",
    "count($b, N)",
    "$b[N]",
    "sort($l)[K]",
    "count($w, \"b\")",
    "sum($l[j] * N for j in K..N)",
    "sum(len(x) for x in $w)",
];
const LISTS: &[&str] = &[
    "$l",
    "$l",
    "$l",
    "$l",
    "$l[K..N]",
    "(L + N)",
    "reversed(L)",
    "sort(L)",
    "flat($m)",
    "$m[K]",
    "[K, N]",
    "-$l",
    "[N for k in K..N]",
    "$b",
];
const TEXTS: &[&str] = &[
    "$t",
    "$t",
    "$t",
    "\"a\"",
    "\"ab\"",
    "reversed($t)",
    "$t[N]",
    "$t[K..N]",
    "$w[K]",
    "sort($t)",
    "str(N)",
];
const CONDITIONS: &[&str] = &[
    "N < N",
    "N <= N",
    "N == N",
    "N != N",
    "N >= N",
    "$n % 2 == K",
    "(C or C)",
    "(C and C)",
    "not (C)",
    "N in L",
    "N not in L",
    "N in K..N",
    "$n in $b",
    "$n not in $b",
    "prime(N)",
    "L >= N",
    "L != N",
    "$1 <= $2",
    "$2 in $1",
    "distinct(L)",
    "distinct($1, $2)",
    "sorted(L)",
    "increasing(L)",
    "distinct($w)",
    "sorted(T)",
    "distinct(T)",
    "T in T",
    "T not in T",
    "T == T",
    "T < T",
    "T in $w",
    "balanced(T)",
    "sort($1) == sort($2)",
    "any(L == N)",
    "($n, $n) in ($1, $2)",
    "sum($1) == N",
    "sum($1) + sum($2) <= N",
    "count($1, K) == K",
    "xor($1) == K",
    "all($1[k] > N for k in 1..len($1))",
    "all($1[k] != $1[k+1] for k in K..len($1)-1)",
    "all($1[k] < $2[k+1] for k in 1..N)",
    "all(sum($1[1..k]) in 0..N for k in 1..len($1))",
    "all($1[k] <= max($1[1..k-1]) + 1 for k in 2..len($1))",
    "all(count($1, v) <= K for v in 0..N)",
    "all(count($1, v) + count($2, v) == K for v in 1..N)",
    "all(v in $1 for v in 1..N)",
    "all(count($1, x) == 2 for x in $1)",
    "all(c in $t for c in \"ab\")",
    "all(count($t, c) <= K for c in $t)",
    "all(sort($1)[k] + 1 < sort($1)[k+1] for k in 1..len($1)-1)",
    "all($m[r][c] >= N for r in 1..len($m) for c in 1..K)",
    "any($1[k] == N for k in 1..K)",
    "tree($2, $1)",
    "simple($2, $1)",
    "connected($2, $1)",
    "acyclic($2, $1)",
    "rooted($2, $1)",
    "rooted($2, $1, N)",
    "reachable($2, $1, N)",
    "reachable($2, $1, N, N)",
    "connected($2, $1, N, N)",
    "rooted($1)",
    "rooted($1, 0)",
    "connected($m, K)",
    "reachable($m, 0, (1, 1), (N, N))",
    "connected($w, \"a\")",
    "reachable($w, \"a\", \"b\", (K, K))",
    "len($b) == K",
    "$c == K",
];
const ACTIONS: &[&str] = &[
    "add($b, N)",
    "add($b, $n)",
    "remove($b, $n)",
    "remove($b, $n, K)",
    "pop_first($b)",
    "pop_last($b)",
    "$b[N] = N",
    "$b = []",
    "$c = N",
    "$c += N",
    "$c -= 1",
];
const RANGES: &[&str] = &[
    "0..2",
    "1..3",
    "1..2",
    "-1..1",
    "0..1",
    "1..$n",
    "$n..3",
    "0..min(N, 3)",
    "0 or 2..3",
];
const COUNTS: &[&str] = &["2", "3", "$n", "$n", "$n", "$n-1", "len($l)"];
const PATTERNS: &[&str] = &[
    "/[ab]{1,3}/",
    "/[ab]{2}/",
    "/a|bb/",
    "/[()]{1,4}/",
    "/[ab]{$n}c?/",
    "/(ab?){1,2}/",
];

impl Drawer {
    fn chance(&mut self, odds: u32) -> bool {
        self.random.random_ratio(1, odds)
    }

    fn name(&mut self, kind: Kind) -> String {
        self.declared += 1;
        self.names.push((format!("v{}", self.declared), kind));
        format!("v{}", self.declared)
    }

    /// One of the templates whose names can be had, filled in.
    fn one_of(&mut self, templates: &[&str], depth: usize) -> Option<String> {
        (0..20).find_map(|_| {
            let template = templates[self.random.random_range(0..templates.len())];
            self.fill(template, depth)
        })
    }

    fn fill(&mut self, template: &str, depth: usize) -> Option<String> {
        let (mut text, mut letters) = (String::new(), template.chars());
        while let Some(letter) = letters.next() {
            text += &match letter {
                'K' => self.random.random_range(1..=3).to_string(),
                'N' | 'L' | 'T' | 'C' if depth > 2 => return None,
                'N' => self.one_of(NUMBERS, depth + 1)?,
                'L' => self.one_of(LISTS, depth + 1)?,
                'T' => self.one_of(TEXTS, depth + 1)?,
                'C' => self.one_of(CONDITIONS, depth + 1)?,
                '$' => {
                    let which = letters.next()?;
                    let kind = [Number, Text, List, List, List, Texts, Matrix, Counter, Bag]
                        ["ntl12wmcb".find(which)?];
                    let named: Vec<_> = self.names.iter().rev().filter(|it| it.1 == kind).collect();
                    let back = match which.to_digit(10) {
                        Some(latest) => latest as usize - 1,
                        None => self.random.random_range(0..named.len().clamp(1, 3)),
                    };
                    named.get(back)?.0.clone()
                }
                _ => letter.to_string(),
            };
        }
        Some(text)
    }

    fn surely(&mut self, templates: &[&str]) -> String {
        self.one_of(templates, 0).unwrap_or(templates[0].to_owned())
    }

    fn condition(&mut self, odds: u32) -> String {
        let condition = self
            .chance(odds)
            .then(|| self.one_of(CONDITIONS, 1))
            .flatten();
        condition.map_or(String::new(), |it| format!("« where {it}»"))
    }

    fn part(&mut self) -> String {
        let (range, count, pattern) = (
            self.surely(RANGES),
            self.surely(COUNTS),
            self.surely(PATTERNS),
        );
        let source = self
            .one_of(&["$l", "$b", "[1, 3]"], 0)
            .unwrap_or("[1, 3]".to_owned());
        match self.random.random_range(0..14) {
            0..4 => format!("{}: {range}", self.name(Number)),
            4..7 => format!("{}: [{range}; {count}]", self.name(List)),
            7 => format!("{}: {pattern}", self.name(Text)),
            8 => format!("{}: [/[ab]{{2}}/; {count}]", self.name(Texts)),
            9 => format!("{}: [[0..1; 2]; {count}]", self.name(Matrix)),
            10 => format!(
                "e{0}: [({0} {1}: {range}); {count}]",
                self.name(List),
                self.name(List)
            ),
            11 => format!("{}: from {source}", self.name(Number)),
            12 if self.is_function || self.chance(2) => {
                format!("{}: [{range} or null; {count}]", self.name(List))
            }
            12 => format!(
                "\"<\" ~ {}: [{range}; 0..2] by \",\" ~ \">\"",
                self.name(List)
            ),
            _ => format!("{} = {}", self.name(Number), self.surely(&["2", "N + 1"])),
        }
    }

    fn line(&mut self) -> String {
        let mut line = self.part() + &self.condition(3);
        if self.chance(3) {
            line = format!("{line}, {}{}", self.part(), self.condition(3));
        }
        line + &self.action()
    }

    fn action(&mut self) -> String {
        let action = (!self.chance(4)).then(|| self.one_of(ACTIONS, 1)).flatten();
        action.map_or(String::new(), |it| format!(" then {it}"))
    }

    /// Afterwards the names in it are columns.
    fn nested(&mut self, is_arm: bool, inside: impl FnOnce(&mut Self) -> String) -> String {
        let before = self.names.len();
        let text = inside(self);
        for (name, kind) in self.names.split_off(before) {
            let column = [(Number, List), (Text, Texts), (List, Matrix)]
                .into_iter()
                .find(|it| it.0 == kind);
            self.names.extend(
                column
                    .filter(|it| !is_arm || it.0 != List)
                    .map(|it| (name, it.1)),
            );
        }
        text
    }

    fn block(&mut self, depth: usize, most: usize) -> String {
        let mut lines = Vec::new();
        for _ in 0..self.random.random_range(1..=most) {
            let has_blocks = depth < 2 && !self.is_function;
            let line = match self.random.random_range(0..9) {
                0 if depth < 2 => {
                    let first = self.surely(&["[]", "[]", "[1, 2]", "1..2", "$l"]);
                    format!(
                        "keep {} = {first}\n{}",
                        self.name(Bag),
                        self.fill("then add($b, 1)", 0).unwrap()
                    )
                }
                1 if depth < 2 && self.chance(2) => {
                    format!("keep {0} = 0\nthen {0} += 1", self.name(Counter))
                }
                2 | 3 if has_blocks => {
                    let count = self.surely(COUNTS);
                    format!(
                        "repeat {count} {{\n{}\n}}",
                        self.nested(false, |it| it.block(depth + 1, 2))
                    )
                }
                4 | 5 if has_blocks && depth > 0 => {
                    let names = self.names.clone();
                    let arms = ["x", "y", "z"].map(|word| {
                        let outer = std::mem::replace(&mut self.names, names.clone());
                        let arm = self.nested(true, |it| match it.chance(3) {
                            true => format!("\"{word}\"{}{}", it.condition(2), it.action()),
                            false => format!("\"{word}\", {}", it.line()),
                        });
                        self.names.splice(..names.len(), outer);
                        arm
                    });
                    format!("one of {{ {} }}", arms.join(" | "))
                }
                _ => self.line(),
            };
            lines.push(format!("{line}\n{}", self.condition(4)));
        }
        lines.join("\n")
    }
}
