# The most edges on a path in a tree.
n: 1..1e5
repeat n-1 { u v: 1..n }
where tree(u, v)
