# The most steps of a staircase, with 1, 2, 3, ... bricks in them, from n boxes of three bricks.
n: 0..1e18
