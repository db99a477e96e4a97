# The statement's Input section: one line here for each line of the input.
# Replace these two, then try `upsolve gen`.

n: 1..2e5               # one integer
a: [-1e9..1e9; n]       # n integers on one line

# More forms:
#   n: 1..1e5, k: 1..n                           two numbers on one line
#   s: /[a-z]{n}/                                text, as a regular expression
#   p: [1..n; n] where distinct(p)               a permutation
#   repeat h { row: /[.#]{w}/ }                  a grid
#   repeat n-1 { u v: 1..n } where tree(u, v)    a tree
#
# Several test cases in one input:
#   t: 1..1e4
#   repeat t {
#     n: 1..2e5
#     a: [1..1e9; n]
#   }
#   where sum(n) <= 2e5
