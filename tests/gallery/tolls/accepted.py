input()
before = last = None
for toll in map(int, input().split()):
    before, last = last, toll + min((it for it in (before, last) if it is not None), default=0)
print(last)
