h, w = map(int, input().split())
grid = [input() for _ in range(h)]


def paths(i, j):
    if i == h or j == w or grid[i][j] == "#":
        return 0
    return 1 if (i, j) == (h - 1, w - 1) else paths(i + 1, j) + paths(i, j + 1)


print(paths(0, 0) % (10**9 + 7))
