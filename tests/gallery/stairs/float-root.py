import math

print((int(math.sqrt(24 * int(input()) + 1)) - 1) // 2)
