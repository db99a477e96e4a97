# Any two different positions whose numbers add up to x, or IMPOSSIBLE.
n: 1..2e5, x: 1..1e9
a: [1..1e9; n]
