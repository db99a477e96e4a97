n, a = map(int, input().split())
whole, rest = divmod(n, a)
print(whole + (rest > 0))
