#include <bits/stdc++.h>
using namespace std;

int n, q;
long long a[100005], tree[100005];

void assign(int k, long long x) {
    for (int i = k; i < n; i += i & -i) tree[i] += x - a[k];
    a[k] = x;
}

long long prefix(int k) { return k ? tree[k] + prefix(k & (k - 1)) : 0; }

int main() {
    scanf("%d %d", &n, &q);
    for (int k = 1, x; k <= n; k++) scanf("%d", &x), assign(k, x);
    for (int kind, x, y; q--;) {
        scanf("%d %d %d", &kind, &x, &y);
        if (kind == 1) assign(x, y);
        else printf("%lld\n", prefix(y) - prefix(x - 1));
    }
}
