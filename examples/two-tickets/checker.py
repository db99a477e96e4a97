"""Called as `checker.py INPUT OUTPUT ANSWER`. Exits with 0 to accept and 1 to reject."""

import sys
from pathlib import Path

given, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])
n, s, *p = map(int, given)

if output == ["-1"]:
    if answer != ["-1"]:
        sys.exit("there is a pair")
    sys.exit(0)
if len(output) != 2 or not all(word.isdecimal() and 1 <= int(word) <= n for word in output):
    sys.exit(f"expected two numbers from 1 to {n}")
i, j = map(int, output)
if i == j:
    sys.exit(f"ticket {i} is bought twice")
if p[i - 1] + p[j - 1] != s:
    sys.exit(f"the tickets cost {p[i - 1] + p[j - 1]}, not {s}")
