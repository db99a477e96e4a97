# 1 k x sets a[k] to x, and 2 l r prints the sum from l to r.
n q: 1..1e5
a: [0..1e9; n]
repeat q {
  one of { "1", k: 1..n, x: 0..1e9 | "2", l: 1..n, r: l..n }
}
