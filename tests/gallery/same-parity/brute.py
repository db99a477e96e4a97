from itertools import combinations

input()
a, b = (list(map(int, input().split())) for _ in range(2))
odd = sum(x > y for row in (a, b) for x, y in combinations(row, 2)) % 2
print("Yes" if sorted(a) == sorted(b) and (len(set(a)) < len(a) or not odd) else "No")
