import math

n, a = map(int, input().split())
print(math.ceil(n / a))
