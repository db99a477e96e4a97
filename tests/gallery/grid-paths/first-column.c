#include <stdio.h>

char grid[1005][1005];
int ways[1005][1005];

int main(void) {
    int h, w;
    scanf("%d %d", &h, &w);
    for (int i = 0; i < h; i++) scanf("%s", grid[i]);
    for (int j = 0; j < w && grid[0][j] == '.'; j++) ways[0][j] = 1;
    for (int i = 0; i < h; i++) ways[i][0] = grid[i][0] == '.';
    for (int i = 1; i < h; i++) {
        for (int j = 1; j < w; j++) {
            if (grid[i][j] == '.') ways[i][j] = (ways[i - 1][j] + ways[i][j - 1]) % 1000000007;
        }
    }
    printf("%d\n", ways[h - 1][w - 1]);
}
