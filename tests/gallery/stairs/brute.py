bricks = 3 * int(input())
low, high = 0, 10**10
while high - low > 1:
    middle = (low + high) // 2
    low, high = (middle, high) if middle * (middle + 1) // 2 <= bricks else (low, middle)
print(low)
