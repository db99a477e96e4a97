#include <stdio.h>

int a[20], ending[20], n;

int main(void) {
    int best = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) {
        ending[i] = 1;
        for (int j = 0; j < i; j++) {
            if (a[j] < a[i] && ending[j] >= ending[i]) ending[i] = ending[j] + 1;
        }
        if (ending[i] > best) best = ending[i];
    }
    printf("%d\n", best);
}
