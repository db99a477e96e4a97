import math

print((int(math.isqrt(24 * int(input()) + 1)) - 1) // 2)
