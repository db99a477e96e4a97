import re
import sys

words = sys.stdin.read().split()
for row in words[2::2]:
    halves = 0
    for run in re.finditer(r"\.+", row):
        sides = row[max(run.start() - 1, 0) : run.start()] + row[run.end() : run.end() + 1]
        value = sides.count("b") - sides.count("a")
        halves += value
    print("alice" if halves > 0 or row == "." else "bob")
