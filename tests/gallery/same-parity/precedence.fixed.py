def swaps(row):
    count = 0
    for place in range(len(row)):
        while row[place] != place + 1:
            home = row[place] - 1
            row[place], row[home] = row[home], row[place]
            count += 1
    return count


n = int(input())
a, b = (list(map(int, input().split())) for _ in range(2))
if sorted(a) != sorted(b):
    print("No")
elif len(set(a)) < n or (swaps(a) + swaps(b)) % 2 == 0:
    print("Yes")
else:
    print("No")
