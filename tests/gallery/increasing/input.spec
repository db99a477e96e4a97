# The length of the longest strictly increasing subsequence.
n: 1..2e5
a: [1..1e9; n]
