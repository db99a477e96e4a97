# The variance of the numbers, to within 1e-6.
n: 1..1e5
a: [0..1e9; n]
