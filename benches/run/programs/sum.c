#include <stdio.h>

int main(void) {
    long long n, x, total = 0;
    for (scanf("%lld", &n); n-- && scanf("%lld", &x) == 1;) total += x;
    printf("%lld\n", total);
}
