n = int(input())
best = list(map(int, input().split()))  # the most apples, if tree i is picked last
for i in range(2, n):
    best[i] += best[i - 2]
print(max(best))
