n: 2..1e5
repeat n-1 { u v: 1..n, w: 1..1e4 }
where tree(u, v)
