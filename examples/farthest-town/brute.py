n = int(input())
roads = [tuple(map(int, input().split())) for _ in range(n - 1)]
distance = {1: 0}
while len(distance) < n:
    for u, v, w in roads:
        for start, end in (u, v), (v, u):
            if start in distance and end not in distance:
                distance[end] = distance[start] + w
print(max(distance.values()))
