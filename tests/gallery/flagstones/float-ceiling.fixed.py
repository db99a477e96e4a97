n, a = map(int, input().split())
print((n + a - 1) // a)
