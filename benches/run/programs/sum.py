import sys
from itertools import accumulate

input = sys.stdin.readline
n = int(input())
print(list(accumulate(map(int, input().split())))[n - 1])
