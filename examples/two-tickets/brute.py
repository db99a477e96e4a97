from itertools import combinations

n, s = map(int, input().split())
p = list(map(int, input().split()))
pairs = (f"{i + 1} {j + 1}" for i, j in combinations(range(n), 2) if p[i] + p[j] == s)
print(next(pairs, -1))
