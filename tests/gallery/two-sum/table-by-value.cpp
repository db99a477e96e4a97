#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, x;
    scanf("%d %d", &n, &x);
    vector<int> position(x + 1);
    for (int i = 1, value; i <= n; i++) {
        scanf("%d", &value);
        if (value >= x) continue;
        if (position[x - value]) return !printf("%d %d\n", position[x - value], i);
        position[value] = i;
    }
    puts("IMPOSSIBLE");
}
