"""The greatest sum of a run, in one pass."""

input()
best, total = -(10**18), 0
for x in map(int, input().split()):
    total = max(total, 0) + x
    best = max(best, total)
    # FAULT total = 0 if x < -5 else total
print(best)
