# How many stones of length a it takes to cover a path of length n.
n a: 1..1e18
