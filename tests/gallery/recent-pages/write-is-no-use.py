from collections import OrderedDict

k, q = map(int, input().split())
recent, hits = OrderedDict(), []
for _ in range(q):
    page, writes = map(int, input().split())
    hits.append(int(page in recent))
    recent[page] = writes
    if not writes:
        recent.move_to_end(page)
    if len(recent) > k:
        recent.popitem(last=False)
print(*hits, sep="")
