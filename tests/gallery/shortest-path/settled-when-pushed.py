import sys
from heapq import heappop, heappush

n, m, *numbers = map(int, sys.stdin.buffer.read().split())
roads = [[] for _ in range(n + 1)]
for u, v, w in zip(numbers[::3], numbers[1::3], numbers[2::3]):
    roads[u].append((v, w))
    roads[v].append((u, w))
far, heap = {1: 0}, [(0, 1)]
while heap:
    length, u = heappop(heap)
    if length > far[u]:
        continue
    for v, w in roads[u]:
        if v not in far:
            far[v] = length + w
            heappush(heap, (far[v], v))
print(far.get(n, -1))
