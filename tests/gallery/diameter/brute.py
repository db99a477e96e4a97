n = int(input())
far = [[0 if u == v else n for v in range(n)] for u in range(n)]
for _ in range(n - 1):
    u, v = (int(x) - 1 for x in input().split())
    far[u][v] = far[v][u] = 1
for k in range(n):
    for u in range(n):
        for v in range(n):
            far[u][v] = min(far[u][v], far[u][k] + far[k][v])
print(max(map(max, far)))
