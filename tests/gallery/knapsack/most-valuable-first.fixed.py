n, capacity = map(int, input().split())
items = [tuple(map(int, input().split())) for _ in range(n)]
best = [0] * (capacity + 1)
for weight, value in items:
    best[weight:] = [max(skip, take + value) for skip, take in zip(best[weight:], best)]
print(best[capacity])
