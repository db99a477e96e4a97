input()
tails = []
for x in map(int, input().split()):
    place = next((i for i, tail in enumerate(tails) if tail >= x), len(tails))
    tails[place : place + 1] = [x]
print(len(tails))
