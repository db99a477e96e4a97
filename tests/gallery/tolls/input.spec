# The least toll from the first gate to the last, passing at most one gate at a time.
n: 2..2e5
toll: [0..1e9; n]
