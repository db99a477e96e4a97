n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[start:end]) for end in range(1, n + 1) for start in range(end)))
