# For each request, whether the page is among the k most recently used. A hit is a use too.
k: 1..3000, q: 1..2e5
repeat q { page: 1..1e4, writes: 0..1 }
