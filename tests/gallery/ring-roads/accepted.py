n, m = map(int, input().split())
near = [[] for _ in range(n)]
for _ in range(m):
    u, v = map(int, input().split())
    near[u - 1].append(v - 1)
    near[v - 1].append(u - 1)
ways = int(all(len(it) == 2 for it in near))
seen = [False] * n
for start in range(n):
    if not seen[start]:
        ways = ways * 2 % 998244353
        stack = [start]
        while stack:
            town = stack.pop()
            if not seen[town]:
                seen[town] = True
                stack += near[town]
print(ways)
