# The largest sum of a subarray that is not empty.
n: 1..2e5
a: [-1e9..1e9; n]
