"""Loses no digit that matters, in ways that a rewriter could get wrong."""

import math
import sys

n = int(input())
big = 3**n

for infinity in (float("inf"), 1e18, -1e18, 10**18 + 1, 1 << 60, sys.maxsize):
    far = infinity + 0.5 + n
    far += far + 1001
    print(min(far, n / 7), far > big, sum([infinity, 0.5]))
print(big + math.inf, int(1e18), 2.0**n, math.pow(2, n), float(2**n), big * 7 / big, big / 4**n)
print(0.1 * n, math.sqrt(n), pow(big, 2, 7), float("1e30"), isinstance(n, float), "%d" % big)


class Vector:
    root = math.sqrt
    __length = 4

    def __mul__(self, other):
        self.__length += 5
        return self.root(self.__length)


order = []
rows = alias = [[1], [2]]
rows += [[3]]
rows[order.append("row") or 0][order.append("column") or 0] -= order.append("value") or 5
rows[1:] *= 2
print(Vector() * Vector(), order, alias, f"{n / 8:.2f}", __name__, __doc__, sys.argv[1:])


def depth(left):
    return left and 1 + sum(depth(left - 1) for _ in "x")


sys.setrecursionlimit(2000)
print(depth(600))
