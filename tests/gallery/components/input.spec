# The number of connected components of each graph.
t: 1..1e5
repeat t {
  n: 1..1e5, m: 0..min(1e5, n*(n-1)/2)
  repeat m { u v: 1..n }
  where simple(u, v)
}
where sum(n) <= 1e5 and sum(m) <= 1e5
