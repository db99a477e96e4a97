# A stack. "pop" does nothing if it is empty, and "min" prints its least number, or -1.
q: 1..2e5
repeat q {
  one of { "push", x: 1..1e9 | "pop" | "min" }
}
