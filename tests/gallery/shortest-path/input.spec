# The length of the shortest path from 1 to n along two-way roads, or -1.
n: 2..1e5, m: 0..min(1e5, n*(n-1)/2)
repeat m { u v: 1..n, w: 1..1e9 }
where simple(u, v)
