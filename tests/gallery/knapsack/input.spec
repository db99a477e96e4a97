# The largest total value of items whose weights add up to at most the capacity.
n: 1..100, capacity: 1..1e4
repeat n { weight: 1..1e4, value: 1..1e9 }
