# Whether an even number of swaps turns a into b.
n: 2..2e5
a: [1..n; n]
b: [1..n; n]
