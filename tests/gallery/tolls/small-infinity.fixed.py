n = int(input())
toll = list(map(int, input().split()))
best = [toll[0]] + [10**18] * n
for gate in range(n - 1):
    for to in range(gate + 1, min(n, gate + 3)):
        best[to] = min(best[to], best[gate] + toll[to])
print(best[n - 1])
