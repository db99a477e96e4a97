n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
far = {1: 0}
for _ in range(n):
    for u, v, w in roads:
        for start, end in (u, v), (v, u):
            if start in far:
                far[end] = min(far.get(end, far[start] + w), far[start] + w)
print(far.get(n, -1))
