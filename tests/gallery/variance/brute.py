from statistics import pvariance

input()
print(f"{pvariance(list(map(int, input().split()))):.9f}")
