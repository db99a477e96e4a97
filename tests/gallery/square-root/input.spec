# The square root, rounded down.
n: 0..1e18
