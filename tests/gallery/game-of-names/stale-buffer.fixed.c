#include <stdio.h>

char row[200005];

int worth(char side) { return (side == 'b') - (side == 'a'); }

int main(void) {
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int i = 1; i <= n; i++) scanf(" %c", &row[i]);
        row[n + 1] = 0;
        int halves = 0;
        for (int i = 1, j; i <= n; i = j + 1) {
            j = i;
            if (row[i] != '.') continue;
            while (j < n && row[j + 1] == '.') j++;
            int value = worth(row[i - 1]) + worth(row[j + 1]);
            halves += i == j && (i == 1 || j == n) ? 2 * value : value;
        }
        puts(halves > 0 || (n == 1 && row[1] == '.') ? "alice" : "bob");
    }
}
