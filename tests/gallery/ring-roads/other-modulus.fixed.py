n, m = map(int, input().split())
leader, degree, rings = list(range(n + 1)), [0] * (n + 1), 0


def find(town):
    while leader[town] != town:
        leader[town] = leader[leader[town]]
        town = leader[town]
    return town


for _ in range(m):
    u, v = map(int, input().split())
    degree[u] += 1
    degree[v] += 1
    rings += find(u) == find(v)
    leader[find(u)] = find(v)
print(pow(2, rings, 998244353) if degree.count(2) == n else 0)
