import sys

n, *ends = map(int, sys.stdin.read().split())
adjacent = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    adjacent[u].append(v)
    adjacent[v].append(u)


def farthest(u, parent, depth):
    best = (depth, u)
    for v in adjacent[u]:
        if v != parent:
            best = max(best, farthest(v, u, depth + 1))
    return best


print(farthest(farthest(1, 0, 0)[1], 0, 0)[0])
