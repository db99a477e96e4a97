#include <stdio.h>
#include <stdlib.h>

struct item { int value, position; } a[200005];

int by_value(const void *p, const void *q) {
    return ((const struct item *)p)->value - ((const struct item *)q)->value;
}

int main(void) {
    int n, x;
    scanf("%d %d", &n, &x);
    for (int i = 0; i < n; i++) scanf("%d", &a[i].value), a[i].position = i + 1;
    qsort(a, n, sizeof *a, by_value);
    for (int low = 0, high = n - 1; low < high;) {
        int sum = a[low].value + a[high].value;
        if (sum == x) return !printf("%d %d\n", a[low].position, a[high].position);
        if (sum < x) low++;
        else high--;
    }
    puts("IMPOSSIBLE");
}
