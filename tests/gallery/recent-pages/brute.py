k, q = map(int, input().split())
recent = []
for _ in range(q):
    page = input().split()[0]
    print(int(page in recent), end="")
    recent = ([it for it in recent if it != page] + [page])[-k:]
print()
