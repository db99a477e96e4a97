#include <stdio.h>

int main(void) {
    int n;
    __int128 sum = 0, squares = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        long long x;
        scanf("%lld", &x);
        sum += x;
        squares += x * x;
    }
    printf("%.9f\n", (double)(squares * n - sum * sum) / n / n);
}
