# The paths from the top left to the bottom right that go right or down and avoid each #, modulo 1e9+7.
h w: 1..1000
repeat h { row: /[.#]{w}/ }
