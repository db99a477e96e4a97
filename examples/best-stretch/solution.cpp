#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    long long best = 0, ending_here = 0;
    while (n--) {
        long long amount;
        scanf("%lld", &amount);
        ending_here = max(ending_here + amount, amount);
        best = max(best, ending_here);
    }
    printf("%lld\n", best);
}
