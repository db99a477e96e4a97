import sys

given, output, answer = (open(path).read().split() for path in sys.argv[1:4])
n, x, *a = map(int, given)
if output == ["IMPOSSIBLE"]:
    if answer != output:
        sys.exit("a pair exists")
elif len(output) != 2 or not all(word.isdigit() and 1 <= int(word) <= n for word in output):
    sys.exit("expected two positions")
else:
    i, j = map(int, output)
    if i == j:
        sys.exit("the positions are the same")
    if a[i - 1] + a[j - 1] != x:
        sys.exit("the sum is not x")
